"""The block scanner: paragraphs, lists, directives, doctests and tables, however indented.

docutils would turn uneven indentation into block quotes, definition lists and errors. This reads
what the author meant, and keeps whatever is not prose out of the paragraphs.
"""

from __future__ import annotations

import re

from doclint.languages.characters import HAN, is_wide
from doclint.model.doc import Block, BlockKind
from doclint.readers.docstrings.headings import Headings
from doclint.readers.docstrings.lines import (
    Lines,
    dedented,
    indented_end,
    next_blank,
    next_text,
    span_of,
    trimmed,
)
from doclint.readers.docstrings.pseudocode import is_code, is_drawing, is_label, is_prose
from doclint.readers.markup.blocks import PROSE_KINDS, block_kind, paragraph

MAX_DEPTH = 20
"""Lists and notes nested deeper than this are kept as text."""

_MOST_CAPTIONS = 3
_WRAPPED_LENGTH = 40
"""A shorter line was ended on purpose, not for lack of room."""

BULLET = re.compile(r"(?:[-*+•]|(\(?\d{1,2}[.)]|#\.|\([a-z]\)))(?: +|$)")
DIRECTIVE = re.compile(r"\.\. *([A-Za-z][\w-]*(?::[\w-]+)?) ?(?:::+|:$)")
REMARK = re.compile(
    rf"\*{{0,2}}([A-Za-z]{{3,12}}|[{HAN}]{{1,4}})(?:\(\w+\))?\*{{0,2}}"
    r" ?[:：]+(?!\w+:`)(?:\*\*(?!\w))?"
)
_OPTION = re.compile(r":([\w-]+):(?: +(.*)|$)")
TABLE = re.compile(r"\+[-=]{2,}[-=+]*\+$|=+(?: +=+)+$|\|.*\|$")
_UNDERLINE = re.compile(r"([-=~^*#])\1{2,}$")
_TEMPLATE = re.compile(r"(?:\$\{\w+\}[ .]*)+$")
_OPENERS = frozenset("-*+•.>:`$|=(#0123456789")

Found = tuple[Block | None, int]
"""A block (None for what readers do not see) and the index of the line after it."""


def scan(lines: Lines, headings: Headings, depth: int = 0) -> tuple[Block, ...]:
    """The blocks that `lines` hold."""
    lines = trimmed(lines)
    if not lines:
        return ()
    if depth > MAX_DEPTH:
        return (verbatim("other", lines),)
    return _Scanner(lines, headings, depth).blocks()


def verbatim(kind: BlockKind, lines: Lines, name: str = "") -> Block:
    return Block(kind, span_of(lines), dedented(lines), name=name)


def container(kind: BlockKind, whole: Lines, body: Lines, children: tuple[Block, ...]) -> Block:
    """A block that stands on the lines `whole`, of which `body` hold its children."""
    body = trimmed(body)
    text = dedented(body) if body else whole[0].text[:0]
    return Block(kind, span_of(whole), text, children=children)


