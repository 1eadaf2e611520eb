"""Sentences whose translations say the opposite."""

from collections.abc import Iterable, Iterator, Sequence

from doclint.compare.facts.differences import (
    CLOSE_LINK,
    FAIR_LINK,
    FactDifference,
    by_link,
    is_translation,
    values,
)
from doclint.compare.facts.directions import directions
from doclint.compare.facts.negation import is_asserted, may_negate, negations, reverses
from doclint.compare.facts.opposites import (
    Opposites,
    Pole,
    is_reversed,
    may_be_swapped,
    stands_in_place,
)
from doclint.compare.facts.places import PairByPlace, PlaceTexts
from doclint.compare.facts.prose import Mention
from doclint.compare.facts.similarity import ClauseSimilarity, restates_condition
from doclint.languages.characters import ascii_forms
from doclint.model.doc import Sentence
from doclint.model.finding import LANGUAGE_NAMES, Problem, Words
from doclint.model.pair import Link, Pair
from doclint.model.text import SIDES, Side, other_side
from doclint.rule import Context, Preset, rule
from doclint_rules.helpers.content.conventions import laid_out
from doclint_rules.helpers.content.wording import SETTLE, quoted, severity_for
from doclint_rules.helpers.examples import described, parameter

_MOST_NEGATIONS = 4
_SURE_LINK = 0.7


@rule(
    kind="meaning",
    severity="warning",
    summary_zh="译文与原文的意思相反。",
    explanation_zh="""
        其中一句是否定句，或一句说 True 而另一句说 False，或两句用了相反的词：大于与小于、
        最大与最小、第一与最后、行与列、正向与反向。反义词由预设列出。两次反转相互抵消，
        所以“if True, sort”与“为 False 时不排序”一致。如果“否则”可能调换了两个分支，
        或否定词可能在未对齐的句子中，则级别为 `info`。
    """,
    defers_to=["range-mismatch"],
    failing=[
        described("Return the maximum of a signal.", "返回信号的最小值。"),
        described("Complex signals are not supported.", "支持复数信号。"),
        parameter("If True, the result is sorted.", "如果为 False，则对结果排序。", type="bool"),
    ],
    passing=[
        parameter("If True, the result is sorted.", "如果为 False，则不对结果排序。", type="bool"),
        described("The signal must not be less than zero.", "信号必须大于等于零。"),
    ],
)
def contradiction(pair: Pair, context: Context) -> Iterator[Problem]:
    """A sentence and its translation say opposite things.

    One of them is negated, says True where the other says False, or has the opposite of a word
    of the other: greater and less, max and min, first and last, row and column, forward and
    inverse. The preset lists the opposites. Two reversals cancel out, so "if True, sort" agrees
    with "if False, do not sort". Where an "otherwise" may have swapped two branches, or an
    unaligned sentence may hold the negation, the finding is `info`.
    """
    opposites = context.preset.derive(Opposites)
    layout = laid_out(pair, context.preset)
    for place in layout.places:
        reversed_links = set()
        for conflict in _opposed(layout, place, opposites):
            link = layout.link_at(place.en, conflict.en[0].start)
            reversals = [it for it in _reversals(conflict) if _counts(place, *it, context.preset)]
            if link and reversals:
                reversed_links.add(link)
                if len(reversals) == 1:
                    yield from _opposite(place, link, *reversals[0], context.preset)
        for side in SIDES:
            prose = place.on(side)
            denials = prose.read(negations)
            for link, words in by_link(layout, prose, denials).items() if denials else ():
                if link in reversed_links or not is_translation(link):
                    continue
                own, other = link.on(side), link.on(other_side(side))
                for word in words[:_MOST_NEGATIONS]:
                    if is_asserted(prose, word, _joined(own), _joined(other), context.preset):
                        yield _negated(layout, place, side, word, other)
                        break


def _opposed(
    layout: PairByPlace, place: PlaceTexts, opposites: Opposites
) -> Iterable[FactDifference[Pole]]:
    if not opposites.may_oppose(place.en, place.zh):
        return ()
    en, zh = place.en.read(opposites.find), place.zh.read(opposites.find)
    return FactDifference(layout, place, en, zh).by_sentence(closeness=FAIR_LINK)


def _reversals(conflict: FactDifference[Pole]) -> list[tuple[Mention[Pole], Mention[Pole]]]:
    en, zh = ({m.value: m for m in reversed(conflict.on(side))} for side in SIDES)
    return [(own, zh[pole.opposite]) for pole, own in en.items() if pole.opposite in zh]


