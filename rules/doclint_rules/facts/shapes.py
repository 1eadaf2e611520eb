"""Shapes and ranks."""

from collections.abc import Iterator

from doclint.compare.facts.brackets import BracketedList, groups, term
from doclint.compare.facts.differences import (
    FactDifference,
    conflicts,
    differences,
    unmatched,
    values,
)
from doclint.compare.facts.ranks import Rank, has_rank, is_of_data, ranks, ranks_and_names
from doclint.compare.facts.sameness import SHAPE, same_aspects
from doclint.compare.facts.shapes import has_shape, names_shape, other_sizes, shapes
from doclint.model.doc import walk
from doclint.model.finding import Problem, Words
from doclint.model.pair import Pair
from doclint.model.text import SIDES, other_side
from doclint.rule import Context, rule
from doclint_rules.helpers.content.conventions import laid_out
from doclint_rules.helpers.content.wording import (
    differing,
)
from doclint_rules.helpers.examples import parameter

_SHAPE = Words("shape", "形状")
_RANK = Words("rank", "维数")


@rule(
    kind="fact",
    severity="warning",
    summary_zh="两种语言给出的形状不同。",
    explanation_zh="""
        比较形状时不计括号、标记和符号名称，所以 `[batch, time]` 等于 `(B, T)`。长度、数字、顺序、
        重复的符号和参数名则要一致。另一种语言在页面别处给出的形状，级别为 `info`。
    """,
    defers_to=["one-sided-note"],
    failing=[
        parameter("The signal, of shape [B, T, T].", "信号，形状为 [B, T, K]。"),
        parameter("The signal.", "信号，形状为 [B, T]。"),
    ],
    passing=[parameter("The signal, of shape [batch, time].", "信号，形状为 :math:`(B, T)`。")],
)
def shape_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """The two languages give different shapes, or only one gives a shape.

    Shapes are compared past their brackets, their markup and the names of their symbols, so
    `[batch, time]` equals `(B, T)`. Their length, numbers, order, repeated symbols and the names
    of parameters count. A shape that the other language gives elsewhere on the page is `info`.
    """
    layout = laid_out(pair, context.preset)
    reported = set()
    for difference in differences(layout, shapes, has_shape):
        if _stands_in_code(difference):
            continue
        reported.add(difference.place)
        if difference.conflict or (difference.partial and difference.place.is_parameter):
            confidence = 0.9
        elif difference.stated_elsewhere(names_shape) or _only_names_a_length(difference):
            confidence = 0.5
        elif _may_be_put_otherwise(difference):
            confidence = 0.6
        else:
            # "The same shape as x" may stand for the shape that the other language spells out.
            lacking = difference.place.on(difference.lacking)
            confidence = 0.6 if SHAPE in values(lacking, same_aspects) else 0.85
        yield differing(difference, _SHAPE, confidence)
    for place in layout.places:
        if place not in reported:
            found = other_sizes(
                place.en.read(shapes), place.zh.read(shapes), layout.parameter_names
            )
            for en, zh in found:
                yield differing(FactDifference(layout, place, [en], [zh]), _SHAPE, 0.8)


def _may_be_put_otherwise(difference: FactDifference[BracketedList]) -> bool:
    """Whether the other description has lists in brackets too, and calls none of them a shape."""
    lists = difference.place.on(difference.lacking).read(groups)
    is_open = difference.place.where == "description" and not difference.partial
    return is_open and any(len(it.value.items) > 1 for it in lists)


def _stands_in_code(difference: FactDifference[BracketedList]) -> bool:
    """Whether the other language has the shapes in a line that reads as code: `shape=[n]`."""
    passages = difference.place.on(difference.lacking).passages
    blocks = [it for passage in passages for it in walk(passage.blocks) if it.kind == "code"]
    code = term(" ".join(block.text.value.lower() for block in blocks))
    stated = difference.on(difference.stating)
    return not difference.conflict and all(term(m.value.written.lower()) in code for m in stated)


def _only_names_a_length(difference: FactDifference[BracketedList]) -> bool:
    """`[N]` adds nothing to "1-D"."""
    stated = [mention.value.items for mention in difference.on(difference.stating)]
    free = all(len(items) == len(items[0]) == 1 and items[0].isalpha() for items in stated if items)
    lacking = difference.place.on(difference.lacking)
    return free and all(stated) and Rank(1) in values(lacking, ranks)


@rule(
    kind="fact",
    severity="warning",
    summary_zh="两种语言给出的维数不同。",
    explanation_zh="""
        `3-D`、`3D`、`three-dimensional`、`3 维` 和 `三维` 是同一个维数。形状、
        `NCHW` 这类布局或“矩阵”这类词也能给出维数。如果一种语言完全没有给出维数，
        则级别为 `info`。
    """,
    defers_to=["one-sided-note", "shape-mismatch"],
    failing=[parameter("A 2-D or 3-D signal.", "二维信号。")],
    passing=[parameter("A three-dimensional signal.", "三维信号，第一维是批。")],
)
def rank_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """The two languages give different numbers of dimensions.

    `3-D`, `3D`, `three-dimensional`, `3 维` and `三维` are one rank. A shape, a layout such as
    `NCHW` or a word such as "matrix" also gives a rank. Where one language gives none at all,
    the finding is `info`.
    """
    layout = laid_out(pair, context.preset)
    differing_places = {
        difference.place: difference for difference in differences(layout, ranks, has_rank)
    }
    for place in layout.places:
        if not place.en.read(ranks) and not place.zh.read(ranks):
            continue
        difference = differing_places.get(place)
        if difference and _follows_from_shapes(difference):
            continue
        problem = differing(difference, _RANK, _rank_confidence(difference)) if difference else None
        if not problem or problem.severity == "info":
            found = conflicts(layout, place, ranks_and_names, has_rank)
            if conflict := next(filter(_of_one_kind, found), None):
                problem = differing(conflict, _RANK, 0.9)
        if problem:
            yield problem


def _follows_from_shapes(difference: FactDifference[Rank]) -> bool:
    """Whether each rank is that of a shape beside it which `shape-mismatch` reports."""
    place = difference.place
    for side in SIDES:
        prose, other = place.on(side), place.on(other_side(side))
        lone = unmatched(prose.read(shapes), (), other, has_shape) if difference.on(side) else []
        implied = {(prose.sentence_at(m.start), len(m.value.items)) for m in lone}
        if not implied >= {(prose.sentence_at(m.start), *m.value) for m in difference.on(side)}:
            return False
    return True


def _of_one_kind(conflict: FactDifference[Rank]) -> bool:
    """A 2-D convolution and its 4-D result are no conflict."""
    return len({is_of_data(conflict.place.on(side), conflict.on(side)[0]) for side in SIDES}) == 1


def _rank_confidence(difference: FactDifference[Rank]) -> float:
    """High if both sides give the rank of a value, rather than of an operation, or none."""
    compared = [
        (difference.place.on(side), difference.on(side) or difference.partial) for side in SIDES
    ]
    if all(any(is_of_data(prose, m) for m in mentions) for prose, mentions in compared):
        # Outside an entry, "below two" may stand for "0-D and 1-D".
        return 0.85 if difference.conflict or difference.place.en.passages[0].entry else 0.6
    return 0.3 if difference.stated_elsewhere(has_rank) else 0.6
