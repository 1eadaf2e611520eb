"""What stands in a cell for which its language has no text."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from markupsafe import Markup

from doclint.model.text import SIDES, Side, other_side
from doclint.reports.html.rows import Row
from doclint.reports.html.subjects import Subject
from doclint.reports.html.templating import both

_SURELY_ALONE = 0.7
"""Below this score, a sentence without a counterpart may well be said in other words nearby."""


class EmptyCell(NamedTuple):
    kind: Literal["missing", "unmatched", "moved", "stock", "absent"]
    text: Markup = Markup()


class GapExplainer:
    """Says that text is missing only where that is established, and else that none was matched.

    `one_sided` are the rows that a finding says so of; `declared` are the APIs that have Chinese.
    """

    def __init__(
        self,
        subject: Subject,
        rows: Sequence[Row],
        one_sided: Collection[tuple[Row, str]],
        declared: Collection[str],
    ) -> None:
        self._subject = subject
        self._one_sided = one_sided
        self._declared = declared
        self._has_text = {(row.place, side) for row in rows for side in SIDES if row.on(side)}
        self._has_spare = {
            (row.place, side)
            for row in rows
            for side in SIDES
            if (units := row.on(side)) and (units[0].entry or not row.on(other_side(side)))
        }
        """Where there is an entry's head or unmatched text, which may hold what seems to lack."""
        self._unmatched_kinds = {
            (unit.kind, side)
            for row in rows
            for side in SIDES
            if not row.on(other_side(side))
            for unit in row.on(side)
        }

    def gap(self, row: Row, side: Side) -> EmptyCell:
        if self._subject.status != "paired" or row.place.section == "signature":
            return EmptyCell("absent")
        if self._subject.is_guide:
            is_untranslated = row.on(other_side(side))[0].kind == "entry-text"
            is_lacking = is_untranslated or (row, side) in self._one_sided
            return _missing(side) if is_lacking else EmptyCell("unmatched", both("gap-unmatched"))
        link = row.link
        if link and link.en and link.zh:
            return _moved(link.en_where if side == "en" else link.zh_where)
        if side == "zh" and (member := self._member(row)):
            return _moved(member)
        is_reported = (row, side) in self._one_sided
        if link and link.stock and not is_reported:
            return EmptyCell("stock", both("gap-stock"))
        if is_reported or self._is_alone(row, side):
            return _missing(side)
        return EmptyCell("unmatched", both("gap-unmatched"))

    def _member(self, row: Row) -> str | None:
        """An attribute that the English lists can have a declaration of its own in the Chinese."""
        entry = row.en[0].within
        name = f"{self._subject.name}.{entry.name}" if entry else None
        return name if row.place.section == "attributes" and name in self._declared else None

    def _is_alone(self, row: Row, side: Side) -> bool:
        """A formula may be written into a sentence, a table as a list, or either somewhere else."""
        if row.link:
            return row.link.score >= _SURELY_ALONE and (row.place, side) not in self._has_spare
        kind = row.on(other_side(side))[0].kind
        is_elsewhere = kind != "head" and (kind, side) in self._unmatched_kinds
        return (row.place, side) not in self._has_text and not is_elsewhere


def _missing(side: Side) -> EmptyCell:
    return EmptyCell("missing", both(f"gap-{side}"))


def _moved(where: str) -> EmptyCell:
    return EmptyCell("moved", Markup("↕ {} <code>{}</code>").format(both("gap-moved"), where))
