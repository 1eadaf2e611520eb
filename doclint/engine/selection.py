"""Which pages and APIs a run is about."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path

from doclint.engine.results import Outcome
from doclint.files.workspace import Workspace
from doclint.model.errors import DoclintError, InputError
from doclint.model.text import TREES, File, TreeName, tree_of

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
        return any(self.has_file(tree_of(path), file) for file in (path, *includes))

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

    def bears_on(self, outcome: Outcome) -> bool:
        """Whether the API's findings rest on a selected source file, or did so before."""
        if self.files is None or outcome.api.name in self.formerly:
            return True
        return any(("source", path) in self.files for path in outcome.dependencies.files)

    def likely_pages(self, workspace: Workspace, pages: Sequence[str]) -> list[str]:
        """Leave out the pages that, by a glance at their text, cannot matter."""
        if self.files is not None:
            pages = [p for p in pages if self.has_page(p, ()) or _may_include(workspace, p)]
        words = [pattern.rpartition(".")[2] for pattern in self.apis]
        if words and not any(_GLOB.search(word) for word in words):
            # Underscores are left off, since a heading may escape them.
            named = re.compile("|".join(sorted({re.escape(word.strip("_")) for word in words})))
            pages = [p for p in pages if named.search(p) or named.search(_text(workspace, p))]
        return list(pages)


def _text(workspace: Workspace, page: str) -> str:
    try:
        return workspace.text(tree_of(page), page)
    except InputError:
        return ""


def _may_include(workspace: Workspace, page: str) -> bool:
    return "include::" in _text(workspace, page)


def files_under(workspace: Workspace, places: Iterable[Path]) -> frozenset[File]:
    """The files of either tree that are, or lie in, one of `places`. Others do not matter."""
    files: set[File] = set()
    for place in places:
        spellings = {place.resolve(), place.parent.resolve() / place.name}
        if place.is_dir():
            files.update(
                (tree, path)
                for tree in TREES
                for path in workspace.tree(tree).paths()
                if (location := workspace.tree(tree).location(path))
                and any(map(location.is_relative_to, spellings))
            )
            continue
        named = {file for spelling in spellings for file in workspace.files_at(spelling)}
        if not place.exists() and not any(p in workspace.tree(t).paths() for t, p in named):
            raise DoclintError(f"{place} does not exist")
        files |= named
    return frozenset(file for file in files if _may_matter(*file))


def _may_matter(tree: TreeName, path: str) -> bool:
    return tree == "docs" or tree_of(path) == "source"


def changed_files(old: Workspace, new: Workspace) -> frozenset[File]:
    """The files that were added, removed or edited. Line ends, which git may convert, are alike."""
    return frozenset(
        (tree, path)
        for tree in TREES
        for path in {*old.tree(tree).paths(), *new.tree(tree).paths()}
        if _may_matter(tree, path) and _content(old, tree, path) != _content(new, tree, path)
    )


def _content(workspace: Workspace, tree: TreeName, path: str) -> bytes | str:
    try:
        return workspace.data(tree, path).replace(b"\r\n", b"\n")
    except InputError as error:
        return error.reason
