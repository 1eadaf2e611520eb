"""The protocol's messages, each handed to the projects or answered from their last reports."""

from __future__ import annotations

import asyncio
import gc
import time
from typing import NamedTuple

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from doclint.commands.console import language
from doclint.commands.lsp.actions import ACCEPT, actions_for
from doclint.commands.lsp.counterparts import Counterpart, counterpart_at
from doclint.commands.lsp.diagnostics import Diagnostics, diagnostic
from doclint.commands.lsp.positions import Positions, path_of
from doclint.commands.lsp.projects import EditorProjects
from doclint.history.project import Project
from doclint.history.record.accepting import accept_places
from doclint.model.finding import Finding, Words
from doclint.model.report import Report
from doclint.model.text import File
from doclint.version import __version__

_SECONDS_TO_GATHER_EDITS = 0.005
_SECONDS_BETWEEN_POLLS = 1.0
_NO_COUNTERPART = Words("No counterpart in the other language.", "另一种语言中没有对应的内容。")


class CheckedProject(NamedTuple):
    project: Project
    report: Report
    positions: Positions

    def shown_findings(self) -> tuple[Finding, ...]:
        settings = self.project.settings
        return self.report.shown(settings.min_severity, settings.lang).findings


class DoclintServer(LanguageServer):
    def __init__(self, projects: EditorProjects) -> None:
        # Whole texts: pygls takes a form feed for a line end when it applies a part.
        super().__init__("doclint", __version__, types.TextDocumentSyncKind.Full)
        self.was_shut_down = False
        self._projects = projects
        self._pending: asyncio.TimerHandle | None = None
        self._published = Diagnostics()
        self._complaints: set[Words] = set()
        self._last_edit = 0.0
        self._frozen: list[Project | None] = []

    def take_text(self, uri: str, *, closed: bool = False) -> None:
        if path := path_of(uri):
            if closed:
                self._projects.texts.pop(path, None)
            else:
                self._projects.texts[path] = self.workspace.get_text_document(uri).source
            self._last_edit = time.monotonic()
            self.check_soon()

    def look_at_disk(self) -> None:
        if self._projects.notice_disk():
            self.check_soon()

    def poll(self) -> None:
        """Look at the disk now and then, but not between two keystrokes."""
        asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_POLLS, self.poll)
        if time.monotonic() - self._last_edit >= _SECONDS_BETWEEN_POLLS:
            self.look_at_disk()

    def current(self) -> list[CheckedProject]:
        """The state after every edit so far, of each project that could be checked."""
        if self._pending:
            self._check()
        units = self.workspace.position_codec.client_num_units
        uris = {it.uri: it.version for it in self.workspace.text_documents.values()}
        edits = getattr(self.client_capabilities.workspace, "workspace_edit", None)
        versions = bool(edits and edits.document_changes)
        return [
            CheckedProject(
                project, report, Positions(project, units, uris, takes_versions=versions)
            )
            for session in self._projects.sessions.values()
            if (project := session.project) and (report := session.report)
        ]

    def holding(self, uri: str) -> list[tuple[CheckedProject, File]]:
        """The projects that an open file is part of, each with its name for the file."""
        return [(it, file) for it in self.current() if (file := it.positions.file(uri))]

    def check_soon(self) -> None:
        """Edits that came in during a check are taken together."""
        if self._pending is None:
            loop = asyncio.get_running_loop()
            self._pending = loop.call_later(_SECONDS_TO_GATHER_EDITS, self._check)

    def _check(self) -> None:
        if self._pending:
            self._pending.cancel()
            self._pending = None
        folders = [self.workspace.root_uri or "", *self.workspace.folders]
        try:
            self._projects.check(filter(None, map(path_of, folders)))
        finally:
            self._complain()
            self._publish()
            self._collect_garbage()

    def _collect_garbage(self) -> None:
        """What a newly opened project has loaded is frozen, so that later collections are short."""
        projects = [session.project for session in self._projects.sessions.values()]
        if projects != self._frozen:
            self._frozen = projects
            gc.unfreeze()
            gc.collect()
            gc.freeze()

    def _publish(self) -> None:
        found = Diagnostics(self._published)
        for checked in self.current():
            found.add(checked.shown_findings(), checked.positions, checked.project.settings.lang)
        now, before = found.by_uri, self._published.by_uri
        documents = {d.uri: d.version for d in self.workspace.text_documents.values()}
        # An open file always gets an answer, by which an editor knows that it was checked.
        for uri in sorted({*now, *before, *documents}, key=documents.__contains__):
            if uri in documents or now.get(uri) != before.get(uri):
                self.text_document_publish_diagnostics(
                    types.PublishDiagnosticsParams(uri, now.get(uri, []), documents.get(uri))
                )
        self._published = found

    def _complain(self) -> None:
        """Once for each cause, not at every keystroke."""
        failures = {it.failure for it in self._projects.sessions.values() if it.failure.en}
        for failure in sorted(failures - self._complaints):
            text = f"doclint: {failure.say(language())}"
            self.window_show_message(types.ShowMessageParams(types.MessageType.Error, text))
        self._complaints = failures


