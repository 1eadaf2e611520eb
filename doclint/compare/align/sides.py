"""The sentences of a pair by side and by place, as the search for gaps reads them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from doclint.compare.align.clauses import (
    Clause,
    SentenceReader,
    WeightedSentence,
    keys_of,
    unmatched,
    weigh,
)
from doclint.compare.align.index import SentenceIndex
from doclint.compare.align.lexicon import Word
from doclint.compare.align.tables import prose
from doclint.model.doc import Doc, Passage, Sentence, walk
from doclint.model.pair import Link
from doclint.model.preset import Preset
from doclint.model.text import Text

_NO_PROSE = ("examples", "platforms")


class SideSentences:
    """The sentences of one language of a pair, by place."""

    def __init__(self, doc: Doc, api: str, preset: Preset) -> None:
        self.side = doc.side
        self._name = api.rpartition(".")[2]
        self._preset = preset
        self.reader = preset.derive(SentenceReader)
        self.units = {unit.sentence: unit for unit in self.reader.units(doc)}
        self.units_at: dict[str, list[WeightedSentence]] = defaultdict(list)
        for unit in self.units.values():
            if unit.passage.section.kind not in _NO_PROSE:
                self.units_at[unit.passage.where].append(unit)
        self.passages: dict[str, list[Passage]] = defaultdict(list)
        for passage in doc.passages():
            if passage.section.kind not in _NO_PROSE:
                self.passages[passage.where].append(passage)
        if empty := empty_returns(doc):
            self.passages.setdefault(empty.where, [empty])
        self._keys_at: dict[str, frozenset[str]] = {}

    def keys_at(self, where: str) -> frozenset[str]:
        if where not in self._keys_at:
            self._keys_at[where] = keys_of([*self.units_at[where], *self.beside_prose(where)])
        return self._keys_at[where]

    def head_words(self, where: str) -> list[Word]:
        """Those of the type that an entry gives."""
        types = [p.entry.type for p in self.passages[where] if p.entry and p.entry.type]
        return [word for text in types for word in self.reader.words(text.value)]

    def beside_prose(self, where: str) -> list[Word]:
        """Prose can also be answered by a name, a type, a table or a block of plain text."""
        texts = [self._name]
        for passage in self.passages[where]:
            texts += [b.text.value for b in walk(passage.blocks) if b.kind in ("code", "table")]
            if passage.entry:
                texts.append(passage.entry.head.value)
        return [word for text in texts for word in self.reader.words(text)]

    @cached_property
    def keys(self) -> frozenset[str]:
        return keys_of([*self.units.values(), *self.reader.words(" ".join(self.passages))])

    @cached_property
    def index(self) -> SentenceIndex:
        return SentenceIndex(self.units.values())

    def is_unknown(self, where: str) -> bool:
        """Whether the place is missing, or is filled in from a template when the code runs."""
        blocks = (block for p in self.passages.get(where, ()) for block in walk(p.blocks))
        return where not in self.passages or any(block.name == "template" for block in blocks)

    def points_elsewhere(self) -> bool:
        """Whether the description only refers to another page, or ends at that of a namesake."""
        texts = [unit.sentence.plain.value for unit in self.units_at["description"]]
        if not texts or (len(texts) > 1 and not texts[-1].rstrip(" .。").endswith(self._name)):
            return False
        return any(pattern.fullmatch(texts[-1]) for pattern in self._preset.derive(_pointers))

    @cached_property
    def lists_attributes(self) -> bool:
        return any(unit.passage.section.kind == "attributes" for unit in self.units.values())


def empty_returns(doc: Doc) -> Passage | None:
    """A Returns heading with nothing under it. The place is there, and lacks all its text."""
    section = doc.section("returns")
    if section is None or section.blocks or section.entries or section.type:
        return None
    return Passage("returns", section, None, ())


def _pointers(preset: Preset) -> list[re.Pattern[str]]:
    return [re.compile(pattern, re.IGNORECASE) for pattern in prose(preset).pointers]


@dataclass(slots=True)
class UnmatchedClauses:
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
    """A parameter or section, seen from the side that may say more."""

    def __init__(
        self,
        where: str,
        own: SideSentences,
        other: SideSentences,
        links: dict[Sentence, Link],
        closeness: float,
    ) -> None:
        self.where, self.own, self.other, self.links = where, own, other, links
        self.closeness = closeness
        self.units, self.others = own.units_at[where], other.units_at[where]

    def facing(self, unit: WeightedSentence) -> list[WeightedSentence]:
        """The counterparts of a sentence of either side."""
        link = self.links[unit.sentence]
        opposite = self.other if unit.sentence in self.own.units else self.own
        return [opposite.units[s] for s in link.on(opposite.side)]

    def length_ratio(self, facing: list[WeightedSentence]) -> float:
        """How much longer this side of a link is than its other side, `facing`."""
        return _length(self.facing(facing[0])) / _length(facing)

    def surplus(self, units: list[WeightedSentence], opposite: SideSentences) -> list[Word]:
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
    def lengths(self) -> tuple[int, int]:
        """Of this side and of the other."""
        return _length(self.units), _length(self.others)

    def without_synonyms(self, words: list[Word]) -> list[Word]:
        keys, synonyms = self.other.keys_at(self.where), self.own.reader.lexicon.synonyms
        return [word for word in words if synonyms(word).isdisjoint(keys)]

    @cached_property
    def other_weight(self) -> float:
        return sum([unit.weight for unit in self.others])


def words_of(parts: Sequence[Clause | WeightedSentence]) -> list[Word]:
    if len(parts) == 1:
        return list(parts[0].words)
    return list(dict.fromkeys([word for part in parts for word in part.words]))


def _length(units: list[WeightedSentence]) -> int:
    return sum([unit.length for unit in units])
