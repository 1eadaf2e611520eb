"""Ranges, bounds, numbers and counts."""

from collections.abc import Iterator

from doclint.facts.disputes import disputes
from doclint.facts.numbers import has_number, numbers
from doclint.facts.ranges import bounds, has_bound, has_interval, intervals
from doclint.model.finding import Problem, Words
from doclint.model.pair import Pair
from doclint.rule import Context, rule
from doclint_rules.specimens import parameter


@rule(
    kind="fact",
    severity="warning",
    summary_zh="两种语言给出的取值范围不同。",
    failing=[
        parameter("The weight, in the range [0, 1).", "权重，取值范围是 [0, 1]。", type="float"),
        parameter("The weight, greater than 0.", "权重，必须大于等于 0。", type="float"),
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
    for interval in disputes(pair, intervals, has_interval):
        if interval.conflict:
            confidence = 0.95
        else:
            confidence = 0.5 if interval.told_elsewhere(has_interval) else 0.8
        yield interval.problem(Words("range", "范围"), confidence)
    for bound in disputes(pair, bounds, has_bound):
        facing = bound.facing()
        yield (facing or bound).problem(Words("bound", "界限"), 0.9 if facing else 0.5)


@rule(
    kind="fact",
    severity="warning",
    summary_zh="两种语言给出的数值或个数不同。",
    defers_to=[
        "int-mapping-mismatch",
        "range-mismatch",
        "rank-mismatch",
        "shape-mismatch",
        "version-mismatch",
    ],
    failing=[parameter("A list of three integers.", "包含两个整数的列表。", type="list")],
    passing=[parameter("A list of three integers.", "包含 3 个整数的列表。", type="list")],
)
def number_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """A sentence and its translation give different numbers.

    Figures and words are compared by value: `3`, "three" and 三个 are one number. Defaults have
    rules of their own. A number that one language lacks altogether is `info`.
    """
    for dispute in disputes(pair, numbers, has_number):
        facing = dispute.facing()
        if facing or not dispute.told_elsewhere(has_number):
            yield (facing or dispute).problem(Words("number", "数值"), 0.85 if facing else 0.5)
