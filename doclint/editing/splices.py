"""Edits as stretches of a file's text, with its line ends as they are."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple

from doclint.model.finding import Edit, Words

_LINE_END = re.compile(r"\r\n?|\n")


class Refusal(Exception):
    """An edit that must not be made, and why."""

    def __init__(self, en: str, zh: str) -> None:
        super().__init__(en)
        self.reason = Words(en, zh)


class Splice(NamedTuple):
    start: int
    end: int
    text: str


class Lines:
    """Turns lines and columns into offsets in a text whose line ends may be of any kind."""

    def __init__(self, raw: str) -> None:
        breaks = list(_LINE_END.finditer(raw))
        self._starts = [0, *(found.end() for found in breaks)]
        self._ends = [*(found.start() for found in breaks), len(raw)]
        self._breaks = [found[0] for found in breaks] or ["\n"]

    def offset(self, line: int, column: int) -> int:
        if 1 <= line <= len(self._starts) and column >= 1:
            offset = self._starts[line - 1] + column - 1
            if offset <= self._ends[line - 1]:
                return offset
        raise Refusal("the edit lies outside the file's text", "修改位置超出了文件内容")

    def splice(self, edit: Edit) -> Splice:
        """The new text takes the line ends of what it replaces, then that of its last line."""
        span = edit.span
        start, end = self.offset(*span.start), self.offset(*span.end)
        if end < start:
            raise Refusal("the edit ends before it starts", "修改的终点在起点之前")
        first, *rest = edit.text.split("\n")
        last = min(span.end_line, len(self._breaks)) - 1
        breaks = (self._breaks[min(span.line - 1 + n, last)] for n in range(len(rest)))
        return Splice(start, end, first + "".join(map(str.__add__, breaks, rest)))


def spliced(raw: str, splices: Iterable[Splice], origin: int = 0) -> str:
    """`raw`, which starts at offset `origin`, edited. Insertions at one place keep their order."""
    parts = []
    done = 0
    for start, end, text in sorted(splices, key=lambda splice: splice[:2]):
        parts += [raw[done : start - origin], text]
        done = end - origin
    return "".join(parts) + raw[done:]


class Claims:
    """The stretches of one file that this round's edits have taken."""

    def __init__(self) -> None:
        self._taken: list[tuple[int, int, str]] = []

    def take(self, splices: Iterable[Splice], rule: str) -> bool:
        """Take all the stretches, or none if one touches what is taken.

        One rule may insert twice at one place, as it does for two missing entries in a row.
        """
        wanted = [(start, end, rule) for start, end, _ in splices]
        if any(self._touches(claim) for claim in wanted):
            return False
        for claim in wanted:
            self._taken.insert(bisect_left(self._taken, claim), claim)
        return True

    def _touches(self, claim: tuple[int, int, str]) -> bool:
        start, end, _ = claim
        at = bisect_left(self._taken, claim)
        return any(
            other[0] <= end and start <= other[1] and not (start == end and other == claim)
            for other in self._taken[max(at - 1, 0) : at + 1]
        )
