"""A function's body, sorted once into the pieces that say something about values."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import TypeVar, cast

from doclint.model.code import Value
from doclint.source.syntax import FunctionNode, dotted

Node = TypeVar("Node", bound=ast.AST)
Constants = Callable[[str], ast.expr | ast.ClassDef | None]
"""From a name outside the function to the value assigned to it, or to its enum."""

_LEAVES = frozenset(
    {ast.Name, ast.Constant, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda}
)
_NOT_CHILDREN = frozenset({"ctx", "op", "ops", "attr", "arg", "type_comment"})
_READ_ONLY = frozenset({"copy", "get", "index", "items", "keys", "values"})
_COLLECTIONS = ("frozenset", "list", "set", "sorted", "tuple")


def nodes_in(*roots: ast.AST) -> Iterator[ast.AST]:
    """Every node that belongs to the roots' own scope, in no particular order."""
    pending: list[object] = list(roots)
    while pending:
        node = pending.pop()
        if isinstance(node, ast.AST):
            yield node
            if type(node) not in _LEAVES:
                pending += [getattr(node, f) for f in node._fields if f not in _NOT_CHILDREN]
        elif isinstance(node, list):
            pending += node


def literal(node: ast.AST | None) -> list[Value]:
    """The one value of a plain literal; an empty list for any other expression."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str | int | float | None):
        return [node.value]
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return [-value for value in literal(node.operand) if isinstance(value, int | float)]
    return []


class Body:
    def __init__(self, function: FunctionNode, constants: Constants) -> None:
        self.statements = function.body
        self.constants = constants
        self._nodes: dict[type, list[ast.AST]] = defaultdict(list)
        for node in nodes_in(*function.body):
            self._nodes[type(node)].append(node)
        self.stores: dict[str, list[ast.Name]] = defaultdict(list)
        for name in cast(list[ast.Name], self._nodes[ast.Name]):
            if not isinstance(name.ctx, ast.Load):
                self.stores[name.id].append(name)
        self.assignments = {node.targets[0]: node for node in self.all(ast.Assign)}
        arguments = function.args
        named = (*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs)
        self._unsteady = {argument.arg for argument in named} | self._changed_in_place()

    def all(self, kind: type[Node]) -> list[Node]:
        """The nodes of one kind, in reading order."""
        return sorted(cast(list[Node], self._nodes[kind]), key=_position)

    def _changed_in_place(self) -> set[str]:
        attributes = cast(list[ast.Attribute], self._nodes[ast.Attribute])
        items = cast(list[ast.Subscript], self._nodes[ast.Subscript])
        changed = [node.value for node in attributes if node.attr not in _READ_ONLY]
        changed += [node.value for node in items if not isinstance(node.ctx, ast.Load)]
        return {node.id for node in changed if isinstance(node, ast.Name)}

    def returns_value(self) -> bool:
        if self._nodes[ast.Yield] or self._nodes[ast.YieldFrom]:
            return True
        return any(node.value and literal(node.value) != [None] for node in self.all(ast.Return))

    def table(self, node: ast.expr) -> ast.expr | ast.ClassDef | None:
        """What is written for a collection: `node` or, for a name, its one assignment."""
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            node = node.func.value if node.func.attr == "keys" else node
        found: ast.expr | ast.ClassDef | None = node
        if isinstance(node, ast.Name):
            stores = self.stores.get(node.id)
            if node.id in self._unsteady or (stores and len(stores) > 1):
                return None
            if stores:
                found = self.assignments[stores[0]].value if stores[0] in self.assignments else None
            else:
                found = self.constants(node.id)
        if isinstance(found, ast.Call) and dotted(found.func) in _COLLECTIONS and found.args:
            return found.args[0]
        return found

    def members(self, node: ast.expr) -> list[Value] | None:
        """The items or keys of a collection, if they are all literals."""
        table = self.table(node)
        if isinstance(table, ast.Dict):
            items = [literal(key) for key in table.keys]
        elif isinstance(table, ast.List | ast.Tuple | ast.Set):
            items = [literal(element) for element in table.elts]
        else:
            return None
        return [item[0] for item in items] if items and all(items) else None


def _position(node: ast.AST) -> tuple[int, int]:
    return vars(node)["lineno"], vars(node)["col_offset"]
