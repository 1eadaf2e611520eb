"""The two trees of a run."""

from __future__ import annotations

import os
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from doclint.errors import InputError
from doclint.files.decoding import decode
from doclint.files.trees import Tree
from doclint.model.text import Side


class Workspace:
    """The source and the docs. Each file is read once, so a whole run sees one state of it."""

    def __init__(self, source: Tree, docs: Tree) -> None:
        self.source = source
        self.docs = docs
        self._data: dict[tuple[Side, str], bytes] = {}
        self._digests: dict[tuple[Side, str], str] = {}
        self._shown: dict[tuple[Side, str], str] = {}
        self._lines: dict[tuple[Side, str], list[str]] = {}

    def tree(self, side: Side) -> Tree:
        return self.source if side == "en" else self.docs

    def data(self, side: Side, path: str) -> bytes:
        """A file's bytes as they were first read. Raises `InputError`."""
        if (side, path) not in self._data:
            self._data[side, path] = self.tree(side).read(path)
        return self._data[side, path]

    def digest(self, side: Side, path: str) -> str:
        """Changes with a file's bytes, or with the reason why it cannot be read."""
        if (side, path) not in self._digests:
            try:
                content = self.data(side, path)
            except InputError as error:
                content = b"\0" + ascii(error.reason).encode()
            self._digests[side, path] = sha256(content).hexdigest()[:32]
        return self._digests[side, path]

    def text(self, side: Side, path: str) -> str:
        """A file's text, with `\\n` line ends. Raises `InputError`."""
        return decode(path, self.data(side, path)).text

    def lines(self, side: Side, path: str) -> list[str]:
        """A file's lines; none if it cannot be read."""
        if (side, path) not in self._lines:
            self._lines[side, path] = []
            with suppress(InputError):
                self._lines[side, path] = self.text(side, path).split("\n")
        return self._lines[side, path]

    def shown_path(self, side: Side, path: str) -> str:
        """The path by which a user in the current folder opens the file."""
        if (side, path) not in self._shown:
            location = self.tree(side).location(path)
            self._shown[side, path] = str(location or path).removeprefix(self._here)
        return self._shown[side, path]

    @cached_property
    def _here(self) -> str:
        return f"{Path.cwd()}{os.sep}"
