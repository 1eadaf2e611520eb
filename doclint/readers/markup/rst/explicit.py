"""What starts with two dots: directives, labels and comments. No directive is ever run."""

from __future__ import annotations

import re
from typing import NamedTuple

from doclint.model.code import ApiKind
from doclint.model.errors import InputError
from doclint.model.text import Text
from doclint.readers.markup.blocks import PROSE_KINDS, block_kind
from doclint.readers.markup.rst import verbatim
from doclint.readers.markup.rst.constructs import OPTION, Vocabulary
from doclint.readers.markup.rst.nodes import Node, PageLine, joined
from doclint.readers.markup.rst.signature import open_brackets, read_head

DECLARED: dict[str, ApiKind] = {
    "function": "function",
    "decorator": "function",
    "class": "class",
    "exception": "class",
    "method": "method",
    "staticmethod": "method",
    "classmethod": "method",
    "decoratormethod": "method",
    "property": "property",
    "attribute": "attribute",
    "data": "attribute",
    "type": "attribute",
}
MODULE_DIRECTIVES = ("module", "currentmodule")
_CONTAINERS = ("container", "only", "rst-class", "topic", "sidebar", "compound", "tab", "tabs")

EXPLICIT = re.compile(r"\.\.(?: +|$|(?=[A-Za-z][\w-]*[:：]|_\w))|\.{0,3} *(?=py[:：]\w+[:：]{2})")
_TARGET = re.compile(r"\.\. *_`?([^`:：]+)`?[:：]?$")
_FOOTNOTE = re.compile(r"\.\. +(?=\[[^\]]+\](?: |$))")
_DIRECTIVE = re.compile(
    r"(?P<dots>\.* *)(?P<domain>(?i:py)[:：] ?|[a-z]+:(?=[\w-]+::))?(?P<name>[A-Za-z][\w-]*)"
    r"(?P<colons> ?[:：]+ *| +|$)"
)
_CALL = re.compile(r"[A-Za-z_][\w.]*\(")
_BARE_NAME = re.compile(r"[A-Za-z_][\w.]*$")
_SIGNATURE = re.compile(r"[A-Za-z_][A-Za-z0-9_.]*(?:\[.*\])?\(")


class ExplicitResult(NamedTuple):
    node: Node | None
    end: int
    """The first line after the construct, not counting a body of further constructs."""
    rest: int | None = None
    """Where such a body starts in the first line."""


def has_body(node: Node) -> bool:
    """Whether what is indented under a construct is reStructuredText that belongs to it."""
    nested = block_kind(node.name) in PROSE_KINDS or node.name in _CONTAINERS
    return node.kind == "declaration" or (node.kind == "directive" and nested)


