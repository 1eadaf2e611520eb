"""The text of one API on a Markdown page, as sections and entries."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import cast, get_args

from doclint.languages.characters import HAN
from doclint.model.doc import HEADING, PARAMETER_SECTIONS, Block, Doc, Entry, Section, SectionKind
from doclint.model.preset import Preset
from doclint.model.text import Text
from doclint.readers.markup.entries import EntryHead, split_brackets, split_entry
from doclint.readers.markup.markdown.inline import paragraph_blocks
from doclint.readers.markup.returns import returned_type
from doclint.readers.pages.layout import PageHeadings

_LEAD_IN = re.compile(r"\**([^*:：\n]{1,24}?)(?:\**[:：]\**|\*\*$)\s*")
_DESCRIBED_KEY = re.compile(rf"""\[?\{{\s*["']\w+["'] *[:：] *[{HAN}]""")
_AS_PROSE = str.maketrans("\"'{}[]", "``    ")
_RESULT = re.compile("返回|输出")
_LISTING = (*PARAMETER_SECTIONS, "raises", "attributes")
_EMPTY_CELL = frozenset(["", "-", "--", "—", "/", "无", "必填", "必选"])


@dataclass(frozen=True)
class _Columns:
    """See `generic/layout.toml`."""

    type: tuple[str, ...]
    default: tuple[str, ...]
    description: tuple[str, ...]


def plain_of(block: Block) -> Text:
    parts = [sentence.plain for sentence in block.sentences]
    return Text.join(parts, " ") if parts else block.text


def topic_of(block: Block, preset: Preset) -> str | None:
    """That of a heading, or of the words such as `**参数**：` that a paragraph starts with."""
    if block.name == HEADING:
        return preset.derive(PageHeadings).heading(plain_of(block).value)
    lead_in = _LEAD_IN.match(block.text.value) if block.kind == "paragraph" else None
    return preset.derive(PageHeadings).heading(lead_in[1]) if lead_in else None


def read_doc(blocks: Sequence[Block], preset: Preset) -> Doc:
    groups: list[tuple[SectionKind, Block | None, list[Block]]] = [("description", None, [])]
    for block in blocks:
        topic = topic_of(block, preset)
        if topic in get_args(SectionKind):
            groups.append((cast(SectionKind, topic), block, _after_lead_in(block)))
        elif block.kind == "table" and len(groups) == 1 and _table_entries(block, preset):
            groups.append(("parameters", None, [block]))
        elif _starts_result(block, *groups[-1]):
            groups.append(("returns", None, [block]))
        elif topic != "methods":
            groups[-1][2].append(block)
    sections = tuple(_section(*group, preset) for group in groups if group[1] or group[2])
    return Doc("zh", sections[0].span.to(sections[-1].span), sections) if sections else Doc("zh")


def _starts_result(block: Block, kind: SectionKind, _: Block | None, above: list[Block]) -> bool:
    """Many pages describe the result under the list of parameters, with no heading."""
    is_listed = kind == "parameters" and any(it.kind in ("table", "list") for it in above)
    return is_listed and any(_RESULT.search(it.plain.value) for it in block.sentences[:1])


def _after_lead_in(block: Block) -> list[Block]:
    lead_in = None if block.name == HEADING else _LEAD_IN.match(block.text.value)
    return list(paragraph_blocks(block.text[lead_in.end() :], {})) if lead_in else []


def _section(kind: SectionKind, title: Block | None, body: list[Block], preset: Preset) -> Section:
    whole = [title, *body] if title else body
    section = Section(kind, plain_of(title) if title else None, whole[0].span.to(whole[-1].span))
    for block in body:
        entries = _entries(block, preset) if kind in _LISTING else []
        section.entries += tuple(entries)
        section.blocks += () if entries else (block,)
    if kind == "returns":
        section.blocks = tuple(it for block in section.blocks for it in _described_keys(block))
        section.type = returned_type(section.blocks, (), preset)
    return section


def _described_keys(block: Block) -> Iterator[Block]:
    """A dict whose values are Chinese is prose about its keys, though it is set as code."""
    text = block.text.strip()
    if block.kind == "code" and _DESCRIBED_KEY.match(text.value):
        yield from paragraph_blocks(text.reading(text.value.translate(_AS_PROSE)), {})
    else:
        yield block


def _entries(block: Block, preset: Preset) -> list[Entry]:
    if block.kind == "table":
        return _table_entries(block, preset)
    items = block.children if block.kind == "list" else ()
    return [entry for item in items for entry in _item_entries(item, preset)]


def _item_entries(item: Block, preset: Preset) -> Iterator[Entry]:
    if item.children and (split := split_entry(item.children[0].text, preset)):
        head, rest = split
        yield from head.entries((*paragraph_blocks(rest, {}), *item.children[1:]), item.span)


def _table_entries(table: Block, preset: Preset) -> list[Entry]:
    """None unless a column holds descriptions. The first holds the names."""
    header, *rows = table.children
    titles = [cell.text.strip("* ") for cell in header.children]
    columns = {
        role: at
        for role, words in vars(preset.table("columns", _Columns)).items()
        for at, title in enumerate(titles)
        if at and title.value in words
    }
    entries = []
    for row in rows if "description" in columns else ():
        cells = {role: row.children[at] for role, at in columns.items()}
        cells = {role: it for role, it in cells.items() if it.text.value not in _EMPTY_CELL}
        name = row.children[0].text
        if not (split := split_entry(name.reading(f"{name.value}:"), preset)):
            continue
        head = EntryHead(split[0].names, name)
        blocks = cells["description"].children if "description" in cells else ()
        if "type" in cells:
            head.brackets = cells["type"].text.strip("` ")
            head.type, head.optional = split_brackets(head.brackets, preset)
        if "default" in cells:
            head.optional = head.optional or cells["default"].text
            blocks += _stated(titles[columns["default"]].value, cells["default"].text)
        entries += head.entries(blocks, row.span)
    return entries


def _stated(title: str, value: Text) -> tuple[Block, ...]:
    """A cell under `默认值` reads as the sentence `默认值：1`, which stands where the cell does."""
    line, column = value.position(0)
    anchors = tuple((at, line, column) for at in range(len(title) + 1))
    sentence = Text.join([Text(f"{title}：", value.side, value.path, anchors), value])
    return tuple(replace(it, span=value.span()) for it in paragraph_blocks(sentence, {}))
