"""A library and its Chinese, held open: what the commands, the API and Sphinx work on."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property

from doclint.config.settings import Scope
from doclint.engine.core import Engine
from doclint.history.baseline import Baseline, apply_baseline
from doclint.history.decide import decide
from doclint.model.listener import Progress
from doclint.model.report import Report
from doclint.model.text import File

WHOLE = Scope()


class Project(Engine):
    """The engine, with the review record, the baseline and the team's policy applied."""

    def check(
        self,
        scope: Scope = WHOLE,
        *,
        keep_pairs: bool = False,
        progress: Progress | None = None,
        baseline: bool = True,
    ) -> Report:
        """The findings, less those of the configured baseline unless `baseline` is false.

        Raises `DoclintError`; what keeps a finished run from counting is in `Report.failures`.
        """
        known = self._baseline if baseline else None
        compare = True
        if scope.pre_commit:
            from doclint.engine.pre_commit import hook_scope

            scope, compare = hook_scope(scope)
        report, before = self.found(scope, progress)
        if keep_pairs:
            report = replace(report, pairs=tuple(self.pairs(report.apis, align=True).values()))
        since = scope.docs_since if scope.since is None else scope.since
        report = decide(report, self.settings, self.preset, before if compare else None, since)
        return report if known is None else apply_baseline(report, known)

    def compare_with(self, other: Project, files: Collection[File]) -> tuple[Report, Report]:
        """The reports of a branch and of this project, on what their differing `files` affect."""
        new, old = self.found_against(other, files)
        return decide(old, self.settings, self.preset), decide(new, self.settings, self.preset)

    def refresh(self) -> None:
        super().refresh()
        vars(self).pop("_baseline", None)

    @cached_property
    def _baseline(self) -> Baseline | None:
        return Baseline.load(self.settings.baseline) if self.settings.baseline else None
