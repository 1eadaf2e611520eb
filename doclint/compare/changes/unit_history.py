"""What a rule about a unit's past looks at."""

from __future__ import annotations

from typing import NamedTuple

from doclint.compare.changes.stale import ChangedTexts
from doclint.compare.changes.statements import PlaceStatements
from doclint.model.files import CheckedFiles
from doclint.model.finding import Blame
from doclint.model.report import Api
from doclint.model.text import Side


class Objection(NamedTuple):
    """A difference that a model found. `en` and `zh` quote the words; one may be empty."""

    en: str
    zh: str
    side: Blame
    message: str
    message_zh: str
    mended: str = ""
    """What the quote of `side` should read, if the model has said."""

    def quote(self, side: Side) -> str:
        return self.en if side == "en" else self.zh


class Verdict(NamedTuple):
    """Without objections, the model found the place in agreement."""

    model: str
    objections: tuple[Objection, ...] = ()


class UnitHistory(NamedTuple):
    api: Api
    before: Api | None
    """The same unit at the revision that the run is compared with."""
    changed: ChangedTexts
    """Its texts against the last ones that were in step."""
    verdicts: list[tuple[PlaceStatements, Verdict]]
    """Those that hold for today's texts."""
    files: CheckedFiles
