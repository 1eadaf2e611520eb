"""Where code, a session or a table ends. Each function takes its first line, and gives the next."""

from __future__ import annotations

from collections.abc import Sequence

from doclint.languages.characters import is_wide
from doclint.readers.markup.rst.constructs import BULLET
from doclint.readers.markup.rst.nodes import PageLine
from doclint.readers.markup.rst.pseudocode import is_code, is_label, is_prose

Lines = Sequence[PageLine]

_MOST_CAPTIONS = 3


def next_blank(lines: Lines, index: int) -> int:
    while index < len(lines) and lines[index].text.value:
        index += 1
    return index


def next_text(lines: Lines, index: int) -> int:
    while index < len(lines) and not lines[index].text.value:
        index += 1
    return index


def table_end(lines: Lines, index: int) -> int:
    """The rows of a simple table may be set apart by blank lines; it ends with a border."""
    first = end = next_blank(lines, index)
    if lines[index].text.value[0] != "=":
        return next((at for at in range(index, end) if lines[at].text.value[0] not in "+|"), end)
    while end == index + 1 or lines[end - 1].text.value[0] != "=":
        at = next_text(lines, end)
        if at == len(lines) or lines[at].indent < lines[index].indent:
            return first
        end = next_blank(lines, at)
    return end


def session_end(lines: Lines, index: int) -> int:
    """A session goes on past blank lines, as output does, until prose or a directive comes."""
    end = next_blank(lines, index)
    while (at := next_text(lines, end)) < len(lines):
        value = lines[at].text.value
        if not value.startswith((">>>", "...")):
            is_text = is_wide(value[0]) or (
                value[0].isupper() and (is_prose(value) or is_label(value))
            )
            if is_text or value.startswith((".. ", "**")) or lines[at].indent < lines[index].indent:
                break
        end = next_blank(lines, at)
    return end


def starts_code(lines: Lines, index: int) -> bool:
    """Whether a line is code that has no directive, or one of a few captions that lead to such."""
    for _ in range(_MOST_CAPTIONS + 1):
        value = lines[index].text.value if index < len(lines) else ""
        if is_code(value):
            after = lines[index + 1].text.value if index + 1 < len(lines) else ""
            return not (after[:1].islower() and not value.endswith(":") and is_prose(after))
        if not is_label(value):
            break
        index = next_text(lines, index + 1)
    return False


def code_end(lines: Lines, index: int) -> int:
    indent, end = lines[index].indent, index + 1
    while (at := next_text(lines, end)) < len(lines):
        value = lines[at].text.value
        is_outside = lines[at].indent < indent and (BULLET.match(value) or not is_code(value))
        if is_outside or value.startswith((".. ", ">>>", "COPY-FROM")):
            break
        attached = at == end and "`" not in value and not is_prose(value)
        if not (lines[at].indent > indent or attached or starts_code(lines, at)):
            break
        end = at + 1
    return end
