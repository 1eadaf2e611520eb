"""What an edit does to a sentence's agreement with its counterpart, which has not changed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable
from enum import Enum, auto
from typing import TYPE_CHECKING

from doclint.compare.edits import content_words, is_same_word, words_in
from doclint.languages import chinese, english
from doclint.languages.wordlists import any_of, any_word, pattern
from doclint.model.preset import Preset

if TYPE_CHECKING:
    from doclint.compare.align.lexicon import Word


class EditEffect(Enum):
    CATCHES_UP = auto()
    """It brings the two closer, as translating an earlier change does."""
    REWORDS = auto()
    """Its words answer to the same words of the counterpart as before."""
    DEPARTS = auto()


def effect_of(old: str, new: str, counterpart: str, preset: Preset) -> EditEffect:
    """By the dictionary. Where that is silent, the edit departs."""
    from doclint.compare.align.clauses import SentenceReader

    read = preset.derive(SentenceReader).words
    was, now = ({word.name: word for word in read(text)} for text in (old, new))
    removed = [word for name, word in was.items() if name not in now]
    added = [word for name, word in now.items() if name not in was]
    theirs = read(counterpart)
    answered = _matching(theirs, [word for name, word in now.items() if name in was])
    spare = [word for word in theirs if word not in answered]
    lost, gained = _matching(spare, removed), _matching(spare, added)
    translated = _matching(added, theirs)
    if _negations(new) != _negations(old):
        agrees = _is_negated_like(old, new, counterpart)
        closer = agrees and len(lost) <= len(gained) and 2 * len(translated) + 1 >= len(added)
        return EditEffect.CATCHES_UP if closer else EditEffect.DEPARTS
    if len(gained) > len(lost) and 2 * len(translated) >= len(added):
        return EditEffect.CATCHES_UP
    if _is_rephrased(old, new) or (lost and lost == gained and len(translated) == len(added)):
        return EditEffect.REWORDS
    only_cuts = new.strip() and not Counter(content_words(new)) - Counter(content_words(old))
    if only_cuts and removed and not (spare and _matching(theirs, removed)):
        return EditEffect.CATCHES_UP
    return EditEffect.DEPARTS


def share_translated(short: str, long: str, counterpart: str, preset: Preset) -> float:
    """Of the words that only the longer text has, the share that the counterpart has too."""
    from doclint.compare.align.clauses import SentenceReader

    read = preset.derive(SentenceReader).words
    names = {word.name for word in read(short)}
    extra = [word for word in read(long) if word.name not in names]
    return len(_matching(extra, read(counterpart))) / max(len(extra), 1)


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


def _negations(text: str) -> int:
    spaced = " ".join(words_in(text)) if text.isascii() else text
    in_english = any_word(
        english.NEGATIONS, english.NEGATING_DETERMINERS, but=english.NOT_NEGATIONS
    )
    in_chinese = any_of(chinese.REVERSALS, but=chinese.NOT_REVERSALS)
    return len(pattern(f"{in_english}|{in_chinese}").findall(spaced))


def _is_rephrased(old: str, new: str) -> bool:
    """The same words in another construction: "raises an error", "an error is raised".

    Words that only change places, as in "from y to x", leave the grammar as it was.
    """
    was, now = sorted(content_words(old)), sorted(content_words(new))
    same_words = len(was) == len(now) and all(map(is_same_word, was, now))
    return same_words and len(words_in(old)) != len(words_in(new))
