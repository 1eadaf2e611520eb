"""Linked sentences in which each has words that the other lacks, and what shows that to be a fault.

Nothing here needs the dictionary, so a run whose pairs are all cached does not load it.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from doclint.model.text import SIDES, Side

FEWEST = 3
"""With no more lone words in both sentences together, one word stands for another."""
_FEW = 5
_MOSTLY_LONE = 0.6


class LoneWord(NamedTuple):
    """A word that the other language has nowhere at its place. General words are left out."""

    name: str
    is_term: bool
    """A word of the glossary, which neither a synonym nor the name of the class implies."""
    has_alternative: bool
    """Whether the other sentence has a lone word that excludes this word."""


class Wording(NamedTuple):
    """One side of a difference."""

    sentence: str
    lone: tuple[LoneWord, ...]
    lone_share: float
    """Of the sentence's weight."""

    def terms(self) -> list[LoneWord]:
        """The words to name: those that exclude each other, else the terms, else all."""
        alternatives = [word for word in self.lone if word.has_alternative]
        return alternatives or [word for word in self.lone if word.is_term] or list(self.lone)


class WordDifference(NamedTuple):
    where: str
    en: Wording
    zh: Wording
    lone_count: int
    """In both sentences, general words included."""

    def on(self, side: Side) -> Wording:
        return self.en if side == "en" else self.zh

    def may_be_fault(self) -> bool:
        """By itself, or if a neighbour shows that one of the sentences was copied."""
        words = (*self.en.lone, *self.zh.lone)
        return any(it.is_term or it.has_alternative for it in words)

    def packed(self) -> str:
        return json.dumps(self, ensure_ascii=False, separators=(",", ":"))

    @staticmethod
    @lru_cache(4096)
    def unpacked(packed: str) -> WordDifference:
        where, *sides, count = json.loads(packed)
        en, zh = (
            Wording(sentence, tuple(LoneWord(*word) for word in lone), share)
            for sentence, lone, share in sides
        )
        return WordDifference(where, en, zh, count)


class Agreement(NamedTuple):
    """Two sentences that agree, and the names of their words with a space between each."""

    en: str
    zh: str
    matched: str
    unmatched: str

    def line(self) -> str:
        return "\t".join(self)


class Copy(NamedTuple):
    """The sentence of `side` also stands opposite `original`, which it fits."""

    side: Side
    original: str


class Agreements:
    """The sentences of a page that agree with their counterparts."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._by_sentence: dict[str, list[Agreement]] = defaultdict(list)
        for line in dict.fromkeys(lines):
            agreement = Agreement(*line.split("\t"))
            self._by_sentence[agreement.en].append(agreement)
            self._by_sentence[agreement.zh].append(agreement)

    def copy_in(self, difference: WordDifference) -> Copy | None:
        """Whether a sentence has, elsewhere, a counterpart for each word that it loses here.

        That counterpart must lack a term of the present one, or the two differ only in wording.
        """
        for side, other in (SIDES[::-1], SIDES):
            lost = {word.name for word in difference.on(side).lone}
            added = {w.name for w in difference.on(other).lone if w.is_term or w.has_alternative}
            for it in self._by_sentence.get(sentence_key(difference.on(side).sentence), ()):
                matched = set(it.matched.split())
                if lost <= matched and added - matched - set(it.unmatched.split()):
                    return Copy(side, it.en if side == "zh" else it.zh)
        return None


def confidence(difference: WordDifference, copy: Copy | None) -> float:
    """Set by the kind of evidence; 0 without any."""
    sides = difference.en, difference.zh
    if copy and copy.side == "zh" and difference.lone_count <= FEWEST:
        return 0.9
    if any(word.has_alternative for word in difference.en.lone):
        return 0.8 if difference.lone_count <= _FEW else 0.6
    if copy:
        # One English sentence often serves twice where the Chinese is more exact.
        return 0.6
    unlike = all(it.lone_share >= _MOSTLY_LONE and it.terms()[0].is_term for it in sides)
    return 0.5 if unlike else 0


def sentence_key(sentence: str) -> str:
    """A sentence on one line and without its full stop."""
    return " ".join(sentence.split()).rstrip(".。 ")
