"""The source and the docs as they were at a git revision."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Sequence
from pathlib import Path

from doclint.engine.project import open_docs
from doclint.errors import DoclintError, InputError
from doclint.files.trees import MAX_FILE_BYTES, SKIPPED_FOLDERS, FolderTree, Tree, absent, too_big
from doclint.files.workspace import Workspace
from doclint.reports.repositories import repository_of
from doclint.revisions.git import Entry, Repository
from doclint.revisions.moves import CHECKED_FILES, entries_of
from doclint.settings import Settings
from doclint.source.opening import JoinedTree, open_source

_LINK = "120000"
_SUBMODULE = "160000"
_MAX_LINKS = 8
_TWO_REPOSITORIES = (
    "with two repositories, give --since for the source and --docs-since for the docs; "
    "HEAD stands for one that has not changed"
)


def workspace_at(settings: Settings, source_ref: str | None, docs_ref: str | None) -> Workspace:
    """Today's folders as they were when the checked-out branch left these revisions.

    No ref, a wheel or an installed package gives today's tree.
    Raises `DoclintError` for an unknown revision or a folder outside any repository.
    """
    source, docs = open_source(settings.sources, settings.packages), open_docs(settings.docs)
    try:
        return Workspace(
            tree_at(source, source_ref, forked=True), tree_at(docs, docs_ref, forked=True)
        )
    except DoclintError as error:
        homes = {repository_of(path.resolve()) for path in (*settings.sources, *settings.docs)}
        if source_ref == docs_ref and len(homes - {None}) > 1:
            raise DoclintError(f"{error}\n{_TWO_REPOSITORIES}") from None
        raise


def tree_at(tree: Tree, ref: str | None, *, forked: bool = False) -> Tree:
    """With `forked`, what `ref` has gained since the checked-out branch left it is left out."""
    if ref is not None and isinstance(tree, JoinedTree):
        return JoinedTree([tree_at(part, ref, forked=forked) for part in tree.trees])
    if ref is None or not isinstance(tree, FolderTree) or not tree.editable:
        return tree
    # Each folder may be a repository of its own.
    parts = []
    for start in tree.only or ("",):
        repository = Repository.holding(tree.root / start)
        commit = repository.commit(ref)
        commit = repository.fork_point(commit) if forked else commit
        parts.append(RevisionTree(repository, commit, tree.root, start))
    return parts[0] if len(parts) == 1 else JoinedTree(parts)


class RevisionTree:
    """What a commit has under `root / start`, by paths from `root`."""

    def __init__(self, repository: Repository, commit: str, root: Path, start: str = "") -> None:
        self.root = root
        self._entries: dict[str, tuple[Repository, Entry]] = {}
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
