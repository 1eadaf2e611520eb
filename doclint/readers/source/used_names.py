"""The names outside a definition that reading it may have to look up.

A summary lists them so that a definition's regions are known without parsing it again.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence

from doclint.readers.source.statements import assignments
from doclint.readers.source.syntax import dotted, last_part, string

_MAX_TABLES = 200
_CHANGE = re.compile(
    r"\[[^\n=]{1,200}\] *=(?!=)|\.(?:add|append|extend|insert|setdefault|update)\("
)
_UNIONS = ("Optional", "Union", "Annotated")
_TABLE = (ast.Dict, ast.Tuple, ast.List, ast.Set)
_BUILTIN_TYPES = frozenset(
    {"Any", "bool", "bytes", "complex", "dict", "float", "int", "list", "object", "str", "tuple"}
)


def table_pattern(statements: Sequence[tuple[ast.stmt, object]]) -> re.Pattern[str] | None:
    """Finds, in a body's text, the constants that it may check a parameter against."""
    names: set[str] = set()
    for node, _ in statements:
        if isinstance(node, ast.ImportFrom):
            imported = (alias.asname or alias.name for alias in node.names)
            names.update(name for name in imported if name.isupper() and len(name) > 2)
        elif isinstance(node, ast.ClassDef):
            bases = (dotted(base) or "" for base in node.bases)
            names.update(node.name for base in bases if base.endswith("Enum"))
        for target, value in assignments(node):
            if isinstance(value, ast.Call) and value.args:
                value = value.args[0]
            if isinstance(target, ast.Name) and isinstance(value, _TABLE):
                names.add(target.id)
    names.discard("__all__")
    longest_first = sorted(names, key=lambda name: (-len(name), name))[:_MAX_TABLES]
    return re.compile("|".join(longest_first)) if names else None


def changed_tables(tables: re.Pattern[str] | None, text: str) -> set[str]:
    """Those that the module adds to after it has written them, such as a registry."""
    mentions = tables.finditer(text) if tables else ()
    return {mention[0] for mention in mentions if _CHANGE.match(text, mention.end())}


def names_in(expressions: Sequence[ast.expr | None]) -> Iterator[str]:
    """The dotted names in defaults and annotations that may stand for values."""
    pending = list(expressions)
    while pending:
        node = pending.pop()
        if node is None or isinstance(node, ast.Constant):
            if (text := string(node)) and text.isidentifier() and text[0].isupper():
                yield text
        elif name := dotted(node):
            if name not in _BUILTIN_TYPES:
                yield name
        elif isinstance(node, ast.BinOp):
            pending += [node.left, node.right]
        elif isinstance(node, ast.Tuple):
            pending += node.elts
        elif isinstance(node, ast.Subscript) and last_part(dotted(node.value)) in _UNIONS:
            pending.append(node.slice)
