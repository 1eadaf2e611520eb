"""Phrases whose two parts cannot change places, such as "from X to Y" and 从 X 到 Y."""

from __future__ import annotations

import re
from functools import cache, cached_property
from typing import NamedTuple

from doclint.compare.facts.negation import clause_stretches, reverses
from doclint.compare.facts.prose import Mention, Prose
from doclint.languages import chinese, english
from doclint.languages.wordlists import any_of, any_word, pattern, words
from doclint.model.text import Side

_LONGEST_CLAUSE = 200


class Direction(NamedTuple):
    """`x` and `y` are the texts in the two roles of a relation. One of them may be empty."""

    x: str
    y: str
    negated: bool


class _Phrase:
    """A phrase of a language's `DIRECTIONS`: words before, between and after its two parts."""

    def __init__(self, phrase: str) -> None:
        lead, self._first, middle, self._second, tail = re.split("([XY])", phrase)
        self._lead, self._middle, self._tail = words(lead), words(middle), words(tail)
        self._required = [listed for listed in (self._lead, self._tail, self._middle) if listed]

    def may_stand_in(self, prose: Prose) -> bool:
        return all(prose.mentions(*listed) for listed in self._required)

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        start = f".*?{any_word(self._lead)}" if self._lead else ""
        end = f"{any_word(self._tail)}.*" if self._tail else ""
        middle = any_word(self._middle, but=chinese.NOT_DIRECTIONS)
        parts = f"(?P<{self._first}>.*?){middle}(?P<{self._second}>.*)"
        return pattern(start + parts + end)


@cache
def _phrases(side: Side, relation: str) -> list[_Phrase]:
    table = english.DIRECTIONS if side == "en" else chinese.DIRECTIONS
    return [_Phrase(phrase) for phrase in table[relation]]


_RELATION_OF_WORD = {
    word: relation
    for relation, phrases in chinese.DIRECTIONS.items()
    for phrase in phrases
    for word in words(re.split("[XY]", phrase)[1])
}
_CHINESE_MIDDLE = pattern(any_of(_RELATION_OF_WORD))


def possible_relations(en: Prose, zh: Prose) -> list[str]:
    """The relations that both texts may state. It is far cheaper than `directions`."""
    hinted = {_RELATION_OF_WORD[word] for word in _CHINESE_MIDDLE.findall(zh.lower)}
    return [
        relation
        for relation in sorted(hinted)
        if all(any(it.may_stand_in(p) for it in _phrases(p.side, relation)) for p in (zh, en))
    ]


def directions(prose: Prose, relation: str) -> list[Mention[Direction]]:
    """One for each clause that states the relation, and only one way round."""
    found = []
    patterns = [it.pattern for it in _phrases(prose.side, relation) if it.may_stand_in(prose)]
    for start, end in prose.read(clause_stretches) if patterns else ():
        if end - start > _LONGEST_CLAUSE:
            continue
        matches = [match for it in patterns if (match := it.match(prose.lower, start, end))]
        if len({match.start("X") < match.start("Y") for match in matches}) == 1:
            match = matches[0]
            x, y = match["X"].strip(), match["Y"].strip()
            # "The folder to copy to" has lost a part, while "before sorting" needs only one.
            if (x and y) or relation != "transfer":
                direction = Direction(x, y, reverses(match[0]))
                found.append(Mention(direction, end - len(match[0].lstrip()), end))
    return found
