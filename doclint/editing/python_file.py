"""Editing a Python file. The only nodes that can change are its docstrings."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import libcst as cst

from doclint.editing.splices import Lines, Refusal, Splice, spliced

_PLAIN_DECORATOR = re.compile(r"property|\w*method|overload|setter|cached_property|dataclass")
"""These leave a docstring as it is."""
_FIELD = re.compile(r"(?<![\w}\\^{])\{[a-z_]\w*\}|%\(\w+\)s|%s\b")
_TEMPLATE_MARK = re.compile(r"\{\w*\}|[{}]|%(?:\(\w+\))?.?|\$\w*")
_BY_POSITION = re.compile(r"\{\}|%[a-z]")


class _Docstring(NamedTuple):
    start: int
    node: cst.SimpleString
    is_decorated: bool

    def holds(self, splice: Splice) -> bool:
        """Whether the splice lies between the quotes."""
        quote = len(self.node.quote)
        first = self.start + len(self.node.prefix) + quote
        return first <= splice.start and splice.end <= self.start + len(self.node.value) - quote


class _StringStatement(NamedTuple):
    """The offsets of a string that opens a module, class or function."""

    start: int
    end: int
    is_decorated: bool


class PythonFile:
    """libcst is slow, so it is handed only the docstrings that are edited.

    It gets the whole file only where the syntax is newer than the interpreter's.
    """

    def __init__(self, raw: str) -> None:
        self._raw = raw
        self._parsed: dict[_StringStatement, list[_Docstring]] = {}

    def edited(self, splices: Sequence[Splice]) -> str:
        """The file's new text. Raises `Refusal`."""
        inside: dict[_Docstring, list[Splice]] = {}
        for splice in splices:
            inside.setdefault(self._docstring_round(splice), []).append(splice)
        replaced = []
        for old, edits in inside.items():
            code = _changed(old, edits)
            if old.is_decorated or "__doc__" in self._raw or _FIELD.search(old.node.value):
                _keep_template(old.node.value, code)
            replaced.append(Splice(old.start, old.start + len(old.node.value), code))
        return spliced(self._raw, replaced)

    @cached_property
    def _statements(self) -> list[_StringStatement]:
        try:
            return list(_statements_by_ast(self._raw))
        except (SyntaxError, ValueError, RecursionError):
            return list(_statements_by_libcst(self._raw))

    def _docstring_round(self, splice: Splice) -> _Docstring:
        for statement in self._statements:
            if statement.start <= splice.start < statement.end:
                if statement not in self._parsed:
                    self._parsed[statement] = list(_literals(self._raw, statement))
                for docstring in self._parsed[statement]:
                    if docstring.holds(splice):
                        return docstring
        raise Refusal("the text to change is not in a docstring", "要修改的文字不在文档字符串中")


def _statements_by_ast(raw: str) -> Iterator[_StringStatement]:
    text = raw.replace("\r\n", "\n").replace("\r", "\n")
    rows, lines = text.split("\n"), Lines(raw)

    def offset(line: int | None, byte: int | None) -> int:
        assert line is not None
        return lines.offset(line, len(rows[line - 1].encode()[:byte].decode()) + 1)

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        waiting: list[ast.AST] = [ast.parse(text)]
    while waiting:
        node = waiting.pop()
        for name in ("body", "orelse", "finalbody", "handlers", "cases"):
            waiting += getattr(node, name, ())
        has_one = isinstance(
            node, ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef
        )
        if has_one and ast.get_docstring(node, clean=False) is not None:  # type: ignore[arg-type]
            string = node.body[0].value  # type: ignore[attr-defined]
            names = [
                getattr(it, "id", getattr(it, "attr", ""))
                for it in getattr(node, "decorator_list", ())
            ]
            yield _StringStatement(
                offset(string.lineno, string.col_offset),
                offset(string.end_lineno, string.end_col_offset),
                not all(map(_PLAIN_DECORATOR.fullmatch, names)),
            )


def _statements_by_libcst(raw: str) -> Iterator[_StringStatement]:
    from libcst.metadata import MetadataWrapper, PositionProvider

    try:
        module = cst.parse_module(raw)
    except (cst.ParserSyntaxError, cst.CSTValidationError, RecursionError):
        raise Refusal("it cannot be parsed as Python", "无法按 Python 语法解析") from None
    positions = MetadataWrapper(module, unsafe_skip_copy=True).resolve(PositionProvider)
    lines = Lines(raw)
    for node in positions:
        if isinstance(node, cst.Module | cst.ClassDef | cst.FunctionDef):
            first = next(iter(node.body if isinstance(node, cst.Module) else node.body.body), None)
            statement = first.body[0] if isinstance(first, cst.SimpleStatementLine) else first
            if isinstance(statement, cst.Expr) and isinstance(statement.value, cst.BaseString):
                place = positions[statement.value]
                start, end = (
                    lines.offset(it.line, it.column + 1) for it in (place.start, place.end)
                )
                yield _StringStatement(start, end, bool(getattr(node, "decorators", ())))


def _literals(raw: str, statement: _StringStatement) -> Iterator[_Docstring]:
    """The plain strings of a docstring, which may be several side by side."""
    node: cst.BaseExpression | None = _expression(f"({raw[statement.start : statement.end]})")
    at = statement.start
    while node:
        part, node = (
            (node.left, node.right) if isinstance(node, cst.ConcatenatedString) else (node, None)
        )
        if isinstance(part, cst.SimpleString) and "b" not in part.prefix:
            at = raw.index(part.value, at)
            yield _Docstring(at, part, statement.is_decorated)
            at += len(part.value)


def _expression(code: str) -> cst.BaseExpression | None:
    try:
        return cst.parse_expression(code)
    except (cst.ParserSyntaxError, cst.CSTValidationError):
        return None


def _changed(docstring: _Docstring, splices: Sequence[Splice]) -> str:
    """The new literal, provided that it is still one string and no quote in it ends it early."""
    code = spliced(docstring.node.value, splices, docstring.start)
    node = _expression(code)
    if not isinstance(node, cst.SimpleString) or node.value != code:
        raise Refusal(
            "the edit would break the docstring's quotes or escapes",
            "修改会破坏文档字符串的引号或转义",
        )
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            ast.literal_eval(code)
    except (SyntaxError, ValueError):
        raise Refusal("the edit would make a bad escape", "修改会产生无效的转义") from None
    return code


def _keep_template(old: str, new: str) -> None:
    """Code may fill the docstring in, with `str.format`, `%` or `string.Template`."""
    before, after = _TEMPLATE_MARK.findall(old), _TEMPLATE_MARK.findall(new)
    is_only_moved = sorted(before) == sorted(after) and not _BY_POSITION.search(old)
    if before != after and not is_only_moved:
        raise Refusal(
            "the docstring may be a template, and the edit would change its `{`, `}`, `%` or `$`",
            "该文档字符串可能是模板，而修改会改变其中的 `{`、`}`、`%` 或 `$`",
        )
