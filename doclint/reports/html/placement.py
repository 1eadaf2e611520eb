"""Which text each finding marks, and under which row its card stands."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate

from doclint.model.doc import Sentence
from doclint.model.text import Span
from doclint.reports.html.guide_rows import GUIDE
from doclint.reports.html.inline import Highlight
from doclint.reports.html.rows import Row
from doclint.reports.html.subjects import ShownFinding
from doclint.reports.html.units import DisplayUnit

_ONE_SIDED = ("block", "sentence")


class FindingPlacement:
    def __init__(self, rows: Sequence[Row], findings: Sequence[ShownFinding]) -> None:
        self.marks: dict[DisplayUnit | Sentence, list[Highlight]] = defaultdict(list)
        self.findings: dict[Row | None, list[ShownFinding]] = defaultdict(list)
        """Under None stand those about the page or the API as a whole."""
        self.one_sided: set[tuple[Row, str]] = set()
        """The rows that a finding says one language lacks, each with that language."""
        self._order = {row: number for number, row in enumerate(rows)}
        self._last = {where: row for row in rows for where in row.place}
        units = [(unit, row) for row in rows if findings for unit in _markable(row)]
        self._units = sorted(units, key=lambda item: item[0].span)
        self._starts = [_start(unit.span) for unit, _ in self._units]
        self._furthest_ends = list(accumulate((_end(unit.span) for unit, _ in self._units), max))
        for shown in findings:
            self.findings[self._place(shown)].append(shown)

    def to_quote(self, shown: ShownFinding) -> list[Span]:
        """The code that settles a finding, and those of its places that no row can point out."""
        finding, spans = shown.finding, []
        for span in finding.locations:
            units = self._touched(span)
            in_table = _is_part_of_one(span, units) and next(iter(units)).kind == "table"
            if in_table or (finding.where == "page" and not units):
                spans.append(span)
        if finding.code and not (finding.where == "signature" and self._touched(finding.code)):
            spans.append(finding.code)
        return list(dict.fromkeys(spans))

    def _place(self, shown: ShownFinding) -> Row | None:
        finding = shown.finding
        rows = self._mark_passages(shown)
        # Guides merge and split paragraphs freely, so there an info establishes nothing.
        is_guess = finding.severity == "info" and any(row.place.section == GUIDE for row in rows)
        if finding.kind in (*_ONE_SIDED, "params") and not is_guess:
            self.one_sided.update((row, finding.side) for row in rows)
        # A whole signature in colour would point at nothing.
        if finding.code and len(touched := self._touched(finding.code)) == 1:
            self._add_marks(touched, finding.code, shown, indirect=finding.where != "signature")
        named = [row for row in rows if finding.where in row.place]
        if rows and (named or finding.where != "signature"):
            return max(named or rows, key=self._order.__getitem__)
        return self._last.get(finding.where)

    def _mark_passages(self, shown: ShownFinding) -> list[Row]:
        """Returns the rows of the locations that are most to the point."""
        finding = shown.finding
        found = {span: self._touched(span) for span in finding.locations}
        if finding.kind in _ONE_SIDED and finding.side != "both" and len(found) > 1:
            first = finding.locations[0]
            if any(unit.kind not in ("sentence", "formula") for unit in found[first]):
                del found[first]  # It is only the place that lacks something.
        exact = [span for span, touched in found.items() if _is_part_of_one(span, touched)]
        for span, touched in found.items():
            if span in exact or not exact:
                self._add_marks(touched, span, shown)
            elif len(touched) == 1 and next(iter(touched)).kind != "code":
                self._add_marks(touched, span, shown, indirect=True)
        return [row for span in exact or found for row in found[span].values()]

    def _add_marks(
        self,
        units: Iterable[DisplayUnit],
        span: Span,
        shown: ShownFinding,
        *,
        indirect: bool = False,
    ) -> None:
        for unit in units:
            mark = Highlight(*_stretch(unit, span), shown.id, indirect)
            self.marks[unit.sentence or unit].append(mark)

    def _touched(self, span: Span) -> dict[DisplayUnit, Row]:
        first = bisect_right(self._furthest_ends, _start(span))
        near = self._units[first : bisect_left(self._starts, _end(span))]
        return {unit: row for unit, row in near if unit.span.overlaps(span)}


def _markable(row: Row) -> Iterator[DisplayUnit]:
    """Where the sentences of a table have places of their own, those are marked in its stead."""
    for unit in (*row.en, *row.zh):
        yield from unit.parts
        if not (unit.parts and unit.kind == "table"):
            yield unit


def _start(span: Span) -> tuple[str, str, int, int]:
    return span.side, span.path, *span.start


def _end(span: Span) -> tuple[str, str, int, int]:
    return span.side, span.path, *span.end


def _is_part_of_one(span: Span, units: Collection[DisplayUnit]) -> bool:
    return len(units) == 1 and all(_stretch(u, span) != (0, len(u.text)) for u in units)


def _stretch(unit: DisplayUnit, span: Span) -> tuple[int, int]:
    """The part of a unit's text in `span`; all of it if that is only markup, such as an address."""
    offsets = range(len(unit.text))
    if unit.kind == "piece":  # Its text is put together, so its columns are not the file's.
        return 0, len(offsets)
    start = bisect_left(offsets, span.start, key=unit.text.position)
    end = bisect_left(offsets, span.end, start, key=unit.text.position)
    return (start, end) if start < end else (0, len(offsets))
