"""How a definition's code changed, as a caller sees it."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence

from doclint.compare.defaults.values import is_literal, value_of
from doclint.history.diff.model import Change
from doclint.model.code import STARS, Definition, Parameter, Signature, spelt_parameter
from doclint.readers.source.syntax import dotted, last_part, string

_POSITIONAL = ("positional-only", "positional")
_BUILTIN_GENERICS = ("Dict", "FrozenSet", "List", "Set", "Tuple", "Type")


def code_changes(old: Definition, new: Definition) -> Iterator[Change]:
    if old.kind != new.kind:
        is_breaking = "property" in (old.kind, new.kind) or old.kind == "class"
        yield Change("kind", "signature", old.kind, new.kind, breaking=is_breaking)
    if _is_deprecated(old) != _is_deprecated(new):
        yield Change("deprecated" if _is_deprecated(new) else "undeprecated", "signature")
    if old.signature and new.signature:
        yield from _signature_changes(old.signature, new.signature)
    before, after = set(old.members), set(new.members)
    yield from (Change("member-removed", m, breaking=True) for m in old.members if m not in after)
    yield from (Change("member-added", m) for m in new.members if m not in before)
    if old.span.path != new.span.path:
        yield Change("file", "signature", old.span.path, new.span.path, minor="file")


def _is_deprecated(definition: Definition) -> bool:
    return "deprecated" in map(last_part, definition.decorators)


def _key(parameter: Parameter) -> str:
    """No caller sees what `*args` and `**kwargs` are called."""
    return STARS.get(parameter.kind, parameter.name)


def _signature_changes(old: Signature, new: Signature) -> Iterator[Change]:
    before = {_key(parameter): parameter for parameter in old.parameters}
    after = {_key(parameter): parameter for parameter in new.parameters}
    successors = {key: after[key] for key in before if key in after}
    for was, now in zip(old.parameters, new.parameters, strict=False):
        is_renamed = _key(was) not in after and _key(now) not in before and was.kind == now.kind
        if is_renamed and (was.default is None) == (now.default is None):
            successors[_key(was)] = now
            is_breaking = was.kind != "positional-only"
            yield Change("parameter-renamed", now.name, was.name, now.name, breaking=is_breaking)
    for key, was in before.items():
        if key in successors:
            yield from _parameter_changes(was, successors[key])
        else:
            yield Change("parameter-removed", was.name, spelt_parameter(was), breaking=True)
    inherited = {_key(parameter) for parameter in successors.values()}
    last_kept = max((i for i, p in enumerate(after.values()) if _is_kept(p, inherited)), default=-1)
    for place, (key, now) in enumerate(after.items()):
        if key not in inherited:
            is_required = now.default is None and now.kind not in STARS
            shifts = now.kind in _POSITIONAL and place < last_kept
            yield Change(
                "parameter-added", now.name, None, spelt_parameter(now), is_required or shifts
            )
    yield from _order_change(list(before.values()), successors, new.parameters)
    yield from _annotation_change("returns", old.returns, new.returns)


def _is_kept(parameter: Parameter, inherited: set[str]) -> bool:
    return parameter.kind in (*_POSITIONAL, "args") and _key(parameter) in inherited


def _order_change(
    old: Sequence[Parameter], successors: dict[str, Parameter], new: Sequence[Parameter]
) -> Iterator[Change]:
    kept = [successors[p.name] for p in old if p.kind in _POSITIONAL and p.name in successors]
    was = dict.fromkeys(parameter.name for parameter in kept if parameter.kind in _POSITIONAL)
    now = [parameter.name for parameter in new if parameter.name in was]
    if list(was) != now:
        yield Change("parameter-order", "signature", ", ".join(was), ", ".join(now), breaking=True)


def _parameter_changes(old: Parameter, new: Parameter) -> Iterator[Change]:
    if old.kind != new.kind:
        yield Change("parameter-kind", new.name, old.kind, new.kind, new.kind != "positional")
    was, now = old.default_value or old.default, new.default_value or new.default
    if not _same_default(was, now):
        yield Change("default", new.name, was, now, breaking=was is not None)
    yield from _annotation_change(new.name, old.annotation, new.annotation)


def _same_default(old: str | None, new: str | None) -> bool:
    if old is None or new is None or old == new:
        return old == new
    was, now = value_of(old), value_of(new)
    if is_literal(was) and is_literal(now):
        return was == now and isinstance(was, bool) == isinstance(now, bool)
    return _normal_code(old) == _normal_code(new)


def _normal_code(code: str) -> str:
    try:
        return ast.dump(ast.parse(code, mode="eval"))
    except (SyntaxError, RecursionError):
        return code


def _annotation_change(where: str, old: str | None, new: str | None) -> Iterator[Change]:
    if old == new:
        return
    if old is None or new is None:
        yield Change("annotation", where, old, new, minor="annotation")
    elif _normal_annotation(old) != _normal_annotation(new):
        yield Change("annotation", where, old, new)


def _normal_annotation(annotation: str) -> object:
    try:
        return _type(ast.parse(annotation, mode="eval").body)
    except (SyntaxError, ValueError, RecursionError):
        return annotation


def _type(node: ast.expr) -> frozenset[object]:
    """The alternatives of a type, alike for `Optional[List[a.B]]` and `list[B] | None`."""
    if isinstance(node, ast.BinOp):
        return _type(node.left) | _type(node.right)
    if text := string(node):
        return _type(ast.parse(text, mode="eval").body)
    if isinstance(node, ast.Subscript):
        generic = last_part(dotted(node.value))
        items = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        if generic == "Literal":
            return frozenset(map(ast.unparse, items))
        if generic in ("Optional", "Union"):
            return frozenset(["None"] * (generic == "Optional")).union(*map(_type, items))
        return frozenset([(_type(node.value), *map(_type, items))])
    if isinstance(node, ast.List):
        return frozenset([tuple(map(_type, node.elts))])
    name = last_part(dotted(node)) or ast.unparse(node)
    return frozenset([name.lower() if name in _BUILTIN_GENERICS else name])
