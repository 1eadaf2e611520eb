"""From markdown-it's block tokens to blocks with exact places. What is unknown is `other`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from markdown_it.token import Token

from doclint.languages.characters import keep
from doclint.model.doc import HEADING, INCLUDE, Block, BlockKind
from doclint.model.errors import InputError
from doclint.model.text import Span, Text
from doclint.readers.markup.blocks import PROSE_KINDS, block_kind
from doclint.readers.markup.markdown.inline import IMAGE_TAG, paragraph_blocks
from doclint.readers.markup.markdown.parser import MKDOCSTRINGS, Environment, block_tokens

MAX_NESTING = 12
_INCLUDE = re.compile(r"""(?:\{[*!]>? *|-+8<-+ +["']?)([^\s"'!*}]+).*""")
_DIRECTIVE = re.compile(r"\{([\w:-]+)\} *(.*)")
_OPTION = re.compile(r":[\w-]+:(?: |$)")
_HEADING_ID = re.compile(r" *\{:? *#[^{}]*\}$")
_ALERT = re.compile(r"\[!(\w+)\]")
_PREFORMATTED = re.compile(r"<pre\b[^>]*>(.*?)</pre>", re.DOTALL | re.IGNORECASE)
_BETWEEN_TAGS = re.compile(r"</?(?:code|span|font|b)\b[^<>]*>|([^<]+|<)")
_HOLDERS = ("tab", "tabs", "tab-set", "tab-item", "group-tab", "dropdown", "details", "toggle")
_CONTAINERS: dict[str, BlockKind] = {
    "bullet_list": "list",
    "ordered_list": "list",
    "list_item": "item",
    "table": "table",
    "tr": "item",
    "th": "item",
    "td": "item",
}


def read_markdown(
    text: Text, environment: Environment | None = None, depth: int = 0
) -> list[Block]:
    """A table holds rows and a row holds cells, both as items. Raises `InputError`."""
    if depth > MAX_NESTING:
        reasons = f"blocks are nested over {MAX_NESTING} deep", f"块的嵌套超过 {MAX_NESTING} 层"
        raise InputError(text.path, text.position(0)[0], *reasons)
    environment = {} if environment is None else environment
    tokens = iter(block_tokens(text.value, environment))
    return _BlockReader(text.lines(), environment, depth).until_close(tokens)


class _BlockReader:
    def __init__(self, lines: list[Text], environment: Environment, depth: int) -> None:
        self._lines, self._environment, self._depth = lines, environment, depth
        self._row = self._column = 0
        """How far the cells of a table have been found."""

    def until_close(self, tokens: Iterator[Token]) -> list[Block]:
        blocks: list[Block] = []
        for token in tokens:
            if token.nesting < 0:
                break
            if token.type == "tr_open" and token.map:
                self._row, self._column = token.map[0], 0
            blocks += self._container(token, tokens) if token.nesting else self._leaf(token)
        return blocks

    def _container(self, token: Token, tokens: Iterator[Token]) -> Sequence[Block]:
        name = token.type.removesuffix("_open")
        if name in ("th", "td", HEADING, "admonition_title"):
            inline, _ = next(tokens), next(tokens)
            return [] if name == "admonition_title" else self._titled(name, token, inline)
        children = self.until_close(tokens)
        if name == "admonition":
            return self._aside(token.meta["tag"], token, children)
        alert = children and name == "blockquote" and _ALERT.match(children[0].text.value)
        if alert:
            return self._aside(alert[1], token, children)
        if name not in _CONTAINERS or not token.map:
            return children
        mark = "enumerated" if name == "ordered_list" else ""
        return [self._block(_CONTAINERS[name], token, children=tuple(children), name=mark)]

    def _titled(self, name: str, token: Token, inline: Token) -> list[Block]:
        """A heading or a cell."""
        if name == HEADING:
            text = self._content(inline)
            text = text[: len(_HEADING_ID.sub("", text.value))]
            blocks = paragraph_blocks(text, self._environment)
            level = token.tag[1:]
            return [
                replace(it, name=HEADING, argument=level) if it.sentences else it for it in blocks
            ]
        line = self._lines[self._row]
        written = inline.content.replace("|", "\\|")
        start = max(line.value.find(written, self._column), self._column)
        self._column = min(start + len(written), len(line))
        cell = line[min(start, len(line)) : self._column]
        children = tuple(paragraph_blocks(cell, self._environment))
        return [Block("item", cell.span(), cell, children=children)]

    def _leaf(self, token: Token) -> Sequence[Block]:
        if token.type == "inline":
            text = self._content(token)
            if MKDOCSTRINGS.search(text.value):
                named = ((line, MKDOCSTRINGS.match(line.value)) for line in text.lines())
                return [_include(line, found[2]) for line, found in named if found]
            if all(map(_INCLUDE.fullmatch, text.value.split("\n"))):
                includes = ((line, _INCLUDE.fullmatch(line.value)) for line in text.lines())
                return [_include(line, found[1]) for line, found in includes if found]
            return list(paragraph_blocks(text, self._environment))
        if token.type in ("fence", "colon_fence"):
            return self._fence(token)
        if token.type == "code_block":
            return [Block("code", self._span(token), self._content(token))]
        if token.type.startswith("math_block"):
            return [self._block("formula", token)]
        return self._html(token) if token.type == "html_block" else []

    def _fence(self, token: Token) -> Sequence[Block]:
        content, info = self._content(token, skipped=1), token.info.strip()
        if directive := _DIRECTIVE.match(info):
            name, argument = directive.groups()
        elif token.type == "colon_fence":
            name, _, argument = info.partition(" ")
        else:
            if included := _INCLUDE.fullmatch(content.value.strip()):
                return [_include(content.strip(), included[1])]
            return [Block("code", self._span(token), content, argument=info)]
        if name in (INCLUDE, "literalinclude"):
            return [_include(self._lines[_rows(token)[0]].strip(), argument)]
        lines, kind = content.lines(), block_kind(name)
        while len(lines) > 1 and _OPTION.match(lines[0].value):
            del lines[0]
        content = Text.join(lines, "\n")
        if kind in PROSE_KINDS or name in _HOLDERS or not directive:
            children = read_markdown(content, self._environment, self._depth + 1)
            return self._aside(name, token, children)
        column = self._lines[_rows(token)[0]].value.rfind(argument) + 1
        options = {"column": str(column)}
        return [Block(kind, self._span(token), content, (), (), name, argument, options)]

    def _aside(self, name: str, token: Token, children: Sequence[Block]) -> Sequence[Block]:
        if name in _HOLDERS or not name:
            return children
        kind: BlockKind = "warning" if block_kind(name) == "warning" else "note"
        return [self._block(kind, token, children=tuple(children), name=name.lower())]

    def _html(self, token: Token) -> list[Block]:
        text = self._content(token)
        if text.value.lstrip().startswith("<!--"):
            return []
        blocks = [Block("other", self._span(token), text, name="html")]
        for image in IMAGE_TAG.finditer(text.value):
            place = text[image.start() : image.end()]
            blocks.append(Block("figure", place.span(), place, argument=image[1]))
        for code in _PREFORMATTED.finditer(text.value):
            pieces = _BETWEEN_TAGS.finditer(text.value, *code.span(1))
            shown = keep(text, [it.span(1) for it in pieces if it[1]] or [code.span(1)])
            blocks.append(Block("code", shown.span(), shown, name="html"))
        return blocks

    def _content(self, token: Token, skipped: int = 0) -> Text:
        """A token's text, found at the ends of its lines, behind bullets, quotes and margins."""
        first, parts = _rows(token)[0] + skipped, []
        written = token.content.removesuffix("\n").split("\n")
        for line, content in zip(self._lines[first : first + len(written)], written, strict=False):
            if content == line.value and token.type != "inline" and content[-1:].strip():
                parts.append(line)
                continue
            words = content.strip()
            start = line.value.rfind(words) if words else len(line)
            if start < 0:  # The line has been rewritten for the parser.
                start, words = len(line) - len(line.value.lstrip()), line.value.strip()
            margin = (len(content) - len(content.lstrip())) * bool(words and token.type != "inline")
            parts.append(line[max(start - margin, 0) : start + len(words)])
        return Text.join(parts, "\n") if parts else self._lines[first - 1][:0]

    def _block(
        self, kind: BlockKind, token: Token, children: tuple[Block, ...] = (), name: str = ""
    ) -> Block:
        span = self._span(token)
        first, end = _rows(token)[0], self._end(token)
        text = self._lines[first].strip() if children else Text.join(self._lines[first:end], "\n")
        return Block(kind, span, text, children=children, name=name)

    def _span(self, token: Token) -> Span:
        first, last = self._lines[_rows(token)[0]], self._lines[self._end(token) - 1]
        return first.strip().span().to(last.span())

    def _end(self, token: Token) -> int:
        """After its last line that is not blank."""
        first, end = _rows(token)
        end = min(end, len(self._lines))
        while end > first + 1 and not self._lines[end - 1].value.strip():
            end -= 1
        return max(end, first + 1)


def _rows(token: Token) -> list[int]:
    return token.map or [0, 1]


def _include(line: Text, target: str) -> Block:
    return Block("other", line.span(), line, name=INCLUDE, argument=target)
