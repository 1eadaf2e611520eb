"""The blocks of a document by place, and whether the other language has their content."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from doclint.compare.facts.tex import letters
from doclint.languages.wordlists import pattern
from doclint.model.doc import (
    PAIRS_AT_ONCE,
    Block,
    BlockKind,
    Doc,
    Passage,
    Sentence,
    sentences_in,
    walk,
)
from doclint.model.text import Text

_TOKEN = pattern(r"[a-z]+|\d+")
_NUMBER = pattern(r"-?\d+(?:\.\d+)?")
_ASSIGNMENT = pattern(rf"\b([A-Za-z][\w.]{{0,40}}) ?= ?(\[[-\d.,\[\] \n]*\]|{_NUMBER.pattern}$)")
_HELD = 0.4


class PlacedBlock(NamedTuple):
    block: Block
    passage: Passage

    @property
    def where(self) -> str:
        """A note or formula that follows the parameter list is about the API, not the list."""
        trailing = self.passage.entry is None and self.passage.where == "parameters"
        return "description" if trailing else self.passage.where

    @property
    def is_example(self) -> bool:
        """Whether this block of code is meant to be run."""
        python = self.block.argument.startswith("py") or ">>>" in self.block.text.value
        return python or self.block.kind == "copy-from" or self.where == "examples"

    def preceding(self, block: Block) -> Block | None:
        """The block of this passage that stands right before `block`."""
        leaves = (it for it in walk(self.passage.blocks) if not it.children)
        return next((first for first, second in pairwise(leaves) if second is block), None)

    def sentences(self) -> list[Sentence]:
        return sentences_in([self.block])


class GivenValue(NamedTuple):
    name: str
    numbers: tuple[float, ...]
    placed: PlacedBlock
    text: Text


class BlockIndex:
    """All blocks of one side, nested ones included."""

    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        self._by_kind: dict[BlockKind, list[PlacedBlock]] = {}
        for passage in doc.passages():
            for block in walk(passage.blocks):
                self._by_kind.setdefault(block.kind, []).append(PlacedBlock(block, passage))

    def of(self, *kinds: BlockKind) -> list[PlacedBlock]:
        """The blocks of these kinds outside the examples."""
        return [p for kind in kinds for p in self._by_kind.get(kind, ()) if p.where != "examples"]

    @property
    def example(self) -> PlacedBlock | None:
        """The first code example, in whatever section it stands."""
        code = [*self._by_kind.get("code", ()), *self._by_kind.get("copy-from", ())]
        return next((placed for placed in code if placed.is_example), None)

    @cached_property
    def _text(self) -> str:
        blocks = self.of("paragraph", "formula", "code", "table", "other")
        return "\n".join([p.block.text.value for p in sorted(blocks, key=lambda p: p.block.span)])

    @cached_property
    def letters(self) -> str:
        """The text without its markup, in which a formula can be sought."""
        return letters(self._text)

    @cached_property
    def _neighbours(self) -> set[tuple[str, str]]:
        return set(pairwise(_TOKEN.findall(self._text.lower())))

    def holds(self, block: Block) -> bool:
        """Whether much of a block's Latin words and figures stand here too, in the same order."""
        own = set(pairwise(_TOKEN.findall(block.text.value.lower())))
        return bool(own) and len(own & self._neighbours) >= _HELD * len(own)

    def given_values(self) -> list[GivenValue]:
        """What the worked examples set each name to, as in `starts = [0, 1]`."""
        return [
            GivenValue(
                match[1].lower(),
                tuple(map(float, _NUMBER.findall(match[2]))),
                placed,
                placed.block.text[match.start() : match.end()],
            )
            for placed in self.of("code")
            if not placed.is_example
            for match in _ASSIGNMENT.finditer(placed.block.text.value)
        ]

    def undisplayed_formulas(self) -> Iterator[str]:
        """Inline formulas, and lines of pseudo-code."""
        for placed in self.of("paragraph"):
            for sentence in placed.block.sentences:
                for inline in sentence.inlines:
                    if inline.kind in ("math", "literal"):
                        yield sentence.plain.value[inline.start : inline.end]
        for placed in self.of("code"):
            yield from placed.block.text.value.split("\n")


@lru_cache(2 * PAIRS_AT_ONCE)
def inventory(doc: Doc) -> BlockIndex:
    return BlockIndex(doc)
