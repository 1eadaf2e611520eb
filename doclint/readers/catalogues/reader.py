"""The reader of gettext catalogues."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, cast

from doclint.files.workspace import Workspace
from doclint.model.code import Definition
from doclint.model.finding import Words
from doclint.model.page import Declaration, FileForm, Page
from doclint.model.preset import Preset
from doclint.readers.catalogues.conventions import (
    CatalogueConventions,
    declared_language,
    is_english,
    locale_in,
)
from doclint.readers.protocol import ApiTexts

if TYPE_CHECKING:
    from doclint.readers.catalogues.declarations import CatalogueDeclaration


class CatalogueReader:
    form: FileForm = "gettext"
    needs_source = False

    def __init__(self, preset: Preset) -> None:
        self._preset = preset

    def claims(self, path: str) -> bool:
        if not path.endswith(".po") or path.rpartition("/")[2].startswith("."):
            return False
        locale = locale_in(path)
        return is_english(locale) or self._preset.derive(CatalogueConventions).is_read(locale)

    def read(self, workspace: Workspace, path: str) -> Page:
        # Imported late: a run that is served from the cache reads no catalogue.
        from doclint.readers.catalogues.declarations import declare_catalogue, declare_reversed

        text = workspace.text("docs", path)
        locale = locale_in(path) or declared_language(text)
        if is_english(locale):
            return declare_reversed(path, text)
        if not self._preset.derive(CatalogueConventions).is_read(locale):
            return Page(path)
        return declare_catalogue(path, text, self._preset)

    def texts(self, declaration: Declaration, code: Definition | None) -> ApiTexts:
        from doclint.readers.catalogues.declarations import catalogue_texts
        from doclint.readers.catalogues.guides import GuideEntries, guide_texts

        if isinstance(declaration, GuideEntries):
            return guide_texts(declaration)
        return catalogue_texts(cast("CatalogueDeclaration", declaration), code, self._preset)

    def notices(self, workspace: Workspace) -> Iterable[Words]:
        return ()  # The reader of pages names all that is unread in the docs.
