"""A function's body, sorted once into the pieces that say something about values."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Callable
from functools import cache, cached_property
from operator import attrgetter
from typing import TypeVar, cast

from doclint.model.code import Value
from doclint.readers.source.syntax import FunctionNode, dotted, named_parameters

Node = TypeVar("Node", bound=ast.AST)
Constants = Callable[[str], ast.expr | ast.ClassDef | None]
"""From a name outside the function to the value assigned to it, or to its enum."""

_LEAVES = frozenset(
    {ast.Name, ast.Constant, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda}
)
_NOT_CHILDREN = frozenset({"ctx", "op", "ops", "attr", "arg", "type_comment"})
_PLAIN = (str, int, float, type(None))
_READ_ONLY = frozenset({"copy", "get", "index", "items", "keys", "values"})
_POSITION = attrgetter("lineno", "col_offset")
_COLLECTIONS = ("frozenset", "list", "set", "sorted", "tuple")


def nodes_in(*roots: ast.AST) -> list[object]:
    """Every node of the roots' own scope, with a few names and numbers, in no particular order."""
    nodes: list[object] = list(roots)
    for node in nodes:
        kind: type = type(node)
        for field in _child_fields(kind):
            child = getattr(node, field)
            if type(child) is list:
                nodes += child
            elif child is not None:
                nodes.append(child)
    return nodes


@cache
def _child_fields(kind: type) -> tuple[str, ...]:
    if kind in _LEAVES or not issubclass(kind, ast.AST):
        return ()
    return tuple(field for field in kind._fields if field not in _NOT_CHILDREN)


def returns_value(function: FunctionNode) -> bool:
    """Whether it returns or yields anything but None."""
    return _gives_value(function.body[-1]) or any(map(_gives_value, nodes_in(*function.body)))


def returned_names(function: FunctionNode) -> tuple[str, ...]:
    """The names in a last `return a, b`, unless another `return` has other things in a tuple."""
    last = function.body[-1]
    if not isinstance(last, ast.Return) or not isinstance(last.value, ast.Tuple):
        return ()
    values = [node.value for node in nodes_in(*function.body) if isinstance(node, ast.Return)]
    names, *others = {
        tuple((dotted(item) or "").rpartition(".")[2] for item in value.elts)
        for value in values
        if isinstance(value, ast.Tuple)
    }
    return names if all(names) and not others else ()


def returned_keys(function: FunctionNode) -> tuple[str, ...]:
    """The keys of the dicts that it returns, if it returns only dicts that are written out."""
    keys: list[Value] = []
    for node in nodes_in(*function.body):
        if isinstance(node, ast.Return):
            if not isinstance(node.value, ast.Dict) or not all(map(literal, node.value.keys)):
                return ()
            keys += [value for key in node.value.keys for value in literal(key)]
    return tuple(dict.fromkeys(map(str, keys)))


def _gives_value(node: object) -> bool:
    if isinstance(node, ast.Return):
        return node.value is not None and literal(node.value) != [None]
    return isinstance(node, (ast.Yield, ast.YieldFrom))


def literal(node: ast.AST | None) -> list[Value]:
    """The one value of a plain literal; an empty list for any other expression."""
    if isinstance(node, ast.Constant) and isinstance(node.value, _PLAIN):
        return [node.value]
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return [-value for value in literal(node.operand) if isinstance(value, int | float)]
    return []


class FunctionBody:
    def __init__(self, function: FunctionNode, constants: Constants) -> None:
        self.statements = function.body
        self.constants = constants
        self._nodes: dict[type, list[object]] = defaultdict(list)
        for node in nodes_in(*function.body):
            self._nodes[type(node)].append(node)
        self.stores: dict[str, list[ast.Name]] = defaultdict(list)
        for name in cast("list[ast.Name]", self._nodes[ast.Name]):
            if not isinstance(name.ctx, ast.Load):
                self.stores[name.id].append(name)
        self.assignments = {node.targets[0]: node for node in self.all(ast.Assign)}
        self._parameters = named_parameters(function)
        self._members: dict[ast.AST | None, list[Value] | None] = {}

    def all(self, kind: type[Node]) -> list[Node]:
        """The nodes of one kind, in reading order."""
        return sorted(cast("list[Node]", self._nodes[kind]), key=_POSITION)

    @cached_property
    def _mutable_names(self) -> set[str]:
        """The parameters, and the names of what is changed in place."""
        changed = [n.value for n in self.all(ast.Attribute) if n.attr not in _READ_ONLY]
        changed += [n.value for n in self.all(ast.Subscript) if not isinstance(n.ctx, ast.Load)]
        return {a.arg for a in self._parameters} | {
            n.id for n in changed if isinstance(n, ast.Name)
        }

    @cached_property
    def certain_calls(self) -> set[ast.expr]:
        """What stands as a statement of the body itself, above its first `return`."""
        first = min((node.lineno for node in self.all(ast.Return)), default=float("inf"))
        return {s.value for s in self.statements if isinstance(s, ast.Expr) and s.lineno < first}

    def table(self, node: ast.expr) -> ast.expr | ast.ClassDef | None:
        """What is written for a collection: `node` or, for a name, its one assignment."""
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            node = node.func.value if node.func.attr == "keys" else node
        found: ast.expr | ast.ClassDef | None = node
        if isinstance(node, ast.Name):
            stores = self.stores.get(node.id)
            if stores and len(stores) > 1:
                return None
            if stores:
                found = self.assignments[stores[0]].value if stores[0] in self.assignments else None
            else:
                found = self.constants(node.id)
            if found and node.id in self._mutable_names:
                return None
        if isinstance(found, ast.Call) and dotted(found.func) in _COLLECTIONS and found.args:
            return found.args[0]
        return found

    def members(self, node: ast.expr) -> list[Value] | None:
        """The items or keys of a collection, if they are all literals."""
        table = self.table(node)
        if table not in self._members:
            self._members[table] = _members(table)
        return self._members[table]


def _members(table: ast.AST | None) -> list[Value] | None:
    if isinstance(table, ast.Dict):
        items = [literal(key) for key in table.keys]
    elif isinstance(table, ast.List | ast.Tuple | ast.Set):
        items = [literal(element) for element in table.elts]
    else:
        return None
    return [item[0] for item in items] if items and all(items) else None
