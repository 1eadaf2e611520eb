"""Paths as a forge knows them: from the top of the git repository that each file is in."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import NamedTuple

from doclint.files.workspace import Workspace
from doclint.model.text import Side


class RepositoryFile(NamedTuple):
    root: Path | None
    """The top of the repository; None for a file in none, such as one in a wheel."""
    path: str
    """With forward slashes."""


class Repositories:
    """Places a workspace's files in their repositories, without running git."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.root_of = cache(_root_of)
        """The top of the repository that a folder is in."""

    def locate(self, side: Side, path: str) -> RepositoryFile:
        """Outside any repository, a path starts at the current folder, or else at its tree."""
        tree = self._workspace.tree(side)
        location = tree.location(path)
        # An installed package may well lie in a `.venv` inside a repository, but is no part of it.
        if location is None or not tree.is_editable(path):
            return RepositoryFile(None, path)
        root = self.root_of(location.parent)
        start = root or Path.cwd()
        if not location.is_relative_to(start):
            return RepositoryFile(None, path)
        return RepositoryFile(root, location.relative_to(start).as_posix())

    def path(self, side: Side, path: str) -> str:
        return self.locate(side, path).path


def _root_of(folder: Path) -> Path | None:
    # In a submodule or a worktree, `.git` is a file.
    return next((f for f in (folder, *folder.parents) if (f / ".git").exists()), None)
