"""Numbers in figures and in words, counts of things, and ranks such as `3-D`."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from doclint.facts.brackets import groups
from doclint.facts.patterns import Pattern
from doclint.facts.prose import Mention, Prose, blanked

_ENGLISH = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]
_SPELT = {word: number for number, word in enumerate(_ENGLISH)}
_SPELT |= {word: number for number, word in enumerate("零一二三四五六七八九十")} | {"两": 2}
_IMPLIED = {
    "0": "零 zero",
    "1": "一 单 one single first once scalar",
    "2": "二 两 双 平方 成对 一对 一半 two both pair twice second double squar half binary",
    "3": "三 立方 three third triple cub",
    "4": "四 four quad",
    "-1": "last 最后",
}
_WORD = "|".join(_ENGLISH)
_HAN = "[零一二两三四五六七八九十]"

_FIGURE = Pattern(r"(?<![\w.])-?\d+(?:\.\d+)?(?:e[-+]?\d+)?(?!\w|\.\d)")
_ANY_FIGURE = Pattern(r"\d+(?:\.\d+)?(?:e[-+]?\d+)?")
_COUNT = Pattern(
    rf"\b({_WORD})(?<!one)(?<!zero)\b(?!-| dim)|({_HAN})(?<![第十这那前后].)(?<![一零])(?=[个种类组项次倍]|元组)"
)
_DEFAULT = Pattern(r"(?:default|默认|缺省)[^\n,;]{0,40}")
_LINK = Pattern(r"https?://\S+")

_SMALL = rf"(?:\d|{_WORD}|{_HAN})"
_RANK = Pattern(
    rf"(?<![\w.])((?:{_SMALL} ?(?:,|/|or|或者?) ?){{0,4}}{_SMALL})"
    r"(?:[- ]?d\b|[- ]dim(?:ension(?:al)?)?\b| dimensions| ?维)"
    rf"|(?:rank|ndim|维度|维数|秩) ?(?:is|of|=|必须|应该?)? ?[为是]? ?(\d)\b"
)
_RANK_GATE = Pattern(r"d(?<=[-\d ]d)(?:\b|im)|维|rank|秩")
_ONE_SMALL = Pattern(_SMALL)
_AN_AXIS = Pattern(
    r"(?:第|最后|最前|最[高低内外]的?|[每某这那该同任另后前上下]|任意|其中|增加|减少|[多少]了?) ?$"
)
_ONE_AXIS = Pattern(r"one dimension\b|1 dimension\b|一维度")
_RANK_WORDS = {0: ("scalar", "标量"), 1: ("vector", "向量"), 2: ("matri", "矩阵")}


class Rank(NamedTuple):
    dimensions: int

    def __str__(self) -> str:
        return f"{self.dimensions}-D"


def ranks(prose: Prose) -> list[Mention[Rank]]:
    """`3-D`, `three-dimensional` and 三维, but not 第三维, which is one axis."""
    if not _RANK_GATE.search(prose.lower):
        return []
    found = []
    for match in _RANK.finditer(prose.lower):
        start = match.start()
        if _AN_AXIS.search(prose.before(start, 4)) or _ONE_AXIS.match(prose.lower, start):
            continue
        for word in _ONE_SMALL.findall(match[1] or match[2]):
            found.append(Mention(Rank(int(_SPELT.get(word, word))), *match.span()))
    return found


def has_rank(prose: Prose) -> Callable[[Rank], bool]:
    """Whether a text implies a rank by a shape, a layout such as `NCHW`, or "matrix"."""
    implied = {len(mention.value.items) for mention in prose.read(groups)}
    implied |= {len(layout) for layout in _LAYOUT.findall(prose.text)}
    implied |= {n for n, words in _RANK_WORDS.items() if any(w in prose.lower for w in words)}
    implied |= {int(digit) for digit in _IN_NAME.findall(prose.lower)}
    return lambda rank: rank.dimensions in implied


_LAYOUT = Pattern(r"\bN[CDHWL]{2,4}\b")
_IN_NAME = Pattern(r"[a-z_](\d)d")


def numbers(prose: Prose) -> list[Mention[str]]:
    """Figures and counts that are no part of a default, formula, bracketed list or rank."""
    text = prose.lower
    if not (_FIGURE.search(text) or _COUNT.search(text)):
        return []
    taken = [(m.start, m.end) for m in prose.read(groups)]
    taken += [(m.start, m.end) for m in prose.read(ranks)]
    taken += [m.span() for pattern in (_DEFAULT, _LINK) for m in pattern.finditer(text)]
    text = blanked(text, [*taken, *prose.marked("math", "link", "reference")])
    found = [Mention(_figure(m[0]), *m.span()) for m in _FIGURE.finditer(text)]
    found += [Mention(str(_SPELT[m[1] or m[2]]), *m.span()) for m in _COUNT.finditer(text)]
    return sorted(found, key=lambda mention: mention.start)


def _figure(text: str) -> str:
    return f"{float(text):.12g}"


def has_number(prose: Prose) -> Callable[[str], bool]:
    """Whether a text has a number anywhere, or a word that implies it, such as "pair"."""
    text = prose.lower
    present = {_figure(figure) for figure in _ANY_FIGURE.findall(text)}
    present |= {str(number) for word, number in _SPELT.items() if number > 4 and word in text}
    present |= {n for n, words in _IMPLIED.items() if any(w in text for w in words.split())}
    return lambda number: number in present or number.lstrip("-") in present
