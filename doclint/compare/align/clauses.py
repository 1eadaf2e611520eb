"""A sentence as clauses of weighted words, with its stock wording left out."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from doclint.compare.align.lexicon import Lexicon, Word
from doclint.compare.align.tables import prose
from doclint.compare.defaults.stated import stated_in
from doclint.compare.facts.prose import blanked
from doclint.config.dialect import marks_of
from doclint.languages.characters import HAN
from doclint.model.doc import PAIRS_AT_ONCE, Block, Doc, Passage, Sentence, walk
from doclint.model.preset import Preset

_TOKEN = re.compile(
    rf"[{HAN}]+|[0-9]{{1,30}}\.[0-9]+|\\?[A-Za-z0-9][A-Za-z0-9_]*(?:\(\))?|[<>]=?|="
)
_PUNCTUATION = re.compile(rf"[(\[{{（【)\]}}）】，；：。,;:](?:(?<![,;:])|(?=[\s{HAN}]))")
_OPENING, _CLOSING = "([{（【", ")]}）】"
_WIDE = re.compile("[０-９Ａ-Ｚａ-ｚ＜＝＞]")
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_REMEMBERED = 4096
_LEAST_PLAIN_WORDS = 0.15
_MOST_TEX = 0.45
_MOST_WORDS = 400
"""A "sentence" with more different words is data, and is not compared."""


@dataclass(slots=True, eq=False)
class Clause:
    """The stretch `start:end` of a sentence's plain text."""

    start: int
    end: int
    words: tuple[Word, ...]
    weight: float


@dataclass(slots=True, eq=False)
class WeightedSentence:
    """A sentence, ready to be compared."""

    sentence: Sentence
    passage: Passage
    before: Sentence | None
    """The sentence that it follows in the running text. A note begins and ends such a text."""
    kept: str
    """Its plain text, with spaces in the place of stock wording."""
    words: tuple[Word, ...]
    """Each word once. Stock wording has none."""
    offers: frozenset[str]
    """The keys of all its words, those of stock wording too: it can still be a counterpart."""
    weight: float

    @property
    def has_stock(self) -> bool:
        return self.kept != self.sentence.plain.value

    @property
    def length(self) -> int:
        return length_of(self.kept)

    @property
    def is_prose(self) -> bool:
        """False for code or a formula that stands in the text as if it were a sentence."""
        tex = sum([it.end - it.start for it in self.sentence.inlines if it.kind == "math"])
        if tex > _MOST_TEX * len(self.sentence.plain):
            return False
        language = "english" if self.sentence.span.side == "en" else "chinese"
        plain = sum([word.kind == language for word in self.words])
        return plain >= _LEAST_PLAIN_WORDS * len(self.words) > 0


_Reading = tuple[str, tuple[Word, ...], frozenset[str], float]


class SentenceReader:
    """Reads sentences with one preset's lexicon and stock wording."""

    def __init__(self, preset: Preset) -> None:
        self.lexicon = Lexicon(preset)
        self._stock = StockWording(preset)
        self._stock_parameters = prose(preset).stock_parameters
        self._preset = preset
        # A rule reads again what the aligner has just read, and pages repeat each other.
        self.units = lru_cache(2 * PAIRS_AT_ONCE)(self._units)
        self.words = lru_cache(_REMEMBERED)(self._words)
        self._readings: dict[object, _Reading] = {}

    def _units(self, doc: Doc) -> list[WeightedSentence]:
        """Every sentence outside the examples, in reading order."""
        units = []
        for passage in doc.passages():
            if passage.section.kind == "examples":
                continue
            boilerplate = passage.entry is not None and passage.where in self._stock_parameters
            for before, sentence in _running_text(passage.blocks):
                units.append(
                    WeightedSentence(
                        sentence, passage, before, *self._reading(sentence, boilerplate)
                    )
                )
        return units

    def _reading(self, sentence: Sentence, boilerplate: bool) -> _Reading:
        key: object = sentence.plain.value
        if sentence.inlines or boilerplate:
            key = (key, boilerplate, *[(it.start, it.end, it.kind) for it in sentence.inlines])
        reading = self._readings.get(key)
        if reading is None:
            if len(self._readings) > _REMEMBERED:
                self._readings.clear()
            reading = self._readings[key] = self._read(sentence, boilerplate)
        return reading

    def _read(self, sentence: Sentence, boilerplate: bool) -> _Reading:
        text = sentence.plain.value
        if boilerplate:
            kept = ""
        else:
            # The rules on defaults compare those, by value.
            defaults = [(it.start, it.end) for it in stated_in(sentence, self._preset)]
            kept = self._stock.blank(text, defaults)
        words = self.words(kept)
        if len(words) > _MOST_WORDS:
            return "", (), frozenset(), 0
        return kept, words, keys_of(words if kept == text else self.words(text)), weigh(words)

    def clauses(self, unit: WeightedSentence) -> list[Clause]:
        """The clauses that have any words. Only a sentence with a gap needs them."""
        stretches = list(_stretches(unit.sentence))
        if len(stretches) == 1:
            return [whole(unit)]
        return [
            Clause(start, end, words, weigh(words))
            for start, end in stretches
            if (words := self.words(unit.kept[start:end]))
        ]

    def position(self, unit: WeightedSentence, name: str) -> tuple[int, int]:
        """Where the word with a name first stands in the plain text of a sentence."""
        text = _narrowed(unit.kept)
        for token in _TOKEN.finditer(text):
            if any(word.name == name for word in self.lexicon.words(token[0])):
                if token[0].isascii():
                    return token.span()
                start = token.start() + token[0].index(name)
                return start, start + len(name)
        raise ValueError(f"{name!r} is no word of the sentence")

    def _words(self, text: str) -> tuple[Word, ...]:
        """Each word of a text once, in the order of their first use."""
        tokens = _TOKEN.findall(_narrowed(text))
        return tuple(dict.fromkeys(chain.from_iterable(map(self.lexicon.words, tokens))))


