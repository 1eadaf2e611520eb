"""Writing the text of one API in the other language, section by section."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from doclint.config.dialect import dialect_of, marks_of
from doclint.editing.drafts.blocks import Lines, apart, write_blocks
from doclint.editing.drafts.entries import entry_list, parameter_lists
from doclint.editing.drafts.translator import DraftWriter
from doclint.languages.characters import narrow, unwrap
from doclint.model.code import Signature
from doclint.model.doc import PARAMETER_SECTIONS, Block, Doc, Section, SectionKind, walk
from doclint.readers.examples import copied_block
from doclint.readers.markup.conventions import conventions

_ORDER = ("shape", "returns", "raises", "attributes", "references", "platforms")


class WrittenSection(NamedTuple):
    kind: SectionKind
    heading: str
    lines: Lines


def description(doc: Doc, writer: DraftWriter) -> Lines:
    parts = [it for it in doc.sections if it.kind in ("description", "other")]
    written = apart(write_section(section, writer).lines for section in parts)
    return written or [marks_of(writer.preset).untranslated]


def sections(doc: Doc, signature: Signature | None, writer: DraftWriter) -> list[WrittenSection]:
    """The sections after the description that have something to say, in the usual order."""
    omitted = dialect_of(writer.preset).omit
    written = list(parameter_sections(doc, signature, writer))
    for kind in _ORDER:
        if kind not in omitted:
            written += [write_section(it, writer) for it in doc.sections if it.kind == kind]
    if "examples" not in omitted:
        blocks = [b for it in doc.sections if it.kind == "examples" for b in it.blocks]
        written.append(_headed("examples", write_examples(blocks, writer), writer))
    return [it for it in written if it.lines and it.kind not in omitted]


def parameter_sections(
    doc: Doc, signature: Signature | None, writer: DraftWriter
) -> Iterator[WrittenSection]:
    lists = parameter_lists(signature, doc, writer)
    for kind in ("parameters", "keywords"):
        remarks = [b for s in doc.sections if s.kind == kind and s.entries for b in s.blocks]
        lines = apart([lists[kind], write_blocks(remarks, writer.at("parameters"))])
        if lines:
            yield _headed(kind, lines, writer)


def write_section(section: Section, writer: DraftWriter) -> WrittenSection:
    """One that has a title of its own gets no heading: the title is its first paragraph."""
    assert section.kind not in PARAMETER_SECTIONS, "those are written from the code"
    passages = Doc(writer.side, None, (section,)).passages()
    writer = writer.at(next((passage.where for passage in passages), writer.where))
    if section.kind in ("description", "other"):
        title = [writer.prose(section.title)] if section.kind == "other" and section.title else []
        return WrittenSection(section.kind, "", apart([title, _content(section, writer)]))
    if section.kind == "examples":
        return _headed("examples", write_examples(section.blocks, writer), writer)
    write = _returns if section.kind == "returns" else _content
    title_text = section.title.value.lower() if section.title else ""
    return _headed(section.kind, write(section, writer), writer, title_text)


def _headed(
    kind: SectionKind, lines: Lines, writer: DraftWriter, title: str = ""
) -> WrittenSection:
    dialect = dialect_of(writer.preset)
    if writer.side == "zh":
        return WrittenSection(kind, dialect.translations.get(title, dialect.headings[kind]), lines)
    english = {chinese: word.title() for word, chinese in reversed(dialect.translations.items())}
    return WrittenSection(kind, english.get(title, dialect.english_headings[kind]), lines)


def _content(section: Section, writer: DraftWriter) -> Lines:
    first = section.entries[0].span.start if section.entries else section.span.end
    before = [block for block in section.blocks if block.span.start < first]
    after = section.blocks[len(before) :]
    entries = entry_list(section.entries, writer)
    return apart([write_blocks(before, writer), entries, write_blocks(after, writer)])


def _returns(section: Section, writer: DraftWriter) -> Lines:
    """The type comes first, where both readers and doclint look for it."""
    lines = _content(section, writer)
    if section.type is None or section.entries:
        return lines
    type_ = unwrap(section.type).value
    if " of " in type_:
        return lines  # It may be prose, as in "Entropy of distribution".
    nothing, comma, stop = ("无", "，", "。") if writer.side == "zh" else ("None", ", ", ".")
    mark = next((it for it in marks_of(writer.preset) if lines and lines[0].startswith(it)), "")
    opening = lines[0].removeprefix(mark).strip() if lines else type_
    if opening.strip("`.。") == type_:
        return [
            (nothing if type_ in conventions(writer.preset).nothing else type_) + stop,
            *lines[1:],
        ]
    if not mark:
        return lines if type_ in opening else apart([[type_ + stop], lines])
    if narrow(opening).startswith((f"{type_}:", f"{type_},")):
        opening = opening[len(type_) + 1 :].strip()
    return [f"{type_}{comma}{mark} {opening}".rstrip(), *lines[1:]]


def write_examples(blocks: Sequence[Block], writer: DraftWriter) -> Lines:
    writer = writer.at("examples")
    if writer.in_docstring or not dialect_of(writer.preset).copy_from:
        return write_blocks([block for block in blocks if block.kind != "copy-from"], writer)
    copied = copied_block(writer.docstring)
    opening = _first_line(copied.text) if copied else None
    code = (block for block in walk(blocks) if block.kind == "code")
    first = next((block for block in code if _first_line(block.text.value) == opening), None)
    return apart(_example(block, block is first, writer) for block in blocks)


def _first_line(code: str) -> str:
    return code.strip().partition("\n")[0].strip()


def _example(block: Block, is_first: bool, writer: DraftWriter) -> Lines:
    """COPY-FROM finds the first `code-block:: python` and those with a name, and no other."""
    if block.kind == "code" and block.name and copied_block(writer.docstring, block.name):
        return [f"COPY-FROM: {writer.api}:{block.name}"]
    return [f"COPY-FROM: {writer.api}"] if is_first else write_blocks([block], writer)
