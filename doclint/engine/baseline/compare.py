"""A run against a baseline: what is new, what is known and what is mended."""

from __future__ import annotations

import os
from collections import Counter
from dataclasses import replace
from pathlib import Path

from doclint.engine.baseline.checked import checked_faults, pages_by_api
from doclint.engine.baseline.file import Baseline, Fault
from doclint.model.errors import DoclintError
from doclint.model.finding import Finding, Language
from doclint.model.report import Mended, Report


def apply_baseline(report: Report, baseline: Baseline) -> Report:
    """Move the findings that the baseline has to `known`, and list its mended entries."""
    unmatched = baseline.counts - Baseline.of(report.known).counts
    new: list[Finding] = []
    known = list(report.known)
    for finding in report.findings:
        fault = Fault.of(finding)
        if unmatched[fault] > 0:
            unmatched[fault] -= 1
            known.append(finding)
        else:
            new.append(finding)
    checked = checked_faults(report, baseline)
    gone = sorted(fault for fault, count in unmatched.items() if count and fault in checked)
    mended = [Mended(fault.api or fault.key, fault.rule, fault.where) for fault in gone]
    return replace(
        report, findings=tuple(new), known=tuple(known), mended=(*report.mended, *mended)
    )


def update_baseline(report: Report, path: Path, lang: Language = "en") -> str:
    """Record the run's findings, keep the entries that it did not look at, and say what changed."""
    baseline = Baseline.load(path) if os.path.lexists(path) else Baseline.of(())
    if report.failures:
        raise DoclintError(f"the baseline {path} is left as it was: {report.failures[0]}")
    old, checked = baseline.counts, checked_faults(report, baseline)
    unseen = Counter({fault: count for fault, count in old.items() if fault not in checked})
    found = Baseline.of((*report.findings, *report.known)).counts
    new = found | unseen
    pages = pages_by_api(report) | Counter({f.api: baseline.pages.get(f.api, 1) for f in unseen})
    Baseline(new, pages).save(path)
    total, added, removed, kept = (c.total() for c in (new, new - old, old - new, unseen - found))
    if lang == "zh":
        rest = f"，保留本次未检查的 {kept} 个" if kept else ""
        return f"已写入 {path}：{total} 个已知问题（新增 {added} 个，移除 {removed} 个{rest}）。"
    rest = f", {kept} kept that this run did not look at" if kept else ""
    changes = f"{added} added, {removed} removed{rest}"
    return f"Wrote {path}: {total} known finding{'s' * (total != 1)} ({changes})."
