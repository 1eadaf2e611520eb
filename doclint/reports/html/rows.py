"""Setting the units of two documents against each other, in rows of two cells."""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from doclint.model.code import STARS, Definition, Parameter, Signature
from doclint.model.doc import Block, Doc, Sentence, walk
from doclint.model.pair import Link, Pair
from doclint.model.text import SIDES, Side, Span, Text, other_side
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

    def on(self, side: Side) -> list[DisplayUnit]:
        return self.en if side == "en" else self.zh


def lay_out(pair: Pair) -> list[Row]:
    """Every unit of both sides in exactly one row. The rows follow the order of the English."""
    english, chinese = units_by_place(pair.en, {}), units_by_place(pair.zh, _originals(pair))
    links = pair.links_by_sentence()
    renamed = _renamed_parameters(english, chinese, links)
    chinese = {renamed.get(place, place): units for place, units in chinese.items()}
    places = _interleave(list(english), list(chinese))
    places.sort(key=lambda place: (SECTION_ORDER.index(place.section), bool(place.parameter)))
    return [
        row
        for place in places
        for row in _rows(place, english.get(place, []), chinese.get(place, []), links)
    ]


def _originals(pair: Pair) -> dict[Block, Block]:
    """The Chinese of a catalogue has the very blocks of the English, translated."""

    def blocks(doc: Doc) -> Iterable[Block]:
        return walk(block for passage in doc.passages() for block in passage.blocks)

    is_mirrored = pair.page and pair.page.follows_english
    return dict(zip(blocks(pair.zh), blocks(pair.en), strict=False)) if is_mirrored else {}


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
        row = linked_row(unit) or _row_of_run(unit, english, en_rows)
        if row is None:
            row = Row(place)
            waiting[_likeness(unit, place)].append(row)
        row.en.append(unit)
        en_rows.append(row)
    for unit in chinese:
        row = linked_row(unit) or _row_of_run(unit, chinese, zh_rows)
        if row is None:
            alike = waiting[_likeness(unit, place)]
            row = alike.popleft() if alike else Row(place)
        row.zh.append(unit)
        zh_rows.append(row)
    rows = _interleave(en_rows, zh_rows)
    _flag_reordered(rows, zh_rows)
    return _join_lone_heads(_join_stock(rows))


def _row_of_run(unit: DisplayUnit, units: Sequence[DisplayUnit], rows: Sequence[Row]) -> Row | None:
    """Formulas or code in a run share a row: five in one language may be one in the other."""
    kinds = {unit.kind, units[len(rows) - 1].kind}
    return rows[-1] if rows and (kinds == {"formula"} or kinds <= {"code", "copy-from"}) else None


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


def _join_lone_heads(rows: Sequence[Row]) -> list[Row]:
    """A name that only one language sets apart shares the row of the text that it introduces.

    The other language has it inside a sentence, if at all: `x: (N, C)` and `输入：(N, C)`.
    """
    joined: list[Row] = []
    for row in reversed(rows):
        side = next((side for side in SIDES if not row.on(other_side(side))), None)
        entry = row.on(side)[0].entry if side else None
        texts = (later for later in reversed(joined) if side and later.on(side))
        text = next(texts, None) if entry else None
        if side and text and text.on(side)[0].within is entry:
            text.on(side)[:0] = row.on(side)
        else:
            joined.append(row)
    return joined[::-1]


def _stock_side(row: Row) -> str | None:
    if not (row.link and row.link.stock) or (row.en and row.zh):
        return None
    return "en" if row.en else "zh"


def _likeness(unit: DisplayUnit, place: UnitPlace) -> str:
    """Units outside the alignment face each other in turn, if they are of one sort."""
    if unit.entry and not place.parameter:
        return f"head {unit.entry.name}"
    return "code" if unit.kind == "copy-from" else unit.kind


def _interleave(first: Iterable[_Item], second: Iterable[_Item]) -> list[_Item]:
    """The items of `first`, with each one that only `second` has after its predecessor there."""
    followers: dict[_Item | None, list[_Item]] = {None: []} | {item: [] for item in first}
    predecessor = None
    for item in dict.fromkeys(second):
        if item in followers:
            predecessor = item
        else:
            followers[predecessor].append(item)
    merged = []
    for item_before, items in followers.items():
        merged += items if item_before is None else [item_before, *items]
    return merged


def _flag_reordered(rows: Sequence[Row], chinese_order: Sequence[Row]) -> None:
    rank = {row: number for number, row in enumerate(dict.fromkeys(chinese_order))}
    previous = -1
    for row in rows:
        if row.zh:
            row.reordered = rank[row] < previous
            previous = rank[row]


def signature_row(pair: Pair) -> Row:
    row = Row(UnitPlace("signature"))
    if pair.code:
        row.en = _pieces(pair.name, pair.code)
    if pair.page:
        if directive := pair.page.directive:
            row.zh.append(_piece(f"{directive.value} ", directive.span(), "keyword"))
        row.zh.append(DisplayUnit("signature", pair.page.head, pair.page.head.span()))
    return row


def _pieces(name: str, code: Definition) -> list[DisplayUnit]:
    """The signature as a caller sees it, each parameter at its place in the source."""
    pieces = [_piece(f"{code.kind} ", None, "keyword"), _piece(name, code.span)]
    if code.signature:
        pieces += [_piece("(", None), *_parameters(code.signature), _piece(")", None)]
    return pieces


def _parameters(signature: Signature) -> list[DisplayUnit]:
    listed = []
    previous = ""
    for parameter in signature.parameters:
        if previous == "positional-only" != parameter.kind:
            listed.append(_piece("/", None))
        if parameter.kind == "keyword-only" and previous not in ("args", "keyword-only"):
            listed.append(_piece("*", None))
        listed.append(_piece(_written(parameter), parameter.span))
        previous = parameter.kind
    if previous == "positional-only":
        listed.append(_piece("/", None))
    return [piece for unit in listed for piece in (_piece(", ", None), unit)][1:]


def _written(parameter: Parameter) -> str:
    text = STARS.get(parameter.kind, "") + parameter.name
    if parameter.annotation:
        text += f": {parameter.annotation}"
    if parameter.default is not None:
        text += (" = " if parameter.annotation else "=") + parameter.default
    return text


def _piece(text: str, span: Span | None, kind: str = "piece") -> DisplayUnit:
    """Without a span, the piece stands in no file and is never marked."""
    span = span or Span("en", "", 1, 1, 1, 1)
    return DisplayUnit(kind, Text.at(text, span.side, span.path, *span.start), span)
