"""What a person or a model has said of a place, and for which texts that still holds."""

from __future__ import annotations

from typing import NamedTuple

from doclint.compare.changes.statement_diff import StatementDiff
from doclint.compare.changes.statements import PlaceStatements
from doclint.compare.changes.unit_history import Verdict
from doclint.model.text import SIDES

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
