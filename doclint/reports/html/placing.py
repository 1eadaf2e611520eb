"""Which text each finding marks, and under which row its card stands."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from doclint.model.finding import Finding
from doclint.model.text import Span
from doclint.reports.html.inline import Mark, mark_within
from doclint.reports.html.rows import Row
from doclint.reports.html.subjects import Remark
from doclint.reports.html.units import Unit


class Placing:
    def __init__(self, rows: Sequence[Row], remarks: Sequence[Remark]) -> None:
        self.marks: dict[Unit, list[Mark]] = defaultdict(list)
        self.remarks: dict[Row | None, list[Remark]] = defaultdict(list)
        """Under None stand those about the page or the API as a whole."""
        self.unseen: dict[str, list[Span]] = defaultdict(list)
        """By finding: its places that no row shows."""
        self._order = {row: number for number, row in enumerate(rows)}
        self._last = {where: row for row in rows for where in row.place}
        self._on_line: dict[tuple[str, int], list[tuple[Unit, Row]]] = defaultdict(list)
        for row in rows:
            for unit in (*row.en, *row.zh):
                for line in range(unit.span.line, unit.span.end_line + 1):
                    self._on_line[unit.span.path, line].append((unit, row))
        for remark in remarks:
            self.remarks[self._place(remark)].append(remark)

    def _place(self, remark: Remark) -> Row | None:
        finding = remark.finding
        rows: list[Row] = []
        for span in dict.fromkeys(filter(None, (*_disputed(finding), finding.code))):
            touched = self._touched(span)
            for unit in touched:
                self.marks[unit].append(_mark(unit, span, remark.id))
            if not touched and (span == finding.code or finding.where == "page"):
                self.unseen[remark.id].append(span)
            rows += touched.values()
        in_text = [row for row in rows if row.place.section != "signature"]
        if in_text and finding.where != "signature":
            named = [row for row in in_text if row.place.parameter == finding.where]
            return max(named or in_text, key=self._order.__getitem__)
        return self._last.get(finding.where) or next(iter(rows), None)

    def _touched(self, span: Span) -> dict[Unit, Row]:
        return {
            unit: row
            for line in range(span.line, span.end_line + 1)
            for unit, row in self._on_line.get((span.path, line), ())
            if unit.span.overlaps(span)
        }


def _disputed(finding: Finding) -> Sequence[Span]:
    return finding.locations


def _mark(unit: Unit, span: Span, finding: str) -> Mark:
    """A span that holds only markup, such as a link's target, marks the whole unit."""
    if unit.kind in ("sentence", "head", "signature", "code"):
        mark = mark_within(unit.text, span, finding)
        if mark.start < mark.end:
            return mark
    return Mark(0, len(unit.text), finding)
