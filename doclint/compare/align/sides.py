"""One language of a pair, laid out by place."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import cached_property

from doclint.compare.align.clauses import UnitReader, WeightedSentence, keys_of
from doclint.compare.align.index import UnitIndex
from doclint.compare.align.lexicon import Word
from doclint.compare.align.tables import prose
from doclint.model.doc import Doc, Passage, walk
from doclint.model.preset import Preset

_NO_PROSE = ("examples", "platforms")


class SideView:
    def __init__(self, doc: Doc, api: str, preset: Preset) -> None:
        self.side = doc.side
        self._name = api.rpartition(".")[2]
        self._preset = preset
        self.reader = preset.derive(UnitReader)
        self.units = {unit.sentence: unit for unit in self.reader.units(doc)}
        self.units_at: dict[str, list[WeightedSentence]] = defaultdict(list)
        for unit in self.units.values():
            if unit.passage.section.kind not in _NO_PROSE:
                self.units_at[unit.passage.where].append(unit)
        self.passages: dict[str, list[Passage]] = defaultdict(list)
        for passage in doc.passages():
            if passage.section.kind not in _NO_PROSE:
                self.passages[passage.where].append(passage)
        self._keys_at: dict[str, frozenset[str]] = {}

    def keys_at(self, where: str) -> frozenset[str]:
        if where not in self._keys_at:
            self._keys_at[where] = keys_of([*self.units_at[where], *self.beside_prose(where)])
        return self._keys_at[where]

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
    def index(self) -> UnitIndex:
        return UnitIndex(self.units.values())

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


def _pointers(preset: Preset) -> list[re.Pattern[str]]:
    return [re.compile(pattern, re.IGNORECASE) for pattern in prose(preset).pointers]
