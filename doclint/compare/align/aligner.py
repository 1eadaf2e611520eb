"""Linking the sentences of an English and a Chinese `Doc`.

The surest links are made first, so order matters little: sentences of one place are paired, a
sentence that supplies what a link still lacks joins it, leftovers are sought in other places, and
two leftovers that stand face to face are taken for a loose translation.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter

from doclint.compare.align.clauses import (
    SentenceReader,
    WeightedSentence,
    keys_of,
    unmatched,
    unmatched_weight,
    weigh,
)
from doclint.compare.align.index import SentenceIndex
from doclint.model.doc import Doc
from doclint.model.pair import Link
from doclint.model.preset import Preset
from doclint.model.text import Span

_PLAIN = 0.8
"""The least similarity of sentences in the same position for which no rival is sought."""
_PAIR = 0.3
"""The least similarity of a pair at one place."""
_MOVE = 0.55
"""The least similarity of a pair at two places."""
_LOOSE = 0.2
"""The least similarity of two leftovers that face each other."""
_SHORT = 4
"""Opening sentences of no more weight may be one thing, said with no word in common."""
_JOIN = 0.45
"""The least share of a sentence that must answer to what a link lacks, for it to join the link."""
_ORDER = 0.1
"""How much standing at the same height of a passage counts."""
_REACH = 20
"""How many sentences from its own height a counterpart is sought. It keeps the work linear."""
_LARGEST = 8
"""The most sentences in a link."""
_REMEMBERED = 2048


@dataclass(slots=True, eq=False)
class _OpenLink:
    en: list[WeightedSentence]
    zh: list[WeightedSentence]
    score: float | None = None
    """The similarity of the two sides, where it is known already."""

    def facing(
        self, unit: WeightedSentence
    ) -> tuple[list[WeightedSentence], list[WeightedSentence]]:
        """The sentences in the language of `unit`, and those in the other."""
        return (self.en, self.zh) if unit.sentence.span.side == "en" else (self.zh, self.en)


_Sentences = list[WeightedSentence]
_Groups = dict[WeightedSentence, _OpenLink]
_Candidate = tuple[float, _OpenLink]


def align(en: Doc, zh: Doc, preset: Preset) -> tuple[Link, ...]:
    """Put every sentence outside the examples in exactly one link, place by place."""
    reader = preset.derive(SentenceReader)
    english, chinese = reader.units(en), reader.units(zh)
    places: dict[str, tuple[_Sentences, _Sentences]] = defaultdict(lambda: ([], []))
    for side, units in enumerate((english, chinese)):
        for unit in units:
            places[unit.passage.where][side].append(unit)
    groups: _Groups = {}
    unsettled = []
    linked = preset.derive(_LinkedPlaces)
    for left, right in places.values():
        done = _pair_in_step(left, right, groups)
        if left and right and not done == len(left) == len(right):
            unsettled.append((left, right))
            linked.link(left, right, done, groups)
    _pair_best(_moved_pairs(english, chinese, groups), groups)
    for left, right in unsettled:
        _pair_facing(left, right, groups)
    return tuple(_links(list(places.values()), groups))


class _LinkedPlaces:
    """Links the sentences of a place once for all the places that have the same text."""

    def __init__(self, preset: Preset) -> None:
        self._links: dict[object, list[tuple[list[int], list[int], float | None]]] = {}

    def link(self, left: _Sentences, right: _Sentences, done: int, groups: _Groups) -> None:
        """The first `done` of each side are paired already."""
        units = left + right
        key = len(left), *[(unit.kept, unit.sentence.plain.value) for unit in units]
        if key in self._links:
            for en, zh, score in self._links[key]:
                group = _OpenLink([units[at] for at in en], [units[at] for at in zh], score)
                groups.update(dict.fromkeys(group.en + group.zh, group))
            return
        last = _pair_in_step(left[done:][::-1], right[done:][::-1], groups)
        open_left, open_right = left[done : len(left) - last], right[done : len(right) - last]
        _pair_best(_pairs_at_place(open_left, open_right), groups)
        _join(left, right, groups)
        _join(right, left, groups)
        if len(self._links) > _REMEMBERED:
            self._links.clear()
        at = {unit: position for position, unit in enumerate(units)}
        self._links[key] = [
            ([at[unit] for unit in group.en], [at[unit] for unit in group.zh], group.score)
            for group in dict.fromkeys([groups[unit] for unit in left if unit in groups])
        ]


def similarity(
    en: WeightedSentence | _JoinedSentences, zh: WeightedSentence | _JoinedSentences
) -> float:
    """The share of the two sides' words, by weight, that the other side matches."""
    if en.offers.isdisjoint(zh.offers):
        return 0.0
    total = en.weight + zh.weight
    if not total:
        return 1.0
    missing = unmatched_weight(en.words, zh.offers) + unmatched_weight(zh.words, en.offers)
    return 1 - missing / total


