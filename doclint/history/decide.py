"""From what the rules found to what a run reports. Every command and the API go through here."""

from __future__ import annotations

from dataclasses import replace

from doclint.compare.faults import Fault
from doclint.config.settings import Settings
from doclint.engine.policy.apply import apply_policy
from doclint.history.baseline import compare_with_revision
from doclint.history.record import Record, record_path
from doclint.history.record.findings import RecordedReport
from doclint.model.finding import PROSE_KINDS, Finding
from doclint.model.preset import Preset
from doclint.model.report import Report


def decide(
    report: Report,
    settings: Settings,
    preset: Preset,
    before: Report | None = None,
    since: str | None = None,
) -> Report:
    """Apply the review record, suppressions, severities and the side, and sort the findings.

    `before` is what the rules found at the revision `since`. The baseline's file is not applied.
    """
    record = _record(settings)
    if before is not None:
        before = RecordedReport(before, record, preset).report
    recorded = RecordedReport(report, record, preset, before)
    report = apply_policy(recorded.report, settings, preset)
    findings = sorted(report.findings, key=_reading_order)
    if settings.side:
        findings = [
            replace(
                it, companion=_mended_by(it, recorded.english_ahead) not in (settings.side, "both")
            )
            for it in findings
        ]
    report = replace(report, findings=tuple(findings))
    if before is None:
        return report
    # Against a record that is newer than the revision, the revision's texts only seem stale.
    real = (f for f in before.findings if not (f.change and (f.api, f.where) in recorded.confirmed))
    before = replace(before, findings=tuple(real))
    return replace(
        compare_with_revision(report, apply_policy(before, settings, preset)), since=since
    )


def _record(settings: Settings) -> Record:
    """Files in memory have no record, whatever the current folder holds."""
    path = record_path(settings)
    on_disk = settings.record or settings.docs or settings.sources or settings.packages
    return Record.load(path) if on_disk else Record(path)


def _mended_by(finding: Finding, english_ahead: set[tuple[str, str]]) -> str:
    """Where only the English has changed, a difference between the two is for the Chinese to mend.

    Otherwise it would fail both repositories, and neither could merge first.
    """
    if (finding.api, finding.where) not in english_ahead or finding.side == "zh":
        return finding.side
    if finding.kind in ("type", "returns") and finding.severity != "error":
        # A type that the English has dropped, as against one that it has misspelt.
        dropped = all(part.language == "zh" for part in Fault.of(finding).all_parts())
        follows = finding.side == "both" or dropped or bool(finding.omitted)
    else:
        compares = finding.code is None and len({span.side for span in finding.locations}) == 2
        is_prose = finding.kind in PROSE_KINDS
        follows = compares and (is_prose or (finding.side == "both" and finding.kind != "params"))
    return "zh" if follows else finding.side


def _reading_order(finding: Finding) -> tuple[object, ...]:
    return finding.api, finding.locations[0], finding.rule, finding.where, finding.message
