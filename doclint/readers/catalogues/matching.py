"""Finding each entry's `msgid` in the docstring that it was taken from."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from doclint.model.doc import Block, Doc, walk
from doclint.model.text import Span, Text
from doclint.readers.catalogues.messages import Message
from doclint.readers.docstrings.lines import DocstringLine, check_paragraphs, split_lines
from doclint.readers.markup.rst.constructs import BULLET

_KEPT = re.compile(r"[^\x00-\x20\s\\]+")
"""All but wrapping, and the backslashes that Python or napoleon takes away or adds."""
_KEPT_UNESCAPED = re.compile(rf"\\[abfnrtv]|({_KEPT.pattern})")
"""In a string that is not raw, `\\times` reaches Sphinx as a tab and `imes`."""
_LISTED = re.compile(r"\*.{1,200}? -- ")
"""What napoleon makes of the name and type in a list of results."""
_LISTED_ITEM = re.compile(r"(?:^|\s)\* (?=\*)")
_OPENS = re.compile(r"(?:[:|]|--| {2}|:: +\S+)[ \\]*$")
"""What a paragraph can follow on its line: a field, a cell's border, a directive."""
_CLOSES = re.compile(r" *[:|]| {2}")
_CITED = re.compile(r"[\w.]+(?:, [\w.]+)* : ")
"""An entry of `See Also`."""
_BULLETS = re.compile(f"(?:{BULLET.pattern}){{1,3}}")
"""The first cell of a row in a list table has two."""
_CSV_MARKS = ('"', ",")
_OWN_BLOCK = re.compile(rf"{BULLET.pattern}|:[^:`]+:(?!`)")


class Occurrence(NamedTuple):
    """A `msgid` as it stands in the docstring."""

    message: Message
    text: Text


class Matching:
    """Where Sphinx would put each translation. It needs the whole of a paragraph to be the same.

    Its paragraphs are not always those of the `Doc`, which forgives uneven indentation.
    """

    def __init__(self, messages: Sequence[Message], doc: Doc, docstrings: Sequence[Text]) -> None:
        self.doc = doc
        self.found: dict[Block, list[Occurrence]] = {}
        """The entries that start in a block, in order. Empty where one from above runs on."""
        self.outside: list[Occurrence] = []
        """Those that are in no block, such as the summary of a class's `__init__`."""
        self.outdated: list[Message] = []
        blocks = (block for passage in doc.passages() for block in walk(passage.blocks))
        self._blocks = [block for block in blocks if not block.children]
        check_paragraphs(docstrings[0], len(self._blocks))
        searched = [_SearchedDocstring(docstring, doc, self._blocks) for docstring in docstrings]
        # napoleon makes an entry of an attribute's type.
        types = {str(entry.brackets) for section in doc.sections for entry in section.entries}
        for message in sorted(messages, key=lambda message: -len(message.source)):
            texts = [text for it in searched for text in it.paragraphs(message.source.value)]
            items = _LISTED_ITEM.split(message.source.value)[1:]
            listed = items and all(any(it.paragraphs(item) for it in searched) for item in items)
            if not (texts or listed or message.source.value in types):
                self.outdated.append(message)
            for text in texts:
                self._place(Occurrence(message, text))
        self.outdated.sort(key=lambda message: message.span)

    def without_entry(self) -> Iterator[tuple[str, Block]]:
        """The paragraphs that the catalogue does not know, each with its place."""
        for passage in self.doc.passages():
            for block in walk(passage.blocks):
                if block.kind == "paragraph" and block not in self.found:
                    yield passage.where, block

    def _place(self, occurrence: Occurrence) -> None:
        span = occurrence.text.span()
        touched = [self.found.setdefault(it, []) for it in self._blocks if it.span.overlaps(span)]
        if not touched:
            self.outside.append(occurrence)
        elif not any(span.overlaps(it.text.span()) for found in touched for it in found):
            touched[0].append(occurrence)
            touched[0].sort(key=lambda it: it.text.span())


