"""Writing blocks as reStructuredText, with their prose in the other language."""

from __future__ import annotations

from collections.abc import Iterable

from doclint.config.dialect import marks_of
from doclint.editing.drafts.translator import DraftWriter
from doclint.model.doc import Block

Lines = list[str]
INDENT = "    "


def indented(lines: Iterable[str], margin: str = INDENT) -> Lines:
    return [margin + line if line else "" for line in lines]


def apart(parts: Iterable[Lines]) -> Lines:
    """The parts that are not empty, with a blank line between each two."""
    return [line for part in parts if part for line in ("", *part)][1:]


def hanging(first: str, lines: Lines, margin: str = "  ") -> Lines:
    """`lines` with `first` before the first of them, as in a list item."""
    return [(first + lines[0]), *indented(lines[1:], margin)] if lines else [first.rstrip()]


def write_blocks(blocks: Iterable[Block], writer: DraftWriter) -> Lines:
    return apart(_block(block, writer) for block in blocks)


def _block(block: Block, writer: DraftWriter) -> Lines:
    if block.kind == "paragraph":
        return [writer.prose(block.text)]
    if block.kind == "list":
        return _list(block, writer)
    if block.kind in ("note", "warning"):
        return _directive(block.kind, "", write_blocks(block.children, writer))
    if block.kind == "version":
        return _directive(block.name, block.argument, write_blocks(block.children, writer))
    content = writer.verbatim(block.text).split("\n") if block.text.value.strip() else []
    if block.kind == "formula":
        return _directive("math", "", content) if content else []
    if block.kind == "figure":
        return _directive(block.name or "image", block.argument, content)
    if block.kind == "table":
        return _directive(block.name, block.argument, content) if block.name else content
    if block.name == "template":
        return [f"{marks_of(writer.preset).untranslated} {' '.join(content)}"]
    # Any other directive might read a file or emit raw HTML, so its content stays text.
    return _directive("code-block", _language(block), content) if content else []


def _language(block: Block) -> str:
    if block.kind != "code":
        return "text"
    return block.argument or ("python" if ">>>" in block.text.value else "text")


def _directive(name: str, argument: str, content: Lines) -> Lines:
    return apart([[f".. {name}:: {argument}".rstrip()], indented(content)])


def _list(block: Block, writer: DraftWriter) -> Lines:
    items = []
    for number, item in enumerate(block.children, 1):
        bullet = f"{number}. " if block.name == "enumerated" else "- "
        items.append(write_item(item, bullet, writer))
    return stacked(items)


def write_item(item: Block, bullet: str, writer: DraftWriter) -> Lines:
    return hanging(bullet, write_blocks(item.children, writer), " " * len(bullet))


def stacked(items: list[Lines]) -> Lines:
    """The items of a list: close together, unless one of them has several lines."""
    return apart(items) if any(len(item) > 1 for item in items) else [item[0] for item in items]
