"""Checking and editing in memory, round after round, until there is nothing left to mend."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from doclint.baseline import Baseline, apply_baseline
from doclint.engine.pool import spread
from doclint.engine.project import preset_of
from doclint.engine.run import WHOLE, run_on
from doclint.engine.survey import Progress
from doclint.errors import DoclintError
from doclint.files.workspace import Workspace
from doclint.fix.drafts import File, overlaid, snapshot
from doclint.fix.editing import Offer, Task, edit_file
from doclint.fix.sharing import Sharing
from doclint.model.finding import Edit, Finding, Words
from doclint.model.report import Report
from doclint.pages.reader import page_paths
from doclint.settings import Scope, Settings
from doclint.source.index import module_paths

_MAX_ROUNDS = 50
_MAX_TRIES = 3
_FUTILE = Words("the edit does not make the finding go away", "修改后问题依然存在")

Obstacle = Callable[[File], Words | None]
"""Why a file must be left alone, if it must."""


class Change(NamedTuple):
    file: File
    before: bytes
    after: bytes
    mended: tuple[Finding, ...]


class Skipped(NamedTuple):
    """Fixes that were not made in a file."""

    file: File
    reason: Words
    finding: Finding | None = None
    """None if the reason holds for the whole file."""


@dataclass(frozen=True)
class Plan:
    changes: tuple[Change, ...]
    skipped: tuple[Skipped, ...]
    before: Report
    after: Report
    """What a check would report once the changes are made."""


class _Fault(NamedTuple):
    """What a finding keeps while the text round it moves."""

    file: File
    rule: str
    api: str
    where: str
    key: str


def _fault(file: File, finding: Finding) -> _Fault:
    return _Fault(file, finding.rule, finding.api, finding.where, finding.key)


@dataclass
class _Attempt:
    drafts: dict[File, bytes] = field(default_factory=dict)
    mended: dict[File, list[Finding]] = field(default_factory=dict)
    tries: Counter[_Fault] = field(default_factory=Counter)
    refused: dict[Offer, Words] = field(default_factory=dict)


def plan_fixes(
    workspace: Workspace,
    settings: Settings,
    scope: Scope = WHOLE,
    *,
    unsafe: bool = False,
    baseline: Baseline | None = None,
    obstacle: Obstacle = lambda file: None,
    progress: Progress | None = None,
) -> Plan:
    """Work out the new content of every file, and write none. Raises `DoclintError`."""
    # A cache of its own lets each round check only what the last one changed, and keeps text
    # that may never be saved out of the user's cache.
    with TemporaryDirectory(prefix="doclint-") as folder:
        cached = replace(settings, cache_dir=Path(folder))

        def check(trees: Workspace) -> Report:
            report = run_on(trees, cached, scope, progress=progress)
            if report.failures:
                raise DoclintError("\n".join(report.failures))
            return report if baseline is None else apply_baseline(report, baseline)

        return _Planner(workspace, settings, check, unsafe, obstacle).plan()


class _Planner:
    def __init__(
        self,
        workspace: Workspace,
        settings: Settings,
        check: Callable[[Workspace], Report],
        unsafe: bool,
        obstacle: Obstacle,
    ) -> None:
        self._workspace = workspace
        self._settings = settings
        self._check = check
        self._unsafe = unsafe
        self._obstacle = obstacle
        preset = preset_of(settings)
        files: list[File] = [("en", path) for path in module_paths(workspace.source)]
        files += [("zh", path) for path in page_paths(workspace.docs, preset)]
        self._originals = snapshot(workspace, files)
        self._first = check(overlaid(workspace, self._originals))
        self._sharing = Sharing(self._first, settings, preset)
        self._futile: set[_Fault] = set()

    def plan(self) -> Plan:
        """A fix that never settles is struck out, and all starts afresh without it."""
        first = report = self._first
        attempt = _Attempt()
        for _ in range(_MAX_ROUNDS):
            skipped: list[Skipped] = []
            tasks = self._tasks(report, attempt, skipped)
            if not tasks:
                return Plan(self._changes(attempt), tuple(dict.fromkeys(skipped)), first, report)
            offered = {_fault(task.file, offer.finding) for task in tasks for offer in task.offers}
            if futile := {fault for fault in offered if attempt.tries[fault] >= _MAX_TRIES}:
                self._futile |= futile
                attempt, report = _Attempt(), first
            elif self._edit(tasks, attempt):
                report = self._check(overlaid(self._workspace, self._originals | attempt.drafts))
        raise DoclintError(f"the fixes do not settle in {_MAX_ROUNDS} rounds; nothing is changed")

    def _tasks(self, report: Report, attempt: _Attempt, skipped: list[Skipped]) -> list[Task]:
        offers: dict[File, list[Offer]] = {}
        for file, offer in self._offers(report):
            fault = _fault(file, offer.finding)
            if reason := self._obstacle(file):
                skipped.append(Skipped(file, reason))
            elif reason := (
                (_FUTILE if fault in self._futile else None)
                or attempt.refused.get(offer)
                or self._sharing.objection(offer.finding, file)
            ):
                skipped.append(Skipped(file, reason, offer.finding))
            else:
                offers.setdefault(file, []).append(offer)
        return [Task(file, report.workspace.data(*file), offers[file]) for file in sorted(offers)]

    def _offers(self, report: Report) -> Iterator[tuple[File, Offer]]:
        for finding in report.findings:
            fix = finding.fix
            if fix and (fix.safe or self._unsafe) and finding.reaches(self._settings.min_severity):
                edits: dict[File, list[Edit]] = {}
                for edit in fix.edits:
                    edits.setdefault((edit.span.side, edit.span.path), []).append(edit)
                yield from ((file, Offer(finding, tuple(own))) for file, own in edits.items())

    def _edit(self, tasks: list[Task], attempt: _Attempt) -> bool:
        """Make one round of edits, and say whether any file changed."""
        changed = False
        results = {done.file: done for done in spread(edit_file, tasks, self._settings.jobs)}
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

    def _changes(self, attempt: _Attempt) -> tuple[Change, ...]:
        return tuple(
            Change(file, self._originals[file], data, tuple(attempt.mended[file]))
            for file, data in sorted(attempt.drafts.items())
            if data != self._originals[file]
        )
