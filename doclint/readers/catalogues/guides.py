"""A catalogue that translates a guide, from English or from Chinese."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import shorten

from doclint.languages.detection import HAN_CHARACTER
from doclint.model.doc import Block, Doc, Section
from doclint.model.page import Declaration
from doclint.model.text import Side, Text
from doclint.readers.catalogues.messages import Message
from doclint.readers.markup.blocks import paragraph
from doclint.readers.protocol import ApiTexts

PLACE_WIDTH = 32


@dataclass(slots=True, eq=False)
class GuideEntries(Declaration):
    messages: tuple[Message, ...] = ()
    is_reversed: bool = False
    """Whether the `msgid` is the Chinese."""


def declare_guide(path: str, prose: Sequence[Message], *, is_reversed: bool) -> GuideEntries:
    first = prose[0].span
    return GuideEntries(
        name=path,
        kind="guide",
        head=Text.at("", "zh", path, first.line),
        directive=None,
        signature=None,
        doc=Doc("zh"),
        span=first.to(prose[-1].span),
        translated=(sum(message.is_used for message in prose), len(prose)),
        follows_english=True,
        messages=tuple(prose),
        is_reversed=is_reversed,
    )


def guide_texts(guide: GuideEntries) -> ApiTexts:
    """Each entry in use is a place of its own, named by the first words of its `msgid`."""
    en, zh = [], []
    for message in guide.messages:
        english, chinese = message.source, message.translation
        if guide.is_reversed:
            english, chinese = _as("en", chinese), _as("zh", english)
        if message.is_used and HAN_CHARACTER.search(chinese.value):
            blocks = [_blocks(text, message) for text in (english, chinese)]
            if all(blocks):
                where = place_of(message)
                en.append(Section("other", None, english.span(), blocks[0], where=where))
                zh.append(Section("other", None, chinese.span(), blocks[1], where=where))
    return ApiTexts(_doc("en", en), _doc("zh", zh))


def place_of(message: Message) -> str:
    words = message.source.value
    return shorten(words, PLACE_WIDTH, placeholder="…").removeprefix("…") or words[:PLACE_WIDTH]


def _as(side: Side, text: Text) -> Text:
    return Text(text.value, side, text.path, text.anchors)


def _blocks(text: Text, message: Message) -> tuple[Block, ...]:
    if message.markup != "markdown":
        return (paragraph(text),)
    from doclint.readers.markup.markdown.blocks import read_markdown
    from doclint.readers.markup.markdown.inline import paragraph_blocks

    return tuple(read_markdown(text) if "\n" in text.value else paragraph_blocks(text, {}))


def _doc(side: Side, sections: list[Section]) -> Doc:
    return (
        Doc(side, sections[0].span.to(sections[-1].span), tuple(sections))
        if sections
        else Doc(side)
    )
