"""Comparing one kind of fact between the languages: by place, or sentence against sentence."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from doclint.compare.facts.names import latin_words
from doclint.compare.facts.places import PairByPlace, PlaceTexts
from doclint.compare.facts.prose import Mention, Prose
from doclint.compare.facts.similarity import ClauseSimilarity
from doclint.model.pair import Link
from doclint.model.text import SIDES, Side, Span, other_side

V = TypeVar("V")
Extract = Callable[[Prose], Sequence[Mention[V]]]
"""Finds what a text claims. It is strict: each of its mentions can become a finding."""
Accepts = Callable[[Prose], Callable[[V], bool]]
"""Tells whether a text bears a claim out in any form. It is lenient: each yes saves a finding."""

CLOSE_LINK = 0.55
"""Sentences that match this well are taken for translations of each other."""
FAIR_LINK = 0.3
"""The same for short sentences, in which the differing words themselves lower the score."""
_ALL_ELSE = 0.75
_SHORT = 60
"""The most characters in a short English sentence."""


def is_translation(link: Link, closeness: float = CLOSE_LINK) -> bool:
    short = len(link.en) == len(link.zh) == 1 and len(link.en[0].plain) <= _SHORT
    return link.score >= (FAIR_LINK if short else closeness)


@dataclass(slots=True)
class FactDifference(Generic[V]):
    """What each language states at a place that the other does not. One side may be empty."""

    layout: PairByPlace
    place: PlaceTexts
    en: Sequence[Mention[V]]
    zh: Sequence[Mention[V]]
    partial: Sequence[Mention[V]] = ()
    """What the side that lacks something does state of this kind of fact."""

    def on(self, side: Side) -> Sequence[Mention[V]]:
        return self.en if side == "en" else self.zh

    @property
    def conflict(self) -> bool:
        return bool(self.en and self.zh)

    @property
    def stating(self) -> Side:
        """The side that has the fact, when only one does."""
        return "en" if self.en else "zh"

    @property
    def lacking(self) -> Side:
        return other_side(self.stating)

    def halves(self) -> Iterator[FactDifference[V]]:
        """What each side states alone, for facts that add up and cannot conflict."""
        if self.en:
            yield FactDifference(self.layout, self.place, self.en, ())
        if self.zh:
            yield FactDifference(self.layout, self.place, (), self.zh)

    def by_sentence(
        self, accepts: Accepts[V] | None = None, closeness: float = CLOSE_LINK
    ) -> Iterator[FactDifference[V]]:
        """The conflicts among these facts that stand in a sentence and its translation."""
        if not self.conflict or _agree(self.en, self.zh):
            # Sentences that are alike but for these facts may just be linked crosswise.
            return
        en, zh = (by_link(self.layout, self.place.on(side), self.on(side)) for side in SIDES)
        alone = len(self.place.en.sentences) == len(self.place.zh.sentences) == 1
        for link, english in en.items():
            chinese = zh.get(link, [])
            if not chinese or _agree(english, chinese):
                continue
            more_en, more_zh = _surplus(english, chinese), _surplus(chinese, english)
            if not (more_en and more_zh and (alone or is_translation(link, closeness))):
                continue
            only_en = unmatched(more_en, (), Prose("zh", (), link.zh), accepts)
            only_zh = unmatched(more_zh, (), Prose("en", (), link.en), accepts)
            # With as many facts on each side, one that nothing bears out has replaced another.
            replaced = len(english) == len(chinese) and (only_en or only_zh)
            if replaced or (only_en and only_zh):
                yield FactDifference(
                    self.layout, self.place, only_en or more_en, only_zh or more_zh
                )

    def sentence(self, side: Side) -> Prose:
        """The sentence in which a side states its first fact."""
        return Prose(side, (), [self.place.on(side).sentence_at(self.on(side)[0].start)])

    def is_all_that_differs(self, similarity: ClauseSimilarity) -> bool:
        """Whether the sentences of a conflict agree once its first two facts are left out."""
        rests = []
        for side in SIDES:
            prose, mention = self.place.on(side), self.on(side)[0]
            start, end = prose.sentence_stretch(mention.start)
            rests.append(f"{prose.lower[start : mention.start]} {prose.lower[mention.end : end]}")
        return similarity.of(*rests) >= _ALL_ELSE

    def stated_elsewhere(self, accepts: Accepts[V]) -> bool:
        """Whether the rest of each side's page bears out all that the side lacks here."""
        return all(
            any(prose.read(accepts)(value) for prose in self.layout.parts[other_side(side)])
            for side in SIDES
            for value in {mention.value for mention in self.on(side)}
        )

    def location(self, side: Side) -> Span:
        """The first fact that a side states, or the place where it lacks one."""
        if mentions := self.on(side) or self.partial:
            return self.place.on(side).span(mentions[0].start, mentions[0].end)
        sentence = self.place.on(other_side(side)).sentence_at(self.on(other_side(side))[0].start)
        return self.layout.gap(sentence, self.place.where)


