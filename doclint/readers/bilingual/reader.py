"""The reader of Python files whose docstrings hold both languages."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, cast

from doclint.files.workspace import Workspace
from doclint.model.code import Definition
from doclint.model.doc import Doc
from doclint.model.errors import InputError
from doclint.model.finding import Words
from doclint.model.page import Declaration, FileForm, Page
from doclint.model.preset import Preset
from doclint.readers.bilingual.markers import bilingual_table
from doclint.readers.protocol import ApiTexts
from doclint.readers.source.modules import module_name
from doclint.readers.unread import unread_notices

if TYPE_CHECKING:
    from doclint.readers.bilingual.declarations import DocstringDeclaration


class BilingualReader:
    form: FileForm = "python"
    needs_source = False

    def __init__(self, preset: Preset) -> None:
        self._preset = preset
        self._enabled = bilingual_table(preset).enabled

    def claims(self, path: str) -> bool:
        return self._enabled and path.endswith((".py", ".pyi")) and bool(module_name(path))

    def read(self, workspace: Workspace, path: str) -> Page:
        # Imported late: a run that is served from the cache reads no docstring.
        from doclint.readers.bilingual.declarations import declare_module

        try:
            source = workspace.text("source", path)
        except InputError:
            return Page(path)  # The source reader reports it.
        return declare_module(path, source, self._preset)

    def texts(self, declaration: Declaration, code: Definition | None) -> ApiTexts:
        """Chinese that a call attaches may translate the definition's own docstring."""
        from doclint.readers.docstrings.reader import read_docstring

        english = cast("DocstringDeclaration", declaration).english
        if english is None:
            english = read_docstring(code, self._preset) if code else Doc("en")
        return ApiTexts(english, declaration.doc)

    def notices(self, workspace: Workspace) -> Iterable[Words]:
        return unread_notices(workspace, "source", self._preset) if self._enabled else ()
