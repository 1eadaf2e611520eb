"""Finding the sentences that share words with another, without trying them all."""

from collections import defaultdict
from collections.abc import Iterable

from doclint.align.clauses import Unit
from doclint.align.lexicon import Word

_COMMON = 12
"""A key in more sentences than this singles none of them out."""


class UnitIndex:
    def __init__(self, units: Iterable[Unit]) -> None:
        self._units = list(units)
        self._positions: dict[str, list[int]] = defaultdict(list)
        for position, unit in enumerate(self._units):
            for key in unit.offers:
                self._positions[key].append(position)

    def sharing(self, words: Iterable[Word]) -> list[Unit]:
        """The sentences that match an uncommon one of the words, in reading order."""
        found: set[int] = set()
        for word in words:
            for key in word.keys:
                positions = self._positions.get(key, ())
                if len(positions) <= _COMMON:
                    found.update(positions)
        return [self._units[position] for position in sorted(found)]
