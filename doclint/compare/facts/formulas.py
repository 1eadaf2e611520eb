"""Matching the displayed formulas of one language with anything in the other."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from operator import ne
from typing import NamedTuple

from doclint.compare.facts.blocks import BlockIndex, PlacedBlock, inventory
from doclint.compare.facts.prose import Mention, Prose
from doclint.compare.facts.tex import FUNCTIONS, Equation, equations, letters
from doclint.languages.wordlists import pattern
from doclint.model.doc import PAIRS_AT_ONCE
from doclint.model.pair import Pair
from doclint.model.text import SIDES, Side

_OPERATOR = pattern(r"[-+*/=^]|frac")
_EXPRESSION = pattern(r" [-+*/=] ")
_ORDERED = frozenset({"-", "/", "^", "<", ">", "<=", ">="})
_MOST_COMPARED = 32


class Formula(NamedTuple):
    equation: Equation
    placed: PlacedBlock

    @property
    def where(self) -> str:
        return self.placed.where


@lru_cache(PAIRS_AT_ONCE)
def unmatched_formulas(pair: Pair) -> dict[str, dict[Side, list[Formula]]]:
    """By place and side, the rows of displayed formulas that the other language does not have."""
    if have_equal_formulas(pair):
        return {}
    en, zh = inventory(pair.en), inventory(pair.zh)
    shown = displayed(en), displayed(zh)
    places: dict[str, dict[Side, list[Formula]]] = {}
    for side, own, other, theirs in zip(SIDES, shown, (zh, en), reversed(shown), strict=True):
        for formula in _unmatched(own, theirs, other):
            places.setdefault(formula.where, {"en": [], "zh": []})[side].append(formula)
    return {where: left for where, left in places.items() if not _only_split_otherwise(left)}


@lru_cache(maxsize=1)
def have_equal_formulas(pair: Pair) -> bool:
    return _sources(inventory(pair.en)) == _sources(inventory(pair.zh))


def _sources(blocks: BlockIndex) -> set[str]:
    return {"".join(placed.block.text.value.split()) for placed in blocks.of("formula")}


def displayed(blocks: BlockIndex) -> list[Formula]:
    return [
        Formula(equation, placed)
        for placed in blocks.of("formula")
        for equation in equations(placed.block.text.value)
    ]


def _unmatched(own: list[Formula], theirs: list[Formula], other: BlockIndex) -> list[Formula]:
    same = {formula.equation.letters for formula in theirs}
    left = [f for f in own if f.equation.letters not in same]
    if not left:
        return []
    taken = {formula.equation.letters for formula in own}
    free = [f.equation for f in theirs if f.equation.letters not in taken]
    free += [equation for tex in other.undisplayed_formulas() for equation in equations(tex)]
    skeletons = {frozenset(equation.skeleton.items()) for equation in free}
    left = [f for f in left if frozenset(f.equation.skeleton.items()) not in skeletons]
    return [formula for formula in left if formula.equation.letters not in other.letters]


def _only_split_otherwise(left: dict[Side, list[Formula]]) -> bool:
    """Whether the leftovers are one formula, broken into rows at different points."""
    return total_skeleton(left["en"]) == total_skeleton(left["zh"])


def total_skeleton(formulas: list[Formula]) -> Counter[str]:
    return Counter(term for formula in formulas for term in formula.equation.skeleton.elements())


def changed_terms(
    en: Sequence[Equation], zh: Sequence[Equation], parameters: Set[str]
) -> Iterator[tuple[int, int, tuple[str, str]]]:
    """The indices of two formulas that are written alike but for a term, and that term in each.

    A symbol may be renamed, but only throughout, and not from one parameter to another.
    """
    ours, theirs = _not_among(en, zh), _not_among(zh, en)
    if not ours or not theirs:
        return
    used = [{term for equation in side for term in equation.terms} for side in (en, zh)]
    names = {letters(name) for name in parameters}
    for first in ours:
        twins = [second for second in theirs if _are_twins(en[first], zh[second])]
        if len(twins) != 1 or sum(_are_twins(en[it], zh[twins[0]]) for it in ours) > 1:
            continue
        one, other = en[first].terms, zh[twins[0]].terms
        # What stands before an equals sign is the name of the result.
        start = one.index("=") if "=" in one else 0
        for old, new in zip(one[start:], other[start:], strict=True):
            if _kind(old) != _kind(new) or _value(old) == _value(new):
                continue
            in_use = old in used[1] or new in used[0]
            if _kind(old) != "symbol" or in_use or {old, new} <= names or {old, new} <= FUNCTIONS:
                yield first, twins[0], (old, new)
                break


def _not_among(own: Sequence[Equation], others: Sequence[Equation]) -> list[int]:
    same = {equation.letters for equation in others}
    return [i for i, equation in enumerate(own) if equation.letters not in same][:_MOST_COMPARED]


def _are_twins(one: Equation, other: Equation) -> bool:
    """Whether they are of one length and mostly equal, in no other order that means the same."""
    if len(one.terms) != len(other.terms):
        return False
    if sorted(one.terms) == sorted(other.terms):
        return _exchanges_operands(one.terms, other.terms)
    return 3 * sum(map(ne, one.terms, other.terms)) <= len(one.terms)


def _exchanges_operands(one: list[str], other: list[str]) -> bool:
    """`a - b` for `b - a`, or a fraction upside down. Its `/` stands before both parts."""
    places = [index for index, differs in enumerate(map(ne, one, other)) if differs]
    if len(places) != 2 or "operator" in {_kind(one[index]) for index in places}:
        return False
    first, second = places
    is_fraction = second == first + 1 == len(one) - 1 and one[first - 1] == "/"
    is_whole = first == 0 or one[first - 1] not in _ORDERED
    return is_fraction or (second == first + 2 and one[first + 1] in _ORDERED and is_whole)


def _kind(term: str) -> str:
    return "number" if term[0].isdigit() else "symbol" if term[0].isalpha() else "operator"


def _value(term: str) -> object:
    return float(term) if term[0].isdigit() else term


def inline_formulas(prose: Prose) -> list[Mention[Equation]]:
    """Mathematics in a sentence, and literals that hold an expression."""
    stretches = prose.marked("math") + [
        (start, end)
        for start, end in prose.marked("literal")
        if _EXPRESSION.search(prose.text, start, end)
    ]
    texts = [(prose.text[start:end], start, end) for start, end in stretches]
    return [
        Mention(Equation(tex), start, end) for tex, start, end in texts if _OPERATOR.search(tex)
    ]