class _SearchedDocstring:
    def __init__(self, docstring: Text, doc: Doc, blocks: Sequence[Block]) -> None:
        self._text = docstring
        self._lines = split_lines(docstring)
        self._starts = [line.start for line in self._lines]
        self._paragraphs = [block.span for block in blocks if block.kind == "paragraph"]
        self._csv_tables = [block.span for block in blocks if block.name == "csv-table"]
        self._entry_lines = {entry.span.line for it in doc.sections for entry in it.entries}
        value = docstring.value
        self._forms = [_Squeezed([found.span() for found in _KEPT.finditer(value)], value)]
        if "\\" in value:
            kept = [found.span() for found in _KEPT_UNESCAPED.finditer(value) if found[1]]
            self._forms.append(_Squeezed(kept, value))

    def paragraphs(self, msgid: str) -> list[Text]:
        """Those that read like the `msgid`, however they are wrapped."""
        listed = _LISTED.match(msgid)
        for written in (msgid, msgid[listed.end() :]) if listed else (msgid,):
            key = "".join(_KEPT.findall(written)).rstrip(":")
            for form in self._forms:
                found = [it for it in form.find(key) if self._opens(it[0]) and self._closes(it[1])]
                if found:
                    return [self._text[start:end] for start, end in found]
        return []

    def _opens(self, offset: int) -> bool:
        index = bisect_right(self._starts, offset) - 1
        line = self._lines[index]
        before = line.value[: offset - line.start].rstrip("\\")
        if self._is_in_csv(offset) and before.rstrip().endswith(_CSV_MARKS):
            return True
        if before:
            return bool(_OPENS.search(before[-200:]) or _BULLETS.fullmatch(before))
        return self._breaks_above(index)

    def _closes(self, offset: int) -> bool:
        index = bisect_right(self._starts, offset - 1) - 1
        line = self._lines[index]
        after = line.value[offset - line.start :]
        if self._is_in_csv(offset) and after.startswith(_CSV_MARKS):
            return True
        if after.strip(":\\ "):
            return bool(_CLOSES.match(after))
        return self._breaks_above(index + 1)

    def _is_in_csv(self, offset: int) -> bool:
        return any(_holds(table, self._text.span(offset, offset)) for table in self._csv_tables)

    def _breaks_above(self, index: int) -> bool:
        """Whether docutils starts a paragraph at a line."""
        if not 0 < index < len(self._lines):
            return True
        upper, lower = self._lines[index - 1], self._lines[index]
        if not upper.value or not lower.value or _OWN_BLOCK.match(lower.value):
            return True
        if _CITED.match(upper.value) and lower.indent <= upper.indent:
            return True
        seam = self._text.span(upper.end - 1, lower.start + 1)
        if not any(_holds(paragraph, seam) for paragraph in self._paragraphs):
            return True
        if seam.line in self._entry_lines and not BULLET.match(upper.value):
            return False  # napoleon joins the first lines of an entry.
        return _text_indent(upper) != lower.indent


def _holds(outer: Span, inner: Span) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end


def _text_indent(line: DocstringLine) -> int:
    bullet = BULLET.match(line.value)
    return line.indent + (bullet.end() if bullet else 0)


class _Squeezed:
    """Some stretches of a string, run together."""

    def __init__(self, stretches: Sequence[tuple[int, int]], value: str) -> None:
        self._value = "".join(value[start:end] for start, end in stretches)
        self._offsets = [offset for start, end in stretches for offset in range(start, end)]

    def find(self, key: str) -> Iterator[tuple[int, int]]:
        """The start and end, in the whole string, of each occurrence."""
        start = self._value.find(key) if key else -1
        while start >= 0:
            yield self._offsets[start], self._offsets[start + len(key) - 1] + 1
            start = self._value.find(key, start + len(key))
