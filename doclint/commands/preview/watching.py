"""Noticing that a file was saved. Polling needs no package and works on any file system."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from doclint.config.loading import config_in
from doclint.config.settings import Settings
from doclint.engine.project import Project
from doclint.engine.record import record_path
from doclint.files.workspace import Workspace
from doclint.model.text import TREES, tree_of

_INTERVAL = 0.4


class Watch:
    """The state of a project's files when it was made."""

    def __init__(self, project: Project, config: Path | None) -> None:
        """Made before a build, so that a file saved during the build is noticed."""
        self._paths = sorted(
            {*_files(project.workspace), *_settings_files(project.settings, config)}
        )
        self._state = _state(self._paths)

    def wait(self) -> None:
        """Return once something has changed and has come to rest."""
        start = previous = self._state
        while self._state == start or self._state != previous:
            time.sleep(_INTERVAL if self._state == start else _INTERVAL / 4)
            previous, self._state = self._state, _state(self._paths)


def _files(workspace: Workspace) -> Iterator[Path]:
    """With their folders, whose own times change when a file is added or removed."""
    for name in TREES:
        tree = workspace.tree(name)
        for path in tree.paths():
            if tree_of(path) == name and (file := tree.location(path)):
                yield file
                yield from file.parents[: path.count("/") + 1]


def _settings_files(settings: Settings, config: Path | None) -> Iterator[Path]:
    preset = Path(settings.preset) if settings.preset.endswith(".toml") else None
    config = config or (config_in(settings.root) if settings.root else None)
    files = config, preset, settings.baseline, record_path(settings)
    return filter(None, (*files, *settings.sources, *settings.docs))


def _state(paths: Iterable[Path]) -> list[tuple[int, int] | None]:
    return list(map(_stamp, paths))


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
