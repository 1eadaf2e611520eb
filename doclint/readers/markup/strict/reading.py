"""What a strict reading of one text notes. All places are offsets in that text."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import NamedTuple

Stretch = tuple[int, int]
Replacement = tuple[int, int, str]

SourceLine = tuple[int, str, int]
"""The width of a line's indentation, its text without the space around it, and where that starts.

A plain tuple, because there is one for every line of every page and docstring.
"""


class MarkupFault(NamedTuple):
    cause: str
    """Which fault it is, such as `touches`. The rules have the words for it."""
    start: int
    end: int
    edits: tuple[Replacement, ...] = ()
    safe: bool = False
    detail: str = ""
    """The name that the message needs, such as a directive's."""


class RoleUse(NamedTuple):
    role: str
    target: str
    start: int
    """Where the target starts."""
    title: str = ""


class TexRange(NamedTuple):
    start: int
    end: int
    displayed: bool


@dataclass(slots=True, eq=False)
class StrictReading:
    text: str
    faults: list[MarkupFault] = field(default_factory=list)
    roles: list[RoleUse] = field(default_factory=list)
    """The cross-references."""
    listed: list[RoleUse] = field(default_factory=list)
    """The names under `autosummary`, with the current module before them."""
    formulas: list[TexRange] = field(default_factory=list)
    paragraphs: list[Stretch] = field(default_factory=list)
    quoted: list[Stretch] = field(default_factory=list)
    """Code, formulas, references and links inside the paragraphs."""
    names: set[str] = field(default_factory=set)
    """The link targets, titles, `[footnotes]` and `|substitutions|` that the text defines."""
    uses: list[MarkupFault] = field(default_factory=list)
    """The uses of such names, each as the fault that it is if nothing defines its `detail`."""

    def add(
        self,
        cause: str,
        start: int,
        end: int,
        *edits: Replacement,
        safe: bool = False,
        detail: str = "",
    ) -> None:
        self.faults.append(MarkupFault(cause, start, end, edits, safe, detail))

    def add_at(
        self,
        cause: str,
        line: SourceLine,
        *edits: Replacement,
        safe: bool = False,
        detail: str = "",
    ) -> None:
        self.add(cause, line[2], line_end(line), *edits, safe=safe, detail=detail)

    def is_prose(self, offset: int) -> bool:
        return _holds(self.paragraphs, offset) and not _holds(self.quoted, offset)

    def blank_line_before(self, line: SourceLine) -> Replacement:
        start = self.text.rfind("\n", 0, line[2]) + 1
        return start, start, "\n"


def source_lines(text: str) -> list[SourceLine]:
    lines = []
    start = 0
    has_tabs = "\t" in text
    for written in text.split("\n"):
        # docutils strips all white space from a line's end, but indents with spaces alone.
        words = written.lstrip(" \t")
        margin = len(written) - len(words)
        indent = len(written[:margin].expandtabs()) if has_tabs else margin
        lines.append((indent, words.rstrip(), start + margin))
        start += len(written) + 1
    return lines


def line_end(line: SourceLine) -> int:
    return line[2] + len(line[1])


def block_end(lines: list[SourceLine], index: int, least: int) -> int:
    """The first line from `index` on that has text and is indented by less than `least`."""
    for at in range(index, len(lines)):
        indent, words, _ = lines[at]
        if indent < least and words:
            return at
    return len(lines)


def run_end(lines: list[SourceLine], index: int) -> int:
    """The first blank line from `index` on."""
    while index < len(lines) and lines[index][1]:
        index += 1
    return index


def margin_of(lines: list[SourceLine]) -> int:
    return min([indent for indent, words, _ in lines if words], default=0)


def hanging(line: SourceLine, skipped: int, rest: list[SourceLine]) -> list[SourceLine]:
    """What follows a marker on its line, set flush with the lines that continue it."""
    words = line[1][skipped:].lstrip()
    return [(margin_of(rest), words, line_end(line) - len(words)), *rest]


def folded(name: str) -> str:
    """As docutils compares the names of targets."""
    return " ".join(name.lower().split())


def _holds(stretches: list[Stretch], offset: int) -> bool:
    index = bisect_right(stretches, (offset + 1,))
    return index > 0 and offset < stretches[index - 1][1]
