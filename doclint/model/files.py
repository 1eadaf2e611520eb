"""The checked files, as reports see them. `doclint.files` implements these protocols."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from doclint.model.text import TreeName


class Tree(Protocol):
    """Files under relative paths with forward slashes. A tree can be pickled for a worker."""

    def paths(self) -> Sequence[str]:
        """Every file, sorted."""

    def read(self, path: str) -> bytes:
        """A file's bytes. Raises `InputError` for one that is absent, too big or outside."""

    def location(self, path: str) -> Path | None:
        """The file on disk; None for one in a wheel, a git revision or memory."""

    def is_editable(self, path: str) -> bool:
        """Whether the file is the user's own, not part of a wheel or an installed package."""


class CheckedFiles(Protocol):
    """The two trees that a report was made from."""

    def tree(self, name: TreeName) -> Tree: ...

    def data(self, tree: TreeName, path: str) -> bytes:
        """A file's bytes. Raises `InputError`."""

    def text(self, tree: TreeName, path: str) -> str:
        """A file's text, with `\\n` line ends. Raises `InputError`."""

    def lines(self, tree: TreeName, path: str) -> list[str]:
        """A file's lines; none if it cannot be read."""

    def shown_path(self, tree: TreeName, path: str) -> str:
        """The path by which a user in the current folder opens the file."""
