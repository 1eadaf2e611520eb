"""The constructor that the fields of a dataclass, an attrs class or a named tuple give."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from doclint.model.code import Parameter
from doclint.readers.source.bindings import Binding
from doclint.readers.source.statements import assignments
from doclint.readers.source.syntax import ParsedLines, decorator_names, dotted, last_part, string

_SPECIFIERS = ("field", "Field", "ib", "attrib")
_EMPTY = {"list": "[]", "dict": "{}", "tuple": "()", "str": "''", "int": "0", "float": "0.0"}


class ClassSource(NamedTuple):
    excerpt: ParsedLines
    node: ast.ClassDef
    """Up to its last attribute."""
    binding: Binding

    @property
    def is_attrs(self) -> bool:
        decorators = decorator_names(self.node)
        return bool(decorators) and "dataclass" not in map(last_part, decorators)


class _Unsettled(Exception):
    """The source does not settle the constructor."""


def field_parameters(
    classes: Sequence[ClassSource], ancestors: Sequence[ClassSource]
) -> list[Parameter] | None:
    """`classes` have the fields, base first; `ancestors` are in Python's order. None if unknown."""
    fields: dict[str, Parameter | None] = {}
    try:
        for cls in classes:
            for name, parameter in _fields(cls, ancestors[ancestors.index(cls) :]):
                if cls.is_attrs:  # A field that is declared again moves to the end.
                    fields.pop(name, None)
                fields[name] = parameter
    except _Unsettled:
        return None
    return sorted(filter(None, fields.values()), key=lambda field: field.kind == "keyword-only")


def _fields(
    cls: ClassSource, ancestors: Sequence[ClassSource]
) -> Iterator[tuple[str, Parameter | None]]:
    """None for a field that is no parameter."""
    calls = [decorator for decorator in cls.node.decorator_list if isinstance(decorator, ast.Call)]
    keyword_only = any(_flag(call, "kw_only") for call in calls)
    if cls.binding.get("options", {}).get("auto_attribs", True) is not True:
        raise _Unsettled
    for statement in cls.node.body:
        if isinstance(statement, ast.Assign) and cls.is_attrs and _specifier(statement.value):
            raise _Unsettled  # attrs then takes the fields that are not annotated, and no others.
        if not isinstance(statement, ast.AnnAssign) or not isinstance(statement.target, ast.Name):
            continue
        name, annotation = statement.target.id, cls.excerpt.code(statement.annotation)
        marker = last_part(annotation.strip("'\"").partition("[")[0])
        call = _specifier(statement.value)
        if marker == "KW_ONLY":
            keyword_only = True
        elif marker == "ClassVar" or (call and _flag(call, "init") is False):
            yield name, None
        else:
            own = _flag(call, "kw_only") if call else None
            # attrs, unlike the standard library, makes `x` the parameter of the field `_x`.
            alias = (call and string(_option(call, "alias"))) or name.lstrip("_")
            parameter = Parameter(
                alias if cls.is_attrs else name,
                "keyword-only" if (keyword_only if own is None else own) else "positional",
                cls.excerpt.span(statement),
                _default(cls, name, statement.value, ancestors),
                annotation,
            )
            yield name, parameter


def _default(
    cls: ClassSource, name: str, value: ast.expr | None, ancestors: Sequence[ClassSource]
) -> str | None:
    if call := _specifier(value):
        methods = [b for bindings in cls.binding["members"].values() for b in bindings]
        if any(f"{name}.default" in method.get("decorators", ()) for method in methods):
            raise _Unsettled
        return _specified_default(cls.excerpt, call)
    if value is not None:
        return cls.excerpt.code(value)
    return None if cls.is_attrs else _class_attribute(name, ancestors)


def _class_attribute(name: str, ancestors: Sequence[ClassSource]) -> str | None:
    """A dataclass's field without a value takes the class attribute, also an inherited one."""
    has_slots = False
    for place, (excerpt, node, binding) in enumerate(ancestors):
        members = binding["members"].get(name, [])
        has_slots |= bool(place) and binding.get("options", {}).get("slots", False) is not False
        if any(member["kind"] in ("function", "class") or "when" in member for member in members):
            raise _Unsettled
        for statement in node.body[::-1] if members else ():
            for target, value in assignments(statement):
                call = _specifier(value)
                value = _option(call, "default") if call else value
                if value is not None and dotted(target) == name:
                    if has_slots:  # A slot may have taken the attribute's place.
                        raise _Unsettled
                    return excerpt.code(value)
    return None


def _specifier(value: ast.expr | None) -> ast.Call | None:
    """The call of a function such as `field`; a class's method of that name is any other value."""
    if not isinstance(value, ast.Call):
        return None
    module, _, name = (dotted(value.func) or "").rpartition(".")
    if name not in _SPECIFIERS or module != module.lower():
        return None
    if any(keyword.arg is None for keyword in value.keywords):
        raise _Unsettled
    return value


def _option(call: ast.Call, name: str) -> ast.expr | None:
    return next((keyword.value for keyword in call.keywords if keyword.arg == name), None)


def _flag(call: ast.Call, name: str) -> bool | None:
    value = _option(call, name)
    if value is not None and not isinstance(value, ast.Constant):
        raise _Unsettled
    return None if value is None or value.value is None else bool(value.value)


def _specified_default(excerpt: ParsedLines, call: ast.Call) -> str | None:
    if default := _option(call, "default") or next(iter(call.args), None):
        return None if excerpt.code(default) == "..." else excerpt.code(default)
    factory = _option(call, "default_factory") or _option(call, "factory")
    if isinstance(factory, ast.Lambda):
        return excerpt.code(factory.body)
    return _EMPTY.get(excerpt.code(factory), f"{excerpt.code(factory)}()") if factory else None