class _JoinedSentences:
    """Several sentences read as one."""

    def __init__(self, units: Sequence[WeightedSentence]) -> None:
        self.words = [word for unit in units for word in unit.words]
        self.offers = keys_of(units)
        self.weight = weigh(self.words)


def _as_one(units: Sequence[WeightedSentence]) -> WeightedSentence | _JoinedSentences:
    return units[0] if len(units) == 1 else _JoinedSentences(units)


def _position(unit: WeightedSentence) -> Span:
    return unit.sentence.span


def _near(index: int, own: Sequence[WeightedSentence], other: Sequence[WeightedSentence]) -> range:
    """The positions in `other` at about the height of `own[index]`."""
    middle = index * len(other) // len(own)
    return range(max(0, middle - _REACH), min(len(other), middle + _REACH + 1))


def _pair_in_step(left: _Sentences, right: _Sentences, groups: _Groups) -> int:
    """Pair sentences in their order for as long as they plainly match. Returns how many did."""
    for count, (en, zh) in enumerate(zip(left, right, strict=False)):
        score = similarity(en, zh)
        if score < _PLAIN:
            return count
        groups[en] = groups[zh] = _OpenLink([en], [zh], score)
    return min(len(left), len(right))


def _pairs_at_place(left: _Sentences, right: _Sentences) -> Iterator[_Candidate]:
    for i, en in enumerate(left):
        for j in _near(i, left, right):
            score = similarity(en, right[j])
            if score >= _PAIR:
                apart = abs((i + 0.5) / len(left) - (j + 0.5) / len(right))
                yield score - _ORDER * apart, _OpenLink([en], [right[j]], score)


def _moved_pairs(english: _Sentences, chinese: _Sentences, groups: _Groups) -> Iterator[_Candidate]:
    index = SentenceIndex([unit for unit in chinese if unit.words and unit not in groups])
    for en in english:
        if en.words and en not in groups:
            for zh in index.sharing(en.words):
                if (score := similarity(en, zh)) >= _MOVE:
                    yield score, _OpenLink([en], [zh], score)


def _pair_best(pairs: Iterator[_Candidate], groups: _Groups) -> None:
    for _, group in sorted(pairs, key=itemgetter(0), reverse=True):
        en, zh = group.en[0], group.zh[0]
        if en not in groups and zh not in groups:
            groups[en] = groups[zh] = group


def _join(own: _Sentences, other: _Sentences, groups: _Groups) -> None:
    """Add each leftover of `own` to the link whose other side says it too."""
    for index, unit in enumerate(own):
        if unit in groups or not unit.offers:
            continue
        neighbours = [other[j] for j in _near(index, own, other)]
        near = dict.fromkeys([groups[neighbour] for neighbour in neighbours if neighbour in groups])
        gains = [(_gain(unit, group), group) for group in near]
        gain, group = max(gains, key=lambda pair: pair[0], default=(0.0, None))
        if group and gain >= _JOIN:
            group.facing(unit)[0].append(unit)
            group.score = None
            groups[unit] = group


