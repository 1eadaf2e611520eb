"""NumPy style: underlined headings, and entries such as `axis : int, optional`."""

from __future__ import annotations

import re

from doclint.model.doc import PARAMETER_SECTIONS, Block, Entry, Section, SectionKind
from doclint.model.preset import Preset
from doclint.model.text import Text
from doclint.readers.docstrings.blocks import container
from doclint.readers.docstrings.lines import (
    DocstringLine,
    Lines,
    indented_end,
    next_text,
    span_of,
    trimmed,
)
from doclint.readers.docstrings.sections import SectionCollector
from doclint.readers.markup.conventions import any_of, conventions
from doclint.readers.markup.entries import EntryHead, EntryName, split_brackets
from doclint.readers.markup.returns import opening_type

_UNDERLINE = re.compile(r"-{3,}$|={3,}$")
_NAME = r"((?:\\?\*){0,2})([A-Za-z_][\w.]*)"
_NAMES = re.compile(_NAME)
_HEAD = re.compile(rf"(?P<names>{_NAME}(?:, ?{_NAME})*)(?: *:(?!\w+:`) *(?P<type>.*))?$")
_LISTING_KINDS = (*PARAMETER_SECTIONS, "returns", "raises", "attributes")


def matches(lines: Lines, assembly: SectionCollector) -> bool:
    """Whether a known heading is underlined."""
    titles = (lines[index].value.rstrip(":") for index in _titles(lines))
    return any(assembly.headings.section(t) or assembly.headings.remark(t) for t in titles)


def read(lines: Lines, assembly: SectionCollector) -> None:
    starts = _titles(lines)
    assembly.describe(assembly.scan(lines[: starts[0]]))
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        whole = lines[start:end]
        title, body = whole[0].text.strip(":"), trimmed(whole[2:])
        if remark := assembly.headings.remark(title.value):
            assembly.describe((container(remark, whole, body, assembly.scan(body)),))
            continue
        kind = assembly.headings.section(title.value) or "other"
        section = Section(kind, title, span_of(whole))
        if kind in _LISTING_KINDS:
            _fill(section, body, assembly)
        else:
            section.blocks = assembly.scan(body)
        assembly.add(section)


def _titles(lines: Lines) -> list[int]:
    return [
        index
        for index in range(len(lines) - 1)
        if _UNDERLINE.match(lines[index + 1].value)
        and lines[index].value[:1].isalpha()
        and lines[index].indent <= lines[0].indent
        and (index == 0 or not lines[index - 1].value or lines[index].value.istitle())
    ]


def _fill(section: Section, lines: Lines, assembly: SectionCollector) -> None:
    entries: list[Entry] = []
    blocks: list[Block] = []
    index = loose = 0
    while (index := next_text(lines, index)) < len(lines):
        end = indented_end(lines, index)
        body = lines[index + 1 : end]
        if head := _head(lines[index], section.kind, assembly):
            blocks += assembly.scan(lines[loose:index])
            entries += head.entries(assembly.scan(body), span_of(lines[index:end]))
            loose = end
        elif section.kind == "returns" and index == 0 and end == len(lines):
            # A result with no name: the type stands alone, over its description.
            named = lines[0].text if body else opening_type(lines[0].text, assembly.preset)
            if body and named:
                section.type, loose = named, 1
        index = end
    section.blocks = (*blocks, *assembly.scan(lines[loose:]))
    section.entries = tuple(entries)


def _head(line: DocstringLine, kind: SectionKind, assembly: SectionCollector) -> EntryHead | None:
    match = _HEAD.match(line.value)
    if not match or (kind == "returns" and not match["type"]) or line.value == "None":
        return None
    text = line.text
    names = _NAMES.finditer(line.value, 0, match.end("names"))
    head = EntryHead(
        tuple(EntryName(text[n.start(2) : n.end(2)], n[1].count("*")) for n in names), text
    )
    if match["type"]:
        head.brackets = text[match.start("type") :]
        head.type, head.optional = split_brackets(head.brackets, assembly.preset)
        head.optional = head.optional or _stated_default(head.brackets, assembly.preset)
    return head


def _stated_default(brackets: Text, preset: Preset) -> Text | None:
    """In this style `int, default 1` stands in the place of `int, optional`."""
    found = preset.derive(_default_pattern).search(brackets.value)
    return brackets[found.start(1) : found.end(1)] if found else None


def _default_pattern(preset: Preset) -> re.Pattern[str]:
    words = any_of(conventions(preset).default)
    return re.compile(rf"(?:^|[,，(（] *)({words})(?![A-Za-z_])", re.IGNORECASE)
