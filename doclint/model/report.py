"""The result of a run."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from doclint.model.code import ApiKind
from doclint.model.files import CheckedFiles
from doclint.model.finding import Finding, Language, Severity, Words
from doclint.model.pair import Pair, Status
from doclint.model.rule import Rule
from doclint.model.text import Span

Origin = Literal["baseline", "revision"]


class Api(NamedTuple):
    """One API, or one guide, that the run looked at."""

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
    texts: str = ""
    """Both texts by place, packed for the review record."""
    translated: tuple[int, int] | None = None
    """How many of its pieces have both languages, and of how many; None for a page."""
    unreadable: tuple[str, ...] = ()
    """For an `opaque` API, the source files on the way to it that cannot be read."""

    @property
    def is_guide(self) -> bool:
        """A guide is named by its Chinese file. Its extents are its pages."""
        return self.kind == "guide"


class PageStatus(NamedTuple):
    """One page that the run looked at. An `overview` page declares no API."""

    path: str
    status: Literal["api", "overview", "unreadable"]


class Mended(NamedTuple):
    """A fault of the baseline, or of the revision compared with, that is gone."""

    api: str
    rule: str
    where: str
    message: Words = Words("", "")
    origin: Origin = "baseline"


class Silenced(NamedTuple):
    """A fault that stands, but is not reported."""

    finding: Finding
    how: Literal["accepted", "suppressed"]
    """In the review record; or by a comment, or by the ignores for a path or an API."""


class AcceptedPlace(NamedTuple):
    """A place whose two texts a reviewer has confirmed, with the findings that this ends."""

    api: str
    where: str
    findings: tuple[Finding, ...]


@dataclass(frozen=True)
class Report:
    """Findings and APIs, each in a stable order."""

    findings: tuple[Finding, ...]
    """Of every severity, less those that are ignored, suppressed or known."""
    apis: tuple[Api, ...]
    workspace: CheckedFiles = field(repr=False, compare=False)
    rules: tuple[Rule, ...] = field(default=(), repr=False, compare=False)
    """The rules that were selected."""
    pages: tuple[PageStatus, ...] = ()
    known: tuple[Finding, ...] = ()
    """Findings that the baseline, or the revision compared with, already has."""
    mended: tuple[Mended, ...] = ()
    pairs: tuple[Pair, ...] = field(default=(), repr=False, compare=False)
    """Empty unless the run was asked to keep them."""
    partial: bool = False
    """Whether only some files or APIs were looked at."""
    hidden: int = 0
    """How many findings `shown` has left out."""
    notices: tuple[Words, ...] = ()
    """What the user should know of the run, though it is no fault."""
    failures: tuple[Words, ...] = ()
    """Why the run cannot count as done, such as a rule that raised."""
    accepted: tuple[AcceptedPlace, ...] = ()
    silenced: tuple[Silenced, ...] = ()
    """Against a revision or a baseline, only those that were not silenced then."""
    since: str | None = None
    """The revision that the run was compared with."""
    has_baseline: bool = False

    def shown(self, min_severity: Severity = "warning", language: Language = "en") -> Report:
        """This report without its milder findings, and with its messages in one language."""

        def cut(findings: tuple[Finding, ...]) -> tuple[Finding, ...]:
            return tuple(f.localized(language) for f in findings if f.reaches(min_severity))

        findings = cut(self.findings)
        hidden = self.hidden + len(self.findings) - len(findings)
        silenced = tuple(Silenced(it.localized(language), how) for it, how in self.silenced)
        known = cut(self.known)
        return replace(self, findings=findings, known=known, silenced=silenced, hidden=hidden)

    def exit_code(self, fail_on: Severity | Literal["never"] | None = "warning") -> int:
        """2 if the run is not to be trusted, 1 for a finding at or above `fail_on`, else 0."""
        if self.failures:
            return 2
        if fail_on is None or fail_on == "never":
            return 0
        return int(any(f.reaches(fail_on) and not f.companion for f in self.findings))
