"""A tree of files as a git commit has it."""

from __future__ import annotations

import os
import posixpath
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from doclint.files.access import is_hidden
from doclint.files.git import GitEntry, Repository
from doclint.files.trees import (
    MAX_FILE_BYTES,
    TEXT_FILES,
    EditedTree,
    FolderTree,
    absent,
    hidden,
    is_listed,
    too_big,
)
from doclint.model.errors import InputError
from doclint.model.files import Tree

_LINK = "120000"
_SUBMODULE = "160000"
_MAX_LINKS = 8


class RevisionTree:
    """What a commit has under `root / start`, by paths from `root`."""

    def __init__(self, repository: Repository, commit: str, root: Path, start: str = "") -> None:
        self.root = root
        self._entries: dict[str, tuple[Repository, GitEntry]] = {}
        self._contents: dict[str, bytes] = {}
        self._disk = FolderTree(root)
        self._gather(repository, commit, root / start)
        self._paths = sorted(self._entries)

    def _gather(self, repository: Repository, commit: str, folder: Path) -> None:
        to_top = Path(os.path.relpath(repository.root, self.root)).as_posix()
        from_top = Path(os.path.relpath(self.root, repository.root)).as_posix()
        wanted = set()
        for name, entry in entries_of(repository, commit, folder).items():
            if repository.root.is_relative_to(self.root):
                path = posixpath.normpath(f"{to_top}/{name}")
            else:
                path = name.removeprefix(f"{from_top}/")
            if not is_listed(path.split("/")):
                continue
            if entry.mode != _SUBMODULE:
                self._entries[path] = repository, entry
                if path.endswith(CHECKED_FILES) and not self._is_on_disk(path, entry):
                    wanted.add(entry.object)
            elif (self.root / path / ".git").exists():
                submodule = Repository(self.root / path)
                self._gather(submodule, submodule.commit(entry.object), submodule.root)
        # Files outside a sparse checkout are seldom read, and a partial clone lacks them.
        absent = {e.object for p, (_, e) in self._entries.items() if not (self.root / p).exists()}
        self._contents |= repository.contents(sorted(wanted - absent))

    def _is_on_disk(self, path: str, entry: GitEntry) -> bool:
        """An unchanged file is taken from the checkout, so that only changed ones need a blob."""
        with suppress(InputError):
            if entry.mode != _LINK and entry.is_blob_of(data := self._disk.read(path)):
                self._contents[entry.object] = data
        return entry.object in self._contents

    def paths(self) -> Sequence[str]:
        return self._paths

    def read(self, path: str) -> bytes:
        target = path
        for _ in range(_MAX_LINKS):
            if target not in self._entries:
                raise hidden(path) if is_hidden(target.split("/")) else absent(path)
            repository, entry = self._entries[target]
            if entry.object not in self._contents and not self._is_on_disk(target, entry):
                self._contents |= repository.contents([entry.object])
            content = self._contents[entry.object]
            if len(content) > MAX_FILE_BYTES:
                raise too_big(path)
            if entry.mode != _LINK:
                return content
            folder = posixpath.dirname(target)
            target = posixpath.normpath(posixpath.join(folder, os.fsdecode(content)))
        raise InputError(path, 1, "it is a loop of symbolic links", "符号链接构成循环")

    def location(self, path: str) -> Path | None:
        return None

    def is_editable(self, path: str) -> bool:
        return False


def as_checked_out(revision: Tree, today: FolderTree, repository: Repository) -> Tree:
    """With the files that git ignores, and without those outside a sparse checkout.

    No commit has added the first or removed the second.
    """
    then, now = set(revision.paths()), set(today.paths())
    edits: dict[str, bytes | None] = {}
    if added := [path for path in now - then if path.endswith((*CHECKED_FILES, *TEXT_FILES))]:
        ignored = repository.ignored([today.root / path for path in added])
        for path in added:
            with suppress(InputError):
                edits |= {path: today.read(path)} if today.root / path in ignored else {}
    if then - now:
        left_out = repository.outside_sparse_checkout()
        edits |= {path: None for path in then - now if today.root / path in left_out}
    return EditedTree(revision, edits) if edits else revision


CHECKED_FILES = (".py", ".pyi", ".rst", ".po", ".md", ".mdx", ".markdown", ".yaml")


def entries_of(repository: Repository, commit: str, folder: Path) -> dict[str, GitEntry]:
    """What a commit has in a folder, by the paths from the repository's top that it has today."""
    inside = folder.relative_to(repository.root).as_posix()
    if inside == ".":
        return repository.entries(commit, [])
    entries = repository.entries(commit, [inside])
    if not folder.is_dir() or any(
        name == inside or name.endswith(CHECKED_FILES) for name in entries
    ):
        return entries
    everything = repository.entries(commit, [])
    gone = [
        n for n in everything if n.endswith(CHECKED_FILES) and not (repository.root / n).exists()
    ]
    former = _former_prefix(FolderTree(folder).paths(), gone)
    if former is None:
        return entries
    return {
        f"{inside}/{name.removeprefix(former)}": entry
        for name, entry in everything.items()
        if name.startswith(former)
    }


def _former_prefix(paths: Collection[str], gone: Collection[str]) -> str | None:
    """The folder, such as `doc/zh/`, from which at least half of a folder's files have come."""
    present = {path for path in paths if path.endswith(CHECKED_FILES)}
    votes = Counter(
        name[:cut]
        for name in gone
        for cut in (0, *(at + 1 for at, character in enumerate(name) if character == "/"))
        if name[cut:] in present
    )
    return next((top for top, count in votes.most_common(1) if 2 * count >= len(present)), None)
