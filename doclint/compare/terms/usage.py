"""How a project translates its words, counted over its own linked sentences."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

USUAL_LOSS = 0.25
"""The share of its uses in which a translation drops a word of reliability 1."""
USUAL_LOOSENESS = 0.15
"""The share of all words that translations drop."""

_PRIOR_USES = 8
"""A word's reliability in other projects counts as much as so many uses in this one."""
_PRIOR_WORDS = 500
_FEWEST_USES = 4
_RARE_LOSS = 0.1
_FEWEST_TOGETHER = 3
_LEAST_OF_LOSSES = 0.4
_LEAST_OF_USES = 0.3
_MOST_UNMATCHED = 0.3
_MOST_LOST = 6
"""A link with more unmatched words does not show which of them belong together."""


class Translation(NamedTuple):
    """A sentence and its counterpart, as a line of evidence. Words are parted by spaces."""

    kept: str
    """The words of both sentences that the glossary and the dictionary match."""
    lost_en: str
    lost_zh: str
    en: str = ""
    zh: str = ""
    """The sentences themselves, if they have few unmatched words."""

    def line(self) -> str:
        return "\t".join(self)


class AgreedLink(NamedTuple):
    en: str
    zh: str
    matched: set[str]
    """The words that the glossary, the dictionary or the project's own terms match."""
    unmatched: set[str]


class Usage:
    """Sentences with the same words count once, so that a copied mistake does not become a term."""

    def __init__(self, lines: Iterable[str] = ()) -> None:
        rows = [line.split("\t") for line in dict.fromkeys(lines)]
        distinct = dict.fromkeys([(row[0], row[1], row[2]) for row in rows])
        self._kept = Counter(" ".join([row[0] for row in distinct]).split())
        losses = [(en.split(), zh.split()) for _, en, zh in distinct if en or zh]
        self._lost = Counter(chain.from_iterable(chain.from_iterable(losses)))
        self._opposite: dict[str, list[list[str]]] = defaultdict(list)
        for en, zh in losses:
            if en and zh and len(en) + len(zh) <= _MOST_LOST:
                for word in en:
                    self._opposite[word].append(zh)
                for word in zh:
                    self._opposite[word].append(en)
        self._agreed: dict[str, list[list[str]]] = defaultdict(list)
        for row in rows:
            if row[3]:
                self._agreed[row[3]].append(row)
                self._agreed[row[4]].append(row)
        self._terms: dict[str, dict[str, int]] = {}
        lost, words = self._lost.total(), self._lost.total() + self._kept.total()
        self.looseness = (lost + USUAL_LOOSENESS * _PRIOR_WORDS) / (words + _PRIOR_WORDS)
        """The share of all words that have no match."""

    def terms(self, word: str) -> dict[str, int]:
        """The project's own translations of a word, which no dictionary has, with their counts."""
        if word not in self._terms:
            together = Counter(chain.from_iterable(self._opposite.get(word, ())))
            self._terms[word] = {
                other: count
                for other, count in together.items()
                if count >= _FEWEST_TOGETHER
                and count >= _LEAST_OF_LOSSES * max(self._lost[word], self._lost[other])
                and count >= _LEAST_OF_USES * min(self._uses(word), self._uses(other))
            }
        return self._terms[word]

    def reliability(self, word: str, elsewhere: float) -> float:
        """How reliably the project keeps a word, apart from one sentence that has lost it.

        `elsewhere` is its reliability in other projects, which decides where this one is small.
        """
        lost, uses = self._other_losses(word), max(0, self._uses(word) - 1)
        share = (lost + _PRIOR_USES * USUAL_LOSS**elsewhere) / (uses + _PRIOR_USES)
        return math.log(share, USUAL_LOSS)

    def is_well_known(self, word: str) -> bool:
        """Whether the project uses a word in several other sentences, and hardly ever drops it."""
        uses = self._uses(word) - 1
        return uses >= _FEWEST_USES and self._other_losses(word) <= _RARE_LOSS * uses

    def _other_losses(self, word: str) -> int:
        return max(0, self._lost[word] - sum(self.terms(word).values()) - 1)

    def agreed(self, sentence: str) -> list[AgreedLink]:
        """The links in which a sentence of either language agrees with its counterpart."""
        links = []
        for kept, lost_en, lost_zh, en, zh in self._agreed.get(sentence_key(sentence), ()):
            lost = {*lost_en.split(), *lost_zh.split()}
            unmatched = {word for word in lost if lost.isdisjoint(self.terms(word))}
            matched = {*kept.split(), *lost} - unmatched
            if len(unmatched) <= _MOST_UNMATCHED * len(matched):
                links.append(AgreedLink(en, zh, matched, unmatched))
        return links

    def _uses(self, word: str) -> int:
        return self._kept[word] + self._lost[word]


def sentence_key(sentence: str) -> str:
    """A sentence on one line and without its full stop, as the evidence has it."""
    return " ".join(sentence.split()).rstrip(".。 ")
