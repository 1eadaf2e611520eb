"""Applying suppressions, ignores and configured severities to a report."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from doclint.config.selectors import check_selectors, most_exact
from doclint.config.settings import Settings
from doclint.engine.policy.ignores import without_ignored
from doclint.engine.policy.suppression import apply_suppressions
from doclint.model.finding import Finding
from doclint.model.preset import Preset
from doclint.model.report import Report, Silenced
from doclint.model.validation import validated

_ConfiguredSeverity = Literal["off", "info", "warning", "error"]


def apply_policy(report: Report, settings: Settings, preset: Preset) -> Report:
    """Drop what is suppressed or ignored, and give the rest its configured severity."""
    found, report = report.findings, without_ignored(apply_suppressions(report), settings)
    kept = set(map(id, report.findings))
    suppressed = [Silenced(it, "suppressed") for it in found if id(it) not in kept]
    severities = _severities(report, settings, preset)
    usual = {rule.name: rule.severity for rule in report.rules}
    findings: list[Finding] = []
    for finding in report.findings:
        severity = severities.get(finding.rule, finding.severity)
        if severity == "off":
            continue
        # A team that makes a rule an error does not mean the guesses of that rule too.
        guess = finding.severity == "info" and usual.get(finding.rule) != "info"
        unchanged = guess or severity == finding.severity
        findings.append(finding if unchanged else replace(finding, severity=severity))
    silenced = (
        it
        for it in (*report.silenced, *suppressed)
        if it.finding.reaches("warning") and severities.get(it.finding.rule) not in ("off", "info")
    )
    return replace(report, findings=tuple(findings), silenced=tuple(silenced))


def _severities(
    report: Report, settings: Settings, preset: Preset
) -> dict[str, _ConfiguredSeverity]:
    """The severity of each rule for which the settings, or else the preset, give one."""
    place = f"preset {preset.name}: severity"
    of_preset = validated(dict[str, _ConfiguredSeverity], preset.data.get("severity", {}), place)
    check_selectors(of_preset, place)
    severities: dict[str, _ConfiguredSeverity] = {}
    for rule in report.rules:
        if selector := most_exact(settings.severity, rule.name, rule.kind):
            severities[rule.name] = settings.severity[selector]
        elif (selector := most_exact(of_preset, rule.name, rule.kind)) and not (
            of_preset[selector] == "off" and rule.name in settings.select
        ):
            severities[rule.name] = of_preset[selector]
    return severities
