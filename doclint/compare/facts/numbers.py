"""Numbers in figures, and counts in words."""

from __future__ import annotations

from collections.abc import Callable

from doclint.compare.facts.brackets import groups
from doclint.compare.facts.names import versions
from doclint.compare.facts.prose import Mention, Prose, blanked
from doclint.compare.facts.ranks import ranks
from doclint.languages import chinese, english
from doclint.languages.numerals import NUMBER_WORDS, figure
from doclint.languages.wordlists import any_of, any_word, merged, not_after, pattern

_IMPLIED = merged(english.IMPLIED_NUMBERS, chinese.IMPLIED_NUMBERS)
_FIGURE = pattern(
    r"[-\d](?<![\w.].)(?:(?<=-)\d|(?<=\d))"
    r"(?:\d{0,2}(?:,\d{3})+(?!\d)|\d*)(?:\.\d+)?(?:e[-+]?\d+)?(?!\w|\.\d)"
)
_ANY_FIGURE = pattern(r"\d+(?:\.\d+)?(?:e[-+]?\d+)?")
_THOUSANDS = pattern(r"\d{1,3}(?:,\d{3}){1,6}")
_PLURAL = {word for word, number in NUMBER_WORDS.items() if number > 1}
_ENGLISH_PLURAL = sorted(_PLURAL & english.NUMBERS.keys())
_ENGLISH_COUNT = pattern(
    f"({any_word(_ENGLISH_PLURAL)})(?!-| {any_of(english.DIMENSIONS)})"
    f"|{any_of(english.CONTAINS)} ({any_of(english.COUNTS_OF_ONE)}) (?={any_of(english.CONTAINED)})"
)
_COUNT_HINTS = (*_ENGLISH_PLURAL, *english.CONTAINS)
_CHINESE_COUNT = pattern(
    f"(?:{not_after(chinese.BEFORE_NO_COUNT)}({any_of(_PLURAL & chinese.NUMBERS.keys())})"
    f"|{any_of(chinese.CONTAINS)}({any_of(chinese.COUNTS_OF_ONE)}))"
    f"(?={any_of(chinese.MEASURE_WORDS)})"
)
_ASIDE = pattern(rf"{any_of(english.DEFAULT, chinese.DEFAULT)}[^\n,;]{{0,40}}|https?://\S+")


def numbers(prose: Prose) -> list[Mention[str]]:
    """Figures and counts that are no part of a default, formula, list, rank or version."""
    count = _ENGLISH_COUNT if prose.side == "en" else _CHINESE_COUNT
    text = prose.lower
    counts = prose.side == "zh" or prose.mentions(*_COUNT_HINTS)
    if not ((counts and count.search(text)) or _FIGURE.search(text)):
        return []
    text = _ASIDE.sub(lambda aside: " " * len(aside[0]), text)
    if not (_FIGURE.search(text) or (counts and count.search(text))):
        return []
    taken = [(m.start, m.end) for m in prose.read(groups)]
    taken += [(m.start, m.end) for m in prose.read(ranks)]
    taken += [(m.start, m.end) for m in prose.read(versions)]
    text = blanked(text, [*taken, *prose.marked("math", "link", "reference")])
    found = [Mention(figure(m[0], text, m.end()), *m.span()) for m in _FIGURE.finditer(text)]
    for match in count.finditer(text) if counts else ():
        word = match.lastindex or 0
        found.append(Mention(str(NUMBER_WORDS.get(match[word], 1)), *match.span(word)))
    return sorted(found, key=lambda mention: mention.start)


def _figures(text: str) -> set[str]:
    """`1,000` is a thousand, or two numbers."""
    found = [*_ANY_FIGURE.finditer(text), *_THOUSANDS.finditer(text)]
    return {figure(match[0], text, match.end()) for match in found}


def has_number(prose: Prose) -> Callable[[str], bool]:
    """Whether a text has a number anywhere, or a word that implies it, such as "pair"."""
    text = prose.lower
    present = _figures(text)
    present |= {str(number) for word, number in NUMBER_WORDS.items() if number > 4 and word in text}

    def has(number: str) -> bool:
        return number in present or any(word in text for word in _IMPLIED.get(number, ()))

    return lambda number: has(number) or has(number.lstrip("-"))


def has_figure(prose: Prose) -> Callable[[str], bool]:
    """Like `has_number`, but an article or an ordinal is no count."""
    figures = _figures(prose.lower)
    lenient = prose.read(has_number)
    return lambda number: number in figures if number == "1" else lenient(number)
