"""Positions such as "the second dimension of x" and x 的第二维."""

from __future__ import annotations

from doclint.compare.facts.prose import Mention, Prose
from doclint.languages import chinese, english
from doclint.languages.characters import HAN
from doclint.languages.numerals import NUMBER_WORDS
from doclint.languages.wordlists import any_of, any_word, merged, pattern

_POSITIONS = {
    word: position
    for position, listed in merged(english.ORDINALS, merged(chinese.ORDINALS, chinese.ENDS)).items()
    for word in listed
}
_SIGNS = {word: sign for sign, listed in chinese.ORDINAL_PREFIXES.items() for word in listed}
_NUMERAL = any_of(chinese.NUMBERS)
_ORDINAL = {
    "en": pattern(any_word(*english.ORDINALS.values())),
    "zh": pattern(
        rf"({any_of(_SIGNS)}) ?(\d|{_NUMERAL})(?!\d|{_NUMERAL})"
        f"|{any_of(*chinese.ORDINALS.values())}"
        rf"|{any_of(*chinese.ENDS.values(), but=chinese.NOT_ENDS)}"
        rf"(?= ?(?:\d+|[a-z]\b|{_NUMERAL}(?<!{chinese.ONE})) ?{any_of(chinese.AFTER_ENDS)})"
    ),
}
_DETERMINERS = tuple(f"{word} " for word in english.BEFORE_ORDINAL)
_OWNER_AFTER = pattern(rf"(?: [a-z]+){{0,2}}? {any_of(english.PART_OF)} (\w+(?: \w+)?)")
_OWNER_BEFORE = pattern(
    rf"\b([a-z_]\w*) ?{any_of(english.POSSESSIVE, chinese.POSSESSIVE)}? ?$"
    f"|([{HAN}]{{2,6}}){chinese.ATTRIBUTIVE}$"
)


def ordinals(prose: Prose) -> list[Mention[int]]:
    """Each position as it is written, counted from 1, or from -1 at the end."""
    found = []
    for match in _ORDINAL[prose.side].finditer(prose.lower):
        if match.lastindex:
            number = int(NUMBER_WORDS.get(match[2], match[2]))
            found.append(Mention(_SIGNS[match[1]] * number, *match.span()))
        elif prose.side == "zh" or prose.before(match.start(), 8).endswith(_DETERMINERS):
            found.append(Mention(_POSITIONS[match[0]], *match.span()))
    return found


def may_count_from_zero(prose: Prose, ordinal: Mention[int]) -> bool:
    """第 1 维 may be axis 1, which is the second. 第一维 is the first."""
    return ordinal.value >= 0 and prose.lower[ordinal.end - 1].isdigit()


def owner(prose: Prose, start: int, end: int) -> str:
    """The thing whose part the words at `start:end` are, as in "the width of x" and x 的宽度."""
    after = _OWNER_AFTER.match(prose.after(end)) if prose.side == "en" else None
    before = _OWNER_BEFORE.search(prose.before(start))
    match = after or before
    return match[match.lastindex or 0] if match else ""
