"""Which statements, in which files, make up one definition."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from typing import cast

from doclint.model.code import ApiKind, Region
from doclint.readers.source.modules import module_name
from doclint.readers.source.names import END, Resolver
from doclint.readers.source.resolutions import MISSING, SourceObject, UnreadableObject
from doclint.readers.source.syntax import last_part

_PLAIN_DECORATORS = frozenset({"final", "total_ordering", "runtime_checkable"})
_NAMED_TUPLES = ("typing.NamedTuple", "typing_extensions.NamedTuple")


@dataclass(slots=True)
class ReadingPlan:
    """Reading looks at nothing but these, so their digests tell whether a result still holds."""

    subject: SourceObject
    kind: ApiKind
    docstring: SourceObject | None = None
    function: SourceObject | None = None
    """What gives the signature: the function itself, or a class's constructor."""
    fields: list[SourceObject] | None = None
    """The classes whose fields make the constructor, base first; empty if it takes nothing."""
    is_bound: bool = False
    """Whether the first parameter of `function` is filled in for the caller."""
    is_enum: bool = False
    constants: dict[tuple[str, str], SourceObject] = field(default_factory=dict)
    """The values and enums behind the names that a file uses in these statements."""

    ancestors: list[SourceObject] = field(default_factory=list)
    """With `fields`: the class and all its bases, nearest first. Their attributes are defaults."""
    variants: list[ReadingPlan | None] = field(default_factory=list)
    """What another branch or a decorator puts in its place; None for what cannot be read."""

    def regions(self) -> tuple[Region, ...]:
        parts = [self.subject, self.function, self.docstring, *self.ancestors]
        parts += [*self.overloads(), *self.constants.values()]
        distinct = {id(part.binding): part for part in parts if part}
        regions = [part.region for part in distinct.values()]
        regions += [region for variant in self.variants if variant for region in variant.regions()]
        return tuple(dict.fromkeys(regions))

    def overloads(self) -> list[SourceObject]:
        function = self.function
        return [function._replace(binding=b) for b in function.earlier] if function else []


def make_plan(
    resolver: Resolver, subject: SourceObject, *, patched: bool = False
) -> ReadingPlan | None:
    """None for a definition whose docstring is computed when the library runs."""
    plan = _plan(resolver, subject, patched)
    if plan is None:
        return None
    for rival in subject.rivals:
        if isinstance(rival, SourceObject) and rival.kind == subject.kind:
            plan.variants.append(_plan(resolver, rival._replace(owner=subject.owner), patched))
        else:
            plan.variants.append(None)
    for rival in plan.function.rivals if plan.function and plan.kind == "class" else ():
        is_function = isinstance(rival, SourceObject) and rival.kind == "function"
        other = cast(SourceObject, rival)
        plan.variants.append(replace(plan, function=other, variants=[]) if is_function else None)
    return plan


def _plan(resolver: Resolver, subject: SourceObject, patched: bool) -> ReadingPlan | None:
    if subject.kind == "class":
        plan = ReadingPlan(subject, "class", is_enum=resolver.classes.is_enum(subject))
        if not plan.is_enum:
            _find_constructor(resolver, plan)
    else:
        decorators = {*map(last_part, subject.binding.get("decorators", ())), *subject.wrappers}
        is_member = patched or subject.owner is not None
        if is_member and not decorators.isdisjoint(resolver.conventions.properties):
            plan = ReadingPlan(subject, "property")
        else:
            plan = ReadingPlan(subject, "method" if is_member else "function", function=subject)
            plan.is_bound = is_member and "staticmethod" not in decorators
            is_stand_in = subject.binding.get("when") == "typing"
            if is_stand_in or _has_decorator(subject, resolver.conventions.signature_changers):
                plan.variants.append(None)
    plan.docstring = _docstring(resolver, subject)
    if plan.docstring is None and (
        subject.doc or _has_decorator(subject, resolver.conventions.documenters)
    ):
        return None
    for user in [plan.function] if plan.function else plan.fields or ():
        for name in user.binding.get("uses", ()):
            if constant := _constant(resolver, user, name):
                plan.constants[user.path, name] = constant
    return plan


def _has_decorator(subject: SourceObject, globs: tuple[str, ...]) -> bool:
    names = [last_part(name).lower() for name in subject.binding.get("decorators", ())]
    return any(fnmatchcase(n, glob) for n in names for glob in globs)


