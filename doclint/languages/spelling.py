"""How names are spelt, and words that are one slip of the fingers apart."""

from __future__ import annotations

import re
from collections.abc import Iterable

PLACEHOLDER = re.compile(r"x{3}|your|path[_/ -]to(?![a-z])|/to/", re.IGNORECASE)
"""In code, what the reader is to replace."""
NAME_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
"""A word or a number in an identifier."""


def bare_letters(text: str) -> str:
    """Its ASCII letters and digits in lower case, which all spellings of a name share."""
    return re.sub("[^a-z0-9]+", "", text.lower())


def difference(one: str, other: str) -> tuple[str, str]:
    """What is left of two words without the start and the end that they share."""
    start = _shared_start(one, other)
    one, other = one[start:], other[start:]
    end = _shared_start(one[::-1], other[::-1])
    return one[: len(one) - end], other[: len(other) - end]


def _shared_start(one: str, other: str) -> int:
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def one_slip_apart(one: str, other: str) -> bool:
    """Whether a letter is added, lost or changed, or two neighbours are swapped."""
    if one == other or abs(len(one) - len(other)) > 1:
        return False
    ours, theirs = difference(one, other)
    return max(len(ours), len(theirs)) == 1 or (len(ours) == 2 and ours == theirs[::-1])


def nearly(word: str, known: Iterable[str]) -> str | None:
    """The first of the known words, in sorted order, that is one slip from this one."""
    return min((other for other in known if one_slip_apart(word, other)), default=None)
