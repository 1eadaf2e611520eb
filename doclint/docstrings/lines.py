"""A docstring as lines that know their indentation and their place."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from doclint.markup.characters import keep
from doclint.model.text import Span, Text

_TAB_WIDTH = 4


class Line(NamedTuple):
    value: str
    """Without the space around it, so empty for a blank line."""
    indent: int
    source: Text
    start: int
    """The offset of `value` in `source`."""

    @property
    def end(self) -> int:
        return self.start + len(self.value)

    @property
    def text(self) -> Text:
        return self.source[self.start : self.end]

    def after(self, count: int) -> Line:
        """What follows the first `count` characters, as a line with the same indentation."""
        rest = self.value[count:].lstrip()
        return Line(rest, self.indent, self.source, self.end - len(rest))


Lines = Sequence[Line]


def split_lines(docstring: Text) -> list[Line]:
    """The lines from the first to the last that has text. The first is indented like the body."""
    lines = []
    start = 0
    for written in docstring.value.split("\n"):
        value = written.lstrip()
        margin = len(written) - len(value)
        indent = len(written[:margin].expandtabs(_TAB_WIDTH)) if "\t" in written else margin
        lines.append(Line(value.rstrip(), indent, docstring, start + margin))
        start += len(written) + 1
    if len(lines) > 1 and lines[0].value:
        closing = lines[-1]
        body = min((line.indent for line in lines[1:] if line.value), default=0)
        lines[0] = lines[0]._replace(indent=body if closing.value else closing.indent or body)
    return list(trimmed(lines))


def trimmed(lines: Lines) -> Lines:
    """Without blank lines at either end."""
    first, last = next_text(lines, 0), len(lines)
    while last > first and not lines[last - 1].value:
        last -= 1
    return lines[first:last]


def next_text(lines: Lines, index: int) -> int:
    """The first line from `index` on that is not blank, or the number of lines."""
    while index < len(lines) and not lines[index].value:
        index += 1
    return index


def next_blank(lines: Lines, index: int) -> int:
    while index < len(lines) and lines[index].value:
        index += 1
    return index


def indented_end(lines: Lines, index: int) -> int:
    """The end of the lines that are indented under the line at `index`."""
    indent = lines[index].indent
    end = index + 1
    for at in range(end, len(lines)):
        if lines[at].value:
            if lines[at].indent <= indent:
                break
            end = at + 1
    return end


def span_of(lines: Lines) -> Span:
    """From the start of the first line to the end of the last that has text."""
    last = next((line for line in reversed(lines) if line.value), lines[0])
    return lines[0].source.span(lines[0].start, last.end)


def dedented(lines: Lines) -> Text:
    """One or more lines as one text, less the indentation that they all have."""
    first, source = lines[0], lines[0].source
    if len(lines) == 1:
        return first.text
    value = source.value
    margins = [line.start - value.rfind("\n", 0, line.start) - 1 for line in lines]
    # A first line that follows a bullet, a name or the quotes has no margin to compare.
    skip = 0 if value[first.start - margins[0] : first.start].isspace() else 1
    measured = zip(margins[skip:], lines[skip:], strict=True)
    common = min([margin for margin, line in measured if line.value], default=0)
    if skip:
        margins[0] = common
    stretches = []
    for margin, (content, _, _, start) in zip(margins, lines, strict=True):
        end = start + len(content)
        begin = start - margin + common if content else end
        newline = value.find("\n", end)
        if newline == end:
            stretches.append((begin, end + 1))
        else:
            stretches += [(begin, end), (newline, newline + 1)]
    stretches[-1] = (begin, end) if newline == end else (end, end)
    return keep(source, stretches)
