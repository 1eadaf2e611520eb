"""The engine: from the files as they are, and those that changed, to what the rules find."""

from __future__ import annotations

from collections.abc import Collection, Container, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from doclint.config.loading import CONFIG_FILE, PYPROJECT, config_in
from doclint.config.selectors import check_rule_names, selected_rules
from doclint.config.settings import Scope, Settings
from doclint.engine import changes
from doclint.engine.answers import Answers
from doclint.engine.checker import Checker, Unit
from doclint.engine.evaluation import Evaluation
from doclint.engine.opening import open_workspace, preset_for
from doclint.engine.pairing import Pairer, aligned
from doclint.engine.pool import parallel_map
from doclint.engine.reporting import report_on
from doclint.engine.results import Outcome
from doclint.engine.store import Store
from doclint.engine.store_name import store_name
from doclint.files.decoding import encode
from doclint.files.workspace import Workspace
from doclint.model.code import Definition, Target
from doclint.model.doc import Doc
from doclint.model.errors import InputError
from doclint.model.listener import Progress
from doclint.model.page import Page
from doclint.model.pair import Pair
from doclint.model.report import Api, Report
from doclint.model.rule import Rule
from doclint.model.text import File, tree_of
from doclint.readers.source.index import SourceIndex

E = TypeVar("E", bound="Engine")


