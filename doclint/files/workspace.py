"""The two trees of a run."""

from __future__ import annotations

import os
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from hashlib import sha256
from pathlib import Path

from doclint.files.decoding import decode
from doclint.files.trees import EditedTree, folders_of
from doclint.model.errors import InputError
from doclint.model.files import Tree
from doclint.model.text import TREES, File, TreeName


@lru_cache(16)
def _text_of(path: str, data: bytes) -> str:
    return decode(path, data).text


class Workspace:
    """The source and the docs. Each file is read once, so a whole run sees one state of it."""

    def __init__(self, source: Tree, docs: Tree) -> None:
        self.source = source
        self.docs = docs
        self._data: dict[File, bytes] = {}
        self._digests: dict[File, str] = {}
        self._texts: dict[File, str] = {}
        self._shown: dict[File, str] = {}
        self._lines: dict[File, list[str]] = {}
        self._saved: Workspace | None = None
        """Without any edits. It reads the files that have none, for all that is made from it."""
        self._edits: dict[File, bytes | None] = {}

    def tree(self, name: TreeName) -> Tree:
        return self.source if name == "source" else self.docs

    def edited(self, contents: Mapping[File, bytes | None]) -> Workspace:
        """The state after some edits; None deletes a file. This workspace stays as it is."""
        saved, edits = self._saved or self, {**self._edits, **contents}
        trees = [
            EditedTree(saved.tree(name), own) if own else saved.tree(name)
            for name in TREES
            for own in [{path: data for (tree, path), data in edits.items() if tree == name}]
        ]
        new = Workspace(*trees)
        new._saved, new._edits, new._shown = saved, edits, saved._shown
        return new

    def edited_since(self, other: Workspace) -> set[File] | None:
        """The files that differ from another state's; None if the two read the disk apart."""
        if (self._saved or self) is not (other._saved or other):
            return None
        return {file for file, _ in self._edits.items() ^ other._edits.items()}

    def _reader(self, file: File) -> Workspace:
        return self if self._saved is None or file in self._edits else self._saved

    def files_at(self, location: Path) -> list[File]:
        """What a path on disk is in each tree that holds it. The file need not exist yet."""
        return [
            (tree, path)
            for tree in TREES
            for folder in folders_of(self.tree(tree))
            if (path := folder.path_of(location))
        ]

    def data(self, tree: TreeName, path: str) -> bytes:
        """A file's bytes as they were first read. Raises `InputError`."""
        known = self._reader((tree, path))._data
        if (tree, path) not in known:
            known[tree, path] = self.tree(tree).read(path)
        return known[tree, path]

    def digest(self, tree: TreeName, path: str) -> str:
        """Changes with a file's bytes, or with the reason why it cannot be read."""
        known = self._reader((tree, path))._digests
        if (tree, path) not in known:
            try:
                content = self.data(tree, path)
            except InputError as error:
                content = b"\0" + ascii(error.reason).encode()
            known[tree, path] = sha256(content).hexdigest()[:32]
        return known[tree, path]

    def text(self, tree: TreeName, path: str) -> str:
        """A file's text, with `\\n` line ends. Raises `InputError`."""
        known = self._reader((tree, path))._texts
        text = known.get((tree, path)) or _text_of(path, self.data(tree, path))
        if tree == "docs":  # All modules together take too much memory.
            known[tree, path] = text
        return text

    def lines(self, tree: TreeName, path: str) -> list[str]:
        """A file's lines; none if it cannot be read."""
        if (tree, path) not in self._lines:
            self._lines[tree, path] = []
            with suppress(InputError):
                self._lines[tree, path] = self.text(tree, path).split("\n")
        return self._lines[tree, path]

    def shown_path(self, tree: TreeName, path: str) -> str:
        """The path by which a user in the current folder opens the file."""
        if (tree, path) not in self._shown:
            location = self.tree(tree).location(path)
            self._shown[tree, path] = str(location or path).removeprefix(self._here)
        return self._shown[tree, path]

    @cached_property
    def _here(self) -> str:
        return f"{Path.cwd()}{os.sep}"
