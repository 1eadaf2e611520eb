"""Following a name through imports, `import *` and aliases, as the interpreter would."""

from __future__ import annotations

import builtins
import sys
from collections.abc import Sequence
from functools import partial
from operator import itemgetter
from typing import NamedTuple

from doclint.readers.source.bindings import Binding, Summary
from doclint.readers.source.classes import ClassHierarchy
from doclint.readers.source.conventions import SourceConventions
from doclint.readers.source.exports import UNKNOWN
from doclint.readers.source.modules import ModuleTable, absolute, module_name
from doclint.readers.source.resolutions import (
    MISSING,
    OPAQUE,
    POSSIBLE,
    ModuleObject,
    Resolution,
    ResolutionMemo,
    SourceObject,
    UnreadableObject,
)
from doclint.readers.source.stars import FileStars, StarImports
from doclint.readers.source.syntax import last_part

END = sys.maxsize
"""The line by which a whole module has run."""


class Exports(NamedTuple):
    """A module's `__all__`."""

    names: frozenset[str]
    complete: bool


_UNKNOWN_EXPORTS = Exports(frozenset(), complete=False)


class Resolver:
    def __init__(self, modules: ModuleTable, conventions: SourceConventions) -> None:
        self.modules = modules
        self.conventions = conventions
        self.memo = ResolutionMemo()
        self._stars_by_file: dict[str, FileStars] = {}

    # These two are made on demand. Kept, they would form cycles, and the whole state of the source
    # that an edit has replaced would stay in memory until the next full garbage collection.
    @property
    def stars(self) -> StarImports:
        return StarImports(self, self._stars_by_file)

    @property
    def classes(self) -> ClassHierarchy:
        return ClassHierarchy(self)

    def summary(self, path: str) -> Summary | None:
        self.memo.trail.add(path)
        return self.modules.summary(path)

    def resolve(self, name: str) -> Resolution:
        """What a full dotted name means."""
        parts = self.modules.within_tree(name).split(".")
        if parts[0] not in self.modules.files:
            return MISSING
        resolved = self._walk(ModuleObject(parts[0]), parts[1:])
        # In `pkg.load.load`, the function `pkg.load` hides the module that the name goes through.
        for depth in range(2, len(parts)):
            module = ".".join(parts[:depth])
            if not isinstance(resolved, UnreadableObject) or module not in self.modules.files:
                break
            other = self._walk(ModuleObject(module), parts[depth:])
            resolved = resolved if other is MISSING else other
        return resolved

    def _walk(self, resolved: Resolution, parts: Sequence[str]) -> Resolution:
        for part in parts:
            holder, resolved = resolved, self.attribute(resolved, part)
            if resolved is POSSIBLE:
                listed = self.exports(holder.name) if isinstance(holder, ModuleObject) else None
                is_private = (
                    listed and listed.complete and listed.names and part not in listed.names
                )
                resolved = MISSING if is_private else OPAQUE
        return resolved

    def attribute(self, holder: Resolution, name: str) -> Resolution:
        if isinstance(holder, ModuleObject):
            module = holder.name
            return self.memo.answer(
                (module, name), partial(self._in_module, module, name), MISSING, OPAQUE
            )
        if isinstance(holder, SourceObject):
            return self.classes.attribute(holder, name)
        return UnreadableObject("exists", f"{holder.origin}.{name}") if holder.origin else holder

    def evaluate(self, path: str, expression: str, line: int = END) -> Resolution:
        """What a dotted name means when the statement at `line` of a file runs."""
        head, *rest = expression.split(".")
        resolved = self.memo.answer(
            (path, head, line), lambda: self._global(path, head, line), OPAQUE, OPAQUE
        )
        for part in rest:
            resolved = self.attribute(resolved, part)
        # The code ran, so what it names is there.
        return OPAQUE if resolved is MISSING or resolved is POSSIBLE else resolved

    def _global(self, path: str, name: str, line: int) -> Resolution:
        resolved = self._in_file(path, name, END if path.endswith(".pyi") else line)
        if resolved is MISSING or resolved is POSSIBLE:
            if (submodule := f"{module_name(path)}.{name}") in self.modules.files:
                return ModuleObject(submodule)
            if hasattr(builtins, name):
                return UnreadableObject("exists", f"builtins.{name}")
        return resolved

    def _in_module(self, module: str, name: str) -> Resolution:
        paths = self.modules.files[module]
        resolved: Resolution = OPAQUE if not paths and module in self.modules.native else MISSING
        for path in paths:
            found = self._in_file(path, name, END)
            if not isinstance(found, UnreadableObject):
                return found
            resolved = found if resolved is MISSING else resolved
        if (submodule := f"{module}.{name}") in self.modules.files:
            return ModuleObject(submodule)
        if resolved is MISSING or resolved is POSSIBLE:
            for summary in filter(None, map(self.summary, paths)):
                if summary["has_getattr"] or summary["writes_globals"]:
                    return OPAQUE
        return resolved

    def _in_file(self, path: str, name: str, line: int) -> Resolution:
        summary = self.summary(path)
        if summary is None:
            return OPAQUE
        bindings = summary["names"].get(name, [])
        if summary["stars"]:
            bindings = sorted([*bindings, *self.stars.bringing(path, name)], key=itemgetter("line"))
        if line != END:
            bindings = [binding for binding in bindings if binding["line"] < line]
        resolved = self.choose(path, name, bindings) if bindings else MISSING
        return self.with_assigned_doc(resolved, path, name) if summary["docs"] else resolved

    def with_assigned_doc(self, resolved: Resolution, path: str, name: str) -> Resolution:
        summary = self.summary(path)
        if isinstance(resolved, SourceObject) and summary and name in summary["docs"]:
            return resolved._replace(doc=SourceObject(path, name, summary["docs"][name]))
        return resolved

    def choose(
        self, path: str, name: str, bindings: Sequence[Binding], scope: SourceObject | None = None
    ) -> Resolution:
        """The last binding that holds. Between branches, one that can be read is preferred."""
        if len(bindings) == 1 and not _is_accessor(bindings[0], name):
            return self._follow(path, name, bindings[0], scope)
        best: Resolution = MISSING
        usual = [b for b in bindings if b.get("when") not in ("handler", "typing")]
        # A plain `def` or `class` outweighs the stand-in that a later branch may put in its place.
        has_stand_in = len(usual) > 1 and "when" in usual[-1] and _is_plain_definition(usual[-2])
        if has_stand_in and usual[-1]["kind"] != usual[-2]["kind"]:
            usual.pop()
        possible: list[Resolution] = []
        for binding in reversed(usual):
            if _is_accessor(binding, name) or (possible and _is_overload(binding)):
                continue
            resolved = self._follow(path, name, binding, scope)
            possible.append(_with_overloads(resolved, binding, bindings))
            if best is MISSING or (best is POSSIBLE and resolved is not MISSING):
                best = resolved
            passed_over = binding.get("name") == "*" and resolved in (MISSING, POSSIBLE)
            if "when" not in binding and not passed_over:
                break
        if readable := next(filter(_is_readable, possible[:: -1 if has_stand_in else 1]), None):
            return _with_rivals(readable, possible)
        for binding in reversed(bindings):
            when = binding.get("when")
            if (when == "typing" and not _is_readable(best)) or (
                when == "handler" and best is MISSING
            ):
                resolved = self._follow(path, name, binding, scope)
                best = resolved if best is MISSING or _is_readable(resolved) else best
        return best

    def _follow(
        self, path: str, name: str, binding: Binding, scope: SourceObject | None
    ) -> Resolution:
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
                if isinstance(inner, SourceObject) and inner.kind in ("function", "class"):
                    return inner._replace(wrappers=(*inner.wrappers, wrapper))
        return SourceObject(path, f"{scope.qualname}.{name}" if scope else name, binding)

    def _operand(
        self, path: str, expression: str, line: int, scope: SourceObject | None
    ) -> Resolution:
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

    def _module(self, name: str) -> Resolution:
        inside = self.modules.within_tree(name)
        return (
            ModuleObject(inside)
            if inside in self.modules.files
            else UnreadableObject("exists", name or "?")
        )

    def _imported(self, path: str, name: str, binding: Binding) -> Resolution:
        source = self._module(absolute(path, binding["to"]))
        if binding.get("name") == "*":
            return self._starred(source, name)
        name = binding.get("name", name)
        if not isinstance(source, ModuleObject):
            return self.attribute(source, name)
        submodule = f"{source.name}.{name}"
        if source.name == module_name(path):
            return self.evaluate(path, name, binding["line"])
        resolved = self.attribute(source, name)
        if resolved is MISSING and submodule in self.modules.files:
            return ModuleObject(submodule)
        if resolved is MISSING and source.name in self.modules.packages:
            # An extension module that is built later is in no checkout.
            summaries = filter(None, map(self.summary, self.modules.files[source.name]))
            return MISSING if any(name in s["names"] for s in summaries) else OPAQUE
        return OPAQUE if resolved is POSSIBLE else resolved

    def _starred(self, source: Resolution, name: str) -> Resolution:
        if not isinstance(source, ModuleObject):
            return MISSING if name.startswith("_") else POSSIBLE
        listed = self.exports(source.name)
        if listed and name in listed.names:
            resolved = self.attribute(source, name)
            return OPAQUE if resolved is POSSIBLE else resolved
        if (listed and listed.complete) or name.startswith("_"):
            return MISSING
        resolved = self.attribute(source, name)
        if resolved is OPAQUE:
            summaries = filter(None, map(self.summary, self.modules.files[source.name]))
            return OPAQUE if any(name in s["names"] for s in summaries) else POSSIBLE
        return resolved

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
                source
                if isinstance(source, ModuleObject)
                else ModuleObject(f"{module_name(path)}.{holder}")
            )
        for binding in () if holder else summary["names"].get(name, ()):
            if binding["kind"] == "import" and binding.get("name", name) == "__all__":
                source, name = self._module(absolute(path, binding["to"])), "__all__"
        if isinstance(source, ModuleObject) and name == "__all__":
            return self.exports(source.name) or _UNKNOWN_EXPORTS
        value = self.evaluate(path, expression)
        if isinstance(value, SourceObject) and "strings" in value.binding:
            return Exports(frozenset(value.binding["strings"]), complete=True)
        return _UNKNOWN_EXPORTS


