"""Files as the edits so far have left them, in memory."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from doclint.files.workspace import Workspace
from doclint.model.errors import InputError
from doclint.model.files import Tree
from doclint.model.text import File, TreeName


class _Overlay:
    """A tree in which some files have the given content."""

    def __init__(self, tree: Tree, contents: dict[str, bytes]) -> None:
        self._tree = tree
        self._contents = contents

    def paths(self) -> Sequence[str]:
        return self._tree.paths()

    def read(self, path: str) -> bytes:
        return self._contents[path] if path in self._contents else self._tree.read(path)

    def location(self, path: str) -> Path | None:
        return self._tree.location(path)

    def is_editable(self, path: str) -> bool:
        return self._tree.is_editable(path)


def snapshot(workspace: Workspace, files: Sequence[File]) -> dict[File, bytes]:
    """Read the files now, so that every worker and every round sees the same bytes."""
    contents = {}
    for file in files:
        with suppress(InputError):
            contents[file] = workspace.data(*file)
    return contents


def overlaid(workspace: Workspace, contents: Mapping[File, bytes]) -> Workspace:
    def tree(tree: TreeName) -> Tree:
        own = {path: data for (its_tree, path), data in contents.items() if its_tree == tree}
        return _Overlay(workspace.tree(tree), own)

    return Workspace(tree("source"), tree("docs"))
