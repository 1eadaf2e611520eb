"""Putting a page together: load its constructs, outline them, and read each API's text."""

from __future__ import annotations

from collections.abc import Callable

from doclint.files.workspace import Workspace
from doclint.model.page import Declaration, Page
from doclint.model.preset import Preset
from doclint.model.text import Text
from doclint.readers.pages.includes import Loader
from doclint.readers.pages.layout import PageHeadings, PageLayout, layout_of
from doclint.readers.pages.naming import name_from_path
from doclint.readers.pages.nodes import Node, cover, declares
from doclint.readers.pages.outline import IMPLIED_NAME, DeclaredApi, PageOutline, find_title
from doclint.readers.pages.sections import read_doc


def declare_page(
    workspace: Workspace, path: str, preset: Preset, is_page: Callable[[str], bool]
) -> Page:
    layout = layout_of(preset)
    loader = Loader(workspace, preset.derive(PageHeadings), is_page)
    nodes = loader.load(path)
    label, title = _label(nodes, layout), find_title(nodes)
    page_name = name_from_path(path, label.value if label else "", layout)
    if layout.name_from_path and title and _lacks_directive(nodes):
        nodes.insert(nodes.index(title) + 1, _implied_directive(title, page_name))
    subjects = PageOutline(nodes, page_name, loader.problems).subjects
    declarations = [_declaration(subject, preset) for subject in subjects]
    by_subject = dict(zip(map(id, subjects), declarations, strict=True))
    for subject in subjects:
        if subject.parent:
            by_subject[id(subject.parent)].members += (by_subject[id(subject)],)
    if declarations:
        declarations[0].label = label
        declarations[0].title = title.text if title else None
    problems = {(p.path, p.line): p for p in reversed(loader.problems)}
    return Page(
        path,
        tuple(declarations),
        tuple(dict.fromkeys(loader.included)),
        tuple(problems[place] for place in sorted(problems)),
    )


def _label(nodes: list[Node], layout: PageLayout) -> Text | None:
    """Of the labels above the first directive, the first that follows the convention, if any."""
    labels = []
    for node in nodes:
        if node.kind == "declaration":
            break
        if node.kind == "target":
            labels.append(node.text)
    usual = [label for label in labels if label.value.startswith(layout.label_prefix)]
    return next(iter(usual or labels), None)


def _lacks_directive(nodes: list[Node]) -> bool:
    """An overview has no parameters or result of its own."""
    if declares(nodes):
        return False
    return any(
        n.kind in ("heading", "lead-in") and n.name in ("parameters", "returns") for n in nodes
    )


def _implied_directive(title: Node, name: str) -> Node:
    word = "class" if name.rpartition(".")[2][:1].isupper() else "function"
    return Node("declaration", 0, title.text, title.span, word, options={IMPLIED_NAME: name})


def _declaration(subject: DeclaredApi, preset: Preset) -> Declaration:
    node, head = subject.node, subject.head
    names = {p.name for p in head.signature.parameters} if head.signature else set()
    return Declaration(
        name=subject.name,
        kind=subject.kind,
        head=node.text,
        directive=node.mark if node.kind == "declaration" else None,
        signature=head.signature,
        doc=read_doc(subject.body, names, preset),
        span=cover(node.span, subject.body),
        parent=subject.parent.name if subject.parent else None,
        underline=node.mark if node.kind == "heading" else None,
        signature_error=head.error,
    )
