"""The APIs and pages of one state of a project."""

from __future__ import annotations

from collections.abc import Iterator

from doclint.config.settings import Settings
from doclint.engine.cache.identity import cache_name
from doclint.engine.cache.store import Store
from doclint.engine.modules import ModuleSummaries
from doclint.engine.pairing import Pairer
from doclint.files.workspace import Workspace
from doclint.model.code import Target
from doclint.model.errors import InputError
from doclint.model.page import Declaration
from doclint.model.preset import Preset
from doclint.readers.pages.reader import page_paths, read_page
from doclint.readers.source.index import SourceIndex, module_paths


class Snapshot:
    def __init__(self, workspace: Workspace, settings: Settings, preset: Preset, role: str) -> None:
        """`role` keeps the cached summaries of the two states apart."""
        paths = module_paths(workspace.source)
        store = Store()
        if settings.cache_dir:
            store = Store(settings.cache_dir, cache_name(paths, "diff", role))
        modules = ModuleSummaries(workspace, store)
        modules.read_all(paths, settings.jobs)
        self.errors = [error for path in paths if (error := modules.error(path))]
        self._broken_modules = {error.path for error in self.errors}
        self.index = SourceIndex(workspace, preset, modules.summary)
        self._pairer = Pairer(workspace, preset, self.index, settings.aliases)
        self.public = {
            n for n in self.index.offered_names() if self.index.locate(n).kind != "module"
        }
        store.save()
        self.broken_pages: set[str] = set()
        self.pages: dict[str, Declaration] = {}
        for declaration in self._declarations(workspace, preset):
            self.pages.setdefault(declaration.name, declaration)

    def _declarations(self, workspace: Workspace, preset: Preset) -> Iterator[Declaration]:
        for path in page_paths(workspace.docs, preset):
            try:
                page = read_page(workspace, path, preset)
            except InputError as error:
                self.errors.append(error)
                self.broken_pages.add(path)
            else:
                yield from page.declarations

    def locate(self, name: str) -> Target:
        return self._pairer.locate(name)

    def is_uncertain(self, name: str) -> bool:
        """Whether the name leads into a file that could not be read."""
        target = self.locate(name)
        return target.status != "python" and not self._broken_modules.isdisjoint(target.trail)
