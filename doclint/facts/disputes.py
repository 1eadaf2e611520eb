"""Comparing one kind of fact place by place, and putting a difference into words."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from doclint.facts.places import OTHER, SIDES, Layout, Place, layout
from doclint.facts.prose import Mention, Prose
from doclint.model.finding import Blame, Problem, Severity, Words
from doclint.model.pair import Pair
from doclint.model.text import Side, Span

V = TypeVar("V")
Extract = Callable[[Prose], Sequence[Mention[V]]]
Accepts = Callable[[Prose], Callable[[V], bool]]

LANGUAGE: dict[Side, Words] = {"en": Words("English", "英文"), "zh": Words("Chinese", "中文")}
SETTLE = Words(
    "Find out which is right, and say it in both languages.",
    "请确认哪一个正确，并统一两种语言的说法。",
)
LIKELY = 0.7
"""A finding of less confidence than this is `info`."""
_MOST_QUOTED = 16
_LONGEST_QUOTE = 100


def severity_for(confidence: float) -> Severity | None:
    return None if confidence >= LIKELY else "info"


def listed(values: Iterable[object]) -> str:
    """Values for a message: each once, in their order, and not too many."""
    texts = list(dict.fromkeys(map(str, values)))
    return ", ".join(texts[:_MOST_QUOTED]) + (", ..." if len(texts) > _MOST_QUOTED else "")


def quoted(text: str) -> str:
    """A passage for a message: on one line, and not too long."""
    line = " ".join(text[: 4 * _LONGEST_QUOTE].split())
    return f'"{line[:_LONGEST_QUOTE]}..."' if len(line) > _LONGEST_QUOTE else f'"{line}"'


@dataclass(slots=True)
class Dispute(Generic[V]):
    """What each language states at a place that the other does not. One side may be empty."""

    layout: Layout
    place: Place
    en: list[Mention[V]]
    zh: list[Mention[V]]

    def on(self, side: Side) -> list[Mention[V]]:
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
        return OTHER[self.stating]

    def facing(self) -> Dispute[V] | None:
        """The part of this dispute that stands in two sentences aligned with each other."""
        links = self.layout.links
        first: dict[object, Mention[V]] = {}
        for mention in self.en:
            first.setdefault(links.get(self.place.en.sentence_at(mention.start)), mention)
        for mention in self.zh:
            link = links.get(self.place.zh.sentence_at(mention.start))
            if link is not None and link in first:
                return Dispute(self.layout, self.place, [first[link]], [mention])
        return None

    def told_elsewhere(self, accepts: Accepts[V]) -> bool:
        """Whether the rest of each side's page bears out all that the side lacks here."""
        return all(
            self.layout.page[OTHER[side]].read(accepts)(mention.value)
            for side in SIDES
            for mention in self.on(side)
        )

    def location(self, side: Side) -> Span:
        """The first fact that a side states, or the place where it lacks one."""
        prose, mentions = self.place.on(side), self.on(side)
        if mentions:
            return prose.span(mentions[0].start, mentions[0].end)
        sentence = self.place.on(OTHER[side]).sentence_at(self.on(OTHER[side])[0].start)
        return self.layout.gap(sentence, self.place.where)

    def problem(self, noun: Words, confidence: float, wrong: Side | None = None) -> Problem:
        """The finding. `wrong` is the side that the code speaks against, if it does."""
        en, zh = listed(m.value for m in self.en), listed(m.value for m in self.zh)
        side: Blame = wrong or ("both" if self.conflict else self.lacking)
        first: Side = "zh" if side == "both" else side
        if self.conflict:
            message = Words(
                f"The English gives the {noun.en} {en}; the Chinese gives {zh}.",
                f"英文的{noun.zh}是 {en}，中文的是 {zh}。",
            )
        else:
            name = LANGUAGE[self.stating]
            message = Words(
                f"Only the {name.en} gives the {noun.en} {en or zh}.",
                f"只有{name.zh}给出了{noun.zh} {en or zh}。",
            )
        return Problem(
            self.place.where,
            side,
            message,
            self._advice(en, zh, wrong),
            (self.location(first), self.location(OTHER[first])),
            key=f"{en}|{zh}",
            severity=severity_for(confidence),
            confidence=confidence,
        )

    def _advice(self, en: str, zh: str, wrong: Side | None) -> Words:
        if wrong:
            name, right = LANGUAGE[wrong], LANGUAGE[OTHER[wrong]]
            return Words(
                f"The code agrees with the {right.en}: change the {name.en}.",
                f"代码与{right.zh}一致，请修改{name.zh}。",
            )
        if self.conflict:
            return SETTLE
        name, other = LANGUAGE[self.lacking], LANGUAGE[self.stating]
        return Words(
            f"Add {en or zh} to the {name.en}, or take it out of the {other.en} if it is not true.",
            f"请在{name.zh}中补上 {en or zh}；如果并不属实，则从{other.zh}中删去。",
        )


def values(prose: Prose, extract: Extract[V]) -> set[V]:
    return {mention.value for mention in prose.read(extract)}


def disputes(
    pair: Pair,
    extract: Extract[V],
    accepts: Accepts[V] | None = None,
) -> Iterator[Dispute[V]]:
    """The places at which `extract` finds a fact on one side that the other does not state.

    Claims are read strictly and evidence leniently: `accepts(prose)` tells whether a text bears
    a fact out in some other form.
    """
    laid = layout(pair)
    for place in laid.places:
        en, zh = place.en.read(extract), place.zh.read(extract)
        if en or zh:
            only_en = _unmatched(en, zh, place.zh, accepts)
            only_zh = _unmatched(zh, en, place.en, accepts)
            if only_en or only_zh:
                yield Dispute(laid, place, only_en, only_zh)


def _unmatched(
    own: Sequence[Mention[V]],
    others: Sequence[Mention[V]],
    other: Prose,
    accepts: Accepts[V] | None,
) -> list[Mention[V]]:
    stated = {mention.value for mention in others}
    left = [mention for mention in own if mention.value not in stated]
    if left and accepts:
        bears_out = other.read(accepts)
        return [mention for mention in left if not bears_out(mention.value)]
    return left


def one_sided(
    laid: Layout, side: Side, where: str, what: Words, span: Span, confidence: float
) -> Problem:
    """The finding that only `side` has `what`, which stands at `span`."""
    name, other = LANGUAGE[side], LANGUAGE[OTHER[side]]
    return Problem(
        where,
        OTHER[side],
        Words(f"Only the {name.en} has {what.en}.", f"只有{name.zh}有{what.zh}。"),
        Words(
            f"Add it to the {other.en}, or take it out of the {name.en}.",
            f"请在{other.zh}中补上，或从{name.zh}中删去。",
        ),
        (laid.anchor(OTHER[side], where), span),
        key=what.en,
        severity=severity_for(confidence),
        confidence=confidence,
    )
