"""Matching the displayed formulas of one language with anything in the other."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from doclint.compare.facts.blocks import BlockIndex, inventory
from doclint.compare.facts.tex import Equation, equations
from doclint.model.doc import Block
from doclint.model.pair import Pair
from doclint.model.text import SIDES, Side


class Formula(NamedTuple):
    equation: Equation
    block: Block
    where: str


@lru_cache(maxsize=1)
def unmatched_formulas(pair: Pair) -> dict[str, dict[Side, list[Formula]]]:
    """By place and side, the rows of displayed formulas that the other language does not have."""
    en, zh = inventory(pair.en), inventory(pair.zh)
    if _sources(en) == _sources(zh):
        return {}
    shown = _displayed(en), _displayed(zh)
    places: dict[str, dict[Side, list[Formula]]] = {}
    for side, own, other, theirs in zip(SIDES, shown, (zh, en), reversed(shown), strict=True):
        for formula in _unmatched(own, theirs, other):
            places.setdefault(formula.where, {"en": [], "zh": []})[side].append(formula)
    return {where: left for where, left in places.items() if not _only_split_otherwise(left)}


def _sources(blocks: BlockIndex) -> set[str]:
    return {"".join(placed.block.text.value.split()) for placed in blocks.of("formula")}


def _displayed(blocks: BlockIndex) -> list[Formula]:
    return [
        Formula(equation, placed.block, placed.where)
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
