"""One pass over a workspace: its modules, its pages, then the APIs that have no page."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from doclint.config.settings import Settings
from doclint.engine.cache.identity import cache_name
from doclint.engine.cache.results import ResultCache
from doclint.engine.cache.store import Store
from doclint.engine.checker import Checker, PageTask
from doclint.engine.faults import input_finding
from doclint.engine.modules import ModuleSummaries
from doclint.engine.pairing import Pairer
from doclint.engine.pool import spread
from doclint.engine.results import Outcome, PageResult
from doclint.engine.selection import Selection
from doclint.engine.standby import CheckPages, page_checker
from doclint.files.workspace import Workspace
from doclint.model.finding import Finding
from doclint.model.preset import Preset
from doclint.model.text import TREES
from doclint.readers.pages.reader import page_paths
from doclint.readers.source.index import SourceIndex, module_paths

Progress = Callable[[int, int], None]
"""Told how many pages are done, and of how many."""

_FEW_PAGES = 32
"""For fewer, summarizing just the modules that they lead to beats summarizing all in parallel."""


class CheckRun:
    def __init__(
        self,
        workspace: Workspace,
        settings: Settings,
        preset: Preset,
        rules: Sequence[str],
        selection: Selection,
        keep_pairs: bool = False,
    ) -> None:
        self.workspace = workspace
        self.selection = selection
        self.module_paths = module_paths(workspace.source)
        self.page_paths = page_paths(workspace.docs, preset)
        self.store = Store()
        if settings.cache_dir:
            name = cache_name(self.module_paths, preset.data, settings.aliases, rules)
            self.store = Store(settings.cache_dir, name)
        self._jobs = settings.jobs
        self._modules = ModuleSummaries(workspace, self.store)
        index = SourceIndex(workspace, preset, self._modules.summary)
        self._pairer = Pairer(workspace, preset, index, settings.aliases)
        self._checker = Checker(self._pairer, rules, selection, keep_pairs)
        self._cache = ResultCache(Store() if keep_pairs else self.store, self._pairer)
        self.pages: list[PageResult] = []
        self.outcomes: list[Outcome] = []

    def perform(self, progress: Progress | None = None) -> None:
        likely = self.selection.likely_pages(self.workspace, self.page_paths)
        many = len(likely) > _FEW_PAGES
        few = many and self._cache.is_warm
        with page_checker(self._checker, self._modules, self._jobs, expects_few=few) as check:
            if many:
                self._modules.read_all(self.module_paths, self._jobs)
            self._check_pages(likely, check, progress)
        if self._may_have_undocumented():
            self._modules.read_all(self.module_paths, self._jobs)
            check = partial(spread, self._checker.check_page, jobs=self._jobs)
            self._check_pages(sorted(set(self.page_paths) - set(likely)), check, None)
            self.outcomes += self._check_undocumented()

    def selected_pages(self) -> list[PageResult]:
        """Those that the run is about, not those that it read only to learn their names."""
        checked = {outcome.api.page for outcome in self.outcomes}
        return [
            page
            for page in self.pages
            if page.path in checked
            or (not self.selection.apis and self.selection.has_page(page.path, page.includes))
        ]

    def module_faults(self) -> Iterator[Finding]:
        """Of the selected files, and of those on the way to a selected API."""
        on_the_way = {path for o in self.outcomes for path in o.questions.targets[o.api.name].trail}
        for path in self.module_paths:
            named = not self.selection.apis and self.selection.has_file("source", path)
            if (named or path in on_the_way) and (error := self._modules.error(path)):
                yield input_finding("source", error)

    def linked_folders(self) -> Iterator[str]:
        """They are not entered, so what they hold may have gone unchecked."""
        for name, known in zip(TREES, (self.module_paths, self.page_paths), strict=True):
            tree = self.workspace.tree(name)
            for path in sorted(set(tree.paths()).difference(known)):
                if (location := tree.location(path)) and location.is_dir():
                    yield self.workspace.shown_path(name, path)

    def _check_pages(
        self, paths: Sequence[str], check: CheckPages, progress: Progress | None
    ) -> None:
        results: dict[str, PageResult] = {}
        tasks = []
        for path in paths:
            cached = self._cache.page(path)
            if cached:
                results[path] = cached
            if not cached or not cached.outcomes.keys() >= set(self._wanted(cached)):
                tasks.append(PageTask(path, frozenset(cached.outcomes if cached else ())))
        for done, result in enumerate(check(tasks), 1):
            if result.path in results:
                result.outcomes.update(results[result.path].outcomes)
            results[result.path] = result
            self._cache.keep_page(result)
            if progress:
                progress(done, len(tasks))
        for page in map(results.__getitem__, paths):
            self.pages.append(page)
            self.outcomes += [page.outcomes[position] for position in self._wanted(page)]

    def _wanted(self, page: PageResult) -> list[int]:
        return self._checker.wanted(page.path, page.includes, page.names)

    def _may_have_undocumented(self) -> bool:
        declared = {name for page in self.pages for name in page.names}
        if not self.selection.has_tree("source"):
            return not declared >= self.selection.formerly
        return not self.selection.apis or not declared.issuperset(self.selection.apis)

    def _check_undocumented(self) -> list[Outcome]:
        """An API counts as documented under any of its names."""
        declared = {self._identity(name) for page in self.pages for name in page.names}
        names = [
            name
            for name in self._pairer.index.public_names()
            if self.selection.has(name, self._pairer) and self._identity(name) not in declared
        ]
        cached = {name: self._cache.api(name) for name in names}
        unknown = [name for name in names if cached[name] is None]
        fresh = list(spread(self._checker.check_api, unknown, self._jobs))
        for outcome in fresh:
            self._cache.keep_api(outcome)
        return [*filter(None, cached.values()), *fresh]

    def _identity(self, name: str) -> object:
        target = self._pairer.locate(name)
        return (target.path, target.qualname) if target.status == "python" else target.name
