"""Cells that only one language's table ticks."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from doclint.model.doc import Block
from doclint.model.finding import LANGUAGE_NAMES, Problem, Words, key_on
from doclint.model.pair import Pair
from doclint.model.text import Side, other_side
from doclint.rule import Context, rule
from doclint_rules.helpers.guides import SETTLE, excerpt, facing, guide

_TICK = re.compile(r"[√✓✔✅☑]\ufe0f?|Y|[Yy]es|是|支持|:(?:heavy|white)_check_mark:")
_NO_TICK = re.compile(r"[×✗✘✕❌❎]\ufe0f?|N|[Nn]o|否|不支持|:x:|\\?-*|—+")
_MOST_SHOWN = 12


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
    by_place: dict[tuple[str, Side], list[tuple[str, Block, Block]]] = defaultdict(list)
    for en, zh, _ in facing(pair, context, "item"):
        if en.block.text.value != zh.block.text.value and zh.words <= en.words:
            row = excerpt(en.text.partition(" ")[0])
            for ticked, other in islice(_differing(en.block.children, zh.block.children), 1):
                by_place[en.section.where, ticked.span.side].append((row, ticked, other))
    for (where, side), cells in by_place.items():
        has, rows = LANGUAGE_NAMES[side], [row for row, _, _ in cells]
        shown = excerpt(", ".join(rows))
        yield Problem(
            where,
            "both",
            Words(
                f"only the {has.en} has a tick for `{shown}`", f"只有{has.zh}为 `{shown}` 打了勾"
            ),
            SETTLE,
            tuple(it.span for _, ticked, other in cells[:_MOST_SHOWN] for it in (other, ticked)),
            key_on(other_side(side), ",".join(rows)),
        )


def _differing(ours: tuple[Block, ...], theirs: tuple[Block, ...]) -> Iterator[tuple[Block, Block]]:
    """A ticked cell, and its counterpart that is not."""
    for cells in zip(ours, theirs, strict=True) if len(ours) == len(theirs) else ():
        for one, other in (cells, cells[::-1]):
            if _TICK.fullmatch(one.text.value) and _NO_TICK.fullmatch(other.text.value):
                yield one, other