def _gain(unit: WeightedSentence, group: _OpenLink) -> float:
    """The share of `unit` that matches words which the link has so far left unmatched."""
    own, other = group.facing(unit)
    if len(own) + len(other) >= _LARGEST or not unit.weight:
        return 0.0
    if all(unit.offers.isdisjoint(counterpart.offers) for counterpart in other):
        return 0.0
    lacking = keys_of(unmatched([word for u in other for word in u.words], keys_of(own)))
    new = 1 - unmatched_weight(unit.words, lacking) / unit.weight
    known = 1 - unmatched_weight(unit.words, keys_of(other)) / unit.weight
    return (new + known) / 2 if new > 0 else 0.0


def _pair_facing(left: _Sentences, right: _Sentences, groups: _Groups) -> None:
    """Pair leftovers of like length that follow the same link, or that both open the place."""
    waiting: dict[_OpenLink | None, WeightedSentence] = dict(_leftovers(left, groups))
    for before, zh in _leftovers(right, groups):
        en = waiting.pop(before, None)
        if en is None or max(en.weight, zh.weight) > 3 * min(en.weight, zh.weight):
            continue
        short = before is None and min(en.weight, zh.weight) <= _SHORT
        if short or similarity(en, zh) >= _LOOSE:
            groups[en] = groups[zh] = _OpenLink([en], [zh])


def _leftovers(
    units: _Sentences, groups: _Groups
) -> list[tuple[_OpenLink | None, WeightedSentence]]:
    """Each unlinked sentence that opens the place or follows a link, with that link."""
    found: list[tuple[_OpenLink | None, WeightedSentence]] = []
    for before, unit in zip([None, *units], units, strict=False):
        if unit.words and unit not in groups and (before is None or before in groups):
            found.append((groups[before] if before else None, unit))
    return found


def _links(places: list[tuple[_Sentences, _Sentences]], groups: _Groups) -> Iterator[Link]:
    """Links in the order of the English. Chinese with no counterpart follows its neighbour."""
    for left, right in places:
        after: dict[_OpenLink | None, _Sentences] = defaultdict(list)
        last = None
        for unit in right:
            if unit not in groups:
                after[last].append(unit)
            elif groups[unit].en[0].passage.where == unit.passage.where:
                last = groups[unit]
        en_keys = keys_of(left if after else ())
        zh_keys = None
        for lone in after.get(None, ()):
            yield _lone_link(lone, en_keys)
        for unit in left:
            group = groups.get(unit)
            if group is None:
                zh_keys = keys_of(right) if zh_keys is None else zh_keys
                yield _lone_link(unit, zh_keys)
            elif unit is group.en[0]:
                yield _link(group)
                for lone in after.get(group, ()):
                    yield _lone_link(lone, en_keys)


def _link(group: _OpenLink) -> Link:
    en, zh, score = group.en, group.zh, group.score
    if score is None:
        en, zh = sorted(en, key=_position), sorted(zh, key=_position)
        score = similarity(_as_one(en), _as_one(zh))
    return Link(
        tuple([unit.sentence for unit in en]),
        tuple([unit.sentence for unit in zh]),
        en[0].passage.where,
        zh[0].passage.where,
        round(max(0.0, score), 3),
        stock=not (en[0].words or zh[0].words or len(en) + len(zh) > 2),
    )


def _lone_link(unit: WeightedSentence, other_keys: frozenset[str]) -> Link:
    alone, where = (unit.sentence,), unit.passage.where
    en, zh = (alone, ()) if unit.sentence.span.side == "en" else ((), alone)
    missing = unmatched_weight(unit.words, other_keys) / unit.weight if unit.weight else 1.0
    return Link(en, zh, where, where, round(missing, 3), stock=not unit.words)
