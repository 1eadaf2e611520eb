"""The readers that a preset brings into play, and the files that each of them takes."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from doclint.files.workspace import Workspace
from doclint.model.code import Definition
from doclint.model.doc import Doc
from doclint.model.finding import Words
from doclint.model.page import Declaration, FileForm, Page
from doclint.model.preset import Preset
from doclint.model.text import TREES, tree_of
from doclint.readers.attached import english_in, with_data_files
from doclint.readers.bilingual.reader import BilingualReader
from doclint.readers.catalogues.reader import CatalogueReader
from doclint.readers.guides.reader import GuideReader
from doclint.readers.markdown_pages.reader import MarkdownReader
from doclint.readers.pages.reader import FRAGMENTS, is_page, read_page
from doclint.readers.protocol import ApiTexts, Reader
from doclint.readers.unread import unread_notices


class RstReader:
    """reStructuredText pages. The English is the definition's docstring."""

    form: FileForm = "rst"
    needs_source = True

    def __init__(self, preset: Preset) -> None:
        self._preset = preset

    def claims(self, path: str) -> bool:
        return tree_of(path) == "docs" and is_page(path, self._preset)

    def read(self, workspace: Workspace, path: str) -> Page:
        page = replace(read_page(workspace, path, self._preset), markup="rst")
        return with_data_files(page, workspace, self._preset)

    def texts(self, declaration: Declaration, code: Definition | None) -> ApiTexts:
        # Imported late: a run that is served from the cache reads no docstring.
        from doclint.readers.docstrings.reader import read_docstring

        if code is None and declaration.data_file:
            return ApiTexts(english_in(declaration.data_file, self._preset), declaration.doc)
        return ApiTexts(read_docstring(code, self._preset) if code else Doc("en"), declaration.doc)

    def notices(self, workspace: Workspace) -> Iterable[Words]:
        return unread_notices(workspace, "docs", self._preset)


def readers_of(preset: Preset) -> tuple[Reader, ...]:
    return preset.derive(_readers)


def _readers(preset: Preset) -> tuple[Reader, ...]:
    pages = RstReader(preset)
    guides = GuideReader(preset, "markdown", pages), GuideReader(preset, "rst", pages)
    others = MarkdownReader(preset, pages), CatalogueReader(preset), BilingualReader(preset)
    return *guides, pages, *others


def reader_for(path: str, preset: Preset) -> Reader | None:
    """None also for Sphinx's templates, which are Jinja until a build fills them in."""
    if "/_templates/" in f"/{path}":
        return None
    return next((reader for reader in readers_of(preset) if reader.claims(path)), None)


def form_of(path: str, preset: Preset) -> FileForm | None:
    """Also of a module that holds no Chinese, and of a fragment that pages include."""
    if reader := reader_for(path, preset):
        return reader.form
    return "python" if tree_of(path) == "source" else "rst" if path.endswith(FRAGMENTS) else None


def needs_source(path: str, preset: Preset) -> bool:
    """Whether a page has only the Chinese, so that its English is in the source."""
    reader = reader_for(path, preset)
    return reader is None or reader.needs_source


def claimed_files(workspace: Workspace, preset: Preset) -> dict[str, Reader]:
    """Every file of either tree that holds Chinese to check, with its reader, sorted by path."""
    paths = [p for tree in TREES for p in workspace.tree(tree).paths() if tree_of(p) == tree]
    return {path: reader for path in sorted(paths) if (reader := reader_for(path, preset))}
