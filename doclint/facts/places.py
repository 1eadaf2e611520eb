"""A pair laid out by place, so that a parameter or section faces its counterpart."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache

from doclint.facts.prose import Prose
from doclint.model.doc import PARAMETER_SECTIONS, Doc, Passage, Sentence
from doclint.model.pair import Link, Pair
from doclint.model.text import Side, Span

SIDES: tuple[Side, Side] = ("en", "zh")
OTHER: dict[Side, Side] = {"en": "zh", "zh": "en"}


@dataclass(slots=True, eq=False)
class Place:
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


class Layout:
    """The prose of a pair by place, without its examples."""

    def __init__(self, pair: Pair) -> None:
        self.pair = pair
        self.links = {s: link for link in pair.alignment for s in (*link.en, *link.zh)}
        self.passages = {
            side: [p for p in self.doc(side).passages() if p.section.kind != "examples"]
            for side in SIDES
        }
        self.prose = {side: _by_place(side, self.passages[side]) for side in SIDES}
        self.places = [
            Place(where, en, self.prose["zh"][where])
            for where, en in self.prose["en"].items()
            if self.can_lack("zh", where) and self.can_lack("en", where)
        ]
        self.parameters = [place for place in self.places if place.is_parameter]
        self.parameter_names = {entry.name for entry in pair.en.parameters()}
        if pair.signature:
            self.parameter_names |= {parameter.name for parameter in pair.signature.parameters}

    def doc(self, side: Side) -> Doc:
        return self.pair.en if side == "en" else self.pair.zh

    def can_lack(self, side: Side, where: str) -> bool:
        """Whether a side has this place, and all of its text there is known.

        A place that is missing altogether is one fault, not one for each thing in it.
        """
        prose = self.prose[side].get(where)
        return prose is not None and not any(
            block.name == "template" for passage in prose.passages for block in passage.blocks
        )

    @cached_property
    def page(self) -> dict[Side, Prose]:
        """All the prose of each side, for facts that count wherever they stand."""
        return {side: _joined(side, list(self.prose[side].values())) for side in SIDES}

    def link(self, sentence: Sentence) -> Link | None:
        return self.links.get(sentence)

    def counterparts(self, sentence: Sentence) -> tuple[Sentence, ...]:
        """The sentences of the other language that are aligned with this one."""
        link = self.link(sentence)
        if link is None:
            return ()
        return link.zh if sentence.span.side == "en" else link.en

    def is_stock(self, sentence: Sentence) -> bool:
        link = self.link(sentence)
        return link is not None and link.stock

    def anchor(self, side: Side, where: str) -> Span:
        """Where to point when a side lacks something at a place, or lacks the place."""
        if prose := self.prose[side].get(where):
            return prose.anchor
        if side == "zh" and self.pair.page:
            return self.pair.page.head.span()
        assert self.pair.code
        return self.pair.code.span

    def gap(self, sentence: Sentence, where: str) -> Span:
        """Where the other language would say what only `sentence` says."""
        counterparts = self.counterparts(sentence)
        return (
            counterparts[0].span if counterparts else self.anchor(OTHER[sentence.span.side], where)
        )


def _by_place(side: Side, passages: list[Passage]) -> dict[str, Prose]:
    grouped: dict[str, list[Passage]] = {}
    for passage in passages:
        grouped.setdefault(passage.where, []).append(passage)
    return {
        where: Prose(side, group, [sentence for p in group for sentence in p.sentences()])
        for where, group in grouped.items()
    }


def _joined(side: Side, parts: list[Prose]) -> Prose:
    passages = [passage for part in parts for passage in part.passages]
    return Prose(side, passages, [sentence for part in parts for sentence in part.sentences])


@lru_cache(maxsize=1)
def layout(pair: Pair) -> Layout:
    """The layout of a pair. Rules take turns on one pair, so they share it."""
    return Layout(pair)
