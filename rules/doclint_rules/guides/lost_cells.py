"""Rows and columns that a table lacks in one language of a guide."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from doclint.model.finding import Problem
from doclint.rule import Preset
from doclint_rules.guides.omissions import as_repetition, is_local, omission

if TYPE_CHECKING:
    from doclint.compare.guides.matching import Facing, Leaf

_WORDS_OF_A_REPEAT = 2
_SAME_HEAD = 0.5
"""With this share of its words among the other table's heads, a column is there too."""


def lost_cells(
    en: Leaf, zh: Leaf, rows: Sequence[Facing], has_moved: Callable[[Leaf], bool], preset: Preset
) -> Iterator[Problem]:
    """Of two tables that are counterparts, with their `rows` side by side."""
    if rows:
        yield from _lost_columns(en, zh, preset)
        yield from _lost_columns(zh, en, preset)
    if len(en.block.children) == len(zh.block.children):
        return
    longer, shorter = (en, zh) if len(en.block.children) > len(zh.block.children) else (zh, en)
    gap = shorter.block.span.at_start()
    pairs = [pair if longer is en else pair[::-1] for pair in rows]
    answered, repeats = {ours.words for ours, theirs in pairs if ours and theirs}, []
    for ours, theirs in pairs:
        if theirs:
            gap = theirs.block.span.at_end()
        elif ours and not is_local([ours], preset) and not has_moved(ours):
            text = " | ".join(it.plain.value for it in ours.sentences)
            problem = omission("item", text, ours, ours.block.span, gap)
            if len(ours.words) >= _WORDS_OF_A_REPEAT and ours.words in answered:
                repeats.append(as_repetition(problem, "item", text))
            else:
                yield problem
    yield from repeats[:1]


def _lost_columns(ours: Leaf, theirs: Leaf, preset: Preset) -> Iterator[Problem]:
    """Where more columns differ than our table is wider by, there is no telling which are lost."""
    from doclint.compare.changes.closeness import share_translated
    from doclint.compare.guides.matching import columns_of

    their_head = theirs.block.children[0]
    surplus = len(ours.block.children[0].children) - len(their_head.children)
    lost = []
    for head, *cells in columns_of(ours) if surplus > 0 else ():
        words = frozenset().union(*(it.words for it in cells))
        is_new = 2 * len(words & theirs.words) < len(words)
        if is_new and share_translated(head.text, their_head.text.value, preset) < _SAME_HEAD:
            lost.append(head)
    for head in lost if len(lost) == surplus else ():
        yield omission("column", head.text, ours, head.block.span, their_head.span.at_end())
