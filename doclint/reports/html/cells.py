"""The units of one cell as HTML. There are too many of these for a template to be quick."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from html import escape
from itertools import groupby

from doclint.model.doc import Block, Inline, Sentence
from doclint.readers.guides.twins import MARKDOWN_SUFFIXES
from doclint.reports.html.formulas import formula
from doclint.reports.html.inline import Highlight, highlight, marked, marked_up
from doclint.reports.html.tables import BlockReader, Table, TableCell, read_table
from doclint.reports.html.templating import both
from doclint.reports.html.units import DisplayUnit, squeezed, units_of

Marks = Mapping[DisplayUnit | Sentence, Sequence[Highlight]]
"""Those of a sentence are kept under the sentence, which a table draws as a unit of its own."""

_MAX_DEPTH = 4


class CellWriter:
    """Without `read_blocks`, which reads the cells of tables, a table is shown as it is written."""

    def __init__(self, marks: Marks, read_blocks: BlockReader | None) -> None:
        self._marks = marks
        self._read_blocks = read_blocks

    def signature(self, units: Sequence[DisplayUnit]) -> str:
        pieces = [
            f'<span class="dl-keyword">{self._text(unit)}</span>'
            if unit.kind == "keyword"
            else self._text(unit)
            for unit in units
        ]
        return "".join(pieces)

    def cell(self, units: Sequence[DisplayUnit]) -> str:
        """Sentences of one paragraph run on; any other unit starts a new line."""
        runs = groupby(units, key=lambda unit: unit.block or unit)
        return "".join([self._run(list(run)) for _, run in runs])

    def _run(self, units: list[DisplayUnit]) -> str:
        first = units[0]
        content = " ".join([self._content(unit) for unit in units])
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

    def _content(self, unit: DisplayUnit) -> str:
        marks, text, block = self._marks.get(unit.sentence or unit, ()), unit.text.value, unit.block
        if unit.sentence:
            return marked_up(text, unit.sentence.inlines, marks)
        if unit.entry:  # The name is bold, whatever markup it was written with.
            name = Inline("strong", 0, len(text.partition("(")[0].partition("（")[0]))
            types = "".join(f" ({self._text(part)})" for part in unit.parts)
            return marked_up(text, [name], marks) + types
        if block is None:
            return self._text(unit)
        if unit.kind == "formula":
            return highlight(formula(text.strip().strip("$"), display=True), marks)
        if unit.kind == "figure":  # Named, not loaded: the report makes no request.
            address = f"<code>{escape(block.argument or text)}</code>"
            return f"{both('block-figure')} {highlight(address, marks)}"
        read = self._read_blocks if unit.kind == "table" else None
        if table := read and read_table(block, read):
            return highlight(_table(table, unit, CellWriter(self._marks, None)), marks)
        return f"<pre>{escape(_opening(block))}{self._lines(unit)}</pre>{self.cell(unit.parts)}"

    def _lines(self, unit: DisplayUnit) -> str:
        if not unit.differing_lines:
            return self._text(unit)
        marks, lines, start = self._marks.get(unit, ()), [], 0
        for line in unit.text.lines():
            html = marked(unit.text.value, start, start + len(line), marks)
            differs = line.value and line.position(0)[0] in unit.differing_lines
            lines.append(f'<span class="dl-differs">{html}</span>' if differs else html)
            start += len(line) + 1
        return "\n".join(lines)

    def _text(self, unit: DisplayUnit) -> str:
        return marked_up(unit.text.value, (), self._marks.get(unit, ()))


def _opening(block: Block) -> str:
    """What the file has before a block's text: nothing, if the block starts with its text."""
    if block.kind == "copy-from":
        return "COPY-FROM: "
    if block.kind == "code" or not block.name or block.text.position(0) == block.span.start:
        return ""
    if block.span.path.endswith(MARKDOWN_SUFFIXES):
        return f"{{{block.name}}} {block.argument}\n"
    options = "".join(f"   :{name}: {value}\n" for name, value in block.options.items())
    return f".. {block.name}:: {block.argument}\n{options}"


def _table(table: Table, unit: DisplayUnit, writer: CellWriter) -> str:
    def translated(block: Block) -> Block:
        if block.kind == "paragraph":
            return unit.translated.get(squeezed(block.text), block)
        return replace(block, children=tuple(map(translated, block.children)))

    def written(blocks: Sequence[Block]) -> str:
        return writer.cell(units_of(map(translated, blocks) if unit.translated else blocks))

    def cell(content: TableCell, is_heading: bool) -> str:
        tag = "th" if is_heading else "td"
        spans = {"rowspan": content.row_span, "colspan": content.column_span}
        attributes = "".join(f' {name}="{count}"' for name, count in spans.items() if count > 1)
        return f"<{tag}{attributes}>{written(content.blocks)}</{tag}>"

    rows = [
        "".join(
            cell(content, number < table.header_rows or column < table.stub_columns)
            for column, content in enumerate(row)
        )
        for number, row in enumerate(table.rows)
    ]
    parts = {
        "caption": written(table.title),
        "thead": "".join(f"<tr>{row}</tr>" for row in rows[: table.header_rows]),
        "tbody": "".join(f"<tr>{row}</tr>" for row in rows[table.header_rows :]),
    }
    content = "".join(f"<{tag}>{html}</{tag}>" for tag, html in parts.items() if html)
    return f"<table>{content}</table>"
