"""Telling an edit that leaves the meaning alone, and so needs no translation, from a real one."""

from __future__ import annotations

import re
from collections.abc import Sequence

from doclint.commands.diff.model import Minor

# Signs and brackets carry meaning, and so does a point between digits.
_WORD = re.compile(r"""\d+(?:\.\d+)?|[a-z_]\w*|[^\s`'".,:;“”‘’，：；。、]""", re.ASCII)
_BRACKETS = str.maketrans("（）", "()")
_OR_NONE = re.compile(r"\s*(?:\||\bor\b)\s*None\b|\bNone\s*\|")
_SHORTEST_TYPO = 5
"""Between shorter words, one letter is often all the difference: row and low, ceil and cell."""


def minor_kind(old: Sequence[str], new: Sequence[str], *, is_head: bool = False) -> Minor | None:
    """Why an edit is minor; None if it is not. `is_head`: a parameter's name and type."""
    before, after = " ".join(old), " ".join(new)
    was, now = _words(before), _words(after)
    if was == now:
        return "punctuation"
    if is_head:
        was, now = (_words(_OR_NONE.sub("", text)) for text in (before, after))
        return "none-type" if was == now else None
    if len(was) == len(now) and all(map(_is_respelt, was, now)):
        return "spelling"
    return None


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower().translate(_BRACKETS))


def _is_respelt(old: str, new: str) -> bool:
    """The same word but for one letter added, dropped or changed, or two swapped."""
    if old == new:
        return True
    if not (old + new).isalpha() or max(len(old), len(new)) < _SHORTEST_TYPO or old[0] != new[0]:
        return False
    same = common_start(old, new)
    was, now = old[same:], new[same:]
    is_swap = was[:2] == now[1::-1] and was[2:] == now[2:]
    return is_swap or was[1:] in (now, now[1:]) or was == now[1:]


def common_start(old: Sequence[object], new: Sequence[object]) -> int:
    """How many items the two begin with alike."""
    differences = (i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differences, min(len(old), len(new)))
