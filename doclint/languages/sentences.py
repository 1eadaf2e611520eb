"""Where the sentences of an English or Chinese paragraph end."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache

from doclint.languages import chinese, english
from doclint.languages.characters import HAN
from doclint.languages.wordlists import any_of

_LONGEST_ASIDE = 200
"""Brackets further apart than this are taken for two slips of the pen, not for a pair."""

_ANY_STOP = re.compile(f"[{chinese.FULL_STOPS}.!?]")
# A pattern that starts with a character class is searched for many times faster.
_STOP = re.compile(
    rf"""[{chinese.FULL_STOPS}.!?](?:
      (?<=[{chinese.FULL_STOPS}])[{chinese.FULL_STOPS}.]*[{chinese.CLOSING_QUOTES}]?
    | (?<!\..)(?<!\.\ .)(?!\ ?\.)["'”]?(?=\ )
    | (?<=[{HAN}].)(?=[{HAN}])
    | (?<=[a-z0-9)\]]\.)(?={any_of(english.SENTENCE_OPENERS)}[ :])
    )""",
    re.VERBOSE,
)
_LONGEST_ABBREVIATION = max(map(len, english.ABBREVIATIONS))
_ABBREVIATION = re.compile(rf"(?<![\w.]){any_of(english.ABBREVIATIONS)}$", re.IGNORECASE)
_INITIAL = re.compile(
    rf"(?:\b(?:{any_of(english.BEFORE_INITIAL)}|[A-Z][a-z]+,?) |^|[A-Z]\. ?)[A-Z]$"
)
_SURNAME = re.compile(rf" (?!{any_of(english.NOT_SURNAMES)}\b)[A-Z]")
_BRACKET = re.compile(r"[(（\[【{)）\]】}]")
_QUOTED = re.compile(
    r"""["“](?<![A-Za-z0-9.]")[^"“”\s][^"“”]{0,100}["”]"""
    f"(?=[,.]| [a-z]|{any_of(chinese.AFTER_QUOTED_VALUE)})"
)
_WORD = re.compile(r"\w")


@lru_cache(maxsize=2048)
def sentence_bounds(value: str) -> tuple[tuple[int, int], ...]:
    """The start and end of each sentence of one line, in which code and formulas are masked."""
    if value and not _ANY_STOP.search(value, 0, len(value) - 1):
        return ((0, len(value)),)
    return tuple(_bounds(value))


def _bounds(value: str) -> Iterator[tuple[int, int]]:
    start = 0
    asides: tuple[list[int], list[int]] | None = None
    word = _WORD.search(value)
    for stop in _STOP.finditer(_without_quoted_stops(value)):
        if not word or stop.start() < word.start():
            continue
        if not (word := _WORD.search(value, stop.end())):
            break
        asides = asides or _asides(value)
        inside = bisect_left(asides[0], stop.start()) - 1
        if inside >= 0 and stop.start() < asides[1][inside]:
            continue
        if _ends_sentence(value, start, stop):
            yield start, stop.end()
            start = stop.end()
            while value[start] == " ":
                start += 1
    if start < len(value):
        yield start, len(value)


def _without_quoted_stops(value: str) -> str:
    """A quoted sentence is a value, as in `the input "好吗？" gives`, and ends nothing."""
    return _QUOTED.sub(lambda quoted: f"{'x' * (len(quoted[0]) - 1)}{quoted[0][-1]}", value)


def _ends_sentence(value: str, start: int, stop: re.Match[str]) -> bool:
    if stop[0][0] != ".":
        return True
    before = value[max(start, stop.start() - 20) : stop.start()]
    after = value[stop.end() : stop.end() + 12]
    if before.isdigit() or _ABBREVIATION.search(before, len(before) - _LONGEST_ABBREVIATION):
        return False
    if after.startswith((" ,", " )", " ;")):
        return False
    if before.endswith(english.FINAL_ABBREVIATIONS):
        return not after[1:2].islower()
    return not (before[-1:].isupper() and _INITIAL.search(before) and _SURNAME.match(after))


def _asides(value: str) -> tuple[list[int], list[int]]:
    """The starts and ends of the outermost brackets. Any bracket closes any, as in `[0, 1)`."""
    opened: list[int] = []
    starts: list[int] = []
    ends: list[int] = []
    for bracket in _BRACKET.finditer(value):
        if bracket[0] in "(（[【{":
            opened.append(bracket.start())
        elif opened and bracket.start() - (start := opened.pop()) <= _LONGEST_ASIDE:
            while starts and starts[-1] > start:
                starts.pop()
                ends.pop()
            starts.append(start)
            ends.append(bracket.start())
    return starts, ends
