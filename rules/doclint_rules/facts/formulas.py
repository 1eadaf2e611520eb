"""Formulas."""

from collections.abc import Iterator, Sequence

from doclint.compare.facts.blocks import inventory
from doclint.compare.facts.formulas import (
    changed_terms,
    displayed,
    have_equal_formulas,
    inline_formulas,
    total_skeleton,
    unmatched_formulas,
)
from doclint.compare.facts.places import PairByPlace
from doclint.compare.facts.tex import Equation
from doclint.model.finding import Problem, Words
from doclint.model.pair import Pair
from doclint.model.text import SIDES, Span, other_side
from doclint.rule import Context, rule
from doclint_rules.helpers.content.conventions import laid_out
from doclint_rules.helpers.content.wording import (
    SETTLE,
    listed,
    one_sided_blocks,
    quoted,
)
from doclint_rules.helpers.examples import described

_ENGLISH = "Smooth a signal.\n\n.. math::\n    y_i = \\frac{x_i + x_{i+1}}{2}"
_CHINESE = "平滑信号。\n\n.. math::\n    "


@rule(
    kind="block",
    severity="warning",
    summary_zh="公式只出现在一种语言中。",
    explanation_zh="""
        另一种语言可以在页面的任何位置给出该公式：独立公式、行内公式或纯文本均可，
        符号名称也可以不同。
    """,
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
                yield one_sided_blocks(
                    layout, [f.placed for f in left[side]], what, 0.9, first.equation.letters
                )


@rule(
    kind="block",
    severity="warning",
    summary_zh="两种语言的公式含义不同。",
    explanation_zh="""
        公式按运算符、函数和数字比较。空格、字体、括号、`\\frac` 与 `/` 的区别、
        各项的顺序和符号名称都不计。写法相同的两个公式（独立或行内）还会逐项比较，以发现下标不同、操作数颠倒、
        符号只在一处改名，或一个参数写成了另一个参数。
    """,
    defers_to=["identifier-mismatch", "range-mismatch", "shape-mismatch"],
    failing=[described(_ENGLISH, _CHINESE + "y_i = \\frac{x_i - x_{i+1}}{2}")],
    passing=[described(_ENGLISH, _CHINESE + "Out_k = \\left( X_k + X_{k+1} \\right) / 2")],
)
def formula_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """The formulas of the two languages differ in more than markup and names.

    Formulas are compared by their operators, functions and numbers. Spacing, fonts, brackets,
    `\\frac` against `/`, the order of terms and the names of symbols do not count.

    Two formulas, displayed or inline, that are written alike are also compared term by term. That
    finds another index, `b - a` for `a - b`, a symbol that is renamed in one spot only, and one
    parameter in the place of another.
    """
    for where, left in unmatched_formulas(pair).items():
        if not left["en"] or not left["zh"]:
            continue
        en, zh = left["en"][0], left["zh"][0]
        terms = {side: total_skeleton(left[side]) for side in SIDES}
        differences = [" ".join(sorted(terms[side] - terms[other_side(side)])) for side in SIDES]
        yield _mismatch(
            where,
            en.equation,
            zh.equation,
            (zh.placed.block.span, en.placed.block.span),
            differences,
        )
    yield from _other_terms(pair, laid_out(pair, context.preset))


def _other_terms(pair: Pair, layout: PairByPlace) -> Iterator[Problem]:
    """Formulas that are written alike but for one term."""
    names = layout.parameter_names
    reported = {where for where, left in unmatched_formulas(pair).items() if all(left.values())}
    if not have_equal_formulas(pair):
        en, zh = displayed(inventory(pair.en)), displayed(inventory(pair.zh))
        for i, j, terms in changed_terms([f.equation for f in en], [f.equation for f in zh], names):
            if en[i].where not in reported:
                spans = zh[j].placed.block.span, en[i].placed.block.span
                yield _mismatch(en[i].where, en[i].equation, zh[j].equation, spans, terms)
    for place in layout.places:
        if chinese := place.zh.read(inline_formulas):
            english = place.en.read(inline_formulas)
            found = changed_terms([m.value for m in english], [m.value for m in chinese], names)
            for i, j, terms in found:
                ours, theirs = english[i], chinese[j]
                if layout.link_at(place.en, ours.start) is layout.link_at(place.zh, theirs.start):
                    spans = (
                        place.zh.span(theirs.start, theirs.end),
                        place.en.span(ours.start, ours.end),
                    )
                    yield _mismatch(place.where, ours.value, theirs.value, spans, terms)


def _mismatch(
    where: str, en: Equation, zh: Equation, spans: tuple[Span, Span], terms: Sequence[str]
) -> Problem:
    tex = quoted(en.source), quoted(zh.source)
    # A long formula is quoted only in part.
    differing = listed(" ".join(terms).split())
    detail = (
        Words(f" (they differ in {differing})", f"（差别在于 {differing}）")
        if differing
        else Words("", "")
    )
    return Problem(
        where,
        "both",
        Words(
            f"the English formula is {tex[0]}; the Chinese one is {tex[1]}{detail.en}",
            f"英文的公式是 {tex[0]}，中文的是 {tex[1]}{detail.zh}",
        ),
        SETTLE,
        spans,
        key="|".join(terms),
        confidence=0.85,
    )
