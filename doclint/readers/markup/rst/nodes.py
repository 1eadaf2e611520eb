"""The lines of a page, and the tree of constructs that the scanner makes of them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from doclint.languages.characters import replaced
from doclint.model.text import Anchor, Side, Span, Text

NodeKind = Literal[
    "paragraph",
    "item",
    "heading",
    "lead-in",
    "field",
    "target",
    "declaration",
    "directive",
    "code",
    "table",
    "formula",
    "copy-from",
    "other",
]

_SPACES = tuple((space, " ") for space in "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000\v\f")
_BLANK = " \t\u200b\ufeff"
_TAB_WIDTH = 8
_new = tuple.__new__
"""Makes a named tuple in half the time of its constructor."""


class PageLine(NamedTuple):
    """A line without its indentation, which is kept as a width."""

    indent: int
    text: Text


@dataclass(slots=True, eq=False)
class Node:
    """One construct. A `lead-in` is a heading without an underline: `参数：` or `**参数**`."""

    kind: NodeKind
    indent: int
    text: Text
    """A paragraph, a heading's words, a directive's or field's argument, or an item's bullet."""
    span: Span
    """Its own lines, without its children."""
    name: str = ""
    """A directive's name in lower case; the topic of a heading, lead-in or field."""
    mark: Text | None = None
    """A heading's underline; the name of a directive or field as it is written."""
    lines: Sequence[PageLine] = ()
    """The lines of a paragraph, or of content that is not reStructuredText."""
    options: dict[str, str] = field(default_factory=dict)
    children: list[Node] = field(default_factory=list)
    stacked: Sequence[Text] = ()
    """The further signatures of a declaration, each on a line of its own."""

    def extent(self) -> Span:
        """Its own lines and those of its children."""
        return cover(self.span, self.children)


def cover(start: Span, nodes: Sequence[Node]) -> Span:
    """From `start` to the end of the last node in the same file: others were included."""
    for node in reversed(nodes):
        if node.span.path == start.path:
            end = node.extent()
            return start.to(end) if end.end > start.end else start
    return start


def declares(nodes: Iterable[Node]) -> bool:
    for node in nodes:
        if node.kind == "declaration" or (node.children and declares(node.children)):
            return True
    return False


def split_lines(source: str, path: str, first: int = 1, side: Side = "zh") -> list[PageLine]:
    """Every kind of space reads as a plain one, and keeps its column."""
    lines = []
    only_spaces = not any(blank in source for blank in _BLANK[1:])
    for number, raw in enumerate(replaced(source, _SPACES).split("\n"), first):
        content = raw.lstrip(_BLANK)
        indent = margin = len(raw) - len(content)
        value = content.rstrip(_BLANK)
        if not only_spaces:
            indent, value = _width(raw[:margin]), value.replace("\t", " ")
        text = Text(value, side, path, ((0, number, margin + 1),))
        lines.append(_new(PageLine, (indent, text)))
    return lines


def _width(margin: str) -> int:
    return len(margin.replace("\u200b", "").replace("\ufeff", "").expandtabs(_TAB_WIDTH))


def joined(lines: Sequence[PageLine]) -> Text:
    """Lines of prose as one text."""
    return lines[0].text if len(lines) == 1 else Text.join([line.text for line in lines], "\n")


def dedented(lines: Sequence[PageLine]) -> Text:
    """Lines of code as one text, each as far in as it stands beyond the others."""
    margin = min((indent for indent, text in lines if text.value), default=0)
    values: list[str] = []
    anchors: list[Anchor] = []
    offset = 0
    for indent, text in lines:
        _, number, column = text.anchors[0]
        padding = indent - margin if text.value else 0
        if padding:
            # A tab gives more padding than it has columns, so the text has an anchor of its own.
            anchors.append((offset, number, max(1, column - padding)))
        anchors += [(offset + padding + at, line, start) for at, line, start in text.anchors]
        values.append(" " * padding + text.value)
        offset += len(values[-1]) + 1
    return Text("\n".join(values), lines[0].text.side, lines[0].text.path, tuple(anchors))
