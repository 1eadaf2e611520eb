"""The measures of a gap that the logistic model rates."""

from __future__ import annotations

import math

from doclint.compare.align.clauses import keys_of, unmatched, unmatched_weight, weigh
from doclint.compare.align.lexicon import Word
from doclint.compare.align.sides import GapPlace, UnmatchedClauses
from doclint.compare.align.tables import Features
from doclint.model.doc import PARAMETER_SECTIONS

_PHRASE = math.log1p(3.5)
"""About the size of what a free translation can lose."""
_WORD_FEATURE = 0.5
"""The value of a single word as a feature. A small one keeps its coefficient modest."""
_CONDITION = frozenset({"if", "when"})
_RESTRICTION = frozenset({"must", "onli", "not"})
_OTHERWISE = frozenset({"otherwis", "els"})


def features_of(run: UnmatchedClauses, place: GapPlace) -> Features:
    words, kind = run.words, run.unit.passage.section.kind
    weight, missing, keys = weigh(words), _size(run.missing), keys_of(run.missing)
    absent = unmatched(run.missing, place.other.keys)
    names = any(word.kind == "symbol" and len(word.name) > 2 for word in absent)
    is_branch = not run.unit.offers.isdisjoint(_CONDITION)
    symbols = [word for word in words if word.kind == "symbol"]
    opens = run.unit is place.units[0] and run.clauses[0].start == 0
    features: Features = {
        "bias": 1.0,
        "in Chinese": place.own.side == "zh",
        "in a parameter": kind in PARAMETER_SECTIONS,
        "in returns": kind == "returns",
        "the other side's weight": math.log1p(place.other_weight),
        "weight": math.log1p(weight),
        "missing from the link": math.log1p(unmatched_weight(words, keys_of(run.facing))),
        "missing from the place": missing,
        "missing from the page": _size(absent),
        "missing beyond a phrase": max(0, missing - _PHRASE),
        "share of symbols": weigh(symbols) / weight,
        "lone sentence": not run.facing,
        "missing from a lone sentence": 0 if run.facing else missing,
        "whole sentence": run.is_whole,
        "beside stock wording": run.unit.has_stock,
        "leads up to something": run.unit.sentence.plain.value.endswith((":", "：")),
        "spells out an otherwise": is_branch and not place.spare_keys.isdisjoint(_OTHERWISE),
        "states a condition": not keys.isdisjoint(_CONDITION),
        "states a restriction": not keys.isdisjoint(_RESTRICTION),
        "states a sameness": "same" in keys,
        "terms missing from the page": _size([word for word in absent if word.is_term]),
        "missing, synonyms too": _size(place.without_synonyms(run.missing)),
        "opens the place": opens,
        "opens the place, and the other side is as long": opens and place.is_about_as_long,
        "whole and linked, and the other side is as long": (
            run.is_whole and bool(run.facing) and place.is_about_as_long
        ),
        "little missing from the place": max(0, 1 - missing),
        "closeness of the other links": place.closeness,
    }
    if run.facing:
        features |= _of_linked(run, place)
    elif not run.unit.has_stock:
        features |= _of_lone(run, place, weight, names)
    for word in run.missing:
        features[f"word {word.name}"] = _WORD_FEATURE
    return features


def _of_linked(run: UnmatchedClauses, place: GapPlace) -> Features:
    longer = math.log(place.length_ratio(run.facing))
    return {
        "link score": run.link.score,
        "nothing in common": max(0, 1 - 4 * run.link.score),
        "longer than the counterpart": max(-1, min(1.5, longer)),
    }


def _of_lone(run: UnmatchedClauses, place: GapPlace, weight: float, names: bool) -> Features:
    """A translation that has folded the sentence into another has words and length to spare.

    It would also have kept the sentence's `names`, so where they are absent, length tells less.
    """
    length = max(0, min(1, place.spare_length / run.unit.length))
    room = min(1, place.spare_weight / weight)
    unsaid = unmatched_weight(run.words, place.spare_keys)
    return {
        "lone, and room on the other side": room,
        "lone, and no room on the other side": max(0, 1 - 2 * room),
        "lone, and share missing from that room": unsaid / weight,
        "lone, like one on the other side": place.other_has_lone,
        "lone, and length to spare": 0 if names else length,
        "lone, and length to spare, but not its names": length if names else 0,
        "lone, and first": run.unit.before is None,
    }


def _size(words: list[Word]) -> float:
    return math.log1p(weigh(words))
