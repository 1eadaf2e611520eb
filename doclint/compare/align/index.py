"""Finding the sentences that share words with another, without trying them all."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from doclint.compare.align.clauses import WeightedSentence
from doclint.compare.align.lexicon import Word

_FEW = 24
"""So many sentences can all be tried. A key that stands in more singles none of them out."""


class SentenceIndex:
    def __init__(self, units: Iterable[WeightedSentence]) -> None:
        self._units = list(units)

    @cached_property
    def _positions(self) -> dict[str, list[int]]:
        positions = defaultdict(list)
        for position, unit in enumerate(self._units):
            for key in unit.offers:
                positions[key].append(position)
        return positions

    def sharing(self, words: Iterable[Word]) -> list[WeightedSentence]:
        """The sentences that match an uncommon one of the words, in reading order."""
        keys = frozenset().union(*[word.keys for word in words])
        if len(self._units) <= _FEW:
            return [unit for unit in self._units if not keys.isdisjoint(unit.offers)]
        lists = [self._positions[key] for key in keys if key in self._positions]
        found = {
            position for positions in lists if len(positions) <= _FEW for position in positions
        }
        return [self._units[position] for position in sorted(found)]
