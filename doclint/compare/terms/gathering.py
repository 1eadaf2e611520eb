"""What one pair shows of a project's terms, and which of its links may have a word changed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from doclint.compare.align.clauses import SentenceReader, WeightedSentence, keys_of, unmatched
from doclint.compare.align.lexicon import Lexicon, Word
from doclint.compare.align.tables import glossary, prose
from doclint.compare.terms.differences import FEWEST, LoneWord, WordDifference, Wording
from doclint.compare.terms.usage import Translation, sentence_key
from doclint.model.pair import Pair
from doclint.model.preset import Preset

_LONGEST_AGREED = 200
_REMEMBERED = 30_000


class LinkWords(NamedTuple):
    """The unmatched words of two linked sentences, without identifiers and numbers."""

    evidence: str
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
        """The evidence and the differences of the links that have one sentence on each side."""
        units = {u.sentence: u for doc in (pair.en, pair.zh) for u in self.reader.units(doc)}
        at_place: dict[tuple[str, str], list[WeightedSentence]] = defaultdict(list)
        for unit in units.values():
            at_place[unit.passage.where, unit.sentence.span.side].append(unit)
        evidence: list[str] = []
        differing: list[DifferingLink] = []
        for link in pair.alignment:
            if len(link.en) != 1 or len(link.zh) != 1 or link.en_where != link.zh_where:
                continue
            en, zh = units[link.en[0]], units[link.zh[0]]
            if en.words and zh.words:
                words = self._link_words(en, zh)
                evidence.append(words.evidence)
                if _may_differ(words.en, words.zh) and en.is_prose and zh.is_prose:
                    around = at_place[link.en_where, "en"], at_place[link.en_where, "zh"]
                    differing += self._differing(pair.name, en, zh, words, around)
        return evidence, differing

    def _link_words(self, en: WeightedSentence, zh: WeightedSentence) -> LinkWords:
        texts = en.sentence.plain.value, zh.sentence.plain.value
        key = en.kept + texts[0], zh.kept + texts[1]
        if key not in self._links:
            if len(self._links) > _REMEMBERED:
                self._links.clear()
            kept: list[str] = []
            lost: tuple[list[Word], list[Word]] = [], []
            for own, other, kind, gone in (
                (en, zh, "english", lost[0]),
                (zh, en, "chinese", lost[1]),
            ):
                for word in own.words:
                    if word.kind != kind:
                        continue
                    if word.keys.isdisjoint(other.offers):
                        gone.append(word)
                    else:
                        kept.append(word.name)
            agreed = len(lost[0]) + len(lost[1]) <= FEWEST and len(texts[0]) <= _LONGEST_AGREED
            translation = Translation(
                " ".join(kept),
                " ".join([word.name for word in lost[0]]),
                " ".join([word.name for word in lost[1]]),
                *(map(sentence_key, texts) if agreed else ()),
            )
            self._links[key] = LinkWords(translation.line(), *lost)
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
        en_keys, zh_keys = (self._keys_at(units) for units in around)
        lone_en, lone_zh = unmatched(words.en, zh_keys), unmatched(words.zh, en_keys)
        if not _may_differ(lone_en, lone_zh):
            return
        classes = [part for part in api.split(".") if part[:1].isupper()]
        implied = keys_of(self.reader.words(" ".join(classes)))
        yield DifferingLink(
            WordDifference(
                en.passage.where,
                self._wording(en, lone_en, zh, lone_zh, zh_keys, implied),
                self._wording(zh, lone_zh, en, lone_en, en_keys, implied),
            ),
            en,
            zh,
        )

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
        other_keys: frozenset[str],
        implied: frozenset[str],
    ) -> Wording:
        synonyms = self._lexicon.synonyms
        words = [
            LoneWord(
                word.name,
                word.weight,
                word.reliability,
                word.is_term,
                word.is_general,
                not (word.keys.isdisjoint(implied) and synonyms(word).isdisjoint(other.offers)),
                any(self._are_alternatives(word, it) for it in opposite),
                not word.is_general and _stands_for_term(own, word, other, opposite),
            )
            for word in lone
        ]
        symbols = [w.weight for w in unmatched(own.words, other_keys) if w.kind == "symbol"]
        return Wording(own.sentence.plain.value, tuple(words), sum(symbols), own.weight, own.length)

    def _are_alternatives(self, one: Word, other: Word) -> bool:
        english, chinese = (one, other) if one.kind == "english" else (other, one)
        return any(word in chinese.name for word in self._alternatives.get(english.name, ()))


def _may_differ(en: list[Word], zh: list[Word]) -> bool:
    """Whether each side has a term, or one of very few words that may be a term of the project."""
    if len(en) + len(zh) <= FEWEST:
        return not (all(w.is_general for w in en) or all(w.is_general for w in zh))
    return any(w.is_term for w in en) and any(w.is_term for w in zh)


def _stands_for_term(
    own: WeightedSentence, word: Word, other: WeightedSentence, opposite: list[Word]
) -> bool:
    """Whether a lone word of the other sentence, and no general one, has the same neighbour."""
    if len(own.words) == len(other.words) == 1:
        return True
    beside = _keys_beside(own, word)
    return any(not (it.is_general or beside.isdisjoint(_keys_beside(other, it))) for it in opposite)


def _keys_beside(unit: WeightedSentence, word: Word) -> frozenset[str]:
    """Those of the words on each side of it, up to the first that is no general word."""
    at, beside = unit.words.index(word), []
    for words in (reversed(unit.words[:at]), unit.words[at + 1 :]):
        for neighbour in words:
            beside.append(neighbour)
            if not neighbour.is_general:
                break
    return keys_of(beside)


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
