"""Ranges, bounds, numbers and counts."""

from collections.abc import Callable, Iterator

from doclint.compare.facts.blocks import inventory
from doclint.compare.facts.differences import FactDifference, conflicts, differences, unmatched
from doclint.compare.facts.kinds import unit_reader
from doclint.compare.facts.numbers import has_figure, has_number, numbers
from doclint.compare.facts.ordinals import may_count_from_zero, ordinals
from doclint.compare.facts.places import PairByPlace, PlaceTexts
from doclint.compare.facts.prose import Prose
from doclint.compare.facts.ranges import (
    Bound,
    bounds,
    has_bound,
    has_interval,
    intervals,
    limits,
    required_signs,
)
from doclint.model.finding import Problem, Words
from doclint.model.pair import Pair
from doclint.model.text import SIDES, other_side
from doclint.rule import Context, rule
from doclint_rules.helpers.content.conventions import laid_out
from doclint_rules.helpers.content.wording import SETTLE, differing, quoted
from doclint_rules.helpers.examples import parameter

_BOUND = Words("bound", "界限")


@rule(
    kind="fact",
    severity="warning",
    summary_zh="两种语言给出的取值范围不同。",
    explanation_zh="""
        端点的开闭有区别：`[0, 1)` 不等于 `[0, 1]`，“greater than 0”不等于“大于等于 0”。
        符号的名称不计，`[0, n)` 等于 `[0, n - 1]`。
    """,
    defers_to=["one-sided-note"],
    failing=[
        parameter("The weight, in the range [0, 1).", "权重，取值范围是 [0, 1]。", type="float"),
        parameter("The weight, greater than 0.", "权重，必须大于等于 0。", type="float"),
        parameter("The weight, greater than 0.", "权重，必须是非负数。", type="float"),
    ],
    passing=[
        parameter("The axis, in the range [0, n).", "轴，范围是 [0, n - 1]。", type="int"),
        parameter("The weight, which is positive.", "权重，必须大于 0。", type="float"),
    ],
)
def range_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """The two languages give different ranges or bounds.

    Whether an end is open or closed counts: `[0, 1)` is not `[0, 1]`, and "greater than 0" is
    not 大于等于 0. The names of symbols do not, and `[0, n)` equals `[0, n - 1]`.
    """
    layout = laid_out(pair, context.preset)
    reported = set()
    for interval in differences(layout, intervals, has_interval):
        reported.add(interval.place)
        if interval.conflict:
            confidence = 0.95
        else:
            confidence = 0.5 if interval.stated_elsewhere(has_interval) else 0.8
        yield differing(interval, Words("range", "范围"), confidence)
    toggled = {
        place: difference
        for place in layout.places
        if place not in reported and (difference := _open_against_closed(layout, place))
    }
    for difference in toggled.values():
        yield differing(difference, _BOUND, 0.9)
    for difference in differences(layout, bounds, has_bound):
        if difference.place not in toggled:
            reported.add(difference.place)
            yield _bound_problem(difference)
    for difference in differences(layout, required_signs, _speaks_of_sign):
        place = difference.place
        if place.is_parameter and place not in reported and place not in toggled:
            yield differing(
                difference, _BOUND, 0.5 if difference.stated_elsewhere(has_bound) else 0.75
            )


def _speaks_of_sign(prose: Prose) -> Callable[[Bound], bool]:
    """Any bound at all may be the translation of a sign."""
    return lambda _: bool(prose.read(limits))


def _open_against_closed(layout: PairByPlace, place: PlaceTexts) -> FactDifference[Bound] | None:
    """A limit that one language lets in and the other leaves out, however each puts it."""
    if not (zh := place.zh.read(limits)) or not (en := place.en.read(limits)):
        return None
    only_zh = {m.value: m for m in reversed(unmatched(zh, en, place.en, has_bound))}
    for english in unmatched(en, zh, place.zh, has_bound):
        if chinese := only_zh.get(english.value.toggled()):
            return FactDifference(layout, place, [english], [chinese])
    return None


def _bound_problem(difference: FactDifference[Bound]) -> Problem:
    for conflict in conflicts(difference.layout, difference.place, bounds, has_bound):
        en, zh = conflict.en[0].value, conflict.zh[0].value
        if en.limit == zh.limit or en.relation == zh.relation:
            return differing(conflict, _BOUND, 0.9)
    # There are too many ways to word a bound: it is surely missing only if its number is.
    missing = any(
        not difference.place.on(other_side(side)).read(has_number)(mention.value.limit)
        for side in SIDES
        for mention in difference.on(side)
    )
    # A description compares all sorts of things; an entry's bounds are those of its parameter.
    sure = (
        missing
        and difference.place.where != "description"
        and not difference.stated_elsewhere(has_bound)
    )
    return differing(difference, _BOUND, 0.75 if sure else 0.5)


