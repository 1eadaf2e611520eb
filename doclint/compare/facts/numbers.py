"""Numbers in figures, and counts in words."""

from __future__ import annotations

from collections.abc import Callable

from doclint.compare.facts.brackets import groups
from doclint.compare.facts.names import versions
from doclint.compare.facts.prose import Mention, Prose, blanked
from doclint.compare.facts.ranks import ranks
from doclint.languages import chinese, english
from doclint.languages.numerals import HAN_NUMBER, NUMBER_WORDS, figure, spelt_value
from doclint.languages.wordlists import any_of, any_word, merged, pattern

_IMPLIED = merged(english.IMPLIED_NUMBERS, chinese.IMPLIED_NUMBERS)
_FIGURE = pattern(
    r"[-\d](?<![\w.].)(?:(?<=-)\d|(?<=\d))"
    r"(?:\d{0,2}(?:,\d{3})+(?!\d)|\d*)(?:\.\d+)?(?:e[-+]?\d+)?(?!\w|\.\d)"
)
_ANY_FIGURE = pattern(r"\d+(?:\.\d+)?(?:e[-+]?\d+)?")
_THOUSANDS = pattern(r"\d{1,3}(?:,\d{3}){1,6}")
_ENGLISH_COUNT = pattern(
    f"({any_word(english.NUMBERS_ABOVE_ONE)})(?!-| {any_of(english.DIMENSIONS)})"
    f"|{any_of(english.CONTAINS)} ({any_of(english.COUNTS_OF_ONE)}) (?={any_of(english.CONTAINED)})"
)
_COUNT_HINTS = (*english.NUMBERS_ABOVE_ONE, *english.CONTAINS)
_HAN_NUMBER = pattern(HAN_NUMBER)
_CHINESE_COUNT = pattern(f"({HAN_NUMBER})(?={any_of(chinese.MEASURE_WORDS)})")
_ASIDE_HINTS = (*english.DEFAULT, *chinese.DEFAULT, "http")
_ASIDE = pattern(rf"{any_of(english.DEFAULT, chinese.DEFAULT)}[^\n,;]{{0,40}}[\w.]*|https?://\S+")


def numbers(prose: Prose) -> list[Mention[str]]:
    """Figures and counts outside formulas, lists, ranks and versions, and no default's figure."""
    text = prose.lower
    if not (_FIGURE.search(text) or _counts(prose, text)):
        return []
    taken = [(m.start, m.end) for m in prose.read(groups)]
    taken += [(m.start, m.end) for m in prose.read(ranks)]
    taken += [(m.start, m.end) for m in prose.read(versions)]
    text = blanked(text, [*taken, *prose.marked("math", "link", "reference")])
    counts = _counts(prose, text)
    if prose.mentions(*_ASIDE_HINTS):
        text = _ASIDE.sub(lambda aside: " " * len(aside[0]), text)
    found = [Mention(figure(m[0], text, m.end()), *m.span()) for m in _FIGURE.finditer(text)]
    return sorted([*found, *counts], key=lambda mention: mention.start)


def _counts(prose: Prose, text: str) -> list[Mention[str]]:
    """Numbers in words. "One" and 一个 count only as the size of a container."""
    if prose.side == "en":
        found = _ENGLISH_COUNT.finditer(text) if prose.mentions(*_COUNT_HINTS) else ()
        return [Mention(str(NUMBER_WORDS.get(m[1], 1)), *m.span(m.lastindex or 0)) for m in found]
    return [
        Mention(str(number), *match.span())
        for match in _CHINESE_COUNT.finditer(text)
        if not text.endswith(chinese.BEFORE_NO_COUNT, 0, match.start())
        if (number := spelt_value(match[0])) > 1
        or text.endswith(chinese.CONTAINS, 0, match.start())
    ]


def _figures(text: str) -> set[str]:
    """`1,000` is a thousand, or two numbers."""
    found = [*_ANY_FIGURE.finditer(text), *_THOUSANDS.finditer(text)]
    return {figure(match[0], text, match.end()) for match in found}


def has_number(prose: Prose) -> Callable[[str], bool]:
    """Whether a text has a number anywhere, or a word that implies it, such as "pair"."""
    text = prose.lower
    present = _figures(text)
    present |= {str(number) for word, number in NUMBER_WORDS.items() if number > 4 and word in text}
    present |= {str(number) for number, word in english.LARGER_NUMBERS.items() if word in text}
    present |= {str(spelt_value(word)) for word in _HAN_NUMBER.findall(text)}

    def has(number: str) -> bool:
        return number in present or any(word in text for word in _IMPLIED.get(number, ()))

    return lambda number: has(number) or has(number.lstrip("-"))


def has_figure(prose: Prose) -> Callable[[str], bool]:
    """Like `has_number`, but an article or an ordinal is no count."""
    figures = _figures(prose.lower)
    lenient = prose.read(has_number)
    return lambda number: number in figures if number == "1" else lenient(number)
