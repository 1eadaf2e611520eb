"""The four kinds of table. docutils' own parsers judge the two that are drawn."""

from __future__ import annotations

import re

from doclint.readers.markup.strict.inline import read_inline
from doclint.readers.markup.strict.reading import SourceLine, StrictReading, line_end

_BORDER = re.compile(r"=+(?: +=+)*$")
_GRID_CELL = re.compile(r"(?<=\|)(?:[^|`]|``.*?``|`[^`|]*`|`)+(?=\|)")
_CSV_CELL = re.compile(r'[ \t]*(?:"(?P<quoted>(?:[^"]|"")*)"|(?P<bare>(?!")[^,\n]*))')
_CSV_CELL_END = re.compile(r",|[^\S\n]*(?:\n|$)")
_MOST_DRAWN_LINES = 2000
"""docutils' table parsers are slower than linear, so a longer table is not judged."""


def read_grid(reading: StrictReading, lines: list[SourceLine], at: int) -> int:
    end = at + 1
    while end < len(lines) and lines[end][1].startswith(("+", "|")):
        end += 1
    if _is_drawn_right(reading, lines[at:end], "GridTableParser"):
        for _, words, start in lines[at:end]:
            for cell in _GRID_CELL.finditer(words):
                _read_cell(reading, start + cell.start(), start + cell.end())
    return end


def read_columns(reading: StrictReading, lines: list[SourceLine], at: int) -> int:
    """A simple table ends at its third border, or at a border before a blank line."""
    borders = 0
    for end in range(at + 1, min(len(lines), at + _MOST_DRAWN_LINES)):
        if _BORDER.match(lines[end][1]):
            borders += 1
            if borders == 2 or end + 1 == len(lines) or not lines[end + 1][1]:
                if _is_drawn_right(reading, lines[at : end + 1], "SimpleTableParser"):
                    for _, words, start in lines[at + 1 : end]:
                        for cell in re.finditer(r"\S+(?: \S+)*", words):
                            _read_cell(reading, start + cell.start(), start + cell.end())
                return end + 1
    if len(lines) - at < _MOST_DRAWN_LINES:
        reading.add_at("table", lines[at])
    return next((n for n in range(at, len(lines)) if not lines[n][1]), len(lines))


def _is_drawn_right(reading: StrictReading, lines: list[SourceLine], parser: str) -> bool:
    from docutils.parsers.rst import tableparser
    from docutils.statemachine import StringList

    if len(lines) > _MOST_DRAWN_LINES:
        return False
    margin = lines[0][0]
    block = StringList([" " * (indent - margin) + words for indent, words, _ in lines])
    block.pad_double_width(tableparser.TableParser.double_width_pad_char)
    # Every row of a grid is as wide as its top, and so is every border of a simple table.
    ruled = [n for n, row in enumerate(block) if row[:1] in ("+", "|") or _BORDER.match(row)]
    wrong = next((n for n in ruled if len(block[n]) != len(block[0])), None)
    if wrong is None:
        try:
            getattr(tableparser, parser)().parse(block)
            return True
        except (tableparser.TableMarkupError, AssertionError, IndexError) as error:
            wrong = min(getattr(error, "offset", 0), len(lines) - 1)
    reading.add_at("table", lines[wrong])
    return False


def _read_cell(reading: StrictReading, start: int, end: int) -> None:
    """One line of a cell. Markup that is open at its end may close on the cell's next line."""
    known = len(reading.faults)
    read_inline(reading, start, end, fixed_width=True)
    if any(fault.cause in ("unclosed", "lone-mark") for fault in reading.faults[known:]):
        del reading.faults[known:]


def read_csv(reading: StrictReading, lines: list[SourceLine], options: list[SourceLine]) -> None:
    if any(words.startswith((":delim:", ":quote:", ":escape:")) for _, words, _ in options):
        return
    text, at, end = reading.text, lines[0][2], line_end(lines[-1])
    columns = most = 0
    while at < end:
        cell = _CSV_CELL.match(text, at, end)
        if cell is None or not _CSV_CELL_END.match(text, cell.end(), end):
            at = cell.end() if cell else at
            is_wide = text[at : at + 1] == "，"
            edits = [(at, at + 1, ",")] if is_wide else []
            reading.add("csv", at, min(at + 1, end), *edits, safe=True)
            return
        start, stop = cell.span(cell.lastgroup or 0)
        if "\n" not in text[start:stop]:
            read_inline(reading, start, stop)
        at = cell.end()
        columns += 1
        most = max(most, columns)
        columns *= text[at : at + 1] == ","
        at += 1
    for option in options:
        widths = option[1].removeprefix(":widths:").replace(",", " ").split()
        if all(width.isdigit() for width in widths) and 0 < len(widths) < most:
            reading.add_at("widths", option)


def check_rows(reading: StrictReading, lines: list[SourceLine]) -> None:
    """Each row of a `list-table` is a list of as many cells as the first."""
    margin = lines[0][0]
    rows: list[tuple[SourceLine, list[int]]] = []
    for line in lines:
        indent, words, _ = line
        if indent <= margin:
            opening = re.match(r"[-*+]\s+(?=[-*+](?:\s|$))", words)
            rows.append((line, [indent + opening.end()] if opening else []))
        elif re.match(r"[-*+](?:\s|$)", words) and rows[-1][1][:1] in ([], [indent]):
            rows[-1][1].append(indent)
    for line, cells in rows:
        if len(cells) != len(rows[0][1]) or not cells:
            reading.add_at("rows", line)
            return
