"""The findings that the engine makes itself, about files and rules that let it down."""

from collections.abc import Iterable

from doclint.errors import InputError
from doclint.model.finding import Finding, Problem, Words
from doclint.model.pair import Pair
from doclint.model.text import Side, Span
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


INTERNAL_ERROR = "internal-error"
"""No rule: it cannot be ignored, and the run that has one exits 2."""


def input_finding(side: Side, error: InputError) -> Finding:
    problem = Problem(
        where="page",
        side=side,
        message=Words(error.reason, error.reason_zh),
        advice=Words("mend the file so that all of it is checked", "请修复该文件，以便完整检查"),
        locations=(Span(side, error.path, error.line, 1, error.line, 1),),
        key=error.path,
    )
    return unreadable_file.finding("", problem)


def crash_finding(culprit: str, api: str, place: Span, error: BaseException) -> Finding:
    cause = f"{type(error).__name__}: {error}"
    return Finding(
        rule=INTERNAL_ERROR,
        kind="input",
        severity="error",
        api=api,
        where="page",
        side=place.side,
        message=f"{culprit} failed with {cause}",
        advice="report this to its authors; set DOCLINT_DEBUG=1 to see the traceback",
        message_zh=f"{culprit} 运行失败：{cause}",
        advice_zh="请向其作者报告；设置 DOCLINT_DEBUG=1 可查看调用栈",
        locations=(place,),
        key=culprit,
    )
