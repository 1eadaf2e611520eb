"""A project with the text of an editor's open files laid over it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from doclint.commands.watching import Watch, project_files, settings_files
from doclint.config.settings import Scope, Settings
from doclint.engine.faults import input_finding
from doclint.engine.policy.ignores import without_ignored
from doclint.history.project import Project
from doclint.model.errors import DoclintError, InputError
from doclint.model.report import Report
from doclint.model.text import File


class EditorSession:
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
        self._configuration: Watch | None = None
        self._files = Watch(())

    def set_text(self, path: Path, text: str | None) -> None:
        """None says that the editor has closed the file."""
        if text is None:
            self._texts.pop(path, None)
        else:
            self._texts[path] = text

    def notice_disk(self) -> bool:
        """Take in what has been saved, added or deleted, and say whether anything has."""
        if self._configuration is None or self._configuration.has_changed():
            self.project = None
            self._watch_configuration(None)
            return True
        if self.project is None or not self._files.has_changed():
            return False
        try:
            self.project.refresh()
            self._files = Watch(project_files(self.project))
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
            project.revert(closed)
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
        self._watch_configuration(None)
        settings = self._load_settings(self.root)
        for path in self._texts:
            if settings.root is None:
                settings = self._load_settings(path.parent)
        self._watch_configuration(settings)
        self.project = Project(settings)
        self._files = Watch(project_files(self.project))
        return self.project

    def _watch_configuration(self, settings: Settings | None) -> None:
        others = (
            [settings.root] if settings and settings.root else [it.parent for it in self._texts]
        )
        self._configuration = Watch(settings_files([self.root, *others], self._config, settings))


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
