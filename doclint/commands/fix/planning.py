"""Checking and editing in memory, round after round, until there is nothing left to mend."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from doclint.commands.fix.editing import EditTask, OfferedFix, edit_file
from doclint.commands.fix.sharing import SharedTexts
from doclint.config.settings import Scope
from doclint.engine.check_run import Progress
from doclint.engine.pool import parallel_map
from doclint.engine.project import WHOLE, Project
from doclint.model.errors import DoclintError, joined
from doclint.model.finding import Edit, Finding, Words
from doclint.model.report import Report
from doclint.model.text import File

_MAX_ROUNDS = 50
_MAX_TRIES = 3
_FUTILE = Words("the edit does not make the finding go away", "修改后问题依然存在")

Obstacle = Callable[[File], Words | None]
"""Why a file must be left alone, if it must."""


class FileChange(NamedTuple):
    file: File
    before: bytes
    after: bytes
    mended: tuple[Finding, ...]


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
    after: Report
    """What a check would report once the changes are made."""


class _FindingId(NamedTuple):
    """What a finding keeps while the text round it moves."""

    file: File
    rule: str
    api: str
    where: str
    key: str


def _fault(file: File, finding: Finding) -> _FindingId:
    return _FindingId(file, finding.rule, finding.api, finding.where, finding.key)


@dataclass
class _Attempt:
    drafts: dict[File, bytes] = field(default_factory=dict)
    mended: dict[File, list[Finding]] = field(default_factory=dict)
    tries: Counter[_FindingId] = field(default_factory=Counter)
    refused: dict[OfferedFix, Words] = field(default_factory=dict)


def plan_fixes(
    project: Project,
    scope: Scope = WHOLE,
    *,
    unsafe: bool = False,
    obstacle: Obstacle = lambda file: None,
    progress: Progress | None = None,
) -> FixPlan:
    """Edit the project in memory, and write no file. Raises `DoclintError`."""

    def check() -> Report:
        report = project.check(scope, progress=progress)
        if report.failures:
            raise DoclintError(joined(report.failures))
        return report

    return _Planner(project, check, unsafe, obstacle).plan()


class _Planner:
    def __init__(
        self, project: Project, check: Callable[[], Report], unsafe: bool, obstacle: Obstacle
    ) -> None:
        self._project = project
        self._settings = project.settings
        self._check = check
        self._unsafe = unsafe
        self._obstacle = obstacle
        self._originals: dict[File, bytes] = {}
        self._first = check()
        self._sharing = SharedTexts(project, self._first)
        self._futile: set[_FindingId] = set()

    def plan(self) -> FixPlan:
        """A fix that never settles is struck out, and all starts afresh without it."""
        first = report = self._first
        attempt = _Attempt()
        for _ in range(_MAX_ROUNDS):
            skipped: list[SkippedFix] = []
            tasks = self._tasks(report, attempt, skipped)
            if not tasks:
                return FixPlan(self._changes(attempt), tuple(dict.fromkeys(skipped)), first, report)
            offered = {_fault(task.file, offer.finding) for task in tasks for offer in task.offers}
            if futile := {fault for fault in offered if attempt.tries[fault] >= _MAX_TRIES}:
                self._futile |= futile
                attempt, report = _Attempt(), first
            elif self._edit(tasks, attempt):
                self._project.edit(self._originals | attempt.drafts)
                report = self._check()
        raise DoclintError(f"the fixes do not settle in {_MAX_ROUNDS} rounds; nothing is changed")

    def _tasks(
        self, report: Report, attempt: _Attempt, skipped: list[SkippedFix]
    ) -> list[EditTask]:
        offers: dict[File, list[OfferedFix]] = {}
        for file, offer in self._offers(report):
            fault = _fault(file, offer.finding)
            if reason := self._obstacle(file):
                skipped.append(SkippedFix(file, reason))
            elif reason := (
                (_FUTILE if fault in self._futile else None)
                or attempt.refused.get(offer)
                or self._sharing.objection(offer.finding, file)
            ):
                skipped.append(SkippedFix(file, reason, offer.finding))
            else:
                offers.setdefault(file, []).append(offer)
        return [
            EditTask(file, report.workspace.data(*file), offers[file]) for file in sorted(offers)
        ]

    def _offers(self, report: Report) -> Iterator[tuple[File, OfferedFix]]:
        for finding in report.findings:
            fix = finding.fix
            if fix and (fix.safe or self._unsafe) and finding.reaches(self._settings.min_severity):
                edits: dict[File, list[Edit]] = {}
                for edit in fix.edits:
                    edits.setdefault((edit.span.tree, edit.span.path), []).append(edit)
                yield from ((file, OfferedFix(finding, tuple(own))) for file, own in edits.items())

    def _edit(self, tasks: list[EditTask], attempt: _Attempt) -> bool:
        """Make one round of edits, and say whether any file changed."""
        changed = False
        results = {done.file: done for done in parallel_map(edit_file, tasks, self._settings.jobs)}
        for task in tasks:
            result = results[task.file]
            self._originals.setdefault(task.file, task.data)
            changed |= result.data != task.data
            attempt.drafts[task.file] = result.data
            attempt.mended.setdefault(task.file, []).extend(result.taken)
            attempt.tries.update({_fault(task.file, finding) for finding in result.taken})
            reasons = dict(result.refused)
            for offer in task.offers:
                if offer.finding in reasons:
                    attempt.refused[offer] = reasons[offer.finding]
        return changed

    def _changes(self, attempt: _Attempt) -> tuple[FileChange, ...]:
        return tuple(
            FileChange(file, self._originals[file], data, tuple(attempt.mended[file]))
            for file, data in sorted(attempt.drafts.items())
            if data != self._originals[file]
        )