def _is_readable(resolved: Resolution) -> bool:
    if isinstance(resolved, SourceObject):
        return resolved.kind in ("function", "class")
    return isinstance(resolved, ModuleObject)


def _is_plain_definition(binding: Binding) -> bool:
    return binding["kind"] in ("function", "class") and "when" not in binding


def _is_accessor(binding: Binding, name: str) -> bool:
    """A setter or deleter adds to the property above it; the getter is the definition."""
    decorators = binding.get("decorators")
    return bool(decorators and {f"{name}.setter", f"{name}.deleter"}.intersection(decorators))


def _with_overloads(
    resolved: Resolution, chosen: Binding, bindings: Sequence[Binding]
) -> Resolution:
    if (
        len(bindings) == 1
        or not isinstance(resolved, SourceObject)
        or resolved.binding is not chosen
    ):
        return resolved
    return resolved._replace(earlier=tuple(filter(_is_overload, bindings)))


def _is_overload(binding: Binding) -> bool:
    return "overload" in map(last_part, binding.get("decorators", ()))


def _with_rivals(chosen: Resolution, possible: Sequence[Resolution]) -> Resolution:
    """A constant in another branch, such as None for a missing feature, is no rival."""
    if len(possible) == 1 or not isinstance(chosen, SourceObject):
        return chosen
    rivals = [*chosen.rivals]
    for other in possible:
        if isinstance(other, SourceObject):
            if other.key != chosen.key and other.kind != "value":
                rivals += [other._replace(rivals=()), *other.rivals]
        elif isinstance(other, UnreadableObject) and other.certainty == "exists":
            rivals.append(other)
    return chosen._replace(rivals=tuple(rivals))
