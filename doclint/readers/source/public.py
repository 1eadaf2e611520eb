"""Which names a library offers to its users."""

from __future__ import annotations

from doclint.files.trees import any_glob
from doclint.readers.source.modules import absolute, is_package_file
from doclint.readers.source.names import Resolver
from doclint.readers.source.resolutions import ModuleObject, SourceObject


def public_modules(resolver: Resolver) -> list[str]:
    private = any_glob(["_*", "*._*", *(f"{g}.*" for g in resolver.conventions.private_modules)])
    return [module for module in sorted(resolver.modules.files) if not private.match(f"{module}.")]


def offered_names(resolver: Resolver, module: str) -> list[str]:
    """Every public name of a module, whatever it stands for.

    `__all__` decides. A module without one offers nothing in a package whose top has one.
    Otherwise it offers what it defines, and an `__init__` also what it imports from the library.
    """
    listed = resolver.exports(module)
    names = set(listed.names) if listed else set()
    top = None if listed else resolver.exports(module.partition(".")[0])
    if not (listed.complete if listed else top and top.names):
        names |= _unlisted(resolver, module, set())
    return [f"{module}.{name}" for name in sorted(names) if not name.startswith("_")]


def _unlisted(resolver: Resolver, module: str, seen: set[str]) -> set[str]:
    names: set[str] = set()
    pending = [module]
    while pending:
        current = pending.pop()
        seen.add(current)
        if current != module and (listed := resolver.exports(current)) and listed.complete:
            names |= listed.names
            continue
        for path in resolver.modules.files[current]:
            if summary := resolver.summary(path):
                names.update(summary["names"])
                starred = (absolute(path, star["to"]) for star in summary["stars"])
                pending += [m for m in starred if m in resolver.modules.files and m not in seen]
    paths = resolver.modules.files[module]
    resolved = {name: resolver.attribute(ModuleObject(module), name) for name in sorted(names)}
    return {
        name
        for name, resolved in resolved.items()
        if isinstance(resolved, SourceObject)
        and (resolved.path in paths or is_package_file(paths[0]))
    }
