"""Putting a page together: load its constructs, outline them, and read each API's text."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from doclint.files.workspace import Workspace
from doclint.model.doc import PARAMETER_SECTIONS, Block, Doc
from doclint.model.page import Declaration, Page
from doclint.model.preset import Preset
from doclint.model.text import Text
from doclint.readers.markup.rst.nodes import Node, cover, declares
from doclint.readers.markup.rst.signature import DirectiveHead, name_in
from doclint.readers.pages.includes import Loader
from doclint.readers.pages.layout import PageHeadings, PageLayout, layout_of
from doclint.readers.pages.naming import PageNames, name_from_path
from doclint.readers.pages.outline import IMPLIED_NAME, DeclaredApi, PageOutline, find_title
from doclint.readers.pages.sections import read_doc
from doclint.readers.unread import refuse_traditional


def declare_page(
    workspace: Workspace, path: str, preset: Preset, is_page: Callable[[str], bool]
) -> Page:
    layout = layout_of(preset)
    loader = Loader(workspace, preset.derive(PageHeadings), is_page)
    source = workspace.text("docs", path)
    nodes = loader.load(path, source)
    label, title = _label(nodes, layout), find_title(nodes)
    page_name = name_from_path(path, label.value if label else "", layout)
    if layout.name_from_path and title and _lacks_directive(nodes):
        nodes.insert(nodes.index(title) + 1, _implied_directive(title, page_name))
    written = [name_in(node.text.value) for node in nodes if node.kind == "declaration"]
    names = PageNames(workspace, page_name, title.text.value if title else "", written)
    declarations = _declarations(PageOutline(nodes, names, loader.problems).subjects, preset)
    if declarations:
        refuse_traditional(path, source)
        declarations[0].label = label
        declarations[0].title = title.text if title else None
    problems = {(p.path, p.line): p for p in reversed(loader.problems)}
    if (
        problems
        and not declares(nodes)
        and not _is_named_for_an_api(path, page_name, label, layout)
    ):
        problems = {}
    return Page(
        path,
        tuple(declarations),
        tuple(dict.fromkeys([*loader.included, *names.consulted])),
        tuple(problems[place] for place in sorted(problems)),
    )


def _is_named_for_an_api(path: str, name: str, label: Text | None, layout: PageLayout) -> bool:
    """Such a page may declare nothing only because of its fault. Others are left to Sphinx."""
    if label and layout.label_prefix:
        return label.value == layout.label_of(name) and "overview" not in name.lower()
    file = path.rpartition("/")[2]
    marked = file.endswith(tuple(suffix for suffix in layout.suffixes if suffix[0] != "."))
    return file.count(".") > 1 or (marked and not file.lower().startswith(("index", "overview")))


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


def _declarations(subjects: list[DeclaredApi], preset: Preset) -> list[Declaration]:
    declarations = []
    first: dict[DeclaredApi, Declaration] = {}
    for subject in subjects:
        made = list(_declared_by(subject, preset))
        first[subject] = made[0]
        declarations += made
        if subject.parent:
            holder = first[subject.parent]
            holder.members += tuple(it for it in made if it.parent == holder.name)
    return declarations


def _declared_by(subject: DeclaredApi, preset: Preset) -> Iterator[Declaration]:
    """One declaration to a name. Stacked signatures of one name are its overloads."""
    node = subject.node
    forms: dict[str, list[tuple[Text, DirectiveHead]]] = {}
    for name, text, head in [(subject.name, node.text, subject.head), *subject.stacked]:
        forms.setdefault(name, []).append((text, head))
    taken = {
        name: {p.name for _, head in heads if head.signature for p in head.signature.parameters}
        for name, heads in forms.items()
    }
    everyone = set().union(*taken.values())
    doc = read_doc(subject.body, everyone, preset)
    for name, heads in forms.items():
        text, head = heads[0]
        own = (
            _share_of(doc, everyone - taken[name], name == subject.name)
            if forms.keys() - {name}
            else doc
        )
        yield Declaration(
            name=name,
            kind=subject.kind,
            head=text,
            directive=node.mark if node.kind == "declaration" else None,
            signature=None if heads[1:] else head.signature,
            doc=own,
            span=cover(node.span, subject.body),
            parent=name.rpartition(".")[0] if subject.parent else None,
            underline=node.mark if node.kind == "heading" else None,
            signature_error=head.error,
        )


def _share_of(doc: Doc, others: set[str], is_first: bool) -> Doc:
    """Of the text under stacked names, each has its own parameters, and the first has the prose."""
    sections = []
    for section in doc.sections:
        if section.kind in PARAMETER_SECTIONS:
            entries = tuple(entry for entry in section.entries if entry.name not in others)
            sections += [replace(section, entries=entries)] if entries else []
        elif is_first or section.kind != "description":
            sections.append(section)
        else:
            unread = Block("other", section.span, section.blocks[0].text, name="template")
            sections.append(replace(section, blocks=(unread,)))
    return replace(doc, sections=tuple(sections))
