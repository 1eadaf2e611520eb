"""The report for people: each finding with its passages, then a summary by rule."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from textwrap import TextWrapper

from doclint.config.settings import Settings
from doclint.engine.policy.groups import FindingGroup, group_findings
from doclint.model.finding import LANGUAGE_NAMES, SEVERITY_NAMES, Finding, Fix, Words, can_accept
from doclint.model.report import Report
from doclint.model.shell import accept_group_command
from doclint.model.text import Span, TreeName
from doclint.reports.edits import Hunk, hunks
from doclint.reports.excerpts import excerpt, window
from doclint.reports.nearest import NearestSentences
from doclint.reports.terminal import Paint, pad, printable, width
from doclint.reports.wording import SILENCED_BY, silenced_lately

_STYLES = {"error": "red", "warning": "yellow", "info": "blue"}
_MAX_FIX_LINES = 6
"""Of one fix, however many stretches it changes."""
_MAX_MENDED = 20
_MAX_SENTENCE = 200
_API_LINES = TextWrapper(100, " " * 8, " " * 8, break_long_words=False)
_WORDS = {
    **SEVERITY_NAMES,
    **LANGUAGE_NAMES,
    "code": Words("code", "代码"),
    "change en": Words("change the English", "修改英文"),
    "change zh": Words("change the Chinese", "修改中文"),
    "change both": Words("look at both", "核对两侧"),
    "nearest en": Words("nearest in the English", "最接近的英文"),
    "nearest zh": Words("nearest in the Chinese", "最接近的中文"),
    "help": Words("help", "建议"),
    "confidence": Words("confidence", "置信度"),
    "safe": Words("`doclint fix` makes this edit", "`doclint fix` 会这样修改"),
    "unsafe": Words("`doclint fix --unsafe` makes this edit", "`doclint fix --unsafe` 会这样修改"),
    "heading": Words("rule|error|warning|info|fixable", "规则|错误|警告|提示|可修复"),
    "found": Words(
        "Findings: {} (errors {}, warnings {}, info {}).",
        "共 {} 个问题（错误 {}，警告 {}，提示 {}）。",
    ),
    "clean": Words("No findings.", "未发现问题。"),
    "apis": Words(
        "APIs: {} paired, {} opaque, {} without source, {} without {}.",
        "API：已配对 {0}，无法静态读取 {1}，缺少源码 {2}，缺少{4} {3}。",
    ),
    "page": Words("a page", "页面"),
    "guides": Words(
        "Guides: {} paired, {} without Chinese, {} without English.",
        "指南：已配对 {}，缺少中文 {}，缺少英文 {}。",
    ),
    "untouched": Words(
        "The given or changed files affect no API.", "给定或改动的文件不影响任何 API。"
    ),
    "hidden": Words(
        "Milder findings hidden: {} (--min-severity info shows them).",
        "已隐藏 {} 个较轻的问题（用 --min-severity info 显示）。",
    ),
    "known": Words("Known findings not shown: {}.", "未显示 {} 个已知问题。"),
    "accepted": Words("Findings ended by a review: {}.", "已经审校确认的问题：{} 个。"),
    "baseline": Words(
        "Mended since the baseline: {} (--update-baseline drops them).",
        "基线中有 {} 个问题已修复（用 --update-baseline 移除）。",
    ),
    "revision": Words("Mended since {1}: {0}.", "自 {1} 以来已修复 {0} 个问题。"),
    "silenced": Words("Silenced, not mended: {}.", "仅被忽略而未修复的问题：{} 个。"),
    "more lines": Words("... and {} more lines", "……另有 {} 行"),
    "repeats": Words("the same in {} more APIs", "另有 {} 个 API 存在同样的问题"),
    "accept all": Words("to accept them all", "全部确认"),
    "model": Words("judged by the model {}", "由模型 {} 判定"),
    "companion": Words(
        "For the companion pull request, on the other side (these fail no run here): {}",
        "留给另一侧的配套 PR 处理（不会使本次检查失败）：{} 个",
    ),
    "clean side": Words("No findings on this side.", "这一侧未发现问题。"),
}


def render(report: Report, settings: Settings, colour: bool = False) -> str:
    return "\n".join(_Writer(report, settings, Paint(colour)).lines()) + "\n"


class _Writer:
    def __init__(self, report: Report, settings: Settings, paint: Paint) -> None:
        self.report = report
        self.own = [finding for finding in report.findings if not finding.companion]
        self.lang = settings.lang
        self.paint = paint
        self.nearest = NearestSentences(report)
        self.arrow = paint("blue", "-->")
        self.margin = paint("blue", "      |")
        self.words = {key: words.say(settings.lang) for key, words in _WORDS.items()}
        # A report of thousands of findings repeats these few things many times.
        self.file = cache(self._file)
        self.label = cache(lambda label: paint("dim", label and f" ({label})"))
        self.gutter = cache(lambda number: paint("blue", f"{number:5} |"))

    def lines(self) -> Iterator[str]:
        yield from map(self._group, group_findings(self.own))
        if others := [finding for finding in self.report.findings if finding.companion]:
            yield self.paint("bold", self.words["companion"].format(len(others))) + "\n"
            yield from map(self._group, group_findings(others))
        if self.own:
            yield from self._table()
            yield ""
        yield from self._totals()

    def _group(self, group: FindingGroup) -> str:
        """A finding that repeats is shown once, with its other APIs."""
        first, *repeats = group.findings
        lines = list(self._finding(first))
        if apis := [api for api in group.apis if api != first.api]:
            lines.append(f"      = {self.words['repeats'].format(len(apis))}:")
            lines += _API_LINES.wrap(printable(", ".join(apis)))
        if repeats and can_accept(first):
            lines.append(f"      = {self.words['accept all']}: {accept_group_command(group.id)}")
        return "\n".join([*lines, ""])

    def _finding(self, finding: Finding) -> Iterator[str]:
        paint, words = self.paint, self.words
        style = _STYLES[finding.severity]
        label = paint(style, f"{words[finding.severity]}[{finding.rule}]")
        subject = f" {printable(finding.api)} ({printable(finding.where)})" if finding.api else ""
        yield f"{label}{subject}: {paint('bold', printable(finding.message))}"
        for span in finding.locations:
            yield self._passage(span, words[span.side] if finding.api else "", style)
        if finding.code and finding.code not in finding.locations:
            yield self._passage(finding.code, words["code"], "blue")
        if nearest := self.nearest.of(finding):
            sentence = printable(nearest.text[:_MAX_SENTENCE]) + "..." * (
                len(nearest.text) > _MAX_SENTENCE
            )
            yield f"      = {words[f'nearest {finding.side}']}: {sentence}"
        lead = words[f"change {finding.side}" if finding.api else "help"]
        sure = (
            ""
            if finding.confidence is None
            else f" ({words['confidence']} {finding.confidence:.2f})"
        )
        yield f"      = {paint('bold', lead)}: {printable(finding.advice)}{paint('dim', sure)}"
        if finding.model:
            yield f"      = {printable(words['model'].format(finding.model))}"
        if finding.fix:
            yield from self._fix(finding.fix)

    def _passage(self, span: Span, label: str, style: str) -> str:
        path, lines = self.file(span.tree, span.path)
        passage = f"    {self.arrow} {path}:{span.line}:{span.column}{self.label(label)}"
        for number, text, carets in excerpt(lines, span):
            line = f"{self.gutter(number)} {text}".rstrip()
            passage += f"\n{line}\n{self.margin} {self.paint(style, carets)}"
        return passage

    def _file(self, tree: TreeName, path: str) -> tuple[str, list[str]]:
        workspace = self.report.workspace
        return printable(workspace.shown_path(tree, path)), workspace.lines(tree, path)

    def _fix(self, fix: Fix) -> Iterator[str]:
        yield f"      = {self.words['safe' if fix.safe else 'unsafe']}:"
        stretches = [_changes(hunk) for hunk in hunks(fix, self.report.workspace)]
        shown = [
            self.paint(style, f"      {sign} {line}".rstrip())
            for stretch in stretches
            for sign, style, lines in zip("-+", ("red", "green"), stretch, strict=True)
            for line in lines[: _MAX_FIX_LINES // 2]
        ][:_MAX_FIX_LINES]
        yield from shown
        if left := sum(len(old) + len(new) for old, new in stretches) - len(shown):
            yield self.paint("dim", f"      {self.words['more lines'].format(left)}")

    def _table(self) -> Iterator[str]:
        counts: dict[str, Counter[str]] = {}
        for finding in self.own:
            count = counts.setdefault(finding.rule, Counter())
            count[finding.severity] += 1
            count["fixable"] += bool(finding.fix and finding.fix.safe)
        order = sorted(
            counts, key=lambda rule: (counts[rule]["fixable"] - counts[rule].total(), rule)
        )
        rows = [self.words["heading"].split("|")]
        rows += [
            [rule, *(str(counts[rule][c] or "-") for c in (*_STYLES, "fixable"))] for rule in order
        ]
        widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            numbers = (
                " " * (w - width(cell)) + cell for cell, w in zip(row[1:], widths[1:], strict=True)
            )
            line = "  ".join([pad(row[0], widths[0]), *numbers])
            yield self.paint("bold", line) if row is rows[0] else line

    def _totals(self) -> Iterator[str]:
        report, words = self.report, self.words
        if self.own:
            severities = Counter[str](finding.severity for finding in self.own)
            counts = (severities[severity] for severity in _STYLES)
            yield self.paint("bold", words["found"].format(len(self.own), *counts))
        elif not report.failures:
            yield self.paint("green", words["clean side" if report.findings else "clean"])
        statuses = Counter[str](api.status for api in report.apis if not api.is_guide)
        if guides := Counter[str](api.status for api in report.apis if api.is_guide):
            yield words["guides"].format(*(guides[s] for s in ("paired", "no-page", "no-source")))
        if statuses:
            has_pages = not any(api.translated for api in report.apis if not api.is_guide)
            yield words["apis"].format(
                *(statuses[s] for s in ("paired", "opaque", "no-source", "no-page")),
                words["page" if has_pages else "zh"],
            )
        elif not (guides or report.failures):
            yield words["untouched"]
        for key, count in (
            ("hidden", report.hidden),
            ("known", len(report.known)),
            ("accepted", sum(len(place.findings) for place in report.accepted)),
        ):
            if count:
                yield words[key].format(count)
        for origin in ("baseline", "revision"):
            if mended := [entry for entry in report.mended if entry.origin == origin]:
                yield printable(words[origin].format(len(mended), report.since))
                yield from _listed([_row(*it[:3], it.message.say(self.lang)) for it in mended])
        if silenced := silenced_lately(report):
            yield words["silenced"].format(len(silenced))
            hows = ((it.finding, SILENCED_BY[it.how].say(self.lang)) for it in silenced)
            yield from _listed([_row(f.api, f.rule, f.where, how, f.message) for f, how in hows])


def _row(api: str, rule: str, where: str, *more: str) -> str:
    return printable(f"  {': '.join(filter(None, (api and f'{api} ({where})', rule, *more)))}")


def _listed(rows: list[str]) -> list[str]:
    return rows[:_MAX_MENDED] + ["  ..."] * (len(rows) > _MAX_MENDED)


def _changes(hunk: Hunk) -> tuple[list[str], list[str]]:
    """The lines that go and those that come, a long one cut to the part that differs."""
    before = [line for line in hunk.before if line not in hunk.after] or list(hunk.before)
    after = [line for line in hunk.after if line not in hunk.before]
    if len(after) > len(before) and set(hunk.before) <= set(hunk.after):
        before = []
    elif not after and len(hunk.after) >= len(hunk.before):  # The same lines in another order.
        after = list(hunk.after)
    start = _first_difference(before[0], after[0]) if len(before) == len(after) == 1 else 0
    old, new = (
        ["".join(window(line, start, len(line))) for line in lines] for lines in (before, after)
    )
    return old, new


def _first_difference(old: str, new: str) -> int:
    differing = (i for i, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1])
    return next(differing, min(len(old), len(new)))
