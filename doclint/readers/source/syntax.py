"""Parsing Python with `ast`, and finding a node's place in its file."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Sequence

from doclint.model.errors import InputError
from doclint.model.text import Span, Text

FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef

_NEWER = re.compile(
    r"\b(?:def|class)\s+\w+\s*\[|\btype\s+\w+\s*[=\[]|\bexcept\b"
    r"""|\b(?i:r?[ft]r?)["']|[\[:,]\s*\*|^\s*\*"""
)


def parse(path: str, text: str) -> tuple[ast.Module, str]:
    """The tree, and the text that it was made from. Raises `InputError`.

    That is `text` itself or, for syntax newer than this interpreter, one with the same lines and
    columns in which the new constructs are blanked out.
    """
    try:
        try:
            return _quietly(text), text
        except SyntaxError as error:
            if not may_be_newer(error, text):
                raise
            from doclint.readers.source.newer_syntax import in_older_syntax

            older = in_older_syntax(text, error)
            return _quietly(older), older
    except SyntaxError as error:
        if error.msg.startswith(("too many nested", "too many levels")):
            raise too_deep(path, error.lineno or 1) from None
        raise InputError(
            path,
            error.lineno or 1,
            f"it is not valid Python: {error.msg}",
            f"不是有效的 Python 代码：{error.msg}",
        ) from None
    except (RecursionError, MemoryError):
        raise too_deep(path, 1) from None
    except ValueError as error:
        raise InputError(
            path, 1, f"it is not valid Python: {error}", f"不是有效的 Python 代码：{error}"
        ) from None


def may_be_newer(error: SyntaxError, text: str) -> bool:
    """Whether the lines of an error hold anything that a later Python has added."""
    first = error.lineno or 1
    lines = text.split("\n")[max(first - 2, 0) : max(error.end_lineno or first, first)]
    return "f-string" in error.msg or any(map(_NEWER.search, lines))


def too_deep(path: str, line: int) -> InputError:
    return InputError(path, line, "the code is nested too deeply to read", "代码嵌套过深，无法读取")


def _quietly(text: str) -> ast.Module:
    # Invalid escapes in the checked code are not this program's warnings.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(text)


def dotted(node: ast.AST | None) -> str | None:
    """`a.b.c` for a chain of names; None for any other expression."""
    if isinstance(node, ast.Name):
        return node.id
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    return ".".join([node.id, *reversed(parts)]) if isinstance(node, ast.Name) else None


def last_part(name: str | None) -> str:
    return (name or "").rpartition(".")[2]


def string(node: ast.AST | None) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def docstring_node(node: FunctionNode | ast.ClassDef) -> ast.expr | None:
    first = node.body[0]
    return first.value if isinstance(first, ast.Expr) and string(first.value) is not None else None


def named_parameters(node: FunctionNode) -> list[ast.arg]:
    """All but `*args` and `**kwargs`."""
    return [*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs]


def decorator_names(node: FunctionNode | ast.ClassDef) -> list[str]:
    names = [dotted(d.func if isinstance(d, ast.Call) else d) for d in node.decorator_list]
    return [name for name in names if name]


class ParsedLines:
    """Whole lines of a file, parsed by themselves."""

    def __init__(self, path: str, lines: Sequence[str], first: int, last: int) -> None:
        self.path = path
        self._lines = lines
        text = "\n".join(lines[first - 1 : last])
        opening = "if 1:\n" if text.lstrip("\f")[:1] in (" ", "\t") else "\n"
        self._shift = first - 2
        try:
            tree, parsed = parse(path, f"{opening}{text}\n\n")
        except InputError as error:
            line = error.line + self._shift
            raise InputError(path, line, error.reason, error.reason_zh) from None
        self._parsed = parsed.split("\n")
        wrapper = tree.body[0] if tree.body and opening != "\n" else None
        self.statements = wrapper.body if isinstance(wrapper, ast.If) else tree.body

    def span(self, node: ast.expr | ast.stmt) -> Span:
        line, column = self._position(node.lineno, node.col_offset)
        end_line, end_column = self._position(node.end_lineno or 0, node.end_col_offset or 0)
        return Span("en", self.path, line, column, end_line, end_column)

    def text(self, span: Span) -> Text:
        """What is written at `span`."""
        lines = list(self._lines[span.line - 1 : span.end_line])
        lines[-1] = lines[-1][: span.end_column - 1]
        lines[0] = lines[0][span.column - 1 :]
        return Text.at("\n".join(lines), "en", self.path, span.line, span.column)

    def code(self, node: ast.expr) -> str:
        """An expression as it is written or, if it runs over several lines, on one."""
        if node.lineno != node.end_lineno:
            return ast.unparse(node)
        span = self.span(node)
        return self._lines[span.line - 1][span.column - 1 : span.end_column - 1]

    def _position(self, line: int, offset: int) -> tuple[int, int]:
        # `ast` counts columns in UTF-8 bytes.
        text = self._parsed[line - 1]
        column = offset if text.isascii() else len(text.encode()[:offset].decode())
        return line + self._shift, column + 1
