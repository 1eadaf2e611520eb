"""The best way to lay two sequences side by side, keeping their order."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")

_LEAST_BAND, _WIDEST_BAND = 6, 60
"""How far from the diagonal a counterpart is sought. The limit keeps the time linear."""


def side_by_side(
    ours: Sequence[T], theirs: Sequence[T], score: Callable[[T, T], float]
) -> list[tuple[T | None, T | None]]:
    """Every item once. Two items face each other only with a score above 0."""
    rows, columns = len(ours), len(theirs)
    band = min(abs(rows - columns) + _LEAST_BAND, _WIDEST_BAND) + columns // max(rows, 1)
    best: dict[tuple[int, int], tuple[float, tuple[int, int]]] = {(0, 0): (0, (0, 0))}
    for row in range(rows + 1):
        middle = row * columns // max(rows, 1)
        for column in range(max(middle - band, 0), min(middle + band, columns) + 1):
            ways = [
                (best[it][0], it) for it in ((row - 1, column), (row, column - 1)) if it in best
            ]
            before = row - 1, column - 1
            if before in best and (gain := score(ours[row - 1], theirs[column - 1])) > 0:
                ways.append((best[before][0] + gain, before))
            if ways:
                best[row, column] = max(ways)
    pairs: list[tuple[T | None, T | None]] = []
    at = rows, columns
    while at != (0, 0):
        row, column = before = best[at][1]
        pairs.append(
            (ours[row] if row < at[0] else None, theirs[column] if column < at[1] else None)
        )
        at = before
    return pairs[::-1]
