"""Numbers of dimensions: `3-D`, `three-dimensional`, 三维."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from doclint.compare.facts.brackets import groups
from doclint.compare.facts.prose import Mention, Prose
from doclint.compare.facts.shapes import LAYOUT, shapes
from doclint.languages import chinese, english
from doclint.languages.characters import HAN
from doclint.languages.numerals import NUMBER_WORDS
from doclint.languages.wordlists import any_of, any_word, hints, merged, pattern

_OR = any_of(english.OR, chinese.OR)
_NUMERAL = pattern(rf"(?:\d|{any_of(NUMBER_WORDS)})")
_UNIT = pattern(
    rf"(?<=\d)d\b|(?<=[- ]){any_of(english.DIMENSIONAL, english.DIMENSIONS)}\b"
    f"|{any_of(chinese.DIMENSIONS)}"
)
_COUNTED = pattern(
    rf"(?<![\w.])(?:{_NUMERAL.pattern} ?(?:,|/|(?:, )?{_OR}) ?){{0,4}}{_NUMERAL.pattern}[- ]?$"
)
_IS = pattern(
    rf"{any_of(english.RANK_IS, chinese.RANK_IS)} ?(\d(?: ?(?:,|{_OR}) ?\d){{0,5}})\b(?!\.\d|\*)"
)
_LETTER_D = pattern(r"d(?<=[-\d ]d)\b")
_HINTS = hints(english.DIMENSIONS, english.RANK, chinese.DIMENSIONS, chinese.RANK)
_AN_AXIS = pattern(any_of(english.BEFORE_AXES, chinese.BEFORE_AXES) + " ?$")
_ONE_AXIS = pattern(any_word(english.ONE_AXIS, chinese.ONE_AXIS))
_OF_DATA = pattern(
    rf"(?:\W{{0,3}}{_OR}?\W{{0,2}}\d ?-?(?:d|{any_of(chinese.DIMENSIONS)})){{0,4}}\W?"
    f"(?:{chinese.ATTRIBUTIVE} ?[{HAN}]{{0,4}}?)?(?:[a-z]+ )?"
    f"[a-z]{{0,20}}?{any_of(english.TENSORS, chinese.TENSORS)}"
)
_IN_NAME = pattern(r"[a-z_](\d)d")
_WORDS = merged(english.IMPLIED_RANKS, chinese.IMPLIED_RANKS)


class Rank(NamedTuple):
    dimensions: int

    def __str__(self) -> str:
        return f"{self.dimensions}-D"


def ranks(prose: Prose) -> list[Mention[Rank]]:
    """Every rank, that of an operation too, but not 第三维, which is one axis."""
    text = prose.lower
    if not (prose.mentions(*_HINTS) or _LETTER_D.search(text)):
        return []
    stretches = [(match[1], *match.span()) for match in _IS.finditer(text)]
    for unit in _UNIT.finditer(text):
        counted = _COUNTED.search(text, max(0, unit.start() - 40), unit.start())
        if not counted or _ONE_AXIS.match(text, start := counted.start()):
            continue
        plain = unit[0] in english.DIMENSIONAL
        if plain or not _AN_AXIS.search(prose.before(start, 6)):
            stretches.append((counted[0], start, unit.end()))
    return [
        Mention(Rank(int(NUMBER_WORDS.get(numeral, numeral))), start, end)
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