class Explicit:
    def __init__(
        self, lines: list[PageLine], words: Vocabulary, problems: list[InputError]
    ) -> None:
        self._lines = lines
        self._words = words
        self._problems = problems
        self._domain = "py:"
        """That of a directive which names none."""

    def read(self, index: int) -> ExplicitResult:
        indent, text = self._lines[index]
        if target := _TARGET.match(text.value):
            label = text[target.start(1) : target.end(1)].strip()
            return ExplicitResult(Node("target", indent, label, text.span()), index + 1)
        if footnote := _FOOTNOTE.match(text.value):
            node = Node("directive", indent, text[:0], text.span(), "container")
            return ExplicitResult(node, index + 1, footnote.end())
        match = _DIRECTIVE.match(text.value)
        if match and self._is_directive(match, text):
            return self._directive(match, index)
        if text.value == ".." and not self._value(index + 1):
            return ExplicitResult(None, index + 1)
        return ExplicitResult(None, self.indented(index + 1, indent)[1])

    def indented(self, start: int, indent: int) -> tuple[int, int]:
        """The lines from `start` that stand further in than `indent`, less outer blank ones."""
        first, end = None, start
        for index in range(start, len(self._lines)):
            line = self._lines[index]
            if line.text.value:
                if line.indent <= indent:
                    break
                first, end = index if first is None else first, index + 1
        return (start if first is None else first), end

    def _is_directive(self, match: re.Match[str], text: Text) -> bool:
        """A mistyped directive is a comment to Sphinx: its text is missing from the built page."""
        name, domain, colons = match["name"].lower(), match["domain"] or "", match["colons"]
        python = domain.lower().startswith("py")
        if python and name not in DECLARED and name not in MODULE_DIRECTIVES:
            self._report(text, f"there is no directive `py:{name}`", f"不存在 `py:{name}` 指令")
            return True
        spaced = colons.endswith(" ") or match.end() == len(text)
        opened = match["dots"].rstrip() == ".." != match["dots"] and domain[-1:] in ("", ":")
        if colons.strip() == "::" and spaced and opened:
            return True
        declares = name in DECLARED and _CALL.match(text.value, match.end())
        known = declares or block_kind(name) != "other" or name == "include"
        if not (python or (known and colons.strip())):
            return False
        if colons.strip() == ":" and not python and not match["name"].islower():
            return False  # `.. NOTE: a remark for other writers`
        right = f".. {'py:' if python else ''}{name}::"
        self._report(
            text,
            f"Sphinx does not read this line as a directive; write `{right}` and then a space",
            f"Sphinx 不会把这一行当作指令，请写成 `{right}`，其后留一个空格",
        )
        return True

    def _directive(self, match: re.Match[str], index: int) -> ExplicitResult:
        indent, text = self._lines[index]
        name, domain = match["name"].lower(), (match["domain"] or "").lower()
        node = Node("directive", indent, text[match.end() :], text.span(), name)
        node.mark = text[match.start("name") : match.end("name")]
        if name == "default-domain":
            self._domain = f"{node.text.value.lower()}:"
        elif not domain and self._domain != "py:" and name in (*DECLARED, *MODULE_DIRECTIVES):
            domain = self._domain
        if domain and not domain.startswith("py"):
            node.name = domain + name
        elif not self._words.declares and name == "include":
            node.name = "template"  # Only a build finds the file, so its text is not known.
            return ExplicitResult(node, self._content(node, index + 1))
        elif self._words.declares and (
            name in DECLARED or (domain and name not in MODULE_DIRECTIVES)
        ):
            return ExplicitResult(node, self._declaration(node, index))
        if block_kind(name) in ("note", "warning") and name != "admonition" and node.text.value:
            node.text = node.text[:0]
            return ExplicitResult(node, index + 1, match.end())
        if block_kind(name) == "version" and " " in node.text.value:
            node.text = node.text[: node.text.value.index(" ")]
            rest = text.value[match.end() + len(node.text) :]
            return ExplicitResult(node, index + 1, len(text) - len(rest.lstrip()))
        end = self._options(node, index + 1)
        if has_body(node) or name in MODULE_DIRECTIVES or name == "include":
            return ExplicitResult(node, end)
        return ExplicitResult(node, self._content(node, end))

    def _declaration(self, node: Node, index: int) -> int:
        node.kind = "declaration"
        if not node.text.value and self._value(index + 1):
            index += 1
            node.text = self._lines[index].text
        node.text, end = self._signature(node.text, index)
        stacked = []
        while self._is_stacked(node, end):
            text, after = self._signature(self._lines[end].text, end)
            head = read_head(text)
            if head is None or head.error:
                break
            stacked.append(text)
            end = after
        node.stacked = stacked
        if node.text.value:
            node.span = node.span.to([node.text, *stacked][-1].span())
        return self._options(node, end)

    def _is_stacked(self, node: Node, index: int) -> bool:
        """Whether a line straight under a signature may be another, and not text that is early."""
        value = self._value(index)
        if not value or self._lines[index].indent <= node.indent:
            return value.startswith(f"{node.text.value.partition('(')[0]}(")
        bare = value.isascii() and _BARE_NAME.match(value) and _BARE_NAME.match(node.text.value)
        return bool(bare or _SIGNATURE.match(value))

    def _signature(self, first: Text, index: int) -> tuple[Text, int]:
        """It goes on while a bracket is open."""
        lines, end = [PageLine(0, first)], index + 1
        depth = open_brackets(first.value)
        while self._value(end) and (depth > 0 or lines[-1].text.value.endswith("\\")):
            if self._value(end).startswith(".. "):
                break
            lines.append(self._lines[end])
            depth += open_brackets(self._value(end))
            end += 1
        return (first, index + 1) if depth > 0 else (joined(lines), end)

    def _options(self, node: Node, index: int) -> int:
        is_table = block_kind(node.name) == "table"
        while (option := OPTION.match(self._value(index))) and not self._words.field(option[1]):
            parts, indent = [self._value(index)[option.end() :]], self._lines[index].indent
            index += 1
            while is_table and self._value(index) and self._lines[index].indent > indent:
                parts.append(self._value(index))
                index += 1
            node.options[option[1].lower()] = " ".join(parts).strip()
            node.span = node.span.to(self._lines[index - 1].text.span())
        return index

    def _content(self, node: Node, start: int) -> int:
        first, end = self.indented(start, node.indent)
        kind = block_kind(node.name)
        needed = node.name.startswith("code") or (kind == "formula" and not node.text.value)
        if first == end and needed:
            first, end = self._unindented(start, node.indent, kind)
        elif kind == "code":
            # An option after a blank line is meant as one.
            after = self._options(node, first)
            first = self.indented(after, node.indent)[0] if after > first else first
            end = max(end, first)
        node.lines = self._lines[first:end]
        if node.lines:
            node.span = node.span.to(node.lines[-1].text.span())
        return end

    def _unindented(self, start: int, indent: int, kind: str) -> tuple[int, int]:
        """The lines that a formula or code block without content was meant to hold."""
        lines, first = self._lines, verbatim.next_text(self._lines, start)
        value = self._value(first)
        if not value or lines[first].indent < indent:
            return start, start
        if not value[0].isascii() or value.startswith(("..", "COPY-FROM")):
            return start, start
        if kind == "code":
            end_of = verbatim.session_end if value.startswith(">>>") else verbatim.code_end
            return first, end_of(lines, first)
        return first, verbatim.next_blank(lines, first)

    def _value(self, index: int) -> str:
        return self._lines[index].text.value if index < len(self._lines) else ""

    def _report(self, text: Text, reason: str, reason_zh: str) -> None:
        self._problems.append(InputError(text.path, text.position(0)[0], reason, reason_zh))
