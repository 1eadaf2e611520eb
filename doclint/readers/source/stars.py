"""Which of a module's `import *` statements can bring a name, so that no name tries them all."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from doclint.readers.source.bindings import Binding
from doclint.readers.source.modules import absolute

if TYPE_CHECKING:
    from doclint.readers.source.names import Resolver


class FileStars(NamedTuple):
    by_name: dict[str, list[Binding]]
    open_ended: list[Binding]
    """Those that may bring any name."""
    files: frozenset[str]
    """All that were consulted to tell."""


class StarImports:
    def __init__(self, resolver: Resolver, known: dict[str, FileStars]) -> None:
        self._resolver = resolver
        self._of_file = known

    def bringing(self, path: str, name: str) -> list[Binding]:
        """The files consulted for this stay off the trail, which would else grow with each star."""
        stars = self._stars(path)
        return [*stars.by_name.get(name, ()), *stars.open_ended]

    def files_behind(self, path: str) -> frozenset[str]:
        """Those whose names decide what the file's `import *` statements bring."""
        return self._stars(path).files

    def _stars(self, path: str) -> FileStars:
        if path not in self._of_file:
            summary = self._resolver.modules.summary(path)
            bindings = summary["stars"] if summary else []
            # While this is worked out, a way back to the file tries all of them.
            self._of_file[path] = FileStars({}, bindings, frozenset())
            with self._resolver.memo.apart() as files:
                brought = [self._brought(absolute(path, star["to"])) for star in bindings]
            stars = self._of_file[path] = FileStars({}, [], frozenset(files))
            for star, names in zip(bindings, brought, strict=True):
                if names is None:
                    stars.open_ended.append(star)
                for name in names or ():
                    stars.by_name.setdefault(name, []).append(star)
        return self._of_file[path]

    def _brought(self, start: str) -> set[str] | None:
        """At least the names that `import *` takes from a module; None if it may take any."""
        resolver, modules = self._resolver, self._resolver.modules
        names: set[str] = set()
        seen = [modules.within_tree(start)]
        for module in seen:
            if module not in modules.files:
                return None
            listed = resolver.exports(module)
            names.update(listed.names if listed else ())
            if listed and listed.complete:
                continue
            names.update(modules.submodules.get(module, ()))
            if module in modules.native:
                return None
            for path in modules.files[module]:
                summary = resolver.summary(path)
                if summary is None or summary["has_getattr"] or summary["writes_globals"]:
                    return None
                names.update(summary["names"])
                starred = {modules.within_tree(absolute(path, s["to"])) for s in summary["stars"]}
                seen += sorted(starred.difference(seen))
        return names
