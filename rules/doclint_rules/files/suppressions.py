"""Faults of suppression comments.

These rules only give the findings a name and a manual page. `doclint.engine.policy.suppression`
makes them, because it takes every other rule's findings to know that a comment is unused.
"""

from collections.abc import Iterable

from doclint.model.finding import Problem
from doclint.model.pair import Pair
from doclint.rule import Context, Example, rule

_PAGE = """
    .. py:function:: lib.f()

    清空缓存。
    """


def _with_comment(comment: str, *, above: str = "def f():") -> Example:
    python = '''
        LIMIT = 8

        def f():
            """Empty the cache."""
        '''
    return Example(python.replace(above, f"{comment}\n        {above}"), _PAGE)


@rule(
    kind="input",
    severity="warning",
    summary_zh="忽略注释的写法有误，或其中的规则不存在。",
    explanation_zh="""
    这样的注释不起作用。在 Python 中写 `# doclint: ignore[RULE]`，在页面中写
    `.. doclint: ignore[RULE]`，方括号内是规则或类别的名称。`RULE:PLACE` 把范围缩小到一个参数或
    章节。在页面中，注释之后的文字不能比它缩进更深，否则会成为注释的一部分。
    """,
    failing=[_with_comment("# doclint: ignore[defualt]"), _with_comment("# doclint: ignore")],
    passing=[_with_comment("# doclint: ignore[default]")],
    statuses=(),
)
def invalid_suppression(pair: Pair, context: Context) -> Iterable[Problem]:
    """A suppression comment is malformed, or names a rule that does not exist.

    Such a comment suppresses nothing. Write `# doclint: ignore[RULE]` in Python and
    `.. doclint: ignore[RULE]` on a page, with the names of rules or kinds between the brackets.
    `RULE:PLACE` narrows it to one parameter or section. On a page, the text after the comment must
    not be indented deeper than it: reStructuredText would make that text part of the comment.
    """
    return ()


@rule(
    kind="input",
    severity="warning",
    summary_zh="忽略注释没有忽略任何问题。",
    explanation_zh="""
    问题已经修复，或者注释不属于任何 API。留着它会掩盖该处的下一个问题。本规则只在设置了
    `report-unused-suppressions = true` 或按名称选中时运行，且只判断其规则确实运行过的注释。
    """,
    failing=[_with_comment("# doclint: ignore[default]", above="LIMIT = 8")],
    passing=[Example('def f():\n    """Empty the cache."""\n', _PAGE)],
    statuses=(),
)
def unused_suppression(pair: Pair, context: Context) -> Iterable[Problem]:
    """A suppression comment suppresses nothing.

    Its fault has been mended, or it stands beside no API. Left there, it would hide the next
    fault at that place. This rule runs only with `report-unused-suppressions = true`, or when it
    is selected by name, and it judges only comments whose rules were run.
    """
    return ()
