"""Word lists, and the regular expressions that are made of them.

A list is written as one string with commas between its entries. In an entry, `[a]` is optional,
`(a|b)` is a choice and `[a|b]` is an optional choice, so `默认[值](为|是)` stands for four words.
Choices do not nest. Every other character stands for itself.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from itertools import chain, product
from typing import TypeVar

K = TypeVar("K")
WordList = tuple[str, ...]

_CHOICE = re.compile(r"(\[[^\]]*\]|\([^)]*\))")


def words(listing: str) -> WordList:
    """The words of a list, with each choice spelt out."""
    entries = (entry.strip() for entry in listing.split(","))
    return tuple(word for entry in entries if entry for word in _spelt_out(entry))


def _spelt_out(entry: str) -> Iterable[str]:
    parts = _CHOICE.split(entry)
    options = [
        part[1:-1].split("|") + [""] * (part[0] == "[") if index % 2 else [part]
        for index, part in enumerate(parts)
    ]
    return map("".join, product(*options))


def merged(first: Mapping[K, WordList], second: Mapping[K, WordList]) -> dict[K, WordList]:
    """Two tables of word lists as one."""
    return {key: first.get(key, ()) + second.get(key, ()) for key in {**first, **second}}


def hints(*lists: Iterable[str]) -> WordList:
    """The words that hold none of the others: a text with any of the words has one of these."""
    shortest: list[str] = []
    for word in sorted(set(chain(*lists)), key=lambda word: (len(word), word)):
        if not any(part in word for part in shortest):
            shortest.append(word)
    return tuple(shortest)


def any_of(*lists: Iterable[str], but: Iterable[str] = ()) -> str:
    """A pattern for the longest of these words, even inside another word.

    A word does not count where it is part of one of the phrases in `but`.
    """
    return _alternation(lists, tuple(but), starts_word=False, ends_word=False)


def any_prefix(*lists: Iterable[str], but: Iterable[str] = ()) -> str:
    """Like `any_of`, but an English entry must start a word."""
    return _alternation(lists, tuple(but), starts_word=True, ends_word=False)


def any_word(*lists: Iterable[str], but: Iterable[str] = ()) -> str:
    """Like `any_of`, but an English entry must be a whole word."""
    return _alternation(lists, tuple(but), starts_word=True, ends_word=True)


def not_after(*lists: Iterable[str]) -> str:
    """A pattern for a position that none of these words leads up to."""
    return "".join(f"(?<!{re.escape(word)})" for word in chain(*lists))


def pattern(source: str) -> re.Pattern[str]:
    """Compiled for text with a sentence to a line. Han characters are not word characters."""
    return re.compile(source, re.ASCII | re.MULTILINE)


def _alternation(
    lists: Iterable[Iterable[str]], but: WordList, *, starts_word: bool, ends_word: bool
) -> str:
    rests: dict[str, list[str]] = {}
    for word in sorted(set(chain(*lists)) - {""}, key=lambda word: (-len(word), word)):
        end = r"\b" if ends_word and _is_latin(word[-1]) else ""
        rests.setdefault(word[0], []).append(re.escape(word[1:]) + end + _outside(word, but))
    # With the first letter in front of the boundary, `re` skips ahead to where a word can start.
    options = [
        re.escape(first)
        + (r"(?<!\w.)" if starts_word and _is_latin(first) else "")
        + (rest[0] if len(rest) == 1 else f"(?:{'|'.join(rest)})")
        for first, rest in rests.items()
    ]
    return f"(?:{'|'.join(options) or '(?!)'})"


def _outside(word: str, phrases: WordList) -> str:
    """A pattern for the end of `word`, where that is not part of one of the phrases."""
    parts = [phrase.partition(word) for phrase in phrases if word in phrase]
    return "".join(
        f"(?!(?<={re.escape(lead + word)}){re.escape(tail)})" if lead else f"(?!{re.escape(tail)})"
        for lead, _, tail in parts
    )


def _is_latin(character: str) -> bool:
    return character.isascii() and character.isalnum()
