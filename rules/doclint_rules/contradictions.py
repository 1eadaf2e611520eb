"""Sentences whose translations say the opposite, or speak of something else."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from doclint.facts.disputes import LANGUAGE, SETTLE, Dispute, quoted, severity_for
from doclint.facts.names import has_identifier, parameters_named
from doclint.facts.places import OTHER, SIDES, Layout, Place, layout
from doclint.facts.polarity import Clash, Opposites, Poles, clash
from doclint.facts.prose import Mention, Prose
from doclint.model.doc import Sentence
from doclint.model.finding import Problem, Words
from doclint.model.pair import Link, Pair
from doclint.rule import Context, Example, rule
from doclint_rules.specimens import described, parameter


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
    laid = layout(pair)
    for place in laid.places:
        en, zh = (_poles_by_link(place.on(side), laid, opposites) for side in SIDES)
        for link in {**en, **zh}:
            if link.en and link.zh and link.en_where == link.zh_where and not link.stock:
                texts = (_joined(sentences).lower() for sentences in (link.en, link.zh))
                if found := clash(en.get(link, {}), zh.get(link, {}), *texts):
                    yield _contradiction(place, link, found)


def _poles_by_link(prose: Prose, laid: Layout, opposites: Opposites) -> dict[Link, Poles]:
    poles: dict[Link, Poles] = {}
    for mention in opposites.find(prose):
        if link := laid.link(prose.sentence_at(mention.start)):
            poles.setdefault(link, {}).setdefault(mention.value, mention)
    return poles


def _joined(sentences: Sequence[Sentence]) -> str:
    return " ".join([sentence.plain.value for sentence in sentences])


def _contradiction(place: Place, link: Link, found: Clash) -> Problem:
    if found.en and found.zh:
        en = quoted(place.en.text[found.en.start : found.en.end])
        zh = quoted(place.zh.text[found.zh.start : found.zh.end])
        message = Words(
            f"The English says {en} where the Chinese says {zh}.",
            f"英文说的是 {en}，中文说的却是 {zh}。",
        )
    else:
        name = LANGUAGE["en" if found.en else "zh"]
        en, zh = quoted(_joined(link.en)), quoted(_joined(link.zh))
        message = Words(
            f"Only the {name.en} is negated: {en} against {zh}.",
            f"只有{name.zh}是否定句：{en} 与 {zh}。",
        )
    confidence = round(found.certainty * min(1.0, 0.4 + link.score), 2)
    return Problem(
        place.where,
        "both",
        message,
        SETTLE,
        (
            place.zh.span(found.zh.start, found.zh.end) if found.zh else link.zh[0].span,
            place.en.span(found.en.start, found.en.end) if found.en else link.en[0].span,
        ),
        key=found.axis,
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
    laid = layout(pair)
    for place in laid.places:
        en, zh = (_named_alone(place.on(side), place.on(OTHER[side]), laid) for side in SIDES)
        if not en and not zh:
            continue
        dispute = Dispute(laid, place, en, zh)
        if facing := dispute.facing():
            yield _swapped(facing)
        elif place.is_parameter:
            yield from _copied(dispute)


def _named_alone(prose: Prose, other: Prose, laid: Layout) -> list[Mention[str]]:
    """The parameters that `prose` names as code and that `other` does not name at all."""
    if len(laid.parameter_names) < 2:
        return []
    named = parameters_named(prose, laid.parameter_names)
    return [mention for mention in named if not other.read(has_identifier)(mention.value)]


def _swapped(dispute: Dispute[str]) -> Problem:
    """If one side names the entry's own parameter, the other is the one that strays."""
    problem = dispute.problem(Words("parameter", "参数"), 0.8)
    for side in SIDES:
        if dispute.on(OTHER[side])[0].value == dispute.place.where:
            locations = dispute.location(side), dispute.location(OTHER[side])
            return replace(problem, side=side, locations=locations)
    return problem


def _copied(dispute: Dispute[str]) -> Iterator[Problem]:
    where = dispute.place.where
    for side in SIDES:
        prose = dispute.place.on(side)
        for mention in dispute.on(side):
            name, sentence = mention.value, prose.sentence_at(mention.start)
            source = dispute.layout.prose[side].get(name)
            if name == where or not source or where in prose.text:
                continue
            if sentence.plain.value in source.read(_sentence_texts):
                language = LANGUAGE[side]
                yield Problem(
                    where,
                    side,
                    Words(
                        f"The {language.en} for `{where}` repeats a sentence about `{name}`.",
                        f"`{where}` 的{language.zh}说明重复了关于 `{name}` 的句子。",
                    ),
                    Words(f"Check whether it means `{where}`.", f"请确认这里是否应为 `{where}`。"),
                    (
                        prose.span(mention.start, mention.end),
                        dispute.layout.gap(sentence, where),
                    ),
                    key=name,
                    confidence=0.8,
                )
                break


def _sentence_texts(prose: Prose) -> set[str]:
    return {sentence.plain.value for sentence in prose.sentences}
