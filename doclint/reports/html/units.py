"""A document as flat runs of units: the smallest things that can face one another."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from doclint.model.doc import HEADING, PARAMETER_SECTIONS, Block, Doc, Entry, Section, Sentence
from doclint.model.text import Span, Text
from doclint.readers.markup.inline import render

_FIELD_TAG = re.compile(r":\w+ ")


class UnitPlace(NamedTuple):
    """What is compared as a whole: a kind of section, one parameter, or a section of a guide."""

    section: str
    parameter: str = ""
    """In a guide, whose `section` is `guide`, the name of the place."""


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
    """`sentence`, `head`, `type`, `title`, or the kind of the block."""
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
    parts: list[DisplayUnit] = field(default_factory=list)
    """Drawn inside it, though they stand elsewhere: a field's type, or the sentences of a table."""
    translated: dict[str, Block] = field(default_factory=dict)
    """For a table in a catalogue, the paragraph to draw for each `squeezed` English one."""
    differing_lines: frozenset[int] = frozenset()
    """Of code, the lines of the file in which it differs from its counterpart."""


def units_by_place(
    doc: Doc, originals: Mapping[Block, Block]
) -> dict[UnitPlace, list[DisplayUnit]]:
    """Every unit of a document once, places and units in reading order.

    `originals` has the English block for each one that a catalogue translates.
    """
    places: dict[UnitPlace, list[DisplayUnit]] = {}
    for section in doc.sections:
        kind = _shown_kind(section)
        loose = places.setdefault(UnitPlace(kind), [])
        if section.kind == "other" and section.title:
            loose.append(DisplayUnit("title", section.title, section.title.span()))
        if (type_ := section.type) and not _is_written_in(type_, section):
            loose.append(DisplayUnit("type", render(type_).plain, type_.span()))
        loose += _units(section.blocks, Nesting())
        previous = None
        for entry in section.entries:
            # `x, y (Tensor): ...` is two entries with one text.
            if entry.span != previous:
                place = UnitPlace(kind, entry.name if kind == "parameters" else "")
                units = places.setdefault(place, [])
                own = [_head(entry), *_units(entry.blocks, Nesting(depth=1))]
                for unit in own:
                    unit.within = entry
                units += own
            previous = entry.span
    return {place: _into_tables(units, originals) for place, units in places.items() if units}


def squeezed(text: Text) -> str:
    return "".join(text.value.split())


def _is_written_in(type_: Text, section: Section) -> bool:
    """A field such as `:rtype:` is in no block, whereas `int: The count.` is a sentence."""
    spans = [it.span for it in units_of(section.blocks)] + [it.span for it in section.entries]
    return any(span.overlaps(type_.span()) for span in spans)


def _head(entry: Entry) -> DisplayUnit:
    """`:param x:` with its `:type x:` reads as `x (int)`, like any other entry."""
    head = DisplayUnit("head", render(entry.head).plain, entry.head.span(), entry=entry)
    if _FIELD_TAG.match(entry.head.value):
        head.span = span = entry.name_text.span()
        name = "*" * entry.stars + entry.name
        head.text = Text.at(name, span.side, span.path, span.line, span.column - entry.stars)
    if (brackets := entry.brackets) and not head.span.overlaps(brackets.span()):
        head.parts.append(DisplayUnit("type", render(brackets).plain, brackets.span()))
    return head


def _into_tables(units: list[DisplayUnit], originals: Mapping[Block, Block]) -> list[DisplayUnit]:
    """A catalogue translates a table cell by cell, and those paragraphs follow the table."""
    kept: list[DisplayUnit] = []
    for unit in units:
        table = kept[-1] if kept and kept[-1].kind == "table" else None
        original = originals.get(unit.block, unit.block) if unit.block else None
        if table and unit.block and original and unit.sentence and table.span.holds(original.span):
            table.parts.append(unit)
            table.translated[squeezed(original.text)] = unit.block
        else:
            kept.append(unit)
    return kept


def units_of(blocks: Iterable[Block]) -> list[DisplayUnit]:
    return list(_units(blocks, Nesting()))


def _shown_kind(section: Section) -> str:
    if section.kind in PARAMETER_SECTIONS:
        return "parameters"
    return "description" if section.kind == "other" else section.kind


def _units(blocks: Iterable[Block], nesting: Nesting) -> Iterator[DisplayUnit]:
    for block in blocks:
        if block.kind == "paragraph":
            kind = "title" if block.name == HEADING else "sentence"
            for sentence in block.sentences:
                yield DisplayUnit(kind, sentence.plain, sentence.span, nesting, sentence, block)
        elif block.kind == "table":
            cells = units_of(block.children)
            yield DisplayUnit("table", block.text, block.span, nesting, block=block, parts=cells)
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
        elif block.text.value.strip() or block.kind == "figure":
            yield DisplayUnit(block.kind, block.text, block.span, nesting, block=block)


def _items(block: Block, nesting: Nesting) -> Iterator[DisplayUnit]:
    for number, item in enumerate(block.children, 1):
        inner = list(_units(item.children, nesting))
        if inner and not inner[0].bullet:
            inner[0].bullet = f"{number}." if block.name == "enumerated" else "•"
        yield from inner
