"""One problem for a fault that one language has, or both."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from doclint.model.finding import Blame, Edit, Fix, Words
from doclint.model.text import Side

_LANGUAGES = {
    "en": Words("the English", "英文文档"),
    "zh": Words("the Chinese", "中文文档"),
    "both": Words("both languages", "中英文文档"),
}


def blame(sides: Collection[Side]) -> Blame:
    return next(iter(sides)) if len(sides) == 1 else "both"


def language(sides: Collection[Side]) -> Words:
    """What a message calls the text of these sides."""
    return _LANGUAGES[blame(sides)]


def quoted(names: Iterable[str]) -> str:
    """Each name once, in backticks."""
    return ", ".join(f"`{name}`" for name in dict.fromkeys(names))


def fix_of(parts: Iterable[Sequence[Edit]], *, safe: bool) -> Fix | None:
    """The edits of every side as one fix; None if no side has any."""
    edits = tuple(edit for part in parts for edit in part)
    return Fix(edits, safe) if edits else None
