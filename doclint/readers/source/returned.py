"""The types that a function's `return` statements plainly give."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from doclint.files.workspace import Workspace
from doclint.readers.source.body import nodes_in
from doclint.readers.source.names import Resolver
from doclint.readers.source.resolutions import SourceObject
from doclint.readers.source.statements import assignments
from doclint.readers.source.syntax import FunctionNode, ParsedLines, dotted, last_part

UNKNOWN = ""
_MAX_DEPTH = 6
_DISPLAYS: dict[type[ast.AST], str] = {
    ast.Tuple: "tuple",
    ast.List: "list",
    ast.ListComp: "list",
    ast.Dict: "dict",
    ast.DictComp: "dict",
    ast.Set: "set",
    ast.SetComp: "set",
    ast.JoinedStr: "str",
}
_CONVERSIONS = frozenset({"tuple", "list", "dict", "set", "str", "int", "float", "bool"})


class ReturnedTypes:
    """Follows local names, attributes of `self` and calls of the same class's methods."""

    def __init__(self, workspace: Workspace, resolver: Resolver, function: SourceObject) -> None:
        self._workspace = workspace
        self._resolver = resolver
        self._function = function
        ancestors = resolver.classes.ancestors(function.owner) if function.owner else []
        self._classes = [cls for cls in ancestors if isinstance(cls, SourceObject)]

    def types(self) -> tuple[str, ...]:
        """An annotation, the function's own or one that it overrides, comes before the body."""
        for function in (self._function, *self._methods(last_part(self._function.qualname))):
            if (node := self._node(function)) and node.returns:
                return (ast.unparse(node.returns).strip("'"),)
        return tuple(dict.fromkeys(self._returns(self._function, 0)))

    def _methods(self, name: str) -> Iterator[SourceObject]:
        for cls in self._classes:
            member = self._resolver.classes.own_member(cls, name)
            if isinstance(member, SourceObject) and member.kind == "function":
                yield member

    def _node(self, function: SourceObject, holding: str = "") -> FunctionNode | None:
        lines = self._workspace.lines("source", function.path)
        first, last = function.binding["line"], function.binding["last"]
        if not any(holding in line for line in lines[first - 1 : last]):
            return None
        statements = ParsedLines(function.path, lines, first, last).statements
        return next((node for node in statements if isinstance(node, FunctionNode)), None)

    def _returns(self, function: SourceObject, depth: int) -> Iterator[str]:
        node = self._node(function)
        for inner in nodes_in(*node.body) if node else ():
            if isinstance(inner, ast.Yield | ast.YieldFrom):
                yield UNKNOWN
            elif node and isinstance(inner, ast.Return):
                yield from self._types(inner.value, node, depth) if inner.value else ["None"]

    def _types(self, value: ast.expr | None, within: FunctionNode, depth: int) -> list[str]:
        if value is None or depth > _MAX_DEPTH:
            return [UNKNOWN]
        if isinstance(value, ast.Constant):
            return ["None" if value.value is None else type(value.value).__name__]
        if isinstance(value, ast.IfExp):
            return [t for v in (value.body, value.orelse) for t in self._types(v, within, depth)]
        if isinstance(value, ast.Call):
            return self._called(dotted(value.func) or "", depth) or [UNKNOWN]
        if name := dotted(value):
            return self._assigned(name, within, depth) or [UNKNOWN]
        return [_DISPLAYS.get(type(value), UNKNOWN)]

    def _called(self, callee: str, depth: int) -> list[str]:
        holder, _, name = callee.rpartition(".")
        if holder == "self":
            method = next(self._methods(name), None)
            return list(self._returns(method, depth + 1)) if method else []
        return [name] if name[:1].isupper() or callee in _CONVERSIONS else []

    def _assigned(self, name: str, within: FunctionNode, depth: int) -> list[str]:
        scopes = [within]
        if name.startswith("self."):
            members = {m: None for cls in self._classes for m in cls.binding["members"]}
            methods = (method for member in members for method in self._methods(member))
            scopes = [node for method in methods if (node := self._node(method, name))]
        elif any(isinstance(n, ast.arg) and n.arg == name for n in ast.walk(within.args)):
            return []
        types: list[str] = []
        for scope in scopes:
            nodes = nodes_in(*scope.body)
            values = {t: v for n in nodes if isinstance(n, ast.stmt) for t, v in assignments(n)}
            for target in nodes:
                is_stored = isinstance(getattr(target, "ctx", None), ast.Store)
                if is_stored and isinstance(target, ast.expr) and dotted(target) == name:
                    types += self._types(values.get(target), scope, depth + 1)
        return types
