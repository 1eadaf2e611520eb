"""Finds the parts at a place without going through all: a long page may have many faults."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, Protocol, TypeVar

from doclint.model.text import Span


class _Placed(Protocol):
    @property
    def span(self) -> Span: ...


Part = TypeVar("Part", bound=_Placed)


class ByLine(Generic[Part]):
    """Parts are given back in the order in which they came."""

    def __init__(self, parts: Iterable[Part]) -> None:
        self._parts = list(parts)
        self._positions: dict[int, list[int]] = defaultdict(list)
        for at, part in enumerate(self._parts):
            for line in _lines(part.span):
                self._positions[line].append(at)

    def on_line(self, line: int) -> list[Part]:
        return [self._parts[at] for at in self._positions.get(line, ())]

    def overlapping(self, span: Span) -> list[Part]:
        near = {at for line in _lines(span) for at in self._positions.get(line, ())}
        return [self._parts[at] for at in sorted(near) if self._parts[at].span.overlaps(span)]


def _lines(span: Span) -> range:
    return range(span.line, span.end_line + 1)
