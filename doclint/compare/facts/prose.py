"""What one language says at one place, as a single string that patterns can search."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import Any, Generic, TypeVar

from doclint.languages import chinese, english
from doclint.languages.characters import ascii_forms
from doclint.languages.wordlists import any_of, pattern
from doclint.model.doc import InlineKind, Passage, Sentence
from doclint.model.text import Side, Span

V = TypeVar("V")
T = TypeVar("T")

CONJUNCTION = any_of(english.AND, english.OR, chinese.AND, chinese.OR)
"""A pattern for a word that joins the items of a list."""
_DEFAULT_IS = pattern(any_of(english.DEFAULT_IS, chinese.DEFAULT_IS) + r"""[ :,='"]*(?:\w+\.)*$""")


@dataclass(slots=True)
class Mention(Generic[V]):
    """A normalised fact, and the stretch `start:end` of the text that states it."""

    value: V
    start: int
    end: int


@lru_cache(maxsize=2048)
def _reading(
    side: Side, text: str, brackets: str, markup: object
) -> tuple[str, str, str, dict[object, Any]]:
    """APIs repeat each other's words, so equal texts share all that has been read from them."""
    text = ascii_forms(text)
    return text, text.lower(), ascii_forms(brackets).lower(), {}


class Prose:
    """The sentences of one side at one place.

    `text` has a sentence to a line, with ASCII punctuation, and `lower` is the same in lower case.
    `brackets` is what the entries here say in their brackets, in lower case.
    """

    def __init__(self, side: Side, passages: Sequence[Passage], sentences: Sequence[Sentence]):
        self.side: Side = side
        self.passages = passages
        self.sentences = sentences
        heads = [p.entry.brackets.value for p in passages if p.entry and p.entry.brackets]
        markup = tuple(
            [(i.kind, i.role, i.start, i.end, i.target) for s in sentences for i in s.inlines]
        )
        written = "\n".join([sentence.plain.value for sentence in sentences])
        self.has_markup = bool(markup)
        self.text, self.lower, self.brackets, self._read = _reading(
            side, written, " ".join(heads), markup
        )

    def read(self, extract: Callable[[Prose], T]) -> T:
        """`extract(self)`, computed once. It may use the text and its markup, but not its place."""
        found: T | None = self._read.get(extract)
        if found is None:
            found = self._read[extract] = extract(self)
        return found

    @property
    def starts(self) -> list[int]:
        """The offset of each sentence."""
        return self.read(_starts)

    def mentions(self, *words: str) -> bool:
        """Whether the lower-cased text holds any of these. It is far cheaper than a pattern."""
        text = self.lower
        for word in words:  # noqa: SIM110 (a loop is twice as fast as `any`)
            if word in text:
                return True
        return False

    def sentence_at(self, offset: int) -> Sentence:
        return self.sentences[bisect_right(self.starts, offset) - 1]

    def sentence_stretch(self, offset: int) -> tuple[int, int]:
        index = bisect_right(self.starts, offset)
        return self.starts[index - 1], self.starts[index] - 1

    def span(self, start: int, end: int) -> Span:
        """Where a stretch stands in its file; it is cut at the end of its first sentence."""
        index = bisect_right(self.starts, start) - 1
        text, base = self.sentences[index].plain, self.starts[index]
        return text.span(start - base, min(end - base, len(text)))

    def written(self, start: int, end: int) -> str:
        """A stretch with the punctuation that it was written with."""
        return "\n".join([sentence.plain.value for sentence in self.sentences])[start:end]

    def before(self, offset: int, reach: int = 40) -> str:
        """The lower-cased text that leads up to `offset` in its sentence."""
        return self.lower[max(0, offset - reach) : offset].rpartition("\n")[2]

    def after(self, offset: int, reach: int = 40) -> str:
        """The lower-cased text that follows `offset` in its sentence."""
        return self.lower[offset : offset + reach].partition("\n")[0]

    def marked(self, *kinds: InlineKind) -> list[tuple[int, int]]:
        """The stretches that stand in inline markup of these kinds."""
        if not self.has_markup:
            return []
        return [(start, end) for kind, start, end in self.read(_markup) if kind in kinds]

    def straddles_markup(self, start: int, end: int) -> bool:
        """Whether a word is really two, one of them a literal that no space sets apart."""
        return any(
            start < first < end or start < last < end for first, last in self.read(_literals)
        )

    @property
    def anchor(self) -> Span:
        """Where to point when this side lacks something. It is empty, so it overlaps nothing."""
        passage = self.passages[0]
        return (passage.entry or passage.section).span.at_start()


def _markup(prose: Prose) -> list[tuple[InlineKind, int, int]]:
    return [
        (inline.kind, base + inline.start, base + inline.end)
        for base, sentence in zip(prose.starts, prose.sentences, strict=False)
        for inline in sentence.inlines
    ]


def _literals(prose: Prose) -> list[tuple[int, int]]:
    return prose.marked("literal")


def _starts(prose: Prose) -> list[int]:
    return [0, *accumulate([len(sentence.plain.value) + 1 for sentence in prose.sentences])]


def introduces_default(lead: str) -> bool:
    """Whether lower-cased text ends in words such as "the default is", or those and a module."""
    return bool(_DEFAULT_IS.search(lead))


def blanked(text: str, stretches: Iterable[tuple[int, int]]) -> str:
    """`text` with spaces in the place of some stretches."""
    pieces, done = [], 0
    for start, end in sorted(stretches):
        if end > done:
            start = max(start, done)
            pieces += [text[done:start], " " * (end - start)]
            done = end
    return "".join([*pieces, text[done:]])


def runs(
    prose: Prose, mentions: Iterable[Mention[V]], joint: re.Pattern[str]
) -> list[list[Mention[V]]]:
    """Mentions gathered into lists: nothing but a `joint` stands between two of one list."""
    lists: list[list[Mention[V]]] = []
    for mention in mentions:
        if lists and joint.fullmatch(prose.lower[lists[-1][-1].end : mention.start]):
            lists[-1].append(mention)
        else:
            lists.append([mention])
    return lists