def _counts(place: PlaceTexts, en: Mention[Pole], zh: Mention[Pole], preset: Preset) -> bool:
    if _compares_alike(place, en, zh, preset.derive(ClauseSimilarity)):
        return False
    # In the entry for `columns`, that word may be the parameter, which is not translated.
    is_own_name = place.en.lower[en.start : en.end] in place.where.split("_")
    if is_own_name and en.value in values(place.zh, preset.derive(Opposites).find):
        return False
    everyday = en.value.axis in preset.derive(Opposites).everyday
    return not everyday or stands_in_place((place.en, en), (place.zh, zh), preset)


def _compares_alike(
    place: PlaceTexts, en: Mention[Pole], zh: Mention[Pole], similarity: ClauseSimilarity
) -> bool:
    """Whether one says "a is greater than b" and the other "b is less than a"."""
    ours, theirs = (
        [m.value for m in directions(prose, "comparison") if m.start <= word.start < m.end]
        for prose, word in ((place.en, en), (place.zh, zh))
    )
    return bool(ours and theirs) and similarity.are_crosswise(
        (ours[0].x, ours[0].y), (theirs[0].y, theirs[0].x)
    )


def _opposite(
    place: PlaceTexts, link: Link, en: Mention[Pole], zh: Mention[Pole], preset: Preset
) -> Iterator[Problem]:
    said = place.en.text[en.start : en.end], place.zh.text[zh.start : zh.end]
    english, chinese = _joined(link.en), _joined(link.zh)
    if reverses(english.replace(said[0], "")) != reverses(chinese.replace(said[1], "")):
        return
    if is_reversed(place.en, en) != is_reversed(place.zh, zh):
        return
    branching = may_be_swapped((place.en, en), (place.zh, zh), preset)
    restated = restates_condition(link)
    # A loose translation may have the word of a neighbouring sentence. A truth value stays put.
    is_loose = link.score < CLOSE_LINK and said[0].lower() not in ("true", "false")
    moved = is_loose and zh.value in values(place.en, preset.derive(Opposites).find)
    doubtful = branching or restated or moved
    confidence = 0.5 if doubtful else 0.9 if link.score >= CLOSE_LINK else 0.75
    yield Problem(
        place.where,
        "both",
        Words(
            f'the English says "{said[0]}" where the Chinese says "{said[1]}"',
            f"英文说的是“{said[0]}”，中文说的却是“{said[1]}”",
        ),
        SETTLE,
        (place.zh.span(zh.start, zh.end), place.en.span(en.start, en.end)),
        key=en.value.axis,
        quoted="\n".join(said),
        severity=severity_for(confidence),
        confidence=confidence,
    )


def _joined(sentences: Sequence[Sentence]) -> str:
    return ascii_forms(" ".join([sentence.plain.value for sentence in sentences]))


def _is_accounted_for(layout: PairByPlace, sentence: Sentence) -> bool:
    """Whether any negation in a sentence can be taken for that of its own translation.

    One Chinese sentence often takes in several English ones, which are then linked amiss.
    """
    counterparts = layout.counterparts(sentence)
    if sentence.span.side == "zh":
        return bool(counterparts)
    is_close = counterparts and layout.links[sentence].score >= _SURE_LINK
    return bool(is_close) or may_negate(_joined(counterparts))


def _negated(
    layout: PairByPlace,
    place: PlaceTexts,
    side: Side,
    negation: Mention[str],
    other: Sequence[Sentence],
) -> Problem:
    """The finding that `side` denies what the `other` sentences assert."""
    # The negation may stand in a sentence that the alignment has left over, or linked amiss.
    left_over = [
        sentence
        for sentence in place.on(other_side(side)).sentences
        if sentence not in other and not _is_accounted_for(layout, sentence)
    ]
    # Under an exception, "only int is supported" agrees with "it is not int".
    doubtful = [*left_over, *other] if place.where == "raises" else left_over
    confidence = 0.5 if may_negate(_joined(doubtful)) else 0.8
    prose, name = place.on(side), LANGUAGE_NAMES[side]
    denial, claim = quoted(prose.sentence_at(negation.start).plain.value), quoted(_joined(other))
    spans = prose.span(negation.start, negation.end), other[0].span
    return Problem(
        place.where,
        "both",
        Words(
            f"only the {name.en} is negated: {denial} against {claim}",
            f"只有{name.zh}是否定句：{denial} 与 {claim}",
        ),
        SETTLE,
        spans if side == "zh" else spans[::-1],
        key="negation",
        quoted=f"{denial[1:-1]}\n{claim[1:-1]}",
        severity=severity_for(confidence),
        confidence=confidence,
    )
