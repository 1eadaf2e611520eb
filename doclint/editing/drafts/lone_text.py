"""Drafting sentences, list items and blocks, each after the counterpart of what precedes it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from doclint.editing.drafts.blocks import (
    Lines,
    write_blocks,
    write_item,
)
from doclint.editing.drafts.certainty import is_surely_missing
from doclint.editing.drafts.entries import entry_list
from doclint.editing.drafts.originals import (
    part_of,
)
from doclint.editing.drafts.placing import Placer
from doclint.editing.drafts.translator import DraftWriter
from doclint.model.doc import PARAMETER_SECTIONS, Block, Passage, Sentence, sentences_in, walk
from doclint.model.finding import Edit
from doclint.model.pair import Pair
from doclint.model.text import Span, Text

_BULLET = re.compile(r"[-+*] ")


class LoneTextDrafter:
    def __init__(self, pair: Pair, writer: DraftWriter, placer: Placer) -> None:
        self._pair = pair
        self._own, self._theirs = (pair.en, pair.zh) if writer.side == "en" else (pair.zh, pair.en)
        self._writer = writer
        self._placer = placer

    def edits(self, lone: Span, *, is_sure: bool = False) -> list[Edit]:
        """`lone` is the stretch of the other language that has no counterpart."""
        edits = []
        for passage in self._theirs.passages():
            if not any(block.span.overlaps(lone) for block in passage.blocks):
                continue
            if not is_sure and not is_surely_missing(
                self._pair, self._own, passage, lone, self._writer.preset
            ):
                return []
            is_whole = all(lone.holds(block.span) for block in passage.blocks)
            if is_whole and passage.entry and passage.section.kind not in PARAMETER_SECTIONS:
                edits += self._entry(passage)
            else:
                edits += self._in(passage.blocks, lone, passage)
        merged: dict[Span, str] = {}
        for span, text in edits:
            merged[span] = merged.get(span, "") + text
        return [Edit(*it) for it in merged.items()]

    def _entry(self, passage: Passage) -> list[Edit]:
        """An item of its own, after the counterpart of the one before it. Names may repeat."""
        section, entry = self._own.section(passage.section.kind), passage.entry
        assert entry is not None
        if section is None or not 0 < len(section.entries) < len(passage.section.entries):
            return []
        earlier = passage.section.entries[: passage.section.entries.index(entry)]
        links = self._pair.links_by_sentence()
        sentences = (it for other in earlier for it in sentences_in(other.blocks) if it in links)
        spans = [it.span for sentence in sentences for it in links[sentence].on(self._own.side)]
        before = [it for it in section.entries if any(map(it.span.holds, spans))]
        lines = entry_list([entry], self._writer)
        return [self._placer.item_after((before or section.entries)[-1].span, lines)]

    def _in(self, blocks: Sequence[Block], lone: Span, passage: Passage) -> list[Edit]:
        edits = []
        for block in blocks:
            if not block.span.overlaps(lone):
                continue
            is_whole = lone.holds(block.span) or (
                bool(block.children) and all(lone.holds(it.span) for it in block.children)
            )
            if block.kind == "paragraph" and (not is_whole or passage.entry):
                edits += self._sentences(block, lone, passage)
            elif not is_whole and block.children:
                edits += self._in(block.children, lone, passage)
            elif block.kind == "item":
                edits += self._item(block, passage)
            else:
                lines = write_blocks([block], self._writer)
                edits += self.blocks_at(
                    self._linked_before(block.span, passage), passage.where, lines
                )
        return edits

    def _sentences(self, block: Block, lone: Span, passage: Passage) -> list[Edit]:
        """They join the counterpart of their paragraph, or in an entry any sentence before them."""
        part = Span(*lone[:2], *max(lone.start, block.span.start), *min(lone.end, block.span.end))
        text = self._writer.prose(_as_sentence(block, part))
        if before := self._linked_before(part, passage):
            return [self._placer.sentences_after(before.span, text)]
        if passage.entry and passage.section.kind not in PARAMETER_SECTIONS:
            return []  # Which of the entries at this place it belongs to is not known.
        own = [b for it in self._own.passages() if it.where == passage.where for b in it.blocks]
        if not (own and own[0].sentences):
            return self.blocks_at(None, passage.where, [text])
        first = own[0].sentences[0]
        link = self._pair.links_by_sentence().get(first)
        # An opening of its own stays first, as does the type of a result.
        if link and link.on(lone.side) and passage.section.kind != "returns":
            return [self._placer.sentences_before(first.span, text)]
        return [self._placer.sentences_after(first.span, text)]

    def _item(self, item: Block, passage: Passage) -> list[Edit]:
        before = self._linked_before(item.span, passage)
        lists = [b for it in self._own.passages() for b in walk(it.blocks) if b.kind == "list"]
        for holder in reversed(lists):
            if before and holder.span.holds(before.span) and holder.name != "enumerated":
                sibling = next(it for it in holder.children if it.span.holds(before.span))
                bullet = _BULLET.match(self._placer.line_of(sibling.span).lstrip())
                lines = write_item(item, bullet[0] if bullet else "- ", self._writer)
                return [self._placer.item_after(sibling.span, lines)]
        return self.blocks_at(before, passage.where, write_item(item, "- ", self._writer))

    def _linked_before(self, span: Span, passage: Passage) -> Sentence | None:
        """The counterpart, at the same place, of the last sentence that starts before `span`."""
        links = self._pair.links_by_sentence()
        here = {
            s for it in self._own.passages() if it.where == passage.where for s in it.sentences()
        }
        for sentence in reversed(sentences_in(passage.blocks)):
            is_cut = sentence.span.overlaps(span) and not span.holds(sentence.span)
            link = links.get(sentence) if is_cut or sentence.span.start < span.start else None
            if link and (counterparts := [it for it in link.on(self._own.side) if it in here]):
                return counterparts[-1]
        return None

    def blocks_at(self, before: Sentence | None, where: str, lines: Lines) -> list[Edit]:
        """After the block that holds `before`, or else at the end of the place."""
        own = [b for it in self._own.passages() if it.where == where for b in it.blocks]
        if not lines:
            return []
        if not own and where == "description":
            return [self._placer.blocks_before(self._own.sections[0].span, lines)]
        if not own:
            return []
        at = next((i for i, b in enumerate(own) if before and b.span.holds(before.span)), None)
        if at is None:
            at = len(own) - 1
        # A formula or a list belongs to the paragraph that leads up to it.
        is_led_to = lines[0].startswith((".. math::", ".. code-block::", "- "))
        while (
            not is_led_to and at + 1 < len(own) and own[at + 1].kind in ("formula", "list", "code")
        ):
            at += 1
        return [self._placer.blocks_after(own[at].span, lines)]


def _as_sentence(paragraph: Block, lone: Span) -> Text:
    """A clause gets the full stop that it lacks, and never cuts markup in two."""
    text = part_of(paragraph, lone).strip(" ,;，；、")
    if text.value.endswith(tuple(".!?:。！？：")):
        return text
    return Text.join([text, text[:1].reading("." if lone.side == "en" else "。")])
