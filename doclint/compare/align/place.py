"""A parameter or section, seen from the side that may say more."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from doclint.compare.align.clauses import Clause, WeightedSentence, keys_of, unmatched, weigh
from doclint.compare.align.lexicon import Word
from doclint.compare.align.sides import SideView
from doclint.model.doc import Sentence
from doclint.model.pair import Link
from doclint.model.text import Text


@dataclass(slots=True)
class Run:
    """Unmatched clauses of one sentence."""

    unit: WeightedSentence
    link: Link
    facing: list[WeightedSentence]
    clauses: list[Clause]
    is_whole: bool
    words: list[Word]
    missing: list[Word]
    """The words that the other side has nowhere at this place."""

    def text(self) -> Text:
        plain = self.unit.sentence.plain
        if self.is_whole:
            return plain
        return plain[self.clauses[0].start : self.clauses[-1].end].strip()


class GapPlace:
    def __init__(
        self, where: str, own: SideView, other: SideView, links: dict[Sentence, Link]
    ) -> None:
        self.where, self.own, self.other, self.links = where, own, other, links
        self.units, self.others = own.units_at[where], other.units_at[where]

    def facing(self, unit: WeightedSentence) -> list[WeightedSentence]:
        """The counterparts of a sentence of either side."""
        link = self.links[unit.sentence]
        opposite = self.other if unit.sentence in self.own.units else self.own
        return [opposite.units[s] for s in link.on(opposite.side)]

    def length_ratio(self, facing: list[WeightedSentence]) -> float:
        """How much longer this side of a link is than its other side, `facing`."""
        return _length(self.facing(facing[0])) / _length(facing)

    def surplus(self, units: list[WeightedSentence], opposite: SideView) -> list[Word]:
        return unmatched(words_of(units), opposite.keys_at(self.where)) if units else []

    @cached_property
    def _spare(self) -> list[Word]:
        """The other side's words that their own links leave unmatched."""
        return [
            w for unit in self.others for w in unmatched(unit.words, keys_of(self.facing(unit)))
        ]

    @cached_property
    def spare_weight(self) -> float:
        return weigh(self._spare)

    @cached_property
    def spare_keys(self) -> frozenset[str]:
        """A name is not used up: one language may repeat it where the other says "it"."""
        names = [word for unit in self.others for word in unit.words if word.kind == "symbol"]
        return keys_of([*self._spare, *names, *self.other.beside_prose(self.where)])

    @cached_property
    def spare_length(self) -> int:
        """What the other side has over those sentences of this side that are linked."""
        return _length(self.others) - _length([unit for unit in self.units if self.facing(unit)])

    @cached_property
    def other_has_lone(self) -> bool:
        return any(unit.words and not self.facing(unit) for unit in self.others)

    @cached_property
    def other_weight(self) -> float:
        return sum([unit.weight for unit in self.others])


def words_of(parts: Sequence[Clause | WeightedSentence]) -> list[Word]:
    if len(parts) == 1:
        return list(parts[0].words)
    return list(dict.fromkeys([word for part in parts for word in part.words]))


def _length(units: list[WeightedSentence]) -> int:
    return sum([unit.length for unit in units])
