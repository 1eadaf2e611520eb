"""Following a name through imports, `import *` and aliases, as the interpreter would."""

from __future__ import annotations

import builtins
import sys
from collections.abc import Sequence
from functools import partial
from operator import itemgetter
from typing import NamedTuple

from doclint.readers.source.bindings import Binding, Summary
from doclint.readers.source.classes import Classes
from doclint.readers.source.conventions import SourceConventions
from doclint.readers.source.exports import UNKNOWN
from doclint.readers.source.meanings import (
    MISSING,
    OPAQUE,
    POSSIBLE,
    Meaning,
    Module,
    Unread,
    Written,
)
from doclint.readers.source.memo import ResolutionMemo
from doclint.readers.source.modules import Modules, absolute, module_name
from doclint.readers.source.syntax import last_part

END = sys.maxsize
"""The line by which a whole module has run."""


class Exports(NamedTuple):
    """A module's `__all__`."""

    names: frozenset[str]
    complete: bool


_UNKNOWN_EXPORTS = Exports(frozenset(), complete=False)


class Resolver:
    def __init__(self, modules: Modules, conventions: SourceConventions) -> None:
        self.modules = modules
        self.conventions = conventions
        self.memo = ResolutionMemo()
        self.classes = Classes(self)

    def summary(self, path: str) -> Summary | None:
        self.memo.trail.add(path)
        return self.modules.summary(path)

    def resolve(self, name: str) -> Meaning:
        """What a full dotted name means."""
        parts = self.modules.within_tree(name).split(".")
        if parts[0] not in self.modules.files:
            return MISSING
        meaning = self._walk(Module(parts[0]), parts[1:])
        # In `pkg.load.load`, the function `pkg.load` hides the module that the name goes through.
        for depth in range(2, len(parts)):
            module = ".".join(parts[:depth])
            if not isinstance(meaning, Unread) or module not in self.modules.files:
                break
            other = self._walk(Module(module), parts[depth:])
            meaning = meaning if other is MISSING else other
        return meaning

    def _walk(self, meaning: Meaning, parts: Sequence[str]) -> Meaning:
        for part in parts:
            holder, meaning = meaning, self.attribute(meaning, part)
            if meaning is POSSIBLE:
                listed = self.exports(holder.name) if isinstance(holder, Module) else None
                is_private = (
                    listed and listed.complete and listed.names and part not in listed.names
                )
                meaning = MISSING if is_private else OPAQUE
        return meaning

    def attribute(self, holder: Meaning, name: str) -> Meaning:
        if isinstance(holder, Module):
            module = holder.name
            return self.memo.answer(
                (module, name), partial(self._in_module, module, name), MISSING, OPAQUE
            )
        if isinstance(holder, Written):
            return self.classes.attribute(holder, name)
        return Unread("exists", f"{holder.origin}.{name}") if holder.origin else holder

    def evaluate(self, path: str, expression: str, line: int = END) -> Meaning:
        """What a dotted name means when the statement at `line` of a file runs."""
        head, *rest = expression.split(".")
        meaning = self.memo.answer(
            (path, head, line), lambda: self._global(path, head, line), OPAQUE, OPAQUE
        )
        for part in rest:
            meaning = self.attribute(meaning, part)
        # The code ran, so what it names is there.
        return OPAQUE if meaning is MISSING or meaning is POSSIBLE else meaning

    def _global(self, path: str, name: str, line: int) -> Meaning:
        meaning = self._in_file(path, name, END if path.endswith(".pyi") else line)
        if meaning is MISSING or meaning is POSSIBLE:
            if (submodule := f"{module_name(path)}.{name}") in self.modules.files:
                return Module(submodule)
            if hasattr(builtins, name):
                return Unread("exists", f"builtins.{name}")
        return meaning

    def _in_module(self, module: str, name: str) -> Meaning:
        paths = self.modules.files[module]
        meaning: Meaning = OPAQUE if not paths and module in self.modules.native else MISSING
        for path in paths:
            found = self._in_file(path, name, END)
            if not isinstance(found, Unread):
                return found
            meaning = found if meaning is MISSING else meaning
        if (submodule := f"{module}.{name}") in self.modules.files:
            return Module(submodule)
        if meaning is MISSING or meaning is POSSIBLE:
            for summary in filter(None, map(self.summary, paths)):
                if summary["has_getattr"] or summary["writes_globals"]:
                    return OPAQUE
        return meaning

    def _in_file(self, path: str, name: str, line: int) -> Meaning:
        summary = self.summary(path)
        if summary is None:
            return OPAQUE
        bindings = summary["names"].get(name, [])
        if summary["stars"]:
            bindings = sorted([*bindings, *summary["stars"]], key=itemgetter("line"))
        if line != END:
            bindings = [binding for binding in bindings if binding["line"] < line]
        meaning = self.choose(path, name, bindings) if bindings else MISSING
        return self.with_assigned_doc(meaning, path, name) if summary["docs"] else meaning

    def with_assigned_doc(self, meaning: Meaning, path: str, name: str) -> Meaning:
        summary = self.summary(path)
        if isinstance(meaning, Written) and summary and name in summary["docs"]:
            return meaning._replace(doc=Written(path, name, summary["docs"][name]))
        return meaning

    def choose(
        self, path: str, name: str, bindings: Sequence[Binding], scope: Written | None = None
    ) -> Meaning:
        """The last binding that holds. Between branches, one that can be read is preferred."""
        if len(bindings) == 1 and not _is_accessor(bindings[0], name):
            return self._follow(path, name, bindings[0], scope)
        best: Meaning = MISSING
        usual = [b for b in bindings if b.get("when") not in ("handler", "typing")]
        # A plain `def` or `class` outweighs the stand-in that a later branch may put in its place.
        if len(usual) > 1 and "when" in usual[-1] and _is_plain_definition(usual[-2]):
            usual.pop()
        for binding in reversed(usual):
            if _is_accessor(binding, name):
                continue
            meaning = self._follow(path, name, binding, scope)
            if _is_readable(meaning):
                return _with_overloads(meaning, binding, bindings)
            if best is MISSING or (best is POSSIBLE and meaning is not MISSING):
                best = meaning
            passed_over = binding.get("name") == "*" and meaning in (MISSING, POSSIBLE)
            if "when" not in binding and not passed_over:
                break
        for binding in reversed(bindings):
            when = binding.get("when")
            if (when == "typing" and not _is_readable(best)) or (
                when == "handler" and best is MISSING
            ):
                meaning = self._follow(path, name, binding, scope)
                best = meaning if best is MISSING or _is_readable(meaning) else best
        return best

    def _follow(self, path: str, name: str, binding: Binding, scope: Written | None) -> Meaning:
        kind = binding["kind"]
        if kind == "deleted":
            return MISSING
        if kind == "module":
            return self._module(binding["to"])
        if kind == "import":
            return self._imported(path, name, binding)
        if kind == "alias":
            return self._operand(path, binding["to"], binding["line"], scope)
        if kind == "call" and "name" in binding:
            wrapper = last_part(binding["to"])
            decorates = binding["name"] == name  # `f = cached(f)` is what `@cached` does.
            if decorates or wrapper in (*self.conventions.wrappers, *self.conventions.properties):
                inner = self._operand(path, binding["name"], binding["line"], scope)
                if isinstance(inner, Written) and inner.kind in ("function", "class"):
                    return inner._replace(wrappers=(*inner.wrappers, wrapper))
        return Written(path, f"{scope.qualname}.{name}" if scope else name, binding)

    def _operand(self, path: str, expression: str, line: int, scope: Written | None) -> Meaning:
        """In a class body, the class's own earlier names come before the module's."""
        own = scope.binding["members"].get(expression, ()) if scope else ()
        if scope and (earlier := [binding for binding in own if binding["line"] < line]):
            return self.memo.answer(
                (scope.key, expression, line),
                lambda: self.choose(path, expression, earlier, scope),
                OPAQUE,
                OPAQUE,
            )
        return self.evaluate(path, expression, line)

    def _module(self, name: str) -> Meaning:
        inside = self.modules.within_tree(name)
        return Module(inside) if inside in self.modules.files else Unread("exists", name or "?")

    def _imported(self, path: str, name: str, binding: Binding) -> Meaning:
        source = self._module(absolute(path, binding["to"]))
        if binding.get("name") == "*":
            return self._starred(source, name)
        name = binding.get("name", name)
        if not isinstance(source, Module):
            return self.attribute(source, name)
        submodule = f"{source.name}.{name}"
        if source.name == module_name(path):
            return self.evaluate(path, name, binding["line"])
        meaning = self.attribute(source, name)
        if meaning is MISSING and submodule in self.modules.files:
            return Module(submodule)
        if meaning is MISSING and source.name in self.modules.packages:
            # An extension module that is built later is in no checkout.
            summaries = filter(None, map(self.summary, self.modules.files[source.name]))
            return MISSING if any(name in s["names"] for s in summaries) else OPAQUE
        return OPAQUE if meaning is POSSIBLE else meaning

    def _starred(self, source: Meaning, name: str) -> Meaning:
        if not isinstance(source, Module):
            return MISSING if name.startswith("_") else POSSIBLE
        listed = self.exports(source.name)
        if listed and name in listed.names:
            meaning = self.attribute(source, name)
            return OPAQUE if meaning is POSSIBLE else meaning
        if (listed and listed.complete) or name.startswith("_"):
            return MISSING
        meaning = self.attribute(source, name)
        if meaning is OPAQUE:
            summaries = filter(None, map(self.summary, self.modules.files[source.name]))
            return OPAQUE if any(name in s["names"] for s in summaries) else POSSIBLE
        return meaning

    def exports(self, module: str) -> Exports | None:
        """None for a module without `__all__`."""
        cut: Exports | None = _UNKNOWN_EXPORTS
        return self.memo.answer((module,), lambda: self._exports(module), cut, cut)

    def _exports(self, module: str) -> Exports | None:
        for path in self.modules.files[module]:
            summary = self.summary(path)
            if summary and summary["exports"] is not None:
                names: set[str] = set()
                complete = UNKNOWN not in summary["exports"]
                for item in summary["exports"]:
                    if item.startswith("*"):
                        more = self._listed(path, summary, item[1:])
                        names |= more.names
                        complete &= more.complete
                    elif item.startswith("-"):
                        names.discard(item[1:])
                    elif item != UNKNOWN:
                        names.add(item)
                return Exports(frozenset(names), complete)
        return None

    def _listed(self, path: str, summary: Summary, expression: str) -> Exports:
        """The names in a list that goes into `__all__`."""
        holder, _, name = expression.rpartition(".")
        source = self.evaluate(path, holder) if holder else None
        if holder and f"{module_name(path)}.{holder}" in self.modules.files:
            source = (
                source if isinstance(source, Module) else Module(f"{module_name(path)}.{holder}")
            )
        for binding in () if holder else summary["names"].get(name, ()):
            if binding["kind"] == "import" and binding.get("name", name) == "__all__":
                source, name = self._module(absolute(path, binding["to"])), "__all__"
        if isinstance(source, Module) and name == "__all__":
            return self.exports(source.name) or _UNKNOWN_EXPORTS
        value = self.evaluate(path, expression)
        if isinstance(value, Written) and "strings" in value.binding:
            return Exports(frozenset(value.binding["strings"]), complete=True)
        return _UNKNOWN_EXPORTS


def _is_readable(meaning: Meaning) -> bool:
    if isinstance(meaning, Written):
        return meaning.kind in ("function", "class")
    return isinstance(meaning, Module)


def _is_plain_definition(binding: Binding) -> bool:
    return binding["kind"] in ("function", "class") and "when" not in binding


def _is_accessor(binding: Binding, name: str) -> bool:
    """A setter or deleter adds to the property above it; the getter is the definition."""
    decorators = binding.get("decorators")
    return bool(decorators and {f"{name}.setter", f"{name}.deleter"}.intersection(decorators))


def _with_overloads(meaning: Meaning, chosen: Binding, bindings: Sequence[Binding]) -> Meaning:
    if len(bindings) == 1 or not isinstance(meaning, Written) or meaning.binding is not chosen:
        return meaning
    overloads = [b for b in bindings if "overload" in map(last_part, b.get("decorators", ()))]
    return meaning._replace(earlier=tuple(overloads))
