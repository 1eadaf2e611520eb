"""Which statements, in which files, make up one definition."""

from __future__ import annotations

from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from doclint.model.code import ApiKind, Region
from doclint.readers.source.meanings import MISSING, Unread, Written
from doclint.readers.source.modules import module_name
from doclint.readers.source.names import END, Resolver
from doclint.readers.source.syntax import last_part

_NAMED_TUPLES = ("typing.NamedTuple", "typing_extensions.NamedTuple")


@dataclass(slots=True)
class ReadingPlan:
    """Reading looks at nothing but these, so their digests tell whether a result still holds."""

    subject: Written
    kind: ApiKind
    docstring: Written | None = None
    function: Written | None = None
    """What gives the signature: the function itself, or a class's constructor."""
    fields: list[Written] | None = None
    """The classes whose fields make the constructor, base first; empty if it takes nothing."""
    is_bound: bool = False
    """Whether the first parameter of `function` is filled in for the caller."""
    is_enum: bool = False
    constants: dict[tuple[str, str], Written] = field(default_factory=dict)
    """The values and enums behind the names that a file uses in these statements."""

    def regions(self) -> tuple[Region, ...]:
        parts = [self.subject, self.function, self.docstring, *(self.fields or ())]
        parts += [*self.overloads(), *self.constants.values()]
        distinct = {id(part.binding): part for part in parts if part}
        return tuple(dict.fromkeys([part.region for part in distinct.values()]))

    def overloads(self) -> list[Written]:
        function = self.function
        return [function._replace(binding=b) for b in function.earlier] if function else []


def make_plan(resolver: Resolver, subject: Written, *, patched: bool = False) -> ReadingPlan | None:
    """None for a definition whose docstring is computed when the library runs."""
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
    plan.docstring = _docstring(resolver, subject)
    if plan.docstring is None and (subject.doc or _is_documented_by_decorator(resolver, subject)):
        return None
    for user in [plan.function] if plan.function else plan.fields or ():
        for name in user.binding.get("uses", ()):
            if constant := _constant(resolver, user, name):
                plan.constants[user.path, name] = constant
    return plan


def _is_documented_by_decorator(resolver: Resolver, subject: Written) -> bool:
    names = [last_part(name).lower() for name in subject.binding.get("decorators", ())]
    return any(fnmatchcase(n, glob) for n in names for glob in resolver.conventions.documenters)


def _find_constructor(resolver: Resolver, plan: ReadingPlan) -> None:
    def has_fields(cls: Written) -> bool:
        decorators = map(last_part, cls.binding.get("decorators", ()))
        return any(name in resolver.conventions.dataclasses for name in decorators)

    lineage = resolver.classes.lineage(plan.subject)
    for place, cls in enumerate(lineage):
        if isinstance(cls, Unread):
            parent = lineage[place - 1]
            if cls.origin in _NAMED_TUPLES and isinstance(parent, Written):
                plan.fields = [parent]
            return
        methods = [resolver.classes.own_member(cls, name) for name in ("__init__", "__new__")]
        written = [m for m in methods if isinstance(m, Written) and m.kind == "function"]
        if written:
            plan.function = min(written, key=lambda method: "forwards" in method.binding)
            plan.is_bound = True
            return
        if any(method is not MISSING for method in methods):
            return
        if has_fields(cls):
            if all(isinstance(ancestor, Written) for ancestor in lineage):
                plan.fields = [c for c in lineage[::-1] if isinstance(c, Written) and has_fields(c)]
            return
    # A decorator or a metaclass may write the constructor.
    if not any(
        isinstance(c, Written) and c.binding.keys() & {"decorators", "dynamic"} for c in lineage
    ):
        plan.fields = []


def _docstring(resolver: Resolver, subject: Written) -> Written | None:
    """An assigned docstring, the subject's own, an overload's, its stub's or an inherited one."""
    if assigned := subject.doc:
        if assigned.kind == "value":
            return assigned
        if assigned.kind == "alias":
            lender = assigned.binding["to"].rpartition(".")[0]
            other = resolver.evaluate(assigned.path, lender, assigned.binding["line"])
            if isinstance(other, Written) and "documented" in other.binding:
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


def _distant_docstring(resolver: Resolver, subject: Written) -> Written | None:
    """One that a module of docstrings sets, as with `add_docstr(lib.f, "...")`."""

    def gather() -> dict[object, Written]:
        given: dict[object, Written] = {}
        for path in resolver.modules.docstring_files:
            summary = resolver.summary(path)
            for name, binding in summary["docs"].items() if summary else ():
                meant = resolver.evaluate(path, name, binding["line"])
                if isinstance(meant, Written) and binding["kind"] == "value":
                    given[meant.key] = Written(path, name, binding)
        return given

    cut: dict[object, Written] = {}
    return resolver.memo.answer("docstrings", gather, cut, cut).get(subject.key)


def _stub_docstring(resolver: Resolver, subject: Written) -> Written | None:
    for path in resolver.modules.files[module_name(subject.path)][1:]:
        twin = resolver.evaluate(path, subject.qualname)
        if isinstance(twin, Written) and "documented" in twin.binding:
            return twin
    return None


def _inherited_docstring(resolver: Resolver, subject: Written) -> Written | None:
    if subject.owner is None or subject.kind == "class":
        return None
    for ancestor in resolver.classes.lineage(subject.owner):
        if isinstance(ancestor, Written):
            member = resolver.classes.own_member(ancestor, last_part(subject.qualname))
            if isinstance(member, Written) and "documented" in member.binding:
                return member
    return None


def _constant(resolver: Resolver, user: Written, name: str) -> Written | None:
    """The one assignment, or the enum, that `name` stands for in a definition."""
    scope = user.qualname if user.kind == "class" else user.qualname.rpartition(".")[0]
    meaning = resolver.evaluate(user.path, f"{scope}.{name}") if scope else None
    if not isinstance(meaning, Written) or meaning.kind != "value":
        meaning = resolver.evaluate(user.path, name, END)
    if not isinstance(meaning, Written):
        return None
    if meaning.kind == "class":
        return meaning if resolver.classes.is_enum(meaning) else None
    if meaning.kind == "function" or meaning.binding.keys() & {"when", "dynamic"}:
        return None
    # An enum's member is not the number that it is defined by.
    return None if meaning.owner and resolver.classes.is_enum(meaning.owner) else meaning
