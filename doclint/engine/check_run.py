"""One pass over one state of the files: the modules, the pages, then the APIs that have no page."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from doclint.engine.cache.results import ResultCache
from doclint.engine.cache.store import Store
from doclint.engine.checker import ApiTask, Checker, PageTask
from doclint.engine.modules import IndexedSource
from doclint.engine.pool import can_fork, parallel_batches
from doclint.engine.results import Outcome, PageResult
from doclint.engine.selection import Selection
from doclint.engine.standby import CheckPages, page_checker, warm_up
from doclint.model.text import tree_of
from doclint.readers.protocol import Reader

Progress = Callable[[int, int], None]
"""Told how many pages are done, and of how many."""

_FEW_PAGES = 32
"""For fewer, summarizing just the modules that they lead to beats summarizing all in parallel."""


class CheckRun:
    """Checks what the checker's selection names, as far as the store lacks the results."""

    def __init__(
        self,
        checker: Checker,
        source: IndexedSource,
        readers: Mapping[str, Reader],
        store: Store,
        jobs: int,
    ) -> None:
        self.workspace = checker.pairer.workspace
        self.preset = checker.pairer.preset
        self.source = source
        self.readers = readers
        self.pages: list[PageResult] = []
        """With just the outcomes that are wanted."""
        self.undocumented: list[Outcome] = []
        self.other_names: set[str] = set()
        """Those declared on pages that were only read by `has_any_pair`."""
        self.runner = checker.runner
        self.is_whole = checker.selection == Selection()
        self._checker = checker
        self._selection = checker.selection
        self._jobs = jobs
        self._is_warm = store.is_warm
        self._cache = ResultCache(store, source, checker)

    def perform(self, progress: Progress | None = None) -> None:
        summaries = self.source.summaries
        likely = self._selection.likely_pages(self.workspace, list(self.readers), self._cache.names)
        many = len(likely) > _FEW_PAGES
        few = many and self._is_warm
        with page_checker(self._checker, summaries, self._jobs, expects_few=few) as check:
            if many:
                # What is loaded here need not be loaded by each worker that is forked later.
                load = partial(warm_up, self._checker) if can_fork() else None
                summaries.read_all(self.source.paths, self._jobs, load)
            self._check_pages(likely, check, progress)
        if self._may_have_undocumented():
            summaries.read_all(self.source.paths, self._jobs)
            check = partial(parallel_batches, self._checker.check_pages, jobs=self._jobs)
            self._check_pages(sorted(self.readers.keys() - likely), check, None)
            self._check_undocumented()

    def outcomes(self) -> Iterator[Outcome]:
        """Of the APIs, and of the pages themselves."""
        for page in self.pages:
            yield from page.outcomes.values()
        yield from self.undocumented

    def has_any_pair(self) -> bool:
        """In the whole project. Pages that the run has left out are read until one pairs."""
        if any(map(self._is_paired, self.outcomes())):
            return True
        checker = Checker(self._checker.pairer, self._checker.lookups, (), Selection(), False)
        for path in () if self.is_whole else self.readers:
            (page,) = checker.check_pages([PageTask(path, frozenset())])
            self.other_names.update(page.names)
            if any(map(self._is_paired, page.outcomes.values())):
                return True
        return False

    def _is_paired(self, outcome: Outcome) -> bool:
        """A file of the docs that holds the English too is meant for translation, done or not."""
        status, page = outcome.api.status, outcome.api.page
        if page and tree_of(page) == "docs" and not self.readers[page].needs_source:
            return status in ("paired", "no-page")
        return status == "paired"

    def _check_pages(
        self, paths: Sequence[str], check: CheckPages, progress: Progress | None
    ) -> None:
        results: dict[str, PageResult] = {}
        tasks = []
        for path in paths:
            cached = self._cache.page(path)
            done = frozenset(cached.outcomes if cached and not self._checker.keep_pairs else ())
            if cached:
                results[path] = cached
            if not cached and not self._checker.keep_pairs:
                tasks.append(PageTask(path, done, self._cache.earlier(path)))
            elif not cached or not done.issuperset(self._wanted(cached)):
                tasks.append(PageTask(path, done))
        for count, result in enumerate(check(tasks), 1):
            if cached := results.get(result.path):
                result = result._replace(outcomes=cached.outcomes | result.outcomes)
            results[result.path] = self._cache.keep_page(result)
            if progress:
                progress(count, len(tasks))
        for page in map(results.__getitem__, paths):
            if self._selection.apis:
                page = page._replace(outcomes={i: page.outcomes[i] for i in self._wanted(page)})
            elif len(page.names) > 1:
                page = page._replace(outcomes=dict(sorted(page.outcomes.items())))
            self.pages.append(page)

    def _wanted(self, page: PageResult) -> Sequence[int]:
        return self._checker.wanted(page.names)

    def _may_have_undocumented(self) -> bool:
        if not self._selection.has_tree("source"):
            return False
        declared = {name for page in self.pages for name in page.names}
        return not self._selection.apis or not declared.issuperset(self._selection.apis)

    def _check_undocumented(self) -> None:
        """An API counts as documented under any of its names."""
        declared: set[object] = set()
        for page in self.pages:
            for position, name in enumerate(page.names):
                if outcome := page.outcomes.get(position):
                    declared.add((outcome.api.source, outcome.api.qualname))
                else:
                    target = self._checker.pairer.locate(name)
                    declared.add((target.path, target.qualname))
            declared.update(page.names)
        names = [
            name
            for name, path, qualname in self.source.public.definitions
            if declared.isdisjoint([name, (path, qualname)]) and self._selection.has_name(name)
        ]
        cached = {n: None if self._checker.keep_pairs else self._cache.api(n) for n in names}
        unknown = [ApiTask(name) for name in names if cached[name] is None]
        fresh = map(
            self._cache.keep_api, parallel_batches(self._checker.check_apis, unknown, self._jobs)
        )
        self.undocumented = [*filter(None, cached.values()), *fresh]
