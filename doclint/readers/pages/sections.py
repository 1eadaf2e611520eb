"""Dividing the text of one declaration into its sections."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import cast

from doclint.model.doc import Doc, Section, SectionKind
from doclint.model.preset import Preset
from doclint.model.text import Span, Text
from doclint.readers.markup.returns import returned_type
from doclint.readers.markup.rst.blocks import ASIDES, as_prose, prose, to_blocks
from doclint.readers.markup.rst.nodes import Node, cover
from doclint.readers.pages.entries import EntryReader
from doclint.readers.pages.fields import ENTRY_FIELDS, field_entries
from doclint.readers.pages.layout import PageHeadings

_LISTS = ("parameters", "keywords", "returns", "raises", "shape", "attributes")
_CORE = ("parameters", "keywords", "returns", "return_type", "raises")


@dataclass(slots=True)
class _Part:
    topic: str
    opener: Node | None
    nodes: list[Node] = field(default_factory=list)
    fields: list[Node] = field(default_factory=list)


def read_doc(nodes: Sequence[Node], parameters: Collection[str], preset: Preset) -> Doc:
    """`parameters` are the names in the declaration's signature."""
    parts = _Divider(_written(nodes, preset)).parts
    types = [node for node in nodes if node.kind == "field" and node.name == "type"]
    reader = EntryReader(preset, parameters)
    sections = [
        _section(part, reader, types, preset)
        for part in parts
        if part.topic != "return_type" and (part.nodes or part.fields or part.topic in _CORE)
    ]
    for part in parts:
        if part.topic == "return_type" and part.nodes:
            _add_return_type(sections, part, preset)
    sections = [s for s in sections if s.blocks or s.entries or s.title]
    if not sections:
        return Doc("zh")
    return Doc("zh", cover(nodes[0].span, nodes), tuple(sections))


def _written(nodes: Sequence[Node], preset: Preset) -> Sequence[Node]:
    """Without a line such as `基类：Module` at the top, which autodoc adds to the English."""
    generated = preset.derive(PageHeadings).generated
    for at, node in enumerate(nodes[:2]):
        if (
            node.kind == "paragraph"
            and node.lines
            and generated.fullmatch(node.lines[0].text.value)
        ):
            rest = [prose(node.lines[1:])] if node.lines[1:] else []
            return [*nodes[:at], *rest, *nodes[at + 1 :]]
    return nodes


class _Divider:
    """Hands each construct to the part that is open where it stands."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        self._underlined = {n.name for n in nodes if n.kind == "heading" and n.name not in ASIDES}
        self._description = self._current = _Part("description", None)
        self._by_field: dict[str, _Part] = {}
        self.parts = [self._description]
        for node in nodes:
            self._place(node)

    def _place(self, node: Node) -> None:
        if node.kind == "heading":
            self._heading(node)
        elif node.kind == "field":
            self._field(node)
        elif node.kind != "lead-in" or node.name in ASIDES:
            self._current.nodes.append(node)
        elif self._opens_section(node):
            self._lead_in(node)
        else:
            self._current.nodes += as_prose(node)

    def _heading(self, node: Node) -> None:
        if node.name in ASIDES:
            aside = replace(node, children=[])
            self._description.nodes.append(aside)
            self._current = _Part(node.name, node, aside.children)
        else:
            self._current = self._open(node)

    def _opens_section(self, node: Node) -> bool:
        """Among underlined headings, `输入：` or `示例：` only leads into a formula or a list."""
        if node.name in self._underlined:
            return False
        if node.name in _CORE or _is_bold(node) or not self._underlined - {""}:
            return True
        opener = self._current.opener
        return opener is not None and opener.name == "parameters" and node.indent <= opener.indent

    def _lead_in(self, node: Node) -> None:
        part = self._open(node)
        outer, self._current = self._current, part
        for child in node.children:
            if child.kind == "lead-in" and child.name not in (*_CORE, *ASIDES):
                self._current.nodes += as_prose(child)
            else:
                self._place(child)
        if node.children and not _is_bold(node):
            self._current = (
                outer if outer.opener and outer.opener.kind == "heading" else self._description
            )

    def _field(self, node: Node) -> None:
        if node.name == "type":
            return
        if node.name not in self._by_field:
            self._by_field[node.name] = self._open(node)
        part = self._by_field[node.name]
        if node.name in ENTRY_FIELDS and node.text.value:
            part.fields.append(node)
        else:
            part.nodes += node.children

    def _open(self, node: Node) -> _Part:
        self.parts.append(_Part(node.name if node.name not in ("", "methods") else "other", node))
        return self.parts[-1]


def _is_bold(node: Node) -> bool:
    return node.mark is not None and node.mark.value.startswith("**")


def _title(part: _Part) -> Text | None:
    if part.opener is None:
        return None
    return part.opener.mark if part.opener.kind == "field" else part.opener.text


def _span(part: _Part) -> Span:
    start = (part.opener or part.nodes[0]).span
    return cover(cover(start, part.nodes), part.fields)


def _section(part: _Part, reader: EntryReader, types: list[Node], preset: Preset) -> Section:
    kind = cast(SectionKind, part.topic)
    blocks, entries = (
        reader.read(part.nodes, kind) if kind in _LISTS else (to_blocks(part.nodes), ())
    )
    entries += tuple(field_entries(part.fields, types, preset)) if part.fields else ()
    named = returned_type(blocks, entries, preset) if kind == "returns" else None
    return Section(kind, _title(part), _span(part), blocks, entries, named)


def _add_return_type(sections: list[Section], part: _Part, preset: Preset) -> None:
    """`返回类型` is no section of its own: it names the type of the result."""
    blocks = to_blocks(part.nodes)
    returns = next((section for section in sections if section.kind == "returns"), None)
    if returns is None:
        returns = Section("returns", _title(part), _span(part))
        sections.append(returns)
    first = blocks[0].sentences[0].plain.strip("。. ") if blocks and blocks[0].sentences else None
    if first and first.value.isascii() and len(blocks[0].sentences) == 1:
        returns.type = first
        blocks = blocks[1:]
    else:
        returns.type = returned_type(blocks, (), preset) or returns.type
    returns.blocks += blocks
    span = _span(part)
    if span.path == returns.span.path and span.end > returns.span.end:
        returns.span = returns.span.to(span)
