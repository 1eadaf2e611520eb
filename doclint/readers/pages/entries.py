"""Finding the entries of a list of parameters, results or exceptions."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from doclint.model.doc import PARAMETER_SECTIONS, Block, Entry, SectionKind
from doclint.model.preset import Preset
from doclint.model.text import Span, Text
from doclint.readers.markup.entries import EntryHead, split_entry
from doclint.readers.markup.returns import is_type_name
from doclint.readers.markup.rst.blocks import prose, to_blocks
from doclint.readers.markup.rst.nodes import Node, PageLine, cover


@dataclass(slots=True)
class _Draft:
    head: EntryHead
    start: Span
    indent: int
    body: list[Node]


class EntryReader:
    """Reads the lists of one declaration, whose signature has the parameters `names`."""

    def __init__(self, preset: Preset, names: Collection[str]) -> None:
        self._preset = preset
        self._names = names
        self._heads: dict[Text, tuple[EntryHead, Text] | None] = {}

    def read(
        self, nodes: Sequence[Node], kind: SectionKind
    ) -> tuple[tuple[Block, ...], tuple[Entry, ...]]:
        """What stands outside the entries, and the entries."""
        outside: list[Node] = []
        drafts: list[_Draft] = []
        pending: list[Node] = []
        for node in self._candidates(nodes, kind):
            draft = self._draft(node, kind)
            if draft is not None:
                # What stands between two entries belongs to the first, however it is indented.
                (drafts[-1].body if drafts else outside).extend(pending)
                drafts.append(draft)
                pending = []
            elif drafts and not pending and _goes_on(node, drafts[-1], kind):
                drafts[-1].body.append(node)
            else:
                pending.append(node)
        entries = [
            entry
            for draft in drafts
            for entry in draft.head.entries(to_blocks(draft.body), cover(draft.start, draft.body))
        ]
        return to_blocks(outside) + to_blocks(pending), tuple(entries)

    def _candidates(self, nodes: Sequence[Node], kind: SectionKind) -> Iterator[Node]:
        if kind not in PARAMETER_SECTIONS:
            for node in nodes:
                yield from self._by_line(node, kind)
            return
        nested = any(child.kind == "item" for node in nodes for child in node.children)
        listed = {name for node in nodes for name in self._named(node)} if nested else set()
        for node in nodes:
            if nested and node.kind == "item":
                yield from self._with_strays(node, listed)
            else:
                yield from self._by_line(node, kind)

    def _with_strays(self, item: Node, listed: set[str]) -> Iterator[Node]:
        """An item indented too far is still an entry if it names a parameter that has no other."""
        for index, child in enumerate(item.children):
            names = self._named(child) if child.kind == "item" else []
            if names and all(name in self._names and name not in listed for name in names):
                listed.update(names)
                yield replace(item, children=item.children[:index])
                for stray in item.children[index:]:
                    yield from self._with_strays(stray, listed)
                return
        yield item

    def _named(self, node: Node) -> list[str]:
        draft = self._draft(node, "parameters")
        return [name.text.value for name in draft.head.names] if draft else []

    def _by_line(self, node: Node, kind: SectionKind) -> Iterator[Node]:
        """Entries without bullets follow each other line by line, as in a docstring."""
        if node.kind != "paragraph" or len(node.lines) == 1 or kind == "returns":
            yield node
            return
        start = 0
        for index, line in enumerate(node.lines):
            if index and line.indent <= node.indent and self._head(line.text, kind, False):
                yield prose(node.lines[start:index])
                start = index
        yield prose(node.lines[start:]) if start else node

    def _draft(self, node: Node, kind: SectionKind) -> _Draft | None:
        first, *others = node.children if node.kind == "item" and node.children else [node]
        if first.kind != "paragraph":
            return None
        found = self._head(first.text, kind, node.kind == "item")
        if found is None:
            return None
        head, rest = found
        body = [prose([PageLine(first.indent, rest)])] if rest.value else []
        start = node.span.to(first.span) if first.span.path == node.span.path else first.span
        return _Draft(head, start, node.indent, body + others)

    def _head(self, text: Text, kind: SectionKind, bulleted: bool) -> tuple[EntryHead, Text] | None:
        if text not in self._heads:
            self._heads[text] = split_entry(text, self._preset, self._names)
        found = self._heads[text]
        if found is None:
            return None
        head, rest = found
        name = head.names[0].text.value
        if kind in PARAMETER_SECTIONS:
            marked = head.separated and (bulleted or head.bold or head.brackets is not None)
            plain = name.isascii() and (marked or (bulleted and head.bold))
            return found if plain or name in self._names else None
        if kind == "returns" and not (bulleted or head.bold):
            return found if self._names_result(head) else None
        if kind == "raises" and not rest.value:
            return found
        return found if head.separated or (bulleted and head.bold) else None

    def _names_result(self, head: EntryHead) -> bool:
        """`out (Tensor)，…` names its result, while `tuple(Tensor)，…` is a type."""
        if head.separated:
            return head.brackets is not None
        typed = len(head.names) == 1 and head.type and is_type_name(head.type.value, self._preset)
        name = head.names[0].text.value
        return bool(typed) and not is_type_name(name.lower(), self._preset)


def _goes_on(node: Node, draft: _Draft, kind: SectionKind) -> bool:
    """Whether what follows the last entry is part of it, though it may lack its indent."""
    if node.indent > draft.indent:
        return True
    if kind not in PARAMETER_SECTIONS or not draft.body:
        return False
    last = draft.body[-1]
    if node.kind == "item":
        return last.kind == "item" or last.text.value.endswith((":", "："))
    return node.kind == "paragraph" and node.span.line == last.span.end_line + 1
