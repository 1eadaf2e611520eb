"""NumPy style: underlined headings, and entries such as `axis : int, optional`."""

from __future__ import annotations

import re

from doclint.model.doc import PARAMETER_SECTIONS, Block, Entry, Section, SectionKind
from doclint.model.preset import Preset
from doclint.model.text import Text
from doclint.readers.docstrings import fields
from doclint.readers.docstrings.headings import MAIN_KINDS
from doclint.readers.docstrings.lines import (
    DocstringLine,
    Lines,
    dedented,
    indented_end,
    next_text,
    span_of,
    trimmed,
)
from doclint.readers.docstrings.sections import SectionCollector
from doclint.readers.markup.conventions import any_of, conventions
from doclint.readers.markup.entries import EntryHead, EntryName, split_brackets
from doclint.readers.markup.returns import opening_type

_UNDERLINE = re.compile(r"""([-=`:'"~^_*+#<>])\1{2,}$""")
_NAME = r"((?:\\?\*){0,2})([A-Za-z_][\w.]*)"
_NAMES = re.compile(_NAME)
_HEAD = re.compile(rf"(?P<names>{_NAME}(?:, ?{_NAME})*)(?: *:(?!\w+:`) *(?P<type>.*))?$")
_LISTING_KINDS = (*PARAMETER_SECTIONS, "returns", "raises", "attributes")


def read(lines: Lines, assembly: SectionCollector) -> None:
    """What stands outside the underlined sections may be in the other styles."""
    starts = _titles(lines)
    titles = (lines[index].value.rstrip(":") for index in starts)
    if not any(assembly.headings.section(it) or assembly.headings.remark(it) for it in titles):
        fields.read(lines, assembly)
        return
    fields.read(lines[: starts[0]], assembly)
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        cut = next((at for at in range(start + 2, end) if _leaves(lines, at, start, assembly)), end)
        _add(lines[start:cut], assembly)
        fields.read(lines[cut:end], assembly)


def _leaves(lines: Lines, index: int, title: int, assembly: SectionCollector) -> bool:
    """Whether a field, or a heading in Google's style, ends the section of `lines[title]`."""
    line = lines[index]
    if line.indent > lines[title].indent or lines[index - 1].value:
        return False
    kind = assembly.headings.section(line.value[:-1]) if line.value.endswith(":") else None
    return fields.is_field(line) or (
        kind in MAIN_KINDS and kind != "examples" and line.value[0].isupper()
    )


def _add(whole: Lines, assembly: SectionCollector) -> None:
    title, body = whole[0].text.strip(":"), trimmed(whole[2:])
    if remark := assembly.headings.remark(title.value):
        text = dedented(body) if body else title[:0]
        assembly.describe((Block(remark, span_of(whole), text, children=assembly.scan(body)),))
        return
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
        and lines[index + 1].value != "```"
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
