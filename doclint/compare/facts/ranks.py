"""Numbers of dimensions: `3-D`, `three-dimensional`, 三维."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from doclint.compare.facts.brackets import groups
from doclint.compare.facts.numerals import ENGLISH, HAN, SPELT
from doclint.compare.facts.patterns import Pattern
from doclint.compare.facts.prose import Mention, Prose
from doclint.compare.facts.shapes import LAYOUT, shapes

_SMALL = rf"(?:\d|{ENGLISH}|{HAN})"
_UNIT = Pattern(r"d(?:(?<=[-\d ]d)\b|(?<=[- ]d)im(?:ension(?:al|s)?)?\b)|维")
_COUNTED = Pattern(rf"(?<![\w.])(?:{_SMALL} ?(?:,|/|or|, or|或者?) ?){{0,4}}{_SMALL}[- ]?$")
_IS = Pattern(
    r"(?:(?:rank|ndim|input dimension|维度|维数|秩)"
    r"(?: (?:is|must be|should be|can be)|(?:必须|应该?|可以)?[为是])"
    r"|(?:tensor|array|input) (?:with|of) rank) ?"
    r"(\d(?: ?(?:,|or|或者?) ?\d){0,5})\b(?!\.\d|\*)"
)
_NUMERAL = Pattern(_SMALL)
_AN_AXIS = Pattern(
    r"(?:第|最后|最前|最[高低内外]的?|[每某这那该同任另后前上下]|任意|其中|增加|减少|[多少]了?"
    r"|the|first|last|these|most) ?$"
)
_ONE_AXIS = Pattern(r"(?:one|1) dimension\b|一维度")
_OF_DATA = Pattern(
    r"(?:\W{0,3}(?:or|或者?)?\W{0,2}\d ?-?[d维]){0,4}\W?(?:的 ?[\u4e00-\u9fff]{0,4}?)?(?:[a-z]+ )?"
    r"(?:[a-z]{0,20}tensor|input|array|matri|张量|矩阵|数组|输入)"
)
_IN_NAME = Pattern(r"[a-z_](\d)d")
_WORDS = {0: ("scalar", "标量"), 1: ("vector", "向量"), 2: ("matri", "矩阵")}


class Rank(NamedTuple):
    dimensions: int

    def __str__(self) -> str:
        return f"{self.dimensions}-D"


def ranks(prose: Prose) -> list[Mention[Rank]]:
    """Every rank, that of an operation too, but not 第三维, which is one axis."""
    text = prose.lower
    named = prose.mentions("rank", "dim", "维", "秩")
    stretches = [(match[1], *match.span()) for match in _IS.finditer(text)] if named else []
    for unit in _UNIT.finditer(text):
        counted = _COUNTED.compiled.search(text, max(0, unit.start() - 40), unit.start())
        if not counted or _ONE_AXIS.match(text, start := counted.start()):
            continue
        plain = unit[0] in ("d", "dimensional")
        if plain or not _AN_AXIS.search(prose.before(start, 6)):
            stretches.append((counted[0], start, unit.end()))
    return [
        Mention(Rank(int(SPELT.get(numeral, numeral))), start, end)
        for numerals, start, end in stretches
        for numeral in _NUMERAL.findall(numerals)
    ]


def is_of_data(prose: Prose, mention: Mention[Rank]) -> bool:
    """Whether a rank is that of a value, as in "4-D tensor", and not as in "2-D pooling"."""
    return bool(_OF_DATA.match(prose.lower, mention.end))


def ranks_and_names(prose: Prose) -> list[Mention[Rank]]:
    """The ranks, and those that names such as `Conv3D` hold."""
    named = [Mention(Rank(int(m[1])), m.start(1), m.end()) for m in _IN_NAME.finditer(prose.lower)]
    return [*prose.read(ranks), *named]


def has_rank(prose: Prose) -> Callable[[Rank], bool]:
    """Whether a text implies a rank by a shape, a layout such as `NCHW`, a name or "matrix"."""
    shaped = {mention.start for mention in prose.read(shapes)}
    implied = {
        len(m.value.items)
        for m in prose.read(groups)
        if m.start in shaped or m.value.opening == "["
    }
    implied |= {len(layout) for layout in LAYOUT.findall(prose.text)}
    implied |= {n for n, words in _WORDS.items() if any(word in prose.lower for word in words)}
    implied |= {mention.value.dimensions for mention in prose.read(ranks_and_names)}
    return lambda rank: rank.dimensions in implied
