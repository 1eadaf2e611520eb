"""The side-by-side view of one API, which the report and the Sphinx extension share.

It is plain HTML that needs `view.css` and, for pointing and copying, `view.js`. An element
round it says which language the interface speaks, with `data-dl-lang`.
"""

from __future__ import annotations

from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from doclint.config.settings import Settings
from doclint.engine.opening import preset_of
from doclint.model.doc import Block
from doclint.model.pair import Link, Pair
from doclint.model.report import Report
from doclint.model.text import SIDES, Side, Text
from doclint.readers.docstrings.blocks import scan
from doclint.readers.docstrings.headings import Headings
from doclint.readers.docstrings.lines import split_lines
from doclint.reports.html.cards import Card, card
from doclint.reports.html.cells import CellWriter
from doclint.reports.html.gaps import EmptyCell, GapExplainer
from doclint.reports.html.links import FileLink, FileLinker
from doclint.reports.html.placement import FindingPlacement
from doclint.reports.html.rows import Row, lay_out, signature_row
from doclint.reports.html.subjects import ShownFinding, Subject, is_compared
from doclint.reports.html.templating import both, fill


class ViewRow(NamedTuple):
    html: Markup
    cards: list[Card]


class ViewSection(NamedTuple):
    name: str
    rows: list[ViewRow]


class ViewRenderer:
    def __init__(self, report: Report, settings: Settings) -> None:
        self._workspace = report.workspace
        self._settings = settings
        self._linker = FileLinker(report.workspace, settings)
        self._compared = is_compared(report)
        self._declared = {api.name for api in report.apis if api.page}

    def view(self, subject: Subject, anchor: str = "api-") -> Markup:
        """`anchor` starts the ids of the view and its findings; it keeps them apart from others."""
        pair = subject.pair
        rows = [signature_row(pair), *lay_out(pair)] if pair else []
        placement = FindingPlacement(rows, subject.findings)
        return fill(
            "view.html",
            subject=subject,
            anchor=anchor,
            compared=self._compared,
            links=self._files(pair) if pair else {},
            causes=[self._card(cause, placement) for cause in subject.unreadable],
            cards=[self._card(shown, placement) for shown in placement.findings.get(None, ())],
            sections=self._sections(subject, rows, placement),
        )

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
            cards = [self._card(shown, placement) for shown in placement.findings.get(row, ())]
            return ViewRow(Markup(html), cards)

        runs = groupby(rows, lambda row: row.place.section)
        return [ViewSection(name, list(map(drawn, run))) for name, run in runs]

    def _card(self, shown: ShownFinding, placement: FindingPlacement) -> Card:
        return card(shown, placement.to_quote(shown), self._workspace, self._linker)

    def _files(self, pair: Pair) -> dict[Side, FileLink]:
        english = pair.code.span if pair.code else pair.en.span
        spans = zip(SIDES, (english, pair.page.head.span() if pair.page else None), strict=True)
        return {side: self._linker.link(span) for side, span in spans if span}

    def _read_blocks(self, text: Text) -> tuple[Block, ...]:
        """A docstring's first line has no indentation of its own, so a blank one goes before."""
        return scan(split_lines(Text.at(f"\n{text}", text.side, text.path)), self._headings)

    @cached_property
    def _headings(self) -> Headings:
        return Headings(preset_of(self._settings))


def _text_cell(row: Row, side: Side, writer: CellWriter) -> str:
    write = writer.signature if row.place.section == "signature" else writer.cell
    note = ""
    if row.reordered and side == "zh":
        note = f'<span class="dl-reordered">↕ {both("reordered")}</span>'
    elif side == "zh" and row.zh[0].kind == "other" and row.zh[0].text.side == "en":
        note = f'<span class="dl-label">{both("untranslated")}</span>'
    language = "zh-CN" if side == "zh" else "en"
    return f'<div class="dl-cell dl-{side}" lang="{language}">{note}{write(row.on(side))}</div>'


def _gap_cell(gap: EmptyCell, side: Side) -> str:
    return f'<div class="dl-cell dl-{side} dl-gap dl-{gap.kind}">{gap.text}</div>'
