"""The findings that the engine makes itself, for unreadable files and for rules that raise."""

from collections.abc import Iterable

from doclint.config.plugins import installed_rules
from doclint.model.errors import DoclintError, InputError, debugging
from doclint.model.finding import Finding, Part, Problem, Words
from doclint.model.text import Side, Span, TreeName

UNREADABLE_FILE = "unreadable-file"
INTERNAL_ERROR = "internal-error"
"""No rule: it cannot be ignored, and the run that has one exits 2."""


def has_crash(findings: Iterable[Finding]) -> bool:
    return any(finding.rule == INTERNAL_ERROR for finding in findings)


def input_finding(tree: TreeName, error: InputError) -> Finding:
    side: Side = "en" if tree == "source" else "zh"
    problem = Problem(
        where="page",
        side=side,
        message=Words(error.reason, error.reason_zh),
        advice=Words("mend the file so that all of it is checked", "请修复该文件，以便完整检查"),
        locations=(Span(side, error.path, error.line, 1, error.line, 1),),
        key=error.path,
        # What follows a colon is the parser's wording, which differs between Python versions.
        parts=(Part(side, f"{error.path}: {error.reason.partition(':')[0]}"),),
    )
    return installed_rules()[UNREADABLE_FILE].finding("", problem)


def failure_finding(culprit: Words, api: str, place: Span, error: BaseException) -> Finding:
    """For whatever was raised while a file was read or checked. Raises what must end the run."""
    if isinstance(error, InputError):
        return input_finding(place.tree, error)
    if isinstance(error, DoclintError) or debugging():
        raise error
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
        message_zh=f"{culprit.zh} 运行失败：{cause}",
        advice_zh="请向其作者报告；设置 DOCLINT_DEBUG=1 可查看调用栈",
        locations=(place,),
        key=str(culprit),
    )
