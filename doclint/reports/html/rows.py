"""Setting the units of two documents against each other, in rows of two cells."""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from doclint.model.doc import Sentence
from doclint.model.pair import Link, Pair
from doclint.reports.html.units import DisplayUnit, UnitPlace, units_by_place

SECTION_ORDER = (
    "description",
    "parameters",
    "shape",
    "attributes",
    "returns",
    "raises",
    "platforms",
    "references",
    "examples",
)
_Item = TypeVar("_Item", bound=Hashable)


@dataclass(slots=True, eq=False)
class Row:
    """Units that say the same thing. A cell is empty where its language has no counterpart here."""

    place: UnitPlace
    en: list[DisplayUnit] = field(default_factory=list)
    zh: list[DisplayUnit] = field(default_factory=list)
    link: Link | None = None
    reordered: bool = False
    """Whether the Chinese was taken out of its order to stand beside the English."""


def lay_out(pair: Pair) -> list[Row]:
    """Every unit of both sides in exactly one row. The rows follow the order of the English."""
    english, chinese = units_by_place(pair.en), units_by_place(pair.zh)
    links = pair.links_by_sentence()
    renamed = _renamed_parameters(english, chinese, links)
    chinese = {renamed.get(place, place): units for place, units in chinese.items()}
    places = _weave(list(english), list(chinese))
    places.sort(key=lambda place: (SECTION_ORDER.index(place.section), bool(place.parameter)))
    return [
        row
        for place in places
        for row in _rows(place, english.get(place, []), chinese.get(place, []), links)
    ]


def _renamed_parameters(
    english: dict[UnitPlace, list[DisplayUnit]],
    chinese: dict[UnitPlace, list[DisplayUnit]],
    links: dict[Sentence, Link],
) -> dict[UnitPlace, UnitPlace]:
    """Parameters named on one side only whose sentences are linked, such as a misspelt one."""
    lone = {
        links[unit.sentence]: place
        for place, units in english.items()
        if place.parameter and place not in chinese
        for unit in units
        if unit.sentence in links and unit.sentence
    }
    renamed: dict[UnitPlace, UnitPlace] = {}
    for place, units in chinese.items():
        if place.parameter and place not in english:
            linked = [links[u.sentence] for u in units if u.sentence and u.sentence in links]
            votes = Counter(lone[link] for link in linked if link in lone)
            free = [other for other, _ in votes.most_common() if other not in renamed.values()]
            if free:
                renamed[place] = free[0]
    return renamed


def _rows(
    place: UnitPlace,
    english: Sequence[DisplayUnit],
    chinese: Sequence[DisplayUnit],
    links: dict[Sentence, Link],
) -> list[Row]:
    by_link: dict[Link, Row] = {}
    waiting: dict[str, deque[Row]] = defaultdict(deque)
    en_rows: list[Row] = []
    zh_rows: list[Row] = []

    def linked_row(unit: DisplayUnit) -> Row | None:
        link = links.get(unit.sentence) if unit.sentence else None
        return by_link.setdefault(link, Row(place, link=link)) if link else None

    for unit in english:
        row = linked_row(unit) or _formula_row(unit, english, en_rows)
        if row is None:
            row = Row(place)
            waiting[_likeness(unit, place)].append(row)
        row.en.append(unit)
        en_rows.append(row)
    for unit in chinese:
        row = linked_row(unit) or _formula_row(unit, chinese, zh_rows)
        if row is None:
            alike = waiting[_likeness(unit, place)]
            row = alike.popleft() if alike else Row(place)
        row.zh.append(unit)
        zh_rows.append(row)
    rows = _weave(en_rows, zh_rows)
    _flag_reordered(rows, zh_rows)
    return _join_stock(rows)


def _formula_row(
    unit: DisplayUnit, units: Sequence[DisplayUnit], rows: Sequence[Row]
) -> Row | None:
    """Formulas in a run share a row: one language may write as five what the other has as one."""
    return rows[-1] if rows and unit.kind == units[len(rows) - 1].kind == "formula" else None


def _join_stock(rows: Sequence[Row]) -> list[Row]:
    """Filler next to filler of the other language, such as `Where:` and `其中：`, shares a row."""
    joined: list[Row] = []
    for row in rows:
        if joined and {_stock_side(joined[-1]), _stock_side(row)} == {"en", "zh"}:
            joined[-1].en += row.en
            joined[-1].zh += row.zh
        else:
            joined.append(row)
    return joined


def _stock_side(row: Row) -> str | None:
    if not (row.link and row.link.stock) or (row.en and row.zh):
        return None
    return "en" if row.en else "zh"


def _likeness(unit: DisplayUnit, place: UnitPlace) -> str:
    """Units outside the alignment face each other in turn, if they are of one sort."""
    if unit.entry and not place.parameter:
        return f"head {unit.entry.name}"
    return "code" if unit.kind == "copy-from" else unit.kind


def _weave(first: Iterable[_Item], second: Iterable[_Item]) -> list[_Item]:
    """The items of `first`, with each one that only `second` has after its forerunner there."""
    followers: dict[_Item | None, list[_Item]] = {None: []} | {item: [] for item in first}
    forerunner = None
    for item in dict.fromkeys(second):
        if item in followers:
            forerunner = item
        else:
            followers[forerunner].append(item)
    woven = []
    for leader, items in followers.items():
        woven += items if leader is None else [leader, *items]
    return woven


def _flag_reordered(rows: Sequence[Row], chinese_order: Sequence[Row]) -> None:
    rank = {row: number for number, row in enumerate(dict.fromkeys(chinese_order))}
    previous = -1
    for row in rows:
        if row.zh:
            row.reordered = rank[row] < previous
            previous = rank[row]
