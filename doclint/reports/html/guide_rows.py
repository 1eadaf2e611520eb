"""A guide's two pages in rows: each block beside the one that the rules compare it with."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from doclint.compare.guides.code import code_differences
from doclint.compare.guides.matching import Leaf, leaves_of, stretches_of
from doclint.model.doc import Block, Doc
from doclint.model.pair import Pair
from doclint.model.preset import Preset
from doclint.model.text import Text
from doclint.readers.catalogues.guides import GuideEntries, place_of
from doclint.reports.html.rows import Row
from doclint.reports.html.units import DisplayUnit, UnitPlace, units_of

GUIDE = "guide"


def lay_out_guide(pair: Pair, preset: Preset) -> list[Row]:
    units: dict[Block | None, list[DisplayUnit]] = defaultdict(list)
    for section in (*pair.en.sections, *pair.zh.sections):
        for unit in units_of(section.blocks):
            units[unit.block].append(unit)
    rows = []
    for en, zh in _facing_leaves(pair, preset):
        where = next(leaf.section.where for leaf in (en, zh) if leaf)
        english, chinese = (units[it.block] if it else [] for it in (en, zh))
        row = Row(UnitPlace(GUIDE, where), english, chinese)
        if en and zh and en.kind == "code" and row.en and row.zh:
            _note_differing_lines(row, en.block, zh.block)
        rows += [row] if row.en or row.zh else []
    if isinstance(pair.page, GuideEntries):
        rows += _entries_not_compared(pair.page, pair.en, pair.zh)
        rows.sort(key=lambda row: (row.en or row.zh)[0].span.line)
    return rows


def _facing_leaves(pair: Pair, preset: Preset) -> Iterator[tuple[Leaf | None, Leaf | None]]:
    if pair.en and pair.zh:
        for stretch in stretches_of(pair.en, pair.zh, preset):
            yield from stretch.pairs
    else:
        for section in (pair.en or pair.zh).sections:
            for leaf in leaves_of(section.blocks, section):
                yield (leaf, None) if pair.en else (None, leaf)


def _note_differing_lines(row: Row, en: Block, zh: Block) -> None:
    differences = code_differences(en, zh)
    for column, unit in enumerate((row.en[0], row.zh[0])):
        spans = [it[column].span() for it in differences if it[column].value]
        unit.differing_lines = frozenset(n for it in spans for n in range(it.line, it.end_line + 1))


def _entries_not_compared(guide: GuideEntries, en: Doc, zh: Doc) -> Iterator[Row]:
    """Those of a catalogue that are empty, fuzzy or left in the first language."""
    compared = {section.span.start for section in (*en.sections, *zh.sections)}
    for message in guide.messages:
        if message.source.span().start not in compared:
            cells = [
                _as_written(message.source),
                _as_written(message.translation) * message.is_used,
            ]
            english, chinese = cells[::-1] if guide.is_reversed else cells
            yield Row(UnitPlace(GUIDE, place_of(message)), english, chinese)


def _as_written(text: Text) -> list[DisplayUnit]:
    return [DisplayUnit("entry-text", text, text.span())]
