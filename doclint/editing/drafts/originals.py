"""Prose as it is written in its file, markup included, and what a translation must keep of it."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable

from doclint.languages.characters import is_wide
from doclint.languages.detection import HAN_CHARACTER
from doclint.model.code import Definition
from doclint.model.doc import Block, Sentence
from doclint.model.files import CheckedFiles
from doclint.model.text import Span, Text
from doclint.readers.markup.inline import render

_RAW_OPENING = re.compile(r"""[rR](?:"{3}|'{3}|["'])$""")
_ESCAPE = re.compile(r"""\\([\\"'])""")
_NUMBER = re.compile(r"\d+(?:\.\d+)*", re.ASCII)
_IDENTIFIER = re.compile(r"\b(?:\w+_\w*|[A-Za-z]+\d\w*|None|True|False)\b", re.ASCII)


def offset_in(text: Text, position: tuple[int, int]) -> int:
    return bisect_left(range(len(text)), position, key=text.position)


def part_of(paragraph: Block, span: Span) -> Text:
    """A stretch of a paragraph on one line, widened so that it cuts no markup in two."""
    text, _, marks = render(paragraph.text)
    start, end = offset_in(text, span.start), offset_in(text, span.end)
    for first, last in (mark.outer for mark in marks if mark.kind not in ("strong", "emphasis")):
        if first < end and start < last:
            start, end = min(start, first), max(end, last)
    return text[start:end].strip()


def span_of(sentences: Iterable[Sentence]) -> Span:
    spans = [sentence.span for sentence in sentences]
    return spans[0].to(spans[-1])


def has_escapes(code: Definition | None, span: Span | None, files: CheckedFiles) -> bool:
    """Whether the text at `span` is in a docstring in which a backslash is written twice."""
    docstring = (code.docstring or code.constructor_docstring) if code else None
    if docstring is None or span is None or span.tree != "source":
        return False
    start = docstring.span()
    line = files.lines(*start.file)[start.line - 1]
    return not _RAW_OPENING.search(line[: start.column - 1])


def unescaped(markup: str) -> str:
    return _ESCAPE.sub(r"\1", markup)


def joined(parts: Iterable[str]) -> str:
    """Sentences in a row. No space comes between two that are Chinese at the joint."""
    text = ""
    for part in filter(None, parts):
        is_close = not text or (is_wide(text[-1]) and is_wide(part[0]))
        text += part if is_close else f" {part}"
    return text


def values_in(markup: str) -> set[str]:
    """The numbers and identifiers, which read the same in either language."""
    plain = render(Text.at(markup, "en", "")).plain.value
    return {*_NUMBER.findall(plain), *_IDENTIFIER.findall(plain)}


def markup_in(markup: str) -> Counter[str]:
    """The inline markup, less the words in it that may be translated."""
    source, _, marks = render(Text.at(markup, "en", ""))
    found = Counter("`" * markup.count("`"))
    for mark in marks:
        is_verbatim = mark.kind in ("literal", "math")
        found[f"{mark.kind} {mark.role} {mark.target}"] += 1
        found[source.value[slice(*mark.outer)]] += is_verbatim
    return +found


def spaced(markup: str) -> str:
    """With a space between inline markup and a Han character, without which docutils misses it."""
    source, _, marks = render(Text.at(markup, "zh", ""))
    text = source.value
    starts, ends = ({mark.outer[end] for mark in marks} for end in (0, 1))
    for at in sorted(starts | ends, reverse=True):
        if HAN_CHARACTER.match(text[at - 1 : at] if at in starts else text[at : at + 1]):
            text = f"{text[:at]} {text[at:]}"
    return text
