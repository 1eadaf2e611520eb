"""Stretches of prose that the other language does not say, and how sure that is.

A gap is a sentence, or a run of its clauses, that its link leaves mostly unmatched. It is
measured against ever wider parts of the other side, and a logistic model rates the measures.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from doclint.align.clauses import Clause, Unit, keys_of, unmatched, unmatched_weight, weigh, whole
from doclint.align.lexicon import Word
from doclint.align.sides import SideView
from doclint.align.weights import load_weights
from doclint.model.doc import PARAMETER_SECTIONS, Sentence
from doclint.model.pair import Link, Pair
from doclint.model.text import Text
from doclint.preset import Preset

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
_SHORTEST = 15
"""The least length of a lone sentence that has only one word that counts."""
_SAID_ELSEWHERE = 0.2
"""A gap has only moved if one sentence of the other side leaves no more of it unmatched."""
_PHRASE = 3.5
"""About the weight of words that a free translation can lose."""
_WORD_FEATURE = 0.5
"""The value of a single word as a feature. A small one keeps its coefficient modest."""
_CUES = {
    "states a condition": frozenset({"if", "when"}),
    "states a restriction": frozenset({"must", "onli", "not"}),
    "states a sameness": frozenset({"same"}),
}
_OTHERWISE = frozenset({"otherwis", "els"})

Features = dict[str, float]


@dataclass(slots=True, eq=False)
class Gap:
    text: Text
    unit: Unit
    link: Link
    where: str
    features: Features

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
    def confidence(self) -> float:
        """The estimated chance that a bilingual reader would agree."""
        return confidence(self.features, load_weights().features)


def confidence(features: Features, model: Features) -> float:
    log_odds = sum([model.get(name, 0) * value for name, value in features.items()])
    return (1 + math.tanh(log_odds / 2)) / 2


def find_gaps(pair: Pair, preset: Preset) -> Iterator[Gap]:
    """The gaps of both sides, at the places that both have."""
    if all(link.stock or _is_close(link) for link in pair.alignment):
        return
    en, zh = SideView(pair.en, pair.name, preset), SideView(pair.zh, pair.name, preset)
    if en.points_elsewhere() or zh.points_elsewhere():
        return
    links = {sentence: link for link in pair.alignment for sentence in (*link.en, *link.zh)}
    for own, other in ((en, zh), (zh, en)):
        doubtful = [
            unit for unit in own.units.values() if _may_say_more(unit, links[unit.sentence])
        ]
        among = set(doubtful)
        for where in dict.fromkeys([unit.passage.where for unit in doubtful]):
            if not en.is_unknown(where) and not zh.is_unknown(where):
                yield from _Place(where, own, other, links, among).gaps()


def _is_close(link: Link) -> bool:
    return link.score >= _CLOSE and bool(link.en and link.zh)


def _may_say_more(unit: Unit, link: Link) -> bool:
    if link.en and link.zh:
        return link.score < _CLOSE and unit.weight >= _LIGHTEST_IN_LINK
    return unit.weight >= _LIGHTEST_ALONE


@dataclass(slots=True)
class _Run:
    """Unmatched clauses of one sentence."""

    unit: Unit
    link: Link
    facing: list[Unit]
    clauses: list[Clause]
    is_whole: bool
    words: list[Word]
    missing: list[Word]
    """The words that the other side has nowhere at this place."""

    def text(self) -> Text:
        plain = self.unit.sentence.plain
        if self.is_whole:
            return plain
        return plain[self.clauses[0].start : self.clauses[-1].end].strip()


@dataclass
class _Place:
    """A parameter or section, seen from the side that may say more."""

    where: str
    own: SideView
    other: SideView
    links: dict[Sentence, Link]
    doubtful: set[Unit]

    def gaps(self) -> Iterator[Gap]:
        """The heaviest first. Each is rated as if those before it had been mended."""
        units = self.own.units_at[self.where]
        runs = [run for unit in units if unit in self.doubtful and (run := self._run(unit))]
        if not runs:
            return
        surplus = set(self._surplus(units, self.other))
        unsaid = math.fsum([word.weight for word in surplus])
        weight = sum([unit.weight for unit in units])
        for run in sorted(runs, key=lambda run: -weigh(run.missing)):
            features = self._of_run(run) | self._of_place
            features["this side's surplus"] = math.log1p(max(0, unsaid))
            features["this side's weight"] = math.log1p(max(0, weight))
            yield Gap(run.text(), run.unit, run.link, self.where, features)
            unsaid -= weigh([word for word in run.missing if word in surplus])
            surplus.difference_update(run.missing)
            weight -= weigh(run.missing)

    def _run(self, unit: Unit) -> _Run | None:
        # A page can document attributes as members, which are paired on their own.
        elsewhere = unit.passage.section.kind == "attributes" and not self.other.lists_attributes
        if elsewhere:
            return None
        facing = self._facing(unit, self.other)
        keys = keys_of(facing)
        loose = unmatched(unit.words, keys)
        if facing and not self._has_more(facing, weigh(loose)):
            return None
        at_place = self.other.keys_at(self.where)
        # A lone sentence often shares words with its neighbours, whose translations use them up.
        # What follows a default tends to restate the entry, so it needs words of its own.
        alone = not facing and not unit.has_stock
        answers, least = (self._spare_keys, _LIGHTEST_ALONE) if alone else (at_place, _LIGHTEST)
        if unmatched_weight(loose, answers) < least or not unit.is_prose:
            return None
        every = [whole(unit)] if alone else self.own.reader.clauses(unit)
        clauses = every if alone else _heaviest_run(every, keys)
        words = _words(clauses)
        if len(words) < 2 and not (alone and unit.length >= _SHORTEST):
            return None
        if unmatched_weight(words, answers) < least or self._has_moved(words):
            return None
        link, is_whole = self.links[unit.sentence], len(clauses) == len(every)
        return _Run(unit, link, facing, clauses, is_whole, words, unmatched(words, at_place))

    def _has_more(self, facing: list[Unit], loose: float) -> bool:
        """A sentence that is shorter than its translation must leave much unmatched."""
        if loose < _LIGHTEST_IN_LINK:
            return False
        return loose >= _HEAVY or self._length_ratio(facing) >= 1

    def _length_ratio(self, facing: list[Unit]) -> float:
        own = self._facing(facing[0], self.own)
        return sum([it.length for it in own]) / sum([it.length for it in facing])

    @cached_property
    def _spare(self) -> list[Word]:
        """The other side's words here that their own links leave unmatched."""
        return [
            word
            for unit in self.other.units_at[self.where]
            for word in unmatched(unit.words, keys_of(self._facing(unit, self.own)))
        ]

    @cached_property
    def _other_has_lone(self) -> bool:
        units = self.other.units_at[self.where]
        return any(unit.words and not self._facing(unit, self.own) for unit in units)

    @cached_property
    def _spare_weight(self) -> float:
        return weigh(self._spare)

    @cached_property
    def _spare_keys(self) -> frozenset[str]:
        """A name is not used up: one language may repeat it where the other says "it"."""
        names = [w for w in _words(self.other.units_at[self.where]) if w.kind == "symbol"]
        return keys_of([*self._spare, *names, *self.other.beside_prose(self.where)])

    def _has_moved(self, words: list[Word]) -> bool:
        """Whether a sentence elsewhere says this, over and above what its own counterpart says."""
        weight = weigh(words)
        if unmatched_weight(words, self.other.keys) > _SAID_ELSEWHERE * weight:
            return False
        for unit in self.other.index.sharing(words):
            if unmatched_weight(words, unit.offers) <= _SAID_ELSEWHERE * weight:
                spare = unmatched(unit.words, keys_of(self._facing(unit, self.own)))
                if unmatched_weight(words, keys_of(spare)) <= _UNMATCHED_SHARE * weight:
                    return True
        return False

    def _facing(self, unit: Unit, opposite: SideView) -> list[Unit]:
        link = self.links[unit.sentence]
        return [opposite.units[s] for s in (link.en if opposite.side == "en" else link.zh)]

    def _of_run(self, run: _Run) -> Features:
        words = run.words
        absent = unmatched(run.missing, self.other.keys)
        keys = keys_of(run.missing)
        return {
            "weight": _size(words),
            "missing from the link": _size(unmatched(words, keys_of(run.facing))),
            "missing from the place": _size(run.missing),
            "missing from the page": _size(absent),
            "missing beyond a phrase": max(0, _size(run.missing) - math.log1p(_PHRASE)),
            "the counterpart's surplus": _size(self._surplus(run.facing, self.own)),
            "share of symbols": weigh(w for w in words if w.kind == "symbol") / weigh(words),
            "names something": any(w.kind == "symbol" and len(w.name) > 2 for w in absent),
            "share missing from the likest sentence": self._least_missing(words) / weigh(words),
            "link score": run.link.score if run.facing else 0,
            "lone sentence": not run.facing,
            "missing from a lone sentence": 0 if run.facing else _size(run.missing),
            "whole sentence": run.is_whole,
            "beside stock wording": run.unit.has_stock,
            "leads up to something": run.unit.sentence.plain.value.endswith((":", "：")),
            "spells out an otherwise": self._spells_out_otherwise(run),
            **(self._of_linked(run) if run.facing else {}),
            **({} if run.facing or run.unit.has_stock else self._of_lone(run)),
            **{name: not keys.isdisjoint(cue) for name, cue in _CUES.items()},
            **{f"word {word.name}": _WORD_FEATURE for word in run.missing},
        }

    def _spells_out_otherwise(self, run: _Run) -> bool:
        is_branch = not run.unit.offers.isdisjoint(_CUES["states a condition"])
        return is_branch and not self._spare_keys.isdisjoint(_OTHERWISE)

    def _of_lone(self, run: _Run) -> Features:
        """A translation that has folded the sentence into another has words to spare."""
        room = min(1, self._spare_weight / weigh(run.words))
        return {
            "lone, and room on the other side": room,
            "lone, and no room on the other side": max(0, 1 - 2 * room),
            "lone, and share missing from that room": unmatched_weight(run.words, self._spare_keys)
            / weigh(run.words),
            "lone, and share missing from the place": weigh(run.missing) / weigh(run.words),
            "lone, like one on the other side": self._other_has_lone,
            "lone, and length to spare": self._spare_length(run.unit),
            "lone, and first": run.unit.before is None,
        }

    def _of_linked(self, run: _Run) -> Features:
        ratio = self._length_ratio(run.facing)
        return {
            "nothing in common": max(0, 1 - 4 * run.link.score),
            "longer than the counterpart": max(-1, min(1.5, math.log(ratio))),
        }

    def _spare_length(self, unit: Unit) -> float:
        """How much of `unit` would fit into what the other side has over the linked sentences."""
        return max(0, min(1, self._length_over / unit.length))

    @cached_property
    def _length_over(self) -> int:
        linked = [unit for unit in self.own.units_at[self.where] if self._facing(unit, self.other)]
        other = self.other.units_at[self.where]
        return sum([unit.length for unit in other]) - sum([unit.length for unit in linked])

    def _least_missing(self, words: list[Word]) -> float:
        """The weight that is left unmatched by the one sentence that matches most."""
        said = [word for word in words if not word.keys.isdisjoint(self.other.keys)]
        matched = weigh(said)
        near = self.other.index.sharing(said) if said else ()
        least = min([unmatched_weight(said, unit.offers) for unit in near], default=matched)
        return weigh(words) - matched + least

    @cached_property
    def _of_place(self) -> Features:
        other = self.other.units_at[self.where]
        kind = self.own.passages[self.where][0].section.kind
        return {
            "bias": 1.0,
            "in Chinese": self.own.side == "zh",
            "in a parameter": kind in PARAMETER_SECTIONS,
            "in returns": kind == "returns",
            "the other side's weight": math.log1p(sum([unit.weight for unit in other])),
        }

    def _surplus(self, units: list[Unit], opposite: SideView) -> list[Word]:
        if not units:
            return []
        return unmatched(_words(units), opposite.keys_at(self.where))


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


def _words(parts: Sequence[Clause | Unit]) -> list[Word]:
    if len(parts) == 1:
        return list(parts[0].words)
    return list(dict.fromkeys([word for part in parts for word in part.words]))


def _size(words: list[Word]) -> float:
    return math.log1p(weigh(words))
