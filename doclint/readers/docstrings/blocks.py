"""Some lines of a docstring as blocks."""

from __future__ import annotations

from doclint.model.doc import Block
from doclint.readers.docstrings.headings import Headings
from doclint.readers.docstrings.lines import Lines, trimmed
from doclint.readers.markup.rst import scanner
from doclint.readers.markup.rst.blocks import to_blocks
from doclint.readers.markup.rst.nodes import PageLine


def scan(lines: Lines, headings: Headings) -> tuple[Block, ...]:
    """Raises `InputError` for markup that is nested too deep."""
    own = [PageLine(line.indent, line.text) for line in trimmed(lines)]
    return to_blocks(scanner.scan(own, headings, [])) if own else ()
