"""A guide's page as a `Doc`, with a section to each heading."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from doclint.model.doc import HEADING, Block, Doc, Section
from doclint.model.errors import InputError
from doclint.model.preset import Preset
from doclint.model.text import Side, Text
from doclint.readers.markup.blocks import paragraph


def read_guide(source: str, side: Side, path: str, preset: Preset) -> Doc:
    """A section's first block is its heading, with the level as its argument."""
    if path.endswith(".rst"):
        blocks = list(_rst_blocks(source, side, path, preset))
    else:
        from doclint.readers.markup.markdown.blocks import read_markdown

        blocks = read_markdown(Text.at(source, side, path))
    groups: list[list[Block]] = []
    for block in blocks:
        if block.name == HEADING or not groups:
            groups.append([])
        groups[-1].append(block)
    sections = tuple(map(_section, groups))
    return Doc(side, sections[0].span.to(sections[-1].span), sections) if sections else Doc(side)


def _section(blocks: Sequence[Block]) -> Section:
    first = blocks[0]
    title = (
        Text.join([it.plain for it in first.sentences], " ")
        if first.name == HEADING and first.sentences
        else None
    )
    return Section("other", title, first.span.to(max(it.span for it in blocks)), tuple(blocks))


def _rst_blocks(source: str, side: Side, path: str, preset: Preset) -> Iterator[Block]:
    from doclint.readers.markup.rst.blocks import to_blocks
    from doclint.readers.markup.rst.nodes import split_lines
    from doclint.readers.markup.rst.scanner import scan
    from doclint.readers.pages.layout import PageHeadings

    nodes = scan(
        split_lines(source, path, side=side), preset.derive(PageHeadings), list[InputError]()
    )
    levels: dict[str, int] = {}
    start = 0
    for at, node in enumerate(nodes):
        if node.kind == "heading":
            yield from to_blocks(nodes[start:at])
            level = levels.setdefault(node.mark.value[:1] if node.mark else "", len(levels) + 1)
            yield replace(paragraph(node.text), name=HEADING, argument=str(level))
            yield from to_blocks(node.children)
            start = at + 1
    yield from to_blocks(nodes[start:])
