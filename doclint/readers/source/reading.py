"""Reading a definition from the lines that its plan names."""

from __future__ import annotations

import ast
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import cast

from doclint.files.workspace import Workspace
from doclint.model.code import Definition, Parameter, Signature, spelt
from doclint.model.errors import InputError
from doclint.model.text import Span, Text
from doclint.readers.source.annotations import annotated, annotation_facts, enum_members
from doclint.readers.source.body import (
    Constants,
    FunctionBody,
    returned_keys,
    returned_names,
    returns_value,
)
from doclint.readers.source.conventions import SourceConventions
from doclint.readers.source.fields import ClassSource, field_parameters
from doclint.readers.source.heads import Head, literal_text
from doclint.readers.source.plan import ReadingPlan
from doclint.readers.source.resolutions import SourceObject
from doclint.readers.source.syntax import (
    FunctionNode,
    ParsedLines,
    decorator_names,
    too_deep,
)
from doclint.readers.source.value_facts import body_facts


def read_definition(
    workspace: Workspace, plan: ReadingPlan, conventions: SourceConventions
) -> Definition:
    """The definition as it is written, with any `self`. Raises `InputError`."""
    try:
        return _DefinitionReader(workspace, plan, conventions).definition()
    except RecursionError:
        raise too_deep(plan.subject.path, plan.subject.binding["line"]) from None


def among_variants(
    variants: Sequence[Definition | None], documented: Collection[tuple[str, str | None]]
) -> Definition:
    """The variant whose parameters, with their defaults, are nearest to those of a page.

    If the variants differ, the source settles no signature and nothing about the parameters.
    """

    def distance(variant: Definition) -> tuple[bool, int]:
        written = variant.signature.parameters if variant.signature else ()
        names = {p.name for p in written} ^ {name for name, _ in documented}
        defaults = {(p.name, p.default) for p in written} ^ set(documented)
        return variant.docstring is None, (len(names) + len(defaults)) * bool(documented)

    chosen = min(filter(None, variants), key=distance)
    if all(variant and spelt(variant.signature) == spelt(chosen.signature) for variant in variants):
        return chosen
    return replace(chosen, signature=None, facts={}, overloads=())


def as_called(written: Definition, plan: ReadingPlan) -> Definition:
    """The definition as a caller sees it under one of its names."""
    if not plan.is_bound:
        return written if written.kind == plan.kind else replace(written, kind=plan.kind)
    signature = written.signature and _bound(written.signature)
    names = {parameter.name for parameter in signature.parameters} if signature else ()
    return replace(
        written,
        kind=plan.kind,
        signature=signature,
        facts={name: facts for name, facts in written.facts.items() if name in names},
        overloads=tuple(map(_bound, written.overloads)),
    )


def _bound(signature: Signature) -> Signature:
    parameters = signature.parameters
    takes_self = bool(parameters) and parameters[0].kind in ("positional", "positional-only")
    return Signature(parameters[takes_self:], signature.span, signature.returns)


