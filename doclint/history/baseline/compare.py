"""A run against a baseline or a revision: what is new, what is known and what is mended."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from doclint.compare.faults import Fault
from doclint.history.baseline.checked import checked_faults, pages_by_api, unreadable_files
from doclint.history.baseline.file import VERSION, Baseline
from doclint.history.baseline.migration import FIRST_RULES
from doclint.history.matching import match
from doclint.model.errors import DoclintError
from doclint.model.finding import Finding, Words
from doclint.model.report import Mended, Report


def apply_baseline(report: Report, baseline: Baseline) -> Report:
    """Move the findings that the baseline has to `known`, and list its mended entries."""
    report, gone = _without_known(report, baseline)
    listed = {entry[:3] for entry in report.mended}
    mended = (Mended(fault.api or fault.key, fault.rule, fault.where) for fault in gone)
    return replace(
        report,
        mended=(*report.mended, *(entry for entry in mended if entry[:3] not in listed)),
        notices=(*report.notices, *_later_rules(report, baseline)),
        has_baseline=True,
    )


def compare_with_revision(report: Report, before: Report) -> Report:
    """Move the findings that an earlier report has to `known`, and list those that are gone."""
    is_known, left = match(report.findings, Baseline.of(before.findings).counts)
    unread = unreadable_files(report) - unreadable_files(before)
    unchecked = {api.name for api in before.apis if unread & {api.source, api.page}}
    mended = []
    for finding in () if report.failures else before.findings:
        fault = Fault.of(finding)
        if left[fault] and finding.api not in unchecked:
            left[fault] -= 1
            name, said = finding.api or finding.key, Words(finding.message, finding.message_zh)
            mended.append(Mended(name, finding.rule, finding.where, said, "revision"))
    return replace(_split(report, is_known), mended=tuple(mended))


def _without_known(report: Report, baseline: Baseline) -> tuple[Report, list[Fault]]:
    """The second is the entries that the run looked for and did not find."""
    is_known, left = match((*report.known, *report.findings), baseline.counts)
    gone = sorted(left.keys() & checked_faults(report, baseline)) if left else []
    return _split(report, is_known[len(report.known) :]), gone


def _split(report: Report, is_known: Sequence[bool]) -> Report:
    new: list[Finding] = []
    known = list(report.known)
    for finding, found in zip(report.findings, is_known, strict=True):
        (known if found else new).append(finding)
    return replace(report, findings=tuple(new), known=tuple(known))


def _recorded_rules(baseline: Baseline, report: Report) -> frozenset[str]:
    if baseline.rules is not None:
        return baseline.rules
    plugins = (r.name for r in report.rules if not r.check.__module__.startswith("doclint"))
    return FIRST_RULES.union(plugins)


def _later_rules(report: Report, baseline: Baseline) -> Iterator[Words]:
    """The findings of a rule that is newer than the baseline may be old faults."""
    reporting = {finding.rule for finding in report.findings if not finding.change}
    later = reporting & {rule.name for rule in report.rules} - _recorded_rules(baseline, report)
    if later and report.since is None:
        names = sorted(later)
        yield Words(
            f"the baseline predates the rule{'s' * (len(names) > 1)} {', '.join(names)}, so it "
            "hides none of those findings; `doclint check --update-baseline` records them",
            f"基线早于规则 {'、'.join(names)}，因此不会隐藏这些问题；"
            "可运行 `doclint check --update-baseline` 记录它们",
        )
    elif baseline.version < VERSION and report.since is None and report.exit_code():
        yield Words(
            "an earlier version of doclint wrote the baseline, so some findings may be old faults "
            "that it did not see; `doclint check --update-baseline` records them",
            "基线由较早版本的 doclint 生成，有些问题可能是它当时未发现的旧问题；"
            "可运行 `doclint check --update-baseline` 记录它们",
        )


def update_baseline(report: Report, path: Path) -> Words:
    """Record the run's findings, keep the entries that it did not look at, and say what changed."""
    exists = os.path.lexists(path)
    baseline = Baseline.load(path) if exists else Baseline.of(())
    if report.failures:
        reason = report.failures[0]
        raise DoclintError(
            f"the baseline {path} is left as it was: {reason}", f"基线 {path} 未改动：{reason.zh}"
        )
    findings = (*report.findings, *report.known)
    is_known, left = match(findings, baseline.counts)
    checked = checked_faults(report, baseline)
    unseen = Counter({fault: count for fault, count in left.items() if fault not in checked})
    new = Baseline.of(findings).counts + unseen
    pages = pages_by_api(report) | Counter({f.api: baseline.pages.get(f.api, 1) for f in unseen})
    rules = _recorded_rules(baseline, report) if exists else frozenset()
    if not (exists and report.partial):
        rules |= {rule.name for rule in report.rules}
    Baseline(new, pages, rules).save(path)
    total, added, kept = new.total(), is_known.count(False), unseen.total()
    removed = left.total() - kept
    rest = Words(f", {kept} kept that this run did not look at", f"，保留本次未检查的 {kept} 个")
    return Words(
        f"Wrote {path}: {total} known finding{'s' * (total != 1)} "
        f"({added} added, {removed} removed{rest.en * bool(kept)}).",
        f"已写入 {path}：{total} 个已知问题"
        f"（新增 {added} 个，移除 {removed} 个{rest.zh * bool(kept)}）。",
    )
