"""A project with the text of an editor's open files laid over it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from doclint.config.loading import CONFIG_FILE, PYPROJECT
from doclint.config.settings import Scope, Settings
from doclint.engine.faults import input_finding
from doclint.engine.opening import open_workspace
from doclint.engine.policy.ignores import without_ignored
from doclint.engine.project import Project
from doclint.engine.record import record_path
from doclint.files.workspace import Workspace
from doclint.model.errors import DoclintError, InputError
from doclint.model.report import Report
from doclint.model.text import TREES, File

_FileStamps = dict[Path, tuple[int, int, int]]


class EditorSession:
    """The disk is polled: not every editor watches files, and none watches a second repository."""

    def __init__(self, load_settings: Callable[[Path], Settings], config: Path | None) -> None:
        self.root = Path.cwd()
        """Where the search for a configuration starts, before it tries the open files."""
        self.project: Project | None = None
        """None while the configuration is absent or broken."""
        self.report: Report | None = None
        """Of the APIs that the open files have a bearing on."""
        self._load_settings = load_settings
        self._config = config
        self._texts: dict[Path, str] = {}
        self._applied: dict[File, str] = {}
        self._configuration: _FileStamps | None = None
        self._files: _FileStamps = {}

    def set_text(self, path: Path, text: str | None) -> None:
        """None says that the editor has closed the file."""
        if text is None:
            self._texts.pop(path, None)
        else:
            self._texts[path] = text

    def notice_disk(self) -> bool:
        """Take in what has been saved, added or deleted, and say whether anything has."""
        if (configuration := _stamps(self._configuration_files())) != self._configuration:
            self.project, self._configuration = None, configuration
            return True
        if self.project is None:
            return False
        try:
            if (files := self._saved_files(self.project)) == self._files:
                return False
            self._files = files
            self.project.refresh()
        except DoclintError:  # A folder is gone. The next check says so.
            self.project = None
        return True

    def check(self) -> None:
        """Bring `report` up to date. Raises `DoclintError`."""
        self.report = None
        if not self._texts:
            return
        project = self.project or self._open()
        files = {path: file for path in self._texts if (file := project.file_at(path))}
        texts = {file: self._texts[path] for path, file in files.items()}
        if closed := self._applied.keys() - texts.keys():
            project.refresh(revert=closed)
        self._applied = {file: text for file, text in self._applied.items() if file in texts}
        errors = {
            file: e for file, text in texts.items() if (e := self._apply(project, file, text))
        }
        if files:
            report = project.check(Scope(tuple(files)))
            self.report = _with_errors(report, errors, project.settings) if errors else report

    def _apply(self, project: Project, file: File, text: str) -> InputError | None:
        """Half-typed Python is taken back, or every API that leads through it would be redone."""
        before = self._text_of(file, project)
        if text == before:
            return None
        project.edit({file: text})
        error = project.answers.module_error(file[1]) if file[0] == "source" else None
        if error:
            project.edit({file: before})
        self._applied[file] = before if error else text
        return error

    def _text_of(self, file: File, project: Project) -> str:
        """A file that is open but unedited is no edit, so its results reach the user's cache."""
        if file in self._applied:
            return self._applied[file]
        return "\n".join(project.workspace.lines(*file))

    def _open(self) -> Project:
        self._applied = {}
        self._configuration = _stamps(self._configuration_files())
        settings = self._load_settings(self.root)
        for path in self._texts:
            if settings.root is None:
                settings = self._load_settings(path.parent)
        project = Project(settings)
        self._files = self._saved_files(project)
        self.project = project
        self._configuration = _stamps(self._configuration_files())
        return project

    def _configuration_files(self) -> Iterator[Path]:
        """Those that there are, and those that would count if they came."""
        settings = self.project.settings if self.project else None
        starts = [self.root, *(path.parent for path in self._texts)]
        if settings and settings.root:
            starts = [self.root, settings.root]
        for folder in {folder for start in starts for folder in (start, *start.parents)}:
            yield from (folder / CONFIG_FILE, folder / PYPROJECT)
        if self._config:
            yield self._config
        if settings and settings.preset.endswith(".toml"):
            yield from Path(settings.preset).parent.glob("*.toml")  # It may extend another.

    def _saved_files(self, project: Project) -> _FileStamps:
        settings = project.settings
        others = filter(None, (settings.baseline, record_path(settings), *settings.sources))
        return _stamps(others) | _stamps(_locations(open_workspace(settings)))


def _with_errors(report: Report, errors: dict[File, InputError], settings: Settings) -> Report:
    """The errors in the place of all that was found in the last whole text of their files."""
    unread = {api.name for api in report.apis if ("source", api.source) in errors}
    kept = [
        finding
        for finding in report.findings
        if finding.api not in unread and not any(s.file in errors for s in finding.locations)
    ]
    findings = (*kept, *(input_finding("source", error) for error in errors.values()))
    apis = tuple(api for api in report.apis if api.name not in unread)
    return without_ignored(replace(report, findings=findings, apis=apis), settings)


def _locations(workspace: Workspace) -> Iterator[Path]:
    for tree in map(workspace.tree, TREES):
        yield from filter(None, map(tree.location, tree.paths()))


def _stamps(paths: Iterator[Path]) -> _FileStamps:
    stamps = {}
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_ctime_ns, status.st_size
    return stamps
