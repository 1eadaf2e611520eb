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


Placed = list[tuple[str, Diagnostic]]
"""Each with the address of its file."""


class Diagnostics:
    """Those of one answer. Most were in the answer before, and are taken from there."""

    def __init__(self, earlier: Diagnostics | None = None) -> None:
        self.by_uri: dict[str, list[Diagnostic]] = {}
        self._made: dict[object, Placed] = {}
        self._earlier = earlier._made if earlier else {}

    def add(self, findings: Iterable[Finding], positions: Positions, lang: Language) -> None:
        """What another project has already said of a shared file is not said again."""
        known = {uri: own[:] for uri, own in self.by_uri.items()}
        for finding in findings:
            spans = filter(None, (*finding.locations, finding.code))
            key = finding, lang, *[positions.state_of(it.file) for it in spans]
            placed = self._made[key] = self._earlier.get(key) or _placed(finding, positions, lang)
            for uri, it in placed:
                if it not in known.get(uri, ()):
                    self.by_uri.setdefault(uri, []).append(it)


def _placed(finding: Finding, positions: Positions, lang: Language) -> Placed:
    return [
        (uri, diagnostic(finding, span, positions, lang))
        for span in dict.fromkeys(finding.locations)
        if (uri := positions.uri(span.file))
    ]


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
