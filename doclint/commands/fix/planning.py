"""Checking and editing in memory, round after round, until there is nothing left to mend."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from doclint.commands.fix.editing import Edited, EditTask, OfferedFix, edit_file, identity
from doclint.commands.fix.saving import FileChange
from doclint.commands.fix.verifying import MadeFix, Objections, Verifier
from doclint.config.settings import Scope
from doclint.engine.pool import parallel_map
from doclint.engine.project import WHOLE, Progress, Project
from doclint.model.errors import DoclintError, joined
from doclint.model.finding import Edit, Finding, Words
from doclint.model.report import Report
from doclint.model.text import File

if TYPE_CHECKING:
    from doclint.commands.drafts.offers import DraftOffers

_MAX_ROUNDS = 50
_MAX_TRIES = 3
_FUTILE = Words("the edit does not make the finding go away", "修改后问题依然存在")
_INCOMPLETE = Words("one of the files that it needs cannot be edited", "它涉及的某个文件无法修改")

Obstacle = Callable[[File], Words | None]
"""Why a file must be left alone, if it must."""


class SkippedFix(NamedTuple):
    """Fixes that were not made in a file."""

    file: File
    reason: Words
    finding: Finding | None = None
    """None if the reason holds for the whole file."""


@dataclass(frozen=True)
class FixPlan:
    changes: tuple[FileChange, ...]
    skipped: tuple[SkippedFix, ...]
    before: Report


@dataclass
class _Attempt:
    """What the rounds so far have done."""

    contents: dict[File, bytes] = field(default_factory=dict)
    mended: dict[File, tuple[Finding, ...]] = field(default_factory=dict)
    tries: Counter[tuple[File, object]] = field(default_factory=Counter)

    def carried_on(self) -> _Attempt:
        return _Attempt(dict(self.contents), dict(self.mended))


def plan_fixes(
    project: Project,
    scope: Scope = WHOLE,
    *,
    unsafe: bool = False,
    drafts: DraftOffers | None = None,
    obstacle: Obstacle = lambda file: None,
    progress: Progress | None = None,
) -> FixPlan:
    """Leave the project edited in memory, and write no file. Raises `DoclintError`."""
    planner = _Planner(project, scope, unsafe, obstacle, progress)
    attempt = planner.settle(_Attempt(), planner.first, None)
    if drafts:
        attempt = planner.settle(attempt, planner.check(), drafts)
    return planner.plan(attempt)


class _Planner:
    def __init__(
        self,
        project: Project,
        scope: Scope,
        unsafe: bool,
        obstacle: Obstacle,
        progress: Progress | None,
    ) -> None:
        self._project = project
        self._settings = project.settings
        self._scope = scope
        self._unsafe = unsafe
        self._obstacle = obstacle
        self._progress = progress
        self._originals: dict[File, bytes] = {}
        self._skipped: dict[tuple[File, object], SkippedFix] = {}
        self._refused: dict[OfferedFix, Words] = {}
        self._struck_out: dict[object, Words] = {}
        self._edited: dict[EditTask, Edited] = {}
        self.first = self.check()

    def check(self) -> Report:
        report = self._project.check(self._scope, progress=self._progress)
        if report.failures:
            raise DoclintError(joined(report.failures))
        return report

    def plan(self, attempt: _Attempt) -> FixPlan:
        changes = tuple(
            FileChange(file, self._originals[file], data, attempt.mended[file])
            for file, data in sorted(attempt.contents.items())
            if data != self._originals[file]
        )
        made = {(it.file, identity(finding)) for it in changes for finding in it.mended}
        skipped = (it for key, it in self._skipped.items() if key not in made)
        return FixPlan(changes, tuple(skipped), self.first)

    def settle(self, start: _Attempt, first: Report, drafts: DraftOffers | None) -> _Attempt:
        """Edit until nothing is offered. When an edit is struck out, all starts afresh."""
        attempt, report, verifier = start.carried_on(), first, Verifier(self._project)
        for _ in range(_MAX_ROUNDS):
            findings = [it for it in report.findings if it.reaches(self._settings.min_severity)]
            offered = [it for it in findings if it.fix and (it.fix.safe or self._unsafe)]
            offered += drafts.offers(findings, report, first) if drafts else []
            if tasks := self._tasks(offered, report):
                made, objections = self._edit(tasks, attempt)
                contents = {task.file: attempt.contents[task.file] for task in tasks}
                objections |= verifier.damaged_texts(contents, made)
                self._project.edit(contents)
                report = self.check()
                if drafts:
                    objections |= drafts.futile([it.finding for it in made], report)
                    objections |= self._refusals(tasks, drafts)
            elif not (objections := verifier.new_faults()):
                return attempt
            if objections:
                for finding, reason in objections.items():
                    if not (drafts and drafts.reword(finding)):
                        self._struck_out[identity(finding)] = reason
                attempt, report = start.carried_on(), first
                verifier.restart()
                self._project.edit(self._originals | attempt.contents)
        raise DoclintError(
            f"the fixes do not settle in {_MAX_ROUNDS} rounds; nothing is changed",
            f"修复经过 {_MAX_ROUNDS} 轮仍未收敛，未作任何改动",
        )

    def _tasks(self, offered: Iterable[Finding], report: Report) -> list[EditTask]:
        offers: dict[File, list[OfferedFix]] = {}
        for finding in offered:
            for file, offer in self._offers(finding):
                if reason := self._obstacle(file):
                    self._skipped[file, None] = SkippedFix(file, reason)
                elif reason := self._struck_out.get(identity(finding)) or self._refused.get(offer):
                    self._skipped[file, identity(finding)] = SkippedFix(file, reason, finding)
                else:
                    offers.setdefault(file, []).append(offer)
        return [
            EditTask(file, report.workspace.data(*file), tuple(offers[file]))
            for file in sorted(offers)
        ]

    def _offers(self, finding: Finding) -> Iterator[tuple[File, OfferedFix]]:
        edits: dict[File, list[Edit]] = {}
        for edit in finding.fix.edits if finding.fix else ():
            if self._settings.side in (None, edit.span.side):
                edits.setdefault(edit.span.file, []).append(edit)
        return ((file, OfferedFix(finding, tuple(own))) for file, own in edits.items())

    def _refusals(self, tasks: list[EditTask], drafts: DraftOffers) -> Objections:
        """The drafts that a file did not take, and that may have other words."""
        offers = (offer for task in tasks for offer in task.offers if offer in self._refused)
        return {it.finding: self._refused[it] for it in offers if drafts.is_translated(it.finding)}

    def _edit(self, tasks: list[EditTask], attempt: _Attempt) -> tuple[list[MadeFix], Objections]:
        """One round. Returns the fixes that were made, and the objections to some of them."""
        taken: dict[Finding, set[File]] = {}
        failed: Objections = {}
        new = [task for task in tasks if task not in self._edited]
        self._edited |= zip(new, parallel_map(edit_file, new, self._settings.jobs), strict=True)
        for task in tasks:
            result = self._edited[task]
            file, reasons = task.file, dict(result.refused)
            self._originals.setdefault(file, task.data)
            attempt.contents[file] = result.data
            attempt.mended[file] = (*attempt.mended.get(file, ()), *result.taken)
            self._refused |= {
                it: reasons[it.finding] for it in task.offers if it.finding in reasons
            }
            attempt.tries.update({(file, identity(finding)) for finding in result.taken})
            for finding in result.taken:
                taken.setdefault(finding, set()).add(file)
                if attempt.tries[file, identity(finding)] > _MAX_TRIES:
                    failed[finding] = _FUTILE
        failed |= {it: _INCOMPLETE for it, files in taken.items() if _is_torn(it, files)}
        made = [
            MadeFix(
                it, tuple(e for f, offer in self._offers(it) if f in files for e in offer.edits)
            )
            for it, files in taken.items()
        ]
        return made, failed


def _is_torn(finding: Finding, edited: set[File]) -> bool:
    """Each language can be mended alone. Within one, a fix needs all its files."""
    spans = [edit.span for edit in finding.fix.edits] if finding.fix else []
    sides = {span.side for span in spans if span.file in edited}
    return any(span.side in sides and span.file not in edited for span in spans)
