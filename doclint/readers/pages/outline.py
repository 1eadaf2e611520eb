"""Finding the APIs that a page declares, and the text that belongs to each."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from doclint.model.code import ApiKind
from doclint.model.errors import InputError
from doclint.model.text import Text
from doclint.readers.markup.rst.explicit import DECLARED, MODULE_DIRECTIVES, has_body
from doclint.readers.markup.rst.nodes import Node, declares
from doclint.readers.markup.rst.signature import DirectiveHead, is_call, is_glossed, read_head
from doclint.readers.pages.naming import PageNames

IMPLIED_NAME = "implied name"
"""The option, which no page can write, of a directive that stands for a missing one."""

_GROUPS = ("methods", "attributes")
_METADATA = re.compile(r":[\w-]+:(?:\s(?!`)|$)")
"""A field about the whole file, such as `:orphan:`."""


@dataclass(slots=True, eq=False)
class DeclaredApi:
    """An API with the constructs that are about it."""

    name: str
    kind: ApiKind
    node: Node
    head: DirectiveHead
    parent: DeclaredApi | None = None
    body: list[Node] = field(default_factory=list)
    stacked: list[tuple[str, Text, DirectiveHead]] = field(default_factory=list)
    """The further signatures of its directive, each with the full name that it declares."""


class PageOutline:
    """Walks a page. Text belongs to the last directive or member's heading, indented or not."""

    def __init__(self, nodes: Sequence[Node], names: PageNames, problems: list[InputError]) -> None:
        self.subjects: list[DeclaredApi] = []
        self._names = names
        self._problems = problems
        self._module = ""
        self._current: DeclaredApi | None = None
        self._owner: DeclaredApi | None = None
        self._group = ""
        self._section_styles: set[str] = set()
        headings = [node for node in nodes if node.kind == "heading" and not node.name]
        self._member_styles = {_style(node) for node in headings if is_call(node.text.value)}
        self._title = find_title(nodes)
        self._before: list[Node] = []
        # On a page of several indented directives, the text between them is about none.
        self._collection = sum(n.kind == "declaration" and bool(n.children) for n in nodes) > 1
        self._walk(nodes, None)

    def _walk(self, nodes: Sequence[Node], inside: DeclaredApi | None) -> None:
        for index, node in enumerate(nodes):
            if node.kind == "declaration":
                self._declare(node, inside)
            elif node.kind == "directive" and node.name in MODULE_DIRECTIVES:
                self._module = "" if node.text.value == "None" else node.text.value
                self._collection = self._collection or node.name == "module"
            elif node.kind == "heading" and node is not self._title:
                self._heading(node, nodes[index + 1 : index + 3])
            elif node.kind == "lead-in" and node.name in _GROUPS and declares(node.children):
                self._walk(node.children, inside)
            elif node.children and declares(node.children):
                self._surface(node, inside)
            elif node is not self._title:
                self._keep(node)

    def _surface(self, node: Node, inside: DeclaredApi | None) -> None:
        """A directive that is indented too far, under a list or a note, still declares."""
        cut = next(i for i, child in enumerate(node.children) if declares([child]))
        rest, node.children = node.children[cut:], node.children[:cut]
        if node.children or not has_body(node):
            self._keep(node)
        self._walk(rest, inside)

    def _keep(self, node: Node) -> None:
        if node.kind == "target":
            return
        if self._current is not None:
            self._current.body.append(node)
        elif not self.subjects and not _METADATA.match(node.text.value):
            self._before.append(node)

    def _declare(self, node: Node, inside: DeclaredApi | None) -> None:
        implied = node.options.get(IMPLIED_NAME)
        head = DirectiveHead(implied) if implied else read_head(node.text)
        if head is None:
            reasons = "the directive names no API", "指令没有给出 API 名称"
            self._problems.append(InputError(node.span.path, node.span.line, *reasons))
            self._current = None
            return
        if self._is_another_form(node, head):
            self._walk(node.children, inside)
            return
        subject = self._subject(node, head, inside)
        for text in node.stacked:
            if other := read_head(text):
                subject.stacked.append((self._subject(node, other, inside).name, text, other))
        if not (self.subjects or self._collection or node.children):
            subject.body += self._before
        self.subjects.append(subject)
        if subject.parent is None:
            self._owner, self._group, self._section_styles = subject, "", set()
        self._current = subject
        self._walk(node.children, subject)
        if node.children and inside is not None:
            self._current = inside
        elif node.children and self._collection and subject.parent is None:
            self._current = None

    def _is_another_form(self, node: Node, head: DirectiveHead) -> bool:
        """An overload's text goes on from that of the first form, as it does in a docstring."""
        repeated = self._current is not None and self._current.head.name == head.name
        return repeated and not node.options.keys().isdisjoint(("noindex", "no-index"))

    def _subject(self, node: Node, head: DirectiveHead, inside: DeclaredApi | None) -> DeclaredApi:
        kind = DECLARED.get(node.name, "function")
        if kind == "method" and ("property" in node.options or head.prefix == "property"):
            kind = "property"
        parent = self._parent(node, head.name, kind, inside)
        own = head.name.rpartition(".")[2]
        if parent is None and inside and inside.kind == "class" and _is_inner(head.name, inside):
            holder = f"{inside.name}.{head.name.rpartition('.')[0]}"
            parent = next((it for it in self.subjects if it.name == holder), inside)
            own = own if parent is not inside else head.name
        if parent is None:
            name = self._names.qualify(head.name, node.options.get("module", self._module))
            return DeclaredApi(name, kind, node, head)
        name = f"{parent.name}.{own}"
        return DeclaredApi(name, "method" if kind == "function" else kind, node, head, parent)

    def _parent(
        self, node: Node, name: str, kind: ApiKind, inside: DeclaredApi | None
    ) -> DeclaredApi | None:
        while inside and inside.parent and inside.kind != "class":
            inside = inside.parent
        owner = inside or self._owner
        if owner is None:
            return None
        if "." in name:
            holder = name.rpartition(".")[0]
            return owner if f".{owner.name}".endswith(f".{holder}") else None
        if inside is not None or kind in ("method", "property") or node.name == "attribute":
            return owner
        unindented = not owner.node.children and not self._module
        return owner if kind == "function" and owner.kind == "class" and unindented else None

    def _heading(self, node: Node, following: Sequence[Node]) -> None:
        owner = self._owner
        after = next((n for n in following if n.kind != "target"), None)
        if not node.name and after is not None and after.kind == "declaration":
            return  # The title of the directive below it.
        if owner is None:
            self._keep(node)
        elif head := self._member_head(node, owner):
            self._add_member(node, head, owner)
        elif self._current is not None or node.name:
            if self._current is None or self._returns_to_owner(node, self._current, owner):
                self._current = owner
            if self._current is owner:
                self._group = node.name if node.name in _GROUPS else ""
                self._section_styles.add(_style(node))
            self._keep(node)

    def _member_head(self, node: Node, owner: DeclaredApi) -> DirectiveHead | None:
        head = read_head(node.text) if not node.name or node.text.value.islower() else None
        if head is None or not head.name.isascii() or (head.error and not head.called):
            return None
        if is_glossed(node.text.value) or (self._collection and self._current is None):
            return None
        if head.called:
            return head if owner.kind == "class" or self._group or not head.error else None
        grouped = self._group and _style(node) not in self._section_styles
        return head if grouped or _style(node) in self._member_styles else None

    def _add_member(self, node: Node, head: DirectiveHead, owner: DeclaredApi) -> None:
        kind: ApiKind = "method" if head.called else "attribute"
        if head.prefix == "property":
            kind = "property"
        name = f"{owner.name}.{head.name.rpartition('.')[2]}"
        self._current = DeclaredApi(name, kind, node, head, owner)
        self.subjects.append(self._current)

    def _returns_to_owner(self, node: Node, member: DeclaredApi, owner: DeclaredApi) -> bool:
        """Whether a heading after a member's is the class's again."""
        if node.name in _GROUPS:
            return True
        if _style(node) not in self._section_styles:
            return False
        if member.node.kind == "declaration":
            return bool(member.node.children)
        if _style(node) == _style(member.node):
            return False
        # Pages also give a method's sections the underline of the class's.
        if member.kind == "method" and node.name in ("parameters", "returns"):
            return False
        taken = any(n.kind == "heading" and n.name == node.name for n in owner.body)
        return not (node.name and taken)


def _is_inner(name: str, holder: DeclaredApi) -> bool:
    """Whether a dotted name inside a class starts there, as `Inner.run` does, or is a full one."""
    first = name.partition(".")[0]
    return first not in holder.name.split(".") and "." in name


def find_title(nodes: Sequence[Node]) -> Node | None:
    """The first heading, if it stands above the first directive and opens no section."""
    first = next((node for node in nodes if node.kind in ("heading", "declaration")), None)
    return (
        first
        if first and first.kind == "heading" and not (first.name and not first.text.value.islower())
        else None
    )


def _style(heading: Node) -> str:
    return heading.mark.value[0].replace("：", ":") if heading.mark else ""
