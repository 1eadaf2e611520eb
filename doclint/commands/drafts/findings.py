"""From a finding to the edits that draft what it misses."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from doclint.commands.drafts.blocks import (
    INDENT,
    Lines,
    hanging,
    indented,
    write_blocks,
    write_item,
)
from doclint.commands.drafts.entries import entry_list, parameter_text
from doclint.commands.drafts.originals import (
    has_escapes,
    offset_in,
    part_of,
    span_of,
)
from doclint.commands.drafts.placing import Placer
from doclint.commands.drafts.sections import WrittenSection, parameter_sections, write_section
from doclint.commands.drafts.translator import DraftWriter, Translator
from doclint.config.dialect import marks_of
from doclint.engine.project import Project
from doclint.languages.detection import HAN_CHARACTER
from doclint.model.doc import PARAMETER_SECTIONS, Block, Doc, Passage, Sentence, sentences_in, walk
from doclint.model.finding import Edit, Finding
from doclint.model.pair import Pair
from doclint.model.report import Api
from doclint.model.text import Side, Span, Text

_ONE_SIDED_KINDS = ("sentence", "block", "returns", "fact", "choices", "default", "meaning")
_OWN_RULES = ("missing-parameter", "missing-parameter-list", "stale-translation", "untranslated")
_BULLET = re.compile(r"[-+*] ")


def may_have_draft(finding: Finding) -> bool:
    """Whether it is of a kind that `draft_edits` can have edits for. This reads no file."""
    is_one_sided = finding.kind in _ONE_SIDED_KINDS and len(finding.locations) > 1
    return finding.side != "both" and (is_one_sided or finding.rule in _OWN_RULES)


def api_of(finding: Finding, namesakes: Sequence[Api]) -> Api | None:
    """`namesakes` are the APIs of the finding's name: several, if it is on several pages."""
    paths = {span.path for span in finding.locations}
    candidates = [api for api in namesakes if api.page in paths] or namesakes
    return candidates[0] if candidates else None


def draft_edits(
    project: Project, finding: Finding, pair: Pair, translator: Translator | None = None
) -> list[Edit]:
    """The edits that write what the finding's side lacks; none if there is nothing to draft.

    Without a `translator`, the words are the project's own or else the marked original.
    """
    if finding.side == "both" or not may_have_draft(finding) or not (pair.en and pair.zh):
        return []
    if finding.side == "en" and _is_inherited(pair):
        return []
    drafter = _Drafter(project, pair, finding.side, translator or Translator(project))
    return drafter.edits(finding)


def _is_inherited(pair: Pair) -> bool:
    """Whether the docstring is a base class's, of which an heir's page may not be true."""
    code, text, parent = pair.code, pair.en.span, pair.page and pair.page.parent
    if code is None or text is None:
        return False
    owner = code.qualname.rpartition(".")[0]
    is_elsewhere = text.path != code.span.path or text.line < code.span.line
    return is_elsewhere or bool(owner and parent and not f".{parent}".endswith(f".{owner}"))


def _holds(outer: Span, inner: Span) -> bool:
    return outer.path == inner.path and outer.start <= inner.start and inner.end <= outer.end


def _paragraphs(doc: Doc) -> Iterator[Block]:
    return (b for passage in doc.passages() for b in walk(passage.blocks) if b.sentences)


