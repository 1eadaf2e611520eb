"""From what the rules found to what the team wants to hear of."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from doclint.config.selectors import check_selectors, most_exact
from doclint.config.settings import Settings
from doclint.engine.policy.ignores import without_ignored
from doclint.engine.policy.suppression import apply_suppressions
from doclint.model.finding import Finding
from doclint.model.preset import Preset
from doclint.model.report import Report
from doclint.model.validation import validated

_Grade = Literal["off", "info", "warning", "error"]


def apply_policy(report: Report, settings: Settings, preset: Preset) -> Report:
    """Drop what is suppressed or ignored, and give the rest its configured severity."""
    report = without_ignored(apply_suppressions(report), settings)
    grades = _grades(report, settings, preset)
    usual = {rule.name: rule.severity for rule in report.rules}
    findings: list[Finding] = []
    for finding in report.findings:
        grade = grades.get(finding.rule, finding.severity)
        if grade == "off":
            continue
        # A team that makes a rule an error does not mean the guesses of that rule too.
        guess = finding.severity == "info" and usual.get(finding.rule) != "info"
        unchanged = guess or grade == finding.severity
        findings.append(finding if unchanged else replace(finding, severity=grade))
    return replace(report, findings=tuple(findings))


def _grades(report: Report, settings: Settings, preset: Preset) -> dict[str, _Grade]:
    """The severity of each rule for which the settings, or else the preset, give one."""
    place = f"preset {preset.name}: severity"
    of_preset = validated(dict[str, _Grade], preset.data.get("severity", {}), place)
    check_selectors(of_preset, place)
    grades: dict[str, _Grade] = {}
    for rule in report.rules:
        if selector := most_exact(settings.severity, rule.name, rule.kind):
            grades[rule.name] = settings.severity[selector]
        elif (selector := most_exact(of_preset, rule.name, rule.kind)) and not (
            of_preset[selector] == "off" and rule.name in settings.select
        ):
            grades[rule.name] = of_preset[selector]
    return grades
