"""Formulas."""

from collections.abc import Iterator

from doclint.compare.facts.formulas import total_skeleton, unmatched_formulas
from doclint.model.finding import Problem, Words
from doclint.model.pair import Pair
from doclint.model.text import SIDES, other_side
from doclint.rule import Context, rule
from doclint_rules.helpers.content.conventions import laid_out
from doclint_rules.helpers.content.wording import (
    SETTLE,
    one_sided,
    quoted,
)
from doclint_rules.helpers.examples import described

_ENGLISH = "Smooth a signal.\n\n.. math::\n    y_i = \\frac{x_i + x_{i+1}}{2}"
_CHINESE = "平滑信号。\n\n.. math::\n    "


@rule(
    kind="block",
    severity="warning",
    summary_zh="公式只出现在一种语言中。",
    defers_to=["one-sided-section", "one-sided-note"],
    failing=[described(_ENGLISH, "平滑信号。")],
    passing=[described(_ENGLISH, "按 :math:`y_i = \\frac{x_i + x_{i+1}}{2}` 平滑信号。")],
)
def one_sided_formula(pair: Pair, context: Context) -> Iterator[Problem]:
    """A displayed formula stands in one language only.

    The other language may have it anywhere on the page: displayed, inline or as plain text, and
    with other names for its symbols.
    """
    layout = laid_out(pair, context.preset)
    for where, left in unmatched_formulas(pair).items():
        for side in SIDES:
            if (
                left[side]
                and not left[other_side(side)]
                and layout.can_lack(other_side(side), where)
            ):
                first = left[side][0]
                tex, more = quoted(first.equation.source), len(left[side]) - 1
                what = Words(
                    f"the formula {tex}" + (f" and {more} more" if more else ""),
                    f"公式 {tex}" + (f" 等 {more + 1} 个" if more else ""),
                )
                yield one_sided(layout, where, what, first.block.span, 0.9, first.equation.letters)


@rule(
    kind="block",
    severity="warning",
    summary_zh="两种语言的公式含义不同。",
    failing=[described(_ENGLISH, _CHINESE + "y_i = \\frac{x_i - x_{i+1}}{2}")],
    passing=[described(_ENGLISH, _CHINESE + "Out_k = \\left( X_k + X_{k+1} \\right) / 2")],
)
def formula_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """The formulas of the two languages differ in more than markup and names.

    Formulas are compared by their operators, functions and numbers. Spacing, fonts, brackets,
    `\\frac` against `/`, the order of terms and the names of symbols do not count.
    """
    for where, left in unmatched_formulas(pair).items():
        if not left["en"] or not left["zh"]:
            continue
        en, zh = left["en"][0], left["zh"][0]
        terms = {side: total_skeleton(left[side]) for side in SIDES}
        differences = [" ".join(sorted(terms[side] - terms[other_side(side)])) for side in SIDES]
        tex = quoted(en.equation.source), quoted(zh.equation.source)
        yield Problem(
            where,
            "both",
            Words(
                f"the English formula is {tex[0]}; the Chinese one is {tex[1]}",
                f"英文的公式是 {tex[0]}，中文的是 {tex[1]}",
            ),
            SETTLE,
            (zh.block.span, en.block.span),
            key="|".join(differences),
            confidence=0.85,
        )
