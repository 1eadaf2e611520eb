"""Putting a difference in content into words."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from doclint.compare.facts.blocks import PlacedBlock
from doclint.compare.facts.differences import FactDifference
from doclint.compare.facts.places import PairByPlace
from doclint.model.doc import Block
from doclint.model.finding import LANGUAGE_NAMES, Blame, Problem, Severity, Words
from doclint.model.shell import accept_command
from doclint.model.text import Side, Span, other_side

V = TypeVar("V")

SETTLE = Words(
    "find out which is right, and say it in both languages",
    "请确认哪一个正确，并统一两种语言的说法",
)
_LIKELY = 0.7
_MOST_LISTED = 16
_LONGEST_QUOTE = 100


def severity_for(confidence: float) -> Severity | None:
    """`info` for what is uncertain; None, which is the rule's own severity, for the rest."""
    return None if confidence >= _LIKELY else "info"


def listed(values: Iterable[object]) -> str:
    """Values for a message: each once, in their order, and not too many."""
    texts = list(dict.fromkeys(f"`{value}`" for value in values))
    return ", ".join(texts[:_MOST_LISTED]) + (", …" if len(texts) > _MOST_LISTED else "")


def quoted(text: str) -> str:
    """A passage for a message: on one line, and not too long."""
    line = " ".join(text.split())
    return f'"{line[:_LONGEST_QUOTE]}…"' if len(line) > _LONGEST_QUOTE else f'"{line}"'


def say_it_too(lacking: Side) -> Words:
    lacks, has = LANGUAGE_NAMES[lacking], LANGUAGE_NAMES[other_side(lacking)]
    return Words(
        f"add it to the {lacks.en}, or remove it from the {has.en}",
        f"请在{lacks.zh}中补上，或从{has.zh}中删去",
    )


def differing(
    difference: FactDifference[V], noun: Words, confidence: float, wrong: Side | None = None
) -> Problem:
    """The finding for a difference. `wrong` is the side that the code speaks against, if any."""
    en, zh = (listed(mention.value for mention in side) for side in (difference.en, difference.zh))
    side: Blame = wrong or ("both" if difference.conflict else difference.lacking)
    first: Side = "zh" if side == "both" else side
    if wrong:
        right = LANGUAGE_NAMES[other_side(wrong)]
        advice = Words(
            f"follow the {right.en}, which the code confirms",
            f"请以{right.zh}为准，它与代码一致",
        )
    else:
        advice = SETTLE if difference.conflict else say_it_too(difference.lacking)
    return Problem(
        difference.place.where,
        side,
        _message(difference, noun, en, zh),
        advice,
        (difference.location(first), difference.location(other_side(first))),
        key="".join(f"{en}|{zh}".replace("`", "").split()),
        severity=severity_for(confidence),
        confidence=confidence,
    )


def _message(difference: FactDifference[V], noun: Words, en: str, zh: str) -> Words:
    if difference.conflict:
        return Words(
            f"the English gives the {noun.en} {en} where the Chinese gives {zh}",
            f"英文给出的{noun.zh}是 {en}，中文给出的是 {zh}",
        )
    has, lacks = LANGUAGE_NAMES[difference.stating], LANGUAGE_NAMES[difference.lacking]
    rest = listed(mention.value for mention in difference.partial)
    return Words(
        f"only the {has.en} gives the {noun.en} {en or zh}"
        + (f"; the {lacks.en} has {rest}" if rest else ""),
        f"只有{has.zh}给出了{noun.zh} {en or zh}" + (f"；{lacks.zh}只有 {rest}" if rest else ""),
    )


def one_sided(
    layout: PairByPlace, where: str, what: Words, span: Span, confidence: float, key: str = ""
) -> Problem:
    """The finding that `what`, which stands at `span`, has no counterpart."""
    has, lacking = LANGUAGE_NAMES[span.side], other_side(span.side)
    return Problem(
        where,
        lacking,
        Words(f"only the {has.en} has {what.en}", f"只有{has.zh}有{what.zh}"),
        say_it_too(lacking),
        (layout.anchor(lacking, where), span),
        key="".join(filter(str.isalnum, key))[:40],
        severity=severity_for(confidence),
        confidence=confidence,
    )


def one_sided_blocks(
    layout: PairByPlace, blocks: Sequence[PlacedBlock], what: Words, confidence: float, key: str
) -> Problem:
    """One finding for blocks of one place, and for the untranslated lines that introduce them."""
    stretches: list[Span] = []
    last = None
    for placed in dict.fromkeys(blocks):
        span, before = placed.block.span, placed.preceding(placed.block)
        if before and _introduces(before, layout):
            span, before = before.span.to(span), placed.preceding(before)
        if last and before is last:
            span = stretches.pop().to(span)
        stretches.append(span)
        last = placed.block
    problem = one_sided(layout, blocks[0].where, what, stretches[0], confidence, key)
    return replace(problem, locations=(*problem.locations, *stretches[1:]))


def _introduces(block: Block, layout: PairByPlace) -> bool:
    if len(block.sentences) != 1 or layout.counterparts(block.sentences[0]):
        return False
    return block.sentences[0].plain.value.endswith((":", "："))


def or_accept(advice: Words, api: str, where: str) -> Words:
    command = f"`{accept_command(api, where)}`"
    return Words(
        f"{advice.en} or, if it is right as it is, run {command}",
        f"{advice.zh}；若无需修改，请运行 {command}",
    )
