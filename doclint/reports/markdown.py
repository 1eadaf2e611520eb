"""A comment for a pull request: the gravest findings first, as many as GitHub takes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from difflib import unified_diff
from itertools import islice

from doclint.config.settings import Settings
from doclint.engine.policy.groups import FindingGroup, group_findings
from doclint.files.repositories import Repositories
from doclint.model.finding import (
    SEVERITIES,
    SEVERITY_NAMES,
    Finding,
    Fix,
    Language,
    Words,
    can_accept,
)
from doclint.model.report import Report
from doclint.model.shell import accept_group_command
from doclint.reports.edits import hunks
from doclint.reports.markdown_text import code, code_block, prose
from doclint.reports.wording import SILENCED_BY, places, silenced_lately, tally

MAX_BYTES = 64_000
"""GitHub refuses over 65,536 characters. Bytes are the safe side of any way to count them."""
_MAX_TEXT = 1_000
_MAX_DIFF_LINES = 24
_MAX_LISTED = 20

_FAILED = Words("**The run could not be completed:** {}", "**检查未能完成：** {}")
_NOTICE = Words("**Note:** {}", "**注意：** {}")
_TABLE = Words("| Rule | Findings |", "| 规则 | 问题数 |")
_MENDED = Words("Mended: {}", "已修复：{}")
_SILENCED = Words("Silenced, not mended: {}", "仅被忽略而未修复：{}")
_COMPANION = Words("### For the companion pull request", "### 留给配套的合并请求")
_REPEATS = Words("The same on {} more APIs: {}", "另有 {} 个 API 存在同样的问题：{}")
_ACCEPT = Words("If all of them are right, run {}.", "若这些都无需修改，请运行 {}。")
_LEFT_OUT = Words(
    "**{} more findings do not fit in a comment.** Run `doclint check` to see them all.",
    "**另有 {} 个问题因评论长度限制未列出。** 运行 `doclint check` 可查看全部。",
)
_CHANGE = {
    "en": Words("Change the English:", "修改英文："),
    "zh": Words("Change the Chinese:", "修改中文："),
    "both": Words("Look at both sides:", "核对两侧："),
}
_SUGGESTION = Words("Suggested edit ({}):", "建议的修改（{}）：")


def render(report: Report, settings: Settings) -> str:
    lang = settings.lang
    repositories = Repositories(report.workspace)
    parts = list(_summary(report, lang))
    room = MAX_BYTES - sum(map(_size, (*parts, _LEFT_OUT.say(lang).format(len(report.findings)))))
    groups = group_findings(sorted(report.findings, key=_urgency))
    left = len(report.findings)
    for position, group in enumerate(groups):
        finding = group.findings[0]
        starts = finding.companion and not (position and groups[position - 1].findings[0].companion)
        heading = [_COMPANION.say(lang)] * starts
        section = "\n\n".join(
            [*heading, *_finding(finding, report, repositories, lang), *_repeats(group, lang)]
        )
        room -= _size(section)
        if room < 0:
            parts.append(_LEFT_OUT.say(lang).format(left))
            break
        parts.append(section)
        left -= len(group.findings)
    return "\n\n".join(parts) + "\n"


def _urgency(finding: Finding) -> tuple[bool, int]:
    return finding.companion, -SEVERITIES.index(finding.severity)


def _repeats(group: FindingGroup, lang: Language) -> Iterator[str]:
    if others := group.apis[1:]:
        names = [code(_cut(name, 200)) for name in others[:_MAX_LISTED]]
        listed = ", ".join(names + ["…"] * (len(others) > _MAX_LISTED))
        yield _REPEATS.say(lang).format(len(others), listed)
        if can_accept(group.findings[0]):
            yield _ACCEPT.say(lang).format(code(accept_group_command(group.id)))


def _size(part: str) -> int:
    return len(part.encode()) + len("\n\n")


def _cut(text: str, limit: int = _MAX_TEXT) -> str:
    return text if len(text) <= limit else f"{text[:limit]}…"


def _summary(report: Report, lang: Language) -> Iterator[str]:
    yield f"## doclint: {tally(report, lang)}"
    for reason in report.failures[:3]:
        yield _FAILED.say(lang).format(prose(_cut(reason.en)))
    for notice in report.notices[:3]:
        yield _NOTICE.say(lang).format(prose(_cut(notice.say(lang))))
    counts = Counter(finding.rule for finding in report.findings)
    if len(counts) > 1:
        rows = [f"| {code(rule)} | {count} |" for rule, count in counts.most_common()]
        yield "\n".join([_TABLE.say(lang), "|---|--:|", *rows])
    mended = [f"{it.api} ({it.where}): {it.rule}" for it in report.mended]
    silenced = [
        f"{it.api} ({it.where}): {it.rule}, {SILENCED_BY[how].say(lang)}"
        for it, how in silenced_lately(report)
    ]
    for title, rows in ((_MENDED, mended), (_SILENCED, silenced)):
        if listed := [code(_cut(row, 200)) for row in rows[:_MAX_LISTED]]:
            yield title.say(lang).format(", ".join(listed + ["…"] * (len(rows) > _MAX_LISTED)))


def _finding(
    finding: Finding, report: Report, repositories: Repositories, lang: Language
) -> Iterator[str]:
    about = f"{finding.api} ({finding.where})" if finding.api else finding.locations[0].path
    yield f"#### {code(_cut(about))}"
    label = f"**{SEVERITY_NAMES[finding.severity].say(lang)}** {code(finding.rule)}"
    yield f"{label}: {prose(_cut(finding.message))}"
    items = [f"{name}: {code(place)}" for name, place in places(finding, repositories, lang)]
    if finding.advice:
        items.append(f"**{_CHANGE[finding.side].say(lang)}** {prose(_cut(finding.advice))}")
    yield "\n".join(f"- {item}" for item in items)
    if finding.fix and (lines := _diff(finding.fix, report, repositories)):
        command = "doclint fix" if finding.fix.safe else "doclint fix --unsafe"
        yield _SUGGESTION.say(lang).format(code(command))
        yield code_block(lines, "diff")


def _diff(fix: Fix, report: Report, repositories: Repositories) -> list[str]:
    lines = []
    for hunk in hunks(fix, report.workspace):
        lines.append(f"@@ {repositories.path(hunk.tree, hunk.path)}:{hunk.line} @@")
        # The first three lines are headers; with the whole hunk as context, no others follow.
        changes = unified_diff(hunk.before, hunk.after, n=len(hunk.before), lineterm="")
        lines += map(_cut, islice(changes, 3, None))
    return lines[:_MAX_DIFF_LINES] + ["…"] * (len(lines) > _MAX_DIFF_LINES)