def _find_constructor(resolver: Resolver, plan: ReadingPlan) -> None:
    ancestors = resolver.classes.ancestors(plan.subject)
    for place, cls in enumerate(ancestors):
        if isinstance(cls, UnreadableObject):
            parent = ancestors[place - 1]
            if cls.origin in _NAMED_TUPLES and isinstance(parent, SourceObject):
                plan.fields = plan.ancestors = [parent]
            return
        methods = [resolver.classes.own_member(cls, name) for name in ("__init__", "__new__")]
        written = [m for m in methods if isinstance(m, SourceObject) and m.kind == "function"]
        if "__signature__" in cls.binding["members"]:
            return
        if written:
            plan.function = min(written, key=lambda method: "forwards" in method.binding)
            plan.is_bound = True
            return
        if any(method is not MISSING for method in methods) or _may_be_dataclass(resolver, cls):
            return
        generates = cls.binding.get("options", {}).get("init", True)
        if _is_dataclass(resolver, cls) and generates is not False:
            bases = resolver.classes.ancestors(cls)
            known = [
                base
                for base in bases
                if isinstance(base, SourceObject) and not _may_be_dataclass(resolver, base)
            ]
            if generates and len(known) == len(bases):
                plan.fields = [base for base in known[::-1] if _is_dataclass(resolver, base)]
                plan.ancestors = known
            return
    # A decorator or a metaclass may write the constructor.
    if not any(
        isinstance(c, SourceObject) and c.binding.keys() & {"decorators", "dynamic"}
        for c in ancestors
    ):
        plan.fields = []


def _is_dataclass(resolver: Resolver, cls: SourceObject) -> bool:
    decorators = map(last_part, cls.binding.get("decorators", ()))
    return any(name in resolver.conventions.dataclasses for name in decorators)


def _may_be_dataclass(resolver: Resolver, cls: SourceObject) -> bool:
    """An unknown decorator may make a constructor of the annotated attributes."""
    decorators = set(map(last_part, cls.binding.get("decorators", ()))) - _PLAIN_DECORATORS
    return bool(decorators) and "has_fields" in cls.binding and not _is_dataclass(resolver, cls)


def _docstring(resolver: Resolver, subject: SourceObject) -> SourceObject | None:
    """An assigned docstring, the subject's own, an overload's, its stub's or an inherited one."""
    if assigned := subject.doc:
        if assigned.kind == "value":
            return assigned
        if assigned.kind == "alias":
            lender = assigned.binding["to"].rpartition(".")[0]
            other = resolver.evaluate(assigned.path, lender, assigned.binding["line"])
            if isinstance(other, SourceObject) and "documented" in other.binding:
                return other
    if "documented" in subject.binding:
        return subject
    for binding in subject.earlier:
        if "documented" in binding:
            return subject._replace(binding=binding)
    return (
        _stub_docstring(resolver, subject)
        or _distant_docstring(resolver, subject)
        or _inherited_docstring(resolver, subject)
    )


def _distant_docstring(resolver: Resolver, subject: SourceObject) -> SourceObject | None:
    """One that a module of docstrings sets, as with `add_docstr(lib.f, "...")`."""

    def gather() -> dict[object, SourceObject]:
        given: dict[object, SourceObject] = {}
        for path in resolver.modules.docstring_files:
            summary = resolver.summary(path)
            for name, binding in summary["docs"].items() if summary else ():
                meant = resolver.evaluate(path, name, binding["line"])
                if isinstance(meant, SourceObject) and binding["kind"] == "value":
                    given[meant.key] = SourceObject(path, name, binding)
        return given

    cut: dict[object, SourceObject] = {}
    return resolver.memo.answer("docstrings", gather, cut, cut).get(subject.key)


def _stub_docstring(resolver: Resolver, subject: SourceObject) -> SourceObject | None:
    for path in resolver.modules.files[module_name(subject.path)][1:]:
        twin = resolver.evaluate(path, subject.qualname)
        if isinstance(twin, SourceObject) and "documented" in twin.binding:
            return twin
    return None


def _inherited_docstring(resolver: Resolver, subject: SourceObject) -> SourceObject | None:
    if subject.owner is None or subject.kind == "class":
        return None
    for ancestor in resolver.classes.ancestors(subject.owner):
        if isinstance(ancestor, SourceObject):
            member = resolver.classes.own_member(ancestor, last_part(subject.qualname))
            if isinstance(member, SourceObject) and "documented" in member.binding:
                return member
    return None


def _constant(resolver: Resolver, user: SourceObject, name: str) -> SourceObject | None:
    """The one assignment, or the enum, that `name` stands for in a definition."""
    scope = user.qualname if user.kind == "class" else user.qualname.rpartition(".")[0]
    resolved = resolver.evaluate(user.path, f"{scope}.{name}") if scope else None
    if not isinstance(resolved, SourceObject) or resolved.kind != "value":
        resolved = resolver.evaluate(user.path, name, END)
    if not isinstance(resolved, SourceObject):
        return None
    if resolved.kind == "class":
        return resolved if resolver.classes.is_enum(resolved) else None
    if resolved.kind == "function" or resolved.binding.keys() & {"when", "dynamic"}:
        return None
    # An enum's member is not the number that it is defined by.
    return None if resolved.owner and resolver.classes.is_enum(resolved.owner) else resolved
