"""Editing a Python file. The only nodes that can change are its docstrings."""

from __future__ import annotations

import ast
import warnings
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import libcst as cst
from libcst.metadata import MetadataWrapper, PositionProvider

from doclint.fix.splices import Lines, Refusal, Splice, spliced


class _Docstring(NamedTuple):
    start: int
    node: cst.SimpleString

    def holds(self, splice: Splice) -> bool:
        """Whether the splice lies between the quotes."""
        quote = len(self.node.quote)
        first = self.start + len(self.node.prefix) + quote
        return first <= splice.start and splice.end <= self.start + len(self.node.value) - quote


class PythonFile:
    def __init__(self, raw: str) -> None:
        self._raw = raw
        module = _parse(raw)
        positions = MetadataWrapper(module, unsafe_skip_copy=True).resolve(PositionProvider)
        lines = Lines(raw)
        self._docstrings = []
        for node in _docstrings(module):
            position = positions[node].start
            start = lines.offset(position.line, position.column + 1)
            if raw.startswith(node.value, start):
                self._docstrings.append(_Docstring(start, node))
        self._docstrings.sort(key=lambda docstring: docstring.start)
        self._starts = [docstring.start for docstring in self._docstrings]

    def edited(self, splices: Sequence[Splice]) -> str:
        """The file's new text. Raises `Refusal`."""
        inside: dict[_Docstring, list[Splice]] = {}
        for splice in splices:
            at = bisect_right(self._starts, splice.start) - 1
            if at < 0 or not self._docstrings[at].holds(splice):
                raise Refusal(
                    "the text to change is not in a docstring", "要修改的文字不在文档字符串中"
                )
            inside.setdefault(self._docstrings[at], []).append(splice)
        replaced = [
            Splice(old.start, old.start + len(old.node.value), _changed(old, edits).value)
            for old, edits in inside.items()
        ]
        text = spliced(self._raw, replaced)
        _reparse(text)
        return text


def _changed(docstring: _Docstring, splices: Sequence[Splice]) -> cst.SimpleString:
    """The new node, provided that it is still one string and no quote in it ends it early."""
    code = spliced(docstring.node.value, splices, docstring.start)
    try:
        node = cst.parse_expression(code)
    except (cst.ParserSyntaxError, cst.CSTValidationError):
        node = None
    if not isinstance(node, cst.SimpleString) or node.value != code:
        raise Refusal("the edit would break the docstring's quotes", "修改会破坏文档字符串的引号")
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
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            ast.parse(text)
    except (SyntaxError, ValueError, RecursionError) as error:
        if "unicode error" in str(error):
            raise Refusal("the edit would make a bad escape", "修改会产生无效的转义") from None
        _parse(text)
