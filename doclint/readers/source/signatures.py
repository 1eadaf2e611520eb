"""Signatures with exact places: of a function through libcst, of a dataclass from its fields."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, cast

import libcst as cst

from doclint.model.code import Parameter, ParameterKind, Signature
from doclint.model.errors import InputError
from doclint.model.text import Span, Text
from doclint.readers.source.limits import check_signature, is_shallow
from doclint.readers.source.syntax import (
    FunctionNode,
    ParsedLines,
    too_deep,
)

_KEYWORD = re.compile(r"(?:async[\s\\]+)?(?:def|class)[\s\\]+(\w+)")
_MODULE = cst.Module([])
_TOKENS = frozenset({cst.Name, cst.Integer, cst.Float, cst.SimpleString})
_FILLER = re.compile(r"(?:[\s\\,:=*/]+|#[^\n]*)*")
"""What can stand between the names, annotations and defaults of a parameter list."""


class _HeaderParameter(NamedTuple):
    """A parameter, with its offsets in a header."""

    name: str
    kind: ParameterKind
    start: int
    end: int
    default: str | None
    annotation: str | None


class _Header(NamedTuple):
    parameters: tuple[_HeaderParameter, ...]
    brackets: tuple[int, int]
    returns: str | None


def name_span(excerpt: ParsedLines, node: FunctionNode | ast.ClassDef) -> Span:
    header = _header(excerpt, node)
    keyword = _KEYWORD.match(header.value)
    return header.span(*keyword.span(1)) if keyword else header.span()


def _header(excerpt: ParsedLines, node: FunctionNode | ast.ClassDef) -> Text:
    """From `def` or `class` up to the first statement of the body."""
    first = node.body[0]
    decorators = getattr(first, "decorator_list", None)
    body = excerpt.span(decorators[0] if decorators else first)
    header = excerpt.text(excerpt.span(node).to(body.at_start()))
    return header[: header.value.rindex("@")] if decorators else header


def function_signature(excerpt: ParsedLines, node: FunctionNode) -> Signature:
    """As it is written, with `self`."""
    header = _header(excerpt, node)
    check_signature(header)
    keyword = _KEYWORD.match(header.value)
    rest = header[keyword.end() if keyword else 0 :]
    line = header.position(0)[0]
    try:
        read = _read_header(rest.value.rstrip(" "))
    except RecursionError:
        raise too_deep(header.path, line) from None
    except (cst.ParserSyntaxError, cst.CSTValidationError):
        raise InputError(
            header.path, line, "this signature cannot be read", "无法读取该函数签名"
        ) from None
    parameters = tuple(
        [
            Parameter(name, kind, rest.span(start, end), default, annotation)
            for name, kind, start, end, default, annotation in read.parameters
        ]
    )
    return Signature(parameters, rest.span(*read.brackets), read.returns)


@lru_cache(maxsize=2048)
def _read_header(rest: str) -> _Header:
    """What follows a function's name. Half of a library's functions repeat another's."""
    if not is_shallow(rest):
        raise RecursionError
    function = cst.ensure_type(cst.parse_statement(f"def _{rest} pass\n"), cst.FunctionDef)
    position = 0
    if function.type_parameters:
        position = len(_code(function.whitespace_after_name) + _code(function.type_parameters))
    opening = rest.index("(", position)
    position = opening + 1
    parameters = []
    for parameter, kind in _parts(function.params):
        parameters.append(_place(parameter, kind, rest, position))
        position = parameters[-1].end
    returns = _one_line(_code(function.returns.annotation)) if function.returns else None
    return _Header(tuple(parameters), (opening, _past_filler(rest, position) + 1), returns)


def _place(
    parameter: cst.Param, kind: ParameterKind, header: str, position: int
) -> _HeaderParameter:
    """libcst keeps every character, so each part is as long in the file as its code is."""
    name = parameter.name.value
    start = _past_filler(header, position)
    end = start + len(name)
    if kind in ("args", "kwargs"):
        start -= len(f"{parameter.star}{_code(parameter.whitespace_after_star)}")
    annotation = default = None
    if parameter.annotation:
        code = _code(parameter.annotation.annotation)
        star = _past_filler(code, 0)  # As in `*args: *Ts`.
        annotation, end = _one_line(code), _past_filler(header, end) + len(code) - star
    if parameter.default:
        code = _code(parameter.default)
        default, end = _one_line(code), _past_filler(header, end) + len(code)
    return _HeaderParameter(name, kind, start, end, default, annotation)


def _past_filler(header: str, position: int) -> int:
    filler = _FILLER.match(header, position)
    return filler.end() if filler else position


def _parts(params: cst.Parameters) -> Iterator[tuple[cst.Param, ParameterKind]]:
    yield from ((param, "positional-only") for param in params.posonly_params)
    yield from ((param, "positional") for param in params.params)
    if isinstance(params.star_arg, cst.Param):
        yield params.star_arg, "args"
    yield from ((param, "keyword-only") for param in params.kwonly_params)
    if params.star_kwarg:
        yield params.star_kwarg, "kwargs"


def _code(node: cst.CSTNode) -> str:
    if type(node) in _TOKENS and not getattr(node, "lpar", None):
        return cast(cst.Name, node).value
    return _MODULE.code_for_node(node)


def _one_line(code: str) -> str:
    if "\n" not in code:
        return code
    try:
        return ast.unparse(ast.parse(f"({code})", mode="eval"))
    except SyntaxError:
        return " ".join(code.split())
