"""Writing the text of one API, section by section."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from doclint.commands.new.blocks import Lines, apart, write_blocks
from doclint.commands.new.entries import entry_list, parameter_lists
from doclint.config.dialect import dialect_of, translation_marker
from doclint.languages.characters import unwrap
from doclint.model.code import Definition
from doclint.model.doc import PARAMETER_SECTIONS, Block, Doc, Section, walk
from doclint.model.preset import Preset
from doclint.readers.markup.conventions import conventions

_ORDER = ("shape", "returns", "raises", "attributes", "references", "platforms")


class ApiToWrite(NamedTuple):
    name: str
    code: Definition
    doc: Doc


class PagePart(NamedTuple):
    kind: str
    heading: str
    lines: Lines


def description(api: ApiToWrite, preset: Preset) -> Lines:
    marker = translation_marker(preset)
    parts = []
    for section in api.doc.sections:
        if section.kind == "other" and section.title:
            parts.append([f"{marker} {section.title.value}"])
        if section.kind in ("description", "other"):
            parts.append(_content(section, preset))
    return apart(parts) or [marker]


def sections(api: ApiToWrite, preset: Preset) -> Iterator[PagePart]:
    """The sections after the description that have something to say, in the usual order."""
    dialect = dialect_of(preset)
    for kind, section, lines in _all_sections(api, preset):
        if lines and kind not in dialect.omit:
            english = section.title.value.lower() if section and section.title else ""
            yield PagePart(kind, dialect.translations.get(english, dialect.headings[kind]), lines)


def _all_sections(api: ApiToWrite, preset: Preset) -> Iterator[tuple[str, Section | None, Lines]]:
    marker, doc = translation_marker(preset), api.doc
    lists = parameter_lists(api.code.signature, doc, preset)
    for kind in PARAMETER_SECTIONS:
        remarks = [b for s in doc.sections if s.kind == kind and s.entries for b in s.blocks]
        yield kind, None, apart([lists[kind], write_blocks(remarks, marker)])
    for kind in _ORDER:
        for section in (section for section in doc.sections if section.kind == kind):
            write = _returns if kind == "returns" else _content
            yield kind, section, write(section, preset)
    yield "examples", None, _examples(api, preset)


def _content(section: Section, preset: Preset) -> Lines:
    marker = translation_marker(preset)
    first = section.entries[0].span.start if section.entries else section.span.end
    before = [block for block in section.blocks if block.span.start < first]
    after = section.blocks[len(before) :]
    entries = entry_list(section.entries, preset)
    return apart([write_blocks(before, marker), entries, write_blocks(after, marker)])


def _returns(section: Section, preset: Preset) -> Lines:
    """The type comes first, where both readers and doclint look for it."""
    lines = _content(section, preset)
    if section.type is None or section.entries:
        return lines
    type_ = unwrap(section.type).value
    marker = translation_marker(preset)
    opening = lines[0].removeprefix(marker).strip() if lines else type_
    if opening.strip("`.") == type_:
        return ["无。" if type_ in conventions(preset).nothing else f"{type_}。", *lines[1:]]
    if not lines[0].startswith(marker):
        return apart([[f"{type_}。"], lines])
    if opening.startswith((f"{type_}:", f"{type_},")):
        opening = opening[len(type_) + 1 :].strip()
    return [f"{type_}，{marker} {opening}".rstrip(), *lines[1:]]


def _examples(api: ApiToWrite, preset: Preset) -> Lines:
    blocks = [
        b for section in api.doc.sections if section.kind == "examples" for b in section.blocks
    ]
    marker = translation_marker(preset)
    if not dialect_of(preset).copy_from:
        return write_blocks(blocks, marker)
    first = next((block for block in walk(blocks) if block.kind == "code"), None)
    return apart(_example(block, api, block is first, marker) for block in blocks)


def _example(block: Block, api: ApiToWrite, is_first: bool, marker: str) -> Lines:
    """COPY-FROM finds the first block and those with a name; any other must be written out."""
    if block.kind == "code" and block.name:
        return [f"COPY-FROM: {api.name}:{block.name}"]
    return [f"COPY-FROM: {api.name}"] if is_first else write_blocks([block], marker)
