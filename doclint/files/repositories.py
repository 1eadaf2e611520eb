"""Paths as a forge knows them: from the top of the git repository that each file is in."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from doclint.model.files import CheckedFiles
from doclint.model.finding import Finding
from doclint.model.report import Api
from doclint.model.text import Span, TreeName

_CONFIGURATIONS = ("doclint.toml", "pyproject.toml", ".gitlab-ci.yml")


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

    def anchor(self, finding: Finding, apis: Iterable[Api] = ()) -> Span | None:
        """Where to pin a finding; None if the current repository has no file that it is about.

        A forge drops a remark on a file that it lacks. So after the text to change come its
        counterpart, the code, and the start of the API's definition or page among `apis`.
        """
        if self._current is None:
            return finding.locations[0]
        starts = (
            span.at_start() for api in apis if api.name == finding.api for span in api.extents
        )
        spans = chain(finding.locations, filter(None, [finding.code]), starts)
        return next((s for s in spans if self.locate(s.tree, s.path).root == self._current), None)

    def configuration(self) -> str | None:
        """A file of the current repository for a remark that has no place of its own."""
        folders = [f for f in (self._folder, *self._folder.parents) if self._holds(f)]
        files = (folder / name for name in _CONFIGURATIONS for folder in folders)
        found = next(filter(Path.is_file, files), None)
        return found.relative_to(self._current).as_posix() if found and self._current else None

    def _holds(self, folder: Path) -> bool:
        return self._current is not None and folder.is_relative_to(self._current)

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
