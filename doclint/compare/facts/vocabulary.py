"""The `[facts]` table of a preset."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from doclint.model.preset import Preset


@dataclass(frozen=True)
class FactWords:
    """The keys are explained in `generic.facts.toml`."""

    dtypes: tuple[str, ...]
    dtype_aliases: dict[str, str]
    devices: tuple[str, ...]
    device_aliases: dict[str, str]
    not_opposites: tuple[str, ...]
    opposites: dict[str, tuple[tuple[str, ...], ...]]


def vocabulary(preset: Preset) -> FactWords:
    return preset.table("facts", FactWords)


def any_word(words: Iterable[str]) -> re.Pattern[str]:
    """A pattern for any of these words in lower-cased text. Han words need no boundary."""
    rests: dict[str, list[str]] = {}
    for word in sorted({word.lower() for word in words if word}, key=lambda w: (-len(w), w)):
        end = r"\b" if word[-1].isascii() and word[-1].isalnum() else ""
        rests.setdefault(word[0], []).append(re.escape(word[1:]) + end)
    # With the first letter in front of the boundary, `re` skips ahead to where a word can start.
    options = [
        re.escape(first) + (r"(?<!\w.)" if first.isascii() else "") + f"(?:{'|'.join(rest)})"
        for first, rest in rests.items()
    ]
    return re.compile("|".join(options) or "(?!)", re.ASCII)
