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

_FEW, _FEWEST = 5, 3
"""Numbers of lone words in both sentences together."""
_TELLING = 0.8
"""The least reliability of a word by which a sentence is seen to be a copy."""


class LoneWord(NamedTuple):
    """A word that the other language has nowhere at its place."""

    name: str
    weight: float
    reliability: float
    is_term: bool
    has_synonym: bool
    """Whether the glossary has a word for both it and a word of the other sentence."""
    has_alternative: bool
    """Whether the other sentence has, in its place, another word of the same kind."""
    stands_for_term: bool
    """Whether it and a lone term of the other sentence stand beside the same word."""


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
    """The lone words that the project's own terms do not explain, as reliable as it shows them."""
    copy: Copy | None
    features: Features

    @property
    def confidence(self) -> float:
        """The estimated chance that a bilingual reader finds the two sentences to differ."""
        return confidence(self.features, load_weights().differences) if self.features else 0.0


def rate(difference: WordDifference, usage: Usage) -> RatedDifference:
    en, zh = (
        _unexplained(difference.en, difference.zh, usage),
        _unexplained(difference.zh, difference.en, usage),
    )
    if not (terms_among(en) and terms_among(zh)):
        return RatedDifference(en, zh, None, {})
    copy = _copy(difference, {"en": en, "zh": zh}, usage)
    features = features_of(difference, en, zh)
    features["the project's looseness"] = 10 * (usage.looseness - USUAL_LOOSENESS)
    features["fits another sentence"] = copy is not None
    features["the Chinese fits another sentence"] = copy is not None and copy.side == "zh"
    features["one term for another, both well known"] = _replacement(en, zh, usage.is_well_known)
    return RatedDifference(en, zh, copy, features)


def best_confidence(difference: WordDifference) -> float:
    """About the most that the rest of a project can make of a difference.

    A run of a few APIs must read the whole project to judge one, so the others are dropped at once.
    """
    en, zh = list(difference.en.lone), list(difference.zh.lone)
    if not (terms_among(en) and terms_among(zh)):
        return 0.0
    features = features_of(difference, en, zh)
    may_be_copy = bool(_telling_terms(en) and _telling_terms(zh))
    features["fits another sentence"] = features["the Chinese fits another sentence"] = may_be_copy
    features["one term for another, both well known"] = _replacement(en, zh, lambda _: True)
    return confidence(features, load_weights().differences)


def terms_among(lone: list[LoneWord]) -> list[LoneWord]:
    """A word with a synonym in the other sentence may just be put differently."""
    return [
        word for word in lone if word.has_alternative or (word.is_term and not word.has_synonym)
    ]


def _replacement(en: list[LoneWord], zh: list[LoneWord], accepts: Callable[[str], bool]) -> bool:
    """Whether the sentences agree but for an accepted term that stands for another."""
    return len(en) + len(zh) <= _FEWEST and all(
        any(word.stands_for_term and accepts(word.name) for word in terms_among(lone))
        for lone in (en, zh)
    )


def _telling_terms(lone: list[LoneWord]) -> set[str]:
    return {word.name for word in lone if word.is_term and word.reliability >= _TELLING}


def _unexplained(own: Wording, other: Wording, usage: Usage) -> list[LoneWord]:
    opposite = [word.name for word in other.lone]
    return [
        LoneWord(word.name, word.weight, usage.reliability(word.name, word.reliability), *word[3:])
        for word in own.lone
        if word.has_alternative or usage.terms(word.name).keys().isdisjoint(opposite)
    ]


def _copy(
    difference: WordDifference, lone: dict[Side, list[LoneWord]], usage: Usage
) -> Copy | None:
    """Whether one of the sentences has, elsewhere, a counterpart for each term that it loses here.

    That counterpart must lack a term of the present one, or the two only differ in their wording.
    """
    terms = {side: _telling_terms(words) for side, words in lone.items()}
    if not terms["en"] or not terms["zh"]:
        return None
    for side, other in (SIDES[::-1], SIDES):
        for translation in usage.agreed(difference.on(side).sentence):
            lost = {*translation.lost_en.split(), *translation.lost_zh.split()}
            if lost.isdisjoint(terms[side]) and terms[other] - lost - {*translation.kept.split()}:
                return Copy(side, translation.en if side == "zh" else translation.zh)
    return None


def features_of(difference: WordDifference, en: list[LoneWord], zh: list[LoneWord]) -> Features:
    """The measures that need no other pair. A changed word shows on both sides, so most of them
    take the lesser of the two."""
    shares, best, terms = [], [], []
    for wording, lone in ((difference.en, en), (difference.zh, zh)):
        weight = sum([word.weight for word in lone]) + wording.lone_symbols
        shares.append(weight / wording.weight)
        best.append(max([word.reliability for word in terms_among(lone)]))
        terms.append([word.reliability for word in terms_among(lone)])
    alternatives = any(word.has_alternative for word in en)
    return {
        "bias": 1.0,
        "lesser share of lone words": min(shares),
        "greater share of lone words": max(shares),
        "reliability of the lesser term": min(best),
        "English terms": math.log1p(sum(terms[0])),
        "Chinese terms": math.log1p(sum(terms[1])),
        "alternatives": alternatives,
        "alternatives, and few other lone words": alternatives and len(en) + len(zh) <= _FEW,
        "one term for another": _replacement(en, zh, lambda _: True),
        "unequal lengths": abs(math.log(difference.en.length / difference.zh.length)),
        "size": math.log(difference.en.weight + difference.zh.weight),
    }
