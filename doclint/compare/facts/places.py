"""The prose of a pair, grouped by parameter and section."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from doclint.compare.facts.prose import Prose
from doclint.model.doc import PARAMETER_SECTIONS, Doc, Passage, SectionKind, Sentence
from doclint.model.pair import Link, Pair
from doclint.model.text import SIDES, Side, Span, other_side

_LOOSEST_LINK = 0.25
"""Sentences that match less than this merely stand in the same spot."""


@dataclass(slots=True, eq=False)
class PlaceTexts:
    """A parameter or section that both languages have."""

    where: str
    en: Prose
    zh: Prose

    def on(self, side: Side) -> Prose:
        return self.en if side == "en" else self.zh

    @property
    def is_parameter(self) -> bool:
        passage = self.en.passages[0]
        return passage.entry is not None and passage.section.kind in PARAMETER_SECTIONS

    @property
    def is_input(self) -> bool:
        """Whether it is something that a layer is called with."""
        entry = self.en.passages[0].entry
        return entry is not None and entry.where == entry.name


class PairByPlace:
    """The prose of a pair by place, without its examples.

    `optional` are the kinds of section that one language may leave out. An `abridged` side only
    points to another text, so nothing counts as missing from it. The `unwritten` places
    still wait for their text.
    """

    def __init__(
        self,
        pair: Pair,
        optional: Collection[SectionKind] = (),
        abridged: Collection[Side] = (),
        unwritten: Collection[str] = (),
    ) -> None:
        self.pair = pair
        self.abridged = abridged
        self._unwritten = unwritten
        self.links = pair.links_by_sentence()
        shared = {s.kind for s in pair.en.sections} & {s.kind for s in pair.zh.sections}
        left_out = {"examples", *(kind for kind in optional if kind not in shared)}
        self.passages = {
            side: [p for p in self.doc(side).passages() if p.section.kind not in left_out]
            for side in SIDES
        }
        # The other language may describe each attribute apart, as a member of its class.
        apart = {"attributes"} - shared
        self.prose = {
            side: _by_place(side, [p for p in self.passages[side] if p.section.kind not in apart])
            for side in SIDES
        }
        self.places = [
            PlaceTexts(where, en, self.prose["zh"][where])
            for where, en in self.prose["en"].items()
            if where in self.prose["zh"] and self._is_compared(where)
        ]
        self.parameters = [place for place in self.places if place.is_parameter]
        self.parameter_names = {entry.name for entry in pair.en.parameters()}
        self.parameter_names |= {place.where for place in self.places if place.is_input}
        if pair.signature:
            self.parameter_names |= {parameter.name for parameter in pair.signature.parameters}

    def doc(self, side: Side) -> Doc:
        return self.pair.en if side == "en" else self.pair.zh

    def can_lack(self, side: Side, where: str) -> bool:
        """Whether a side has this place, and all of its text there is known.

        A place that is missing altogether is one fault, not one for each thing in it.
        """
        prose = self.prose[side].get(where)
        if prose is None or side in self.abridged or where in self._unwritten:
            return False
        return all(b.name != "template" for passage in prose.passages for b in passage.blocks)

    def _is_compared(self, where: str) -> bool:
        if not (self.can_lack("en", where) and self.can_lack("zh", where)):
            return False
        sentences = [*self.prose["en"][where].sentences, *self.prose["zh"][where].sentences]
        return not all(map(self.is_stock, sentences))

    @cached_property
    def page(self) -> dict[Side, Prose]:
        """All the prose of each side, for facts that count wherever they stand."""
        return {side: _joined(side, self.passages[side]) for side in SIDES}

    @cached_property
    def parts(self) -> dict[Side, list[Prose]]:
        """The same as `page` in pieces, most of which have been read already."""
        return {
            side: [
                *self.prose[side].values(),
                _joined(side, [p for p in self.passages[side] if p.section.kind == "attributes"]),
            ]
            for side in SIDES
        }

    def counterparts(self, sentence: Sentence) -> tuple[Sentence, ...]:
        """The sentences of the other language that say what this one does."""
        link = self.links.get(sentence)
        if link is None or link.score < _LOOSEST_LINK:
            return ()
        return link.on(other_side(sentence.span.side))

    def link_at(self, prose: Prose, offset: int) -> Link | None:
        return self.links.get(prose.sentence_at(offset))

    def is_stock(self, sentence: Sentence) -> bool:
        link = self.links.get(sentence)
        return link is not None and link.stock

    def anchor(self, side: Side, where: str) -> Span:
        """Where to point when a side lacks something at a place, or lacks the place."""
        if prose := self.prose[side].get(where):
            return prose.anchor
        if side == "en" and (span := self.pair.code.span if self.pair.code else self.pair.en.span):
            return span
        assert self.pair.page, "only paired APIs are laid out"
        return self.pair.page.head.span()

    def gap(self, sentence: Sentence, where: str) -> Span:
        """Where the other language would add what only `sentence` says."""
        if counterparts := self.counterparts(sentence):
            return counterparts[-1].span.at_end()
        return self.anchor(other_side(sentence.span.side), where)


def _by_place(side: Side, passages: list[Passage]) -> dict[str, Prose]:
    grouped: dict[str, list[Passage]] = {}
    for passage in passages:
        grouped.setdefault(passage.where, []).append(passage)
    return {where: _joined(side, group) for where, group in grouped.items()}


def _joined(side: Side, passages: list[Passage]) -> Prose:
    return Prose(side, passages, [s for passage in passages for s in passage.sentences()])
