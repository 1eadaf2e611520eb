"""Editing a Python file. The only nodes that can change are its docstrings."""

from __future__ import annotations

import ast
import warnings
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import libcst as cst
from libcst.metadata import MetadataWrapper, PositionProvider

from doclint.commands.fix.splices import Lines, Refusal, Splice, spliced


class _Docstring(NamedTuple):
    start: int
    node: cst.SimpleString

    def holds(self, splice: Splice) -> bool:
        """Whether the splice lies between the quotes."""
        quote = len(self.node.quote)
        first = self.start + len(self.node.prefix) + quote
        return first <= splice.start and splice.end <= self.start + len(self.node.value) - quote


class PythonFile:
    """libcst is slow, so it is handed only the top-level statements that are edited."""

    def __init__(self, raw: str) -> None:
        self._raw = raw
        lines = Lines(raw)
        self._cuts = [0, *(lines.offset(line, 1) for line in _statement_lines(raw)), len(raw)]
        self._parts: dict[int, list[_Docstring]] = {}

    def _docstring_round(self, splice: Splice) -> _Docstring:
        part = min(bisect_right(self._cuts, splice.start), len(self._cuts) - 1)
        if part not in self._parts:
            start, end = self._cuts[part - 1 : part + 1]
            self._parts[part] = list(_placed_docstrings(self._raw[start:end], start))
        for docstring in self._parts[part]:
            if docstring.holds(splice):
                return docstring
        raise Refusal("the text to change is not in a docstring", "要修改的文字不在文档字符串中")

    def edited(self, splices: Sequence[Splice]) -> str:
        """The file's new text. Raises `Refusal`."""
        inside: dict[_Docstring, list[Splice]] = {}
        for splice in splices:
            inside.setdefault(self._docstring_round(splice), []).append(splice)
        replaced = [
            Splice(old.start, old.start + len(old.node.value), _changed(old, edits).value)
            for old, edits in inside.items()
        ]
        text = spliced(self._raw, replaced)
        _reparse(text)
        return text


def _statement_lines(raw: str) -> list[int]:
    """Lines between top-level statements; none if the syntax is newer than the interpreter's."""
    try:
        body = _quick_parse(raw).body
    except (SyntaxError, ValueError, RecursionError):
        return []
    return [
        first.end_lineno + 1
        for first, second in pairwise(body)
        # A string that came first in its part would pass for the docstring of a module.
        if first.end_lineno
        and first.end_lineno < second.lineno
        and not isinstance(second, ast.Expr)
    ]


def _placed_docstrings(code: str, origin: int) -> Iterator[_Docstring]:
    module = _parse(code)
    positions = MetadataWrapper(module, unsafe_skip_copy=True).resolve(PositionProvider)
    lines = Lines(code)
    for node in _docstrings(module):
        position = positions[node].start
        start = lines.offset(position.line, position.column + 1)
        if code.startswith(node.value, start):
            yield _Docstring(origin + start, node)


def _changed(docstring: _Docstring, splices: Sequence[Splice]) -> cst.SimpleString:
    """The new node, provided that it is still one string and no quote in it ends it early."""
    code = spliced(docstring.node.value, splices, docstring.start)
    try:
        node = cst.parse_expression(code)
    except (cst.ParserSyntaxError, cst.CSTValidationError):
        node = None
    if not isinstance(node, cst.SimpleString) or node.value != code:
        raise Refusal(
            "the edit would break the docstring's quotes or escapes",
            "修改会破坏文档字符串的引号或转义",
        )
    return node


def _docstrings(node: cst.CSTNode) -> Iterator[cst.SimpleString]:
    """Those of the module and of every class and function, without entering any expression."""
    if isinstance(node, cst.Module | cst.ClassDef | cst.FunctionDef):
        first = next(iter(node.body if isinstance(node, cst.Module) else node.body.body), None)
        statement = first.body[0] if isinstance(first, cst.SimpleStatementLine) else first
        if isinstance(statement, cst.Expr):
            yield from _strings(statement.value)
    for child in node.children:
        if not isinstance(child, cst.BaseExpression | cst.SimpleStatementLine | cst.Parameters):
            yield from _docstrings(child)


def _strings(value: cst.BaseExpression) -> Iterator[cst.SimpleString]:
    if isinstance(value, cst.ConcatenatedString):
        yield from _strings(value.left)
        yield from _strings(value.right)
    elif isinstance(value, cst.SimpleString) and "b" not in value.prefix:
        yield value


def _parse(raw: str) -> cst.Module:
    try:
        return cst.parse_module(raw)
    except (cst.ParserSyntaxError, cst.CSTValidationError, RecursionError):
        raise Refusal("it cannot be parsed as Python", "无法按 Python 语法解析") from None


def _reparse(text: str) -> None:
    """The interpreter's parser is the quicker; libcst knows syntax that is newer than it."""
    try:
        _quick_parse(text)
    except (SyntaxError, ValueError, RecursionError) as error:
        if "unicode error" in str(error):
            raise Refusal("the edit would make a bad escape", "修改会产生无效的转义") from None
        _parse(text)


def _quick_parse(text: str) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(text.replace("\r\n", "\n").replace("\r", "\n"))
