"""The preset's `[bilingual]` table, and the stretches into which its markers divide a docstring."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import cast

from doclint.languages.wordlists import any_of
from doclint.model.preset import Preset
from doclint.model.text import Side
from doclint.readers.docstrings.lines import DocstringLine, Lines, indented_end, next_text

_RULE = re.compile(r"([-=~*_^#])\1{2,}")
_LONGEST_MARKER = 400


@dataclass(frozen=True)
class BilingualTable:
    """See `generic/layout.toml`."""

    enabled: bool
    chinese: tuple[str, ...]
    english: tuple[str, ...]
    markers: tuple[str, ...]
    inline_markers: tuple[str, ...]
    separators: tuple[str, ...]
    shared_headings: tuple[str, ...]
    navigation: tuple[str, ...]
    broken_markers: tuple[str, ...]


def bilingual_table(preset: Preset) -> BilingualTable:
    return preset.table("bilingual", BilingualTable)


class Markers:
    def __init__(self, preset: Preset) -> None:
        table = bilingual_table(preset)
        names: dict[Side, tuple[str, ...]] = {"en": table.english, "zh": table.chinese}
        both = (*table.english, *table.chinese)
        self._lines = {side: _compiled(table.markers, names[side]) for side in names}
        self.inline = {side: _compiled(table.inline_markers, names[side]) for side in names}
        self.separator = _compiled(table.separators, both)
        self.shared_headings = [re.compile(pattern) for pattern in table.shared_headings]
        self.navigation = _compiled(table.navigation, both)
        self.broken = _compiled(table.broken_markers, both)

    def opened_by(self, line: str) -> Side | None:
        """The language whose part a line opens."""
        return next((side for side, marker in self._lines.items() if marker.fullmatch(line)), None)


def _compiled(patterns: Iterable[str], names: Iterable[str]) -> re.Pattern[str]:
    filled = [f"(?:{pattern.replace('{language}', any_of(names))})" for pattern in patterns]
    return re.compile("|".join(filled) or "(?!)", re.IGNORECASE)


@dataclass(slots=True)
class Stretch:
    """The lines between two markers or rules."""

    side: Side | None = None
    """The language that its marker names."""
    marker: DocstringLine | None = None
    indented: bool = False
    """Whether it is the body of its marker, so that its end is beyond doubt."""
    heading: dict[Side, DocstringLine] = field(default_factory=dict)
    """The two halves of a heading for both languages."""
    lines: list[DocstringLine] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not any(line.value for line in self.lines)


class MarkedDocstring:
    """A docstring's stretches, without markers, rules and navigation."""

    def __init__(self, lines: Lines, markers: Markers) -> None:
        self.stretches = [Stretch()]
        self.misspelt: list[DocstringLine] = []
        """Lines that were meant as markers."""
        self._markers = markers
        self._lines = lines
        self._margin = min((line.indent for line in lines if line.value), default=0)
        self._outer: Stretch = self.stretches[0]
        index = 0
        while index < len(lines):
            end = self._marking(index)
            if end is None:
                self.stretches[-1].lines.append(lines[index])
            index = end or index + 1

    def _marking(self, index: int) -> int | None:
        """Take a line that is no text. Gives the next line to read, or None if it is text."""
        line, markers = self._lines[index], self._markers
        value = line.value
        if not value or line.indent > self._margin + 1 or len(value) > _LONGEST_MARKER:
            return None
        written = self.stretches[-1].lines
        apart = not written or not written[-1].value
        if (side := markers.opened_by(value)) and (apart or not value.isalpha()):
            return self._open(index, side)
        if apart and _RULE.fullmatch(value):
            if not (self.stretches[-1].marker and self.stretches[-1].is_empty):
                self._begin(Stretch())
        elif halves := self._shared_heading(line):
            self._begin(Stretch(heading=halves))
        elif apart and markers.broken.fullmatch(value):
            self.misspelt.append(line)
            if not self.stretches[-1].is_empty:
                self._begin(Stretch())
        elif not markers.navigation.fullmatch(value):
            return None
        return index + 1

    def _begin(self, stretch: Stretch) -> None:
        self._outer = stretch
        self.stretches.append(stretch)

    def _open(self, index: int, side: Side) -> int:
        lines, marker = self._lines, self._lines[index]
        end = indented_end(lines, index)
        if end > index + 1 and not marker.value.startswith(".. _"):
            shift = lines[next_text(lines, index + 1)].indent - marker.indent
            body = [replace(line, indent=max(line.indent - shift, 0)) for line in lines[index:end]]
            self.stretches.append(Stretch(side, marker, indented=True, lines=body[1:]))
            self.stretches.append(Stretch(self._outer.side))
            return end
        last = self.stretches[-1]
        if not (last.marker and last.side == side and last.is_empty):  # A label, then a heading.
            self._begin(Stretch(side, marker))
        return index + 1

    def _shared_heading(self, line: DocstringLine) -> dict[Side, DocstringLine]:
        for pattern in self._markers.shared_headings:
            if match := pattern.fullmatch(line.value):
                return {
                    cast(Side, side): replace(line.after(match.start(side)), value=half.strip())
                    for side, half in match.groupdict().items()
                    if side in ("en", "zh") and half
                }
        return {}
