"""Findings as diagnostics: one at each of a finding's places, with the others as related."""

from __future__ import annotations

from collections.abc import Iterable

from lsprotocol.types import Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity

from doclint.commands.lsp.positions import Positions
from doclint.model.finding import LANGUAGE_NAMES, Finding, Language
from doclint.model.text import Span
from doclint.reports.wording import CODE

_SEVERITIES = {
    "error": DiagnosticSeverity.Error,
    "warning": DiagnosticSeverity.Warning,
    "info": DiagnosticSeverity.Information,
}


def diagnostics_by_uri(
    findings: Iterable[Finding], positions: Positions, lang: Language
) -> dict[str, list[Diagnostic]]:
    by_uri: dict[str, list[Diagnostic]] = {}
    for finding in findings:
        for span in dict.fromkeys(finding.locations):
            if uri := positions.uri(span.file):
                by_uri.setdefault(uri, []).append(diagnostic(finding, span, positions, lang))
    return by_uri


def diagnostic(finding: Finding, span: Span, positions: Positions, lang: Language) -> Diagnostic:
    others = {other: LANGUAGE_NAMES[other.side] for other in finding.locations}
    if finding.code:
        others.setdefault(finding.code, CODE)
    return Diagnostic(
        range=positions.range(span),
        message=f"{finding.message}\n{finding.advice}",
        severity=_SEVERITIES[finding.severity],
        code=finding.rule,
        source="doclint",
        related_information=[
            DiagnosticRelatedInformation(location, name.say(lang))
            for other, name in others.items()
            if other != span and (location := positions.location(other))
        ],
    )
