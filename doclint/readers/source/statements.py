"""The statements of one scope, and what they assign."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence

from doclint.readers.source.bindings import Binding, Condition
from doclint.readers.source.syntax import dotted, last_part, string

_WRITE = r"\(\)(?:\[[^\n=]{1,200}\] *=(?!=)|\.update\(|\.setdefault\()"
_LOCAL_WRITE = re.compile(rf"(?:vars|locals){_WRITE}")
_GLOBAL_WRITE = re.compile(
    rf"globals{_WRITE}"
    r"|setattr\(\s*sys\.modules\[|sys\.modules\[__name__\](?:\.\w+)? *=(?!=)"
    r"|= *(?:globals\(\)|sys\.modules\[__name__\])$",
    re.MULTILINE,
)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def flattened(
    body: Sequence[ast.stmt], when: Condition | None = None
) -> Iterator[tuple[ast.stmt, Condition | None]]:
    """The statements that run in one scope, each with the condition that it stands under."""
    for node in body:
        if isinstance(node, _DEFINITIONS):
            yield node, when
        elif isinstance(node, ast.If):
            if last_part(dotted(node.test)) == "TYPE_CHECKING":
                yield from flattened(node.body, "typing")
                yield from flattened(node.orelse, when)
                continue
            if not _is_main_test(node.test):
                yield from flattened(node.body, when or "branch")
            yield from flattened(node.orelse, when or "branch")
        elif hasattr(node, "body") or isinstance(node, ast.Match):
            for part in ("body", "orelse", "finalbody"):
                yield from flattened(getattr(node, part, ()), when or "branch")
            for handler in getattr(node, "handlers", ()):
                yield from flattened(handler.body, "handler")
            for case in getattr(node, "cases", ()):
                yield from flattened(case.body, when or "branch")
        else:
            yield node, when


def _is_main_test(test: ast.expr) -> bool:
    if not isinstance(test, ast.Compare) or not isinstance(test.ops[0], ast.Eq):
        return False
    return dotted(test.left) == "__name__" and string(test.comparators[0]) == "__main__"


def assignments(node: ast.stmt) -> Iterator[tuple[ast.expr, ast.expr | None]]:
    """Each target of a statement with its value, or with None if that is not written."""
    if isinstance(node, ast.AnnAssign):
        yield node.target, node.value
    elif isinstance(node, ast.AugAssign):
        yield node.target, None
    elif isinstance(node, ast.Assign):
        for target in node.targets:
            if isinstance(target, ast.Tuple | ast.List):
                values = node.value.elts if isinstance(node.value, ast.Tuple) else []
                fits = len(values) == len(target.elts)
                yield from ((t, values[i] if fits else None) for i, t in enumerate(target.elts))
            else:
                yield target, node.value
    elif type(node).__name__ == "TypeAlias":
        yield vars(node)["name"], vars(node)["value"]


def imports(node: ast.Import | ast.ImportFrom) -> Iterator[tuple[str, Binding]]:
    for alias in node.names:
        if isinstance(node, ast.Import):
            module = alias.name if alias.asname else alias.name.partition(".")[0]
            yield alias.asname or module, Binding(kind="module", line=node.lineno, to=module)
        else:
            module = "." * node.level + (node.module or "")
            binding = Binding(kind="import", line=node.lineno, to=module)
            if alias.asname or alias.name == "*":
                binding["name"] = alias.name
            yield alias.asname or alias.name, binding


def writes_globals(text: str, lines: Sequence[str], tree: ast.Module) -> bool:
    """Whether the module may bind names that are not written in it."""
    if ("globals()" in text or "sys.modules[" in text) and _GLOBAL_WRITE.search(text):
        return True
    # Inside a function, `locals()` and `vars()` are not the module's.
    outside = {(n.lineno, n.end_lineno) for n in tree.body if not isinstance(n, _DEFINITIONS)}
    code = "\n".join(["\n".join(lines[first - 1 : last]) for first, last in outside])
    return "s()" in code and _LOCAL_WRITE.search(code) is not None
