"""Sphinx's field lists: `:param int axis:`, `:type axis:`, `:returns:`, `:rtype:`, `:raises:`."""

from __future__ import annotations

import re
from typing import NamedTuple

from doclint.languages.characters import is_wide, unwrap
from doclint.model.doc import Entry, Section, SectionKind
from doclint.model.text import Text
from doclint.readers.docstrings import google
from doclint.readers.docstrings.lines import (
    DocstringLine,
    Lines,
    dedented,
    indented_end,
    span_of,
    trimmed,
)
from doclint.readers.docstrings.sections import SectionCollector
from doclint.readers.markup.entries import EntryHead, EntryName, split_brackets

_TAGS: dict[SectionKind, str] = {
    "parameters": "param parameter arg argument type paramtype",
    "keywords": "key keyword kwarg kwparam kwtype",
    "returns": "return returns yield yields rtype ytype",
    "raises": "raise raises except exception",
    "attributes": "var ivar cvar vartype",
}
_KINDS = {tag: kind for kind, tags in _TAGS.items() for tag in tags.split()}
_TYPE_TAGS = frozenset({"type", "paramtype", "kwtype", "vartype", "rtype", "ytype"})
_FIELD = re.compile(rf":({'|'.join(_KINDS)})\b(?: +((?::\w+:`[^`]*`|[^:]){{1,200}}))?:(?!`)")
_STARRED = r"((?:\\{0,2}\*){0,2})([\w.]+)"
_NAME = re.compile(rf"(?<!\S){_STARRED}(?: ?\((.*)\))? *$")
_EARLIER_NAME = re.compile(rf"(?<!\S){_STARRED}, *$")


class _Field(NamedTuple):
    tag: str
    argument: Text | None
    head: Text
    whole: Lines
    body: Lines

    def content(self) -> Text | None:
        return unwrap(dedented(self.body)).strip(". ") if self.body else None


def is_field(line: DocstringLine) -> bool:
    return bool(_FIELD.match(line.value))


def read(lines: Lines, assembly: SectionCollector) -> None:
    groups: dict[SectionKind, list[_Field]] = {}
    index = loose = 0
    while index < len(lines):
        match = _FIELD.match(lines[index].value)
        if not match or not (match[2] or _KINDS[match[1]] in ("returns", "raises")):
            index += 1
            continue
        _read_other(lines[loose:index], assembly)
        end = _field_end(lines, index)
        groups.setdefault(_KINDS[match[1]], []).append(_field(match, lines[index:end]))
        index = loose = end
    types = {
        _name_of(field): field
        for fields in groups.values()
        for field in fields
        if field.tag in _TYPE_TAGS and field.argument
    }
    for kind, fields in groups.items():
        assembly.add(_section(kind, fields, types, assembly))
    _read_other(lines[loose:], assembly)


def _read_other(lines: Lines, assembly: SectionCollector) -> None:
    """Around the fields stand the description and, often, Google-style examples and notes."""
    if lines := trimmed(lines):
        google.read(lines, assembly)


def _field_end(lines: Lines, index: int) -> int:
    end = indented_end(lines, index)
    while end < len(lines) and _goes_on(lines[end - 1].value, lines[end].value):
        end = indented_end(lines, end)
    return end


def _goes_on(above: str, line: str) -> bool:
    """Whether a line that lacks its indent finishes the sentence above it."""
    return line[:1].islower() or (is_wide(line[:1]) and is_wide(above[-1]) and above[-1] != "。")


def _field(match: re.Match[str], whole: Lines) -> _Field:
    line: DocstringLine = whole[0]
    argument = line.text[match.start(2) : match.end(2)].strip() if match[2] else None
    body = trimmed([line.after(match.end()), *whole[1:]])
    return _Field(match[1], argument, line.text[: match.end() - 1], whole, body)


def _name_of(field: _Field) -> str:
    name = _NAME.search(field.argument.value) if field.argument else None
    return name[2] if name else ""


def _section(
    kind: SectionKind, fields: list[_Field], types: dict[str, _Field], assembly: SectionCollector
) -> Section:
    span = span_of(fields[0].whole).to(span_of(fields[-1].whole))
    section = Section(kind, fields[0].head[1 : len(fields[0].tag) + 1], span)
    entries: list[Entry] = []
    described = {_name_of(field) for field in fields if field.tag not in _TYPE_TAGS}
    for field in fields:
        if field.tag in _TYPE_TAGS and kind == "returns" and not section.type:
            section.type = field.content()
        elif types.get(_name_of(field)) is field:
            # A name may be given a type and no description.
            if _name_of(field) not in described and (head := _head(field, types, assembly)):
                entries += head.entries((), span_of(field.whole))
        elif (
            kind != "returns"
            and field.tag not in _TYPE_TAGS
            and (head := _head(field, types, assembly))
        ):
            entries += head.entries(assembly.scan(field.body), span_of(field.whole))
        else:
            section.blocks += assembly.scan(field.body)
    section.entries = tuple(entries)
    return section


def _head(field: _Field, types: dict[str, _Field], assembly: SectionCollector) -> EntryHead | None:
    argument = field.argument
    name = _NAME.search(argument.value) if argument else None
    if not argument or not name:
        return None
    found = [name]
    while (earlier := _EARLIER_NAME.search(argument.value, 0, found[0].start())) and (
        earlier[2] in assembly.names
    ):
        found.insert(0, earlier)
    names = (EntryName(argument[it.start(2) : it.end(2)], it[1].count("*")) for it in found)
    head = EntryHead(tuple(names), field.head)
    if name[2] in types:
        head.brackets = types[name[2]].content()
    elif name[3]:
        head.brackets = argument[name.start(3) : name.end(3)]
    elif found[0].start():
        head.brackets = argument[: found[0].start()].strip()
    if head.brackets:
        head.type, head.optional = split_brackets(head.brackets, assembly.preset)
    return head
