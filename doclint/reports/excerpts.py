"""A few lines of a file, with carets under a span."""

from collections.abc import Iterator, Sequence

from doclint.model.text import Span
from doclint.reports.terminal import printable, width

_MAX_LINES = 3
_MAX_CELLS = 100
_CONTEXT_CELLS = 30
_CUT = "..."


def excerpt(lines: Sequence[str], span: Span) -> Iterator[tuple[int, str, str]]:
    """Each line's number, its printable text, and the carets to put under that."""
    _, _, first, column, end_line, end_column = span
    last = end_line - (end_column == 1 and end_line > first)
    for number, line in enumerate(lines[first - 1 : min(last, first + _MAX_LINES - 1)], first):
        start = column - 1 if number == first else len(line) - len(line.lstrip())
        if number == first or start < len(line):
            end = end_column - 1 if number == end_line else len(line)
            before, marked, after = window(line, start, end)
            carets = " " * width(before) + "^" * (width(marked) or 1)
            yield number, before + marked + after, carets


def window(line: str, start: int, end: int) -> tuple[str, str, str]:
    """What stands before, in and after `start:end`, cut down to fit a terminal."""
    fits = 2 * len(line) <= _MAX_CELLS or (len(line) <= _MAX_CELLS and width(line) <= _MAX_CELLS)
    if fits and line.isprintable():
        return line[:start], line[start:end], line[end:]
    marked = _head(line[start:end], _MAX_CELLS - _CONTEXT_CELLS)
    room = _MAX_CELLS - width(marked)
    before = printable(line[max(start - _MAX_CELLS, 0) : start])
    rest = "" if marked.endswith(_CUT) else line[end:]
    after = _head(rest, max(room - width(before), min(room // 2, _CONTEXT_CELLS)))
    room -= width(after)
    if width(before) > room:
        before = _CUT + _fitting(before[::-1], room - len(_CUT))[::-1]
    return before, marked, after


def _head(text: str, cells: int) -> str:
    shown = printable(text[: cells + 1])
    return shown if width(shown) <= cells else _fitting(shown, cells - len(_CUT)) + _CUT


def _fitting(text: str, cells: int) -> str:
    text = text[: max(cells, 0)]
    while text and (excess := width(text) - cells) > 0:
        text = text[: -((excess + 1) // 2)]
    return text
