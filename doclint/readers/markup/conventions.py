"""The preset's `[markup]` table."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from doclint.model.preset import Preset


@dataclass(frozen=True)
class Markup:
    optional: tuple[str, ...]
    required: tuple[str, ...]
    default: tuple[str, ...]
    plain_types: tuple[str, ...]
    nothing: tuple[str, ...]


def conventions(preset: Preset) -> Markup:
    return preset.table("markup", Markup)


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of the words, the longest first. With no words it matches nothing."""
    ordered = sorted(words, key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(re.escape, ordered)) or '(?!)'})"
