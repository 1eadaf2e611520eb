"""One state of a project's files, and running rules on it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from doclint.config.settings import Settings
from doclint.engine.cache.store import Store
from doclint.engine.check_run import CheckRun, Progress
from doclint.engine.checker import Checker
from doclint.engine.lookups import Lookups
from doclint.engine.modules import IndexedSource
from doclint.engine.pairing import Pairer
from doclint.engine.reporting import report_on
from doclint.engine.rule_runner import function_name
from doclint.engine.selection import Selection
from doclint.files.workspace import Workspace
from doclint.model.checks import Evidence, Learning, LearningCheck
from doclint.model.preset import Preset
from doclint.model.report import Report
from doclint.model.rule import Rule
from doclint.model.text import TREES
from doclint.readers.protocol import Reader
from doclint.readers.registry import claimed_files


class ProjectState:
    """States that follow one another share a store, and so each other's results."""

    def __init__(
        self, workspace: Workspace, settings: Settings, preset: Preset, store: Store
    ) -> None:
        self.workspace = workspace
        self.settings = settings
        self.preset = preset
        self.store = store
        self._learnt: dict[Learning, tuple[list[Evidence], Any]] = {}

    def after(self, workspace: Workspace) -> ProjectState:
        """The state that an edit leads to."""
        state = ProjectState(workspace, self.settings, self.preset, self.store)
        state._learnt = self._learnt
        if workspace.source is self.workspace.source:
            state.source = self.source
        if all(workspace.tree(tree).paths() == self.workspace.tree(tree).paths() for tree in TREES):
            state.readers = self.readers
        return state

    @cached_property
    def source(self) -> IndexedSource:
        return IndexedSource(self.workspace, self.preset, self.store)

    @cached_property
    def readers(self) -> dict[str, Reader]:
        """Each page, with the reader that takes it."""
        return claimed_files(self.workspace, self.preset)

    @cached_property
    def pairer(self) -> Pairer:
        return Pairer(self.workspace, self.preset, self.source.index, self.settings.aliases)

    @cached_property
    def _lookups(self) -> Lookups:
        return Lookups(self.workspace, self.preset, self.source, self.store)

    def run(
        self,
        rules: Sequence[Rule],
        selection: Selection,
        progress: Progress | None = None,
        *,
        keep_pairs: bool = False,
    ) -> CheckRun:
        checker = Checker(
            self.pairer, self._lookups, [r.name for r in rules], selection, keep_pairs
        )
        run = CheckRun(checker, self.source, self.readers, self.store, self.settings.jobs)
        run.perform(progress)
        return run

    def report(
        self,
        run: CheckRun,
        rules: Sequence[Rule],
        selection: Selection,
        progress: Progress | None = None,
    ) -> Report:
        """What the rules found in a selection of the run, before the team's policy is applied."""
        learnt: dict[Learning, Any] = {}

        def learn(stage: Learning) -> Any:
            if stage not in learnt:
                # The findings of other rules are worth making only if a cache keeps them.
                learning = [rule for rule in rules if isinstance(rule.check, LearningCheck)]
                needed = rules if self.settings.cache_dir or not learning else learning
                whole = run if run.is_whole else self.run(needed, Selection(), progress)
                learnt[stage] = self._learn(stage, whole)
            return learnt[stage]

        report = report_on(run, selection, partial(run.runner.concluded, learnt=learn))
        is_partial = selection != Selection() or self.settings.narrowed
        return replace(report, rules=tuple(rules), partial=is_partial)

    def _learn(self, stage: Learning, run: CheckRun) -> Any:
        name = function_name(stage.gather)
        outcomes = [outcome for outcome in run.outcomes() if name in outcome.gathered]
        outcomes.sort(key=lambda outcome: (outcome.api.name, outcome.api.page or ""))
        evidence = [outcome.gathered[name].evidence for outcome in outcomes]
        if stage not in self._learnt or self._learnt[stage][0] != evidence:
            self._learnt[stage] = evidence, stage.learn(evidence, self.preset)
        return self._learnt[stage][1]
