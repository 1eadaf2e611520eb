"""A run against an earlier snapshot: which faults are new, known, mended or only silenced."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace

from doclint.compare.faults import Fault
from doclint.history.matching import match
from doclint.history.snapshot import Snapshot
from doclint.model.finding import Finding, Words
from doclint.model.report import Mended, Origin, Report

_LONGEST_QUOTE = 120


def compared(
    report: Report, then: Snapshot, origin: Origin, checked: Collection[Fault] | None = None
) -> Report:
    """Move the findings that the snapshot has to `known`, and list its faults that are gone.

    `checked` are those of its faults that the run has looked for, if it has not looked for all.
    """
    silenced = [it.finding for it in report.silenced]
    is_known, left = match((*report.known, *report.findings, *silenced), then.faults)
    own = list(zip(report.findings, is_known[len(report.known) :], strict=False))
    new = tuple(finding for finding, found in own if not found)
    known = (*report.known, *(finding for finding, found in own if found))
    report = replace(report, findings=new, known=known)
    listed = {entry[:3] for entry in report.mended}
    mended = [
        Mended(*place, then.messages.get(fault) or _described(fault, report), origin)
        for fault in _mended(report, left, checked)
        if (place := (fault.api or fault.key.strip("|"), fault.rule, fault.where)) not in listed
    ]
    return replace(report, mended=(*report.mended, *mended))


def _described(fault: Fault, report: Report) -> Words:
    """A baseline keeps no messages, but it has the rule and the words that were wrong."""
    summary = next(rule.summary for rule in report.rules if rule.name == fault.rule)
    words = " / ".join((fault.omitted or fault.quoted or fault.key).replace("|", "\n").split("\n"))
    words = words.strip(" /")[:_LONGEST_QUOTE] + "…" * (len(words) > _LONGEST_QUOTE)
    return Words(f"{summary.en} ({words})", f"{summary.zh}（{words}）") if words else summary


def _mended(
    report: Report, gone: Counter[Fault], checked: Collection[Fault] | None
) -> Iterator[Fault]:
    """A fault is mended only if its place was checked, and has no other in its stead."""
    if report.failures or not gone:
        return
    unread = unreadable_files(report)
    read = {api.name for api in report.apis if not unread & {api.source, api.page}}
    paired = {api.name for api in report.apis if api.status == "paired"} & read
    unsure = {api.name for api in report.apis} - read
    rules = {rule.name: rule for rule in report.rules}
    instead: dict[tuple[str, str], list[Finding]] = {}
    for finding in (*report.findings, *(it.finding for it in report.silenced)):
        instead.setdefault((finding.api, Fault.of(finding).where), []).append(finding)
    pages = {page.path for page in report.pages} | set(report.workspace.tree("source").paths())
    for fault in sorted(gone):
        rule = rules.get(fault.rule)
        if rule is None or (checked is not None and fault not in checked):
            continue
        if not fault.api:
            was_checked = rule.kind != "input" or fault.key in pages - unread
        elif rule.statuses and "paired" not in rule.statuses:
            was_checked = fault.api not in unsure
        else:
            was_checked = fault.api in paired
        others = instead.get((fault.api, fault.where), []) if fault.api else []
        if was_checked and not any(it.rule == fault.rule or it.reaches("warning") for it in others):
            yield fault


def unreadable_files(report: Report) -> set[str]:
    """The files that could not be read, or only in part."""
    return {
        span.path
        for finding in (*report.findings, *report.known)
        if finding.kind == "input" and finding.where != "suppression"
        for span in finding.locations
    }
