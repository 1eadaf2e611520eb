"""The protocol's messages, each handed to the session or answered from its last report."""

from __future__ import annotations

import asyncio
import gc
import time

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from doclint.commands.console import language
from doclint.commands.lsp.actions import ACCEPT, actions_for
from doclint.commands.lsp.counterparts import Counterpart, counterpart_at
from doclint.commands.lsp.diagnostics import diagnostic, diagnostics_by_uri
from doclint.commands.lsp.positions import Positions, path_of
from doclint.commands.lsp.session import EditorSession
from doclint.history.project import Project
from doclint.history.record.accepting import accept_places
from doclint.model.errors import DoclintError, joined
from doclint.model.finding import Words
from doclint.model.report import Report
from doclint.version import __version__

_SECONDS_TO_GATHER_EDITS = 0.005
_SECONDS_BETWEEN_POLLS = 1.0
_NO_COUNTERPART = Words("No counterpart in the other language.", "另一种语言中没有对应的内容。")


class DoclintServer(LanguageServer):
    def __init__(self, session: EditorSession) -> None:
        # Whole texts: pygls takes a form feed for a line end when it applies a part.
        super().__init__("doclint", __version__, types.TextDocumentSyncKind.Full)
        self.session = session
        self._pending: asyncio.TimerHandle | None = None
        self._published: dict[str, list[types.Diagnostic]] = {}
        self._complaint = ""
        self._last_edit = 0.0
        self._frozen: Project | None = None

    def take_text(self, uri: str, *, closed: bool = False) -> None:
        if path := path_of(uri):
            text = None if closed else self.workspace.get_text_document(uri).source
            self.session.set_text(path, text)
            self._last_edit = time.monotonic()
            self._check_soon()

    def look_at_disk(self) -> None:
        if self.session.notice_disk():
            self._check_soon()

    def poll(self) -> None:
        """Look at the disk now and then, but not between two keystrokes."""
        asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_POLLS, self.poll)
        if time.monotonic() - self._last_edit >= _SECONDS_BETWEEN_POLLS:
            self.look_at_disk()

    def current(self) -> tuple[Project, Report, Positions] | None:
        """The state after every edit so far; None if nothing could be checked."""
        if self._pending:
            self._check()
        project, report = self.session.project, self.session.report
        if project is None or report is None:
            return None
        units = self.workspace.position_codec.client_num_units
        uris = {it.uri: it.version for it in self.workspace.text_documents.values()}
        edits = getattr(self.client_capabilities.workspace, "workspace_edit", None)
        takes_versions = bool(edits and edits.document_changes)
        return project, report, Positions(project, units, uris, takes_versions=takes_versions)

    def _check_soon(self) -> None:
        """Edits that came in during a check are taken together."""
        if self._pending is None:
            loop = asyncio.get_running_loop()
            self._pending = loop.call_later(_SECONDS_TO_GATHER_EDITS, self._check)

    def _check(self) -> None:
        if self._pending:
            self._pending.cancel()
            self._pending = None
        try:
            self.session.check()
            self._complain(joined(self.session.report.failures if self.session.report else ()))
        except DoclintError as error:
            self._complain(error.words)
        finally:
            self._publish()
            self._collect_garbage()

    def _collect_garbage(self) -> None:
        """What a newly opened project has loaded is frozen, so that later collections are short."""
        project = self.session.project
        if project is not self._frozen:
            self._frozen = project
            gc.unfreeze()
            gc.collect()
            gc.freeze()

    def _publish(self) -> None:
        now: dict[str, list[types.Diagnostic]] = {}
        if state := self.current():
            project, report, positions = state
            lang = project.settings.lang
            findings = report.shown(project.settings.min_severity, lang).findings
            now = diagnostics_by_uri(findings, positions, lang)
        documents = {d.uri: d.version for d in self.workspace.text_documents.values()}
        # An open file always gets an answer, by which an editor knows that it was checked.
        for uri in sorted({*now, *self._published, *documents}, key=documents.__contains__):
            if uri in documents or now.get(uri) != self._published.get(uri):
                self.text_document_publish_diagnostics(
                    types.PublishDiagnosticsParams(uri, now.get(uri, []), documents.get(uri))
                )
        self._published = now

    def _complain(self, message: Words) -> None:
        """Once for each cause, not at every keystroke."""
        if message.en and message.en != self._complaint:
            text = f"doclint: {message.say(language())}"
            self.window_show_message(types.ShowMessageParams(types.MessageType.Error, text))
        self._complaint = message.en


def create_server(session: EditorSession) -> DoclintServer:
    server = DoclintServer(session)
    quick_fixes = types.CodeActionOptions([types.CodeActionKind.QuickFix])
    server.feature(types.INITIALIZED)(_initialized)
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
    roots = [ls.workspace.root_uri or "", *ls.workspace.folders]
    ls.session.root = next(filter(None, map(path_of, roots)), ls.session.root)
    ls.poll()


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
    if state := ls.current():
        project, report, positions = state
        if file := positions.file(uri):
            return counterpart_at(project, report, file, positions.point(file, position)), positions
    return None, None


def _code_actions(
    ls: DoclintServer, params: types.CodeActionParams
) -> list[types.CodeAction | types.Command]:
    """For the findings on the selected lines. Closed files may have changed since the last poll."""
    ls.look_at_disk()
    state = ls.current()
    if not (state and (file := state[2].file(params.text_document.uri))):
        return []
    project, report, positions = state
    first, last, lang = (
        params.range.start.line + 1,
        params.range.end.line + 1,
        project.settings.lang,
    )
    actions = []
    for finding in report.shown(project.settings.min_severity, lang).findings:
        spans = (s for s in finding.locations if s.file == file)
        if span := next((s for s in spans if s.line <= last and first <= s.end_line), None):
            for action in actions_for(finding, file, project, report, positions):
                if isinstance(action, types.CodeAction):
                    action.kind = types.CodeActionKind.QuickFix
                    action.diagnostics = [diagnostic(finding, span, positions, lang)]
                actions.append(action)
    return actions


def _accept(ls: DoclintServer, api: str, where: str) -> None:
    ls.look_at_disk()
    if state := ls.current():
        project, report, _ = state
        accept_places(report, project.settings, [(api, where)])
        ls.look_at_disk()
