"""Remembering the steps of name resolution, which can run in circles."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")

MAX_STEPS = 60
"""Imports, aliases and base classes that one name may lead through."""


class ResolutionMemo:
    """Answers, each with the files that it rests on.

    An answer that met a cycle depends on where the search began. It is kept only until that
    search ends, so that no result depends on the order of the questions.
    """

    def __init__(self) -> None:
        self.trail: set[str] = set()
        """The files consulted by the step under way."""
        self._settled: dict[Hashable, tuple[Any, set[str]]] = {}
        self._tentative: dict[Hashable, tuple[Any, set[str]]] = {}
        self._open: set[Hashable] = set()
        self._cuts = 0

    def answer(self, key: Hashable, step: Callable[[], T], in_cycle: T, too_deep: T) -> T:
        known = self._settled.get(key)
        if known is None:
            known = self._tentative.get(key)
            if known is not None:
                self._cuts += 1
            elif key in self._open or len(self._open) >= MAX_STEPS:
                self._cuts += 1
                return in_cycle if key in self._open else too_deep
            else:
                known = self._take(key, step)
        self.trail |= known[1]
        answer: T = known[0]
        return answer

    def _take(self, key: Hashable, step: Callable[[], object]) -> tuple[Any, set[str]]:
        outer, cuts, self.trail = self.trail, self._cuts, set()
        self._open.add(key)
        try:
            known = step(), self.trail
        finally:
            self._open.remove(key)
            self.trail = outer
        (self._settled if cuts == self._cuts else self._tentative)[key] = known
        if not self._open:
            self._tentative.clear()
        return known
