"""A linked pair in which each sentence has words that the other lacks, and how sure that is.

Nothing here needs the dictionary, so a run whose pairs are all cached does not load it.
"""

from __future__ import annotations

import json
import math
from collections.abc import Callable
from typing import NamedTuple

from doclint.compare.align.tables import Features, confidence, load_weights
from doclint.compare.terms.usage import USUAL_LOOSENESS, Usage
from doclint.model.text import SIDES, Side

WELL_KNOWN = "one term for another, both well known"
COPY = "a sentence fits another"
CHINESE_COPY = "one term for another, and the Chinese fits another sentence"

_FEW, FEWEST = 5, 3
"""Numbers of lone words in both sentences together."""
_MOSTLY_MATCHED = 0.45
"""With a greater share of lone words, too little is left to show that one stands for another."""
_TELLING = 0.8
"""The least reliability of a word by which a sentence is seen to be a copy."""


class LoneWord(NamedTuple):
    """A word that the other language has nowhere at its place."""

    name: str
    weight: float
    reliability: float
    is_term: bool
    is_general: bool
    is_implied: bool
    """Whether the other sentence has a synonym of it, or the name of the class has it."""
    has_alternative: bool
    """Whether the other sentence has, in its place, another word of the same kind."""
    stands_for_term: bool
    """Whether it and a lone word of the other sentence stand beside the same word."""


class Wording(NamedTuple):
    """One side of a difference."""

    sentence: str
    lone: tuple[LoneWord, ...]
    lone_symbols: float
    """The weight of the identifiers and numbers that the other language lacks."""
    weight: float
    length: int


class WordDifference(NamedTuple):
    where: str
    en: Wording
    zh: Wording

    def on(self, side: Side) -> Wording:
        return self.en if side == "en" else self.zh

    def packed(self) -> str:
        return json.dumps(self, ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def unpacked(cls, packed: str) -> WordDifference:
        where, *sides = json.loads(packed)
        en, zh = (
            Wording(sentence, tuple(LoneWord(*word) for word in lone), *rest)
            for sentence, lone, *rest in sides
        )
        return cls(where, en, zh)


class Copy(NamedTuple):
    """The sentence of `side` also stands opposite `original`, which it fits."""

    side: Side
    original: str


class RatedDifference(NamedTuple):
    en: list[LoneWord]
    zh: list[LoneWord]
    copy: Copy | None
    features: Features

    @property
    def confidence(self) -> float:
        """The estimated chance that a bilingual reader finds the two sentences to differ."""
        return confidence(self.features, load_weights().differences) if self.features else 0.0


def rate(difference: WordDifference, usage: Usage) -> RatedDifference:
    """The words of the result are the terms in dispute. It has no features if a side has none."""
    en = _unexplained(difference.en, difference.zh, usage)
    zh = _unexplained(difference.zh, difference.en, usage)
    copy = _copy(difference, {"en": en, "zh": zh}, usage)
    if copy:
        # The counterpart that it fits shows that the copied sentence's words are translated.
        en, zh = (_as_terms(en), zh) if copy.side == "en" else (en, _as_terms(zh))
    if not (_terms(en) and _terms(zh)):
        return RatedDifference([], [], None, {})
    features = _features(difference, en, zh, copy.side if copy else None, usage.is_well_known)
    features["the project's looseness"] = 10 * (usage.looseness - USUAL_LOOSENESS)
    return RatedDifference(_terms(en), _terms(zh), copy, features)


def best_confidence(difference: WordDifference) -> float:
    """About the most that the rest of a project can make of a difference.

    A run of a few APIs must read the whole project to judge one, so the others are dropped at once.
    """
    en, zh = list(difference.en.lone), list(difference.zh.lone)
    if len(en) + len(zh) <= FEWEST:
        en, zh = _as_terms(en), _as_terms(zh)
    if not (_terms(en) and _terms(zh)):
        return 0.0
    features = _features(difference, en, zh, "zh", lambda _: True)
    return confidence(features, load_weights().differences)


def _terms(lone: list[LoneWord]) -> list[LoneWord]:
    """A word that is implied may just be put differently, or be left out."""
    return [w for w in lone if w.has_alternative or (w.is_term and not w.is_implied)]


def _as_terms(lone: list[LoneWord]) -> list[LoneWord]:
    return [word._replace(is_term=not word.is_general) for word in lone]


def _unexplained(own: Wording, other: Wording, usage: Usage) -> list[LoneWord]:
    """The lone words that are no terms of the project for each other, as the project knows them."""
    opposite = [word.name for word in other.lone]
    return [
        word._replace(
            reliability=usage.reliability(word.name, word.reliability),
            is_term=word.is_term or (not word.is_general and usage.is_well_known(word.name)),
        )
        for word in own.lone
        if word.has_alternative or usage.terms(word.name).keys().isdisjoint(opposite)
    ]


def _copy(
    difference: WordDifference, lone: dict[Side, list[LoneWord]], usage: Usage
) -> Copy | None:
    """Whether one of the sentences has, elsewhere, a counterpart for each word that it loses here.

    That counterpart must lack a term of the present one, or the two only differ in their wording.
    """
    for side, other in (SIDES[::-1], SIDES):
        if agreed := usage.agreed(difference.on(side).sentence):
            lost = {word.name for word in _terms(_as_terms(lone[side]))}
            added = {word.name for word in _terms(lone[other]) if word.reliability >= _TELLING}
            for link in agreed:
                if lost and lost <= link.matched and added - link.matched - link.unmatched:
                    return Copy(side, link.en if side == "zh" else link.zh)
    return None


def _features(
    difference: WordDifference,
    en: list[LoneWord],
    zh: list[LoneWord],
    copied: Side | None,
    is_well_known: Callable[[str], bool],
) -> Features:
    """A changed word shows on both sides, so several measures take the lesser of the two."""
    shares, terms, replacing = [], [], []
    for wording, lone in ((difference.en, en), (difference.zh, zh)):
        weight = sum([word.weight for word in lone]) + wording.lone_symbols
        shares.append(weight / wording.weight)
        terms.append([word.reliability for word in _terms(lone)])
        replacing.append([word.name for word in _terms(lone) if word.stands_for_term])
    count, alternatives = len(en) + len(zh), any(word.has_alternative for word in en)
    replaced = count <= FEWEST and all(replacing)
    well_known = replaced and all(any(map(is_well_known, names)) for names in replacing)
    well_known = well_known and min(shares) < _MOSTLY_MATCHED
    return {
        "bias": 1.0,
        "lesser share of lone words": min(shares),
        "greater share of lone words": max(shares),
        "reliability of the lesser term": min(map(max, terms)),
        "English terms": math.log1p(sum(terms[0])),
        "Chinese terms": math.log1p(sum(terms[1])),
        "unequal lengths": abs(math.log(difference.en.length / difference.zh.length)),
        "size": math.log(difference.en.weight + difference.zh.weight),
        "alternatives": alternatives,
        "alternatives, and few other lone words": alternatives and count <= _FEW,
        "one term for another": replaced,
        WELL_KNOWN: well_known,
        COPY: copied is not None,
        CHINESE_COPY: replaced and copied == "zh" and not well_known,
    }