class _DefinitionReader:
    def __init__(
        self, workspace: Workspace, plan: ReadingPlan, conventions: SourceConventions
    ) -> None:
        self._workspace = workspace
        self._plan = plan
        self._conventions = conventions
        self._excerpts: dict[tuple[str, int], ParsedLines] = {}
        self._heads: dict[tuple[str, int], Head] = {}

    def definition(self) -> Definition:
        plan = self._plan
        node, span = self._node(plan.subject)[1], self._head(plan.subject).name()
        definition = Definition(
            plan.kind,
            plan.subject.qualname,
            span,
            self._signature(span),
            self._docstring(plan.docstring),
            overloads=tuple(map(self._function_signature, plan.overloads())),
            decorators=tuple(decorator_names(node)),
        )
        if plan.function and plan.function.qualname.startswith(f"{plan.subject.qualname}."):
            definition.constructor_docstring = self._docstring(plan.function)
            definition.constructor_decorators = tuple(decorator_names(self._node(plan.function)[1]))
        if plan.is_enum and isinstance(node, ast.ClassDef):
            definition.members = tuple(enum_members(node))
        self._read_annotations(definition)
        if plan.function or plan.kind == "property":
            self._read_body(definition, plan.function or plan.subject)
        return definition

    def _read_annotations(self, definition: Definition) -> None:
        plan = self._plan
        names = {p.name for p in definition.signature.parameters} if definition.signature else ()
        for written in [plan.function] if plan.function else plan.fields or ():
            excerpt, node = self._node(written)
            for name, annotation in annotated(node):
                facts = annotation_facts(annotation, excerpt.span(annotation), self._names(written))
                if facts and name in names:
                    definition.facts[name] = facts

    def _read_body(self, definition: Definition, written: SourceObject) -> None:
        excerpt, node = self._function(written)
        definition.returns_value = definition.kind != "class" and returns_value(node)
        definition.returned_names = returned_names(node)
        definition.returned_keys = returned_keys(node) if definition.returns_value else ()
        parameters = definition.signature.parameters if definition.signature else ()
        names = [p.name for p in parameters if p.kind not in ("args", "kwargs")]
        if not names or (names == ["self"] and "." in written.qualname):
            return
        body = FunctionBody(node, self._names(written))
        for name, facts in body_facts(excerpt, body, names, self._conventions.dtype_checks).items():
            declared = definition.facts.get(name)
            if declared and not facts.closed:
                # What the body does is the last word only where it is known in full.
                more = () if declared.closed else facts.choices
                facts.choices = tuple(dict.fromkeys([*declared.choices, *more]))
                facts.closed = declared.closed
                facts.mapping = facts.mapping or declared.mapping
                facts.span = facts.span if more or facts.mapping or facts.dtypes else declared.span
            definition.facts[name] = facts

    def _names(self, user: SourceObject) -> Constants:
        def constant(name: str) -> ast.expr | ast.ClassDef | None:
            written = self._plan.constants.get((user.path, name))
            if written is None or written.kind != "class":
                return self._value(written) if written else None
            node = self._node(written)[1]
            return node if isinstance(node, ast.ClassDef) else None

        return constant

    def _function(self, written: SourceObject) -> tuple[ParsedLines, FunctionNode]:
        excerpt, node = self._node(written)
        return excerpt, cast(FunctionNode, node)

    def _excerpt(self, written: SourceObject) -> ParsedLines:
        path, first = written.path, written.binding["line"]
        if (path, first) not in self._excerpts:
            lines = self._workspace.lines("source", path)
            self._excerpts[path, first] = ParsedLines(path, lines, first, written.binding["last"])
        return self._excerpts[path, first]

    def _node(self, written: SourceObject) -> tuple[ParsedLines, FunctionNode | ast.ClassDef]:
        excerpt = self._excerpt(written)
        for node in excerpt.statements:
            if isinstance(node, FunctionNode | ast.ClassDef):
                return excerpt, node
        raise InputError(
            written.path,
            written.binding["line"],
            "the file changed while it was being read",
            "文件在读取期间被修改",
        )

    def _head(self, written: SourceObject) -> Head:
        key = written.path, written.binding["line"]
        if key not in self._heads:
            self._heads[key] = Head(*self._node(written))
        return self._heads[key]

    def _docstring(self, written: SourceObject | None) -> Text | None:
        if written is None:
            return None
        if written.kind != "value":
            return self._head(written).docstring()
        literal, excerpt = self._value(written), self._excerpt(written)
        literal = literal.args[-1] if isinstance(literal, ast.Call) else literal
        return literal_text(excerpt.text(excerpt.span(literal))) if literal else None

    def _value(self, written: SourceObject) -> ast.expr | None:
        """The right side of an assignment that stands alone on its lines."""
        try:
            statements = self._excerpt(written).statements
        except InputError:
            return None
        if len(statements) != 1:
            return None
        if any(isinstance(t, ast.Tuple | ast.List) for t in getattr(statements[0], "targets", ())):
            return None
        value = (
            None if isinstance(statements[0], ast.AugAssign) else vars(statements[0]).get("value")
        )
        return value if isinstance(value, ast.expr) else None

    def _signature(self, name: Span) -> Signature | None:
        plan = self._plan
        if plan.function:
            # A stub has overloads and no implementation: no one signature is the function's.
            is_overload = any(b is plan.function.binding for b in plan.function.earlier)
            return None if is_overload else self._function_signature(plan.function)
        if plan.fields is None:
            return None
        classes = {}
        for cls in plan.ancestors:
            excerpt, node = self._node(cls)
            if isinstance(node, ast.ClassDef):
                classes[cls.key] = ClassSource(excerpt, node, cls.binding)
        fields = [classes[cls.key] for cls in plan.fields]
        parameters = field_parameters(fields, list(classes.values()))
        return (
            None if parameters is None else Signature(tuple(map(self._settled, parameters)), name)
        )

    def _function_signature(self, written: SourceObject) -> Signature:
        signature = self._head(written).signature()
        for parameter in signature.parameters:
            self._settled(parameter)
        return signature

    def _settled(self, parameter: Parameter) -> Parameter:
        """Fill in the literal behind a default that is a constant's name."""
        constant = self._plan.constants.get((parameter.span.path, parameter.default or ""))
        value = self._value(constant) if constant and constant.kind == "value" else None
        if constant and value and not any(isinstance(n, ast.Name) for n in ast.walk(value)):
            parameter.default_value = self._excerpt(constant).code(value)
        return parameter
