"""Chinese terms in which a character has given way to another of the same sound."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, product
from typing import NamedTuple

from doclint.compare.align import dictionary
from doclint.compare.align.clauses import SentenceReader, WeightedSentence, keys_of, unmatched
from doclint.compare.align.lexicon import Word
from doclint.compare.align.tables import glossary
from doclint.languages.characters import HAN
from doclint.model.pair import Pair
from doclint.model.preset import Preset
from doclint.model.text import Span, Text

_RUN = re.compile(f"[{HAN}]+")


class Homophone(NamedTuple):
    where: str
    written: Text
    meant: str
    english: Text
    """The word that `meant` translates, and that the sentence otherwise leaves untranslated."""

    @property
    def slip(self) -> Span:
        """The wrong character, which several terms may share: 偏置 and 偏置项."""
        at = next(at for at, right in enumerate(self.meant) if self.written.value[at] != right)
        return self.written.span(at, at + 1)


class HomophoneFinder:
    def __init__(self, preset: Preset) -> None:
        self._reader = preset.derive(SentenceReader)
        self._translations: dict[str, set[str]] = defaultdict(set)
        for english, translations in glossary(preset).items():
            for key in self._reader.lexicon.keys_in(english) if " " not in english else ():
                self._translations[key].update(translations)

    def find(self, pair: Pair) -> Iterator[Homophone]:
        """The right spelling is that of the glossary, or of another sentence of the same API."""
        chinese = self._reader.units(pair.zh)
        units = {unit.sentence: unit for unit in (*self._reader.units(pair.en), *chinese)}
        for link in pair.alignment:
            if not (link.en and link.zh) or link.score == 1:
                continue
            en, zh = [units[s] for s in link.en], [units[s] for s in link.zh]
            zh_keys = keys_of(zh)
            lost = [(u, w) for u in en for w in unmatched(u.words, zh_keys) if w.is_term]
            en_keys = keys_of(en) if lost else frozenset()
            for (original, word), unit in product(lost, zh):
                stray = [w.name for w in unmatched(unit.words, en_keys) if w.kind == "chinese"]
                for term in self._terms_for(word, chinese) if stray else ():
                    for written in self._misspellings(term, unit, "".join(stray)):
                        stretch = slice(*self._reader.position(original, word.name))
                        english = original.sentence.plain[stretch]
                        yield Homophone(link.zh_where, written, term, english)

    def _terms_for(self, english: Word, chinese: list[WeightedSentence]) -> list[str]:
        units = [unit for unit in chinese if english.name in unit.offers]
        used = [w.name for unit in units for w in unit.words if english.name in w.keys]
        terms = self._translations.get(english.name, set()).union(used)
        return sorted([term for term in terms if len(term) > 1 and not term.isascii()])

    def _misspellings(self, term: str, unit: WeightedSentence, stray: str) -> Iterator[Text]:
        """`stray` are the characters of the words that translate nothing."""
        for at, right in enumerate(term):
            before, after = term[:at], term[at + 1 :]
            for wrong in stray if before in unit.kept and after in unit.kept else ():
                written = before + wrong + after
                start = unit.kept.find(written) if wrong != right else -1
                if (
                    start >= 0
                    and self._is_whole(unit.kept, start, start + len(term))
                    and not self._is_everyday(written)
                    and dictionary.sound_alike(wrong, right)
                    and self._senses(written).isdisjoint(self._senses(term))
                ):
                    yield unit.sentence.plain[start : start + len(term)]

    def _is_whole(self, text: str, start: int, end: int) -> bool:
        """Whether a stretch cuts no word, as 束值 cuts 结束 in 结束值."""
        run = next(it for it in _RUN.finditer(text) if it.end() > start)
        cuts = accumulate(map(len, self._reader.lexicon.cut(run[0])), initial=run.start())
        return {start, end} <= set(cuts)

    def _is_everyday(self, written: str) -> bool:
        words = self._reader.lexicon.words(written)
        return not words or (len(words) == 1 and words[0].is_general)

    def _senses(self, word: str) -> frozenset[str]:
        """Words of one sound can be near synonyms, as 分隔 and 分割 are."""
        return self._reader.lexicon.keys_in(" ".join(dictionary.senses(word)))
