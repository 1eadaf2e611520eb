"""A document as flat runs of units: the smallest things that can face one another."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from doclint.model.doc import PARAMETER_SECTIONS, Block, Doc, Entry, Section, Sentence
from doclint.model.text import Span, Text
from doclint.readers.markup.inline import render


class UnitPlace(NamedTuple):
    """What is compared as a whole: a kind of section, or one parameter."""

    section: str
    parameter: str = ""


@dataclass(frozen=True, slots=True)
class Nesting:
    """How deep a unit stands in lists, and the note or warning that it is in."""

    depth: int = 0
    frame: str = ""
    """`note`, `warning` or `version`."""


@dataclass(slots=True, eq=False)
class DisplayUnit:
    """A sentence, an entry's head, a heading, or a block without sentences."""

    kind: str
    """`sentence`, `head`, `title`, or the kind of the block."""
    text: Text
    span: Span
    nesting: Nesting = Nesting()
    sentence: Sentence | None = None
    block: Block | None = None
    """The block itself, or the paragraph of a sentence."""
    entry: Entry | None = None
    """Set on an entry's head."""
    within: Entry | None = None
    """The entry whose head or text it is."""
    bullet: str = ""
    """Set on the first unit of a list item."""
    opens: Block | None = None
    """Set on the first unit of a note, a warning or a version remark."""


def units_by_place(doc: Doc) -> dict[UnitPlace, list[DisplayUnit]]:
    """Every unit of a document once, places and units in reading order."""
    places: dict[UnitPlace, list[DisplayUnit]] = {}
    for section in doc.sections:
        kind = _shown_kind(section)
        loose = places.setdefault(UnitPlace(kind), [])
        if section.kind == "other" and section.title:
            loose.append(DisplayUnit("title", section.title, section.title.span()))
        loose += _units(section.blocks, Nesting())
        previous = None
        for entry in section.entries:
            # `x, y (Tensor): ...` is two entries with one text.
            if entry.span != previous:
                place = UnitPlace(kind, entry.name if kind == "parameters" else "")
                units = places.setdefault(place, [])
                head = render(entry.head).plain
                own = [DisplayUnit("head", head, entry.head.span(), entry=entry)]
                own += _units(entry.blocks, Nesting(depth=1))
                for unit in own:
                    unit.within = entry
                units += own
            previous = entry.span
    return {place: units for place, units in places.items() if units}


def units_of(blocks: Iterable[Block]) -> list[DisplayUnit]:
    return list(_units(blocks, Nesting()))


def _shown_kind(section: Section) -> str:
    if section.kind in PARAMETER_SECTIONS:
        return "parameters"
    return "description" if section.kind == "other" else section.kind


def _units(blocks: Iterable[Block], nesting: Nesting) -> Iterator[DisplayUnit]:
    for block in blocks:
        if block.kind == "paragraph":
            for sentence in block.sentences:
                yield DisplayUnit(
                    "sentence", sentence.plain, sentence.span, nesting, sentence, block
                )
        elif block.kind == "list":
            yield from _items(block, replace(nesting, depth=nesting.depth + 1))
        elif block.kind in ("note", "warning", "version"):
            framed = replace(nesting, frame=block.kind)
            inner = list(_units(block.children, framed))
            inner = inner or [DisplayUnit(block.kind, block.text, block.span, framed)]
            inner[0].opens = block
            yield from inner
        elif block.children:
            yield from _units(block.children, nesting)
        elif block.text.value.strip() or block.kind in ("figure", "table"):
            yield DisplayUnit(block.kind, block.text, block.span, nesting, block=block)


def _items(block: Block, nesting: Nesting) -> Iterator[DisplayUnit]:
    for number, item in enumerate(block.children, 1):
        inner = list(_units(item.children, nesting))
        if inner and not inner[0].bullet:
            inner[0].bullet = f"{number}." if block.name == "enumerated" else "•"
        yield from inner
