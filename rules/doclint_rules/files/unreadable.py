"""Files that cannot be read. The engine makes the findings; the rule gives them their manual."""

from collections.abc import Iterable

from doclint.model.finding import Problem
from doclint.model.pair import Pair
from doclint.rule import Context, Example, rule

_PAGE = """
    .. py:function:: lib.f(x)

    返回输入。
    """


@rule(
    kind="input",
    severity="error",
    summary_zh="文件无法读取。",
    explanation_zh="""
    文件有语法错误、缺失的 include、损坏的词条或语言标记、未知的编码，或者是二进制文件、超过了上限。
    其中的内容得不到完整检查，因此这是错误。其他文件照常检查。
    """,
    failing=[Example('def f(x:\n    """Returns the input."""\n', _PAGE)],
    passing=[Example('def f(x):\n    """Returns the input."""\n', _PAGE)],
)
def unreadable_file(pair: Pair, context: Context) -> Iterable[Problem]:
    """A Python file, a page or a catalogue cannot be read.

    It has a syntax error, a missing include, a broken entry or language marker or an unknown
    encoding, or it is binary or over a limit. Not all of it is checked, so this is an error. All
    other files are still checked.
    """
    return ()
