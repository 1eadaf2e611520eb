"""Numbers in figures, and counts in words."""

from __future__ import annotations

from collections.abc import Callable

from doclint.compare.facts.brackets import groups
from doclint.compare.facts.names import versions
from doclint.compare.facts.numerals import ENGLISH, HAN, SPELT, figure
from doclint.compare.facts.patterns import Pattern
from doclint.compare.facts.prose import Mention, Prose, blanked
from doclint.compare.facts.ranks import ranks

_IMPLIED = {
    "0": "零 zero",
    "1": "一 单 one single first once scalar",
    "2": "二 两 双 平方 成对 一对 一半 two both pair twice second double squar half binary",
    "3": "三 立方 three third triple cub",
    "4": "四 four quad",
    "-1": "last 最后",
}
_FIGURE = Pattern(
    r"[-\d](?<![\w.].)(?:(?<=-)\d|(?<=\d))"
    r"(?:\d{0,2}(?:,\d{3})+(?!\d)|\d*)(?:\.\d+)?(?:e[-+]?\d+)?(?!\w|\.\d)"
)
_ANY_FIGURE = Pattern(r"\d+(?:\.\d+)?(?:e[-+]?\d+)?")
_THOUSANDS = Pattern(r"\d{1,3}(?:,\d{3}){1,6}")
# "One" and 一个 are mostly articles, so they count only as the size of a container.
_ENGLISH_COUNT = Pattern(
    rf"\b({ENGLISH})(?<!one)(?<!zero)\b(?!-| dim)|contains? (an|one) (?=int|element|number)"
)
_COUNT_HINTS = (*ENGLISH.split("|")[2:], "contain")
_CHINESE_COUNT = Pattern(
    rf"({HAN})(?<![第十这那前后].)(?:(?<![一零])|(?<=包含一))(?=[个种类组项次倍位条层张份段块轮步秒天]|元组)"
)
_ASIDE = Pattern(r"(?:default|默认|缺省)[^\n,;]{0,40}|https?://\S+")


def numbers(prose: Prose) -> list[Mention[str]]:
    """Figures and counts that are no part of a default, formula, list, rank or version."""
    count = _ENGLISH_COUNT if prose.side == "en" else _CHINESE_COUNT
    text = prose.lower
    counts = prose.side == "zh" or prose.mentions(*_COUNT_HINTS)
    if not ((counts and count.search(text)) or _FIGURE.search(text)):
        return []
    text = _ASIDE.compiled.sub(lambda aside: " " * len(aside[0]), text)
    if not (_FIGURE.search(text) or (counts and count.search(text))):
        return []
    taken = [(m.start, m.end) for m in prose.read(groups)]
    taken += [(m.start, m.end) for m in prose.read(ranks)]
    taken += [(m.start, m.end) for m in prose.read(versions)]
    text = blanked(text, [*taken, *prose.marked("math", "link", "reference")])
    found = [Mention(figure(m[0], text, m.end()), *m.span()) for m in _FIGURE.finditer(text)]
    for match in count.finditer(text) if counts else ():
        word = match.lastindex or 0
        found.append(Mention(str(SPELT.get(match[word], 1)), *match.span(word)))
    return sorted(found, key=lambda mention: mention.start)


def _figures(text: str) -> set[str]:
    """`1,000` is a thousand, or two numbers."""
    found = [*_ANY_FIGURE.finditer(text), *_THOUSANDS.finditer(text)]
    return {figure(match[0], text, match.end()) for match in found}


def has_number(prose: Prose) -> Callable[[str], bool]:
    """Whether a text has a number anywhere, or a word that implies it, such as "pair"."""
    text = prose.lower
    present = _figures(text)
    present |= {str(number) for word, number in SPELT.items() if number > 4 and word in text}

    def has(number: str) -> bool:
        return number in present or any(word in text for word in _IMPLIED.get(number, "").split())

    return lambda number: has(number) or has(number.lstrip("-"))


def has_figure(prose: Prose) -> Callable[[str], bool]:
    """Like `has_number`, but an article or an ordinal is no count."""
    figures = _figures(prose.lower)
    lenient = prose.read(has_number)
    return lambda number: number in figures if number == "1" else lenient(number)
