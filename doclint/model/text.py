"""Places in files, and strings that remember the place of every character."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate
from typing import Literal, NamedTuple

Side = Literal["en", "zh"]
"""The language that a text is meant to be in. Code counts as `en`."""
SIDES: tuple[Side, Side] = ("en", "zh")

TreeName = Literal["source", "docs"]
"""The tree that a file is in. Either can hold text of both languages."""
TREES: tuple[TreeName, TreeName] = ("source", "docs")

Markup = Literal["rst", "markdown", "unknown"]

File = tuple[TreeName, str]

Anchor = tuple[int, int, int]
"""An offset in a string, with the line and column at which that character stands in its file."""

_new = tuple.__new__
"""Makes a named tuple in half the time of its constructor, which counts for spans."""


def tree_of(path: str) -> TreeName:
    """Python files are read from the source, and all others from the docs."""
    return "source" if path.endswith((".py", ".pyi")) else "docs"


def other_side(side: Side) -> Side:
    return "zh" if side == "en" else "en"


class Span(NamedTuple):
    """A stretch of a file. Lines and columns count code points from 1; the end is exclusive.

    `path` is relative to the root of its tree, with forward slashes. A tab is one column.
    """

    side: Side
    path: str
    line: int
    column: int
    end_line: int
    end_column: int

    @property
    def tree(self) -> TreeName:
        return tree_of(self.path)

    @property
    def file(self) -> File:
        return self.tree, self.path

    @property
    def start(self) -> tuple[int, int]:
        return self.line, self.column

    @property
    def end(self) -> tuple[int, int]:
        return self.end_line, self.end_column

    def at_start(self) -> Span:
        """The empty span before this one, where an edit can insert."""
        return _new(Span, self[:4] + self[2:4])

    def at_end(self) -> Span:
        """The empty span after this one, where an edit can insert."""
        return _new(Span, self[:2] + self[4:] + self[4:])

    def to(self, other: Span) -> Span:
        """From the start of this span to the end of `other`."""
        return _new(Span, self[:4] + other[4:])

    def holds(self, inner: Span) -> bool:
        return self.path == inner.path and self.start <= inner.start and inner.end <= self.end

    def overlaps(self, other: Span) -> bool:
        return self.path == other.path and self.start < other.end and other.start < self.end


class Text:
    """A string cut from a file. Slicing, stripping and joining keep every character's place."""

    __slots__ = ("anchors", "path", "side", "value")

    def __init__(self, value: str, side: Side, path: str, anchors: tuple[Anchor, ...]) -> None:
        """`anchors` ascend from offset 0; between two of them, each character is one column."""
        self.value = value
        self.side: Side = side
        self.path = path
        self.anchors = anchors

    @classmethod
    def at(cls, value: str, side: Side, path: str, line: int = 1, column: int = 1) -> Text:
        """`value` exactly as it stands in the file from `line` and `column` on."""
        anchors = [(0, line, column)]
        offset = 0
        for written in value.split("\n")[:-1]:
            offset += len(written) + 1
            line += 1
            anchors.append((offset, line, 1))
        return cls(value, side, path, tuple(anchors))

    @classmethod
    def join(cls, parts: Iterable[Text], separator: str = "") -> Text:
        """Join one or more parts of one file. A separator takes the place after its part."""
        pieces = list(parts)
        anchors: list[Anchor] = []
        length = 0
        for piece in pieces:
            anchors += [(length + offset, line, column) for offset, line, column in piece.anchors]
            length += len(piece.value) + len(separator)
        value = separator.join([piece.value for piece in pieces])
        return cls(value, pieces[0].side, pieces[0].path, tuple(anchors))

    def __repr__(self) -> str:
        line, column = self.position(0)
        return f"Text({self.value!r} at {self.path}:{line}:{column})"

    def __str__(self) -> str:
        return self.value

    def __len__(self) -> int:
        return len(self.value)

    def __getitem__(self, cut: slice) -> Text:
        start, end, _ = cut.indices(len(self.value))
        anchors = self.anchors
        count = len(anchors)
        first = bisect_left(anchors, (start + 1,)) if start and count > 1 else 1
        offset, line, column = anchors[first - 1]
        kept: tuple[Anchor, ...] = ((0, line, column + start - offset),)
        if first < count and anchors[first][0] < end:
            inside = anchors[first : bisect_left(anchors, (end,), first)]
            kept += tuple([(at - start, row, col) for at, row, col in inside])
        return Text(self.value[start:end], self.side, self.path, kept)

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of the character at `offset`."""
        start, line, column = self.anchors[bisect_left(self.anchors, (offset + 1,)) - 1]
        return line, column + offset - start

    def span(self, start: int = 0, end: int | None = None) -> Span:
        """Where `value[start:end]` stands in the file."""
        if end is None:
            end = len(self.value)
        anchors = self.anchors
        several = len(anchors) > 1
        first = bisect_left(anchors, (start + 1,)) - 1 if several and start else 0
        offset, line, column = anchors[first]
        end_line = line
        end_column = column = column + start - offset
        if end > start:
            last = bisect_left(anchors, (end,), first) - 1 if several else 0
            offset, end_line, end_column = anchors[last]
            end_column += end - offset
        return _new(Span, (self.side, self.path, line, column, end_line, end_column))

    def strip(self, characters: str | None = None) -> Text:
        stripped = self.value.strip(characters)
        if len(stripped) == len(self.value):
            return self
        start = len(self.value) - len(self.value.lstrip(characters))
        return self[start : start + len(stripped)]

    def stripped(self, start: int, end: int | None = None) -> Text:
        """`self[start:end].strip()`, in one step."""
        part = self.value[start:end]
        start += len(part) - len(part.lstrip())
        return self[start : start + len(part.strip())]

    def lines(self) -> list[Text]:
        """The lines, without their line ends."""
        lines, side, path = self.value.split("\n"), self.side, self.path
        starts = list(accumulate([len(line) + 1 for line in lines[:-1]], initial=0))
        if starts == [anchor[0] for anchor in self.anchors]:  # As in a whole file.
            return [
                Text(line, side, path, ((0, row, column),))
                for line, (_, row, column) in zip(lines, self.anchors, strict=True)
            ]
        return [self[start : start + len(line)] for start, line in zip(starts, lines, strict=True)]

    def reading(self, value: str) -> Text:
        """Other characters in the same places, such as ASCII for full-width punctuation."""
        return Text(value, self.side, self.path, self.anchors)
