"""Summarising a module: which names it binds, to what, and on which lines."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from hashlib import blake2b

from doclint.readers.source.bindings import Binding, BindingsByName, Condition, Summary
from doclint.readers.source.exports import exports_after, names_listed
from doclint.readers.source.limits import check_file
from doclint.readers.source.statements import assignments, flattened, imports, writes_globals
from doclint.readers.source.syntax import (
    FunctionNode,
    decorator_names,
    docstring_node,
    dotted,
    last_part,
    named_parameters,
    parse,
    string,
    too_deep,
)
from doclint.readers.source.used_names import changed_tables, names_in, table_pattern

__all__ = ["Summary", "outline_digest", "summarize"]

_GLOBAL = re.compile(r"\s+global +(\w+(?:, *\w+)*) *(?:#|$)")
_OUTLINE = sorted(
    Binding.__annotations__.keys()
    - {"line", "last", "digest", "head", "documented", "members", "uses"}
)
_SETATTR = re.compile(r"setattr\(\s*(\w+)")
_SELF_ASSIGNMENT = re.compile(r"self\.(\w+) *(?:[:,]|=(?!=))")


def summarize(path: str, text: str) -> Summary:
    """Raises `InputError` for a file that is not Python."""
    check_file(path, text)
    tree, _ = parse(path, text)
    try:
        return _Summarizer(text, tree).summary
    except RecursionError:
        raise too_deep(path, 1) from None


def outline_digest(summary: Summary) -> str:
    """Changes with what the module binds and in which order, not with its lines or their text."""
    bindings: list[tuple[int, str]] = []
    stars = {
        "*": summary["stars"],
        **{f"{name}.__doc__": [b] for name, b in summary["docs"].items()},
    }
    scopes = [("", summary["names"]), ("", stars)]
    for holder, scope in scopes:
        for name, own in scope.items():
            for binding in own:
                rest = f"{holder}.{name}{[*map(binding.get, _OUTLINE), 'documented' in binding]}"
                bindings.append((binding["line"], rest))
                if "members" in binding:
                    scopes.append((f"{holder}.{name}", binding["members"]))
    bindings.sort()
    parts = [summary["exports"], summary["writes_globals"], summary["has_getattr"]]
    return _digest("\n".join([str(parts), *(described for _, described in bindings)]))


def _digest(text: str) -> str:
    return blake2b(text.encode("utf-8", "replace"), digest_size=8).hexdigest()


def _decorator_options(node: ast.ClassDef) -> dict[str, bool | None]:
    calls = [decorator for decorator in node.decorator_list if isinstance(decorator, ast.Call)]
    return {
        keyword.arg or "init": (
            bool(keyword.value.value) if isinstance(keyword.value, ast.Constant) else None
        )
        for call in calls
        for keyword in call.keywords
        if keyword.arg in ("init", "slots", "auto_attribs", None)
        and not (keyword.arg == "init" and getattr(keyword.value, "value", False) is None)
    }


class _Summarizer:
    def __init__(self, text: str, tree: ast.Module) -> None:
        self._lines = text.split("\n")
        self._digests: dict[tuple[int, int], str] = {}
        statements = list(flattened(tree.body))
        self._tables = table_pattern(statements)
        self.summary = Summary(
            names={},
            stars=[],
            exports=None,
            docs={},
            writes_globals=writes_globals(text, self._lines, tree),
            has_getattr=False,
        )
        for node, when in statements:
            self._bind(node, when, self.summary["names"])
            self._note_effects(node)
        patched = _SETATTR.findall(text) if "setattr(" in text else ()
        for name in {*changed_tables(self._tables, text), *patched}:
            for binding in self.summary["names"].get(name, ()):
                binding["dynamic"] = True
        if "global " in text:
            self._bind_globals()

    def _bind_globals(self) -> None:
        """A function can bind what it declares `global`, to anything and at any time."""
        for number, line in enumerate(self._lines, 1):
            if "global " in line and (declared := _GLOBAL.match(line)):
                for name in declared[1].replace(",", " ").split():
                    binding = self._placed(Binding(kind="value", line=number, when="branch"), None)
                    self.summary["names"].setdefault(name, []).append(binding)

    def _bind(self, node: ast.stmt, when: Condition | None, scope: BindingsByName) -> None:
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
            yield from imports(node)
        elif isinstance(node, ast.Delete):
            for target in node.targets:
                if isinstance(target, ast.Name):
                    yield target.id, Binding(kind="deleted", line=line)
        else:
            for target, value in assignments(node):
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
            self._digests[lines] = _digest(self._text(*lines))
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
            binding["documented"] = (node.body[0].end_lineno or 0) - binding["line"] + 1
        return binding

    def _function(self, node: FunctionNode) -> Binding:
        binding = self._definition(Binding(kind="function", line=node.lineno), node)
        binding["head"] = _digest(
            self._text(binding["line"], max(node.body[0].lineno - 1, node.lineno))
        )
        if self._lines[node.body[0].lineno - 1][: node.body[0].col_offset].strip():
            binding["head"] += _digest(self._lines[node.body[0].lineno - 1])
        arguments = node.args
        named = named_parameters(node)
        written = [*arguments.defaults, *arguments.kw_defaults, *(a.annotation for a in named)]
        uses = set(names_in(written))
        start = node.body[0].end_lineno if "documented" in binding else node.body[0].lineno
        if self._tables and named:
            uses.update(self._tables.findall(self._text(start or 1, node.end_lineno)))
        if uses:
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
        statements = list(flattened(node.body))
        for child, when in statements:
            self._bind(child, when, members)
        if bases := [b.value if isinstance(b, ast.Subscript) else b for b in node.bases]:
            binding["bases"] = [dotted(base) or "" for base in bases]
        text = self._text(node.lineno, node.end_lineno)
        assigned = set(_SELF_ASSIGNMENT.findall(text)) - members.keys()
        if public := sorted(name for name in assigned if not name.startswith("_")):
            binding["attributes"] = public
        metaclasses = {last_part(dotted(k.value)) for k in node.keywords if k.arg == "metaclass"}
        hooks = members.keys() & {"__getattr__", "__getattribute__"}
        if hooks or metaclasses - {"ABCMeta"} or "setattr(self" in text:
            binding["dynamic"] = True
        fields = [child for child in node.body if isinstance(child, ast.AnnAssign)]
        if fields:
            binding["has_fields"] = True
        if options := _decorator_options(node):
            binding["options"] = options
        written = [part for field in fields for part in (field.annotation, field.value)]
        if uses := set(names_in(written)):
            binding["uses"] = sorted(uses)
        data = [child for child in node.body if isinstance(child, ast.Assign | ast.AnnAssign)]
        binding["head"] = _digest("".join(self._text(it.lineno, it.end_lineno) for it in data))
        if any(
            when and isinstance(child, ast.AnnAssign)
            for child, when in statements
            if when != "typing"
        ):
            binding.setdefault("options", {})["init"] = None
        return self._placed(binding, (data or node.body[:1])[-1].end_lineno)

    def _note_effects(self, node: ast.stmt) -> None:
        """What a top-level statement does besides binding a name."""
        summary = self.summary
        summary["exports"] = exports_after(node, summary["exports"])
        if isinstance(node, ast.FunctionDef) and node.name == "__getattr__":
            returns = (child for child in ast.walk(node) if isinstance(child, ast.Return))
            summary["has_getattr"] = any(child.value for child in returns)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            self._note_call(node, node.value)
        elif isinstance(node, ast.ClassDef):
            self._note_class_doc(node)
        for target, value in assignments(node):
            if dotted(target) == "__getattr__":
                summary["has_getattr"] = True
            elif isinstance(target, ast.Attribute) and (owner := dotted(target.value)):
                self._note_attribute(node, owner, target.attr, value)

    def _note_class_doc(self, node: ast.ClassDef) -> None:
        for child in node.body:
            if isinstance(child, ast.Assign) and dotted(child.targets[0]) == "__doc__":
                self._note_attribute(child, node.name, "__doc__", child.value)

    def _note_call(self, node: ast.stmt, call: ast.Call) -> None:
        function = last_part(dotted(call.func))
        if "doc" in function.lower() and len(call.args) == 2 and string(call.args[1]):
            documented = dotted(call.args[0])
            if documented:
                self.summary["docs"][documented] = self._assigned(node, call.args[1])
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
