"""Finding the default that prose states: `Default: 0.`, `None by default`, `默认值为 0`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from doclint.languages.characters import ascii_forms
from doclint.model.doc import Entry, Inline, Sentence, sentences_in
from doclint.model.preset import Preset
from doclint.model.text import Text

_NUMBER = r"(?:(?:\d+(?:\.\d+|\.(?=[/*]))?|\.\d+)(?:[eE][-+]?\d+)?|π)"
_VALUE = rf"""
      "[^"]{{0,200}}" | '[^']{{0,200}}'
    | [(\[{{](?:[^()\[\]{{}}]|[(\[][^()\[\]]{{0,200}}[)\]]){{0,300}}[)\]}}]
    | [-+]?{_NUMBER}(?:\ ?(?:\*\*|<<|[*/^])\ ?-?{_NUMBER}){{0,4}}(?!\w|\.\d)
    | -?[A-Za-z_]\w*(?:[.-][a-z_]\w*|(?<=\d)\.\d\w*|\.[A-Z]\w*(?!\w|\ [A-Za-z]))*
      (?:\([^()]{{0,200}}\))?
"""
_KEYWORD = re.compile(r"(?:None|True|False)(?![\w-])", re.ASCII)
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w{0,60} ?= ?", re.ASCII)
_CLAUSE_END = re.compile(r"\s*(?:$|[.,;。．，；)）(（\\])")
_LETTER = re.compile(r"\w")


@dataclass(frozen=True)
class _Wording:
    cues: tuple[str, ...]
    before: tuple[str, ...]
    after: tuple[str, ...]
    conditions: tuple[str, ...]
    words: dict[str, str]


class _Patterns(NamedTuple):
    cue: re.Pattern[str]
    before: re.Pattern[str]
    after: re.Pattern[str]
    condition: re.Pattern[str]
    value: re.Pattern[str]
    word: re.Pattern[str]
    words: dict[str, str]


class StatedDefault(NamedTuple):
    """One statement of a default."""

    value: Text
    """The value as it is written, without markup."""
    source: str
    """The value for `same_value`: as written, or the literal that a word such as `zero` means."""
    start: int
    end: int
    """The whole statement is `start:end` of the sentence's plain text, or of the brackets."""
    firm: bool
    """False where more words follow, so that it may be no value at all: `default 2 rows`."""
    sentence: Sentence | None = None
    """None for a statement inside the entry's brackets."""


def _patterns(preset: Preset) -> _Patterns:
    wording = preset.table("defaults", _Wording)

    def any_of(patterns: tuple[str, ...] | list[str]) -> re.Pattern[str]:
        return re.compile("|".join(f"(?:{p})" for p in patterns) or "(?!)", re.I | re.ASCII)

    words = [rf"{re.escape(word)}(?!\w)" for word in sorted(wording.words, key=len, reverse=True)]
    return _Patterns(
        any_of(wording.cues),
        any_of(wording.before),
        any_of(wording.after),
        any_of(wording.conditions),
        re.compile(_VALUE, re.VERBOSE | re.ASCII),
        any_of(words),
        {word.lower(): value for word, value in wording.words.items()},
    )


def stated_defaults(entry: Entry, preset: Preset) -> list[StatedDefault]:
    """Every default that an entry states, in its brackets, its text and its nested lists."""
    found = list(_statements(entry.brackets, (), preset)) if entry.brackets else []
    for sentence in sentences_in(entry.blocks):
        found += stated_in(sentence, preset)
    return found


@lru_cache(maxsize=512)
def stated_in(sentence: Sentence, preset: Preset) -> tuple[StatedDefault, ...]:
    """The defaults that one sentence states. The aligner and several rules ask, in turn."""
    found = _statements(sentence.plain, sentence.inlines, preset)
    return tuple([stated._replace(sentence=sentence) for stated in found])


def only_states_default(sentence: Sentence, preset: Preset) -> bool:
    """Whether a sentence says nothing but what the default is."""
    text = sentence.plain.value
    found = stated_in(sentence, preset)
    return bool(found) and not _LETTER.search(text[: found[0].start] + text[found[0].end :])


def is_conditional(stated: StatedDefault, preset: Preset) -> bool:
    """Whether an `if` comes before the statement in its sentence."""
    before = stated.sentence.plain.value[: stated.start] if stated.sentence else ""
    return bool(preset.derive(_patterns).condition.search(before))


def mentions_default(entry: Entry, preset: Preset) -> bool:
    """Whether an entry speaks of a default at all, be it only in words."""
    texts = [s.plain for s in sentences_in(entry.blocks)]
    cue = preset.derive(_patterns).cue
    return any(cue.search(text.value) for text in [*texts, entry.brackets] if text)


def _statements(text: Text, inlines: tuple[Inline, ...], preset: Preset) -> Iterator[StatedDefault]:
    patterns = preset.derive(_patterns)
    if not patterns.cue.search(text.value):
        return
    marked = {i.start: i.end for i in inlines if i.kind in ("literal", "math", "reference")}
    for lead in patterns.before.finditer(text.value):
        if stated := _value_after(text, lead, marked, patterns):
            yield stated
    for tail in patterns.after.finditer(text.value):
        if stated := _value_before(text, tail, patterns):
            yield stated


def _value_after(
    text: Text, lead: re.Match[str], marked: dict[int, int], patterns: _Patterns
) -> StatedDefault | None:
    line, start = ascii_forms(text.value), lead.end()
    end = marked.get(start)
    if assignment := _ASSIGNMENT.match(line, start, end or len(line)):
        start = assignment.end()
    source = None
    if end is None:
        word = patterns.word.match(line, start)
        value = word or _KEYWORD.match(line, start) or patterns.value.match(line, start)
        if value is None:
            return None
        end = value.end()
        source = patterns.words[word[0].lower()] if word else None
    value_text = text[start:end].strip()
    firm = bool(_CLAUSE_END.match(text.value, end) or _KEYWORD.fullmatch(line[start:end].strip()))
    if not value_text or (not firm and start not in marked and _is_prose(value_text.value)):
        return None
    return StatedDefault(value_text, source or value_text.value, lead.start(), end, firm)


def _is_prose(word: str) -> bool:
    """`the default backend is`: a plain word that runs on names no value."""
    return word.isalpha() and word.islower()


def _value_before(text: Text, tail: re.Match[str], patterns: _Patterns) -> StatedDefault | None:
    line, end = text.value, tail.start()
    start = max(line.rfind(mark, max(0, end - 80), end) for mark in " ，：") + 1
    while start < end and line[start] in "([":
        start += 1
    word = ascii_forms(line[start:end])
    if end - start > 80 or not patterns.value.fullmatch(word) or _is_prose(word):
        return None
    return StatedDefault(
        text[start:end], line[start:end], start, tail.end(), firm=bool(_KEYWORD.fullmatch(word))
    )
