"""A project with the text of an editor's open files laid over it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from doclint.commands.watching import Watch, named_paths, project_files, settings_files
from doclint.config.settings import Scope, Settings
from doclint.engine.faults import input_finding
from doclint.engine.policy.ignores import without_ignored
from doclint.history.project import Project
from doclint.model.errors import DoclintError, InputError, joined
from doclint.model.finding import Words
from doclint.model.report import Report
from doclint.model.text import File


class EditorSession:
    def __init__(
        self, root: Path, load_settings: Callable[[Path], Settings], config: Path | None
    ) -> None:
        self.root = root
        """Where the search for the configuration starts."""
        self.project: Project | None = None
        """None while the configuration is absent or broken."""
        self.report: Report | None = None
        """Of the APIs that the open files have a bearing on."""
        self.failure = Words("", "")
        """Why the last check does not count, if it does not."""
        self._load_settings = load_settings
        self._config = config
        self._texts: dict[Path, str] | None = None
        """The open files that the last check had; None if the disk has changed since."""
        self._applied: dict[File, str] = {}
        self._configuration, self._files = Watch(()), Watch(())

    def notice_disk(self) -> bool:
        """Take in what has been saved, added or deleted, and say whether anything has."""
        if self._configuration.has_changed():
            self.project = None
        elif not self._files.has_changed():
            return False
        self._configuration, self._files = self._configuration.renewed(), Watch(())
        self._texts = None
        if self.project:
            try:
                self.project.refresh()
                self._files.add(project_files(self.project))
            except DoclintError:  # A folder is gone. The next check says so.
                self.project = None
        return True

    def check(self, texts: Mapping[Path, str]) -> None:
        """Bring `report` and `failure` up to date. Of the open files, only its own count."""
        try:
            project = self.project or self._open()
            files = {path: file for path in texts if (file := project.file_at(path))}
            own = {path: texts[path] for path in files}
            if own != self._texts:
                self.report = self._report(project, files, own)
                self.failure = joined(self.report.failures if self.report else ())
                self._texts = own
        except DoclintError as error:
            self.report, self.failure, self._texts = None, error.words, None

    def _report(
        self, project: Project, files: Mapping[Path, File], own: Mapping[Path, str]
    ) -> Report | None:
        texts = {file: own[path] for path, file in files.items()}
        if closed := self._applied.keys() - texts.keys():
            project.revert(closed)
        self._applied = {file: text for file, text in self._applied.items() if file in texts}
        errors = {
            file: e for file, text in texts.items() if (e := self._apply(project, file, text))
        }
        if not texts:
            return None
        report = project.check(Scope(tuple(files)))
        return _with_errors(report, errors, project.settings) if errors else report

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
        """Each file is watched before it is read, so whatever stops this is mended by a save."""
        self._applied, self._texts = {}, None
        self._configuration = Watch(settings_files([self.root], self._config, None))
        settings = self._load_settings(self.root)
        self._configuration.add(settings_files([], None, settings))
        self._files = Watch(named_paths(settings))
        self.project = Project(settings)
        self._files.add(project_files(self.project))
        return self.project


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
