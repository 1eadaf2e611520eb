"""Which links of a pair agree, and which may have a word changed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from doclint.compare.align.clauses import (
    SentenceReader,
    WeightedSentence,
    keys_of,
    unmatched,
    unmatched_weight,
)
from doclint.compare.align.lexicon import Lexicon, Word
from doclint.compare.align.tables import glossary, prose
from doclint.compare.terms.differences import (
    FEWEST,
    Agreement,
    LoneWord,
    WordDifference,
    Wording,
    sentence_key,
)
from doclint.model.pair import Pair
from doclint.model.preset import Preset

_LONGEST_AGREED = 200
_MOST_UNMATCHED = 0.3
"""Of the matched words of two sentences that agree."""
_REMEMBERED = 4096


class LinkWords(NamedTuple):
    """The unmatched words of two linked sentences, without identifiers and numbers."""

    agreement: str
    """The line of an `Agreement`, if they agree."""
    en: list[Word]
    zh: list[Word]


class DifferingLink(NamedTuple):
    difference: WordDifference
    en: WeightedSentence
    zh: WeightedSentence


class DifferenceFinder:
    def __init__(self, preset: Preset) -> None:
        self.reader = preset.derive(SentenceReader)
        self._lexicon = self.reader.lexicon
        self._alternatives = _alternatives(preset, self._lexicon)
        self._links: dict[tuple[str, str], LinkWords] = {}

    def read(self, pair: Pair) -> tuple[list[str], list[DifferingLink]]:
        """The agreements and the differences of the links that have one sentence on each side."""
        units = {u.sentence: u for doc in (pair.en, pair.zh) for u in self.reader.units(doc)}
        at_place: dict[tuple[str, str], list[WeightedSentence]] = defaultdict(list)
        for unit in units.values():
            at_place[unit.passage.where, unit.sentence.span.side].append(unit)
        agreements: list[str] = []
        differing: list[DifferingLink] = []
        for link in pair.alignment:
            if len(link.en) != 1 or len(link.zh) != 1 or link.en_where != link.zh_where:
                continue
            en, zh = units[link.en[0]], units[link.zh[0]]
            if en.words and zh.words:
                words = self._link_words(en, zh)
                if words.agreement:
                    agreements.append(words.agreement)
                if words.en and words.zh and en.is_prose and zh.is_prose:
                    around = at_place[link.en_where, "en"], at_place[link.en_where, "zh"]
                    differing += self._differing(pair.name, en, zh, words, around)
        return agreements, differing

    def _link_words(self, en: WeightedSentence, zh: WeightedSentence) -> LinkWords:
        texts = en.sentence.plain.value, zh.sentence.plain.value
        key = en.kept + texts[0], zh.kept + texts[1]
        if key not in self._links:
            if len(self._links) > _REMEMBERED:
                self._links.clear()
            english = [word for word in en.words if word.kind == "english"]
            chinese = [word for word in zh.words if word.kind == "chinese"]
            lost_en, lost_zh = unmatched(english, zh.offers), unmatched(chinese, en.offers)
            lost, agreement = lost_en + lost_zh, ""
            most = min(FEWEST, _MOST_UNMATCHED * (len(english) + len(chinese) - len(lost)))
            if len(lost) <= most and len(texts[0]) <= _LONGEST_AGREED:
                agreement = Agreement(
                    sentence_key(texts[0]),
                    sentence_key(texts[1]),
                    " ".join([word.name for word in english + chinese if word not in lost]),
                    " ".join([word.name for word in lost]),
                ).line()
            self._links[key] = LinkWords(agreement, lost_en, lost_zh)
        return self._links[key]

    def _differing(
        self,
        api: str,
        en: WeightedSentence,
        zh: WeightedSentence,
        words: LinkWords,
        around: tuple[list[WeightedSentence], list[WeightedSentence]],
    ) -> Iterator[DifferingLink]:
        """A word that a neighbouring sentence translates has only moved, and is not lone."""
        if not _may_differ(words.en, words.zh):
            return
        en_keys, zh_keys = (self._keys_at(units) for units in around)
        lone_en, lone_zh = unmatched(words.en, zh_keys), unmatched(words.zh, en_keys)
        if not _may_differ(lone_en, lone_zh):
            return
        classes = [part for part in api.split(".") if part[:1].isupper()]
        implied = keys_of(self.reader.words(" ".join(classes)))
        english = self._wording(en, lone_en, zh, lone_zh, implied)
        chinese = self._wording(zh, lone_zh, en, lone_en, implied)
        count = len(lone_en) + len(lone_zh)
        yield DifferingLink(WordDifference(en.passage.where, english, chinese, count), en, zh)

    def _keys_at(self, units: list[WeightedSentence]) -> frozenset[str]:
        entry = units[0].passage.entry
        types = self.reader.words(entry.type.value) if entry and entry.type else ()
        return keys_of([*units, *types])

    def _wording(
        self,
        own: WeightedSentence,
        lone: list[Word],
        other: WeightedSentence,
        opposite: list[Word],
        implied: frozenset[str],
    ) -> Wording:
        words = []
        for word in lone:
            excluded = any(self._are_alternatives(word, it) for it in opposite)
            if excluded or not word.is_general:
                is_term = word.is_term and word.keys.isdisjoint(implied)
                is_term = is_term and self._lexicon.synonyms(word).isdisjoint(other.offers)
                words.append(LoneWord(word.name, is_term, excluded))
        share = unmatched_weight(own.words, other.offers) / own.weight
        return Wording(own.sentence.plain.value, tuple(words), round(share, 2))

    def _are_alternatives(self, one: Word, other: Word) -> bool:
        """A word counts inside a longer one, as 编码 in 编码器, but a character does not: 衰减."""
        english, chinese = (one, other) if one.kind == "english" else (other, one)
        return any(
            word == chinese.name or (len(word) > 1 and word in chinese.name)
            for word in self._alternatives.get(english.name, ())
        )


def _may_differ(en: list[Word], zh: list[Word]) -> bool:
    """Whether each side has a term, or one of very few words that is no general word."""
    if len(en) + len(zh) <= FEWEST:
        return not (all(w.is_general for w in en) or all(w.is_general for w in zh))
    return any(w.is_term for w in en) and any(w.is_term for w in zh)


def _alternatives(preset: Preset, lexicon: Lexicon) -> dict[str, set[str]]:
    """For an English stem, the Chinese words that exclude it.

    Only the first translation of each alternative counts: the later ones have other meanings too.
    """
    translations = glossary(preset)
    excluded: dict[str, set[str]] = defaultdict(set)
    for line in prose(preset).alternatives:
        for one, other in permutations(line.split(), 2):
            for key in lexicon.keys_in(one):
                excluded[key].update(translations.get(other, ())[:1])
    return excluded
