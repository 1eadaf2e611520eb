"""The `[parameters]` table of a preset."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal

from doclint.config.dialect import marks_of
from doclint.model.doc import Doc, Entry, Sentence, sentences_by_passage, sentences_in, walk
from doclint.model.pair import Pair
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
    other_parameters: tuple[str, ...]
    notices: tuple[str, ...]
    neighbours: tuple[str, ...]


def conventions(preset: Preset) -> ParameterConventions:
    return preset.table("parameters", ParameterConventions)


def has_placeholder(entry: Entry, preset: Preset) -> bool:
    """Whether an entry only holds the place of a description that is still to be written."""
    if not entry.blocks:
        return False
    text = entry.blocks[0].text.value
    former = conventions(preset).placeholder
    return former.en in text or former.zh in text or text == marks_of(preset).untranslated


def refers_elsewhere(doc: Doc, preset: Preset) -> bool:
    """Whether a text sends its reader to another API in the place of describing this one."""
    blocks = [block for section in doc.sections for block in section.blocks]
    return any(_is_referral(sentence, preset) for sentence in sentences_in(blocks))


def has_partial_list(pair: Pair, preset: Preset) -> bool:
    """Whether either language says that the other parameters are described with another API."""
    patterns = conventions(preset).other_parameters
    return any(
        (passage.where in ("args", "kwargs") and _is_referral(sentence, preset))
        or any(re.search(pattern, sentence.plain.value) for pattern in patterns)
        for doc in (pair.en, pair.zh)
        for passage, sentences in sentences_by_passage(doc)
        for sentence in sentences
        if any(inline.kind == "reference" and inline.role != "ref" for inline in sentence.inlines)
    )


def _is_referral(sentence: Sentence, preset: Preset) -> bool:
    return any(inline.kind != "math" for inline in sentence.inlines) and any(
        pattern.search(sentence.plain.value) for pattern in preset.derive(_referrals)
    )


def has_notice(doc: Doc, preset: Preset) -> bool:
    """Whether a text says that its API is deprecated, or the twin of another."""
    patterns = preset.derive(_notices)
    return any(
        block.name == "deprecated" or any(pattern.search(block.text.value) for pattern in patterns)
        for section in doc.sections
        for block in walk(section.blocks)
    )


def points_at_neighbour(text: str, preset: Preset) -> bool:
    return any(re.search(pattern, text) for pattern in conventions(preset).neighbours)


def _notices(preset: Preset) -> list[re.Pattern[str]]:
    return [re.compile(pattern) for pattern in conventions(preset).notices]


def _referrals(preset: Preset) -> list[re.Pattern[str]]:
    return [re.compile(pattern) for pattern in conventions(preset).referrals]
