"""Maps English and Chinese words to English stems, by which they are matched."""

from __future__ import annotations

import re
import string
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import Literal

from Stemmer import Stemmer

from doclint.compare.align import dictionary
from doclint.compare.align.tables import glossary, load_weights, prose, required_terms
from doclint.languages.spelling import NAME_PART
from doclint.model.preset import Preset

WordKind = Literal["english", "chinese", "symbol"]

_WORD = re.compile(r"\w+")
_SIGNS = {"<": "less", ">": "greater", "<=": "less equal", ">=": "greater equal", "=": "equal"}
_REMEMBERED = 8192
_LONGEST_ENGLISH = 30
_SHORTEST_MISSPELT = 6
"""A shorter word is one letter away from too many others."""
_SHORTEST_PART = 3
_NEGATING_PREFIXES = ("un", "non")

# What a word costs when Chinese is cut into words. The cheapest cut has few, familiar words.
_TERM_COST = 10
_DICTIONARY_COST = 14
_CHARACTER_COST = 16


@dataclass(slots=True, eq=False)
class Word:
    """A word that carries meaning. It is matched if the other side offers one of its keys."""

    name: str
    """An English word's stem, a Chinese word, or an identifier or number in lower case."""
    kind: WordKind
    keys: frozenset[str]
    offers: frozenset[str]
    """The keys by which it can match a word of the other side: its own, and those it implies."""
    weight: float
    """How much it counts when sentences are compared: more if translations reliably keep it."""
    is_general: bool
    """Whether translations often put it in another way, as the preset says of `use` and `get`."""
    is_term: bool
    """Whether it is a word of the glossary, and no general one."""


