"""What workers send back and the cache keeps."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from doclint.model.code import Target
from doclint.model.finding import Finding
from doclint.model.pair import Pair
from doclint.model.report import Api, PageStatus


class Dependencies(NamedTuple):
    """All that was learnt from the source while one API was checked."""

    targets: dict[str, Target]
    """Where each name led, without its trail."""
    files: tuple[str, ...]
    """The source files consulted on the way to any of them, sorted."""
    nearest: dict[str, str]
    """The names whose nearest public name was asked for, each with a stamp of the choices."""
    stamp: str = ""
    """Of the content of `files`. The cache fills in both kinds of stamp."""

    @classmethod
    def of(cls, targets: Mapping[str, Target], nearest: dict[str, str]) -> Dependencies:
        files = {path for target in targets.values() for path in target.trail}
        files.update(region.path for target in targets.values() for region in target.regions)
        bare = {name: target._replace(trail=()) for name, target in targets.items()}
        return cls(bare, tuple(sorted(files)), nearest)


class Outcome(NamedTuple):
    """One API, checked."""

    api: Api
    findings: tuple[Finding, ...]
    dependencies: Dependencies
    pair: Pair | None = None


class PageResult(NamedTuple):
    path: str
    names: tuple[str, ...]
    """All that the page declares, in its order."""
    includes: dict[str, str]
    """The digest of each other file that it was read from."""
    faults: tuple[Finding, ...]
    outcomes: dict[int, Outcome]
    """By position in `names`; only for the declarations that were checked."""

    @property
    def status(self) -> PageStatus:
        if self.names:
            return PageStatus(self.path, "api")
        return PageStatus(self.path, "unreadable" if self.faults else "overview")
