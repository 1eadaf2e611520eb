"""Noticing that a project's files or settings have changed, for the editor and the preview.

It polls: not every editor watches files, none watches a second repository, and polling works on any
file system. What has really changed is then told by content, as in any run.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from doclint.config.loading import CONFIG_FILE, PYPROJECT
from doclint.config.settings import Settings
from doclint.files.toml import read_toml
from doclint.files.trees import folders_of
from doclint.history.project import Project
from doclint.history.record.file import record_path
from doclint.model.errors import DoclintError
from doclint.model.text import TREES

_Status = tuple[int, int, int] | None


class Watch:
    """Made before the files are read, so that a save during the reading is noticed."""

    def __init__(self, paths: Iterable[Path | str]) -> None:
        self._seen = {path: _status(path) for path in map(str, paths)}

    def has_changed(self) -> bool:
        return any(_status(path) != was for path, was in self._seen.items())

    def renewed(self) -> Watch:
        return Watch(self._seen)

    def add(self, paths: Iterable[Path | str]) -> None:
        """A change to a path that is watched already stays a change."""
        self._seen = Watch(paths)._seen | self._seen


def named_paths(settings: Settings) -> Iterator[Path]:
    """A project may fail to open for the lack of one of these."""
    yield from filter(None, (settings.baseline, record_path(settings)))
    yield from (*settings.sources, *settings.docs)


def project_files(project: Project) -> Iterator[Path | str]:
    """With their folders, whose own times change when a file is added or removed."""
    yield from named_paths(project.settings)
    for tree in (folder for name in TREES for folder in folders_of(project.workspace.tree(name))):
        yield from (f"{tree.root}/{path}" for path in (*tree.paths(), *tree.folders))


def settings_files(
    starts: Iterable[Path], config: Path | None, settings: Settings | None
) -> Iterator[Path]:
    """Those that there are, and those that would count if they came."""
    for folder in {folder for start in starts for folder in (start, *start.parents)}:
        yield from (folder / CONFIG_FILE, folder / PYPROJECT)
    if config:
        yield config
    if settings:
        yield from _preset_files(settings.preset)


def _preset_files(name: str) -> list[Path]:
    """A user's own preset and those that it extends, up to the first that cannot be read."""
    files: list[Path] = []
    folder = Path()
    with suppress(DoclintError, OSError, ValueError):
        while name.endswith(".toml") and (file := (folder / name).resolve()) not in files:
            files.append(file)
            folder, name = file.parent, str(read_toml(file).get("extends"))
    return files


def _status(path: str) -> _Status:
    """The time of the last change of status shows a file that was put back with its old time."""
    with suppress(OSError, ValueError):
        status = os.stat(path)  # noqa: PTH116
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size
    return None
