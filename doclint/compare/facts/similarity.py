"""How alike two clauses are, by the aligner's dictionary."""

from __future__ import annotations

from typing import TYPE_CHECKING

from doclint.languages import chinese, english
from doclint.languages.wordlists import any_word, pattern
from doclint.model.pair import Link
from doclint.model.preset import Preset
from doclint.model.text import SIDES

if TYPE_CHECKING:
    from doclint.compare.align.lexicon import Word

_MODAL = pattern(any_word(english.MODALS, chinese.MODALS))
_FEW_WORDS = 3


def restates_condition(link: Link) -> bool:
    """Whether one language has an exception's condition and the other its reverse with "must"."""
    en, zh = (any(_MODAL.search(s.plain.value.lower()) for s in link.on(side)) for side in SIDES)
    return link.en_where == "raises" and en != zh


class ClauseSimilarity:
    def __init__(self, preset: Preset) -> None:
        # Imported late: the rules are also loaded by runs that align nothing.
        from doclint.compare.align.clauses import SentenceReader

        self._read = preset.derive(SentenceReader).words

    def _words(self, text: str) -> tuple[Word, ...]:
        """The words that a translation must have."""
        return self._read(_MODAL.sub(" ", text)) or self._read(text)

    def _keys(self, text: str) -> set[str]:
        return {key for word in self._read(text) for key in word.keys}

    def of(self, one: str, other: str) -> float:
        """The share of the two clauses' words, by weight, that the other clause matches."""
        matched = total = 0.0
        for own, keys in ((one, self._keys(other)), (other, self._keys(one))):
            words = self._words(own)
            total += sum(word.weight for word in words)
            matched += sum(word.weight for word in words if word.keys & keys)
        return matched / total if total else 0.0

    def neighbours(self, before: str, after: str) -> set[str]:
        """The keys of the words on either side of a gap."""
        return {
            key for word in (*self._read(before)[-1:], *self._read(after)[:1]) for key in word.keys
        }

    def are_crosswise(self, en: tuple[str, str], zh: tuple[str, str]) -> bool:
        """Whether each of two phrases is translated by the other's counterpart, and not its own.

        Words that both English phrases have tell nothing. A phrase may be missing on both sides.
        """
        words = [set(self._read(_MODAL.sub(" ", phrase))) for phrase in en]
        keys = [self._keys(_MODAL.sub(" ", phrase)) for phrase in zh]
        crossed, straight = [], 0
        for own, other in ((0, 1), (1, 0)):
            telling = [word.keys for word in words[own] - words[other]]
            straight += sum(bool(it & keys[own]) and not it & keys[other] for it in telling)
            if telling or keys[other]:
                crossed.append(sum(bool(it & keys[other]) and not it & keys[own] for it in telling))
        # In "an RGB image to BGR", the noun stays where it is.
        is_short = max(map(len, words)) <= _FEW_WORDS
        return bool(crossed) and all(crossed) and straight < (len(crossed) if is_short else 1)

    def closest(self, clause: str, others: list[str]) -> str:
        return max(others, key=lambda other: self.of(clause, other))

    def has_first_word(self, one: str, other: str) -> bool:
        """Whether `other` translates the first word of `one`."""
        first = (*self._read(one)[:1], *self._words(one)[:1])
        return any(word.keys & self._keys(other) for word in first)
