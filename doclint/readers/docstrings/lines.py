"""A docstring as lines that know their indentation and their place."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from doclint.languages.characters import keep
from doclint.model.errors import InputError
from doclint.model.text import Span, Text

MAX_PARAGRAPHS = 1000
_TAB_WIDTH = 4


@dataclass(slots=True)
class DocstringLine:
    value: str
    """Without the space around it, so empty for a blank line."""
    indent: int
    source: Text
    start: int
    """The offset of `value` in `source`."""
    margin: int
    """How many characters stand before `value` on its line."""

    @property
    def end(self) -> int:
        return self.start + len(self.value)

    @property
    def text(self) -> Text:
        return self.source[self.start : self.start + len(self.value)]

    def part(self, start: int, end: int) -> Text:
        return self.source[self.start + start : self.start + end]

    def after(self, count: int) -> DocstringLine:
        """What follows the first `count` characters, as a line with the same indentation."""
        rest = self.value[count:].lstrip()
        skipped = len(self.value) - len(rest)
        return DocstringLine(
            rest, self.indent, self.source, self.start + skipped, self.margin + skipped
        )


Lines = Sequence[DocstringLine]


def split_lines(docstring: Text) -> list[DocstringLine]:
    """The lines from the first to the last that has text. The first is indented like the body."""
    lines = []
    start = 0
    for written in docstring.value.split("\n"):
        value = written.lstrip()
        margin = len(written) - len(value)
        indent = len(written[:margin].expandtabs(_TAB_WIDTH)) if "\t" in written else margin
        lines.append(DocstringLine(value.rstrip(), indent, docstring, start + margin, margin))
        start += len(written) + 1
    if len(lines) > 1 and lines[0].value:
        closing = lines[-1]
        body = min((line.indent for line in lines[1:] if line.value), default=0)
        lines[0].indent = body if closing.value else closing.indent or body
    return list(trimmed(lines))


def trimmed(lines: Lines) -> Lines:
    """Without blank lines at either end."""
    if lines and lines[0].value and lines[-1].value:
        return lines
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
    first = lines[0]
    for last in reversed(lines):
        if last.value:
            return first.source.span(first.start, last.end)
    return first.source.span(first.start, first.start)


def dedented(lines: Lines) -> Text:
    """One or more lines as one text, less the indentation that they all have."""
    first = lines[0]
    if len(lines) == 1:
        return first.text
    value = first.source.value
    # A first line that follows a bullet, a name or the quotes has no margin to compare.
    runs_in = not value[first.start - first.margin : first.start].isspace()
    common = min([line.margin for line in lines[runs_in:] if line.value], default=0)
    stretches = []
    for line in lines:
        begin = line.start
        end = begin + len(line.value)
        if line.value and not (runs_in and line is first):
            begin -= line.margin - common
        newline = value.find("\n", end)
        if line is lines[-1]:
            stretches.append((begin, end))
        elif newline == end:
            stretches.append((begin, end + 1))
        else:
            stretches += [(begin, end), (newline, newline + 1)]
    return keep(first.source, stretches)


def check_paragraphs(docstring: Text, count: int) -> None:
    """Matching paragraphs with one another takes more than linear time. Raises `InputError`."""
    if count > MAX_PARAGRAPHS:
        raise InputError(
            docstring.path,
            docstring.position(0)[0],
            f"the docstring is over the limit of {MAX_PARAGRAPHS} paragraphs and fields",
            f"docstring 超过 {MAX_PARAGRAPHS} 个段落和字段的上限",
        )
