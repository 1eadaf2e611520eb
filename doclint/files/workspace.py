"""The two trees of a run."""

from __future__ import annotations

import os
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from doclint.files.decoding import decode
from doclint.files.trees import EditedTree, folders_of
from doclint.model.errors import InputError
from doclint.model.files import Tree
from doclint.model.text import TREES, File, TreeName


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

    def tree(self, name: TreeName) -> Tree:
        return self.source if name == "source" else self.docs

    def edited(self, contents: Mapping[File, bytes | None]) -> Workspace:
        """The state after some edits; None deletes a file. This workspace stays as it is."""
        trees = []
        for name in TREES:
            tree = self.tree(name)
            if edits := {path: data for (its, path), data in contents.items() if its == name}:
                if isinstance(tree, EditedTree):
                    edits, tree = {**tree.edits, **edits}, tree.saved
                tree = EditedTree(tree, edits)
            trees.append(tree)
        new = Workspace(*trees)
        new._data, new._digests = dict(self._data), dict(self._digests)
        new._shown, new._texts, new._lines = self._shown, dict(self._texts), dict(self._lines)
        for file in contents:
            for read in (new._data, new._digests, new._texts, new._lines):
                read.pop(file, None)
        return new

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
        if (tree, path) not in self._data:
            self._data[tree, path] = self.tree(tree).read(path)
        return self._data[tree, path]

    def digest(self, tree: TreeName, path: str) -> str:
        """Changes with a file's bytes, or with the reason why it cannot be read."""
        if (tree, path) not in self._digests:
            try:
                content = self.data(tree, path)
            except InputError as error:
                content = b"\0" + ascii(error.reason).encode()
            self._digests[tree, path] = sha256(content).hexdigest()[:32]
        return self._digests[tree, path]

    def text(self, tree: TreeName, path: str) -> str:
        """A file's text, with `\\n` line ends. Raises `InputError`."""
        text = self._texts.get((tree, path)) or decode(path, self.data(tree, path)).text
        if tree == "docs":  # Several rules read a page whole, but none a module.
            self._texts[tree, path] = text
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
