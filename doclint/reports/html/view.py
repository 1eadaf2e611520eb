"""The side-by-side view of one API, which the report and the Sphinx extension share.

It is plain HTML that needs `view.css` and, for pointing and copying, `view.js`. An element
round it says which language the interface speaks, with `data-dl-lang`.
"""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from markupsafe import Markup

from doclint.config.settings import Settings
from doclint.engine.opening import preset_of
from doclint.model.doc import UNTRANSLATED, Block
from doclint.model.pair import Link, Pair
from doclint.model.report import Report
from doclint.model.text import SIDES, Side, Text
from doclint.readers.docstrings.blocks import scan
from doclint.readers.docstrings.headings import Headings
from doclint.readers.docstrings.lines import split_lines
from doclint.reports.html.cards import Card, CardWriter
from doclint.reports.html.cells import CellWriter
from doclint.reports.html.gaps import EmptyCell, GapExplainer
from doclint.reports.html.guide_rows import GUIDE, lay_out_guide
from doclint.reports.html.links import FileLink, FileLinker
from doclint.reports.html.placement import FindingPlacement
from doclint.reports.html.rows import Row, lay_out, signature_row
from doclint.reports.html.subjects import ShownFinding, Subject, is_compared
from doclint.reports.html.templating import both, fill, in_both


class ViewRow(NamedTuple):
    html: Markup
    cards: list[Card]


class ViewSection(NamedTuple):
    name: str
    title: Markup
    rows: list[ViewRow]
    is_open: bool


class ViewRenderer:
    def __init__(self, report: Report, settings: Settings) -> None:
        self._preset = preset_of(settings)
        self._linker = FileLinker(report.workspace, settings)
        self._cards = CardWriter(report, self._preset, self._linker)
        self._compared = is_compared(report)
        self._declared = {api.name for api in report.apis if api.page}

    def view(self, subject: Subject, anchor: str = "api-") -> Markup:
        """`anchor` starts the ids of the view and its findings; it keeps them apart from others."""
        pair = subject.pair
        rows = self._rows(pair) if pair else []
        placement = FindingPlacement(rows, subject.findings)
        return fill(
            "view.html",
            subject=subject,
            anchor=anchor,
            compared=self._compared,
            links=self._files(pair) if pair else {},
            causes=[self._card(cause, placement, pair) for cause in subject.unreadable],
            cards=[self._card(it, placement, pair) for it in placement.findings.get(None, ())],
            sections=self._sections(subject, rows, placement),
        )

    def _rows(self, pair: Pair) -> list[Row]:
        if pair.unit == "guide":
            return lay_out_guide(pair, self._preset)
        return [signature_row(pair), *lay_out(pair)]

    def _sections(
        self, subject: Subject, rows: list[Row], placement: FindingPlacement
    ) -> list[ViewSection]:
        writer = CellWriter(placement.marks, self._read_blocks)
        gaps = GapExplainer(subject, rows, placement.one_sided, self._declared)
        numbers: dict[Link | Row, int] = {}

        def drawn(row: Row) -> ViewRow:
            cells = [
                _text_cell(row, side, writer)
                if row.on(side)
                else _gap_cell(gaps.gap(row, side), side)
                for side in SIDES
            ]
            starts_entry = any(unit.entry for unit in (*row.en, *row.zh))
            number = numbers.setdefault(row.link or row, len(numbers))
            html = (
                f'<div class="dl-row{" dl-entry" * starts_entry}" data-link="{number}">'
                f"{''.join(cells)}</div>"
            )
            found = placement.findings.get(row, ())
            return ViewRow(Markup(html), [self._card(it, placement, subject.pair) for it in found])

        sections = []
        for run in _by_section(rows):
            name = run[0].place.section
            is_folded = name == "examples" or (name == GUIDE and any(placement.findings))
            is_open = not is_folded or any(row in placement.findings for row in run)
            sections.append(ViewSection(name, _title(run[0]), list(map(drawn, run)), is_open))
        return sections

    def _card(self, shown: ShownFinding, placement: FindingPlacement, pair: Pair | None) -> Card:
        return self._cards.card(shown, placement.to_quote(shown), pair)

    def _files(self, pair: Pair) -> dict[Side, FileLink]:
        english = pair.code.span if pair.code else pair.en.span
        chinese = pair.page.head.span() if pair.page and pair.page.head.side == "zh" else None
        spans = zip(SIDES, (english, chinese), strict=True)
        return {side: self._linker.link(span) for side, span in spans if span}

    def _read_blocks(self, text: Text) -> tuple[Block, ...]:
        """A docstring's first line has no indentation of its own, so a blank one goes before."""
        return scan(split_lines(Text.at(f"\n{text}", text.side, text.path)), self._headings)

    @cached_property
    def _headings(self) -> Headings:
        return Headings(self._preset)


def _by_section(rows: list[Row]) -> list[list[Row]]:
    """In a guide, a heading in either language starts a section."""
    runs: list[list[Row]] = []
    for row in rows:
        if not runs or row.place.section != runs[-1][0].place.section or any(_headings(row)):
            runs.append([])
        runs[-1].append(row)
    return runs


def _headings(row: Row) -> list[str]:
    """The English and the Chinese, if the row is that of a guide's heading."""
    cells = (row.en, row.zh) if row.place.section == GUIDE else ((), ())
    return [" ".join(it.text.value for it in units if it.kind == "title") for units in cells]


def _title(row: Row) -> Markup:
    english, chinese = _headings(row)
    if english or chinese:
        return in_both(english or chinese, chinese or english)
    return both(f"section-{row.place.section}")


def _text_cell(row: Row, side: Side, writer: CellWriter) -> str:
    write = writer.signature if row.place.section == "signature" else writer.cell
    note = ""
    if row.reordered and side == "zh":
        note = f'<span class="dl-reordered">↕ {both("reordered")}</span>'
    elif side == "zh" and row.zh[0].block and row.zh[0].block.name == UNTRANSLATED:
        note = f'<span class="dl-label">{both("untranslated")}</span>'
    language = "zh-CN" if side == "zh" else "en"
    return f'<div class="dl-cell dl-{side}" lang="{language}">{note}{write(row.on(side))}</div>'


def _gap_cell(gap: EmptyCell, side: Side) -> str:
    return f'<div class="dl-cell dl-{side} dl-gap dl-{gap.kind}">{gap.text}</div>'
