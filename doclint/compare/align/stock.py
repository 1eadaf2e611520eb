"""Wording that needs no counterpart."""

from __future__ import annotations

import re
from collections.abc import Iterable

from doclint.compare.align.tables import prose
from doclint.compare.facts.prose import blanked
from doclint.languages.characters import HAN
from doclint.model.preset import Preset

_HAN = re.compile(f"[{HAN}]")


class StockWording:
    """A pattern with Chinese in it is for Chinese sentences, and any other for the rest."""

    def __init__(self, preset: Preset) -> None:
        patterns = [re.compile(pattern, re.IGNORECASE) for pattern in prose(preset).stock]
        self._chinese = [(_hint(p), p) for p in patterns if _HAN.search(p.pattern)]
        self._english = [(_hint(p), p) for p in patterns if not _HAN.search(p.pattern)]

    def blank(self, text: str, also: Iterable[tuple[int, int]]) -> str:
        """`text` with spaces in the place of its stock wording and of the stretches `also`."""
        stretches = list(also)
        lower, is_chinese = text.lower(), not text.isascii() and _HAN.search(text)
        for hint, pattern in self._chinese if is_chinese else self._english:
            if hint.search(lower):
                stretches += [match.span() for match in pattern.finditer(text)]
        if not stretches:
            return text
        return blanked(text, stretches)


def _hint(pattern: re.Pattern[str]) -> re.Pattern[str]:
    """A pattern that matches lower-cased text at least wherever `pattern` does.

    `re` skips ahead to a pattern's first letters only if case counts and no boundary precedes them.
    """
    source = pattern.pattern
    return re.compile(source.removeprefix(r"\b")) if source == source.lower() else pattern
