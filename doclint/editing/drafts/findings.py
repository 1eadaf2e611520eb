"""From a finding to the edits that draft what it misses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from doclint.config.dialect import marks_of
from doclint.editing.drafts.blocks import (
    INDENT,
    hanging,
    indented,
)
from doclint.editing.drafts.certainty import sentences_at
from doclint.editing.drafts.entries import parameter_text
from doclint.editing.drafts.lone_text import LoneTextDrafter
from doclint.editing.drafts.originals import (
    has_escapes,
    offset_in,
    part_of,
    span_of,
)
from doclint.editing.drafts.placing import Placer
from doclint.editing.drafts.sections import WrittenSection, parameter_sections, write_section
from doclint.editing.drafts.translator import DraftWriter, Translator
from doclint.history.project import Project
from doclint.languages.detection import HAN_CHARACTER
from doclint.model.doc import PARAMETER_SECTIONS, Block, Doc, walk
from doclint.model.finding import Edit, Finding
from doclint.model.pair import Pair
from doclint.model.report import Api
from doclint.model.text import Side

_ONE_SIDED_KINDS = ("sentence", "block", "returns", "fact", "choices", "default", "meaning")
_OWN_RULES = ("missing-parameter", "missing-parameter-list", "stale-translation", "untranslated")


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
    if pair.unit == "guide" or (finding.side == "en" and _is_inherited(pair)):
        return []
    drafter = _Drafter(
        project, pair, finding.side, finding.where, translator or Translator(project)
    )
    return drafter.edits(finding)


def _is_inherited(pair: Pair) -> bool:
    """Whether the docstring is a base class's, of which an heir's page may not be true."""
    code, text, parent = pair.code, pair.en.span, pair.page and pair.page.parent
    if code is None or text is None:
        return False
    owner = code.qualname.rpartition(".")[0]
    is_elsewhere = text.path != code.span.path or text.line < code.span.line
    return is_elsewhere or bool(owner and parent and not f".{parent}".endswith(f".{owner}"))


def _paragraphs(doc: Doc) -> Iterator[Block]:
    return (b for passage in doc.passages() for b in walk(passage.blocks) if b.sentences)


class _Drafter:
    """`own` is the text that is written to, and `theirs` the one that is translated."""

    def __init__(
        self, project: Project, pair: Pair, side: Side, where: str, translator: Translator
    ) -> None:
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
            where=where,
            docstring=str(pair.code.docstring or "") if pair.code else "",
        )
        self._lone_text = LoneTextDrafter(pair, self._writer, self._placer)

    def edits(self, finding: Finding) -> list[Edit]:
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
            block = entry.blocks[0]
            placeholders = (mark, *self._writer.preset.data["parameters"]["placeholder"].values())
            text = "\n".join([first, *indented(rest, self._placer.margin(block.span))])
            return [Edit(block.span, text)] if block.text.value in placeholders else []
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
            return self._lone_text.edits(changed[0])
        original = next((b for b in _paragraphs(self._theirs) if b.span.holds(changed[0])), None)
        if original is None or not any(b.span.holds(stale) for b in _paragraphs(self._own)):
            return []
        # No sentence may stay that belonged to the old text.
        links = self._pair.links_by_sentence()
        for sentence in sentences_at(self._own, finding.where):
            link = links.get(sentence)
            if link and not link.stock and not stale.overlaps(sentence.span):
                counterparts = [it.span for it in link.on(self._theirs.side)]
                if not counterparts or any(map(changed[0].overlaps, counterparts)):
                    return []
        return [Edit(stale, self._writer.prose(part_of(original, changed[0])))]

    def _marked(self, finding: Finding) -> list[Edit]:
        """An original that was marked earlier gives way to a translation, if there is one now."""
        mark, marked = marks_of(self._writer.preset).untranslated, finding.locations[0]
        block = next((b for b in _paragraphs(self._own) if b.span.holds(marked)), None)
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
        place = finding.locations[0]
        if finding.kind in ("sentence", "block") or (finding.model and place.start == place.end):
            return self._lone_text.edits(lone, is_sure=bool(finding.model))
        # A fact that one language lacks is drafted only with a sentence that it lacks altogether.
        links = self._pair.links_by_sentence()
        sentences = [it for it in links if it.span.side == lone.side and it.span.overlaps(lone)]
        if not sentences or any(links[it].on(self._own.side) for it in sentences):
            return []
        return self._lone_text.edits(span_of(sorted(sentences, key=lambda it: it.span)))

    def _section(self, section: WrittenSection) -> list[Edit]:
        kind, heading, lines = section
        if not lines:
            return []
        if heading and not self._placer.has_fields():
            return self._placer.section(kind, heading, lines)
        if kind == "returns":
            last = [it for it in self._own.sections if it.kind != "examples"][-1]
            return [self._placer.field_after(last.span, hanging(":return: ", lines, INDENT))]
        return [] if heading else self._lone_text.blocks_at(None, "description", lines)
