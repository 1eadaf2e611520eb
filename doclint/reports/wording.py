"""How the formats for CI systems word a finding, and tell one from another between runs."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import sha256

from doclint.files.repositories import Repositories
from doclint.model.finding import LANGUAGE_NAMES, SEVERITY_NAMES, Finding, Language, Severity, Words
from doclint.model.report import Report, Silenced
from doclint.reports.terminal import printable

CODE = Words("code", "代码")
COMPANION = Words("for the companion pull request", "留给配套的合并请求")


def visible(text: str) -> str:
    """`text` with an escape such as `\\x1b` for each character that would act, not show."""
    lines = "\n".join(map(printable, text.split("\n")))
    return lines.replace("\ufffe", r"\ufffe").replace("\uffff", r"\uffff")  # XML cannot hold these.


def subject(finding: Finding) -> str:
    """The API and the place in it; nothing for a finding about a whole file."""
    return f"{finding.api} ({finding.where})" if finding.api else ""


def headline(finding: Finding, lang: Language = "en") -> str:
    about = f"{subject(finding)} [{COMPANION.say(lang)}]" if finding.companion else subject(finding)
    return ": ".join(filter(None, (about.strip(), finding.message)))


def level(finding: Finding) -> Severity:
    """How a CI system is to show it: what falls to the other side fails nothing here."""
    return "info" if finding.companion else finding.severity


def places(finding: Finding, repositories: Repositories, lang: Language) -> list[tuple[str, str]]:
    """The name and `path:line:column` of each passage, and of the code that settles the matter."""
    named = [(LANGUAGE_NAMES[span.side], span) for span in finding.locations]
    if finding.code:
        named.append((CODE, finding.code))
    return [(name.say(lang), repositories.place(span)) for name, span in named]


def in_full(finding: Finding, repositories: Repositories, lang: Language) -> str:
    """What differs, what to change and where, a line to each."""
    where = [f"{name}: {place}" for name, place in places(finding, repositories, lang)]
    return visible("\n".join(filter(None, (headline(finding, lang), finding.advice, *where))))


def tally(report: Report, lang: Language) -> str:
    """Such as `2 errors, 1 warning; 40 known`."""
    own = [finding for finding in report.findings if not finding.companion]
    counts: Counter[str] = Counter(finding.severity for finding in own)
    found = [
        f"{n} 个{name.zh}" if lang == "zh" else f"{n} {name.en}{'s' * (n > 1)}"
        for severity, name in SEVERITY_NAMES.items()
        if (n := counts[severity])
    ]
    none = (
        Words("no new findings", "没有新问题") if report.known else Words("no findings", "没有问题")
    )
    if len(own) < len(report.findings):
        none = Words("nothing to mend here", "这里无需修改")
    if report.failures:
        none = Words("the run failed", "检查未能完成")
    parts = [Words(", ", "，").say(lang).join(found) or none.say(lang)]
    if others := len(report.findings) - len(own):
        parts.append(Words(f"{others} {COMPANION.en}", f"{others} 个{COMPANION.zh}").say(lang))
    if known := len(report.known):
        parts.append(Words(f"{known} known", f"{known} 个已知").say(lang))
    if mended := len(report.mended):
        parts.append(Words(f"{mended} mended", f"{mended} 个已修复").say(lang))
    if silenced := len(silenced_lately(report)):
        parts.append(Words(f"{silenced} silenced", f"{silenced} 个被忽略").say(lang))
    return Words("; ", "；").say(lang).join(parts)


SILENCED_BY = {"accepted": Words("accepted", "已接受"), "suppressed": Words("suppressed", "已忽略")}


def silenced_lately(report: Report) -> tuple[Silenced, ...]:
    """What has been accepted or suppressed since the revision or the baseline, if there is one."""
    return report.silenced if report.since or report.has_baseline else ()


def fingerprinted(findings: Iterable[Finding]) -> Iterator[tuple[Finding, str]]:
    """Each finding with a digest that is its alone, and outlasts moved lines and files."""
    seen: Counter[tuple[str, ...]] = Counter()
    for finding in findings:
        fault = finding.api, finding.rule, finding.where, finding.side, finding.key
        seen[fault] += 1
        yield finding, sha256(json.dumps([*fault, seen[fault]]).encode()).hexdigest()[:32]
