"""Finding each entry's `msgid` in the docstring that it was taken from."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from doclint.model.doc import Block, Doc, walk
from doclint.model.text import Text
from doclint.readers.catalogues.messages import Message

_IGNORED = re.compile(r"[\x00-\x20\s\\]+")
"""Wrapping, and the backslashes that Python or napoleon takes away or adds."""
_EATEN = re.compile(r"\\[abfnrtv]")
"""In a string that is not raw, `\\times` reaches Sphinx as a tab and `imes`."""
_LISTED = re.compile(r"\*.{1,200}? -- ")
"""What napoleon makes of the name and type in a list of results."""
_CUT = re.compile(r":\s+|\n(?= *(?:[-*+:]|\d+\.))|\s+(?=: )")
_MOST_CUTS = 24


class Occurrence(NamedTuple):
    """A `msgid` as it stands in the docstring."""

    message: Message
    text: Text


class Matching:
    """Where Sphinx would put each translation. It needs the whole of a paragraph to be the same."""

    def __init__(self, messages: Sequence[Message], doc: Doc, docstrings: Sequence[Text]) -> None:
        self.doc = doc
        self.blocks = [
            block
            for passage in doc.passages()
            for block in walk(passage.blocks)
            if not block.children
        ]
        self.found: dict[Block, list[Occurrence]] = {}
        """The entries that translate a block or a piece of it, in order."""
        self.outdated: list[Message] = []
        by_key = {key: message for message in messages for key in _keys(message.source.value)}
        entries = [entry for section in doc.sections for entry in section.entries]
        run_in = {
            entry.blocks[0]
            for entry in entries
            if entry.blocks and entry.span.line == entry.blocks[0].span.line
        }
        for block in self.blocks:
            if block.kind in ("paragraph", "formula"):
                has_term = block not in run_in and _opens_with_term(block.text, docstrings)
                if found := _pieces(block.text, has_term, by_key):
                    self.found[block] = found
        placed = {occurrence.message for found in self.found.values() for occurrence in found}
        for message in messages:
            if message not in placed and not self._place_across(message, docstrings):
                self.outdated.append(message)

    def without_entry(self) -> Iterator[tuple[str, Block]]:
        """The paragraphs that the catalogue does not know, each with its place."""
        for passage in self.doc.passages():
            for block in walk(passage.blocks):
                if block.kind == "paragraph" and block not in self.found:
                    yield passage.where, block

    def _place_across(self, message: Message, docstrings: Sequence[Text]) -> bool:
        """Find what is one paragraph to docutils, and here a list, a table's cell or a heading."""
        keys = _keys(message.source.value)
        for text in (text for key in keys for whole in docstrings for text in _search(key, whole)):
            span = text.span()
            touched = [block for block in self.blocks if block.span.overlaps(span)]
            if any(
                block.kind == "paragraph" and _reaches_beyond(block.text, text) for block in touched
            ):
                continue
            if touched and not any(block in self.found for block in touched):
                self.found.update({block: [] for block in touched})
                self.found[touched[0]] = [Occurrence(message, text)]
            return True
        return False


def _key(value: str) -> str:
    return _IGNORED.sub("", value).rstrip(":")


def _keys(msgid: str) -> list[str]:
    listed = _LISTED.match(msgid)
    keys = [_key(msgid), _key(msgid[listed.end() :]) if listed else ""]
    return [key for key in keys if key]


def _pieces(text: Text, has_term: bool, by_key: dict[str, Message]) -> list[Occurrence]:
    """The whole paragraph, or what docutils and napoleon cut it into: a term, a type, its text."""
    value = text.value
    cuts = sorted({0, len(value), *_cuts(value), has_term * (value.find("\n") + 1)})
    found = []
    first = 0
    while first < len(cuts) - 1:
        for last in range(len(cuts) - 1, first, -1):
            piece = value[cuts[first] : cuts[last]]
            message = by_key.get(_key(piece)) or by_key.get(_key(_EATEN.sub("", piece)))
            if message:
                found.append(Occurrence(message, text.stripped(cuts[first], cuts[last])))
                first = last - 1
                break
        first += 1
    return found


def _opens_with_term(paragraph: Text, docstrings: Sequence[Text]) -> bool:
    """Whether its second line stands further in than its first, as in a definition list."""
    first, *others = paragraph.lines()
    if not others:
        return False
    line, column = first.position(0)
    for docstring in docstrings:
        if docstring.position(0)[0] == line:  # The line of the quotes counts as not indented.
            column = min(it.strip().position(0)[1] for it in docstring.lines()[1:] if it.strip())
    return others[0].strip().position(0)[1] > column


def _cuts(value: str) -> list[int]:
    cuts = [cut.end() for cut in _CUT.finditer(value)]
    offset = 0
    for line, below in pairwise(value.split("\n")):
        offset += len(line) + 1
        if len(line) - len(line.lstrip()) != len(below) - len(below.lstrip()):
            cuts.append(offset)
    return sorted(cuts)[:_MOST_CUTS]


def _search(key: str, docstring: Text) -> Iterator[Text]:
    value = docstring.value
    squeezed = _IGNORED.sub("", value)
    start = squeezed.find(key)
    if start < 0:
        return
    offsets = [at for at, character in enumerate(value) if not _IGNORED.match(character)]
    while start >= 0:
        yield docstring[offsets[start] : offsets[start + len(key) - 1] + 1]
        start = squeezed.find(key, start + len(key))


def _reaches_beyond(paragraph: Text, found: Text) -> bool:
    """Whether the paragraph has gained text before or after the `msgid`."""
    outer, inner = paragraph.strip(": \n").span(), found.span()
    return outer.start < inner.start or outer.end > inner.end
