"""The result of a run."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from doclint.model.code import ApiKind
from doclint.model.finding import Finding, Severity
from doclint.model.pair import Pair, Status
from doclint.model.text import Span

if TYPE_CHECKING:
    from doclint.files.workspace import Workspace
    from doclint.rule import Rule


class Api(NamedTuple):
    """One API that the run looked at."""

    name: str
    status: Status
    source: str | None
    """The file that defines it."""
    page: str | None
    kind: ApiKind | None = None
    qualname: str | None = None
    """Its name inside `source`."""
    parent: str | None = None
    """The name of the class, for a member."""
    extents: tuple[Span, ...] = ()
    """The lines that its declaration and its definition cover, on both sides."""


class Mended(NamedTuple):
    """A baseline entry whose fault is gone."""

    api: str
    rule: str
    where: str


@dataclass(frozen=True)
class Report:
    """Findings and APIs, each in a stable order."""

    findings: tuple[Finding, ...]
    """Of every severity, less those that are ignored, suppressed or known."""
    apis: tuple[Api, ...]
    workspace: Workspace = field(repr=False, compare=False)
    rules: tuple[Rule, ...] = field(default=(), repr=False, compare=False)
    """The rules that were selected."""
    known: tuple[Finding, ...] = ()
    """Findings that the baseline, or the revision compared with, already has."""
    mended: tuple[Mended, ...] = ()
    pairs: tuple[Pair, ...] = field(default=(), repr=False, compare=False)
    """Empty unless the run was asked to keep them."""
    partial: bool = False
    """Whether only some files or APIs were looked at."""
    failures: tuple[str, ...] = ()
    """Why the run cannot count as done, such as a rule that raised."""

    def exit_code(self, fail_on: Severity | None = "warning") -> int:
        """2 if the run is not to be trusted, 1 for a finding at or above `fail_on`, else 0."""
        if self.failures:
            return 2
        return int(fail_on is not None and any(f.reaches(fail_on) for f in self.findings))
