"""What one language says at one place, as a single string that patterns can search."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from doclint.facts.patterns import Pattern
from doclint.model.doc import InlineKind, Passage, Sentence
from doclint.model.text import Side, Span

V = TypeVar("V")
T = TypeVar("T")

_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "【】“”‘’、−–\u00a0\u3000\tİ", "[]\"\"'',--   I"
)


def plain(text: str) -> str:
    """`text` with ASCII for its full-width forms. Every character keeps its offset."""
    return text if text.isascii() else text.translate(_ASCII)


@dataclass(slots=True)
class Mention(Generic[V]):
    """A normalised fact, and the stretch `start:end` of the text that states it."""

    value: V
    start: int
    end: int


class Prose:
    """The sentences of one side at one place, a sentence to a line."""

    def __init__(self, side: Side, passages: Sequence[Passage], sentences: Sequence[Sentence]):
        self.side: Side = side
        self.passages = passages
        self.sentences = sentences
        self.text = plain("\n".join([sentence.plain.value for sentence in sentences]))
        self.lower = self.text.lower()
        self.starts = [0]
        for sentence in sentences:
            self.starts.append(self.starts[-1] + len(sentence.plain.value) + 1)
        self._read: dict[object, Any] = {}

    def read(self, extract: Callable[[Prose], T]) -> T:
        """`extract(self)`, computed once."""
        if extract not in self._read:
            self._read[extract] = extract(self)
        found: T = self._read[extract]
        return found

    def sentence_at(self, offset: int) -> Sentence:
        return self.sentences[bisect_right(self.starts, offset) - 1]

    def span(self, start: int, end: int) -> Span:
        """Where a stretch stands in its file; it is cut at the end of its first sentence."""
        index = bisect_right(self.starts, start) - 1
        text, base = self.sentences[index].plain, self.starts[index]
        return text.span(start - base, min(end - base, len(text)))

    def before(self, offset: int, reach: int = 40) -> str:
        """The lower-cased text that leads up to `offset` in its sentence."""
        return self.lower[max(0, offset - reach) : offset].rpartition("\n")[2]

    def after(self, offset: int, reach: int = 40) -> str:
        """The lower-cased text that follows `offset` in its sentence."""
        return self.lower[offset : offset + reach].partition("\n")[0]

    def marked(self, *kinds: InlineKind) -> Iterator[tuple[int, int]]:
        """The stretches that stand in inline markup of these kinds."""
        for base, sentence in zip(self.starts, self.sentences, strict=False):
            for inline in sentence.inlines:
                if inline.kind in kinds:
                    yield base + inline.start, base + inline.end

    @cached_property
    def brackets(self) -> str:
        """What the entries here say in their brackets, lower-cased."""
        heads = [p.entry.brackets.value for p in self.passages if p.entry and p.entry.brackets]
        return plain(" ".join(heads)).lower()

    @property
    def anchor(self) -> Span:
        """Where to point when this side lacks something."""
        passage = self.passages[0]
        if passage.entry:
            return passage.entry.head.span()
        if passage.section.title:
            return passage.section.title.span()
        return self.sentences[0].span.at_start() if self.sentences else passage.section.span


def blanked(text: str, stretches: Iterable[tuple[int, int]]) -> str:
    """`text` with spaces in the place of some stretches."""
    pieces, done = [], 0
    for start, end in sorted(stretches):
        if end > done:
            start = max(start, done)
            pieces += [text[done:start], " " * (end - start)]
            done = end
    return "".join([*pieces, text[done:]])


def runs(prose: Prose, mentions: Iterable[Mention[V]], joint: Pattern) -> list[list[Mention[V]]]:
    """Mentions gathered into lists: nothing but a `joint` stands between two of one list."""
    lists: list[list[Mention[V]]] = []
    for mention in mentions:
        if lists and joint.fullmatch(prose.lower[lists[-1][-1].end : mention.start]):
            lists[-1].append(mention)
        else:
            lists.append([mention])
    return lists
