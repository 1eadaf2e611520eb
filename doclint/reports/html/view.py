"""The side-by-side view of one API, which the report and the Sphinx extension share.

It is plain HTML that needs `view.css` and, for pointing and copying, `view.js`. An element
round it says which language the interface speaks, with `data-dl-lang`.
"""

from __future__ import annotations

from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from doclint.config.settings import Settings
from doclint.model.files import CheckedFiles
from doclint.model.pair import Link, Pair
from doclint.model.text import Side
from doclint.reports.html.cards import Card, card
from doclint.reports.html.cells import cell, signature_cell
from doclint.reports.html.links import FileLink, FileLinker
from doclint.reports.html.placement import FindingPlacement
from doclint.reports.html.rows import Row, lay_out, signature_row
from doclint.reports.html.subjects import Subject
from doclint.reports.html.templating import both, fill


class ViewCell(NamedTuple):
    side: Side
    content: Markup
    gap: str = ""
    """Why the cell has no text of its own: `missing`, `stock`, `moved` or `absent`."""


class ViewLine(NamedTuple):
    section: str
    cells: tuple[ViewCell, ViewCell]
    link: int
    """Shared by the rows that light up together."""
    starts_entry: bool
    reordered: bool
    cards: list[Card]


class ViewRenderer:
    def __init__(self, workspace: CheckedFiles, settings: Settings) -> None:
        self._workspace = workspace
        self._linker = FileLinker(workspace, settings)

    def view(self, subject: Subject, anchor: str = "api-") -> Markup:
        """`anchor` starts the ids of the view and its findings; it keeps them apart from others."""
        pair = subject.pair
        rows = [signature_row(pair), *lay_out(pair)] if pair else []
        placement = FindingPlacement(rows, subject.findings)
        numbers: dict[Link | Row, int] = {}

        def cards(row: Row | None) -> list[Card]:
            return [
                card(shown, placement.off_view[shown.id], self._workspace, self._linker)
                for shown in placement.findings.get(row, ())
            ]

        lines = [
            ViewLine(
                section=row.place.section,
                cells=(_cell(row, "en", subject, placement), _cell(row, "zh", subject, placement)),
                link=numbers.setdefault(row.link or row, len(numbers)),
                starts_entry=any(unit.entry for unit in (*row.en, *row.zh)),
                reordered=row.reordered,
                cards=cards(row),
            )
            for row in rows
        ]
        return fill(
            "view.html",
            subject=subject,
            anchor=anchor,
            links=self._files(pair) if pair else {},
            cards=cards(None),
            sections=[(name, list(run)) for name, run in groupby(lines, lambda x: x.section)],
        )

    def _files(self, pair: Pair) -> dict[Side, FileLink]:
        spans = (pair.code and pair.code.span, pair.page and pair.page.head.span())
        return {span.side: self._linker.link(span) for span in spans if span}


def _cell(row: Row, side: Side, subject: Subject, placement: FindingPlacement) -> ViewCell:
    if units := row.en if side == "en" else row.zh:
        draw = signature_cell if row.place.section == "signature" else cell
        return ViewCell(side, draw(units, placement.marks))
    if subject.status != "paired":
        return ViewCell(side, Markup(), "absent")
    link = row.link
    if link and link.en and link.zh:
        where = link.en_where if side == "en" else link.zh_where
        return ViewCell(
            side, Markup("↕ {} <code>{}</code>").format(both("gap-moved"), where), "moved"
        )
    if link and link.stock:
        return ViewCell(side, both("gap-stock"), "stock")
    return ViewCell(side, both(f"gap-{side}"), "missing")
