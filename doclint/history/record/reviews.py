"""What a person or a model has said of a place, and for which texts that still holds."""

from __future__ import annotations

from typing import NamedTuple

from doclint.compare.changes.statement_diff import StatementDiff
from doclint.compare.changes.statements import PlaceStatements
from doclint.compare.changes.unit_history import Objection, Verdict
from doclint.compare.changes.words import letters_of
from doclint.model.text import SIDES, Side

EVERY_FINDING = "all"


class Review(NamedTuple):
    """An acceptance or a verdict."""

    digest: str
    texts: tuple[str, ...]
    """The English and the Chinese that were read. The first records kept only their digest."""
    accepted: frozenset[str] = frozenset()
    """`EVERY_FINDING`, a rule's name, or the id of a repeated finding."""
    verdict: Verdict | None = None

    @classmethod
    def of(cls, place: PlaceStatements) -> Review:
        return cls(place.digest, tuple(map(place.text, SIDES)))

    def holds_for(self, place: PlaceStatements) -> bool:
        """It lapses with the same edits that make a translation stale."""
        if not self.texts:
            return self.digest == place.digest
        return not any(
            old != new and StatementDiff(old.split("\n"), new.split("\n")).edits
            for old, new in zip(self.texts, map(place.text, SIDES), strict=True)
        )

    def after_mends(self, place: PlaceStatements) -> Review:
        """With those of the model's own mends that the place has by now, and the faults left.

        So taking a suggestion ends its fault alone, and makes nothing stale.
        """
        if not (self.verdict and self.verdict.objections and self.texts):
            return self
        texts, left = dict(zip(SIDES, self.texts, strict=True)), []
        for it in self.verdict.objections:
            if it.side != "both" and _is_made(it, it.side, texts[it.side], place.text(it.side)):
                texts[it.side] = texts[it.side].replace(it.quote(it.side), it.mended, 1)
            else:
                left.append(it)
        verdict = self.verdict._replace(objections=tuple(left))
        return self._replace(texts=tuple(texts.values()), verdict=verdict)


def _is_made(objection: Objection, side: Side, then: str, now: str) -> bool:
    """A mend can hold its quote, as an addition does, or be part of it, as a deletion is."""
    if not (objection.mended and objection.quote(side) and objection.quote(side) in then):
        return False
    quote, mended, then, now = (
        letters_of(it.replace("`", ""))
        for it in (objection.quote(side), objection.mended, then, now)
    )
    has_come, has_gone = (
        now.count(mended) > then.count(mended),
        now.count(quote) < then.count(quote),
    )
    return has_come or (has_gone and mended in quote and mended in now)
