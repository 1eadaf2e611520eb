"""A library and its Chinese, held open: what the commands, the API and Sphinx work on."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from doclint.config.selectors import selected_rules
from doclint.config.settings import Scope, Settings
from doclint.engine.baseline import Baseline, apply_baseline
from doclint.engine.cache.identity import cache_name
from doclint.engine.cache.store import Store
from doclint.engine.check_run import CheckRun, Progress
from doclint.engine.checker import Checker
from doclint.engine.modules import IndexedSource
from doclint.engine.opening import open_docs, open_workspace, preset_of
from doclint.engine.pairing import Pairer
from doclint.engine.policy.apply import apply_policy
from doclint.engine.reporting import report_on
from doclint.engine.selection import Selection, changed_files, files_under
from doclint.files.decoding import encode
from doclint.files.workspace import Workspace
from doclint.model.code import Definition, Target
from doclint.model.doc import Doc
from doclint.model.errors import InputError
from doclint.model.finding import Finding
from doclint.model.page import Page
from doclint.model.pair import Pair
from doclint.model.report import Api, Report
from doclint.model.text import File, tree_of
from doclint.readers.registry import claimed_files, reader_for
from doclint.readers.source.index import module_paths

__all__ = ["WHOLE", "Progress", "Project", "open_docs", "open_workspace", "preset_of"]

WHOLE = Scope()


class Project:
    """Keeps every result, so that after an edit only what that touches is checked again.

    The trees are opened as the settings say, unless a `workspace` is given. Raises `DoclintError`.
    """

    def __init__(self, settings: Settings, workspace: Workspace | None = None) -> None:
        self.settings = settings
        self.workspace = workspace or open_workspace(settings)
        """The files as they are now. An edit puts a new workspace in its place."""
        self.preset = preset_of(settings)
        self.rules = selected_rules(settings)
        self._given = workspace
        self._edits: dict[File, bytes | None] = {}
        self._earlier: dict[tuple[str | None, str | None], Project] = {}

    def edit(self, contents: Mapping[File, str | bytes | None]) -> None:
        """Give files other content, in memory alone. A file may be new; None deletes it."""
        edits = {
            file: encode(file[1], new) if isinstance(new, str) else new
            for file, new in contents.items()
        }
        self._edits |= edits
        self._move_to(self.workspace.edited(edits), any(tree == "source" for tree, _ in edits))

    def refresh(self, revert: Iterable[File] = ()) -> None:
        """Read the disk again, with its new and deleted files. Edits stay, except to `revert`."""
        for file in revert:
            self._edits.pop(file, None)
        saved = self._given or open_workspace(self.settings)
        self._earlier.clear()
        vars(self).pop("_baseline", None)
        self._move_to(saved.edited(self._edits), source_changed=True)

    def check(
        self,
        scope: Scope = WHOLE,
        *,
        keep_pairs: bool = False,
        progress: Progress | None = None,
        baseline: bool = True,
    ) -> Report:
        """The findings, less those of the configured baseline unless `baseline` is false.

        Raises `DoclintError`. What keeps a finished run from counting is in `Report.failures`.
        """
        known = self._baseline if baseline else None
        files = None if scope.files is None else files_under(self.workspace, scope.files)
        if scope.since is None and scope.docs_since is None:
            report = self._check(Selection(files, scope.apis), keep_pairs, progress)
        else:
            report = self._check_since(scope, files, keep_pairs, progress)
        return report if known is None else apply_baseline(report, known)

    def file_at(self, location: Path) -> File | None:
        """The file that a path on disk stands for, even if unsaved; None outside both trees."""
        files = self.workspace.files_at(location)
        return next((file for file in files if file[0] == tree_of(file[1])), None)

    def page_paths(self) -> list[str]:
        """The files that hold Chinese, of any kind, sorted. `tree_of` gives the tree of each."""
        return list(claimed_files(self.workspace, self.preset))

    def page(self, path: str) -> Page:
        """What a file declares; nothing if no reader takes it. Raises `InputError`."""
        reader = reader_for(path, self.preset)
        return reader.read(self.workspace, path) if reader else Page(path)

    def pairs_on(self, path: str, name: str | None = None) -> list[Pair]:
        """The pairs of a page, or just those of one API on it. No rule is run."""
        reader, pairs = reader_for(path, self.preset), []
        with suppress(InputError):
            for declaration in self.page(path).declarations:
                if reader and name in (None, declaration.name):
                    with suppress(InputError):
                        pairs.append(self.pairer.pair(declaration, reader))
        return pairs

    def pair(self, api: Api) -> Pair | None:
        """The pair behind one of a report's APIs; None if it cannot be read. No rule is run."""
        if api.page is not None:
            pairs = self.pairs_on(api.page, api.name)
            return next((p for p in pairs if p.page and p.page.span in api.extents), None)
        with suppress(InputError):
            return self.pairer.without_page(api.name)
        return None

    def locate(self, name: str) -> Target:
        """Where a name, as the pages write it, leads."""
        return self.pairer.locate(name)

    def definition(self, name: str) -> Definition | None:
        """None if the name leads to no Python. Raises `InputError`."""
        return self.pairer.definition(name)

    def english(self, name: str) -> Doc:
        """An API's docstring; empty if it has none. Raises `InputError`."""
        return self.pairer.without_page(name).en

    @cached_property
    def pairer(self) -> Pairer:
        """For the files as they are now. Its `index` knows the source's public names."""
        return Pairer(self.workspace, self.preset, self._source.index, self.settings.aliases)

    @cached_property
    def _source(self) -> IndexedSource:
        return IndexedSource(self.workspace, self.preset, self._store)

    @cached_property
    def _store(self) -> Store:
        if self.settings.cache_dir is None:
            return Store()
        rules = [rule.name for rule in self.rules]
        modules = module_paths(self.workspace.source)
        name = cache_name(modules, self.preset.data, self.settings.aliases, rules)
        return Store(self.settings.cache_dir, name)

    @cached_property
    def _baseline(self) -> Baseline | None:
        return Baseline.load(self.settings.baseline) if self.settings.baseline else None

    def _move_to(self, workspace: Workspace, source_changed: bool) -> None:
        self.workspace = workspace
        vars(self).pop("pairer", None)
        if source_changed:
            vars(self).pop("_source", None)

    def _check(self, selection: Selection, keep_pairs: bool, progress: Progress | None) -> Report:
        if selection.files is None or not selection.has_tree("source"):
            return self._report(self._run(selection, keep_pairs, progress), selection)
        # Only checking an API shows which source files its findings rest on.
        report = self._report(self._run(Selection(apis=selection.apis), False, progress), selection)
        return self._with_pairs(report) if keep_pairs else report

    def _check_since(
        self,
        scope: Scope,
        files: frozenset[File] | None,
        keep_pairs: bool,
        progress: Progress | None,
    ) -> Report:
        """Two whole runs, of which the second repeats only what the change touches."""
        refs = scope.since, scope.docs_since or scope.since
        before = self._earlier[refs].workspace if refs in self._earlier else self._files_at(*refs)
        changed = changed_files(before, self.workspace)
        selection = Selection(changed if files is None else files & changed, scope.apis)
        run = self._run(Selection(apis=scope.apis), False, progress)
        if refs not in self._earlier:
            self._earlier[refs] = self._branch(before)
        earlier = self._earlier[refs]
        old = earlier._report(earlier._run(Selection(apis=scope.apis), False, progress), selection)
        formerly = frozenset(api.name for api in old.apis)
        new = self._report(run, replace(selection, formerly=formerly))
        report = replace(apply_baseline(new, Baseline.of(old.findings)), mended=())
        return self._with_pairs(report) if keep_pairs else report

    def _files_at(self, source_ref: str | None, docs_ref: str | None) -> Workspace:
        from doclint.engine.revisions import workspace_at

        return workspace_at(self.settings, source_ref, docs_ref)

    def _branch(self, workspace: Workspace) -> Project:
        """Another state of the files, which starts from the results of this one."""
        other = copy(self)
        other._store, other._earlier = self._store.branch(), {}
        other._move_to(workspace, source_changed=True)
        return other

    def _run(self, selection: Selection, keep_pairs: bool, progress: Progress | None) -> CheckRun:
        checker = Checker(self.pairer, [rule.name for rule in self.rules], selection, keep_pairs)
        run = CheckRun(checker, self._source, self._store, self.settings.jobs)
        run.perform(progress)
        if not self._edits:  # Text that may never be saved stays out of the user's cache.
            self._store.save()
        return run

    def _report(self, run: CheckRun, selection: Selection) -> Report:
        partial = selection != Selection() or self.settings.narrowed
        report = replace(report_on(run, selection), rules=self.rules, partial=partial)
        report = apply_policy(report, self.settings, self.preset)
        return replace(report, findings=tuple(sorted(report.findings, key=_reading_order)))

    def _with_pairs(self, report: Report) -> Report:
        pages = {api.page for api in report.apis if api.page}
        pairs = {(p.name, p.page.span): p for path in pages for p in self.pairs_on(path) if p.page}
        found = (
            pairs.get((api.name, api.extents[0])) if api.page else self.pair(api)
            for api in report.apis
        )
        return replace(report, pairs=tuple(filter(None, found)))


def _reading_order(finding: Finding) -> tuple[object, ...]:
    return finding.api, finding.locations[0], finding.rule, finding.where, finding.message
