"""A tree of files as a git commit has it."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Sequence
from pathlib import Path

from doclint.files.git import GitEntry, Repository
from doclint.files.moves import CHECKED_FILES, entries_of
from doclint.files.trees import MAX_FILE_BYTES, SKIPPED_FOLDERS, absent, too_big
from doclint.model.errors import InputError

_LINK = "120000"
_SUBMODULE = "160000"
_MAX_LINKS = 8


class RevisionTree:
    """What a commit has under `root / start`, by paths from `root`."""

    def __init__(self, repository: Repository, commit: str, root: Path, start: str = "") -> None:
        self.root = root
        self._entries: dict[str, tuple[Repository, GitEntry]] = {}
        self._contents: dict[str, bytes] = {}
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
            if any(part[0] == "." or part in SKIPPED_FOLDERS for part in path.split("/")[:-1]):
                continue
            if entry.mode != _SUBMODULE:
                self._entries[path] = repository, entry
                if path.endswith(CHECKED_FILES) and entry.size <= MAX_FILE_BYTES:
                    wanted.add(entry.object)
            elif (self.root / path / ".git").exists():
                submodule = Repository(self.root / path)
                self._gather(submodule, submodule.commit(entry.object), submodule.root)
        self._contents |= repository.contents(sorted(wanted))

    def paths(self) -> Sequence[str]:
        return self._paths

    def read(self, path: str) -> bytes:
        target = path
        for _ in range(_MAX_LINKS):
            if target not in self._entries:
                raise absent(path)
            repository, entry = self._entries[target]
            if entry.size > MAX_FILE_BYTES:
                raise too_big(path)
            if entry.object not in self._contents:
                self._contents |= repository.contents([entry.object])
            content = self._contents[entry.object]
            if entry.mode != _LINK:
                return content
            folder = posixpath.dirname(target)
            target = posixpath.normpath(posixpath.join(folder, os.fsdecode(content)))
        raise InputError(path, 1, "it is a loop of symbolic links", "符号链接构成循环")

    def location(self, path: str) -> Path | None:
        return None

    def is_editable(self, path: str) -> bool:
        return False
