"""A library and its Chinese, held open: what the commands, the API and Sphinx work on."""

from __future__ import annotations

from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from doclint.config.loading import CONFIG_FILE, PYPROJECT, config_in
from doclint.config.selectors import selected_rules
from doclint.config.settings import Scope, Settings
from doclint.engine.baseline import Baseline, apply_baseline
from doclint.engine.cache.identity import cache_name
from doclint.engine.cache.store import Store
from doclint.engine.check_run import Progress
from doclint.engine.opening import open_workspace, preset_for
from doclint.engine.pairing import Pairer, aligned
from doclint.engine.policy.decide import decide
from doclint.engine.selection import (
    Selection,
    changed_files,
    differences,
    files_under,
    renamed_apis,
)
from doclint.engine.state import ProjectState
from doclint.files.decoding import encode
from doclint.files.workspace import Workspace
from doclint.model.code import Definition, Target
from doclint.model.doc import Doc
from doclint.model.errors import InputError
from doclint.model.page import Page
from doclint.model.pair import Pair
from doclint.model.report import Api, Report
from doclint.model.rule import Rule
from doclint.model.text import File, tree_of
from doclint.readers.registry import reader_for
from doclint.readers.source.index import module_paths

__all__ = ["WHOLE", "Progress", "Project"]

WHOLE = Scope()


