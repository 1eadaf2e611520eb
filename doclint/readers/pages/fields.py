"""Field lists: `:param int x:`, `:type x:`, `:returns:`, `:rtype:`, `:raises E:`."""

from __future__ import annotations

from collections.abc import Sequence

from doclint.model.doc import Entry
from doclint.model.preset import Preset
from doclint.model.text import Text
from doclint.readers.markup.entries import split_brackets
from doclint.readers.markup.rst.blocks import to_blocks
from doclint.readers.markup.rst.nodes import Node

ENTRY_FIELDS = ("parameters", "keywords", "attributes", "raises")


def field_entries(fields: Sequence[Node], types: Sequence[Node], preset: Preset) -> list[Entry]:
    """The entries of fields that name something, with the types that `:type x:` fields give."""
    typed = {_bare(node.text.value): node.children[0].text for node in types if node.children}
    entries = []
    for node in fields:
        cut = 0 if node.name == "raises" else node.text.value.rfind(" ") + 1
        written = node.text[cut:]
        name = _bare(written.value)
        brackets = node.text[:cut].strip() if cut else typed.get(name)
        type_, optional = split_brackets(brackets, preset) if brackets else (None, None)
        entries.append(
            Entry(
                name=name,
                name_text=written.strip("\\*`"),
                head=_head(node),
                brackets=brackets,
                type=type_,
                optional=optional,
                blocks=to_blocks(node.children),
                span=node.extent(),
                stars=written.value.count("*"),
            )
        )
    return entries


def _bare(name: str) -> str:
    return name.replace("\\", "").strip("*`")


def _head(node: Node) -> Text:
    return node.mark[:-1] if node.mark else node.text
