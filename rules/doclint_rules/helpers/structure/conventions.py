"""The `[parameters]` table of a preset."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal

from doclint.model.doc import Doc, walk
from doclint.model.text import Side
from doclint.rule import Preset


@dataclass(frozen=True)
class Spelling:
    en: str
    zh: str

    def on(self, side: Side) -> str:
        return self.en if side == "en" else self.zh


@dataclass(frozen=True)
class ParameterConventions:
    require_optional: Literal["always", "paired", "never"]
    optional_marker: Spelling
    optional_comma: Spelling
    placeholder: Spelling
    implicit: tuple[str, ...]
    stock: tuple[str, ...]
    referrals: tuple[str, ...]
    notices: tuple[str, ...]


def conventions(preset: Preset) -> ParameterConventions:
    return preset.table("parameters", ParameterConventions)


def refers_elsewhere(doc: Doc, preset: Preset) -> bool:
    """Whether a text sends its reader to another API in the place of describing this one."""
    patterns = preset.derive(_referrals)
    return any(
        pattern.search(sentence.plain.value)
        for section in doc.sections
        for block in walk(section.blocks)
        for sentence in block.sentences
        if any(inline.kind != "math" for inline in sentence.inlines)
        for pattern in patterns
    )


def has_notice(doc: Doc, preset: Preset) -> bool:
    """Whether a text says that its API is deprecated, or the twin of another."""
    patterns = preset.derive(_notices)
    return any(
        block.name == "deprecated" or any(pattern.search(block.text.value) for pattern in patterns)
        for section in doc.sections
        for block in walk(section.blocks)
    )


def _notices(preset: Preset) -> list[re.Pattern[str]]:
    return [re.compile(pattern) for pattern in conventions(preset).notices]


def _referrals(preset: Preset) -> list[re.Pattern[str]]:
    return [re.compile(pattern) for pattern in conventions(preset).referrals]
