"""A run against the baseline, and writing the baseline from a run."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from doclint.history.baseline.checked import checked_faults, pages_by_api
from doclint.history.baseline.file import VERSION, Baseline
from doclint.history.baseline.migration import FIRST_RULES
from doclint.history.comparison import compared
from doclint.history.matching import match
from doclint.history.snapshot import Snapshot
from doclint.model.errors import DoclintError
from doclint.model.finding import Words
from doclint.model.report import Report


def apply_baseline(report: Report, baseline: Baseline) -> Report:
    """Move the findings that the baseline has to `known`, and list its mended entries."""
    silenced = report.silenced
    if report.since is None:
        is_known, _ = match([it.finding for it in silenced], baseline.counts)
        silenced = tuple(it for it, known in zip(silenced, is_known, strict=True) if known)
    then = Snapshot(faults=baseline.counts)
    report = compared(report, then, "baseline", checked_faults(report, baseline))
    notices = (*report.notices, *_later_rules(report, baseline))
    return replace(report, silenced=silenced, notices=notices, has_baseline=True)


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
    baseline = Baseline.load(path) if exists else Baseline(Counter())
    if report.failures:
        reason = report.failures[0]
        raise DoclintError(
            f"the baseline {path} is left as it was: {reason}", f"基线 {path} 未改动：{reason.zh}"
        )
    findings = (*report.findings, *report.known)
    is_known, left = match(findings, baseline.counts)
    checked = checked_faults(report, baseline)
    unseen = Counter({fault: count for fault, count in left.items() if fault not in checked})
    new = Snapshot.of(findings).faults + unseen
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
