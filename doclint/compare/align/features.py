"""The measures of a gap that the logistic model rates."""

from __future__ import annotations

import math

from doclint.compare.align.clauses import keys_of, length_of, unmatched_weight, weigh
from doclint.compare.align.lexicon import Word
from doclint.compare.align.sides import GapPlace, UnmatchedClauses
from doclint.compare.align.tables import Features

SHARE_MISSING = "share missing"
SHARE_EXCESS = "share of the gap that is excess length"

_CONDITION = frozenset({"if", "when"})
_SLACK = 5
"""Added to both lengths of a place, so that a few letters make no great ratio."""


def features_of(run: UnmatchedClauses, place: GapPlace) -> Features:
    """Text that is only reworded or moved leaves the other side words and length to spare."""
    weight, missing, keys = weigh(run.words), _size(run.missing), keys_of(run.missing)
    own_length, other_length = place.lengths
    excess = (own_length - other_length) / length_of(run.text().value)
    symbols = sum([word.kind == "symbol" for word in run.words])
    missing_symbols = sum([word.kind == "symbol" for word in run.missing])
    ends_sentence = run.clauses[-1].end == len(run.unit.sentence.plain)
    features: Features = {
        "bias": 1.0,
        "missing from the link": math.log1p(unmatched_weight(run.words, keys_of(run.facing))),
        "missing from the place": missing,
        "little missing from the place": max(0, 1 - missing),
        "missing, synonyms too": _size(place.without_synonyms(run.missing)),
        SHARE_MISSING: weigh(run.missing) / weight,
        "symbols missing": math.log1p(missing_symbols),
        "symbols matched": math.log1p(symbols - missing_symbols),
        "the other side's weight": math.log1p(place.other_weight),
        "the other side's spare words": math.log1p(place.spare_weight),
        "those spare words, by the gap's": min(1.5, place.spare_weight / weight),
        "excess length, by the gap's": _within(-1, excess, 1.5),
        SHARE_EXCESS: _within(0, excess, 1),
        "ratio of lengths": _log_ratio(own_length + _SLACK, other_length + _SLACK),
        "opens the place": run.unit is place.units[0] and run.clauses[0].start == 0,
        "closes the place": run.unit is place.units[-1] and ends_sentence,
        "leads up to something": run.unit.sentence.plain.value.endswith((":", "：")),
        "states a condition": not keys.isdisjoint(_CONDITION),
        "states a sameness": "same" in keys,
        "closeness of the other links": place.closeness,
    }
    if run.facing:
        features["link score"] = run.link.score
        features["longer than the counterpart"] = _log_ratio(place.length_ratio(run.facing), 1)
        features["in a link of several"] = len(run.link.en) + len(run.link.zh) > 2
    elif not run.unit.has_stock:
        features["lone, and no words to spare"] = max(0, 1 - 2 * place.spare_weight / weight)
        features["lone, and length to spare"] = _within(0, place.spare_length / run.unit.length, 1)
    return features


def _size(words: list[Word]) -> float:
    return math.log1p(weigh(words))


def _log_ratio(one: float, other: float) -> float:
    return _within(-1, math.log(one / other), 1.5)


def _within(low: float, value: float, high: float) -> float:
    return max(low, min(high, value))
