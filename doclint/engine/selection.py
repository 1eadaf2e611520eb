"""Which pages and APIs a run is about."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path

from doclint.engine.pairing import Pairer
from doclint.files.workspace import Workspace
from doclint.model.errors import DoclintError, InputError
from doclint.model.text import TREES, File, TreeName

_GLOB = re.compile(r"[*?\[]")


@dataclass(frozen=True)
class Selection:
    files: frozenset[File] | None = None
    """The files that were named or have changed; None for all."""
    apis: tuple[str, ...] = ()
    formerly: frozenset[str] = frozenset()
    """The APIs that `files` bore on before they changed, such as that of a deleted page."""

    def has_file(self, tree: TreeName, path: str) -> bool:
        return self.files is None or (tree, path) in self.files

    def has_tree(self, tree: TreeName) -> bool:
        return self.files is None or any(file[0] == tree for file in self.files)

    def has_page(self, path: str, includes: Iterable[str]) -> bool:
        return any(self.has_file("docs", file) for file in (path, *includes))

    def has_name(self, name: str) -> bool:
        return not self.apis or any(self.patterns_for(name))

    def patterns_for(self, name: str) -> Iterator[str]:
        """Those of `apis` that fit the name, or that of a class or module round it."""
        plain, globs = self._patterns
        while name:
            if name in plain:
                yield name
            yield from (glob for glob in globs if fnmatchcase(name, glob))
            name = name.rpartition(".")[0]

    @cached_property
    def _patterns(self) -> tuple[frozenset[str], list[str]]:
        return frozenset(self.apis), [pattern for pattern in self.apis if _GLOB.search(pattern)]

    def has(self, name: str, pairer: Pairer, page_is_selected: bool = False) -> bool:
        """A source file counts for every API whose name is resolved through it."""
        if not self.has_name(name):
            return False
        if page_is_selected or self.files is None or name in self.formerly:
            return True
        target = pairer.locate(name)
        sources = (*target.trail, *(region.path for region in target.regions))
        return any(("source", path) in self.files for path in sources)

    def likely_pages(self, workspace: Workspace, pages: Sequence[str]) -> list[str]:
        """Leave out the pages that, by a glance at their text, cannot matter."""
        if not self.has_tree("source"):
            names = [Path(path).name for _, path in self.files or ()]
            pages = [
                page
                for page in pages
                if self.has_file("docs", page) or _may_include(workspace, page, names)
            ]
        words = [pattern.rpartition(".")[2] for pattern in self.apis]
        if words and not any(_GLOB.search(word) for word in words):
            # Underscores are left off, since a heading may escape them.
            named = re.compile("|".join(sorted({re.escape(word.strip("_")) for word in words})))
            pages = [p for p in pages if named.search(p) or named.search(_text(workspace, p))]
        return list(pages)


def _text(workspace: Workspace, page: str) -> str:
    try:
        return workspace.text("docs", page)
    except InputError:
        return ""


def _may_include(workspace: Workspace, page: str, names: Sequence[str]) -> bool:
    return bool(names) and "include::" in _text(workspace, page)


def files_under(workspace: Workspace, places: Iterable[Path]) -> frozenset[File]:
    """The files of either tree that are, or lie in, one of `places`. Others do not matter."""
    named = set()
    for place in places:
        if not place.exists():
            raise DoclintError(f"{place} does not exist")
        named |= {str(place.resolve()), str(place.parent.resolve() / place.name)}
    folders = [Path(place) for place in named if Path(place).is_dir()]
    return frozenset(
        file
        for file, location in _locations(workspace)
        if str(location) in named or any(location.is_relative_to(folder) for folder in folders)
    )


def _locations(workspace: Workspace) -> Iterator[tuple[File, Path]]:
    for tree in TREES:
        files = workspace.tree(tree)
        for path in files.paths():
            if (location := files.location(path)) is not None:
                yield (tree, path), location


def changed_files(old: Workspace, new: Workspace) -> frozenset[File]:
    """The files that were added, removed or edited. Line ends, which git may convert, are alike."""
    return frozenset(
        (tree, path)
        for tree in TREES
        for path in {*old.tree(tree).paths(), *new.tree(tree).paths()}
        if (tree == "docs" or path.endswith((".py", ".pyi")))
        and _content(old, tree, path) != _content(new, tree, path)
    )


def _content(workspace: Workspace, tree: TreeName, path: str) -> bytes | str:
    try:
        return workspace.data(tree, path).replace(b"\r\n", b"\n")
    except InputError as error:
        return error.reason
