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
    failing=[Example('def f(x:\n    """Returns the input."""\n', _PAGE)],
    passing=[Example('def f(x):\n    """Returns the input."""\n', _PAGE)],
)
def unreadable_file(pair: Pair, context: Context) -> Iterable[Problem]:
    """A Python file or a page cannot be read.

    It has a syntax error, a missing include or an unknown encoding, or it is binary or over a
    limit. What it holds is not checked, so this is an error. All other files are still checked.
    """
    return ()
