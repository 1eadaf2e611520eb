"""Signatures with exact places: of a function through libcst, of a dataclass from its fields."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from typing import cast

import libcst as cst

from doclint.errors import InputError
from doclint.model.code import Parameter, ParameterKind, Signature
from doclint.model.text import Span, Text
from doclint.source.nesting import is_shallow
from doclint.source.syntax import (
    Excerpt,
    FunctionNode,
    decorator_names,
    dotted,
    last_part,
    too_deep,
)

_KEYWORD = re.compile(r"(?:async[\s\\]+)?(?:def|class)[\s\\]+(\w+)")
_MODULE = cst.Module([])
_TOKENS = frozenset({cst.Name, cst.Integer, cst.Float, cst.SimpleString, cst.SimpleWhitespace})


def name_span(excerpt: Excerpt, node: FunctionNode | ast.ClassDef) -> Span:
    header = _header(excerpt, node)
    keyword = _KEYWORD.match(header.value)
    return header.span(*keyword.span(1)) if keyword else header.span()


def _header(excerpt: Excerpt, node: FunctionNode | ast.ClassDef) -> Text:
    """From `def` or `class` up to the first statement of the body."""
    first = node.body[0]
    decorators = getattr(first, "decorator_list", None)
    body = excerpt.span(decorators[0] if decorators else first)
    header = excerpt.text(excerpt.span(node).to(body.at_start()))
    return header[: header.value.rindex("@")] if decorators else header


def function_signature(excerpt: Excerpt, node: FunctionNode, *, is_bound: bool) -> Signature:
    header = _header(excerpt, node)
    function = _parse_header(header)
    # libcst keeps every character, so a part starts where the code of the parts before it ends.
    keyword = _KEYWORD.match(header.value)
    after_name = keyword.end() if keyword else 0
    if function.type_parameters:
        after_name += len(_code(function.whitespace_after_name) + _code(function.type_parameters))
    opening = header.value.index("(", after_name)
    position = opening + 1 + len(_code(function.whitespace_before_params))
    parameters = []
    for part, kind in _parts(function.params):
        code = _code(part)
        if isinstance(part, cst.Param) and kind:
            tail = _code(part.whitespace_after_param)
            tail += _code(part.comma) if isinstance(part.comma, cst.Comma) else ""
            span = header.span(position, position + len(code) - len(tail))
            annotation = _one_line(part.annotation.annotation) if part.annotation else None
            default = _one_line(part.default) if part.default else None
            parameters.append(Parameter(part.name.value, kind, span, default, annotation))
        position += len(code)
    if is_bound and parameters and parameters[0].kind in ("positional", "positional-only"):
        del parameters[0]
    returns = _one_line(function.returns.annotation) if function.returns else None
    closing = header.value.index(")", position)
    return Signature(tuple(parameters), header.span(opening, closing + 1), returns)


def _parse_header(header: Text) -> cst.FunctionDef:
    line = header.position(0)[0]
    if not is_shallow(header.value):
        raise too_deep(header.path, line)
    try:
        return cst.ensure_type(cst.parse_statement(f"{header.value}pass\n"), cst.FunctionDef)
    except (cst.ParserSyntaxError, cst.CSTValidationError):
        raise InputError(
            header.path, line, "this signature cannot be read", "无法读取该函数签名"
        ) from None


def _parts(params: cst.Parameters) -> Iterator[tuple[cst.CSTNode, ParameterKind | None]]:
    yield from ((param, "positional-only") for param in params.posonly_params)
    if isinstance(params.posonly_ind, cst.ParamSlash):
        yield params.posonly_ind, None
    yield from ((param, "positional") for param in params.params)
    if isinstance(params.star_arg, cst.Param | cst.ParamStar):
        yield params.star_arg, "args"
    yield from ((param, "keyword-only") for param in params.kwonly_params)
    if params.star_kwarg:
        yield params.star_kwarg, "kwargs"


def _code(node: cst.CSTNode) -> str:
    if type(node) in _TOKENS and not getattr(node, "lpar", None):
        return cast(cst.Name, node).value
    return _MODULE.code_for_node(node)


def _one_line(node: cst.BaseExpression) -> str:
    code = _code(node)
    if "\n" not in code:
        return code
    try:
        return ast.unparse(ast.parse(f"({code})", mode="eval"))
    except SyntaxError:
        return " ".join(code.split())


def field_parameters(excerpt: Excerpt, node: ast.ClassDef) -> Iterator[Parameter]:
    """The parameters that the annotated fields of a dataclass or named tuple give."""
    calls = [decorator for decorator in node.decorator_list if isinstance(decorator, ast.Call)]
    keyword_only = any(_option(call, "kw_only") is True for call in calls)
    # attrs, unlike the standard library, makes `x` the parameter of the field `_x`.
    is_attrs = "dataclass" not in map(last_part, decorator_names(node))
    for field in node.body:
        if not isinstance(field, ast.AnnAssign) or not isinstance(field.target, ast.Name):
            continue
        annotation = excerpt.code(field.annotation)
        marker = last_part(annotation.strip("'\"").partition("[")[0])
        keyword_only |= marker == "KW_ONLY"
        call = field.value if isinstance(field.value, ast.Call) else None
        if call and last_part(dotted(call.func)) not in ("field", "Field", "ib", "attrib"):
            call = None
        if marker in ("KW_ONLY", "ClassVar") or (call and _option(call, "init") is False):
            continue
        default = excerpt.code(field.value) if field.value else None
        own = _option(call, "kw_only") if call else None
        yield Parameter(
            field.target.id.lstrip("_") if is_attrs else field.target.id,
            "keyword-only" if (keyword_only if own is None else own) else "positional",
            excerpt.span(field),
            _field_default(excerpt, call) if call else default,
            annotation,
        )


def _option(call: ast.Call, name: str) -> object:
    values = (keyword.value for keyword in call.keywords if keyword.arg == name)
    return next((value.value for value in values if isinstance(value, ast.Constant)), None)


def _field_default(excerpt: Excerpt, call: ast.Call) -> str | None:
    for keyword in call.keywords:
        if keyword.arg == "default":
            return excerpt.code(keyword.value)
        if keyword.arg in ("default_factory", "factory"):
            if isinstance(keyword.value, ast.Lambda):
                return excerpt.code(keyword.value.body)
            factory = excerpt.code(keyword.value)
            return {"list": "[]", "dict": "{}", "tuple": "()"}.get(factory, f"{factory}()")
    return None
