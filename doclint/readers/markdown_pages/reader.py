"""The reader of Markdown pages that have no twin, and may declare APIs."""

from __future__ import annotations

import re
from collections.abc import Iterable

from doclint.files.workspace import Workspace
from doclint.languages.detection import HAN_CHARACTER
from doclint.model.code import Definition
from doclint.model.finding import Words
from doclint.model.page import Declaration, FileForm, Page
from doclint.model.preset import Preset
from doclint.readers.guides.twins import MARKDOWN_SUFFIXES
from doclint.readers.protocol import ApiTexts, Reader

_DECLARATION = re.compile(
    r"^(?:#{1,6} +[`*]*(?:(?:class|def) +)?|[`:]{3,} *\{(?:py:)?(?:function|class|method)\} +)"
    r"([A-Za-z_][\w.\\]*)(?=[(（`*]|[ \t]*$)",
    re.MULTILINE | re.ASCII,
)
_SIGNATURE_OR_DIRECTIVE = re.compile(r"\w[(（]|\{py:")


def written_names(text: str) -> list[str]:
    """What a Chinese page may declare, found without parsing it."""
    is_possible = HAN_CHARACTER.search(text) and _SIGNATURE_OR_DIRECTIVE.search(text)
    return [name.replace("\\", "") for name in _DECLARATION.findall(text)] if is_possible else []


class MarkdownReader:
    form: FileForm = "markdown"
    needs_source = True

    def __init__(self, preset: Preset, of_api_pages: Reader) -> None:
        self._preset, self._of_api_pages = preset, of_api_pages

    def claims(self, path: str) -> bool:
        return path.endswith(MARKDOWN_SUFFIXES)

    def read(self, workspace: Workspace, path: str) -> Page:
        if not written_names(workspace.text("docs", path)):
            return Page(path, markup="markdown")
        from doclint.readers.markdown_pages.declarations import declare_page

        return declare_page(workspace, path, self._preset)

    def texts(self, declaration: Declaration, code: Definition | None) -> ApiTexts:
        return self._of_api_pages.texts(declaration, code)

    def notices(self, workspace: Workspace) -> Iterable[Words]:
        return ()  # The reader of pages names all that is unread in the docs.
