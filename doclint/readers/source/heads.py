"""The head of a definition, up to the end of its docstring, as libcst reads it.

libcst is several times slower than `ast`, so it never gets a body. Its tree keeps every character,
so the place of a part follows from the lengths of those before it, at a sixth of the cost of
`PositionProvider`.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from typing import cast

import libcst as cst

from doclint.model.code import Parameter, ParameterKind, Signature
from doclint.model.errors import InputError
from doclint.model.text import Span, Text
from doclint.readers.source.limits import check_docstring, check_signature, is_shallow
from doclint.readers.source.syntax import FunctionNode, ParsedLines, docstring_node, too_deep

_ESCAPE = re.compile(r"""\\(?:[\\'"\n]|u[0-9a-fA-F]{4}|n[a-z]|.)""", re.DOTALL)


def _parsed(text: Text, opening: str = "", closing: str = "") -> cst.Module:
    try:
        return cst.parse_module(f"{opening}{text.value}{closing}\n")
    except (cst.ParserSyntaxError, cst.CSTValidationError) as error:
        line = text.position(0)[0] + getattr(error, "raw_line", 1) - 1
        raise InputError(text.path, line, "libcst cannot parse it", "libcst 无法解析") from None


def literal_text(literal: Text) -> Text:
    """The text of a string that is no definition's own docstring. Raises `InputError`."""
    check_docstring(literal)
    return _string(_parsed(literal, "(", ")"), literal)


def _string(holder: cst.CSTNode, written: Text) -> Text:
    """What stands between the quotes of a statement's string, or of several side by side."""
    while not isinstance(holder, cst.Expr):
        body = cast(cst.Module, holder).body  # Or a suite, or a line of statements.
        holder = body[0]
    parts, at = [], 0
    for token in _strings_and_comments(holder.value):
        start = written.value.index(token.value, at)
        at = start + len(token.value)
        if isinstance(token, cst.SimpleString):
            inside = written[start + len(token.prefix + token.quote) : at - len(token.quote)]
            parts.append(inside if "r" in token.prefix else _unescaped(inside))
    return parts[0] if len(parts) == 1 else Text.join(parts)


def _strings_and_comments(node: cst.CSTNode) -> Iterator[cst.SimpleString | cst.Comment]:
    """In their order. A string comes after the comments in its opening brackets."""
    is_string = isinstance(node, cst.SimpleString)
    for child in cast(cst.SimpleString, node).lpar if is_string else node.children:
        yield from _strings_and_comments(child)
    if isinstance(node, cst.SimpleString | cst.Comment):
        yield node


class Head:
    """Raises `InputError`."""

    def __init__(self, excerpt: ParsedLines, node: FunctionNode | ast.ClassDef) -> None:
        first, start = node.body[0], excerpt.span(node).at_start()
        decorators = getattr(first, "decorator_list", None)
        header = excerpt.text(start.to(excerpt.span((decorators or [first])[0]).at_start()))
        header = header[: header.value.rindex("@")] if decorators else header
        check_signature(header)
        if not is_shallow(header.value):
            raise too_deep(header.path, start.line)
        self._header, self._statement = header, None
        if docstring_node(node):
            self._statement = excerpt.text(excerpt.span(first))
            check_docstring(self._statement)
        self._module = _parsed(header, closing=str(self._statement or "pass"))
        self._node = cast(cst.FunctionDef | cst.ClassDef, self._module.body[0])

    def name(self) -> Span:
        return self._header.span(
            self._name_start(), self._name_start() + self._length(self._node.name)
        )

    def docstring(self) -> Text | None:
        return self._statement and _string(self._node.body, self._statement)

    def signature(self) -> Signature:
        """That of a function, as it is written, with `self`."""
        node = cast(cst.FunctionDef, self._node)
        opening = self._name_start() + self._length(node.name, node.whitespace_after_name)
        if node.type_parameters:
            opening += self._length(node.type_parameters, node.whitespace_after_type_parameters)
        at, parameters = opening + len("(") + self._length(node.whitespace_before_params), []
        for kind, it in _parameters(node.params):
            start, at = at, at + self._length(it)
            if isinstance(it, cst.Param):
                span = self._header.span(
                    start, at - self._length(it.comma, it.whitespace_after_param)
                )
                annotation = self._code(it.annotation.annotation if it.annotation else None)
                parameters.append(
                    Parameter(it.name.value, kind, span, self._code(it.default), annotation)
                )
        returns = self._code(node.returns.annotation if node.returns else None)
        return Signature(tuple(parameters), self._header.span(opening, at + len(")")), returns)

    def _name_start(self) -> int:
        node = self._node
        if isinstance(node, cst.ClassDef):
            return len("class") + self._length(node.whitespace_after_class)
        return len("def") + self._length(node.asynchronous, node.whitespace_after_def)

    def _length(self, *parts: object) -> int:
        nodes = (part for part in parts if isinstance(part, cst.CSTNode))
        return sum(len(self._module.code_for_node(node)) for node in nodes)

    def _code(self, node: cst.BaseExpression | None) -> str | None:
        """An expression with its brackets, on one line."""
        code = self._module.code_for_node(node) if node else None
        if not code or "\n" not in code:
            return code
        try:
            return ast.unparse(ast.parse(f"({code})", mode="eval"))
        except SyntaxError:
            return " ".join(code.split())


def _parameters(written: cst.Parameters) -> Iterator[tuple[ParameterKind, object]]:
    """With the `/` and `*` between them, and with what stands for an absent one."""
    yield from (("positional-only", it) for it in (*written.posonly_params, written.posonly_ind))
    yield from (("positional", it) for it in written.params)
    yield "args", written.star_arg
    yield from (("keyword-only", it) for it in written.kwonly_params)
    yield "kwargs", written.star_kwarg


def _unescaped(text: Text) -> Text:
    """Resolve the escapes that are meant as such. In `\\times` or `\\frac` the author meant TeX."""
    if "\\" not in text.value:
        return text
    parts = []
    position = 0
    for escape in _ESCAPE.finditer(text.value):
        meant = _meant(escape[0][1:])
        if meant is not None:
            parts.append(text[position : escape.start()])
            if meant:
                parts.append(text[escape.start() : escape.start() + 1].reading(meant))
            position = escape.end()
    return Text.join([*filter(len, parts), text[position:]]) if parts else text


def _meant(escape: str) -> str | None:
    if escape in ("\\", "'", '"'):
        return escape
    if len(escape) == 5 and not 0xD800 <= int(escape[1:], 16) <= 0xDFFF:
        return chr(int(escape[1:], 16))
    return {"\n": "", "n": "\n"}.get(escape)
