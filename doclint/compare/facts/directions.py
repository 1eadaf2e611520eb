"""Phrases whose two parts cannot change places, such as "from X to Y" and 从 X 到 Y."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from doclint.compare.facts.negation import clause_stretches, reverses
from doclint.compare.facts.prose import Mention, Prose
from doclint.languages import chinese, english
from doclint.languages.wordlists import any_of, any_word, pattern, words

_PHRASES = {"en": english.DIRECTIONS, "zh": chinese.DIRECTIONS}
_LONGEST_CLAUSE = 200


class Direction(NamedTuple):
    """`x` and `y` are the texts in the two roles of a relation. One of them may be empty."""

    x: str
    y: str
    negated: bool


@cache
def _pattern(phrase: str) -> re.Pattern[str]:
    lead, first, middle, second, tail = re.split("([XY])", phrase)
    start = f".*?{any_word(words(lead))}" if lead else ""
    end = f"{any_word(words(tail))}.*" if tail else ""
    return pattern(f"{start}(?P<{first}>.*?){any_word(words(middle))}(?P<{second}>.*){end}")


@cache
def _chinese_words() -> dict[str, re.Pattern[str]]:
    """By relation, a pattern for what stands between X and Y."""
    return {
        relation: pattern(any_of(*(words(re.split("[XY]", it)[1]) for it in phrases)))
        for relation, phrases in chinese.DIRECTIONS.items()
    }


def possible_relations(zh: Prose) -> list[str]:
    """The relations that a Chinese text may state. It is far cheaper than `directions`."""
    return [relation for relation, middle in _chinese_words().items() if middle.search(zh.lower)]


def directions(prose: Prose, relation: str) -> list[Mention[Direction]]:
    """One for each clause that states the relation, and only one way round."""
    found = []
    phrases = _PHRASES[prose.side][relation]
    for start, end in prose.read(clause_stretches):
        if end - start > _LONGEST_CLAUSE:
            continue
        matches = [m for it in phrases if (m := _pattern(it).match(prose.lower, start, end))]
        if len({match.start("X") < match.start("Y") for match in matches}) == 1:
            match = matches[0]
            direction = Direction(match["X"].strip(), match["Y"].strip(), reverses(match[0]))
            found.append(Mention(direction, start + len(match[0]) - len(match[0].lstrip()), end))
    return found
