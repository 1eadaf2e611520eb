"""What an example asks of libraries, with each name traced back to its import."""

from __future__ import annotations

import ast
import builtins
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from doclint.model.errors import InputError
from doclint.readers.examples import Snippet
from doclint.readers.source.syntax import dotted, parse


class NameUse(NamedTuple):
    name: str
    """Dotted, from its package on. For a method of an object, the object's class."""
    line: int
    call: ast.Call | None = None
    method: str = ""


@lru_cache(maxsize=256)
def _parsed(code: str) -> ast.Module | InputError:
    try:
        return parse("", code)[0]
    except InputError as error:
        return error


def syntax_tree(snippet: Snippet) -> ast.Module | InputError:
    """Parsed once for all the rules that read one pair in turn."""
    return _parsed(snippet.source)


def name_uses(tree: ast.Module, given: dict[str, str]) -> list[NameUse]:
    """`given` maps the names that need no import. The example's imports are added to it.

    A name that the example binds in any other way, or twice, could be anything and is left out.
    """
    walk = _Walk(tree)
    given.update(walk.imported)
    known = {name: full for name, full in given.items() if not walk.bound[name]}

    def traced(written: str) -> str | None:
        first, dot, rest = written.partition(".")
        return known[first] + dot + rest if first in known else None

    uses = list(walk.imports)
    for written, line, call, _ in walk.names:
        holder, _, method = written.partition(".")
        if any(f"{written}.".startswith(f"{patched}.") for patched in walk.patched):
            continue
        if name := traced(written):
            uses.append(NameUse(name, line, call))
        elif walk.bound[holder] == 1 and (cls := traced(walk.made.get(holder, ""))):
            uses += [NameUse(cls, line, call, method)] if call and method.isidentifier() else []
    return sorted(uses, key=lambda use: use.line)


def unbound_calls(trees: list[tuple[Snippet, ast.Module]]) -> list[tuple[Snippet, NameUse]]:
    """The calls of bare names that are not built in, and that no snippet imports or binds."""
    walks = [(snippet, _Walk(tree)) for snippet, tree in trees]
    bound = {name for _, walk in walks for name in (*walk.bound, *walk.imported)}
    bound.update(vars(builtins))
    return [
        (snippet, use)
        for snippet, walk in walks
        for use in walk.names
        if use.call and "." not in use.name and use.name not in bound
    ]


class _Walk:
    """One pass over the tree. What stands under `try` or `raises` may be meant to fail."""

    def __init__(self, tree: ast.Module) -> None:
        self.imported: dict[str, str] = {}
        self.imports: list[NameUse] = []
        self.bound: Counter[str] = Counter()
        self.made: dict[str, str] = {}
        """What was called to make the value of a variable."""
        self.patched: list[str] = []
        self.names: list[NameUse] = []
        self._guarded: list[range] = []
        self._decorators: set[int] = set()
        waiting: list[ast.AST] = [*tree.body]
        while waiting:
            waiting += self._visit(waiting.pop())
        for lines in self._guarded:
            self.names = [use for use in self.names if use.line not in lines]
            self.imports = [use for use in self.imports if use.line not in lines]

    def _visit(self, node: ast.AST) -> list[ast.AST]:
        """Notes a node, and returns the children that are still to be visited."""
        if type(node) is ast.Constant:
            return []
        if type(node) is ast.Call:
            arguments: list[ast.AST] = [*node.args, *[keyword.value for keyword in node.keywords]]
            if name := dotted(node.func):
                call = None if id(node) in self._decorators else node
                self.names.append(NameUse(name, node.lineno, call))
                return arguments
            return [node.func, *arguments]
        if type(node) is ast.Name:
            if type(node.ctx) is not ast.Load:
                self.bound[node.id] += 1
            return []
        if type(node) is ast.List or type(node) is ast.Tuple:
            return [item for item in node.elts if type(item) is not ast.Constant]
        if type(node) is ast.Attribute and (name := dotted(node)):
            if type(node.ctx) is ast.Load:
                self.names.append(NameUse(name, node.lineno))
            else:
                self.patched.append(name)
            return []
        if type(node) is ast.Expr:
            return [node.value]
        if type(node) is ast.Assign:
            if type(node.value) is ast.Call and type(node.targets[0]) is ast.Name:
                self.made[node.targets[0].id] = dotted(node.value.func) or ""
            return [*node.targets, node.value]
        return self._visit_rare(node)

    def _visit_rare(self, node: ast.AST) -> list[ast.AST]:
        if isinstance(node, ast.Import | ast.ImportFrom):
            self._import(node)
            return []
        if isinstance(node, ast.Try | ast.With):
            opened = [ast.unparse(item.context_expr) for item in getattr(node, "items", ())]
            if isinstance(node, ast.Try) or any("aises" in it or "suppress" in it for it in opened):
                self._guarded.append(range(node.lineno, (node.end_lineno or 0) + 1))
        elif isinstance(name := getattr(node, "name", None) or getattr(node, "arg", None), str):
            self.bound[name] += 1
        # `@wrap(option=1)` may be a second way to call `wrap(function, option=1)`.
        for decorator in getattr(node, "decorator_list", ()):
            self._decorators.add(id(decorator))
        return list(ast.iter_child_nodes(node))

    def _import(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            full, name = alias.name, alias.asname or alias.name
            if isinstance(node, ast.ImportFrom):
                full = f"{'.' * node.level}{node.module}.{full}".removesuffix(".*")
            self.imports.append(NameUse(full, node.lineno))
            if isinstance(node, ast.Import) and not alias.asname:
                full = name = name.partition(".")[0]
            if self.imported.setdefault(name, full) != full:
                self.bound[name] += 1
