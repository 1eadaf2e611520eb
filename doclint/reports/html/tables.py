"""A table's markup as rows of cells: grid, simple, list, csv and Markdown tables."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from textwrap import dedent
from typing import Any, NamedTuple

from doclint.model.doc import Block
from doclint.model.text import Text

MAX_TABLE_LENGTH = 100_000

BlockReader = Callable[[Text], tuple[Block, ...]]
_BULLET = re.compile(r"[-*+•](?= |$)")
_NAMED_CHARACTERS = {"tab": "\t", "space": " "}


class TableCell(NamedTuple):
    blocks: tuple[Block, ...]
    row_span: int = 1
    column_span: int = 1


class Table(NamedTuple):
    title: tuple[Block, ...]
    rows: Sequence[Sequence[TableCell]]
    header_rows: int
    stub_columns: int


def read_table(block: Block, read_blocks: BlockReader) -> Table | None:
    """None for one that is malformed or too long, or whose data is in another file."""
    if len(block.text) > MAX_TABLE_LENGTH:
        return None

    def read(markup: str) -> tuple[Block, ...]:
        return read_blocks(Text.at(markup, block.text.side, ""))

    if block.children:
        rows = [[TableCell(cell.children) for cell in row.children] for row in block.children]
        header_rows = 1
    elif block.name == "list-table":
        rows = [[TableCell(read(cell)) for cell in _items(row)] for row in _items(block.text.value)]
        header_rows = _count(block, "header-rows")
    elif block.name == "csv-table":
        header = _csv_rows(block.options.get("header", ""), block)
        body = _csv_rows(block.text.value, block)
        rows = [[TableCell(read(value)) for value in row] for row in header + body] if body else []
        header_rows = len(header) + _count(block, "header-rows")
    else:
        head, lines = _bordered_rows(block.text.value)
        rows = [[_bordered_cell(cell, read) for cell in row if cell] for row in head + lines]
        header_rows = len(head)
    if not any(rows) or (block.name == "list-table" and not all(rows)):
        return None
    return Table(read(block.argument), rows, header_rows, _count(block, "stub-columns"))


def _count(block: Block, option: str) -> int:
    written = block.options.get(option, "").strip()
    return int(written[:9]) if written.isdecimal() else 0


def _items(markup: str) -> list[str]:
    """The contents of a bullet list; nothing if there is anything besides the list."""
    items: list[list[str]] = []
    for line in markup.strip("\n").split("\n"):
        if _BULLET.match(line):
            items.append([f" {line[1:]}"])
        elif items and not line[:1].strip():
            items[-1].append(line)
        else:
            return []
    return [dedent("\n".join(lines)) for lines in items]


def _csv_rows(data: str, block: Block) -> list[list[str]]:
    def character(option: str, default: Any) -> Any:
        written = block.options.get(option, "").strip()
        return _NAMED_CHARACTERS.get(written, written) or default

    try:
        reader = csv.reader(
            data.splitlines(keepends=True),
            delimiter=character("delim", ","),
            quotechar=character("quote", '"'),
            escapechar=character("escape", None),
            skipinitialspace=True,
        )
        return [row for row in reader if row]
    except (csv.Error, TypeError, ValueError):
        return []


def _bordered_rows(markup: str) -> tuple[list[Any], list[Any]]:
    """The head and the body of a grid or simple table, as docutils cuts them."""
    from docutils.parsers.rst import tableparser
    from docutils.statemachine import StringList

    is_grid = markup.startswith("+")
    # A Chinese character fills two columns. Some editors, though, line borders up as if one.
    for is_wide in (True, False):
        parser = tableparser.GridTableParser() if is_grid else tableparser.SimpleTableParser()
        lines = StringList([line.rstrip() for line in markup.expandtabs().split("\n")], "")
        if is_wide:
            lines.pad_double_width(parser.double_width_pad_char)
        # The parsers expect a block that docutils has checked, and fail in many ways on others.
        with suppress(Exception):
            _, head, body = parser.parse(lines)
            return head, body
    return [], []


def _bordered_cell(cell: Any, read: Callable[[str], tuple[Block, ...]]) -> TableCell:
    more_rows, more_columns, _, lines = cell
    return TableCell(read(dedent("\n".join(lines))), more_rows + 1, more_columns + 1)
