"""Google style as it is really written: `Args:` and its kin, with entries indented under them."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import NamedTuple

from doclint.languages.characters import HAN
from doclint.model.doc import PARAMETER_SECTIONS, Section, SectionKind
from doclint.model.text import Text
from doclint.readers.docstrings.google_entries import is_parameter, read_entries
from doclint.readers.docstrings.headings import MAIN_KINDS
from doclint.readers.docstrings.lines import (
    DocstringLine,
    Lines,
    indented_end,
    next_text,
    span_of,
    trimmed,
)
from doclint.readers.docstrings.sections import SectionCollector
from doclint.readers.markup.rst.constructs import DIRECTIVE

_HEADING = re.compile(
    rf"\*{{0,2}}(?P<title>[A-Za-z]+(?: [A-Za-z]+){{0,2}}|[{HAN}]{{2,8}})(?: ?\d+)?\*{{0,2}}"
    r"(?: ?[(（](?P<type>[^:]{1,80})[)）])?(?: ?(?P<colon>[:：]+)(?!\w+:`)(?:\*\*(?!\w))?|$)"
)
_REMARK = re.compile(
    rf"\*{{0,2}}([A-Za-z]{{3,12}}|[{HAN}]{{1,4}})(?:\(\w+\))?\*{{0,2}} ?[:：]+(?!\w+:`)"
)
_TITLE = re.compile(r"[A-Z][^:.,>=]{3,60}:")
"""The title of a part that no preset lists, such as `About the data:`."""
_AFTER_EXAMPLES = re.compile(r"\.\. (?:note|warning|(?:py:)?(?:function|method)::)")
"""A remark, or the signature of an overload."""


class _Heading(NamedTuple):
    kind: SectionKind
    title: Text
    type: Text | None
    rest: DocstringLine
    """What follows the colon on the same line."""


def read(lines: Lines, assembly: SectionCollector) -> None:
    margin = lines[0].indent
    index = 0
    while index < len(lines):
        start, heading = _next_heading(lines, index, margin, assembly)
        if index < start:
            assembly.describe(assembly.scan(lines[index:start]))
        if heading is None:
            break
        index = _section_end(lines, start, heading.kind, assembly)
        _add(heading, lines[start:index], assembly)


def _heading(
    line: DocstringLine, assembly: SectionCollector, *, may_be_entry: bool
) -> _Heading | None:
    match = _HEADING.match(line.value) if line.value else None
    if not match:
        return None
    title, alone = match["title"], match.end() == len(line.value)
    kind = assembly.headings.section(title)
    if not kind and alone and match["colon"] and title[0].isupper():
        kind = assembly.headings.misspelt(title)
        if title.istitle() and assembly.headings.section(title.split()[-1]) in PARAMETER_SECTIONS:
            kind = "other"
    if not kind or (title in assembly.names and (may_be_entry or not alone)):
        return None
    if kind == "references" and not alone:
        # `Reference: a paper` is a sentence, as it is on the pages.
        return None
    if not (alone or title.isascii() or kind in MAIN_KINDS):
        return None
    sure = alone and kind in MAIN_KINDS
    if not sure and (title[0].islower() or not match["colon"]):
        return None
    if (title[0].islower() and not match["colon"]) or (match["type"] and kind == "parameters"):
        return None
    named = line.part(*match.span("type")) if match["type"] and kind == "returns" else None
    return _Heading(kind, line.part(*match.span("title")), named, line.after(match.end()))


def _is_plain(heading: _Heading) -> bool:
    """Whether it is a heading even where it is indented too far."""
    is_title = not heading.title.value[0].islower()
    return heading.kind in MAIN_KINDS and not heading.rest.value and is_title


def _next_heading(
    lines: Lines, index: int, margin: int, assembly: SectionCollector
) -> tuple[int, _Heading | None]:
    while index < len(lines):
        line = lines[index]
        if heading := _heading(line, assembly, may_be_entry=line.indent > margin):
            apart = index == 0 or lines[index - 1].value[-1:] in ("", ".", "。")
            if line.indent <= margin and (apart or not heading.rest.value):
                return index, heading
            if _is_plain(heading) and heading.title.value != "Example":
                return index, heading
        index = _past_directive(lines, index)
    return len(lines), None


def _past_directive(lines: Lines, index: int) -> int:
    """The next line to look at: headings inside code, formulas and notes are no headings."""
    return indented_end(lines, index) if DIRECTIVE.match(lines[index].value) else index + 1


def _section_end(lines: Lines, start: int, kind: SectionKind, assembly: SectionCollector) -> int:
    outer = lines[start].indent
    index = next_text(lines, start + 1)
    inner = lines[index].indent if index < len(lines) else outer
    while index < len(lines):
        line = lines[index]
        if line.value and line.indent <= max(inner, outer):
            outside = line.indent <= outer or line.indent < inner
            listed = kind in PARAMETER_SECTIONS or line.indent > outer
            heading = _heading(line, assembly, may_be_entry=listed)
            if heading and (outside or (_is_plain(heading) and heading.kind != kind)):
                break
            if line.indent <= outer and _leaves(lines, index, kind, inner > outer, assembly):
                break
        index = _past_directive(lines, index)
    return index


def _leaves(
    lines: Lines, index: int, kind: SectionKind, indented: bool, assembly: SectionCollector
) -> bool:
    """Whether a line that is level with the heading returns to the description."""
    line = lines[index]
    remark = _REMARK.match(line.value)
    if remark and assembly.headings.remark(remark[1]) and remark[1] not in assembly.names:
        return True
    if kind == "examples":
        is_title = indented and not lines[index - 1].value and _TITLE.fullmatch(line.value)
        return bool(is_title) or bool(_AFTER_EXAMPLES.match(line.value))
    if kind in PARAMETER_SECTIONS and is_parameter(line, assembly):
        return False
    return indented and not lines[index - 1].value


def _add(heading: _Heading, whole: Lines, assembly: SectionCollector) -> None:
    body = trimmed(whole[1:])
    if heading.rest.value:
        indent = body[0].indent if body else heading.rest.indent
        body = trimmed([replace(heading.rest, indent=indent), *whole[1:]])
    blocks, entries = read_entries(body, heading.kind, assembly)
    section = Section(heading.kind, heading.title, span_of(whole), blocks, entries, heading.type)
    if body and heading.title.value.lower() in assembly.headings.return_type:
        section.type = body[0].text.strip(". ")
        section.blocks, section.entries = assembly.scan(body[1:]), ()
        last = assembly.last()
        if last and _describes_result(last, assembly) and not section.blocks:
            last.type, last.span = section.type, last.span.to(section.span)
            return
    assembly.add(section)


def _describes_result(section: Section, assembly: SectionCollector) -> bool:
    title = str(section.title).lower()
    return section.kind == "returns" and title not in assembly.headings.return_type
