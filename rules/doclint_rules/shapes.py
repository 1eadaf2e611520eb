"""Shapes and ranks."""

from collections.abc import Iterator

from doclint.facts.disputes import disputes
from doclint.facts.numbers import has_rank, ranks
from doclint.facts.shapes import has_shape, shapes
from doclint.model.finding import Problem, Words
from doclint.model.pair import Pair
from doclint.rule import Context, rule
from doclint_rules.specimens import parameter


@rule(
    kind="fact",
    severity="warning",
    summary_zh="两种语言给出的形状不同。",
    failing=[
        parameter("The signal, of shape [B, T, T].", "信号，形状为 [B, T, K]。"),
        parameter("The signal.", "信号，形状为 [B, T]。"),
    ],
    passing=[parameter("The signal, of shape [batch, time].", "信号，形状为 :math:`(B, T)`。")],
)
def shape_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """The two languages give different shapes, or only one gives a shape.

    Shapes are compared past their brackets, their markup and the names of their symbols, so
    `[batch, time]` equals `(B, T)`. Their length, numbers, order and repeated symbols count. A
    shape that the other language gives elsewhere on the page is `info`.
    """
    for dispute in disputes(pair, shapes, has_shape):
        if dispute.conflict:
            confidence = 0.9
        else:
            confidence = 0.5 if dispute.told_elsewhere(has_shape) else 0.85
        yield dispute.problem(Words("shape", "形状"), confidence)


@rule(
    kind="fact",
    severity="warning",
    summary_zh="两种语言给出的维数不同。",
    defers_to=["shape-mismatch"],
    failing=[parameter("A 2-D or 3-D signal.", "二维信号。")],
    passing=[parameter("A three-dimensional signal.", "三维信号，第一维是批。")],
)
def rank_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """The two languages give different numbers of dimensions.

    `3-D`, `3D`, `three-dimensional`, `3 维` and `三维` are one rank. A shape, a layout such as
    `NCHW` or a word such as "matrix" also gives a rank. Where one language gives none at all,
    the finding is `info`.
    """
    for dispute in disputes(pair, ranks, has_rank):
        if dispute.conflict:
            confidence = 0.9
        elif dispute.place.on(dispute.lacking).read(ranks):
            confidence = 0.8
        else:
            confidence = 0.3 if dispute.told_elsewhere(has_rank) else 0.6
        yield dispute.problem(Words("rank", "维数"), confidence)
