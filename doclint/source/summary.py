"""Summarising a module: which names it binds, to what, and on which lines."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from hashlib import blake2b

from doclint.source.bindings import Binding, Condition, Scope, Summary
from doclint.source.exports import exports_after, names_listed
from doclint.source.syntax import (
    FunctionNode,
    decorator_names,
    docstring_node,
    dotted,
    last_part,
    parse,
    string,
    too_deep,
)

__all__ = ["Summary", "summarize"]

_MAX_TABLES = 200
_UNIONS = ("Optional", "Union", "Annotated")
_TABLE = (ast.Dict, ast.Tuple, ast.List, ast.Set)
_GLOBAL = re.compile(r"\s+global +(\w+(?:, *\w+)*) *(?:#|$)")
_SELF_ASSIGNMENT = re.compile(r"self\.(\w+) *(?:[:,]|=(?!=))")
_NAMESPACE_WRITE = re.compile(
    r"(?:globals|vars|locals)\(\)(?:\[[^\n=]{1,200}\] *=(?!=)|\.update\(|\.setdefault\()"
    r"|setattr\(\s*sys\.modules\[|sys\.modules\[__name__\](?:\.\w+)? *=(?!=)"
    r"|= *(?:globals\(\)|sys\.modules\[__name__\])$",
    re.MULTILINE,
)


def summarize(path: str, text: str) -> Summary:
    """Raises `InputError` for a file that is not Python."""
    tree, _ = parse(path, text)
    try:
        return _Summarizer(text, tree).summary
    except RecursionError:
        raise too_deep(path, 1) from None


def _flattened(
    body: Sequence[ast.stmt], when: Condition | None = None
) -> Iterator[tuple[ast.stmt, Condition | None]]:
    """The statements that run in one scope, each with the condition that it stands under."""
    for node in body:
        if isinstance(node, ast.If):
            if last_part(dotted(node.test)) == "TYPE_CHECKING":
                yield from _flattened(node.body, "typing")
                yield from _flattened(node.orelse, when)
                continue
            if not _is_main_test(node.test):
                yield from _flattened(node.body, when or "branch")
            yield from _flattened(node.orelse, when or "branch")
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node, when
        elif hasattr(node, "body") or isinstance(node, ast.Match):
            for part in ("body", "orelse", "finalbody"):
                yield from _flattened(getattr(node, part, ()), when or "branch")
            for handler in getattr(node, "handlers", ()):
                yield from _flattened(handler.body, "handler")
            for case in getattr(node, "cases", ()):
                yield from _flattened(case.body, when or "branch")
        else:
            yield node, when


def _is_main_test(test: ast.expr) -> bool:
    if not isinstance(test, ast.Compare) or not isinstance(test.ops[0], ast.Eq):
        return False
    return dotted(test.left) == "__name__" and string(test.comparators[0]) == "__main__"


def _assignments(node: ast.stmt) -> Iterator[tuple[ast.expr, ast.expr | None]]:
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


def _imports(node: ast.Import | ast.ImportFrom) -> Iterator[tuple[str, Binding]]:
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


def _names_in(expressions: Sequence[ast.expr | None]) -> Iterator[str]:
    """The dotted names in defaults and annotations that may stand for values."""
    pending = list(expressions)
    while pending:
        node = pending.pop()
        if node is None or isinstance(node, ast.Constant):
            if (text := string(node)) and text.isidentifier() and text[0].isupper():
                yield text
        elif name := dotted(node):
            yield name
        elif isinstance(node, ast.BinOp):
            pending += [node.left, node.right]
        elif isinstance(node, ast.Tuple):
            pending += node.elts
        elif isinstance(node, ast.Subscript) and last_part(dotted(node.value)) in _UNIONS:
            pending.append(node.slice)


class _Summarizer:
    def __init__(self, text: str, tree: ast.Module) -> None:
        self._lines = text.split("\n")
        self._digests: dict[tuple[int, int], str] = {}
        statements = list(_flattened(tree.body))
        self._tables = _table_pattern(statements)
        may_write = "sys.modules[" in text or any(
            f"{name}()" in text for name in ("globals", "vars", "locals")
        )
        self.summary = Summary(
            names={},
            stars=[],
            exports=None,
            docs={},
            writes_globals=may_write and self._writes_globals(text),
            has_getattr=False,
        )
        for node, when in statements:
            self._bind(node, when, self.summary["names"])
            self._note_effects(node)
        if "global " in text:
            self._bind_globals()

    def _bind_globals(self) -> None:
        """A function can bind what it declares `global`, to anything and at any time."""
        for number, line in enumerate(self._lines, 1):
            if "global " in line and (declared := _GLOBAL.match(line)):
                for name in declared[1].replace(",", " ").split():
                    binding = self._placed(Binding(kind="value", line=number, when="branch"), None)
                    self.summary["names"].setdefault(name, []).append(binding)

    def _writes_globals(self, text: str) -> bool:
        # Inside a function, `locals()` and `vars()` are not the module's.
        return any(
            not found[0].startswith(("locals", "vars"))
            or text[found.start() - 1] in "\n"
            or text[max(0, found.start() - 5) : found.start()] == "\n    "
            for found in _NAMESPACE_WRITE.finditer(text)
        )

    def _bind(self, node: ast.stmt, when: Condition | None, scope: Scope) -> None:
        for name, binding in self._bindings(node):
            if when:
                binding["when"] = when
            if name == "*":
                self.summary["stars"].append(binding)
            else:
                scope.setdefault(name, []).append(binding)

    def _bindings(self, node: ast.stmt) -> Iterator[tuple[str, Binding]]:
        line = node.lineno
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            yield node.name, self._function(node)
        elif isinstance(node, ast.ClassDef):
            yield node.name, self._class(node)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            yield from _imports(node)
        elif isinstance(node, ast.Delete):
            for target in node.targets:
                if isinstance(target, ast.Name):
                    yield target.id, Binding(kind="deleted", line=line)
        else:
            for target, value in _assignments(node):
                if isinstance(target, ast.Name):
                    yield target.id, self._assigned(node, value)

    def _assigned(self, node: ast.stmt, value: ast.expr | None) -> Binding:
        if name := dotted(value):
            return Binding(kind="alias", line=node.lineno, to=name)
        if isinstance(value, ast.Call):
            callee = value.func.func if isinstance(value.func, ast.Call) else value.func
            binding = Binding(kind="call", line=node.lineno, to=dotted(callee) or "")
            if value.args and (argument := dotted(value.args[0])):
                binding["name"] = argument
        else:
            binding = Binding(kind="value", line=node.lineno)
            if strings := names_listed(value):
                binding["strings"] = strings
        return self._placed(binding, node.end_lineno)

    def _placed(self, binding: Binding, last: int | None) -> Binding:
        lines = binding["line"], last or binding["line"]
        if lines not in self._digests:
            self._digests[lines] = blake2b(self._text(*lines).encode(), digest_size=8).hexdigest()
        binding["last"] = lines[1]
        binding["digest"] = self._digests[lines]
        return binding

    def _text(self, first: int, last: int | None) -> str:
        return "\n".join(self._lines[first - 1 : last])

    def _definition(self, binding: Binding, node: FunctionNode | ast.ClassDef) -> Binding:
        if node.decorator_list:
            line = node.decorator_list[0].lineno
            while line > 1 and not self._lines[line - 1].lstrip().startswith("@"):
                line -= 1
            binding["line"] = line
            binding["decorators"] = decorator_names(node)
        if (string(docstring_node(node)) or "").strip():
            binding["documented"] = True
        return binding

    def _function(self, node: FunctionNode) -> Binding:
        binding = self._definition(Binding(kind="function", line=node.lineno), node)
        arguments = node.args
        named = [*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs]
        written = [*arguments.defaults, *arguments.kw_defaults, *(a.annotation for a in named)]
        uses = set(_names_in(written))
        start = node.body[0].end_lineno if "documented" in binding else node.body[0].lineno
        if self._tables and named:
            uses.update(self._tables.findall(self._text(start or 1, node.end_lineno)))
        if uses := uses - _BUILTIN_TYPES:
            binding["uses"] = sorted(uses)
        if len(named) <= 1 and arguments.vararg and arguments.kwarg:
            binding["forwards"] = True
        nested = [child for child in node.body if isinstance(child, ast.FunctionDef)]
        if nested and "setattr" in self._text(node.lineno, node.end_lineno):
            binding["members"] = {child.name: [self._function(child)] for child in nested}
        return self._placed(binding, node.end_lineno)

    def _class(self, node: ast.ClassDef) -> Binding:
        binding = self._definition(Binding(kind="class", line=node.lineno), node)
        members = binding["members"] = {}
        for child, when in _flattened(node.body):
            self._bind(child, when, members)
        if bases := [b.value if isinstance(b, ast.Subscript) else b for b in node.bases]:
            binding["bases"] = [dotted(base) or "" for base in bases]
        text = self._text(node.lineno, node.end_lineno)
        assigned = set(_SELF_ASSIGNMENT.findall(text)) - members.keys()
        if public := sorted(name for name in assigned if not name.startswith("_")):
            binding["attributes"] = public
        if "__getattr__" in members or "__getattribute__" in members or "setattr(self" in text:
            binding["dynamic"] = True
        fields = [child for child in node.body if isinstance(child, ast.AnnAssign)]
        written = [part for field in fields for part in (field.annotation, field.value)]
        if uses := set(_names_in(written)) - _BUILTIN_TYPES:
            binding["uses"] = sorted(uses)
        data = [child for child in node.body if isinstance(child, ast.Assign | ast.AnnAssign)]
        return self._placed(binding, (data or node.body[:1])[-1].end_lineno)

    def _note_effects(self, node: ast.stmt) -> None:
        """What a top-level statement does besides binding a name."""
        summary = self.summary
        summary["exports"] = exports_after(node, summary["exports"])
        if isinstance(node, ast.FunctionDef) and node.name == "__getattr__":
            returns = (child for child in ast.walk(node) if isinstance(child, ast.Return))
            summary["has_getattr"] = any(child.value for child in returns)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            self._note_call(node.value)
        for target, value in _assignments(node):
            if dotted(target) == "__getattr__":
                summary["has_getattr"] = True
            elif isinstance(target, ast.Attribute) and (owner := dotted(target.value)):
                self._note_attribute(node, owner, target.attr, value)

    def _note_call(self, call: ast.Call) -> None:
        function = last_part(dotted(call.func))
        if function == "setattr" and call.args and (owner := self._own_class(dotted(call.args[0]))):
            owner["dynamic"] = True
        handed = {dotted(a.func if isinstance(a, ast.Call) else a) for a in call.args}
        if function == "exec" or handed & {"globals", "__name__"}:
            self.summary["writes_globals"] = True

    def _note_attribute(
        self, node: ast.stmt, owner: str, attribute: str, value: ast.expr | None
    ) -> None:
        if attribute != "__doc__":
            if patched := self._own_class(owner):
                patched["members"].setdefault(attribute, []).append(self._assigned(node, value))
        elif string(value) is not None or last_part(dotted(value)) == "__doc__":
            self.summary["docs"][owner] = self._assigned(node, value)
        else:
            self.summary["docs"][owner] = Binding(kind="call", line=node.lineno)

    def _own_class(self, name: str | None) -> Binding | None:
        bindings = self.summary["names"].get(name or "")
        return bindings[-1] if bindings and bindings[-1]["kind"] == "class" else None


_BUILTIN_TYPES = frozenset(
    {"Any", "bool", "bytes", "complex", "dict", "float", "int", "list", "object", "str", "tuple"}
)


def _table_pattern(statements: Sequence[tuple[ast.stmt, object]]) -> re.Pattern[str] | None:
    """Finds, in a body's text, the constants that it may check a parameter against."""
    names: set[str] = set()
    for node, _ in statements:
        if isinstance(node, ast.ImportFrom):
            imported = (alias.asname or alias.name for alias in node.names)
            names.update(name for name in imported if name.isupper() and len(name) > 2)
        elif isinstance(node, ast.ClassDef):
            bases = (dotted(base) or "" for base in node.bases)
            names.update(node.name for base in bases if base.endswith("Enum"))
        for target, value in _assignments(node):
            if isinstance(value, ast.Call) and value.args:
                value = value.args[0]
            if isinstance(target, ast.Name) and isinstance(value, _TABLE):
                names.add(target.id)
    names.discard("__all__")
    longest_first = sorted(names, key=lambda name: (-len(name), name))[:_MAX_TABLES]
    return re.compile("|".join(longest_first)) if names else None
