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
from doclint.files.trees import folders_of
from doclint.history.project import Project
from doclint.history.record.file import record_path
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


def project_files(project: Project) -> Iterator[Path | str]:
    """With their folders, whose own times change when a file is added or removed."""
    settings = project.settings
    yield from filter(None, (settings.baseline, record_path(settings)))
    yield from (*settings.sources, *settings.docs)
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
    if settings and settings.preset.endswith(".toml"):
        yield Path(settings.preset)
        yield from Path(settings.preset).parent.glob("*.toml")  # It may extend another.


def _status(path: str) -> _Status:
    """The time of the last change of status shows a file that was put back with its old time."""
    with suppress(OSError, ValueError):
        status = os.stat(path)  # noqa: PTH116
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size
    return None
