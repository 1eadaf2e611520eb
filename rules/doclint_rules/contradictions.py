"""Sentences whose translations say the opposite, or speak of something else."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from doclint.facts.choices import has_word
from doclint.facts.disputes import CLOSE_LINK, Dispute, by_link, conflicts
from doclint.facts.names import has_identifier, parameters_named
from doclint.facts.places import OTHER, SIDES, Layout, Place
from doclint.facts.polarity import Opposites, Pole, has_alternative, may_negate, negations
from doclint.facts.prose import Mention, Prose
from doclint.model.finding import Problem, Words
from doclint.model.pair import Link, Pair
from doclint.model.text import Side
from doclint.preset import Preset
from doclint.rule import Context, Example, rule
from doclint_rules.content.conventions import laid_out
from doclint_rules.content.specimens import described, parameter
from doclint_rules.content.wording import LANGUAGE, SETTLE, differing, quoted, severity_for


@rule(
    kind="meaning",
    severity="warning",
    summary_zh="译文与原文的意思相反。",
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
    with "if False, do not sort". Where the two sentences match only loosely, the finding is `info`.
    """
    opposites = context.preset.derive(Opposites)
    layout = laid_out(pair, context.preset)
    for place in layout.places:
        reversed_links = set()
        for conflict in conflicts(layout, place, opposites.find):
            link = layout.link_at(place.en, conflict.en[0].start)
            if link and (reversals := _reversals(conflict)):
                reversed_links.add(link)
                if len(reversals) == 1 and (problem := _opposite(place, link, *reversals[0])):
                    yield problem
        for side in SIDES:
            prose = place.on(side)
            for link, words in by_link(layout, prose, prose.read(negations)).items():
                if link not in reversed_links and link.score >= CLOSE_LINK and not link.stock:
                    yield from _negated(place, link, side, words, context.preset)


def _reversals(conflict: Dispute[Pole]) -> list[tuple[Mention[Pole], Mention[Pole]]]:
    en, zh = ({m.value: m for m in reversed(conflict.on(side))} for side in SIDES)
    return [(own, zh[pole.opposite]) for pole, own in en.items() if pole.opposite in zh]


def _opposite(place: Place, link: Link, en: Mention[Pole], zh: Mention[Pole]) -> Problem | None:
    english, chinese = Prose("en", (), link.en), Prose("zh", (), link.zh)
    if bool(negations(english)) != bool(negations(chinese)):
        return None
    confidence = 0.5 if has_alternative(english) or has_alternative(chinese) else 0.9
    said = quoted(place.en.text[en.start : en.end]), quoted(place.zh.text[zh.start : zh.end])
    return Problem(
        place.where,
        "both",
        Words(
            f"the English says {said[0]} where the Chinese says {said[1]}",
            f"英文说的是 {said[0]}，中文说的却是 {said[1]}",
        ),
        SETTLE,
        (place.zh.span(zh.start, zh.end), place.en.span(en.start, en.end)),
        key=en.value.axis,
        severity=severity_for(confidence),
        confidence=confidence,
    )


def _negated(
    place: Place, link: Link, side: Side, words: list[Mention[str]], preset: Preset
) -> Iterator[Problem]:
    """The finding that `side` denies what its translation asserts."""
    from doclint.align.clauses import UnitReader, keys_of, unmatched

    other = Prose(OTHER[side], (), link.zh if side == "en" else link.en)
    if len(words) > 1 or may_negate(other):
        return
    reader, negation = preset.derive(UnitReader), words[0]
    denied = reader.words(negation.value)
    left = unmatched(denied, keys_of(reader.words(other.text)))
    if not denied or denied[0] in left or 2 * len(left) >= len(denied):
        return
    # A negation elsewhere at the place may be this one, in a sentence that was split otherwise.
    balanced = len(place.on(other.side).read(negations)) >= len(place.on(side).read(negations))
    confidence = 0.5 if balanced else 0.8
    prose, name = place.on(side), LANGUAGE[side]
    denial = quoted(prose.sentence_at(negation.start).plain.value)
    claim = quoted(" ".join(sentence.plain.value for sentence in other.sentences))
    spans = prose.span(negation.start, negation.end), other.sentences[0].span
    yield Problem(
        place.where,
        "both",
        Words(
            f"only the {name.en} is negated: {denial} against {claim}",
            f"只有{name.zh}是否定句：{denial} 与 {claim}",
        ),
        SETTLE,
        spans if side == "zh" else spans[::-1],
        key="negation",
        severity=severity_for(confidence),
        confidence=confidence,
    )


def _two_sizes(chinese: str) -> Example:
    return Example(
        '''
        def f(rows, cols):
            """Make a grid.

            Args:
                rows (int): The height. If rows is None, the grid is square.
                cols (int): The width. If cols is None, the grid is square.
            """
        ''',
        f"""
        .. py:function:: lib.f(rows, cols)

        创建网格。

        参数
        ::::

            - **rows** (int) - 高度。如果 rows 为 None，则网格为正方形。
            - **cols** (int) - 宽度。如果 {chinese} 为 None，则网格为正方形。
        """,
    )


@rule(
    kind="meaning",
    severity="warning",
    summary_zh="译文提到的是另一个参数。",
    failing=[_two_sizes("rows")],
    passing=[_two_sizes("cols")],
)
def wrong_parameter_named(pair: Pair, context: Context) -> Iterator[Problem]:
    """A sentence names one parameter where its translation names another.

    This is the mark of an entry that was copied from its neighbour. The rule also reports a
    sentence that repeats one of another parameter's entry, name and all, when the other language
    does not name that parameter there.
    """
    layout = laid_out(pair, context.preset)
    if len(layout.parameter_names) < 2:
        return
    named = partial(parameters_named, parameters=layout.parameter_names)
    for place in layout.places:
        if conflict := next(conflicts(layout, place, named, has_word), None):
            yield _swapped(conflict)
        elif place.is_parameter:
            for side in SIDES:
                yield from islice(_copied(layout, place, side, place.on(side).read(named)), 1)


def _swapped(dispute: Dispute[str]) -> Problem:
    """If one side names the entry's own parameter, the other is the one that strays."""
    problem = differing(dispute, Words("parameter", "参数"), 0.8)
    for side in SIDES:
        if dispute.on(OTHER[side])[0].value == dispute.place.where:
            locations = dispute.location(side), dispute.location(OTHER[side])
            return replace(problem, side=side, locations=locations)
    return problem


def _copied(
    layout: Layout, place: Place, side: Side, named: list[Mention[str]]
) -> Iterator[Problem]:
    where, prose, language = place.where, place.on(side), LANGUAGE[side]
    for mention in named:
        name, sentence = mention.value, prose.sentence_at(mention.start)
        source = layout.prose[side].get(name)
        if name == where or not source or sentence.plain.value not in source.read(_sentence_texts):
            continue
        if where in sentence.plain.value or place.on(OTHER[side]).read(has_identifier)(name):
            continue
        yield Problem(
            where,
            side,
            Words(
                f"the {language.en} for `{where}` repeats a sentence about `{name}`",
                f"`{where}` 的{language.zh}说明重复了关于 `{name}` 的句子",
            ),
            Words(f"check whether it means `{where}`", f"请确认这里是否应为 `{where}`"),
            (prose.span(mention.start, mention.end), layout.gap(sentence, where)),
            key=name,
            confidence=0.8,
        )


def _sentence_texts(prose: Prose) -> set[str]:
    return {sentence.plain.value for sentence in prose.sentences}
