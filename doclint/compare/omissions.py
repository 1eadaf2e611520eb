"""The text that a finding says one language lacks. It is part of the fault's identity."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from doclint.model.by_line import ByLine
from doclint.model.doc import Block, Doc, Section, Sentence, walk
from doclint.model.finding import Finding
from doclint.model.pair import Pair
from doclint.model.text import Span, Text


def with_omitted_text(findings: Iterable[Finding], pair: Pair) -> list[Finding]:
    """Fill in `Finding.omitted` for the findings about prose."""
    return [
        replace(finding, omitted=text) if (text := "\n".join(_omitted(finding, pair))) else finding
        for finding in findings
    ]


def _omitted(finding: Finding, pair: Pair) -> Iterator[str]:
    if finding.side == "both" or finding.omitted or finding.where == "examples":
        return
    is_value = finding.kind in ("fact", "choices")
    both_state_one = finding.key.strip("|") == finding.key != ""
    if finding.kind in ("sentence", "block") or (is_value and not both_state_one):
        doc = pair.zh if finding.side == "en" else pair.en
        for span in finding.locations:
            yield from _text_at(doc, span, pair if is_value else None)


def text_at(doc: Doc, span: Span) -> str:
    """The sentences and other blocks in a stretch of a text, one to a line."""
    return "\n".join(_text_at(doc, span, None))


def _text_at(doc: Doc, span: Span, pair: Pair | None) -> Iterator[str]:
    """Given the pair, all of a sentence that has no counterpart: a fact's finding stands for it."""
    for section in _sections(doc).overlapping(span) if span.side == doc.side else ():
        # A finding on a heading is about all that stands under it.
        if section.title and section.title.span().overlaps(span):
            span = section.span.to(span) if span.end > section.span.end else section.span
        for block in _innermost_blocks(section).overlapping(span):
            if not block.sentences:
                yield " ".join(block.text.value.split())
            for sentence in block.sentences:
                if sentence.span.overlaps(span):
                    whole = pair and sentence in _without_counterpart(pair)
                    yield sentence.plain.value if whole else _within(sentence.plain, span)


@lru_cache(2)
def _sections(doc: Doc) -> ByLine[Section]:
    return ByLine(doc.sections)


@lru_cache(8)
def _innermost_blocks(section: Section) -> ByLine[Block]:
    blocks = [*section.blocks, *(it for entry in section.entries for it in entry.blocks)]
    return ByLine(block for block in walk(blocks) if not block.children)


@lru_cache(1)
def _without_counterpart(pair: Pair) -> set[Sentence]:
    lone = (link for link in pair.alignment if not (link.en and link.zh))
    return {sentence for link in lone for sentence in (*link.en, *link.zh)}


def _within(text: Text, span: Span) -> str:
    offsets = range(len(text))
    start, end = (bisect_left(offsets, at, key=text.position) for at in (span.start, span.end))
    return text.value[start:end]
