"""What workers send back and the cache keeps."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, NamedTuple

from doclint.model.checks import Candidate, Evidence
from doclint.model.code import Target
from doclint.model.finding import Finding
from doclint.model.pair import Pair
from doclint.model.report import Api, PageStatus


class Question(NamedTuple):
    """Something that a rule asked, other than where a name leads."""

    kind: Literal["nearest", "content", "find"]
    subject: str
    """A name, a path or a pattern."""
    finder: str = ""


class Dependencies(NamedTuple):
    """All that was consulted, besides the page, while one API or file was checked."""

    targets: Mapping[str, Target]
    """Where each name led, without its trail."""
    files: tuple[str, ...]
    """The source files consulted on the way to any of them, sorted."""
    questions: dict[Question, str | None]
    """Each with the stamp of its answer."""
    stamp: str = ""
    """Of the content of `files`. The cache fills in both kinds of stamp."""

    @classmethod
    def of(
        cls, targets: Mapping[str, Target], questions: dict[Question, str | None]
    ) -> Dependencies:
        files = {path for target in targets.values() for path in target.trail}
        files.update(region.path for target in targets.values() for region in target.regions)
        bare = {name: target._replace(trail=()) for name, target in targets.items()}
        return cls(bare, tuple(sorted(files)), questions)


class Gathered(NamedTuple):
    evidence: Evidence
    candidates: tuple[Candidate, ...]


class Outcome(NamedTuple):
    """One API, checked. For the rules that see a whole file, the API has no name."""

    api: Api
    findings: tuple[Finding, ...]
    dependencies: Dependencies
    gathered: dict[str, Gathered]
    """For each stage that learns from the whole project."""
    declaration: str = ""
    """A digest of all that it saw of its page, by which it outlasts edits to the rest of that."""
    pair: Pair | None = None


WHOLE_FILE = -1
"""Among a page's outcomes, the position of that of the file itself."""


class PageResult(NamedTuple):
    path: str
    names: tuple[str, ...]
    """All that the page declares, in its order."""
    includes: dict[str, str]
    """The stamp of each other file that it was read from."""
    faults: tuple[Finding, ...]
    outcomes: dict[int, Outcome]
    """By position in `names`, or `WHOLE_FILE`; only for what was checked."""

    @property
    def status(self) -> PageStatus:
        if self.names:
            return PageStatus(self.path, "api")
        return PageStatus(self.path, "unreadable" if self.faults else "overview")
