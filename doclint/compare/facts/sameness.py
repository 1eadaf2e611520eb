"""Statements that a value has the same shape or data type as another."""

from __future__ import annotations

import re
from collections.abc import Callable

from doclint.compare.facts.prose import Mention, Prose
from doclint.languages import chinese, english
from doclint.languages.wordlists import any_of, any_prefix, any_word, not_after, pattern

SHAPE, DATA_TYPE = "shape", "data type"

_SAME_WORDS = (*english.SAME, *english.IDENTICAL, *chinese.SAME, *chinese.IDENTICAL)
_SAME = pattern(
    rf"{any_of(english.SAME)}(?= ?[,.\n]|$| {any_of(english.AFTER_SAME)})"
    f"|{any_of(english.IDENTICAL, chinese.IDENTICAL, but=chinese.NOT_IDENTICAL)}"
    f"|{any_of(chinese.SAME, but=chinese.NOT_SAME)}(?= ?[a-z]|{any_of(chinese.AFTER_SAME)})"
)
_ASPECTS = {
    SHAPE: pattern(
        rf"(?<![a-z]){any_of(english.SHAPE)}\b|{any_word(english.SAME_SHAPE)}(?! \w+ of)"
        f"|{any_of(chinese.SAME_SHAPE, but=chinese.NOT_SAME_SHAPE)}"
        f"|{any_of(chinese.OWN_SHAPE)}(?=[ ,]|{any_of(chinese.AFTER_OWN_SHAPE)})"
    ),
    DATA_TYPE: pattern(any_word(english.SAME_TYPE, chinese.SAME_TYPE)),
}
_OWN_VALUE = pattern(
    rf"(?: of \w+(?: \w+)?)? ?(?:(?::|{any_of(english.IS, chinese.IS)}) ?){{0,3}}"
    rf"(?:[\[(\d]|{any_of(english.OWN_VALUES, chinese.OWN_VALUES)})"
)
_VALUE_BEFORE = pattern(any_prefix(english.OWN_VALUES) + r"\d* ?$")
_AS_PARAMETER = pattern(
    f"{any_of(chinese.SAME_AS_PARAMETER)}|{any_word(english.SAME_AS_PARAMETER)}(?! of)"
)
_DATA = pattern(any_of(english.DATA, chinese.DATA))
_CLAUSE_END = pattern(
    f";|{not_after(english.LISTED_ASPECTS, chinese.LISTED_ASPECTS)},"
    rf"(?! ?{any_of(english.SAME_GOES_ON)}| ?\w+ ?$)"
)

_LOOSELY_SAME = pattern(any_of(english.LOOSELY_SAME, chinese.LOOSELY_SAME, ["=="]))
_LOOSE_ASPECTS = {
    SHAPE: pattern(any_of(english.LOOSELY_SHAPE, chinese.LOOSELY_SHAPE)),
    DATA_TYPE: pattern(any_of(english.LOOSELY_TYPE, chinese.LOOSELY_TYPE)),
}
_BY_PARAMETER = {
    SHAPE: pattern(any_of(english.SHAPE_BY_PARAMETER, chinese.SHAPE_BY_PARAMETER)),
    DATA_TYPE: pattern(any_of(english.TYPE_BY_PARAMETER, chinese.TYPE_BY_PARAMETER)),
}


def same_aspects(prose: Prose) -> list[Mention[str]]:
    """`SHAPE` or `DATA_TYPE`, for each that is said to be the same as something else's."""
    if not prose.mentions(*_SAME_WORDS):
        return []
    found = []
    for same in _SAME.finditer(prose.lower):
        lead = _CLAUSE_END.split(prose.before(same.start(), 60))[-1]
        tail = _CLAUSE_END.split(prose.after(same.end(), 32))[0]
        start, clause = same.start() - len(lead), lead + same[0] + tail
        if _AS_PARAMETER.search(clause):
            continue
        for aspect, noun in _ASPECTS.items():
            words = (w for w in noun.finditer(clause) if not _has_own_value(clause, w))
            word = next(words, None)
            # "Of the same type" is about data types only where the text is about data.
            if word and (aspect == SHAPE or _DATA.search(f"{clause} {prose.brackets}")):
                first = min(start + word.start(), same.start())
                found.append(Mention(aspect, first, max(start + word.end(), same.end())))
    return found


def _has_own_value(clause: str, aspect: re.Match[str]) -> bool:
    """As in "the type is bool" and bool 类型."""
    after, before = _OWN_VALUE.match(clause, aspect.end()), clause[: aspect.start()]
    return bool(after or _VALUE_BEFORE.search(before))


def implies_sameness(prose: Prose) -> Callable[[str], bool]:
    """Whether a sentence has a word for "same", with a word for the aspect or for no aspect."""
    aspects = {aspect for aspect, phrase in _BY_PARAMETER.items() if phrase.search(prose.lower)}
    for line in filter(_LOOSELY_SAME.search, prose.lower.split("\n")):
        named = {aspect for aspect, word in _LOOSE_ASPECTS.items() if word.search(line)}
        aspects |= named or (_ASPECTS.keys() if _SAME.search(line) else set())
    return aspects.__contains__
