"""Paths as a forge knows them: from the top of the git repository that each file is in."""

from __future__ import annotations

import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

from doclint.model.files import CheckedFiles
from doclint.model.finding import Finding
from doclint.model.text import Span, TreeName


class RepositoryFile(NamedTuple):
    root: Path | None
    """The top of the repository; None for a file in none, such as one in a wheel."""
    path: str
    """With forward slashes."""


class Repositories:
    """Places a workspace's files in their repositories, without running git."""

    def __init__(self, workspace: CheckedFiles) -> None:
        self._workspace = workspace
        self._folder = Path.cwd()
        self._current = repository_of(self._folder)
        self._located = cache(self._locate)

    def locate(self, tree: TreeName, path: str) -> RepositoryFile:
        """Outside any repository, a path starts at the current folder, or else at its tree."""
        return self._located(tree, path)

    def path(self, tree: TreeName, path: str) -> str:
        return self.locate(tree, path).path

    def place(self, span: Span) -> str:
        return f"{self.path(span.tree, span.path)}:{span.line}:{span.column}"

    def anchor(self, finding: Finding) -> Span:
        """Where to pin a finding: the text to change, unless only its counterpart is at hand.

        A forge drops a remark on a file that is not in the repository under review.
        """
        here = (s for s in finding.locations if self.locate(s.tree, s.path).root == self._current)
        return next(here, finding.locations[0]) if self._current else finding.locations[0]

    def _locate(self, tree: TreeName, path: str) -> RepositoryFile:
        files = self._workspace.tree(tree)
        location = files.location(path)
        # An installed package may well lie in a `.venv` inside a repository, but is no part of it.
        if location is None or not files.is_editable(path):
            return RepositoryFile(None, path)
        root = repository_of(location.parent)
        start = root or self._folder
        if not location.is_relative_to(start):
            return RepositoryFile(None, path)
        return RepositoryFile(root, location.relative_to(start).as_posix())


def repository_of(folder: Path) -> Path | None:
    """The top of the repository that a folder is in. In a submodule, `.git` is a file."""
    return next((f for f in (folder, *folder.parents) if os.path.lexists(f / ".git")), None)