class _Scanner:
    def __init__(self, lines: Lines, headings: Headings, depth: int) -> None:
        self.lines = lines
        self.headings = headings
        self.depth = depth

    def blocks(self) -> tuple[Block, ...]:
        lines = self.lines
        blocks = []
        index = 0
        literal = False
        while index < len(lines):
            found = self._marked(index) if lines[index].value[0] in _OPENERS else None
            block, end = found or self._unmarked(index, literal)
            if block:
                blocks.append(block)
            after = next_text(lines, end)
            literal = after < len(lines) and lines[after].indent > lines[index].indent
            literal = literal and lines[end - 1].value.endswith("::")
            index = after
        return tuple(blocks)

    def _container(self, kind: BlockKind, start: int, end: int, skip: int) -> Block:
        """The lines `start:end` as a block of blocks, past `skip` characters of marker."""
        whole = self.lines[start:end]
        body = [whole[0].after(skip), *whole[1:]]
        return container(kind, whole, body, scan(body, self.headings, self.depth + 1))

    def _marked(self, index: int) -> Found | None:
        lines, value = self.lines, self.lines[index].value
        if value.startswith(">>>"):
            return self._verbatim("code", index, self._doctest_end(index))
        if directive := DIRECTIVE.match(value):
            return self._directive(index, directive)
        if value == ".." or value.startswith(".. ") or value == "::":
            return None, index + 1 if value == "::" else indented_end(lines, index)
        if value.startswith("```") and value.count("`") == 3:
            return self._fenced(index)
        if TABLE.match(value):
            return self._verbatim("table", index, self._table_end(index))
        if _OPTION.match(value):
            return self._verbatim("other", index, index + 1, "field")
        if value.startswith("$$"):
            return self._verbatim("formula", index, next_blank(lines, index))
        return self._list(index) if BULLET.match(value) else None

    def _unmarked(self, index: int, literal: bool) -> Found:
        lines = self.lines
        if literal:
            end = index + 1
            while (at := next_text(lines, end)) < len(lines):
                if lines[at].indent < lines[index].indent:
                    break
                end = at + 1
            return self._verbatim("code", index, end)
        if remark := self._remark(index):
            return remark
        if self._starts_code(index):
            return self._verbatim("code", index, self._code_end(index))
        return self._paragraph(index)

    def _verbatim(self, kind: BlockKind, start: int, end: int, name: str = "") -> Found:
        return verbatim(kind, self.lines[start:end], name), end

    def _table_end(self, index: int) -> int:
        """The rows of a simple table may be set apart by blank lines; it ends with a border."""
        lines, border = self.lines, self.lines[index].value
        first = end = next_blank(lines, index)
        while border[0] == "=" and (end == index + 1 or lines[end - 1].value[0] != "="):
            at = next_text(lines, end)
            if at == len(lines) or lines[at].indent < lines[index].indent:
                return first
            end = next_blank(lines, at)
        return end

    def _paragraph(self, index: int) -> Found:
        lines = self.lines
        end = index + 1
        while end < len(lines) and lines[end].value and not self._interrupts(end):
            end += 1
        text = dedented(lines[index:end])
        if text.value.startswith("${") and _TEMPLATE.match(text.value):
            return self._verbatim("other", index, end, "template")
        underlined = end < len(lines) and _UNDERLINE.match(lines[end].value)
        return paragraph(text[:-1] if text.value.endswith("::") else text), end + bool(underlined)

    def _interrupts(self, index: int) -> bool:
        """Whether a line begins a new block, though no blank line stands before it."""
        line, before = self.lines[index], self.lines[index - 1]
        value = line.value
        paused = before.value.endswith((":", ".", ";", "：", "。", "；"))
        if value[0] in _OPENERS:
            if value.startswith((">>>", ".. ")) or DIRECTIVE.match(value) or TABLE.match(value):
                return True
            if BULLET.match(value):
                return paused or value.startswith(("1. ", "- **")) or self._has_sibling(index)
            if _UNDERLINE.match(value):
                return True
        if not paused:
            return is_drawing(value)
        remark = REMARK.match(value)
        if remark and (value[0].isupper() or is_wide(value[0])) and self.headings.remark(remark[1]):
            return remark.end() == len(value)
        return before.value[-1] == ":" and self._starts_code(index) and value[0] not in "[({"

    def _has_sibling(self, index: int) -> bool:
        after = next_text(self.lines, indented_end(self.lines, index))
        return after < len(self.lines) and bool(BULLET.match(self.lines[after].value))

    def _list(self, index: int) -> Found:
        lines, first = self.lines, self.lines[index]
        items: list[Block] = []
        at = end = index
        numbered = first.value[0] not in "-*+•"
        while at < len(lines) and (bullet := BULLET.match(lines[at].value)):
            if bool(bullet[1]) != numbered or lines[at].indent < first.indent:
                break
            end = self._item_end(at)
            items.append(self._container("item", at, end, bullet.end()))
            at = next_text(lines, end)
        block = container("list", lines[index:end], lines[index:end], tuple(items))
        block.name = "enumerated" if numbered else ""
        return block, end

    def _item_end(self, index: int) -> int:
        """An item also takes the unindented lines that finish its sentence."""
        lines = self.lines
        end = indented_end(lines, index)
        while end < len(lines) and lines[end].value and not BULLET.match(lines[end].value):
            before = lines[end - 1].value
            if (
                before.endswith((".", "。"))
                or len(before) < _WRAPPED_LENGTH
                or self._interrupts(end)
            ):
                break
            end = indented_end(lines, end)
        return end

    def _remark(self, index: int) -> Found | None:
        lines = self.lines
        title = REMARK.match(lines[index].value)
        kind = self.headings.remark(title[1]) if title else None
        if not title or not kind:
            return None
        end = indented_end(lines, index)
        if title.end() < len(lines[index].value):
            end = max(end, next_blank(lines, index))
        elif end == index + 1:
            end = next_blank(lines, next_text(lines, end))
        block = self._container(kind, index, end, title.end())
        block.name = kind
        return block, end

    def _directive(self, index: int, directive: re.Match[str]) -> Found:
        lines = self.lines
        name, kind = directive[1].lower(), block_kind(directive[1])
        argument = lines[index].after(directive.end())
        end = indented_end(lines, index)
        start, options = index + 1, {}
        while start < len(lines) and (option := _OPTION.match(lines[start].value)):
            below = indented_end(lines[: next_blank(lines, start)], start)
            wrapped = [line.value for line in lines[start + 1 : below]] if kind == "table" else []
            options[option[1]] = " ".join([option[2] or "", *wrapped]).strip()
            start += 1 + len(wrapped)
        end = max(start, end)
        if name == "include":  # The file is found only by a build, so its text is not known.
            return self._verbatim("other", index, end, "template")
        inline = kind in ("formula", "note", "warning") and bool(argument.value)
        if not inline and next_text(lines, start) >= end and kind in ("code", "formula", "note"):
            end = self._unindented_body_end(start, lines[index].indent, kind)
        whole, body = lines[index:end], lines[start:end]
        shown = argument.value
        if kind == "version":
            shown = argument.value.partition(" ")[0]
            body = [argument.after(len(shown)), *body]
        elif inline:
            shown, body = "", [argument, *body]
        children = scan(body, self.headings, self.depth + 1) if kind in PROSE_KINDS else ()
        block = container(kind, whole, body, children)
        block.name = options.get("name", "") if kind == "code" else name
        block.argument, block.options = shown, options
        return block, end

    def _unindented_body_end(self, start: int, indent: int, kind: BlockKind) -> int:
        """The end of a directive's content that its author forgot to indent."""
        lines = self.lines
        first = next_text(lines, start)
        if first == len(lines) or lines[first].indent < indent or lines[first].value[:2] == "..":
            return start
        if kind != "code":
            return next_blank(lines, first)
        if lines[first].value.startswith(">>>"):
            return self._doctest_end(first)
        return self._code_end(first)

    def _doctest_end(self, index: int) -> int:
        """A session goes on past blank lines, as output does, until prose or a directive comes."""
        lines = self.lines
        end = next_blank(lines, index)
        while (at := next_text(lines, end)) < len(lines):
            value = lines[at].value
            if not value.startswith((">>>", "...")):
                opens = value[0].isupper() or is_wide(value[0])
                text = value.startswith(".. ") or (opens and is_prose(value))
                if text or lines[at].indent < lines[index].indent or REMARK.fullmatch(value):
                    break
            end = next_blank(lines, at)
        return end

    def _fenced(self, index: int) -> Found:
        lines = self.lines
        close = index + 1
        while close < len(lines) and not lines[close].value.startswith("```"):
            close += 1
        block = container("code", lines[index : close + 1], lines[index + 1 : close], ())
        block.argument = lines[index].value[3:].strip()
        return block, min(close + 1, len(lines))

    def _starts_code(self, index: int) -> bool:
        """Whether a line is code, or one of a few captions that lead to code."""
        lines = self.lines
        for _ in range(_MOST_CAPTIONS + 1):
            if index == len(lines):
                break
            if is_code(lines[index].value):
                return not self._goes_on_as_prose(index)
            if not is_label(lines[index].value):
                break
            index = next_text(lines, index + 1)
        return False

    def _goes_on_as_prose(self, index: int) -> bool:
        line = self.lines[index]
        after = self.lines[index + 1] if index + 1 < len(self.lines) else None
        wrapped = after and after.value[:1].islower() and not line.value.endswith(":")
        return bool(wrapped and after and is_prose(after.value))

    def _code_end(self, index: int) -> int:
        lines, indent = self.lines, self.lines[index].indent
        end = index + 1
        while (at := next_text(lines, end)) < len(lines):
            line = lines[at]
            if line.value.startswith((".. ", ">>>")):
                break
            attached = at == end and "`" not in line.value and not is_prose(line.value)
            if not (line.indent > indent or attached or self._starts_code(at)):
                break
            end = at + 1
        return end
