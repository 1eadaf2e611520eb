"""The APIs that a Markdown page declares, by headings or by MyST's directives."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from doclint.files.workspace import Workspace
from doclint.model.code import ApiKind
from doclint.model.doc import HEADING, Block, Doc
from doclint.model.page import Declaration, Page
from doclint.model.preset import Preset
from doclint.model.text import Text
from doclint.readers.docstrings.reader import parse
from doclint.readers.markdown_pages.sections import plain_of, read_doc, topic_of
from doclint.readers.markup.markdown.blocks import read_markdown
from doclint.readers.markup.rst.explicit import DECLARED, MODULE_DIRECTIVES
from doclint.readers.markup.rst.signature import DirectiveHead, read_head
from doclint.readers.pages.layout import layout_of
from doclint.readers.pages.naming import PageNames, name_from_path
from doclint.readers.unread import refuse_traditional

_FIELD = re.compile(r"^ *:(?:param|returns?|raises)\b", re.MULTILINE)
_DEFINITION_END = re.compile(r"\)(?: *->[^:\n]+)?(?=:?[ \t]*$)", re.MULTILINE)


class _Subject(NamedTuple):
    """What a heading or a directive declares."""

    name: str
    """As it is written."""
    start: Block
    written: Text
    head: DirectiveHead
    body: Sequence[Block]
    """Without its members."""
    members: Sequence[_Subject]
    module: str


def declare_page(workspace: Workspace, path: str, preset: Preset) -> Page:
    """A heading must name what the source has, with a full signature, parameters or a result."""
    source = workspace.text("docs", path)
    blocks = read_markdown(Text.at(source, "zh", path))
    subjects = list(_subjects(blocks, preset))
    title = next((plain_of(it).value for it in blocks if it.name == HEADING), "")
    page_name = name_from_path(f"{path.rpartition('.')[0]}.rst", "", layout_of(preset))
    names = PageNames(workspace, page_name, title, [it.name for it in subjects])
    declarations: list[Declaration] = []
    for subject in subjects:
        name: str | None = names.qualify(subject.name, subject.module)
        is_plain = subject.head.signature and "." in subject.name
        if subject.start.name == HEADING and not (is_plain or _has_sections(subject, preset)):
            continue
        if subject.start.name == HEADING and not names.is_in_source(name or ""):
            name = names.search(subject.name)
        if name:
            holder = name.rpartition(".")[0]
            parent = holder if holder.rpartition(".")[2][:1].isupper() else None
            declarations += _declarations(subject, name, parent, preset)
    if declarations:
        refuse_traditional(path, source)
    return Page(path, tuple(declarations), tuple(dict.fromkeys(names.consulted)), markup="markdown")


def _has_sections(subject: _Subject, preset: Preset) -> bool:
    kinds = {section.kind for section in _doc(subject, preset).sections}
    return bool(kinds & {"parameters", "returns"}) or any(
        _has_sections(member, preset) for member in subject.members
    )


def _subjects(blocks: Sequence[Block], preset: Preset) -> Iterator[_Subject]:
    at, module = 0, ""
    while at < len(blocks):
        block, directive = blocks[at], blocks[at].name.removeprefix("py:")
        at += 1
        if block.kind == "other" and directive in MODULE_DIRECTIVES:
            module = block.argument
        elif block.kind == "other" and directive in DECLARED:
            line, column = block.span.line, int(block.options["column"])
            written = Text.at(block.argument, "zh", block.span.path, line, column)
            if head := read_head(written):
                inside = read_markdown(block.text)
                yield _subject(head.name, block, (written, head), inside, module, preset)
        elif block.name == HEADING:
            end = _section_end(blocks, at, block.argument, preset)
            subject = _under_heading(block, blocks[at:end], module, preset)
            # A function with others under it is the title of a group.
            if subject and (_is_class(subject) or not subject.members):
                yield subject
                at = end


def _section_end(blocks: Sequence[Block], start: int, level: str, preset: Preset) -> int:
    """A heading such as `参数` belongs to the API above it, whatever its level."""
    for at in range(start, len(blocks)):
        block = blocks[at]
        if block.name == HEADING and block.argument <= level and not topic_of(block, preset):
            return at
    return len(blocks)


def _under_heading(
    heading: Block, below: Sequence[Block], module: str, preset: Preset
) -> _Subject | None:
    """The signature stands in the heading, or in a code block right under it."""
    written = plain_of(heading)
    head = read_head(written)
    if head is None or not head.name.isascii() or head.error:
        return None
    lead_in = bool(below) and below[0].text.value.rstrip("*").endswith((":", "："))
    at = int(lead_in and below[0].kind == "paragraph")
    if below[at:] and (fenced := _fenced_signature(below[at], head.name.rpartition(".")[2])):
        name = max(head.name, fenced[1].name, key=len)
        return _subject(name, heading, fenced, below[at + 1 :], module, preset)
    if head.signature and not head.signature.parameters:
        head = head._replace(signature=None)  # `load()` only says that it is a function.
    is_declared = head.called or head.prefix
    return (
        _subject(head.name, heading, (written, head), below, module, preset)
        if is_declared
        else None
    )


def _fenced_signature(block: Block, name: str) -> tuple[Text, DirectiveHead] | None:
    end = _DEFINITION_END.search(block.text.value) if block.kind == "code" else None
    if end is None or block.text.value[end.end() :].strip(":. \n"):
        return None
    written = block.text[: end.end()].strip()
    head = read_head(written)
    return (written, head) if head and head.signature and head.name.endswith(name) else None


def _subject(
    name: str,
    start: Block,
    signature: tuple[Text, DirectiveHead],
    below: Sequence[Block],
    module: str,
    preset: Preset,
) -> _Subject:
    members = list(_subjects(below, preset))
    body = below[: below.index(members[0].start)] if members else below
    return _Subject(name, start, *signature, body, members, module)


def _declarations(
    subject: _Subject, name: str, parent: str | None, preset: Preset
) -> Iterator[Declaration]:
    start, is_class = subject.start, _is_class(subject)
    kind: ApiKind = "class" if is_class else "method" if parent else "function"
    below = [
        list(_declarations(it, _member_name(it.name, name), name if is_class else None, preset))
        for it in subject.members
    ]
    yield Declaration(
        name=name,
        kind=DECLARED.get(start.name.removeprefix("py:"), kind),
        head=subject.written,
        directive=None,
        signature=subject.head.signature,
        doc=_doc(subject, preset),
        span=start.span.to(max([subject.written.span(), *(it.span for it in subject.body)])),
        parent=parent,
        signature_error=subject.head.error,
        markup="markdown",
        members=tuple(own[0] for own in below if is_class),
    )
    yield from (declaration for own in below for declaration in own)


def _is_class(subject: _Subject) -> bool:
    return subject.head.prefix == "class" or subject.name.rpartition(".")[2][:1].isupper()


def _member_name(written: str, holder: str) -> str:
    is_whole = written.partition(".")[0] == holder.partition(".")[0]
    return written if is_whole else f"{holder}.{written.rpartition('.')[2]}"


def _doc(subject: _Subject, preset: Preset) -> Doc:
    """A directive may hold Sphinx's field lists, as a docstring does."""
    text = subject.start.text
    if subject.start.name == HEADING or not _FIELD.search(text.value):
        return read_doc(subject.body, preset)
    lines = text.lines()
    own = [
        line
        for line in lines
        if not subject.members or line.position(0)[0] < subject.members[0].start.span.line
    ]
    return parse(Text.join(own or lines[:1], "\n"), preset)
