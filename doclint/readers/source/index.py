"""The source reader's front: where a dotted name leads, and what stands there."""

from __future__ import annotations

from collections.abc import Callable, Collection
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property, partial

from doclint.files.workspace import Workspace
from doclint.model.code import ApiKind, Definition, Target
from doclint.model.errors import InputError
from doclint.model.preset import Preset
from doclint.readers.source.bindings import Summary
from doclint.readers.source.conventions import conventions
from doclint.readers.source.modules import ModuleTable, module_paths
from doclint.readers.source.names import Resolver
from doclint.readers.source.patches import patched_member, patched_members
from doclint.readers.source.plan import ReadingPlan, make_plan
from doclint.readers.source.public import offered_names, public_modules
from doclint.readers.source.resolutions import (
    ATTRIBUTE,
    MISSING,
    ModuleObject,
    Resolution,
    SourceObject,
    UnreadableObject,
)
from doclint.readers.source.summary import summarize
from doclint.readers.source.syntax import last_part

__all__ = ["SourceIndex", "module_paths"]

_KEPT_DEFINITIONS = 256


class SourceIndex:
    """Modules are summarised only as names lead through them.

    `summary_of` stands in for `summarize`, to serve summaries from a cache. If it raises
    `InputError`, that module's names are opaque. Where all public names are gone through,
    `target_of` does the same for `locate`, and `offered_of` for `offered_by`.
    """

    def __init__(
        self,
        workspace: Workspace,
        preset: Preset,
        summary_of: Callable[[str], Summary] | None = None,
        target_of: Callable[[str], Target] | None = None,
        offered_of: Callable[[str], list[str]] | None = None,
    ) -> None:
        self._workspace = workspace
        self._target_of, self._offered_of = target_of, offered_of
        self._conventions = conventions(preset)
        modules = ModuleTable(
            workspace.source,
            summary_of or partial(_summarize_file, workspace),
            self._conventions.ignored_stubs,
        )
        self._resolver = Resolver(modules, self._conventions)
        self._located: dict[str, tuple[Target, ReadingPlan | None]] = {}
        self._read: dict[object, Definition] = {}
        """The most recently used comes last."""

    def locate(self, name: str) -> Target:
        """Modules, constants and attributes have no definition to read: they are opaque.

        So is every name where there is no source at all.
        """
        if not self._resolver.modules.files:
            return Target(name, "opaque")
        return self._locate(name)[0]

    def read(
        self, target: Target, documented: Collection[tuple[str, str | None]] = ()
    ) -> Definition:
        """The definition of a target whose status is `python`. Raises `InputError`.

        The `documented` parameters, with their defaults, choose between the branches of the code.
        """
        from doclint.readers.source.reading import among_variants

        plan = self._locate(target.name)[1]
        if plan is None:
            raise ValueError(f"{target.name} is {target.status}: there is nothing to read")
        if not plan.variants:
            return self._read_plan(plan)
        variants = [self._read_plan(each) if each else None for each in (plan, *plan.variants)]
        return among_variants(variants, documented)

    def _read_plan(self, plan: ReadingPlan) -> Definition:
        from doclint.readers.source.reading import as_called, read_definition

        # Aliases, and a function that is also a method, share one reading.
        key = plan.subject.qualname, plan.regions(), plan.kind == "property"
        written = self._read.pop(key, None)
        written = written or read_definition(self._workspace, plan, self._conventions)
        self._read[key] = written
        if len(self._read) > _KEPT_DEFINITIONS:
            del self._read[next(iter(self._read))]
        return as_called(written, plan)

    def returned(self, target: Target) -> tuple[str, ...]:
        """The types that a function plainly returns; "" among them for one that is not plain."""
        from doclint.readers.source.returned import ReturnedTypes

        plan = self._locate(target.name)[1] if target.status == "python" else None
        if plan is None or plan.kind == "class":
            return ()
        return ReturnedTypes(self._workspace, self._resolver, plan.subject).types()

    def files_behind_stars(self, path: str) -> frozenset[str]:
        """A name that is resolved through a file rests on what these bind, too."""
        return self._resolver.stars.files_behind(path)

    def has_package_of(self, name: str) -> bool:
        modules = self._resolver.modules
        return modules.within_tree(name).partition(".")[0] in modules.files

    def module_files(self) -> object:
        """All that names rest on besides the content of files, as plain data."""
        modules = self._resolver.modules
        return modules.files, sorted(modules.native), modules.namespaces

    def offered_names(self) -> list[str]:
        """Every public name, with aliases and opaque names, sorted."""
        return self._offered

    def offered_by(self, module: str) -> tuple[list[str], list[str]]:
        """A module's public names, and the files that were consulted for them."""
        with self._resolver.memo.apart() as trail:
            return offered_names(self._resolver, module), sorted(trail)

    def public_names(self) -> list[str]:
        """One name for each public function and class: the shortest way to it."""
        chosen: dict[tuple[str | None, str | None], str] = {}
        targets = [
            t for t in map(self._target_of or self.locate, self._offered) if t.status == "python"
        ]
        for target in sorted(targets, key=_prominence):
            chosen.setdefault((target.path, target.qualname), target.name)
        return sorted(chosen.values())

    def members(self, name: str) -> list[str]:
        """The public names that a class and its bases in the source define, sorted."""
        cls = self._resolver.resolve(name)
        names = set(patched_members(self._resolver, name))
        if isinstance(cls, SourceObject) and cls.kind == "class":
            for ancestor in self._resolver.classes.ancestors(cls):
                names.update(
                    ancestor.binding["members"] if isinstance(ancestor, SourceObject) else ()
                )
        return sorted(member for member in names if not member.startswith("_"))

    def defined_as(self, name: str) -> str | None:
        """For a name that its module lacks, the full name of a definition in a module below."""
        holder, _, last = name.rpartition(".")
        modules = self._resolver.modules
        below = f"{modules.within_tree(holder)}."
        for module in sorted(it for it in modules.files if it.startswith(below)):
            paths = [it for it in modules.files[module] if self.may_hold(it, last)]
            if any(last in it["names"] for it in map(self._resolver.summary, paths) if it):
                target = self.locate(f"{module}.{last}")
                if target.path in paths and target.qualname == last:
                    return target.name
        return None

    def may_hold(self, path: str, name: str) -> bool:
        """Whether a module may have a word, told without decoding: ASCII is the same in all."""
        with suppress(InputError):
            return not name.isascii() or name.encode() in self._workspace.data("source", path)
        return False

    def nearest(self, name: str) -> str | None:
        """The public name that was most likely meant: a respelling, or the same name elsewhere."""
        holder, _, last = name.rpartition(".")
        if self.locate(holder).kind == "class":
            close = get_close_matches(last, self.members(holder), n=1)
            return f"{holder}.{close[0]}" if close else None
        by_last = self._offered_by_last_part
        beside = [n for n, names in by_last.items() if f"{holder}.{n}" in names]
        # A name in another module must be nearer than one in the same module.
        rounds = ([last.lower()], 1), (beside, 0.8), (by_last, 0.75), (beside, 0.6)
        for choices, cutoff in rounds:
            for close_name in get_close_matches(last.lower(), choices, n=1, cutoff=cutoff):
                if others := [n for n in by_last.get(close_name, {}).values() if n != name]:
                    return get_close_matches(name, others, n=1, cutoff=0)[0]
        return None

    @cached_property
    def _offered(self) -> list[str]:
        locate = self._target_of or self.locate
        offered_of = self._offered_of or partial(offered_names, self._resolver)
        names = (name for module in public_modules(self._resolver) for name in offered_of(module))
        return sorted(name for name in names if locate(name).status != "missing")

    @cached_property
    def _offered_by_last_part(self) -> dict[str, dict[str, str]]:
        groups: dict[str, dict[str, str]] = {}
        for name in self._offered:
            holder, _, last = name.rpartition(".")
            groups.setdefault(last.lower(), {})[f"{holder}.{last.lower()}"] = name
        return groups

    def _locate(self, name: str) -> tuple[Target, ReadingPlan | None]:
        if name not in self._located:
            trail = self._resolver.memo.trail = set()
            resolved = self._resolver.resolve(name)
            patch = (
                patched_member(self._resolver, name)
                if isinstance(resolved, UnreadableObject)
                else MISSING
            )
            if patch is not MISSING:
                resolved = patch
            plan = None
            if isinstance(resolved, SourceObject) and resolved.kind in ("function", "class"):
                plan = make_plan(self._resolver, resolved, patched=resolved is patch)
            if resolved is MISSING:  # Any of the modules behind a star may have lost the name.
                trail.update(*map(self.files_behind_stars, list(trail)))
            self._located[name] = _target(name, resolved, plan, tuple(sorted(trail))), plan
        return self._located[name]


def _summarize_file(workspace: Workspace, path: str) -> Summary:
    return summarize(path, workspace.text("source", path))


def _target(
    name: str, resolved: Resolution, plan: ReadingPlan | None, trail: tuple[str, ...]
) -> Target:
    if plan:
        subject = plan.subject
        regions = plan.regions()
        return Target(name, "python", plan.kind, subject.path, subject.qualname, regions, trail)
    kind: ApiKind | None = None
    if isinstance(resolved, ModuleObject):
        kind = "module"
    elif resolved is ATTRIBUTE or (isinstance(resolved, SourceObject) and resolved.kind == "value"):
        kind = "attribute"
    return Target(name, "missing" if resolved is MISSING else "opaque", kind, trail=trail)


def _prominence(target: Target) -> tuple[int, bool, str]:
    is_alias = last_part(target.name) != last_part(target.qualname)
    return target.name.count("."), is_alias, target.name
