"""Cells that only one language's table ticks."""

from __future__ import annotations

import re
from collections.abc import Iterator

from doclint.model.doc import Block
from doclint.model.finding import LANGUAGE_NAMES, Problem, Words, key_on
from doclint.model.pair import Pair
from doclint.rule import Context, rule
from doclint_rules.helpers.guides import SETTLE, excerpt, facing, guide

_TICK = re.compile(r"[√✓✔✅☑]\ufe0f?|Y|[Yy]es|是|支持|:(?:heavy|white)_check_mark:")
_NO_TICK = re.compile(r"[×✗✘✕❌❎]\ufe0f?|N|[Nn]o|否|不支持|:x:|\\?-*|—+")


def _table(mark: str) -> str:
    return f"|Name|CPU|\n|-|-|\n|load|{mark}|"


@rule(
    kind="fact",
    severity="warning",
    summary_zh="指南表格中的单元格只在一种语言中打勾。",
    explanation_zh="另一种语言在该处是叉号、横线或空白。",
    failing=[guide(_table("✅"), _table("❌"))],
    passing=[guide(_table("Yes"), _table("是"))],
    units=("guide",),
)
def guide_tick_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """A cell of a guide's table is ticked in one language only.

    The other has a cross, a dash or nothing there.
    """
    for en, zh, _ in facing(pair, context, "item"):
        ours, theirs = en.block.children, zh.block.children
        if len(ours) != len(theirs) or not ours or en.block.text.value == zh.block.text.value:
            continue
        for ticked, other in _differing(ours, theirs) if zh.words <= en.words else ():
            has, row = LANGUAGE_NAMES[ticked.span.side], excerpt(en.text.partition(" ")[0])
            yield Problem(
                en.section.where,
                "both",
                Words(
                    f"only the {has.en} ticks this cell of the row `{row}`",
                    f"只有{has.zh}在 `{row}` 一行的该单元格中打勾",
                ),
                SETTLE,
                (other.span, ticked.span),
                key_on(other.span.side, row),
            )
            break


def _differing(ours: tuple[Block, ...], theirs: tuple[Block, ...]) -> Iterator[tuple[Block, Block]]:
    """A ticked cell, and its counterpart that is not."""
    for cells in zip(ours, theirs, strict=True):
        for one, other in (cells, cells[::-1]):
            if _TICK.fullmatch(one.text.value) and _NO_TICK.fullmatch(other.text.value):
                yield one, other
