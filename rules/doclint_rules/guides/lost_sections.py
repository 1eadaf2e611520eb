"""Sections that one page of a guide lacks."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile
from operator import attrgetter
from typing import TYPE_CHECKING

from doclint.model.doc import HEADING, Section, walk
from doclint.model.finding import Problem, Words
from doclint.model.pair import Pair
from doclint.model.text import SIDES, Side, Span, other_side
from doclint.rule import Preset
from doclint_rules.guides.omissions import LEAST_PARAGRAPH, as_repetition, is_local, omission
from doclint_rules.helpers.guides import SETTLE, excerpt

if TYPE_CHECKING:
    from doclint.compare.guides.matching import Leaf, Stretch

_CLEAR_LEAD = 0.5
_MOST_TITLES = 100
"""The limit keeps the time linear."""


def lost_sections(
    stretch: Stretch, has_moved: Callable[[Leaf], bool], preset: Preset
) -> dict[Section, Span | None]:
    """Those of which next to nothing has a counterpart, with the span of the finding, if any.

    One finding stands for a section and its subsections.
    """
    matched = {leaf for pair in stretch.pairs if all(pair) for leaf in pair}
    leaves: dict[Section, list[Leaf]] = defaultdict(list)
    for leaf in (*stretch.en, *stretch.zh):
        leaves[leaf.section].append(leaf)

    def body_of(sections: list[Section]) -> list[Leaf]:
        return [leaf for it in sections for leaf in leaves[it] if leaf.kind != HEADING]

    def is_lost(sections: list[Section]) -> bool:
        body = body_of(sections)
        return 3 * _size(it for it in body if it in matched or has_moved(it)) < _size(body)

    missing: dict[Section, Span | None] = {}
    for side in SIDES:
        lone = [it for it in stretch.lone if it.span.side == side and it.title]
        for at, section in enumerate(lone):
            if section in missing:
                continue
            if lost := next(filter(is_lost, (_with_subsections(lone[at:]), [section])), None):
                missing |= dict.fromkeys(lost)
                body = body_of(lost)
                opening = leaves[section][0], body[0]
                if _size(body) >= LEAST_PARAGRAPH and not is_local(opening, preset):
                    missing[section] = section.span.to(lost[-1].span)
    return missing


def section_problems(
    missing: dict[Section, Span | None],
    stretch: Stretch,
    pair: Pair,
    last: dict[Side, Span],
    preset: Preset,
) -> Iterator[Problem]:
    """Where both pages have sections of their own in one place, either may be a rewriting."""
    en, zh = (
        [
            (leaf, span)
            for leaf in _openings(stretch.on(side))
            if (span := missing.get(leaf.section))
        ]
        for side in SIDES
    )
    if not (en and zh):
        for leaf, span in (*en, *zh):
            problem = _section_problem(leaf, span, pair, last[other_side(span.side)])
            is_doubtful = problem.side != span.side and _has_namesake(leaf.section, pair, preset)
            yield replace(problem, severity="info") if is_doubtful else problem
        return
    english, chinese = (excerpt(_title(it[0][0].section)) for it in (en, zh))
    message = Words(
        f'the sections "{english}" and "{chinese}" have the same place, but little in common',
        f"章节“{english}”和“{chinese}”位置相同，内容却几乎没有共同之处",
    )
    spans = tuple(span for _, span in (zh[0], *en, *zh[1:]))
    yield Problem(en[0][0].section.where, "both", message, SETTLE, spans, f"{english}|{chinese}")


def _has_namesake(section: Section, pair: Pair, preset: Preset) -> bool:
    """Whether a heading of the other page translates this one far better than its counterpart."""
    from doclint.compare.changes.closeness import share_translated

    def likeness(one: Section | None, other: Section) -> float:
        titles = _title(one) if one else "", _title(other)
        return (share_translated(*titles, preset) + share_translated(*titles[::-1], preset)) / 2

    ours, theirs = (pair.en, pair.zh) if section.span.side == "en" else (pair.zh, pair.en)
    counterparts = {it.where: it for it in ours.sections}
    return any(
        likeness(section, it) - likeness(counterparts.get(it.where), it) >= _CLEAR_LEAD
        for it in theirs.sections[:_MOST_TITLES]
    )


def _openings(leaves: Sequence[Leaf]) -> Iterable[Leaf]:
    """The first block of each section."""
    return (next(own) for _, own in groupby(leaves, attrgetter("section")))


def _title(section: Section) -> str:
    return section.title.value if section.title else ""


def _size(leaves: Iterable[Leaf]) -> int:
    return sum(leaf.size for leaf in leaves)


def _with_subsections(sections: Sequence[Section]) -> list[Section]:
    """The first, and those after it that have deeper headings."""
    level = sections[0].blocks[0].argument
    return [sections[0], *takewhile(lambda it: it.blocks[0].argument > level, sections[1:])]


def _section_problem(leaf: Leaf, span: Span, pair: Pair, gap: Span) -> Problem:
    """The other page does not lack a section that this one only repeats."""
    section = leaf.section
    title = _title(section)
    problem = omission("section", title, leaf, span, gap)
    sections = (pair.en if section.span.side == "en" else pair.zh).sections
    namesakes = (it for it in sections if _title(it) == title)
    if not any(it is not section and _text(it) == _text(section) for it in namesakes):
        return problem
    return as_repetition(problem, "section", title)


def _text(section: Section) -> list[str]:
    return [block.text.value for block in walk(section.blocks) if not block.children]
