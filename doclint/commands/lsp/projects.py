"""The projects that an editor's folders and open files belong to, each with its session."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path

from doclint.commands.lsp.session import EditorSession
from doclint.commands.watching import Watch, settings_files
from doclint.config.loading import find_config
from doclint.config.settings import Settings
from doclint.model.errors import DoclintError


class EditorProjects:
    def __init__(self, load_settings: Callable[[Path], Settings], config: Path | None) -> None:
        self.texts: dict[Path, str] = {}
        """Of the open files."""
        self.sessions: dict[Path, EditorSession] = {}
        """By the folder of the configuration."""
        self._load_settings = load_settings
        self._config = config
        self._roots: dict[Path, Path | None] = {}
        """For each folder that has been met, the folder of the nearest configuration."""
        self._configurations = Watch(())

    def notice_disk(self) -> bool:
        """Take in what has been saved, added or deleted, and say whether anything has."""
        changes = [session.notice_disk() for session in self.sessions.values()]
        if not self._configurations.has_changed():
            return any(changes)
        self._configurations = self._configurations.renewed()
        self._roots = {folder: _root_of(folder) for folder in self._roots}
        return True

    def check(self, folders: Iterable[Path]) -> None:
        """A project stays open after its last file is closed: its docs may lie outside it."""
        starts = list(folders) or [Path.cwd()]
        for folder in () if self._config else (*starts, *(it.parent for it in self.texts)):
            if folder not in self._roots:
                self._configurations.add(settings_files([folder], None, None))
                self._roots[folder] = _root_of(folder)
        # With `--config`, or with options in the place of any configuration, there is one project.
        roots = sorted(set(filter(None, self._roots.values()))) or starts[:1]
        self.sessions = {
            root: self.sessions.get(root) or EditorSession(root, self._load_settings, self._config)
            for root in roots
        }
        for session in self.sessions.values():
            if self.texts or session.project:
                session.check(self.texts)


def _root_of(folder: Path) -> Path | None:
    """Where a broken file stops the search, a session that starts there says why."""
    try:
        config = find_config(folder)
    except DoclintError:
        return folder
    return config.parent if config else None