class _Drafter:
    """`own` is the text that is written to, and `theirs` the one that is translated."""

    def __init__(self, project: Project, pair: Pair, side: Side, translator: Translator) -> None:
        self._pair = pair
        self._own, self._theirs = (pair.en, pair.zh) if side == "en" else (pair.zh, pair.en)
        self._placer = Placer(pair, self._own, project.workspace, project.preset)
        self._writes_escapes = has_escapes(pair.code, self._own.span, project.workspace)
        self._writer = DraftWriter(
            translator,
            pair.name,
            side,
            (pair.en, pair.zh),
            reads_escapes=has_escapes(pair.code, self._theirs.span, project.workspace),
            in_docstring=self._own.sections[0].span.tree == "source",
        )

    def edits(self, finding: Finding) -> list[Edit]:
        self._writer = self._writer.at(finding.where)
        draft = {
            "missing-parameter": self._parameter,
            "missing-parameter-list": self._parameter_list,
            "stale-translation": self._stale,
            "untranslated": self._marked,
        }.get(finding.rule, self._one_sided)
        edits = draft(finding)
        if self._writes_escapes:
            return [Edit(span, text.replace("\\", "\\\\")) for span, text in edits]
        return edits

    def _parameter(self, finding: Finding) -> list[Edit]:
        """The rule's fix lays out an entry round a placeholder, unless there is one already."""
        parameter = self._pair.signature and self._pair.signature.get(finding.where)
        original = self._theirs.parameter(finding.where)
        if not (parameter and original and original.blocks):
            return []
        mark = marks_of(self._writer.preset).untranslated
        if original.blocks[0].text.value.startswith(mark):
            return []
        first, *rest = parameter_text(parameter, original, self._writer)
        if (entry := self._own.parameter(finding.where)) and entry.blocks:
            span = entry.blocks[0].span
            return [Edit(span, "\n".join([first, *indented(rest, self._placer.margin(span))]))]
        edits = []
        for span, text in finding.fix.edits if finding.fix else ():
            line = next(line for line in text.split("\n") if mark in line)
            margin = self._placer.margin_under(line, span)
            edits.append(
                Edit(span, text.replace(mark, "\n".join([first, *indented(rest, margin)])))
            )
        return edits

    def _parameter_list(self, finding: Finding) -> list[Edit]:
        if not self._theirs.parameters() or self._own.section("parameters"):
            return []
        written = parameter_sections(self._theirs, self._pair.signature, self._writer)
        edits = [edit for section in written for edit in self._section(section)]
        return [Edit(edits[0].span, "".join(edit.text for edit in edits))] if edits else []

    def _stale(self, finding: Finding) -> list[Edit]:
        """A counterpart that was deleted leaves nothing to draft: deleting is left to a person."""
        stale, *changed = finding.locations
        if not changed:
            return []
        if stale.start == stale.end:
            return self._lone_text(changed[0])
        original = next((b for b in _paragraphs(self._theirs) if _holds(b.span, changed[0])), None)
        if original is None or not any(_holds(b.span, stale) for b in _paragraphs(self._own)):
            return []
        return [Edit(stale, self._writer.prose(part_of(original, changed[0])))]

    def _marked(self, finding: Finding) -> list[Edit]:
        """An original that was marked earlier gives way to a translation, if there is one now."""
        mark, marked = marks_of(self._writer.preset).untranslated, finding.locations[0]
        block = next((b for b in _paragraphs(self._own) if _holds(b.span, marked)), None)
        start = block.text.value.find(mark, offset_in(block.text, marked.start)) if block else -1
        if block is None or start < 0:
            return []
        original = block.text[start + len(mark) : offset_in(block.text, marked.end)].strip()
        if not original or bool(HAN_CHARACTER.search(original.value)) == (self._own.side == "zh"):
            return []
        writer = replace(self._writer, reads_escapes=self._writes_escapes)
        count = len(writer.translator.drafted)
        text = writer.prose(original)
        if all(it.origin == "original" for it in writer.translator.drafted[count:]):
            return []
        return [Edit(block.text.span(start).to(marked), text)]

    def _one_sided(self, finding: Finding) -> list[Edit]:
        lone = finding.locations[1]
        if lone.side != self._theirs.side:
            return []
        for section in self._theirs.sections:
            is_meant = lone == section.span or (
                section.kind == "examples" and lone.overlaps(section.span)
            )
            if (
                is_meant
                and section.kind not in PARAMETER_SECTIONS
                and not self._own.section(section.kind)
            ):
                return self._section(write_section(section, self._writer))
        if finding.kind in ("sentence", "block") or finding.model:
            return self._lone_text(lone)
        # A fact that one language lacks is drafted only with a sentence that it lacks altogether.
        links = self._pair.links_by_sentence()
        sentences = [it for it in links if it.span.side == lone.side and it.span.overlaps(lone)]
        if not sentences or any(links[it].on(self._own.side) for it in sentences):
            return []
        return self._lone_text(span_of(sorted(sentences, key=lambda it: it.span)))

    def _section(self, section: WrittenSection) -> list[Edit]:
        kind, heading, lines = section
        if not lines:
            return []
        if heading and not self._placer.has_fields():
            return self._placer.section(kind, heading, lines)
        if kind == "returns":
            last = [it for it in self._own.sections if it.kind != "examples"][-1]
            return [self._placer.field_after(last.span, hanging(":return: ", lines, INDENT))]
        return [] if heading else self._blocks_at(None, "description", lines)

    def _lone_text(self, lone: Span) -> list[Edit]:
        """Sentences, list items and blocks, each put after the counterpart of what precedes it."""
        edits = []
        for passage in self._theirs.passages():
            is_lone_entry = passage.entry and self._is_lone_entry(passage, lone)
            edits += (
                self._entry(passage) if is_lone_entry else self._in(passage.blocks, lone, passage)
            )
        merged: dict[Span, str] = {}
        for span, text in edits:
            merged[span] = merged.get(span, "") + text
        return [Edit(*it) for it in merged.items()]

    def _is_lone_entry(self, passage: Passage, lone: Span) -> bool:
        section = self._own.section(passage.section.kind)
        return bool(
            passage.entry
            and section
            and section.entries
            and section.kind not in PARAMETER_SECTIONS
            and all(entry.name != passage.entry.name for entry in section.entries)
            and passage.blocks
            and all(_holds(lone, block.span) for block in passage.blocks)
        )

    def _entry(self, passage: Passage) -> list[Edit]:
        section = self._own.section(passage.section.kind)
        assert section and passage.entry
        lines = entry_list([passage.entry], self._writer)
        return [self._placer.item_after(section.entries[-1].span, lines)]

    def _in(self, blocks: Sequence[Block], lone: Span, passage: Passage) -> list[Edit]:
        edits = []
        for block in blocks:
            if not block.span.overlaps(lone):
                continue
            is_whole = _holds(lone, block.span) or (
                bool(block.children) and all(_holds(lone, it.span) for it in block.children)
            )
            if block.kind == "paragraph" and (not is_whole or passage.entry):
                edits += self._sentences(block, lone, passage)
            elif not is_whole and block.children:
                edits += self._in(block.children, lone, passage)
            elif block.kind == "item":
                edits += self._item(block, passage)
            else:
                lines = write_blocks([block], self._writer)
                edits += self._blocks_at(
                    self._linked_before(block.span, passage), passage.where, lines
                )
        return edits

    def _sentences(self, block: Block, lone: Span, passage: Passage) -> list[Edit]:
        """They join the counterpart of their paragraph, or in an entry any sentence before them."""
        part = Span(*lone[:2], *max(lone.start, block.span.start), *min(lone.end, block.span.end))
        text = self._writer.prose(_as_sentence(block, part))
        if before := self._linked_before(part, passage):
            return [self._placer.sentences_after(before.span, text)]
        own = [b for it in self._own.passages() if it.where == passage.where for b in it.blocks]
        if not (own and own[0].sentences):
            return self._blocks_at(None, passage.where, [text])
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
            if before and _holds(holder.span, before.span) and holder.name != "enumerated":
                sibling = next(it for it in holder.children if _holds(it.span, before.span))
                bullet = _BULLET.match(self._placer.line_of(sibling.span).lstrip())
                lines = write_item(item, bullet[0] if bullet else "- ", self._writer)
                return [self._placer.item_after(sibling.span, lines)]
        return self._blocks_at(before, passage.where, write_item(item, "- ", self._writer))

    def _linked_before(self, span: Span, passage: Passage) -> Sentence | None:
        """The counterpart, at the same place, of the last sentence that starts before `span`."""
        links = self._pair.links_by_sentence()
        here = {
            s for it in self._own.passages() if it.where == passage.where for s in it.sentences()
        }
        for sentence in reversed(sentences_in(passage.blocks)):
            is_cut = sentence.span.overlaps(span) and not _holds(span, sentence.span)
            link = links.get(sentence) if is_cut or sentence.span.start < span.start else None
            if link and (counterparts := [it for it in link.on(self._own.side) if it in here]):
                return counterparts[-1]
        return None

    def _blocks_at(self, before: Sentence | None, where: str, lines: Lines) -> list[Edit]:
        """After the block that holds `before`, or else at the end of the place."""
        own = [b for it in self._own.passages() if it.where == where for b in it.blocks]
        if not lines:
            return []
        if not own and where == "description":
            return [self._placer.blocks_before(self._own.sections[0].span, lines)]
        if not own:
            return self._blocks_at(None, "description", lines)
        at = next((i for i, b in enumerate(own) if before and _holds(b.span, before.span)), None)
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
