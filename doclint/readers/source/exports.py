"""Following the statements that build a module's `__all__`."""

from __future__ import annotations

import ast

from doclint.readers.source.syntax import dotted, string

UNKNOWN = "?"


def exports_after(node: ast.stmt, exports: list[str] | None) -> list[str] | None:
    """`__all__`, in the notation of `Summary`, once a top-level statement has run."""
    if isinstance(node, ast.Assign | ast.AnnAssign):
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        if node.value and any(dotted(target) == "__all__" for target in targets):
            items = _items(node.value)
            if "*__all__" in items:
                return [*(exports or ()), *(item for item in items if item != "*__all__")]
            # Only a branch assigns it twice, and either branch may be the one that runs.
            return [*(exports or ()), *items]
    elif isinstance(node, ast.ImportFrom):
        if any((alias.asname or alias.name) == "__all__" for alias in node.names):
            return ["*__all__"]
    elif exports is not None:
        exports += _changes(node)
    return exports


def _changes(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.AugAssign) and dotted(node.target) == "__all__":
        return _items(node.value)
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call) and node.value.args:
        method, argument = dotted(node.value.func), node.value.args[0]
        if method == "__all__.extend":
            return _items(argument)
        if method == "__all__.append":
            return [string(argument) or UNKNOWN]
        if method == "__all__.remove" and string(argument):
            return [f"-{string(argument)}"]
    return []


def _items(node: ast.expr) -> list[str]:
    if isinstance(node, ast.List | ast.Tuple | ast.Set):
        return [
            item
            for element in node.elts
            for item in (
                _items(element.value)
                if isinstance(element, ast.Starred)
                else [string(element) or UNKNOWN]
            )
        ]
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return _items(node.left) + _items(node.right)
    if isinstance(node, ast.Call):
        if dotted(node.func) in ("list", "tuple", "sorted", "set") and node.args:
            return _items(node.args[0])
        if isinstance(node.func, ast.Attribute) and node.func.attr == "copy":
            return _items(node.func.value)
    name = dotted(node)
    return [f"*{name}" if name else UNKNOWN]


def names_listed(node: ast.expr | None) -> list[str]:
    """The items of a literal list of identifiers, or a dict's keys; none for any other value."""
    written = getattr(node, "keys", None) or getattr(node, "elts", ())
    items = [string(item) or "" for item in written]
    return items if all(item.isidentifier() for item in items) else []
