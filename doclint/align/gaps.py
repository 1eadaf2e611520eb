"""Stretches of prose that the other language does not say, and how sure that is.

A gap is a sentence, or a run of its clauses, that its link leaves mostly unmatched. It is
measured against ever wider parts of the other side, and a logistic model rates the measures.
"""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from doclint.align.clauses import Clause, Unit, UnitReader, keys_of, unmatched, weigh
from doclint.align.index import UnitIndex
from doclint.align.lexicon import Word
from doclint.align.tables import prose
from doclint.align.weights import load_weights
from doclint.model.doc import PARAMETER_SECTIONS, Doc, Passage, Sentence, walk
from doclint.model.pair import Link, Pair
from doclint.model.text import Text
from doclint.preset import Preset

_UNMATCHED_SHARE = 0.5
"""A clause belongs to a gap if at least this share of it is unmatched."""
_LIGHTEST = 0.8
"""A gap whose unmatched words weigh less is not worth rating."""
_CUES = {
    "condition": {"if", "when"},
    "restriction": {"must", "onli", "not"},
    "constant": {"none", "true", "fals"},
    "pointer": {"refer"},
    "sameness": {"same"},
}


@dataclass(slots=True, eq=False)
class Gap:
    text: Text
    sentence: Sentence
    link: Link
    where: str
    features: dict[str, float]

    @property
    def confidence(self) -> float:
        """The estimated chance that a bilingual reviewer would agree."""
        coefficients = load_weights().features
        odds = sum([coefficients.get(name, 0) * value for name, value in self.features.items()])
        return (1 + math.tanh(odds / 2)) / 2


class _Side:
    """One language of a pair."""

    def __init__(self, doc: Doc, name: str, reader: UnitReader) -> None:
        self.doc = doc
        self._name = name.rpartition(".")[2]
        self._reader = reader
        self.units = {unit.sentence: unit for unit in reader.units(doc)}
        self.places: dict[str, list[Unit]] = defaultdict(list)
        for unit in self.units.values():
            if unit.passage.section.kind != "platforms":
                self.places[unit.passage.where].append(unit)
        self.passages: dict[str, list[Passage]] = defaultdict(list)
        for passage in doc.passages():
            if passage.section.kind not in ("examples", "platforms"):
                self.passages[passage.where].append(passage)
        self.keys_at = {where: self._keys_at(where) for where in self.passages}

    def _keys_at(self, where: str) -> frozenset[str]:
        """Prose can also be answered by a name, a type, a table or a block of plain text."""
        texts = [self._name]
        for passage in self.passages[where]:
            texts += [b.text.value for b in walk(passage.blocks) if b.kind in ("code", "table")]
            if passage.entry:
                texts.append(passage.entry.head.value)
        others = [word for text in texts for word in self._reader.words(text)]
        return keys_of([*self.places[where], *others])

    def points_elsewhere(self, preset: Preset) -> bool:
        """Whether the description is nothing but a reference to the page of another API."""
        text = " ".join([unit.sentence.plain.value for unit in self.places["description"]])
        return any(pattern.fullmatch(text) for pattern in preset.derive(_pointers))

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset().union(*self.keys_at.values())

    @cached_property
    def index(self) -> UnitIndex:
        return UnitIndex(self.units.values())


def _pointers(preset: Preset) -> list[re.Pattern[str]]:
    return [re.compile(pattern, re.IGNORECASE) for pattern in prose(preset).pointers]


def find_gaps(pair: Pair, preset: Preset) -> Iterator[Gap]:
    """The gaps of both sides, at the places that both have."""
    reader = preset.derive(UnitReader)
    en, zh = _Side(pair.en, pair.name, reader), _Side(pair.zh, pair.name, reader)
    if en.points_elsewhere(preset) or zh.points_elsewhere(preset):
        return
    links = {sentence: link for link in pair.alignment for sentence in (*link.en, *link.zh)}
    for where in en.passages:
        if where in zh.passages and where not in prose(preset).stock_parameters:
            yield from _Place(where, en, zh).gaps(links)
            yield from _Place(where, zh, en).gaps(links)


