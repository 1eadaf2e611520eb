"""Which changes bring a text closer to its counterpart. Where the dictionary is silent, none do."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from doclint.compare.changes.words import WordChange, content_words, has_code, words_in
from doclint.languages import chinese, english
from doclint.languages.characters import HAN
from doclint.languages.wordlists import any_of, any_word, pattern
from doclint.model.preset import Preset
from doclint.model.text import Side

if TYPE_CHECKING:
    from doclint.compare.align.lexicon import Lexicon, Word

_TOKEN = re.compile(rf"([{HAN}]+)|\d+\.\d+|[A-Za-z0-9]\w*|[<>]=?|=", re.ASCII)


_USUALLY_KEPT = 0.8
"""The weight below which translations freely add or drop a general word."""
_CLAUSE = 3
"""The dictionary may be silent on a word or two, but hardly on so many."""


class Wording(NamedTuple):
    """Some sentences of a place, and its other sentences in the same language."""

    text: str
    rest: str


class Closeness:
    """An edit of one language's text, against a counterpart that has stayed as it was."""

    def __init__(
        self, side: Side, old: Wording, new: Wording, counterpart: Wording, preset: Preset
    ) -> None:
        def read(text: str) -> list[Word]:
            return _only(_words(text, lexicon))

        lexicon = _lexicon(preset)
        self._side, self._texts, self._counterpart = side, (old.text, new.text), counterpart
        self._old, self._new = list(_words(old.text, lexicon)), list(_words(new.text, lexicon))
        self._facing = read(counterpart.text)
        self._theirs = [*self._facing, *read(counterpart.rest)]
        was, rest = _only(self._old), read(old.rest)
        self._wanted = [
            *_unmatched(self._facing, was),
            *_unmatched(self._theirs[len(self._facing) :], [*was, *rest]),
        ]
        """Their words that our old text did not have."""
        self._now = [*_only(self._new), *_others(read(new.rest), rest)]
        """With the words that have moved to another sentence."""
        had, has = (set(_matching(self._theirs, it)) for it in ([*was, *rest], read(" ".join(new))))
        self._is_retranslation = side == "zh" and len(has - had) >= _CLAUSE + 2 * len(had - has)
        self._spare = _telling(_unmatched(self._facing, _only(self._new)))
        """Their words that our new text lacks, and any of which a removed word may have meant."""

    def excuses(self, change: WordChange, *, may_add: bool, may_cut: bool) -> bool:
        """The flags say that a finding has asked for words to be added, or to be cut."""
        if change.is_code:
            is_theirs = all(has_code(" ".join(self._counterpart), code) for code in change.new)
            was_theirs = any(has_code(self._counterpart.text, code) for code in change.old)
            return (is_theirs and not was_theirs) or (self._is_retranslation and not change.old)
        removed, added = _within(self._old, change.old_range), _within(self._new, change.new_range)
        removed, added = _others(removed, added), _others(added, removed)
        negates = _has_negation(change) and len(set(map(_negations, self._texts))) > 1
        is_short = len([*removed, *added]) < _CLAUSE
        if negates and is_short:
            if not _is_negated_like(*self._texts, self._counterpart.text):
                return False
            if all(_negations(word.name) for word in _telling([*removed, *added])):
                return True
        strange = _telling(_unmatched(added, self._theirs))
        answered = _matching(self._facing, removed)
        lost = _unmatched(answered, self._now)
        if self._is_retranslation and not (is_short and _telling(lost)):
            return True
        if gained := {word.name for word in _matching(self._wanted, added)}:
            return len(gained) > len(lost) and (may_add or 2 * len(strange) <= len(added))
        if removed and not added and not lost and not content_words(" ".join(change.new)):
            unanswered = _unmatched(removed, self._theirs)
            if len(removed) >= _CLAUSE and _CLAUSE * len(answered) < len(removed):
                return True
            is_verbatim = self._side == "zh" and all(word.kind != "chinese" for word in removed)
            if _telling(unanswered) and (may_cut or is_verbatim or not self._spare):
                return True
        return self._side == "zh" and not lost and self._is_polish(change, removed, added)

    def _is_polish(self, change: WordChange, removed: list[Word], added: list[Word]) -> bool:
        """Other Chinese for the same English: synonyms, filler, or words in another order."""
        contrasting = set(chinese.CONTRASTING_CHARACTERS)
        was, now = contrasting.intersection(change.old), contrasting.intersection(change.new)
        if (was and now and was != now) or not "".join([*change.old, *change.new]).isalnum():
            return False
        old, new = _only(self._old), _only(self._new)
        gone = [
            it for it in _telling(removed) if it.kind != "chinese" or new.count(it) < old.count(it)
        ]
        come = [
            it for it in _telling(added) if it.kind != "chinese" or new.count(it) > old.count(it)
        ]
        arrived = [it for it in new if new.count(it) > old.count(it)]
        if _unmatched(gone, arrived):
            return False
        return not _unmatched(_unmatched(come, self._facing), gone)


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
    """Without the filler."""
    return [
        it for it in words if not it.is_general or it.weight >= _USUALLY_KEPT or it.kind == "symbol"
    ]


def _unmatched(words: Iterable[Word], others: Collection[Word]) -> list[Word]:
    return [word for word in words if not any(word.keys & other.keys for other in others)]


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
