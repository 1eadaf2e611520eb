"""Laying out a new page in the preset's dialect."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from wcwidth import wcswidth

from doclint.config.dialect import dialect_of, fill
from doclint.editing.drafts.blocks import Lines, apart, indented
from doclint.editing.drafts.sections import WrittenSection, description, sections
from doclint.editing.drafts.translator import DraftWriter
from doclint.model.code import Definition, spelt
from doclint.model.doc import Doc
from doclint.model.preset import Preset
from doclint.readers.pages.layout import layout_of

_SHORTEST_UNDERLINE = 12
_LINK_TARGET = re.compile(r"\.\. _[^:]+: +\S")


class ApiToWrite(NamedTuple):
    name: str
    code: Definition
    doc: Doc
    writer: DraftWriter


def write_page(
    api: ApiToWrite, members: Sequence[ApiToWrite], preset: Preset, suffix: str = ""
) -> str:
    """`suffix` follows the name in the label."""
    dialect, layout = dialect_of(preset), layout_of(preset)
    label = [f".. _{layout.label_of(api.name + suffix)}:"] if layout.label_prefix else []
    title = _heading(_escaped(fill(dialect.title, api.name)), dialect.underline)
    word = {"class": "class", "function": "function", "property": "property"}.get(
        api.code.kind, "method"
    )
    directive = [f".. py:{word}:: {api.name}{_signature(api)}"]
    write = _with_headings if dialect.form == "headings" else _indented
    body, targets = write(api, members, preset), _link_targets([api, *members])
    return "\n".join(apart([label, title, directive, body, targets])) + "\n"


def _with_headings(api: ApiToWrite, members: Sequence[ApiToWrite], preset: Preset) -> Lines:
    parts = [description(api.doc, api.writer)]
    for part in sections(api.doc, api.code.signature, api.writer):
        parts += [_heading(part.heading, ":"), _body(part)]
    for group, wanted in (("methods", False), ("attributes", True)):
        chosen = [member for member in members if (member.code.kind == "property") == wanted]
        if chosen:
            parts.append(_heading(dialect_of(preset).headings[group], ":"))
        for member in chosen:
            head = _escaped(member.name.rpartition(".")[2]) + _signature(member).replace("*", "\\*")
            parts += [_heading(head, "'"), description(member.doc, member.writer)]
            for part in sections(member.doc, member.code.signature, member.writer):
                parts += [[f"**{part.heading}**"], _body(part)]
    return apart(parts)


def _body(part: WrittenSection) -> Lines:
    return indented(part.lines) if part.kind in ("parameters", "keywords") else part.lines


def _indented(api: ApiToWrite, members: Sequence[ApiToWrite], preset: Preset) -> Lines:
    parts = [description(api.doc, api.writer)]
    parts += [
        [f"{part.heading}：", *indented(part.lines)]
        for part in sections(api.doc, api.code.signature, api.writer)
    ]
    for member in members:
        parts += [_member_directive(member, preset), _indented(member, (), preset)]
    return indented(apart(parts))


def _member_directive(member: ApiToWrite, preset: Preset) -> Lines:
    name = member.name.rpartition(".")[2]
    if member.code.kind != "property":
        return [f".. py:method:: {name}{_signature(member)}"]
    if dialect_of(preset).property_option:
        return [f".. py:method:: {name}", *indented([":property:"])]
    return [f".. py:property:: {name}"]


def _link_targets(apis: Sequence[ApiToWrite]) -> Lines:
    """The docstrings' `.. _name: address` lines, which the copied prose refers to."""
    texts = [api.code.docstring.value for api in apis if api.code.docstring]
    lines = [line.strip() for text in texts for line in text.split("\n")]
    return list(dict.fromkeys(line for line in lines if _LINK_TARGET.match(line)))


def _heading(words: str, character: str) -> Lines:
    return [words, character * max(wcswidth(words), _SHORTEST_UNDERLINE)]


def _escaped(name: str) -> str:
    """A name that ends in an underscore would be a hyperlink."""
    return f"{name[:-1]}\\_" if name.endswith("_") else name


def _signature(api: ApiToWrite) -> str:
    return spelt(api.code.signature) or ("()" if api.code.kind in ("function", "method") else "")
