"""Stretches of prose that the other language does not say, and how sure that is.

A gap is a sentence, or a run of its clauses, that its link leaves mostly unmatched. It is
measured against ever wider parts of the other side, and a logistic model rates the measures.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from doclint.compare.align.clauses import (
    Clause,
    WeightedSentence,
    keys_of,
    unmatched,
    unmatched_weight,
    weigh,
    whole,
)
from doclint.compare.align.features import SHARE_EXCESS, SHARE_MISSING, features_of
from doclint.compare.align.lexicon import Word
from doclint.compare.align.sides import GapPlace, SideSentences, UnmatchedClauses, words_of
from doclint.compare.align.tables import Features, confidence, load_weights
from doclint.model.doc import Sentence
from doclint.model.pair import Link, Pair
from doclint.model.preset import Preset
from doclint.model.text import Text

_UNMATCHED_SHARE = 0.5
"""A clause belongs to a gap if at least this share of it is unmatched."""
_CLOSE = 0.9
"""A link with this score has no gap worth rating."""
_LIGHTEST = 1.25
"""A gap whose unmatched words weigh less is not worth rating."""
_LIGHTEST_IN_LINK = 2
"""The same for all that a sentence has over its own counterpart."""
_LIGHTEST_ALONE = 0.8
"""The same for a sentence with no counterpart at all."""
_HEAVY = 5
"""The same for a sentence that is shorter than its counterpart."""
_SHORTEST = 15
"""The least length of a lone sentence that has only one word that counts."""
_SAID_ELSEWHERE = 0.2
"""A gap has only moved if one sentence of the other side leaves no more of it unmatched."""
_FOLDED, _EXCESS = 0.35, 0.6
"""Shares of a gap: its missing words, and the length that its side has over the other."""
_TYPE = frozenset({"type", "dtype"})
_USUAL_SCORE = 0.8
_PRIOR_LINKS = 3


@dataclass(slots=True, eq=False)
class Gap:
    text: Text
    unit: WeightedSentence
    link: Link
    where: str
    words: list[Word]
    features: Features
    is_repetition: bool
    """Whether the other side says this too, though only once."""

    @property
    def sentence(self) -> Sentence:
        return self.unit.sentence

    @property
    def is_whole(self) -> bool:
        return self.text is self.sentence.plain

    def follows(self, other: Gap) -> bool:
        same_file = self.text.path == other.text.path
        return same_file and self.unit.before is other.sentence

    @property
    def may_be_folded(self) -> bool:
        """Whether the other side has most of the words, and the length to say this with them."""
        return self.features[SHARE_MISSING] < _FOLDED and self.features[SHARE_EXCESS] < _EXCESS

    @property
    def confidence(self) -> float:
        """The estimated chance that a bilingual reader would agree."""
        return confidence(self.features, load_weights().features)


def find_gaps(pair: Pair, preset: Preset) -> Iterator[Gap]:
    """The gaps of both sides, at the places that both have."""
    if all(link.stock or _is_close(link) for link in pair.alignment):
        return
    en, zh = SideSentences(pair.en, pair.name, preset), SideSentences(pair.zh, pair.name, preset)
    if en.points_elsewhere() or zh.points_elsewhere():
        return
    links, closeness = pair.links_by_sentence(), _closeness(pair)
    for own, other in ((en, zh), (zh, en)):
        for where, units in own.units_at.items():
            doubtful = [unit for unit in units if _may_say_more(unit, links[unit.sentence])]
            if doubtful and not en.is_unknown(where) and not zh.is_unknown(where):
                yield from _gaps(doubtful, GapPlace(where, own, other, links, closeness))


def _closeness(pair: Pair) -> float:
    """How much better than usual the links of a pair score. In a close translation, less is needed
    to show a gap."""
    above = [link.score - _USUAL_SCORE for link in pair.alignment if link.en and link.zh]
    return 10 * sum(above) / (len(above) + _PRIOR_LINKS)


def _is_close(link: Link) -> bool:
    return link.score >= _CLOSE and bool(link.en and link.zh)


def _may_say_more(unit: WeightedSentence, link: Link) -> bool:
    if link.en and link.zh:
        return link.score < _CLOSE and unit.weight >= _LIGHTEST_IN_LINK
    return unit.weight >= _LIGHTEST_ALONE


def _gaps(doubtful: list[WeightedSentence], place: GapPlace) -> Iterator[Gap]:
    """The heaviest first. Each is rated as if those before it had been mended."""
    runs = [run for unit in doubtful if (run := _run(unit, place))]
    if not runs:
        return
    surplus = set(place.surplus(place.units, place.other))
    unsaid = math.fsum([word.weight for word in surplus])
    for run in sorted(runs, key=lambda run: -weigh(run.missing)):
        features = features_of(run, place)
        features["this side's surplus"] = math.log1p(max(0, unsaid))
        yield Gap(
            run.text(),
            run.unit,
            run.link,
            place.where,
            run.words,
            features,
            _is_repetition(run.words, place),
        )
        unsaid -= weigh([word for word in run.missing if word in surplus])
        surplus.difference_update(run.missing)


def _run(unit: WeightedSentence, place: GapPlace) -> UnmatchedClauses | None:
    # A page can document attributes as members, which are paired on their own.
    if unit.passage.section.kind == "attributes" and not place.other.lists_attributes:
        return None
    facing = place.facing(unit)
    keys = keys_of(facing)
    loose = unmatched(unit.words, keys)
    if facing and not _has_more(weigh(loose), facing, place):
        return None
    at_place = place.other.keys_at(place.where)
    # A lone sentence often shares words with its neighbours, whose translations use them up.
    # What follows a default tends to restate the entry, so it needs words of its own.
    alone = not facing and not unit.has_stock
    answers, least = (place.spare_keys, _LIGHTEST_ALONE) if alone else (at_place, _LIGHTEST)
    if unmatched_weight(loose, answers) < least or not unit.is_prose:
        return None
    every = [whole(unit)] if alone else place.own.reader.clauses(unit)
    clauses = every if alone else _heaviest_run(every, keys)
    words = words_of(clauses)
    if len(words) < 2 and not (alone and unit.length >= _SHORTEST):
        return None
    if unmatched_weight(words, answers) < least or _has_moved(words, place):
        return None
    if _repeats_head(words, place):
        return None
    link, is_whole = place.links[unit.sentence], len(clauses) == len(every)
    return UnmatchedClauses(
        unit, link, facing, clauses, is_whole, words, unmatched(words, at_place)
    )


def _has_more(loose: float, facing: list[WeightedSentence], place: GapPlace) -> bool:
    return loose >= _HEAVY or (loose >= _LIGHTEST_IN_LINK and place.length_ratio(facing) >= 1)


def _has_moved(words: list[Word], place: GapPlace) -> bool:
    """Whether a sentence elsewhere says this, over and above what its own counterpart says."""
    weight = weigh(words)
    if unmatched_weight(words, place.other.keys) > _SAID_ELSEWHERE * weight:
        return False
    for unit in place.other.index.sharing(words):
        if unmatched_weight(words, unit.offers) <= _SAID_ELSEWHERE * weight:
            spare = unmatched(unit.words, keys_of(place.facing(unit)))
            if unmatched_weight(words, keys_of(spare)) <= _UNMATCHED_SHARE * weight:
                return True
    return False


def _is_repetition(words: list[Word], place: GapPlace) -> bool:
    """At its own place, or in the description if it is about the result."""
    places = (place.where, "description") if place.where == "returns" else (place.where,)
    return any(
        not unmatched(words, unit.offers)
        for unit in place.other.index.sharing(words)
        if unit.passage.where in places
    )


def _repeats_head(words: list[Word], place: GapPlace) -> bool:
    """Whether this names types, and the other entry has them between its brackets."""
    if keys_of(words).isdisjoint(_TYPE):
        return False
    head = keys_of(place.other.head_words(place.where))
    rest = unmatched(words, head)
    return len(rest) < len(words) and all(w.is_general or w.keys & _TYPE for w in rest)


def _heaviest_run(every: list[Clause], keys: frozenset[str]) -> list[Clause]:
    """The consecutive, mostly unmatched clauses that leave the most unsaid."""
    best: list[Clause] = []
    most = _LIGHTEST
    missing = {clause: unmatched_weight(clause.words, keys) for clause in every}
    for unsaid, run in groupby(missing, lambda c: missing[c] >= _UNMATCHED_SHARE * c.weight):
        clauses = list(run)
        weight = sum([missing[clause] for clause in clauses])
        if unsaid and weight >= most:
            best, most = clauses, weight
    return best