def create_server(projects: EditorProjects) -> DoclintServer:
    server = DoclintServer(projects)
    quick_fixes = types.CodeActionOptions([types.CodeActionKind.QuickFix])
    server.feature(types.INITIALIZED)(_initialized)
    server.feature(types.SHUTDOWN)(_shut_down)
    server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)(_folders_changed)
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(_opened)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(_changed)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_closed)
    server.feature(types.TEXT_DOCUMENT_DID_SAVE)(_saved)
    server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(_disk_changed)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
    server.feature(types.TEXT_DOCUMENT_DEFINITION)(_definition)
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, quick_fixes)(_code_actions)
    server.command(ACCEPT)(_accept)
    return server


def _initialized(ls: DoclintServer, params: types.InitializedParams) -> None:
    ls.poll()


def _shut_down(ls: DoclintServer, params: None) -> None:
    ls.was_shut_down = True


def _folders_changed(ls: DoclintServer, params: types.DidChangeWorkspaceFoldersParams) -> None:
    ls.check_soon()


def _opened(ls: DoclintServer, params: types.DidOpenTextDocumentParams) -> None:
    ls.take_text(params.text_document.uri)
    ls.look_at_disk()


def _changed(ls: DoclintServer, params: types.DidChangeTextDocumentParams) -> None:
    ls.take_text(params.text_document.uri)


def _closed(ls: DoclintServer, params: types.DidCloseTextDocumentParams) -> None:
    ls.take_text(params.text_document.uri, closed=True)
    ls.look_at_disk()


def _saved(ls: DoclintServer, params: types.DidSaveTextDocumentParams) -> None:
    ls.look_at_disk()


def _disk_changed(ls: DoclintServer, params: types.DidChangeWatchedFilesParams) -> None:
    ls.look_at_disk()


def _hover(ls: DoclintServer, params: types.HoverParams) -> types.Hover | None:
    found, positions = _counterpart(ls, params.text_document.uri, params.position)
    if not (found and found.own and positions):
        return None
    text = "\n".join(s.plain.value for s in found.sentences) or _NO_COUNTERPART.say(language())
    content = types.MarkupContent(types.MarkupKind.PlainText, text)
    return types.Hover(content, positions.range(found.own))


def _definition(ls: DoclintServer, params: types.DefinitionParams) -> types.Location | None:
    found, positions = _counterpart(ls, params.text_document.uri, params.position)
    return positions.location(found.target.at_start()) if found and positions else None


def _counterpart(
    ls: DoclintServer, uri: str, position: types.Position
) -> tuple[Counterpart | None, Positions | None]:
    for (project, report, positions), file in ls.holding(uri):
        if found := counterpart_at(project, report, file, positions.point(file, position)):
            return found, positions
    return None, None


def _code_actions(
    ls: DoclintServer, params: types.CodeActionParams
) -> list[types.CodeAction | types.Command]:
    """For the findings on the selected lines. Closed files may have changed since the last poll."""
    ls.look_at_disk()
    first, last = params.range.start.line + 1, params.range.end.line + 1
    actions = []
    for checked, file in ls.holding(params.text_document.uri):
        project, report, positions = checked
        for finding in checked.shown_findings():
            spans = (s for s in finding.locations if s.file == file)
            if span := next((s for s in spans if s.line <= last and first <= s.end_line), None):
                shown = diagnostic(finding, span, positions, project.settings.lang)
                for action in actions_for(finding, span, project, report, positions):
                    if isinstance(action, types.CodeAction):
                        action.kind, action.diagnostics = types.CodeActionKind.QuickFix, [shown]
                    if action not in actions:
                        actions.append(action)
    return actions


def _accept(ls: DoclintServer, uri: str, api: str, where: str) -> None:
    """`uri` is that of the open file in which the place was chosen."""
    ls.look_at_disk()
    for (project, report, _), _ in ls.holding(uri):
        if any((it.api, it.where) == (api, where) for it in report.findings):
            accept_places(report, project.settings, [(api, where)])
    ls.look_at_disk()