class Lexicon:
    """Looks words up in the preset's glossary and in the dictionary."""

    def __init__(self, preset: Preset) -> None:
        settings = prose(preset)
        self._weights = load_weights().words
        self._stop_words = frozenset(word for line in settings.stop_words for word in line.split())
        self._spellings = settings.spellings
        self._terms: dict[str, list[str]] = {word: [] for word in self._stop_words}
        self._entries = [*glossary(preset).items(), *required_terms(preset).items()]
        for english, translations in self._entries:
            for chinese in translations:
                self._terms.setdefault(chinese, []).append(english)
        self._prefixes = {term[:n] for term in self._terms for n in range(1, len(term))}
        self._stem = lru_cache(_REMEMBERED)(Stemmer("english").stemWord)
        self.words = lru_cache(_REMEMBERED)(self._words)
        self._chinese_word = lru_cache(_REMEMBERED)(self._look_up)
        self.synonyms = lru_cache(_REMEMBERED)(self._synonyms)
        self._general = self.keys_in(" ".join([*settings.general_words, *string.digits]))
        self._english = {word for english, _ in self._entries for word in english.lower().split()}
        self._known = set(map(self._key, self._english))

    def keys_in(self, english: str) -> frozenset[str]:
        """The stems of a phrase, without its stop words."""
        tokens = set(_WORD.findall(english.lower())) - self._stop_words
        return frozenset(map(self._key, tokens))

    def glossary_for(self, text: str) -> dict[str, tuple[str, ...]]:
        """The entries of the glossary whose term stands in a text, in either language.

        General words are left out. A required term has only the translations that are accepted.
        """
        stems = self.keys_in(text)
        return {
            english: translations
            for english, translations in self._entries
            if not (keys := self.keys_in(english)) <= self._general
            and (keys <= stems or any(len(word) > 1 and word in text for word in translations))
        }

    def _words(self, token: str) -> tuple[Word, ...]:
        """The words of a run of Chinese, or of any other token. A TeX command has none."""
        if not token.isascii():
            kept = [word for word in self.cut(token) if word not in self._stop_words]
            return tuple(map(self._chinese_word, kept))
        word = None if token[0] == "\\" else self._latin(token)
        return (word,) if word else ()

    def _latin(self, token: str) -> Word | None:
        """An English word, identifier or number; None for a stop word."""
        lower = token.lower()
        if lower in self._stop_words:
            return None
        if token in _SIGNS:
            return self._word(token, "symbol", {self._key(word) for word in _SIGNS[token].split()})
        if token.endswith("()"):
            # A call is never translated: only its own name answers to it.
            named = self._latin(token[:-2])
            return self._word(lower, "symbol", {lower}, named.offers if named else ())
        called = f"{lower}()"
        parts = NAME_PART.findall(token)
        if len(parts) == 1 and token.isalpha() and len(token) > 1:
            stem = self._key(lower)
            if token.isupper():
                # The letters of a layout such as NCHW are often explained one by one.
                return self._word(stem, "symbol", {stem}, (called, *lower))
            if stem not in self._known:
                return self._word(stem, "english", {stem, *self._meant(lower, stem)}, [called])
            return self._word(stem, "english", {stem}, [called], in_glossary=True)
        if token[0].isdigit() and not token[-1].isalpha():
            number = lower.removesuffix(".0")
            return self._word(number, "symbol", {number})
        pieces = {self._key(p.lower()) for p in parts if p.lower() not in self._stop_words}
        return self._word(lower, "symbol", {lower, self._key(lower), *pieces}, [called])

    def _synonyms(self, word: Word) -> frozenset[str]:
        """The stems that share an entry of the glossary with one of a word's."""
        return frozenset().union(*[self._shared_entries.get(key, ()) for key in word.keys])

    @cached_property
    def _shared_entries(self) -> dict[str, set[str]]:
        shared: dict[str, set[str]] = {}
        for phrases in self._terms.values():
            keys = {self._key(phrase) for phrase in phrases if " " not in phrase}
            for key in keys if len(keys) > 1 else ():
                shared.setdefault(key, set()).update(keys)
        return shared

    def _meant(self, lower: str, stem: str) -> set[str]:
        """The known words that an unknown one misspells, negates or is put together from."""
        if not _SHORTEST_MISSPELT <= len(lower) <= _LONGEST_ENGLISH:
            return set()
        for prefix in _NEGATING_PREFIXES:
            if (
                lower.startswith(prefix)
                and (rest := self._key(lower[len(prefix) :])) in self._known
            ):
                return {"not", rest}
        for cut in range(_SHORTEST_PART, len(lower) - _SHORTEST_PART):
            if lower[:cut] in self._english and (rest := self._key(lower[cut:])) in self._known:
                return {self._key(lower[:cut]), rest}
        spellings = chain(_one_letter_less(lower), _one_letter_less(stem))
        return {key for spelling in spellings for key in self._misspelt.get(spelling, ())}

    @cached_property
    def _misspelt(self) -> dict[str, list[str]]:
        """Two words are one slip apart if they are the same but for a letter left out of each."""
        keys: dict[str, list[str]] = {}
        for word in self._english | self._known:
            for spelling in _one_letter_less(word):
                keys.setdefault(spelling, []).append(self._key(word))
        return keys

    def cut(self, run: str) -> list[str]:
        """Cut a run of Chinese characters into words, preferring those of the glossary."""
        if run in self._terms:
            return [run]
        known, terms, prefixes = dictionary.entries(), self._terms, self._prefixes
        size = len(run)
        costs, ends = [0] * (size + 1), [0] * size
        for start in range(size - 1, -1, -1):
            piece, end = run[start], start + 1
            best = costs[end] + (_TERM_COST if piece in terms else _CHARACTER_COST)
            ends[start] = end
            while end < size and (end - start < dictionary.LONGEST or piece in prefixes):
                piece += run[end]
                end += 1
                cost = _TERM_COST if piece in terms else _DICTIONARY_COST if piece in known else 0
                if cost and cost + costs[end] < best:
                    best, ends[start] = cost + costs[end], end
            costs[start] = best
        words, start = [], 0
        while start < size:
            words.append(run[start : ends[start]])
            start = ends[start]
        return words

    def _look_up(self, chinese: str) -> Word:
        phrases = [*self._terms.get(chinese, ())]
        own = self.keys_in(" ".join(phrases))
        if len(chinese) > 1 or not phrases:
            phrases += dictionary.senses(chinese)
        # A compound also means its parts: known terms always, lone characters for want of better.
        shortest = 2 if chinese in self._terms else 1
        for size in range(shortest, len(chinese)):
            for start in range(len(chinese) - size + 1):
                phrases += self._terms.get(chinese[start : start + size], ())
        if "not" in self._terms.get(chinese[0], ()):
            phrases.append("not")
        word = self._word(chinese, "chinese", self.keys_in(" ".join(phrases)))
        if own:
            # The dictionary's many senses say less of a word than its entries in the glossary.
            word.is_general = self._are_general(own) or len(chinese) == 1
            word.is_term = not word.is_general
        return word

    def _are_general(self, keys: frozenset[str]) -> bool:
        return 2 * len(keys & self._general) > len(keys)

    def _key(self, lower: str) -> str:
        spelt = self._spellings.get(lower, lower)
        return str(self._stem(spelt)) if 2 < len(spelt) <= _LONGEST_ENGLISH else spelt

    def _word(
        self,
        name: str,
        kind: WordKind,
        keys: Iterable[str],
        implied: Iterable[str] = (),
        *,
        in_glossary: bool = False,
    ) -> Word:
        own, weight = frozenset(keys), self._weights.get(name, _usual_weight(name, kind))
        offers = own.union(implied) if implied else own
        general = self._are_general(own)
        return Word(name, kind, own, offers, weight, general, in_glossary and not general)


def _one_letter_less(word: str) -> list[str]:
    """A long word itself, and what is left of it without any one letter after its first."""
    if len(word) < _SHORTEST_MISSPELT:
        return []
    return [word, *[word[:at] + word[at + 1 :] for at in range(1, len(word))]]


def _usual_weight(name: str, kind: WordKind) -> float:
    """The weight of a word that training did not meet often enough."""
    if len(name) == 1:
        return 0.4
    return 0.7 if kind == "symbol" else 1.0