class Project:
    """Keeps every result, so that after an edit only what that touches is checked again.

    The trees are opened as the settings say, unless a `workspace` is given. Raises `DoclintError`.
    """

    def __init__(self, settings: Settings, workspace: Workspace | None = None) -> None:
        self._given = workspace
        workspace = workspace or open_workspace(settings)
        self.settings = settings
        self.preset = preset_for(workspace, settings)
        self.rules = selected_rules(settings)
        self._state = ProjectState(workspace, settings, self.preset, self._open_store(workspace))
        self._edits: dict[File, bytes | None] = {}
        self._earlier: dict[tuple[str | None, str | None], ProjectState] = {}

    @property
    def workspace(self) -> Workspace:
        """The files as they are now. An edit puts a new workspace in its place."""
        return self._state.workspace

    @property
    def pairer(self) -> Pairer:
        """For the files as they are now. Its `index` knows the source's public names."""
        return self._state.pairer

    def edit(self, contents: Mapping[File, str | bytes | None]) -> None:
        """Give files other content, in memory alone. A file may be new; None deletes it."""
        edits = {
            file: encode(file[1], new) if isinstance(new, str) else new
            for file, new in contents.items()
        }
        self._edits |= edits
        self._state = self._state.after(self.workspace.edited(edits))

    def refresh(self, revert: Iterable[File] = ()) -> None:
        """Read the disk again, with its new and deleted files. Edits stay, except to `revert`."""
        for file in revert:
            self._edits.pop(file, None)
        saved = self._given or open_workspace(self.settings)
        self._state = self._state.after(saved.edited(self._edits))
        self._earlier.clear()
        vars(self).pop("_baseline", None)

    def branch(self) -> Project:
        """A project that stays as this one is now, and starts from its results."""
        other = copy(self)
        store = self._state.store.branch()
        other._state = ProjectState(self.workspace, self.settings, self.preset, store)
        other._edits, other._earlier = dict(self._edits), {}
        return other

    def unselected(self) -> Project:
        """A branch that runs the rules which `select` leaves out, too."""
        if not self.settings.select:
            return self.branch()
        return Project(replace(self.settings, select=()), self.workspace)

    def check(
        self,
        scope: Scope = WHOLE,
        *,
        keep_pairs: bool = False,
        progress: Progress | None = None,
        baseline: bool = True,
        rules: Collection[str] | None = None,
    ) -> Report:
        """The findings, less those of the configured baseline unless `baseline` is false.

        With `rules`, only those of the selected rules are run. Raises `DoclintError`; what keeps a
        finished run from counting is in `Report.failures`.
        """
        known = self._baseline if baseline else None
        chosen = [rule for rule in self.rules if rules is None or rule.name in rules]
        compare = True
        if scope.pre_commit:
            from doclint.engine.pre_commit import hook_scope

            scope, compare = hook_scope(scope)
        since = scope.docs_since if scope.since is None else scope.since
        if since is None:
            report, before = self._found(scope, chosen, keep_pairs, progress), None
        else:
            report, before = self._found_since(scope, chosen, progress)
        if self._edits:  # Text that may never be saved stays out of the user's cache.
            self._state.store.drop_used_lines()
        else:
            self._state.store.save()
        if keep_pairs and not report.pairs:
            report = self._with_pairs(report)
        report = decide(report, self.settings, self.preset, before if compare else None, since)
        return report if known is None else apply_baseline(report, known)

    def file_at(self, location: Path) -> File | None:
        """The file that a path on disk stands for, even if unsaved; None outside both trees."""
        files = self.workspace.files_at(location)
        return next((file for file in files if file[0] == tree_of(file[1])), None)

    def page_paths(self) -> list[str]:
        """The files that hold Chinese, of any kind, sorted. `tree_of` gives the tree of each."""
        return list(self._state.readers)

    def page(self, path: str) -> Page:
        """What a file declares; nothing if no reader takes it. Raises `InputError`."""
        reader = reader_for(path, self.preset)
        return reader.read(self.workspace, path) if reader else Page(path)

    def pairs_on(self, path: str, names: Container[str] | None = None) -> list[Pair]:
        """The pairs of a page, or of some APIs on it. No rule is run, and they align on demand."""
        reader, pairs = reader_for(path, self.preset), []
        with suppress(InputError):
            for declaration in self.page(path).declarations:
                if reader and (names is None or declaration.name in names):
                    with suppress(InputError):
                        pairs.append(self.pairer.pair(declaration, reader))
        return pairs

    def pair(self, api: Api) -> Pair | None:
        """The pair behind one of a report's APIs; None if it cannot be read. No rule is run."""
        if api.page is not None:
            pairs = self.pairs_on(api.page, [api.name])
            return next((p for p in pairs if p.page and p.page.span in api.extents), None)
        with suppress(InputError):
            return self.pairer.without_page(api.name)
        return None

    def module_error(self, path: str) -> InputError | None:
        """Why a Python file cannot be read, if it cannot."""
        return self._state.source.summaries.error(path)

    def locate(self, name: str) -> Target:
        """Where a name, as the pages write it, leads."""
        return self.pairer.locate(name)

    def definition(self, name: str) -> Definition | None:
        """None if the name leads to no Python. Raises `InputError`."""
        return self.pairer.definition(name)

    def english(self, name: str) -> Doc:
        """An API's docstring; empty if it has none. Raises `InputError`."""
        return self.pairer.without_page(name).en

    def _open_store(self, workspace: Workspace) -> Store:
        if self.settings.cache_dir is None:
            return Store()
        rules = [rule.name for rule in self.rules]
        modules = module_paths(workspace.source)
        name = cache_name(modules, self.preset.data, self.settings.aliases, rules)
        return Store(self.settings.cache_dir, name)

    @cached_property
    def _baseline(self) -> Baseline | None:
        return Baseline.load(self.settings.baseline) if self.settings.baseline else None

    def _found(
        self, scope: Scope, rules: Sequence[Rule], keep_pairs: bool, progress: Progress | None
    ) -> Report:
        files = scope.changed if scope.files is None else files_under(self.workspace, scope.files)
        selection = Selection(files, scope.apis)
        state, everything = self._state, Selection(apis=scope.apis)
        is_configured = self._names_configuration(scope)
        # Only checking an API shows which source files its findings rest on.
        wide = files is not None and (is_configured or selection.has_tree("source"))
        run = state.run(
            rules, everything if wide else selection, progress, keep_pairs=keep_pairs and not wide
        )
        affected = set(renamed_apis(run.outcomes()) if is_configured else ())
        if subjects := selection.lost_subjects(run.pages):
            public = (name for name, _, _ in state.source.public.definitions)
            if lost := {name for name in public if name.rpartition(".")[2].lower() in subjects}:
                run = run if wide else state.run(rules, everything, progress)
                affected |= lost.intersection(outcome.api.name for outcome in run.undocumented)
        return state.report(run, rules, replace(selection, affected=frozenset(affected)), progress)

    def _names_configuration(self, scope: Scope) -> bool:
        if not scope.files or self.settings.root is None:
            return False
        named = [file for file in scope.files if file.name in (CONFIG_FILE, PYPROJECT)]
        return any(file.resolve() == config_in(self.settings.root) for file in named)

    def _found_since(
        self, scope: Scope, rules: Sequence[Rule], progress: Progress | None
    ) -> tuple[Report, Report]:
        """Today's report and the revision's, on the same APIs: those that the change affects.

        Both states are checked whole, the second only where it differs from the first.
        """
        from doclint.engine.revisions import aliases_at, workspace_at

        refs = scope.since, scope.docs_since
        known = self._earlier.get(refs)
        before = (
            known.workspace
            if known
            else workspace_at(
                self.settings,
                scope.since,
                scope.docs_since or scope.since,
                one_ref=not scope.docs_since,
            )
        )
        named = None if scope.files is None else files_under(self.workspace, scope.files)
        everything = Selection(apis=scope.apis)
        runs = {self._state: self._state.run(rules, everything, progress)}
        if known is None:
            settings = replace(self.settings, aliases=aliases_at(self.settings, scope.since))
            store = self._state.store.branch()
            known = self._earlier[refs] = ProjectState(before, settings, self.preset, store)
        runs[known] = known.run(rules, everything, progress)

        def reports(selection: Selection) -> list[Report]:
            return [state.report(run, rules, selection, progress) for state, run in runs.items()]

        changed = changed_files(before, self.workspace)
        selection = Selection(changed if named is None else named & changed, scope.apis)
        affected = {api.name for report in reports(selection) for api in report.apis}
        if named is None:
            affected |= differences(*reports(everything))
        new, old = reports(replace(selection, affected=frozenset(affected)))
        return new, old

    def _with_pairs(self, report: Report) -> Report:
        pages = {api.page for api in report.apis if api.page}
        pairs = {(p.name, p.page.span): p for path in pages for p in self.pairs_on(path) if p.page}
        found = (
            pairs.get((api.name, api.extents[0])) if api.page else self.pair(api)
            for api in report.apis
        )
        return replace(report, pairs=tuple(map(aligned, filter(None, found))))
