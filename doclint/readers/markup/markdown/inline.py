"""A paragraph of Markdown: what a reader sees, where its markup is, and its figures."""

from __future__ import annotations

import re
from collections.abc import Iterator
from operator import attrgetter

from markdown_it.token import Token

from doclint.languages.characters import keep, unwrap
from doclint.model.doc import Block, InlineKind
from doclint.model.text import Text
from doclint.readers.markup.blocks import rendered_paragraph
from doclint.readers.markup.inline import MarkupRange, Rendered
from doclint.readers.markup.markdown.parser import Environment, inline_tokens

_MARKUP = re.compile(r"[`*\[<\\$&]|(?<![^\W_])_")
IMAGE_TAG = re.compile(r"""<img\b[^>]*?\bsrc *= *["']?([^"'\s>]+)[^<>]*""", re.IGNORECASE)
LINK_TAG = re.compile(r"""<a\b[^>]*?\bhref *= *["']?([^"'\s>]+)""", re.IGNORECASE)
_BREAK_TAG = re.compile(r"<(?=(?:br|p|li|t[dhr]|div)\b[^<>]*>)", re.IGNORECASE)
"""The start of a tag that sets words apart. It is read as a space."""
_RANGES: dict[str, InlineKind] = {"strong": "strong", "em": "emphasis", "link": "link"}


def paragraph_blocks(text: Text, environment: Environment) -> Iterator[Block]:
    """The paragraph, unless it has no words, and then its figures."""
    text = text.strip()
    source = unwrap(text)
    if not _MARKUP.search(source.value):
        if source.value:
            yield rendered_paragraph(text, Rendered(source, source, ()))
        return
    reader = _InlineReader(source)
    for token in inline_tokens(source.value, environment):
        reader.read(token)
    marks = tuple(sorted(reader.marks, key=attrgetter("outer")))
    plain = keep(source.reading(_BREAK_TAG.sub(" ", source.value)), reader.kept or [(0, 0)])
    if plain.value.strip():
        yield rendered_paragraph(text, Rendered(source, plain, marks))
    yield from reader.figures


class _InlineReader:
    """Follows the tokens through the text."""

    def __init__(self, source: Text) -> None:
        self.kept: list[tuple[int, int]] = []
        self.marks: list[MarkupRange] = []
        self.figures: list[Block] = []
        self._source = source
        self._at = self._length = 0
        self._open: list[tuple[int, int, str]] = []
        """For each open range, where it starts in the plain text and in the source; its target."""
        self._in_anchor = False

    def read(self, token: Token) -> None:
        kind, _, edge = token.type.rpartition("_")
        start, end = token.meta.get("place", (self._at, self._at))
        if token.type == "text":
            self._keep(token.content, self._at)
        elif kind in _RANGES and edge == "open":
            self._open.append((self._length, self._at, str(token.attrs.get("href", ""))))
            self._at += len(token.markup) if kind != "link" else 1
        elif kind in _RANGES:
            self._at = end if kind == "link" else self._at + len(token.markup)
            self._close(_RANGES[kind])
        else:
            self._whole(token, start, end)
            self._at = end

    def _whole(self, token: Token, start: int, end: int) -> None:
        """A construct that holds no other."""
        image = IMAGE_TAG.match(token.content) if token.type == "html_inline" else None
        if token.type == "image" or image:
            address, place = image[1] if image else str(token.attrs["src"]), self._source[start:end]
            self.figures.append(Block("figure", place.span(), place, argument=address))
        elif token.type == "html_inline":
            if _BREAK_TAG.match(token.content):
                self._keep("<", start, end)
            elif link := LINK_TAG.match(token.content):
                self._open.append((self._length, start, link[1]))
                self._in_anchor = True
            elif token.content.lower() == "</a>" and self._in_anchor:
                self._at, self._in_anchor = end, False
                self._close("link")
        elif token.type == "text_special":
            self._keep(token.content, start, end)
        elif token.type.startswith(("code", "math", "myst")):
            role = token.meta.get("name", "")
            kind: InlineKind = "math" if "math" in (token.type[:4], role) else "literal"
            self._open.append((self._length, start, token.content if role else ""))
            self._keep(token.content, start + len(role), end)
            self._at = end
            self._close("reference" if role and kind != "math" else kind, role)

    def _keep(self, content: str, start: int, end: int | None = None) -> None:
        """An entity is not written as it reads, and is left out."""
        at = self._source.value.find(content, start, end)
        if content and at >= 0:
            self.kept.append((at, at + len(content)))
            self._at, self._length = at + len(content), self._length + len(content)

    def _close(self, kind: InlineKind, role: str = "") -> None:
        if self._open:
            first, start, target = self._open.pop()
            if first < self._length:
                outer = start, min(self._at, len(self._source))
                self.marks.append(MarkupRange(kind, first, self._length, outer, role, target))