def length_of(text: str) -> int:
    """In UTF-8 and without spaces, where a Chinese sentence is about as long as its English."""
    return 1 + len(text.encode("utf-8", "replace")) - text.count(" ")


def _narrowed(text: str) -> str:
    return text.translate(_NARROW) if not text.isascii() and _WIDE.search(text) else text


def _running_text(blocks: Iterable[Block]) -> Iterator[tuple[Sentence | None, Sentence]]:
    """Each sentence, after the one that it follows."""
    before = None
    for block in blocks:
        if block.children and block.kind != "list":
            yield from _running_text(block.children)
            before = None
            continue
        for part in walk([block]) if block.children else (block,):
            for sentence in part.sentences:
                yield before, sentence
                before = sentence


def whole(unit: WeightedSentence) -> Clause:
    return Clause(0, len(unit.sentence.plain), unit.words, unit.weight)


def keys_of(items: Iterable[Word | WeightedSentence]) -> frozenset[str]:
    offers = [item.offers for item in items]
    return offers[0] if len(offers) == 1 else frozenset().union(*offers)


def weigh(words: Iterable[Word]) -> float:
    weight = 0.0
    for word in words:
        weight += word.weight
    return weight


def unmatched(words: Iterable[Word], keys: frozenset[str]) -> list[Word]:
    return [word for word in words if word.keys.isdisjoint(keys)]


def unmatched_weight(words: Iterable[Word], keys: frozenset[str]) -> float:
    weight = 0.0
    for word in words:
        if word.keys.isdisjoint(keys):
            weight += word.weight
    return weight


def _stretches(sentence: Sentence) -> Iterator[tuple[int, int]]:
    """Cut at commas, colons and semicolons that stand outside brackets and inline markup."""
    text = sentence.plain.value
    inside = set(chain.from_iterable([range(it.start, it.end) for it in sentence.inlines]))
    start = depth = 0
    for mark in _PUNCTUATION.finditer(text):
        if mark.start() in inside:
            continue
        if mark[0] in _OPENING:
            depth += 1
        elif mark[0] in _CLOSING:
            depth = max(0, depth - 1)
        elif depth == 0:
            yield start, mark.start()
            start = mark.end()
    yield start, len(text)


_HAN = re.compile(f"[{HAN}]")


class StockWording:
    """Finds wording that needs no counterpart.

    A pattern with Chinese in it is for Chinese sentences, and any other for the rest.
    """

    def __init__(self, preset: Preset) -> None:
        patterns = [re.compile(pattern, re.IGNORECASE) for pattern in prose(preset).stock]
        self._marks = marks_of(preset)
        self._chinese = [p for p in patterns if _HAN.search(p.pattern)]
        self._english = [p for p in patterns if not _HAN.search(p.pattern)]

    def blank(self, text: str, also: Iterable[tuple[int, int]]) -> str:
        """`text` with spaces in the place of its stock wording and of the stretches `also`."""
        for mark in self._marks:
            text = text.replace(mark, " " * len(mark))
        stretches = list(also)
        is_chinese = not text.isascii() and _HAN.search(text)
        for pattern in self._chinese if is_chinese else self._english:
            if pattern.search(text):
                stretches += [match.span() for match in pattern.finditer(text)]
        return blanked(text, stretches) if stretches else text
