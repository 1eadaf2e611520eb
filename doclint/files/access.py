"""The one check of the paths that a checkout's files can name, by a setting or by a link.

A checkout may be a stranger's pull request. What the command line or the environment names is
trusted, unless a link in the checkout leads it elsewhere.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from doclint.files.repositories import repository_of
from doclint.model.errors import DoclintError
from doclint.model.finding import Words

HIDDEN = Words(
    "it is hidden, or in a hidden folder, and only the command line can name such a path",
    "它是隐藏文件或位于隐藏目录中，这样的路径只能在命令行中指定",
)
_OUTSIDE = Words(
    "it lies outside the checkout and the repositories beside it, and only the command line can "
    "name such a path",
    "它位于本仓库及与其并列的仓库之外，这样的路径只能在命令行中指定",
)
_OWN_SUFFIXES = (".toml", ".json", ".jsonl")
"""Those of configurations, presets, baselines and records."""


class Forbidden(DoclintError):
    def __init__(self, path: Path, reason: Words) -> None:
        super().__init__(f"cannot use {path}: {reason.en}", f"无法使用 {path}：{reason.zh}")
        self.reason = reason


def is_hidden(parts: Iterable[str]) -> bool:
    return any(part.startswith(".") and part not in (".", "..") for part in parts)


@dataclass(frozen=True)
class Access:
    """Each method raises `Forbidden` for a path that must not be used so."""

    checkout: Path
    named: tuple[Path, ...] = ()
    """The real paths of what the command line or the environment names."""
    companions: tuple[Path, ...] = ()
    """The repositories beside the checkout that hold its source or docs."""

    @classmethod
    def around(cls, folder: Path, named: Iterable[Path] = (), trees: Iterable[Path] = ()) -> Access:
        """`folder` is in the checkout, and `trees` are its source and docs."""
        folder = _real(folder)
        checkout = repository_of(folder) or folder
        trusted = tuple(
            _real(path)
            for path in named
            if _real(path).is_relative_to(checkout) or not _is_linked_from(checkout, path)
        )
        homes = (_companion(checkout, _real(tree), trusted) for tree in trees)
        return cls(checkout, trusted, tuple(filter(None, homes)))

    def open_trees(self, sources: Sequence[Path], docs: Sequence[Path]) -> None:
        """Trees may lie anywhere, but a page must not be able to include a file from afar."""
        for tree in (*sources, *docs):
            real = _real(tree)
            home = self._home(real) or real.parent
            if is_hidden(real.relative_to(home).parts) and "site-packages" not in real.parts:
                raise Forbidden(tree, HIDDEN)
        homes = {folder: self._home(_real(folder)) for folder in docs}
        for folder in (folder for folder, home in homes.items() if home is None):
            if any(homes.values()) or self.checkout.is_relative_to(_real(folder)):
                raise Forbidden(folder, _OUTSIDE)

    def read_own(self, path: Path) -> None:
        """A configuration, preset, baseline or record."""
        real, parts = _real(path), self._parts(path)
        is_own = real.suffix in _OWN_SUFFIXES and (self._home(real) or "doclint" in "".join(parts))
        if is_hidden(parts) and (".git" in parts or not is_own):
            raise Forbidden(path, HIDDEN)

    def write_own(self, path: Path) -> None:
        """A baseline or record, a cache, or the set-up of a CI system."""
        if self._home(_real(path)) is None:
            raise Forbidden(path, _OUTSIDE)
        if ".git" in self._parts(path):
            raise Forbidden(path, HIDDEN)

    def use_file(self, path: Path) -> None:
        """A page, a module or a report that is written, or an image that is read."""
        self.write_own(path)
        if self.hides(path):
            raise Forbidden(path, HIDDEN)

    def hides(self, path: Path) -> bool:
        return is_hidden(self._parts(path))

    def _parts(self, path: Path) -> tuple[str, ...]:
        """The steps to the real file that a checkout can have chosen."""
        real = _real(path)
        return real.relative_to(self._home(real) or self._shared_folder(real)).parts

    def _home(self, real: Path) -> Path | None:
        """Of the checkout, its companions and what is named, the innermost that holds the path."""
        homes = (self.checkout, *self.companions, *self.named)
        return max(filter(real.is_relative_to, homes), key=lambda it: len(it.parts), default=None)

    def _shared_folder(self, real: Path) -> Path:
        return next(filter(self.checkout.is_relative_to, real.parents), Path(real.anchor))


def check_output(path: Path) -> None:
    """A report's file is named on the command line, but the checkout may hold a link there."""
    access = Access.around(Path.cwd())
    if _is_linked_from(access.checkout, path):
        access.use_file(path)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Unlike `resolve`, it does not raise at a loop.


def _is_linked_from(checkout: Path, path: Path) -> bool:
    """Whether the way to the path follows a link that is a file of the checkout."""
    path = path.absolute()
    links = filter(Path.is_symlink, (path, *path.parents))
    return any(_real(link.parent).is_relative_to(checkout) for link in links)


def _companion(checkout: Path, tree: Path, trusted: Sequence[Path]) -> Path | None:
    """The top of the tree's repository. Beside a checkout without git, any folder is one."""
    if tree in trusted:
        return repository_of(tree)
    if not tree.is_relative_to(checkout.parent) or tree == checkout.parent:
        return None
    beside = checkout.parent / tree.relative_to(checkout.parent).parts[0]
    if beside == checkout or is_hidden([beside.name]):
        return None
    top = repository_of(tree)
    if top is None:
        return None if repository_of(checkout) else beside
    return beside if checkout.is_relative_to(top) else top
