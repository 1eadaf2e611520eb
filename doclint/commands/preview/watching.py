"""Noticing that a file was saved. Polling needs no package and works on any file system."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from doclint.config.loading import config_in
from doclint.config.settings import Settings
from doclint.files.workspace import Workspace

_INTERVAL = 0.4


class Watch:
    """The state of a project's files when it was made."""

    def __init__(self, workspace: Workspace, settings: Settings, config: Path | None) -> None:
        files = {*_files(workspace), *_settings_files(settings, config)}
        # A folder's own time changes when a file in it is added or removed.
        self._paths = sorted(files | {file.parent for file in _files(workspace)})
        self._state = _state(self._paths)

    def wait(self) -> None:
        """Return once something has changed and has come to rest."""
        start = previous = self._state
        while self._state == start or self._state != previous:
            time.sleep(_INTERVAL if self._state == start else _INTERVAL / 4)
            previous, self._state = self._state, _state(self._paths)


def _files(workspace: Workspace) -> Iterator[Path]:
    source, docs = workspace.source, workspace.docs
    modules = [source.location(path) for path in source.paths() if path.endswith((".py", ".pyi"))]
    return filter(None, (*modules, *map(docs.location, docs.paths())))


def _settings_files(settings: Settings, config: Path | None) -> Iterator[Path]:
    preset = Path(settings.preset) if settings.preset.endswith(".toml") else None
    config = config or (config_in(settings.root) if settings.root else None)
    return filter(None, (config, preset, settings.baseline, *settings.sources))


def _state(paths: Iterable[Path]) -> list[tuple[int, int] | None]:
    return list(map(_stamp, paths))


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
