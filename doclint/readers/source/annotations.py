"""The values that an annotation admits: `Literal[...]` and enums, also behind aliases."""

from __future__ import annotations

import ast
from contextlib import suppress

from doclint.model.code import Value, ValueFacts
from doclint.model.text import Span
from doclint.readers.source.body import Constants, literal
from doclint.readers.source.syntax import FunctionNode, dotted, last_part, named_parameters, string

_MAX_PARTS = 200


def annotated(node: FunctionNode | ast.ClassDef) -> list[tuple[str, ast.expr]]:
    """A function's named parameters, or a class's fields, with their annotations."""
    if isinstance(node, ast.ClassDef):
        fields = [child for child in node.body if isinstance(child, ast.AnnAssign)]
        return [(dotted(field.target) or "", field.annotation) for field in fields]
    named = named_parameters(node)
    return [(argument.arg, argument.annotation) for argument in named if argument.annotation]


def enum_members(node: ast.ClassDef) -> dict[str, list[Value]]:
    """Each member with its literal value, if it has one."""
    assignments = [child for child in node.body if isinstance(child, ast.Assign)]
    return {
        target.id: literal(assignment.value)
        for assignment in assignments
        for target in assignment.targets
        if isinstance(target, ast.Name) and not target.id.startswith("_")
    }


def enum_facts(node: ast.ClassDef, span: Span) -> ValueFacts:
    values = {name: value[0] for name, value in enum_members(node).items() if value}
    numbers = {name: value for name, value in values.items() if type(value) is int}
    return ValueFacts(span, tuple(dict.fromkeys(values.values())), mapping=numbers)


def annotation_facts(annotation: ast.expr, span: Span, constants: Constants) -> ValueFacts | None:
    """A union of nothing but literals and None is closed: a type checker refuses the rest."""
    facts = ValueFacts(span, closed=True)
    pending: list[ast.expr | ast.ClassDef] = [annotation]
    for _ in range(_MAX_PARTS):
        if not pending:
            return facts if any(choice is not None for choice in facts.choices) else None
        node = pending.pop()
        if isinstance(node, ast.ClassDef):
            enum = enum_facts(node, span)
            facts.choices += enum.choices
            facts.mapping |= enum.mapping
            facts.closed = False
        elif values := _literal_values(node):
            facts.choices += tuple(value for value in values if value not in facts.choices)
        elif parts := _alternatives(node, constants):
            pending += reversed(parts)
        else:
            facts.closed = False
    return None


def _arguments(node: ast.expr, generic: str) -> list[ast.expr]:
    if isinstance(node, ast.Subscript) and last_part(dotted(node.value)) == generic:
        return node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
    return []


def _literal_values(node: ast.expr) -> list[Value]:
    if literal(node) == [None]:
        return [None]
    values = [literal(argument) for argument in _arguments(node, "Literal")]
    return [value[0] for value in values] if all(values) else []


def _alternatives(node: ast.expr, constants: Constants) -> list[ast.expr | ast.ClassDef]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr):
        return [node.left, node.right]
    if optional := _arguments(node, "Optional"):
        return [*optional, ast.Constant(None)]
    if text := string(node):
        with suppress(SyntaxError, ValueError, MemoryError):
            return [ast.parse(text.strip(), mode="eval").body]
    if meaning := constants(dotted(node) or ""):
        return [meaning]
    return [*_arguments(node, "Union"), *_arguments(node, "Annotated")[:1]]