class Engine:
    """Keeps every result, so that after an edit only what that touches is checked again.

    The trees are opened as the settings say, unless a `workspace` is given. Raises `DoclintError`.
    """

    def __init__(self, settings: Settings, workspace: Workspace | None = None) -> None:
        self._given = workspace
        self._saved = workspace or open_workspace(settings)
        self.settings = settings
        self.preset = preset_for(self._saved, settings)
        check_rule_names(settings)
        name = store_name(self._saved, self.preset) if settings.cache_dir else ""
        self._store = Store(settings.cache_dir, name)
        self.answers = self._answers_on(self._saved)
        """About the files as they are now. An edit puts others in their place."""
        self._edits: dict[File, bytes | None] = {}
        self._earlier: dict[object, Answers] = {}

    @property
    def rules(self) -> tuple[Rule, ...]:
        return selected_rules(self.settings)

    @property
    def workspace(self) -> Workspace:
        return self.answers.workspace

    @property
    def unsaved(self) -> Collection[File]:
        return self._edits.keys()

    @property
    def index(self) -> SourceIndex:
        return self.answers.index

    def edit(self, contents: Mapping[File, str | bytes | None]) -> None:
        """Give files other content, in memory alone. A file may be new; None deletes it."""
        edits = {
            file: encode(file[1], new) if isinstance(new, str) else new
            for file, new in contents.items()
        }
        self._edits = self._edits | edits
        self.answers = self.answers.after(self.workspace.edited(edits))

    def revert(self, files: Collection[File]) -> None:
        """Take back the edits to some files, and free what was kept for them."""
        self._edits = {file: data for file, data in self._edits.items() if file not in files}
        self.answers = self.answers.after(self._saved.edited(self._edits))
        self.answers.forget()

    def refresh(self) -> None:
        """Read the disk again, with its new and deleted files. Edits stay."""
        self._saved = self._given or open_workspace(self.settings)
        self.answers = self.answers.after(self._saved.edited(self._edits))
        self._earlier = {}

    def branch(self: E, settings: Settings | None = None) -> E:
        """An engine that shares this one's results, but not its later edits.

        Its `settings` may choose other rules.
        """
        other = copy(self)
        other.settings = settings or self.settings
        return other

    def found(
        self, scope: Scope, progress: Progress | None = None, also_changed: Collection[File] = ()
    ) -> tuple[Report, Report | None]:
        """What the rules find today and, for a scope with a revision, what they found there."""
        run = self._evaluation(self.answers, progress)
        files = (
            scope.changed
            if scope.files is None
            else changes.files_under(self.workspace, scope.files)
        )
        before = None
        if scope.refs:
            report, before = self._found_since(run, scope, files, also_changed)
        elif files is not None:
            report = self._found_for(run, scope, files)
        else:
            changes.check_reach(run, changes.reach_of_apis(run, scope.apis))
            report = self._report(run, scope)
        if not self._edits:  # Text that may never be saved stays out of the user's cache.
            self._store.save(self.answers.fresh, run.rests_on())
        self._store.close()
        self.answers.fresh = {}
        return report, before

    def found_against(self, other: Engine, files: Collection[File]) -> tuple[Report, Report]:
        """What the rules find here and in a branch, on what their differing `files` affect."""
        run, earlier = self._evaluation(self.answers), self._evaluation(other.answers)
        return self._found_between(run, earlier, Scope(changed=frozenset(files)), files, None)

    def outcomes_in(self, files: Workspace, apis: Collection[Api]) -> dict[Api, Outcome]:
        """Some units as another state of the files has them, where it has them on the same page."""
        answers = self.answers.after(files)
        checker = Checker(answers, [it.name for it in self.rules])
        units = {
            api: Unit(api.name, api.page, names.index(api.name))
            for api in apis
            if api.page in answers.pages and api.name in (names := answers.contents(api.page).names)
        }
        checker.check(units.values())
        return {api: checker.outcome(unit) for api, unit in units.items()}

    def file_at(self, location: Path) -> File | None:
        """The file that a path on disk stands for, even if unsaved; None outside both trees."""
        files = self.workspace.files_at(location)
        return next((file for file in files if file[0] == tree_of(file[1])), None)

    def page_paths(self) -> list[str]:
        """The files that hold Chinese, of any kind, sorted. `tree_of` gives the tree of each."""
        return self.answers.pages

    def page(self, path: str) -> Page:
        """What a file declares; nothing if no reader takes it. Raises `InputError`."""
        return self.answers.page(path)

    def pairs_on(self, path: str, names: Container[str] | None = None) -> list[Pair]:
        """The pairs of a page, or of some APIs on it. No rule is run, and they align on demand."""
        pairs = []
        with suppress(InputError):
            for declaration in self.page(path).declarations:
                if names is None or declaration.name in names:
                    with suppress(InputError):
                        pairs.append(Pairer(self.answers).pair(declaration, path))
        return pairs

    def pair(self, api: Api) -> Pair | None:
        """The pair behind one of a report's APIs; None if it cannot be read. No rule is run."""
        if api.page is not None:
            pairs = self.pairs_on(api.page, [api.name])
            return next((p for p in pairs if p.page and p.page.span in api.extents), None)
        with suppress(InputError):
            return Pairer(self.answers).without_page(api.name)
        return None

    def pairs(self, apis: Collection[Api], *, align: bool = False) -> dict[Api, Pair]:
        """Those that can be read. With `align`, that is done at once, on all cores."""
        by_page = sorted(apis, key=lambda api: api.page or "")
        jobs = self.settings.jobs if align else 1
        self._store.close()
        read = parallel_map(partial(_pair_of, self, align), by_page, jobs)
        found = dict(zip(by_page, read, strict=True))
        return {api: pair for api in apis if (pair := found[api])}

    def locate(self, name: str) -> Target:
        """Where a name, as the pages write it, leads."""
        return self.answers.locate(name)

    def definition(self, name: str) -> Definition | None:
        """None if the name leads to no Python. Raises `InputError`."""
        return Pairer(self.answers).definition(name)

    def english(self, name: str) -> Doc:
        """An API's docstring; empty if it has none. Raises `InputError`."""
        return Pairer(self.answers).without_page(name).en

    def _answers_on(
        self, workspace: Workspace, aliases: Mapping[str, str] | None = None
    ) -> Answers:
        aliases = self.settings.aliases if aliases is None else aliases
        return Answers(workspace, self.preset, aliases, self._store, self.settings.jobs)

    def _evaluation(self, answers: Answers, progress: Progress | None = None) -> Evaluation:
        return Evaluation(Checker(answers, [it.name for it in self.rules]), progress)

    def _report(
        self,
        run: Evaluation,
        scope: Scope,
        files: Collection[File] | None = None,
        units: Collection[changes.UnitId] | None = None,
    ) -> Report:
        report = report_on(run, scope.apis, files, units)
        is_partial = bool(scope) or self.settings.narrowed
        return replace(report, rules=self.rules, partial=is_partial)

    def _found_for(self, run: Evaluation, scope: Scope, files: frozenset[File]) -> Report:
        """What named files bear on. What they held at the last commit counts too."""
        from doclint.engine.revisions import committed

        if files not in self._earlier:
            if len(self._earlier) > 1:
                self._earlier.clear()
            self._earlier[files] = self._answers_on(committed(self._saved, files))
        earlier = self._evaluation(self._earlier[files])
        is_configured = self._names_configuration(scope)
        if is_configured:
            reach = changes.reach_of_apis(run, scope.apis)
        else:
            reach = changes.reach_of_change(run, earlier, files, scope.apis, named=True)
        changes.check_reach(run, reach)
        units = changes.Bearing(run, earlier, files).units()
        units |= changes.renamed_units(run) if is_configured else set()
        return self._report(run, scope, files, units)

    def _names_configuration(self, scope: Scope) -> bool:
        if not scope.files or self.settings.root is None:
            return False
        named = [file for file in scope.files if file.name in (CONFIG_FILE, PYPROJECT)]
        return any(file.resolve() == config_in(self.settings.root) for file in named)

    def _found_since(
        self, run: Evaluation, scope: Scope, named: frozenset[File] | None, also: Collection[File]
    ) -> tuple[Report, Report]:
        """Today's report and the revision's, on the same units: those that the change affects."""
        from doclint.engine.revisions import aliases_at, workspace_at

        refs = scope.since, scope.docs_since
        if refs not in self._earlier:
            then = workspace_at(self.settings, scope)
            self._earlier[refs] = self._answers_on(then, aliases_at(self.settings, scope.since))
        earlier = self._evaluation(self._earlier[refs], run.progress)
        changed = changes.changed_files(self._earlier[refs].workspace, self.workspace)
        return self._found_between(run, earlier, scope, changed.union(also), named)

    def _found_between(
        self,
        run: Evaluation,
        earlier: Evaluation,
        scope: Scope,
        changed: Collection[File],
        named: frozenset[File] | None,
    ) -> tuple[Report, Report]:
        reach = changes.reach_of_change(run, earlier, changed, scope.apis, named=False)
        for evaluation in (run, earlier):
            changes.check_reach(evaluation, reach)
        units = changes.changed_units(run, earlier, changed)
        if named is not None:
            changed = named.intersection(changed)
            near = changes.Bearing(run, earlier, changed).units()
            near |= changes.Bearing(earlier, run, changed).units()
            names = {name for name, _ in near if name}
            units = {unit for unit in units if unit in near or unit[0] in names}
        return self._report(run, scope, changed, units), self._report(
            earlier, scope, changed, units
        )


def _pair_of(engine: Engine, align: bool, api: Api) -> Pair | None:
    pair = engine.pair(api)
    return aligned(pair) if pair and align else pair