def values(prose: Prose, extract: Extract[V]) -> set[V]:
    return {mention.value for mention in prose.read(extract)}


def differences(
    layout: PairByPlace, extract: Extract[V], accepts: Accepts[V] | None = None
) -> Iterator[FactDifference[V]]:
    """The places at which one side states a fact that the other does not state there."""
    for place in layout.places:
        en, zh = place.en.read(extract), place.zh.read(extract)
        if (en or zh) and not _agree(en, zh):
            only_en = unmatched(en, zh, place.zh, accepts)
            only_zh = unmatched(zh, en, place.en, accepts)
            if only_en or only_zh:
                partial = () if only_en and only_zh else zh if only_en else en
                yield FactDifference(layout, place, only_en, only_zh, partial)


def conflicts(
    layout: PairByPlace, place: PlaceTexts, extract: Extract[V], accepts: Accepts[V] | None = None
) -> Iterator[FactDifference[V]]:
    """The sentences at a place that state one thing while their translations state another."""
    if (zh := place.zh.read(extract)) and (en := place.en.read(extract)) and not _agree(en, zh):
        found = FactDifference(layout, place, en, zh).by_sentence(accepts)
        return filter(_has_one_subject, found) if place.where == "raises" else found
    return iter(())


def _has_one_subject(conflict: FactDifference[V]) -> bool:
    """The conditions of exceptions are worded alike, so two on other parameters get linked."""
    names = conflict.layout.parameter_names
    en, zh = (names & conflict.sentence(side).read(latin_words) for side in SIDES)
    return not (en and zh) or en == zh


def by_link(
    layout: PairByPlace, prose: Prose, mentions: Sequence[Mention[V]]
) -> dict[Link, list[Mention[V]]]:
    """The mentions that stand in sentences with a translation, by their links."""
    grouped: dict[Link, list[Mention[V]]] = {}
    for mention in mentions:
        link = layout.link_at(prose, mention.start)
        if link and link.en and link.zh and link.en_where == link.zh_where:
            grouped.setdefault(link, []).append(mention)
    return grouped


def _agree(en: Sequence[Mention[V]], zh: Sequence[Mention[V]]) -> bool:
    """Whether both have the same values as often. Mostly they have them in the same order."""
    if len(en) != len(zh):
        return False
    return [m.value for m in en] == [m.value for m in zh] or _tally(en) == _tally(zh)


def _tally(mentions: Sequence[Mention[V]]) -> Counter[V]:
    return Counter([mention.value for mention in mentions])


def _surplus(own: Sequence[Mention[V]], others: Sequence[Mention[V]]) -> list[Mention[V]]:
    """The mentions of the values that `own` has more often than `others`."""
    more = _tally(own) - _tally(others)
    return [mention for mention in own if mention.value in more]


def unmatched(
    own: Sequence[Mention[V]],
    others: Sequence[Mention[V]],
    other: Prose | None = None,
    accepts: Accepts[V] | None = None,
) -> list[Mention[V]]:
    """The mentions in `own` whose values are not among `others`, nor borne out by `other`."""
    stated = {mention.value for mention in others}
    left = [mention for mention in own if mention.value not in stated]
    if left and other and accepts:
        bears_out = other.read(accepts)
        # A test can take a pass over the text, so each value is tested once.
        unproven = {value for value in {m.value for m in left} if not bears_out(value)}
        return [mention for mention in left if mention.value in unproven]
    return left
