"""The `[facts]` table of a preset."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from doclint.preset import Preset


@dataclass(frozen=True)
class Vocabulary:
    """The keys are explained in `generic.facts.toml`."""

    dtypes: tuple[str, ...]
    dtype_aliases: dict[str, str]
    devices: tuple[str, ...]
    device_aliases: dict[str, str]
    not_opposites: tuple[str, ...]
    opposites: dict[str, tuple[tuple[str, ...], ...]]


def vocabulary(preset: Preset) -> Vocabulary:
    return preset.table("facts", Vocabulary)


def any_word(words: Iterable[str]) -> re.Pattern[str]:
    """A pattern for any of these words in lower-cased text. Han words need no boundary."""
    longest_first = sorted({word.lower() for word in words}, key=lambda word: (-len(word), word))
    # The boundary is tested after the word, which lets `re` skip to a possible first letter.
    options = [
        rf"{re.escape(word)}(?<!\w{re.escape(word)})\b" if word.isascii() else re.escape(word)
        for word in longest_first
    ]
    return re.compile("|".join(options) or "(?!)", re.ASCII)
