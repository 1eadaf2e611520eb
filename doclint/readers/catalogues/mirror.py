"""The two texts of an API whose Chinese is in a catalogue."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from textwrap import shorten

from doclint.languages.detection import HAN_CHARACTER
from doclint.model.doc import UNTRANSLATED, Block, Doc, Entry, Section
from doclint.model.text import Span, Text
from doclint.readers.catalogues.matching import Matching
from doclint.readers.catalogues.messages import Message
from doclint.readers.markup.blocks import paragraph
from doclint.readers.protocol import ApiTexts

_PLACE_WIDTH = 32
_LONGEST_HEADING = 2
"""In words."""
_Blocks = tuple[Block, ...]


def texts_alone(messages: Sequence[Message]) -> ApiTexts:
    """Without the docstring, each entry is a place of its own, named by its first words."""
    used = [message for message in messages if message.is_used]
    if not used:
        return ApiTexts(Doc("en"), Doc("zh"))
    en = [_description(message.source, _place(message)) for message in used]
    zh = [_description(message.translation, _place(message)) for message in used]
    pieces = tuple(
        (_doc([english]), _doc([chinese])) for english, chinese in zip(en, zh, strict=True)
    )
    return ApiTexts(_doc(en), _doc(zh), pieces)


def _place(message: Message) -> str:
    return shorten(message.source.value, _PLACE_WIDTH, placeholder="…")


def _description(text: Text, where: str = "") -> Section:
    block = paragraph(text)
    return Section("description", None, block.span, (block,), where=where)


def _doc(sections: Sequence[Section]) -> Doc:
    span = sections[0].span.to(sections[-1].span)
    return Doc(span.side, span, tuple(sections))


def mirrored_texts(matching: Matching, span: Span) -> ApiTexts:
    """The docstring, and the same again with translations for paragraphs, as Sphinx builds it."""
    english, mirror = matching.doc, _Mirror(matching)
    sections = [mirror.section(section) for section in english.sections]
    for message, text in matching.outside:
        if message.is_used and len(text.value.split()) > _LONGEST_HEADING:
            pair = _description(text), _description(message.translation)
            sections.append(pair)
            mirror.pieces.append((_doc(pair[:1]), _doc(pair[1:])))
    if not mirror.pieces:
        return ApiTexts(english, Doc("zh"))
    en, zh = zip(*sections, strict=True)
    return ApiTexts(Doc("en", english.span, en), Doc("zh", span, zh), tuple(mirror.pieces))


class _Mirror:
    def __init__(self, matching: Matching) -> None:
        self._found = matching.found
        self.pieces: list[tuple[Doc, Doc]] = []

    def section(self, section: Section) -> tuple[Section, Section]:
        en_blocks, zh_blocks = self._blocks(section.blocks, section, None)
        en: list[Entry] = []
        zh: list[Entry] = []
        for entry in section.entries:
            if en and en[-1].span == entry.span:  # `x, y (int): ...`
                en_body, zh_body, span = en[-1].blocks, zh[-1].blocks, zh[-1].span
            else:
                en_body, zh_body = self._blocks(entry.blocks, section, entry)
                span = _chinese_span(zh_body) or entry.span
                # Entries with one span count as one, but these only have one `msgid`.
                span = span.at_start() if zh and zh[-1].span == span else span
            en.append(replace(entry, blocks=en_body))
            zh.append(replace(entry, blocks=zh_body, span=span))
        span = _chinese_span([*zh_blocks, *(b for it in zh for b in it.blocks)]) or section.span
        return (
            replace(section, blocks=en_blocks, entries=tuple(en)),
            replace(section, blocks=zh_blocks, entries=tuple(zh), span=span),
        )

    def _blocks(
        self, blocks: _Blocks, section: Section, entry: Entry | None
    ) -> tuple[_Blocks, _Blocks]:
        pairs = [pair for block in blocks for pair in self._block(block, section, entry)]
        return tuple(en for en, _ in pairs), tuple(zh for _, zh in pairs)

    def _block(
        self, block: Block, section: Section, entry: Entry | None
    ) -> list[tuple[Block, Block]]:
        if block.children:
            en, zh = self._blocks(block.children, section, entry)
            span = _chinese_span(zh) or block.span
            return [(replace(block, children=en), replace(block, children=zh, span=span))]
        used = [found for found in self._found.get(block, ()) if found.message.is_used]
        if block.kind == "formula" and len(used) == 1:
            text = used[0].message.translation
            return [(block, replace(block, text=text, span=text.span()))]
        pairs = [] if block.kind == "paragraph" else [(block, block)]
        for message, text in used:
            if block.kind == "paragraph" or HAN_CHARACTER.search(message.translation.value):
                pairs.append((paragraph(text), paragraph(message.translation)))
                en_piece, zh_piece = (_alone(it, section, entry) for it in pairs[-1])
                self.pieces.append((en_piece, zh_piece))
        if pairs or self._found.get(block) == []:
            return pairs
        kept = Block("other", block.span, block.text, name=UNTRANSLATED)
        return [(kept, kept)]


def _alone(block: Block, section: Section, entry: Entry | None) -> Doc:
    """A paragraph by itself, at its place."""
    if entry:
        section = replace(section, blocks=(), entries=(replace(entry, blocks=(block,)),))
    else:
        section = replace(section, blocks=(block,), entries=())
    return Doc(block.span.side, block.span, (section,))


def _chinese_span(blocks: Sequence[Block]) -> Span | None:
    spans = sorted(block.span for block in blocks if block.span.side == "zh")
    return spans[0].to(spans[-1]) if spans else None
