"""From the scanner's constructs to the blocks that both languages share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

from doclint.model.doc import Block, BlockKind
from doclint.model.text import Span, Text
from doclint.readers.markup.blocks import PROSE_KINDS, block_kind, paragraph
from doclint.readers.markup.rst.explicit import MODULE_DIRECTIVES, has_body
from doclint.readers.markup.rst.nodes import Node, PageLine, dedented, joined

ASIDES: dict[str, BlockKind] = {"note": "note", "warning": "warning"}
_UNSEEN = (
    *MODULE_DIRECTIVES,
    "index",
    "meta",
    "highlight",
    "default-role",
    "default-domain",
    "role",
)


def to_blocks(nodes: Sequence[Node]) -> tuple[Block, ...]:
    blocks: list[Block] = []
    index = 0
    while index < len(nodes):
        node = nodes[index]
        end = index + 1
        if node.kind == "item":
            end = _list_end(nodes, index)
            blocks.append(_list(nodes[index:end]))
        elif kind := _aside_kind(node):
            if not node.children and kind != "version":
                end = _unindented_end(nodes, end)
            blocks.append(_aside(node, kind, node.children or nodes[index + 1 : end]))
        else:
            blocks += _plain(node)
        index = end
    return tuple(blocks)


def as_prose(node: Node) -> list[Node]:
    """A lead-in or field that opens no section is the start of a paragraph."""
    first, *others = node.children or [node]
    if first is not node and first.kind == "paragraph" and first.span.line == node.span.line:
        return [prose([*node.lines, *first.lines[1:]]), *others]
    return [prose([PageLine(node.indent, node.mark or node.text)]), *node.children]


def prose(lines: Sequence[PageLine]) -> Node:
    text = joined(lines)
    return Node("paragraph", lines[0].indent, text, text.span(), lines=lines)


def _plain(node: Node) -> Sequence[Block]:
    if node.kind in ("paragraph", "heading"):
        return [paragraph(node.text)]
    if node.kind in ("lead-in", "field"):
        return to_blocks(as_prose(node))
    if node.kind == "copy-from":
        return [Block("copy-from", node.span, node.text)]
    if node.kind in ("code", "table", "formula", "other"):
        return [Block(cast(BlockKind, node.kind), node.span, dedented(node.lines), name=node.name)]
    if node.kind == "target" or node.name in _UNSEEN:
        return []
    return to_blocks(node.children) if has_body(node) else [_directive(node)]


def _directive(node: Node) -> Block:
    kind = block_kind(node.name)
    lines = list(node.lines)
    argument = node.text.value
    if kind == "formula" and argument:
        lines.insert(0, PageLine(min((i for i, t in lines if t.value), default=0), node.text))
        argument = ""
    name = node.options.get("name", "") if kind == "code" else node.name
    text = dedented(lines) if lines else node.text[len(node.text) :]
    return Block(kind, node.span, text, name=name, argument=argument, options=node.options)


def _aside_kind(node: Node) -> BlockKind | None:
    if node.kind in ("lead-in", "heading"):
        return ASIDES.get(node.name)
    kind = block_kind(node.name) if node.kind == "directive" else None
    return kind if kind in PROSE_KINDS else None


def _unindented_end(nodes: Sequence[Node], start: int) -> int:
    """A note with nothing under it was meant to hold the paragraph or list that follows."""
    if start < len(nodes) and nodes[start].kind == "item":
        return _list_end(nodes, start)
    return start + (start < len(nodes) and nodes[start].kind == "paragraph")


def _aside(node: Node, kind: BlockKind, body: Sequence[Node]) -> Block:
    children = to_blocks(body)
    span = reach(node.extent(), children)
    argument = node.text.value if node.kind == "directive" else ""
    text = _content(children, node.text)
    return Block(kind, span, text, children=children, name=node.name, argument=argument)


def _list_end(nodes: Sequence[Node], start: int) -> int:
    end = start + 1
    while end < len(nodes) and nodes[end].kind == "item" and nodes[end].name == nodes[start].name:
        end += 1
    return end


def _list(nodes: Sequence[Node]) -> Block:
    items = []
    for node in nodes:
        children = to_blocks(node.children)
        items.append(Block("item", node.extent(), _content(children, node.text), children=children))
    span, text = reach(items[0].span, items), _content(items, nodes[0].text)
    return Block("list", span, text, children=tuple(items), name=nodes[0].name)


def _content(blocks: Sequence[Block], near: Text) -> Text:
    parts = [block.text for block in blocks if block.text.path == near.path]
    if len(parts) == 1:
        return parts[0]
    return Text.join(parts, "\n") if parts else near[len(near) :]


def reach(start: Span, blocks: Sequence[Block]) -> Span:
    """From `start` to the end of the last of the blocks that stand in the same file."""
    last = next((b.span for b in reversed(blocks) if b.span.path == start.path), start)
    return start.to(last) if last.end > start.end else start
