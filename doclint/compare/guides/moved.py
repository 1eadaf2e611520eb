"""Blocks and rows that face nothing because their counterpart stands elsewhere on the page."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from doclint.compare.guides.matching import Leaf, Stretch, rows_of
from doclint.model.text import other_side

_FEWEST_WORDS = 3
_SHARED = 0.8
"""Of the words that the Chinese leaves untranslated, its English has at least this share."""
_MOST_CANDIDATES = 50
"""For each word. A more common one tells nothing, and the limit keeps the time linear."""


class LooseBlocks:
    """Those without a counterpart in their own stretch, by their words."""

    def __init__(self, stretches: Iterable[Stretch]) -> None:
        self._by_word: dict[tuple[str, str, str], list[Leaf]] = defaultdict(list)
        for leaf in _loose(stretches):
            for word in leaf.words:
                self._by_word[leaf.block.span.side, leaf.kind, word].append(leaf)

    def has_counterpart_of(self, leaf: Leaf) -> bool:
        side = leaf.block.span.side
        lists = (self._by_word.get((other_side(side), leaf.kind, it), ()) for it in leaf.words)
        candidates = {it for own in lists if len(own) <= _MOST_CANDIDATES for it in own}
        return any(_are_alike(*((leaf, it) if side == "en" else (it, leaf))) for it in candidates)


def _loose(stretches: Iterable[Stretch]) -> Iterator[Leaf]:
    for stretch in stretches:
        for en, zh in stretch.pairs:
            rows = stretch.rows.get(en)
            if rows:
                yield from (row for pair in rows if not all(pair) for row in pair if row)
            elif rows is not None or not (en and zh):
                for leaf in filter(None, (en, zh)):
                    yield leaf
                    yield from rows_of(leaf) if leaf.kind == "table" else ()


def _are_alike(en: Leaf, zh: Leaf) -> bool:
    """Code is not translated, so there the words of both count."""
    own = en.words | zh.words if en.kind == "code" else zh.words
    return len(own) >= _FEWEST_WORDS and len(en.words & zh.words) >= _SHARED * len(own)
