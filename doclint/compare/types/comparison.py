"""How two written types differ, and which of them the code bears out."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import NamedTuple

from doclint.compare.types.parsing import Alternative, TypeUnion, parse_type
from doclint.compare.types.vocabulary import TypeNames
from doclint.model.text import Side

_SLIP = 0.75
"""An unknown name that is at least this like a known one is taken for a misspelling of it."""

_ACCEPTED_AS = {"int": ("int", "float", "complex"), "bool": ("true", "false", "int")}


class TypeDifference(NamedTuple):
    """The alternatives that only one language allows. False if there are none."""

    en: TypeUnion
    zh: TypeUnion

    def __bool__(self) -> bool:
        return bool(self.en or self.zh)


def is_readable(union: TypeUnion) -> bool:
    """Whether it names types. What a phrase such as "any kind of number" allows is unknown."""
    return bool(union) and all(alternative.name for alternative in union)


def difference(
    en: TypeUnion, zh: TypeUnion, vocabulary: TypeNames, *, loosely: bool
) -> TypeDifference:
    """`loosely` overlooks None, and takes near names such as `int` and `int64` for the same."""
    return TypeDifference(
        _unmatched(en, zh, vocabulary, loosely), _unmatched(zh, en, vocabulary, loosely)
    )


def _unmatched(own: TypeUnion, other: TypeUnion, vocabulary: TypeNames, loosely: bool) -> TypeUnion:
    offered = [part for alternative in other for part in _spelt_out(alternative, vocabulary)]
    return tuple(
        alternative
        for alternative in own
        if not (loosely and alternative.name == "none" and len(own) > 1)
        and not all(
            any(_same(part, counterpart, vocabulary, loosely) for counterpart in offered)
            for part in _spelt_out(alternative, vocabulary)
        )
    )


def _spelt_out(alternative: Alternative, vocabulary: TypeNames) -> list[Alternative]:
    """A sequence is a list or a tuple."""
    names = vocabulary.unions.get(alternative.name, (alternative.name,))
    return [alternative._replace(name=name) for name in names]


def _same(one: Alternative, other: Alternative, vocabulary: TypeNames, loosely: bool) -> bool:
    if one.name != other.name:
        return loosely and vocabulary.are_near(one.name, other.name)
    if one.modules and other.modules and not _share_a_module(one, other):
        return False
    # Brackets may be left off, or may hold names and remarks: only types against types can clash.
    if _holds_types(one, vocabulary) and _holds_types(other, vocabulary):
        return not difference(one.items, other.items, vocabulary, loosely=loosely)
    return True


def _share_a_module(one: Alternative, other: Alternative) -> bool:
    """A package is often imported under some of its letters: `import acmeflow as af`."""
    return any(
        abbreviates(*sorted((ours, theirs), key=len))
        for ours in one.modules
        for theirs in other.modules
    )


def abbreviates(short: str, long: str) -> bool:
    letters = iter(long)
    return all(letter in letters for letter in short)


def _holds_types(outer: Alternative, vocabulary: TypeNames) -> bool:
    """The sole item of a container is a type if it is spelt like a class: `list(Device)`."""
    if len(outer.items) == 1 and outer.name in vocabulary.containers:
        item = outer.items[0]
        if len(item.name) > 2 and item.written.istitle():
            return True
    return bool(outer.items) and all(item.name in vocabulary.known for item in outer.items)


def at_fault(found: TypeDifference, english: TypeUnion, vocabulary: TypeNames) -> Side | None:
    """The side that only lacks alternatives, or that misspells one.

    A translation that widens `int` to `scalar` lacks nothing, but it is the one that strayed.
    """
    if not (found.en and found.zh):
        given = {alternative.name for alternative in english}
        widens = all(given.intersection(vocabulary.unions.get(it.name, ())) for it in found.zh)
        return "zh" if found.en or widens else "en"
    if len(found.en) == len(found.zh) == 1:
        en, zh = found.en[0].name, found.zh[0].name
        known = en in vocabulary.known, zh in vocabulary.known
        if known[0] != known[1] and SequenceMatcher(None, en, zh).ratio() >= _SLIP:
            return "zh" if known[0] else "en"
    return None


def by_witness(
    found: TypeDifference, prose: Mapping[Side, str], vocabulary: TypeNames
) -> Side | None:
    """The side whose own text speaks of the other side's type, and not of the one that it gives."""
    en, zh = ({alternative.name for alternative in union} for union in found)
    claims: dict[Side, tuple[set[str], set[str]]] = {"en": (en, zh), "zh": (zh, en)}
    refuted = [
        side
        for side, (own, theirs) in claims.items()
        if (said := vocabulary.mentioned_in(prose[side])) & theirs and not said & own
    ]
    return refuted[0] if len(refuted) == 1 else None


def fits_annotation(union: TypeUnion, annotation: str, vocabulary: TypeNames) -> bool:
    annotated = parse_type(annotation.replace("'", "").replace('"', ""), vocabulary)
    return is_readable(annotated) and not difference(union, annotated, vocabulary, loosely=True)


def admits(union: TypeUnion, default: str, vocabulary: TypeNames) -> bool | None:
    """Whether the default is of one of the types; None if either is too little known to say."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            value = ast.literal_eval(default)
    except (ValueError, SyntaxError, TypeError, RecursionError):
        return None
    if value is None:
        return None
    kind = type(value).__name__
    names = {part.name for alternative in union for part in _spelt_out(alternative, vocabulary)}
    for accepted in _ACCEPTED_AS.get(kind, (kind,)):
        if any(name == accepted or vocabulary.are_near(name, accepted) for name in names):
            return True
    return False if names <= vocabulary.known - {"object", "iterable"} | {"true", "false"} else None
