"""From a paragraph's markup to its sentences."""

from __future__ import annotations

from doclint.markup.inline import Mark, Rendered, render
from doclint.markup.sentences import sentence_bounds
from doclint.model.doc import Block, Inline, Sentence
from doclint.model.text import Text


def paragraph(text: Text) -> Block:
    """The paragraph whose markup is `text`, which may be wrapped and indented in any way."""
    text = text.strip()
    rendered = render(text)
    marks = rendered.marks
    sentences = []
    first = 0
    for start, end in sentence_bounds(_masked(rendered)):
        last = first
        while last < len(marks) and marks[last].start < end:
            last += 1
        sentences.append(_sentence(rendered, start, end, marks[first:last]))
        first = last
        if first and marks[first - 1].end > end:
            # Bold text runs on into the next sentence.
            first -= 1
    span = sentences[0].span if len(sentences) == 1 and rendered.plain is text else text.span()
    return Block("paragraph", span, text, tuple(sentences))


def _masked(rendered: Rendered) -> str:
    """The plain text, with nothing left inside code, formulas and links to end a sentence at."""
    value = rendered.plain.value
    if not rendered.marks:
        return value
    parts = []
    done = 0
    for mark in rendered.marks:
        if mark.kind not in ("strong", "emphasis"):
            parts += [value[done : mark.start], "x" * (mark.end - mark.start)]
            done = mark.end
    return "".join([*parts, value[done:]])


def _sentence(rendered: Rendered, start: int, end: int, marks: list[Mark]) -> Sentence:
    plain = rendered.plain if end - start == len(rendered.plain) else rendered.plain[start:end]
    span = plain.span()
    inlines = []
    for mark in marks:
        if mark.start == start or mark.end == end:
            outer = rendered.source.span(*mark.outer)
            if mark.start == start and outer.start < span.start:
                span = outer.to(span)
            if mark.end == end and outer.end > span.end:
                span = span.to(outer)
        first, last = max(mark.start, start) - start, min(mark.end, end) - start
        if first < last:
            inlines.append(Inline(mark.kind, first, last, mark.role, mark.target))
    return Sentence(plain, span, tuple(inlines))
