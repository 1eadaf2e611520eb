"""Which changes bring a text closer to its counterpart. Where the dictionary is silent, none do."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING

from doclint.compare.changes.words import WordChange, content_words, has_code, words_in
from doclint.languages import chinese, english
from doclint.languages.characters import HAN
from doclint.languages.wordlists import any_of, any_word, pattern
from doclint.model.preset import Preset
from doclint.model.text import Side

if TYPE_CHECKING:
    from doclint.compare.align.lexicon import Lexicon, Word

_TOKEN = re.compile(rf"([{HAN}]+)|\d+\.\d+|[A-Za-z0-9]\w*|[<>]=?|=", re.ASCII)


class Closeness:
    """An edit of one language's text, against a counterpart that has stayed as it was."""

    def __init__(self, side: Side, old: str, new: str, counterpart: str, preset: Preset) -> None:
        lexicon = _lexicon(preset)
        self._side, self._texts, self._counterpart = side, (old, new), counterpart
        self._old, self._new = list(_words(old, lexicon)), list(_words(new, lexicon))
        self._theirs = [word for word, _, _ in _words(counterpart, lexicon)]
        was, now = (_matching(self._theirs, _only(it)) for it in (self._old, self._new))
        self._gained = [word for word in now if word not in was]
        self._lost = [word for word in was if word not in now]
        self._spare = [it for it in self._theirs if it not in now and not it.is_general]

    def excuses(self, change: WordChange, *, may_add: bool, may_cut: bool) -> bool:
        """The flags say that a finding has asked for words to be added, or to be cut."""
        if change.is_code and not self._has_their_code(change):
            return False
        old, new = self._texts
        negates = _negations(old) != _negations(new) and _has_negation(change)
        if negates and not _is_negated_like(old, new, self._counterpart):
            return False
        removed, added = _within(self._old, change.old_range), _within(self._new, change.new_range)
        removed, added = _others(removed, added), _others(added, removed)
        lost, gained = _matching(self._lost, removed), _matching(self._gained, added)
        strange = _others(added, _matching(added, self._theirs))
        if gained:
            is_mostly_theirs = may_add or 2 * len(strange) <= len(added)
            return is_mostly_theirs and len(gained) > len(_telling(lost))
        if lost and self._side == "en":
            return False
        if negates or change.is_code:
            return not _telling([*strange, *lost])
        if not content_words(" ".join(change.new)) and removed and not lost:
            is_surplus = may_cut or not self._spare
            if is_surplus and not _matching(removed, self._theirs):
                return True
        return self._side == "zh" and self._is_polish(change, removed, added)

    def _is_polish(self, change: WordChange, removed: list[Word], added: list[Word]) -> bool:
        """Other Chinese for the same English: a synonym, or words that a translation may vary."""
        contrasting = set(chinese.CONTRASTING_CHARACTERS)
        was, now = contrasting.intersection(change.old), contrasting.intersection(change.new)
        if (was and now and was != now) or not "".join([*change.old, *change.new]).isalnum():
            return False
        answered = _matching(self._theirs, removed)
        if added and answered and not _matching(self._lost, removed):
            return not _telling(_others(added, _matching(added, self._theirs)))
        return not _telling([*removed, *_others(added, _matching(added, self._theirs))])

    def _has_their_code(self, change: WordChange) -> bool:
        def is_theirs(code: str) -> bool:
            return has_code(self._counterpart, code)

        return all(map(is_theirs, change.new)) and not any(map(is_theirs, change.old))


def share_translated(text: str, counterpart: str, preset: Preset) -> float:
    """The share of a text's words that the counterpart has too."""
    from doclint.compare.align.clauses import SentenceReader

    read = preset.derive(SentenceReader).words
    return len(_matching(read(text), read(counterpart))) / max(len(read(text)), 1)


def _lexicon(preset: Preset) -> Lexicon:
    from doclint.compare.align.clauses import SentenceReader

    return preset.derive(SentenceReader).lexicon


def _words(text: str, lexicon: Lexicon) -> Iterator[tuple[Word, int, int]]:
    """Those that carry meaning, with their offsets."""
    for token in _TOKEN.finditer(text):
        start = token.start()
        for piece in lexicon.cut(token[1]) if token[1] else [token[0]]:
            yield from ((word, start, start + len(piece)) for word in lexicon.words(piece))
            start += len(piece)


def _only(placed: Iterable[tuple[Word, int, int]]) -> list[Word]:
    return [word for word, _, _ in placed]


def _within(placed: Iterable[tuple[Word, int, int]], stretch: tuple[int, int]) -> list[Word]:
    return [word for word, start, end in placed if start < stretch[1] and stretch[0] < end]


def _others(words: Iterable[Word], known: Iterable[Word]) -> list[Word]:
    names = {word.name for word in known}
    return [word for word in words if word.name not in names]


def _telling(words: Iterable[Word]) -> list[Word]:
    return [word for word in words if not word.is_general or word.kind == "symbol"]


def _matching(words: Iterable[Word], others: Collection[Word]) -> list[Word]:
    """Those of `words` that one of `others` translates."""
    return [word for word in words if any(word.keys & other.keys for other in others)]


def _is_negated_like(old: str, new: str, counterpart: str) -> bool:
    """A negation that is only implied, as by "otherwise", can answer to one that is written."""
    from doclint.compare.facts.negation import may_negate

    if _negations(new) < _negations(old):
        return not may_negate(counterpart) or _negations(counterpart) == _negations(new) > 0
    was_implied = may_negate(old) and not _negations(old)
    return _negations(counterpart) >= _negations(new) and not was_implied


def _has_negation(change: WordChange) -> bool:
    texts = (("" if word and not word[0].isascii() else " ").join(word) for word in change[:2])
    return any(map(_negations, texts))


def _negations(text: str) -> int:
    spaced = " ".join(words_in(text)) if text.isascii() else text
    in_english = any_word(
        english.NEGATIONS, english.NEGATING_DETERMINERS, but=english.NOT_NEGATIONS
    )
    in_chinese = any_of(chinese.REVERSALS, but=chinese.NOT_REVERSALS)
    return len(pattern(f"{in_english}|{in_chinese}").findall(spaced))
