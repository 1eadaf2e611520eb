"""The blocks that both readers make: paragraphs with their sentences, and directives."""

from __future__ import annotations

from collections.abc import Sequence

from doclint.languages.sentences import sentence_bounds
from doclint.model.doc import Block, BlockKind, Inline, Sentence
from doclint.model.text import Text
from doclint.readers.markup.inline import MarkupRange, Rendered, render


def paragraph(text: Text) -> Block:
    """The paragraph whose markup is `text`, which may be wrapped and indented in any way."""
    text = text.strip()
    return rendered_paragraph(text, render(text))


def rendered_paragraph(text: Text, rendered: Rendered) -> Block:
    """In any markup, once that has been read."""
    marks = rendered.marks
    span = text.span()
    bounds = sentence_bounds(_masked(rendered))
    if len(bounds) == 1 and rendered.plain is text:
        return Block("paragraph", span, text, (Sentence(text, span),))
    sentences = []
    first = 0
    for start, end in bounds:
        last = first
        while last < len(marks) and marks[last].start < end:
            last += 1
        sentences.append(_sentence(rendered, start, end, marks[first:last]))
        first = last
        if first and marks[first - 1].end > end:
            # Bold text runs on into the next sentence.
            first -= 1
    return Block("paragraph", span, text, tuple(sentences))


def _masked(rendered: Rendered) -> str:
    """The plain text, with nothing left inside code, formulas and links to end a sentence at."""
    value = rendered.plain.value
    if not rendered.marks:
        return value
    parts = []
    done = 0
    for mark in rendered.marks:
        if mark.kind not in ("strong", "emphasis") and mark.start >= done:
            parts += [value[done : mark.start], "x" * (mark.end - mark.start)]
            done = mark.end
    return "".join([*parts, value[done:]])


def _sentence(rendered: Rendered, start: int, end: int, marks: Sequence[MarkupRange]) -> Sentence:
    source, plain, _ = rendered
    if end - start < len(plain.value):
        plain = plain[start:end]
    span = plain.span()
    inlines = []
    for kind, first, last, outer, role, target in marks:
        if first == start or last == end:
            written = source.span(*outer)
            if first == start and written.start < span.start:
                span = written.to(span)
            if last == end and written.end > span.end:
                span = span.to(written)
        if first < start or last > end:
            first, last = max(first, start), min(last, end)
        if first < last:
            inlines.append(Inline(kind, first - start, last - start, role, target))
    return Sentence(plain, span, tuple(inlines))


_NAMES: dict[BlockKind, str] = {
    "note": "note notes hint tip important seealso admonition",
    "warning": "warning warnings caution attention danger error",
    "formula": "math",
    "code": "code code-block sourcecode literalinclude doctest testcode testoutput parsed-literal",
    "table": "table csv-table list-table",
    "figure": "image figure",
    "version": "deprecated versionadded versionchanged versionremoved",
}
_KINDS = {name: kind for kind, names in _NAMES.items() for name in names.split()}

PROSE_KINDS: frozenset[BlockKind] = frozenset({"note", "warning", "version"})
"""The kinds of directive whose content is further blocks."""


def block_kind(directive: str) -> BlockKind:
    """`note` for `.. tip::`, `formula` for `.. math::`, and `other` for what is not known."""
    return _KINDS.get(directive.lower().strip(": "), "other")
