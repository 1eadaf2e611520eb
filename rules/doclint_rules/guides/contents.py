"""Pages that only one language's table of contents lists."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from doclint.model.doc import Block
from doclint.model.finding import LANGUAGE_NAMES, Problem, Words, key_on
from doclint.model.pair import Pair
from doclint.model.text import Span
from doclint.readers.guides.twins import SUFFIXES, Twins
from doclint.rule import Context
from doclint_rules.helpers.guides import linked_path, placed_blocks

_ENTRY = re.compile(r"^ *(?:[^<\n]*<)?([^\s<>:*]+)>? *$", re.MULTILINE)


def unlisted_pages(pair: Pair, context: Context) -> Iterator[Problem]:
    """The twin of a listed page is there, and readers of its language cannot reach it."""
    trees = [
        [it for it in placed_blocks(doc) if it[1].name == "toctree"] for doc in (pair.en, pair.zh)
    ]
    if not all(trees) or any("glob" in it.options for own in trees for _, it in own):
        return
    for ours, theirs in (trees, trees[::-1]):
        listed = {path for _, block in theirs for path, _ in _pages(block, context)}
        for at, (where, block) in enumerate(ours):
            for path, span in _pages(block, context):
                twin = context.preset.derive(Twins).of(path)
                if twin and twin.other not in listed and _is_lost(twin.other, listed, context):
                    gap = theirs[min(at, len(theirs) - 1)][1].span.at_end()
                    lacks = LANGUAGE_NAMES[gap.side]
                    yield Problem(
                        where,
                        gap.side,
                        Words(
                            f"the {lacks.en} `toctree` lacks the page `{twin.other}`",
                            f"{lacks.zh}的 `toctree` 缺少页面 `{twin.other}`",
                        ),
                        Words("list it there too", "请将它也列入其中"),
                        (gap, span),
                        key_on(gap.side, twin.other),
                    )


def _is_lost(path: str, listed: Iterable[str], context: Context) -> bool:
    """One language may reach a page through a further index, where the other lists it itself."""
    text, stem = context.text(path), PurePosixPath(path).stem
    if not text.strip() or "toctree" in text:
        return False
    return not any("toctree" in it and stem in it for it in map(context.text, sorted(listed)))


def _pages(toctree: Block, context: Context) -> Iterator[tuple[str, Span]]:
    """An entry may have a title, and may lack its suffix."""
    for entry in _ENTRY.finditer(toctree.text.value):
        path = linked_path(toctree.span.path, entry[1])
        paths = [path] if path.endswith(SUFFIXES) else [path + it for it in SUFFIXES]
        if not path.startswith(("/", "../")):
            span = toctree.text.span(*entry.span(1))
            yield from ((it, span) for it in paths if context.anchors(it).has_page)
