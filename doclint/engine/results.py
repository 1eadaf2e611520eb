"""What checking a page and its units gives. The store keeps these."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from doclint.model.checks import Candidate, Evidence
from doclint.model.finding import Finding
from doclint.model.report import Api, PageStatus
from doclint.model.text import Span


class Gathered(NamedTuple):
    evidence: Evidence
    candidates: tuple[Candidate, ...]


class Outcome(NamedTuple):
    """One unit, checked. For the rules that see a whole file, the unit has no name."""

    api: Api
    findings: tuple[Finding, ...]
    gathered: dict[str, Gathered]
    """For each stage that learns from the unit's neighbours."""
    grounds: tuple[str, ...] = ()
    """The keys of the answers that its findings may rest on."""

    def spans(self) -> list[Span]:
        spans: list[Span] = []
        self.moved(lambda span: spans.append(span) or span)  # type: ignore[func-returns-value]
        return spans

    def moved(self, move: Callable[[Span], Span]) -> Outcome:
        gathered = {
            stage: Gathered(evidence, tuple([Candidate(v, tuple(map(move, s))) for v, s in found]))
            for stage, (evidence, found) in self.gathered.items()
        }
        return self._replace(
            api=self.api._replace(extents=tuple(map(move, self.api.extents))),
            findings=tuple([_moved(finding, move) for finding in self.findings]),
            gathered=gathered,
        )


def _moved(finding: Finding, move: Callable[[Span], Span]) -> Finding:
    fix = finding.fix
    if fix:
        fix = fix._replace(edits=tuple([it._replace(span=move(it.span)) for it in fix.edits]))
    locations = tuple(map(move, finding.locations))
    return replace(finding, locations=locations, code=finding.code and move(finding.code), fix=fix)


WHOLE_FILE = -1
"""Among a page's outcomes, the position of that of the file itself."""


class Contents(NamedTuple):
    """What reading a page shows, before any rule has run."""

    names: tuple[str, ...]
    """All that the page declares, in its order."""
    digests: tuple[str, ...]
    """Of each declaration, so that on a long page an edit to one leaves the others checked."""
    lines: tuple[tuple[int, int], ...]
    """The first and last of each declaration."""
    includes: tuple[str, ...]
    faults: tuple[Finding, ...]


class CheckedPage(NamedTuple):
    path: str
    contents: Contents
    outcomes: dict[int, Outcome]
    """By position in the names, or `WHOLE_FILE`; only for what was wanted."""

    @property
    def status(self) -> PageStatus:
        if self.contents.names:
            return PageStatus(self.path, "api")
        return PageStatus(self.path, "unreadable" if self.contents.faults else "overview")

    @property
    def is_faulty(self) -> bool:
        """Whether some of it could not be read."""
        return bool(self.contents.faults) or any(it.kind == "input" for it in self.file_findings)

    @property
    def file_findings(self) -> tuple[Finding, ...]:
        return self.outcomes[WHOLE_FILE].findings if self.outcomes else ()