class _Place:
    """A parameter or section, seen from the side that may say more."""

    def __init__(self, where: str, own: _Side, other: _Side) -> None:
        self.where, self.own, self.other = where, own, other

    def gaps(self, links: dict[Sentence, Link]) -> Iterator[Gap]:
        for unit in self.own.places[self.where]:
            link = links[unit.sentence]
            facing = [
                self.other.units[s] for s in (link.zh if unit.sentence in link.en else link.en)
            ]
            clauses = _heaviest_run(unit, keys_of(facing))
            if clauses:
                text = unit.sentence.plain
                if len(clauses) < len(unit.clauses):
                    text = text[clauses[0].start : clauses[-1].end].strip()
                features = self._measure(unit, clauses, facing, link) | self._features
                yield Gap(text, unit.sentence, link, self.where, features)

    def _measure(
        self, unit: Unit, clauses: list[Clause], facing: list[Unit], link: Link
    ) -> dict[str, float]:
        words = list(dict.fromkeys([word for clause in clauses for word in clause.words]))
        weight = weigh(words)
        in_link = unmatched(words, keys_of(facing))
        in_place = unmatched(in_link, self.other.keys_at[self.where])
        in_page = unmatched(in_place, self.other.keys)
        elsewhere = [weigh(unmatched(in_link, u.keys)) for u in self.other.index.sharing(in_link)]
        left_facing = [w for u in facing for w in unmatched(u.words, self.own.keys_at[self.where])]
        return {
            "weight": math.log1p(weight),
            "missing from link": math.log1p(weigh(in_link)),
            "missing from place": math.log1p(weigh(in_place)),
            "missing from page": math.log1p(weigh(in_page)),
            "share missing from place": weigh(in_place) / weight,
            "share missing from page": weigh(in_page) / weight,
            "share missing from best sentence": min([weigh(in_link), *elsewhere]) / weight,
            "share of symbols": weigh(_symbols(words)) / weight,
            "counterpart's own words": math.log1p(weigh(left_facing)),
            "lone sentence": not facing,
            "whole of a linked sentence": bool(facing) and len(clauses) == len(unit.clauses),
            "first sentence": unit is self.own.places[self.where][0],
            "opens the sentence": clauses[0] is unit.clauses[0] and len(clauses) < len(unit.clauses),
            "beside a default": unit.states_default,
            "link score": link.score if facing else 0,
            **{name: any(not w.keys.isdisjoint(keys) for w in in_place) for name, keys in _CUES.items()},
            "number": any(w.name[0].isdigit() for w in in_place),
            "identifier": any(w.kind=="symbol" and len(w.name)>2 for w in in_page),
            "count": math.log1p(len(in_place)),
            "count page": math.log1p(len(in_page)),
        }

    @cached_property
    def _features(self) -> dict[str, float]:
        """What all gaps of the place have in common."""
        own, other = self.own.places[self.where], self.other.places[self.where]
        kind = own[0].passage.section.kind
        surplus = _missing(own, self.other.keys_at[self.where])
        return {
            "bias": 1.0,
            "in Chinese": self.own.doc.side == "zh",
            "in a parameter": kind in PARAMETER_SECTIONS,
            "in returns": kind == "returns",
            "place's own words": math.log1p(surplus),
            "other side's own words": math.log1p(_missing(other, self.own.keys_at[self.where])),
            "place's weight": math.log1p(sum(unit.weight for unit in own)),
            "other side's weight": math.log1p(sum(unit.weight for unit in other)),
        }


def _heaviest_run(unit: Unit, keys: frozenset[str]) -> list[Clause]:
    """The consecutive, mostly unmatched clauses that leave the most unsaid."""
    best: list[Clause] = []
    most = _LIGHTEST
    missing = {clause: weigh(unmatched(clause.words, keys)) for clause in unit.clauses}
    for unsaid, run in groupby(missing, lambda c: missing[c] >= _UNMATCHED_SHARE * weigh(c.words)):
        clauses = list(run)
        weight = sum([missing[clause] for clause in clauses])
        if unsaid and weight >= most:
            best, most = clauses, weight
    return best


def _missing(units: list[Unit], keys: frozenset[str]) -> float:
    return weigh(unmatched(dict.fromkeys([word for unit in units for word in unit.words]), keys))


def _symbols(words: list[Word]) -> list[Word]:
    return [word for word in words if word.kind == "symbol"]
