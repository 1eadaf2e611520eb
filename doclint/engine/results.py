"""What workers send back and the cache keeps."""

from typing import NamedTuple

from doclint.engine.questions import Questions
from doclint.model.finding import Finding
from doclint.model.pair import Pair
from doclint.model.report import Api, PageStatus


class Outcome(NamedTuple):
    """One API, checked."""

    api: Api
    findings: tuple[Finding, ...]
    questions: Questions
    pair: Pair | None = None


class PageResult(NamedTuple):
    path: str
    names: tuple[str, ...]
    """All that the page declares, in its order."""
    includes: tuple[str, ...]
    faults: tuple[Finding, ...]
    outcomes: dict[int, Outcome]
    """By position in `names`; only for the declarations that were checked."""

    @property
    def status(self) -> PageStatus:
        if self.names:
            return PageStatus(self.path, "api")
        return PageStatus(self.path, "unreadable" if self.faults else "overview")
