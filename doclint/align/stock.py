"""Wording that needs no counterpart."""

from __future__ import annotations

import re
from collections.abc import Iterable

from doclint.align.tables import prose
from doclint.markup.characters import HAN
from doclint.preset import Preset

_HAN = re.compile(f"[{HAN}]")


class StockWording:
    """A pattern with Chinese in it is for Chinese sentences, and any other for the rest."""

    def __init__(self, preset: Preset) -> None:
        patterns = [re.compile(pattern, re.IGNORECASE) for pattern in prose(preset).stock]
        self._chinese = [pattern for pattern in patterns if _HAN.search(pattern.pattern)]
        self._english = [pattern for pattern in patterns if pattern not in self._chinese]

    def blank(self, text: str, also: Iterable[tuple[int, int]]) -> str:
        """`text` with spaces in the place of its stock wording and of the stretches `also`."""
        stretches = list(also)
        for pattern in self._chinese if _HAN.search(text) else self._english:
            if pattern.search(text):
                stretches += [match.span() for match in pattern.finditer(text)]
        if not stretches:
            return text
        characters = list(text)
        for start, end in stretches:
            characters[start:end] = " " * (end - start)
        return "".join(characters)
