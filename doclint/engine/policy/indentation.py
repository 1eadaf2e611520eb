"""A file's lines by their indentation: enough structure to tell what a comment stands beside."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator


class IndentedLines:
    """Rows count from 0. A row of text is one that is neither blank nor a comment."""

    def __init__(self, lines: list[str], comment: re.Pattern[str]) -> None:
        self.lines = lines
        self._text: list[int] = []
        self._parents: dict[int, int] = {}
        self._indents: dict[int, int] = {}
        open_rows: list[tuple[int, int]] = []
        for row, line in enumerate(lines):
            if not (text := line.lstrip()):
                continue
            self._indents[row] = len(line[: -len(text)].expandtabs())
            # The bracket that closes a long signature belongs under the line that opened it.
            depth = self.indent(row) + text.startswith(")")
            outer = bisect_left(open_rows, (depth, -1))
            if outer:
                self._parents[row] = open_rows[outer - 1][1]
            if not comment.match(text):
                self._text.append(row)
                open_rows[outer:] = [(depth, row)]

    def indent(self, row: int) -> int:
        return self._indents[row]

    def above(self, row: int) -> int | None:
        """The nearest row of text before this one."""
        at = bisect_left(self._text, row)
        return self._text[at - 1] if at else None

    def below(self, row: int) -> int | None:
        """The nearest row of text after this one."""
        at = bisect_right(self._text, row)
        return self._text[at] if at < len(self._text) else None

    def introduced(self, row: int) -> int | None:
        """The next row of text, if it is indented like this one."""
        below = self.below(row)
        return below if below is not None and self.indent(below) == self.indent(row) else None

    def around(self, row: int) -> Iterator[int]:
        """The rows of text under which this one is indented, from the innermost outwards."""
        while row in self._parents:
            row = self._parents[row]
            yield row
