"""The units of one cell as HTML. There are too many of these for a template to be quick."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import groupby

from markupsafe import Markup, escape

from doclint.model.doc import Inline
from doclint.reports.html.formulas import formula
from doclint.reports.html.inline import Highlight, highlight, marked_up
from doclint.reports.html.templating import both
from doclint.reports.html.units import DisplayUnit

_MAX_DEPTH = 4
Marks = Mapping[DisplayUnit, Sequence[Highlight]]


def signature_cell(units: Sequence[DisplayUnit], marks: Marks) -> Markup:
    pieces = [
        f'<span class="dl-{unit.kind}">{_text(unit, marks)}</span>'
        if unit.kind == "keyword"
        else _text(unit, marks)
        for unit in units
    ]
    return Markup("".join(pieces))


def cell(units: Sequence[DisplayUnit], marks: Marks) -> Markup:
    """Sentences of one paragraph run on; any other unit starts a new line."""
    runs = groupby(units, key=lambda unit: unit.block or unit)
    return Markup("".join([_run(list(run), marks) for _, run in runs]))


def _run(units: list[DisplayUnit], marks: Marks) -> str:
    first = units[0]
    content = " ".join([_content(unit, marks) for unit in units])
    if first.bullet:
        content = f'<span class="dl-bullet">{first.bullet}</span>{content}'
    if block := first.opens:
        label = both("deprecated" if block.name == "deprecated" else f"block-{block.kind}")
        content = f'<b class="dl-label">{label} {escape(block.argument)}</b> {content}'
    classes = f"dl-unit dl-{first.kind}"
    if first.nesting.depth:
        classes += f" dl-depth-{min(first.nesting.depth, _MAX_DEPTH)}"
    if first.nesting.frame:
        classes += f" dl-in-{first.nesting.frame}"
    return f'<div class="{classes}">{content}</div>'


def _content(unit: DisplayUnit, marks: Marks) -> str:
    if unit.sentence:
        return marked_up(unit.text.value, unit.sentence.inlines, marks.get(unit, ()))
    if unit.entry:
        return _head(unit, marks)
    if unit.block is None:
        return _text(unit, marks)
    if unit.kind == "formula":
        drawn = formula(unit.text.value, display=True)
        return highlight(drawn, marks.get(unit, ()))
    if unit.kind == "figure":  # Named, not loaded: the report makes no request.
        address = f"<code>{escape(unit.block.argument or unit.text.value)}</code>"
        return f"{both('block-figure')} {highlight(address, marks.get(unit, ()))}"
    opening = "COPY-FROM: " if unit.kind == "copy-from" else ""
    if unit.kind == "other" and unit.block.name:
        opening = f".. {unit.block.name}:: {unit.block.argument}\n"
    return f"<pre>{escape(opening)}{_text(unit, marks)}</pre>"


def _head(unit: DisplayUnit, marks: Marks) -> str:
    """The name in bold, whatever markup it was written with."""
    head = unit.text.value
    name = Inline("strong", 0, len(head.partition("(")[0].partition("（")[0]))
    return marked_up(head, [name], marks.get(unit, ()))


def _text(unit: DisplayUnit, marks: Marks) -> str:
    return marked_up(unit.text.value, (), marks.get(unit, ()))
