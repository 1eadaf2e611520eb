"""Between doclint's spans, which count code points from 1, and the protocol's positions."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Mapping
from os.path import commonprefix
from pathlib import Path

from lsprotocol.types import (
    Location,
    OptionalVersionedTextDocumentIdentifier,
    Position,
    Range,
    TextDocumentEdit,
    TextEdit,
    WorkspaceEdit,
)
from pygls.uris import to_fs_path

from doclint.history.project import Project
from doclint.model.text import File, Span


def path_of(uri: str) -> Path | None:
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return Path(path) if path else None


class Positions:
    """`units` counts a string as the client does: in UTF-16, unless it asked for another way."""

    def __init__(
        self,
        project: Project,
        units: Callable[[str], int],
        uris: Mapping[str, int | None],
        *,
        takes_versions: bool = False,
    ) -> None:
        """`uris` are those of the open files, each with its version."""
        self._versions = uris if takes_versions else None
        self._project = project
        self._units = units
        # An open file keeps the address that the editor gave it, links and escapes included.
        self._files = {uri: project.file_at(path) for uri in uris if (path := path_of(uri))}
        self._uris: dict[File, str | None] = {it: uri for uri, it in self._files.items() if it}

    def file(self, uri: str) -> File | None:
        return self._files.get(uri)

    def uri(self, file: File) -> str | None:
        """None for a file that is not on disk, such as one in a wheel."""
        if file not in self._uris:
            location = self._project.workspace.tree(file[0]).location(file[1])
            self._uris[file] = location.as_uri() if location else None
        return self._uris[file]

    def state_of(self, file: File) -> object:
        """All that the file's locations rest on."""
        return self.uri(file), self._project.workspace.digest(*file)

    def location(self, span: Span) -> Location | None:
        uri = self.uri(span.file)
        return Location(uri, self.range(span)) if uri else None

    def range(self, span: Span) -> Range:
        return Range(self._position(span.file, *span.start), self._position(span.file, *span.end))

    def point(self, file: File, position: Position) -> tuple[int, int]:
        """The line and column, as a span counts them."""
        text = self._line(file, position.line + 1)
        before = bisect_left(
            range(len(text)), position.character, key=lambda end: self._units(text[:end])
        )
        return position.line + 1, before + 1

    def change_to(self, file: File, new: str) -> TextEdit:
        """One edit, no longer than need be, that gives the file this text."""
        old = "\n".join(self._project.workspace.lines(*file))
        start = len(commonprefix([old, new]))  # noqa: RUF071 (these are no paths)
        kept = len(commonprefix([old[start:][::-1], new[start:][::-1]]))  # noqa: RUF071 (these are no paths)
        first, last = (
            self._position(file, old.count("\n", 0, at) + 1, at - old.rfind("\n", 0, at))
            for at in (start, len(old) - kept)
        )
        text = new[start : len(new) - kept]
        is_crlf = b"\r\n" in self._project.workspace.data(*file)
        return TextEdit(Range(first, last), text.replace("\n", "\r\n") if is_crlf else text)

    def workspace_edit(self, changes: dict[str, list[TextEdit]]) -> WorkspaceEdit:
        """With versions, an editor refuses the edit if an open file has changed meanwhile."""
        if self._versions is None:
            return WorkspaceEdit(changes)
        edits = [
            TextDocumentEdit(
                OptionalVersionedTextDocumentIdentifier(uri, self._versions.get(uri)), own
            )
            for uri, own in changes.items()
        ]
        return WorkspaceEdit(document_changes=edits)

    def _position(self, file: File, line: int, column: int) -> Position:
        before = self._line(file, line)[: column - 1]
        return Position(max(line - 1, 0), len(before) if before.isascii() else self._units(before))

    def _line(self, file: File, number: int) -> str:
        lines = self._project.workspace.lines(*file)
        return lines[number - 1] if 0 < number <= len(lines) else ""
