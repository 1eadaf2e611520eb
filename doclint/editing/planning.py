"""Checking and editing in memory, round after round, until there is nothing left to mend."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from doclint.config.settings import Scope
from doclint.editing.edited_files import Edited, EditTask, OfferedFix, edit_file, identity, task_for
from doclint.editing.saving import FileChange
from doclint.editing.verifying import MadeFix, Objection, Verifier
from doclint.engine.pool import parallel_map
from doclint.history.project import WHOLE, Project
from doclint.model.errors import DoclintError, joined
from doclint.model.finding import Edit, Finding, Words
from doclint.model.listener import Progress
from doclint.model.report import Report
from doclint.model.text import File

if TYPE_CHECKING:
    from doclint.editing.drafts.offers import DraftOffers

_MAX_ROUNDS = 200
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
    planner.settle(planner.first, None)
    if drafts:
        planner.settle(planner.check(scope), drafts)
    return planner.plan()


class _Planner:
    """Each round makes all the fixes on offer but those that the verifier objects to.

    Where it cannot tell which of several fixes did the harm, they are tried one to a round.
    """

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
        self._verifier = Verifier(project)
        self._changes: dict[File, FileChange] = {}
        self._skipped: dict[tuple[File, object], SkippedFix] = {}
        self._struck_out: dict[object, Words] = {}
        self._suspects: dict[object, set[int]] = defaultdict(set)
        """For a fix, the numbers of the objections that it shares with others."""
        self._objections = count()
        self.first = self.check(scope)

    def check(self, scope: Scope) -> Report:
        report = self._project.check(scope, progress=self._progress)
        if report.failures:
            raise DoclintError(joined(report.failures))
        return report

    def plan(self) -> FixPlan:
        changes = tuple(it for _, it in sorted(self._changes.items()) if it.before != it.after)
        made = {(it.file, identity(finding)) for it in changes for finding in it.mended}
        skipped = (it for key, it in self._skipped.items() if key not in made)
        return FixPlan(changes, tuple(skipped), self.first)

    def settle(self, first: Report, drafts: DraftOffers | None) -> None:
        """Edit until nothing is offered."""
        report = first
        for _ in range(_MAX_ROUNDS):
            findings = [it for it in report.findings if it.reaches(self._settings.min_severity)]
            offered = [it for it in findings if it.fix and (it.fix.safe or self._unsafe)]
            offered += drafts.offers(findings, report, first) if drafts else []
            offers = [it for finding in offered for it in self._offers(finding)]
            if not offers:
                return
            self._round(offers, drafts)
            report = self._check_again([offer.finding for _, offer in offers], report)
        raise DoclintError(
            f"the fixes do not settle in {_MAX_ROUNDS} rounds; nothing is changed",
            f"修复经过 {_MAX_ROUNDS} 轮仍未收敛，未作任何改动",
        )

    def _check_again(self, offered: Sequence[Finding], last: Report) -> Report:
        """Only the APIs, or else the pages, that had a fix can have a further one."""
        names = {api.name for api in last.apis}.intersection(it.api for it in offered)
        rest = {_unit_of(it): it.locations[0].file for it in offered if it.api not in names}
        scope = replace(self._scope, files=None, apis=(), pre_commit=False)
        reports = [self._project.check(replace(scope, apis=tuple(sorted(names))))] if names else []
        if rest:
            reports.append(self._project.check(replace(scope, changed=frozenset(rest.values()))))
        found = (it for report in reports for it in report.findings)
        wanted = [it for it in dict.fromkeys(found) if it.api in names or _unit_of(it) in rest]
        return replace(reports[0], findings=tuple(wanted))

    def _offers(self, finding: Finding) -> Iterator[tuple[File, OfferedFix]]:
        """Its edits to each file that may take them."""
        edits: dict[File, list[Edit]] = {}
        for edit in finding.fix.edits if finding.fix else ():
            if self._settings.side in (None, edit.span.side):
                edits.setdefault(edit.span.file, []).append(edit)
        for file, own in edits.items():
            if reason := self._obstacle(file):
                self._skipped[file, None] = SkippedFix(file, reason)
            elif reason := self._struck_out.get((identity(finding), file)):
                self._skipped[file, identity(finding)] = SkippedFix(file, reason, finding)
            else:
                yield file, OfferedFix(finding, tuple(own))

    def _round(self, offers: list[tuple[File, OfferedFix]], drafts: DraftOffers | None) -> None:
        """Try the offers, and again without those that are objected to, until the rest hold."""
        edited: dict[EditTask, Edited] = {}
        offers = self._one_of_each_suspect(offers)
        while offers:
            results = self._edit(offers, edited)
            made = _made_fixes(results, offers)
            contents = {it.file: it.data for it in results if it.taken}
            refusals = [(it.file, *refusal) for it in results for refusal in it.refused]
            for file, finding, reason in refusals:
                self._strike_out(finding, [file], reason, drafts)
            objections = [Objection((fix,), _INCOMPLETE) for fix in made if _is_torn(fix)]
            objections = objections or self._verifier.objections(contents, made)
            for fixes, reason in objections:
                self._object_to(fixes, reason, drafts)
            if not objections:
                self._keep(results)
                return
            dropped = {fix.finding for objection in objections for fix in objection.fixes}
            dropped.update(finding for _, finding, _ in refusals)
            offers = [it for it in offers if it[1].finding not in dropped]

    def _one_of_each_suspect(
        self, offers: list[tuple[File, OfferedFix]]
    ) -> list[tuple[File, OfferedFix]]:
        on_trial: dict[int, Finding] = {}
        return [
            (file, offer)
            for file, offer in offers
            if all(
                on_trial.setdefault(objection, offer.finding) == offer.finding
                for objection in self._suspects.get(identity(offer.finding), ())
            )
        ]

    def _edit(
        self, offers: list[tuple[File, OfferedFix]], edited: dict[EditTask, Edited]
    ) -> list[Edited]:
        by_file: dict[File, list[OfferedFix]] = defaultdict(list)
        for file, offer in offers:
            by_file[file].append(offer)
        tasks = [task_for(self._project, file, by_file[file]) for file in sorted(by_file)]
        new = [task for task in tasks if task not in edited]
        edited |= zip(new, parallel_map(edit_file, new, self._settings.jobs), strict=True)
        return [edited[task] for task in tasks]

    def _object_to(
        self, fixes: Sequence[MadeFix], reason: Words, drafts: DraftOffers | None
    ) -> None:
        """Findings with the very same edits count as one fix."""
        if (
            len({fix.edits for fix in fixes}) == 1
            or len({identity(it.finding) for it in fixes}) == 1
        ):
            for finding, edits in fixes:
                self._strike_out(finding, [edit.span.file for edit in edits], reason, drafts)
            return
        number = next(self._objections)
        for fix in fixes:
            self._suspects[identity(fix.finding)].add(number)

    def _strike_out(
        self, finding: Finding, files: Iterable[File], reason: Words, drafts: DraftOffers | None
    ) -> None:
        if not (drafts and drafts.reword(finding)):
            self._struck_out |= {(identity(finding), file): reason for file in files}

    def _keep(self, results: Sequence[Edited]) -> None:
        for file, data, taken in ((it.file, it.data, it.taken) for it in results if it.taken):
            unchanged = FileChange(file, self._project.workspace.data(*file), b"")
            change = self._changes.get(file, unchanged)
            self._changes[file] = change._replace(after=data, mended=(*change.mended, *taken))
        self._project.edit({it.file: it.data for it in results if it.taken})


def _is_torn(fix: MadeFix) -> bool:
    """Each language can be mended alone. Within one, a fix needs all its files."""
    sides = {edit.span.side for edit in fix.edits}
    wanted = fix.finding.fix.edits if fix.finding.fix else ()
    return any(edit.span.side in sides and edit not in fix.edits for edit in wanted)


def _unit_of(finding: Finding) -> str:
    return finding.api or finding.locations[0].path


def _made_fixes(results: Iterable[Edited], offers: list[tuple[File, OfferedFix]]) -> list[MadeFix]:
    taken = {(it.file, finding) for it in results for finding in it.taken}
    edits: dict[Finding, list[Edit]] = defaultdict(list)
    for file, offer in offers:
        if (file, offer.finding) in taken:
            edits[offer.finding] += offer.edits
    return [MadeFix(finding, tuple(own)) for finding, own in edits.items()]
