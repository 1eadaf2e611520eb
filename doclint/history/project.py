"""A library and its Chinese, held open: what the commands, the API and Sphinx work on."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property

from doclint.config.settings import Scope
from doclint.engine.core import Engine
from doclint.history.baseline import Baseline, apply_baseline
from doclint.history.decide import Decision, Revision
from doclint.history.git_states import GitStates
from doclint.history.past import Changes, Past
from doclint.history.record.file import PlaceVerdicts, Record, record_path
from doclint.model.listener import Progress
from doclint.model.report import Report
from doclint.model.text import File, tree_of

WHOLE = Scope()


class Project(Engine):
    """The engine, with the review record, the baseline and the team's policy applied."""

    verdicts: PlaceVerdicts = ()
    """They count as if the record had them."""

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
        if scope.pre_commit:
            report = self._check_commit(scope, progress)
        else:
            report = self._check(scope, progress)
        if keep_pairs:
            report = replace(report, pairs=tuple(self.pairs(report.apis, align=True).values()))
        return report if known is None else apply_baseline(report, known)

    def compare_with(self, other: Project, files: Collection[File]) -> tuple[Report, Report]:
        """The reports of a branch and of this project, on what their differing `files` affect."""
        new, old = self.found_against(other, files)
        decision = Decision(self.settings, self.preset, self._record())
        return decision.on(old), decision.on(new)

    def changes(self, report: Report, record: Record) -> Changes:
        """How each unit's texts differ from the last ones that were in step."""
        return Past(record, self.preset, self._git).since_record(report)

    def refresh(self) -> None:
        super().refresh()
        for name in ("_baseline", "_git"):
            vars(self).pop(name, None)

    def _check(self, scope: Scope, progress: Progress | None, compare: bool = True) -> Report:
        stored = self._record()
        record = stored.with_verdicts(self.verdicts)
        if not (scope.refs and compare):
            found, _ = self.found(scope, progress)
            return Decision(self.settings, self.preset, record, self._git).on(found)
        then = stored.at_revision(self.settings, scope)
        # A unit whose review has changed is part of the change, though its files are not.
        reviewed = {(tree_of(page), page) for page in stored.pages_reviewed_after(then)}
        found, before = self.found(scope, progress, also_changed=reviewed)
        assert before is not None
        git = GitStates(self, scope.refs, record.path if then.snapshot.texts else None)
        revision = Revision(next(iter(scope.refs.values())), before, then)
        return Decision(self.settings, self.preset, record, git).since(revision, found)

    def _check_commit(self, scope: Scope, progress: Progress | None) -> Report:
        """In a merge, a fault that either parent has is known."""
        from doclint.engine.pre_commit import hook_run

        run, staged = hook_run(scope, self.workspace), self.branch()
        if run.untracked:
            staged.edit(dict.fromkeys(run.untracked))
        report, *others = (staged._check(it, progress, run.compares) for it in run.scopes)
        new = set(report.findings).intersection(*(other.findings for other in others))
        known = (*report.known, *(it for it in report.findings if it not in new))
        return replace(report, findings=tuple(f for f in report.findings if f in new), known=known)

    def _record(self) -> Record:
        """Files in memory have no record, whatever the current folder holds."""
        settings, path = self.settings, record_path(self.settings)
        on_disk = settings.record or settings.docs or settings.sources or settings.packages
        return Record.load(path) if on_disk else Record(path)

    @cached_property
    def _git(self) -> GitStates:
        return GitStates(self, {}, record_path(self.settings).resolve())

    @cached_property
    def _baseline(self) -> Baseline | None:
        return Baseline.load(self.settings.baseline) if self.settings.baseline else None