@rule(
    kind="fact",
    severity="warning",
    summary_zh="两种语言给出的数值或个数不同。",
    explanation_zh="""
        数字和数词按数值比较：`3`、three 和“三个”是同一个数。
        序数词和单位（见 `facts.units`）也会比较，如 the second 与“第三”、毫秒与微秒。
        默认值另有规则。一种语言完全没有提到的数，级别为 `info`。
    """,
    defers_to=[
        "choices-mismatch",
        "contradiction",
        "formula-mismatch",
        "int-mapping-mismatch",
        "one-sided-note",
        "one-sided-sentence",
        "range-mismatch",
        "rank-mismatch",
        "shape-mismatch",
        "unexplained-int-choices",
    ],
    failing=[
        parameter("A list of three integers.", "包含两个整数的列表。", type="list"),
        parameter("The delay in milliseconds.", "延迟，单位为微秒。", type="int"),
    ],
    passing=[parameter("A list of three integers.", "包含 3 个整数的列表。", type="list")],
)
def number_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """A sentence and its translation give different numbers.

    Figures and words are compared by value: `3`, "three" and 三个 are one number. So are ordinals,
    such as "the second" and 第三, and the units of `facts.units`, such as milliseconds and 微秒.
    Defaults have rules of their own. A number that one language lacks altogether is `info`.
    """
    layout = laid_out(pair, context.preset)
    noun = Words("number", "数值")
    differing_places = {
        difference.place: difference for difference in differences(layout, numbers, has_number)
    }
    for place in layout.places:
        replaced = list(filter(_replaces, conflicts(layout, place, numbers, has_figure)))
        for conflict in replaced:
            yield differing(conflict, noun, 0.85)
        for position in _other_positions(layout, place):
            yield differing(position, Words("position", "序号"), 0.8)
        difference = differing_places.get(place)
        if difference and not replaced and not difference.stated_elsewhere(has_number):
            # An entry with one number in each language needs no linked sentences.
            is_sole = all(len(place.on(side).read(numbers)) == 1 for side in SIDES)
            is_sure = is_sole and difference.conflict and place.is_parameter
            yield differing(difference, noun, 0.8 if is_sure else 0.5)
    for unit in context.preset.derive(unit_reader).replaced(layout):
        # 1000 ms are one second.
        en, zh = ({m.value for m in unit.place.on(side).read(numbers)} for side in SIDES)
        if en == zh:
            yield differing(unit, Words("unit", "单位"), 0.9)
    yield from _other_worked_values(pair)


def _other_worked_values(pair: Pair) -> Iterator[Problem]:
    """Worked examples that set the same names in the same order, but one to other numbers."""
    en, zh = inventory(pair.en).given_values(), inventory(pair.zh).given_values()
    if [given.name for given in en] != [given.name for given in zh]:
        return
    for ours, theirs in zip(en, zh, strict=True):
        if ours.numbers != theirs.numbers:
            english, chinese = quoted(ours.text.value), quoted(theirs.text.value)
            yield Problem(
                ours.placed.where,
                "both",
                Words(
                    f"the English worked example has {english} where the Chinese has {chinese}",
                    f"英文的演算示例是 {english}，中文的是 {chinese}",
                ),
                SETTLE,
                (theirs.text.span(), ours.text.span()),
                key="|".join("".join(it.text.value.split()) for it in (ours, theirs)),
                confidence=0.8,
            )


def _replaces(conflict: FactDifference[str]) -> bool:
    """Whether one number stands for another. 一个 may be the "1" of a sentence that adds more."""
    has_zero = [conflict.sentence(side).read(has_number)("0") for side in SIDES]
    if all(has_zero) and "0" in (conflict.en[0].value, conflict.zh[0].value):
        return False  # The other language has it as a word: "pad with zeros".
    if len(conflict.en) == len(conflict.zh):
        return True
    return not conflict.place.zh.read(has_number)("1") or any(m.value != "1" for m in conflict.en)


def _other_positions(layout: PairByPlace, place: PlaceTexts) -> Iterator[FactDifference[int]]:
    """One ordinal in the place of another. "The last" may well be the third."""
    if not (zh := place.zh.read(ordinals)):
        return
    for found in FactDifference(layout, place, place.en.read(ordinals), zh).by_sentence():
        if len(found.en) == len(found.zh) == 1:
            english, chinese = found.en[0].value, found.zh[0].value
            shifted = chinese == english - 1 and may_count_from_zero(place.zh, found.zh[0])
            if (english * chinese > 0 or english == -chinese) and not shifted:
                yield found
