"""The one step behind every edit: read the edited files again, and compare with what was."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from doclint.compare.changes.statements import places_of
from doclint.editing.edited_files import identity
from doclint.editing.heirs import Heirs
from doclint.editing.outline import Outline, PlacedEdit, damage, renamed_places
from doclint.engine.pool import parallel_map
from doclint.history.matching import match
from doclint.history.project import Project
from doclint.history.snapshot import Snapshot
from doclint.model.finding import Edit, Finding, Fix, Words
from doclint.model.report import Api, Report
from doclint.model.text import SIDES, File, Span

MARK_RULES = ("untranslated", "unreviewed-draft")
"""The rules that report the mark of a placeholder or draft, which is no fault of that edit."""


class Draft(Fix):
    """A fix that writes what one language lacks."""


class MadeFix(NamedTuple):
    finding: Finding
    edits: tuple[Edit, ...]


class Objection(NamedTuple):
    """One or more of the fixes do harm."""

    fixes: tuple[MadeFix, ...]
    reason: Words


_Declared = tuple[str, str, int]
"""An API's page, its name, and how many declarations of that name stand before it there."""

_KnownOutlines = dict[object, dict[_Declared, Outline]]
"""By all that they were read from, since most of a round is tried more than once."""

_FUTILE = Words("the edit does not make the finding go away", "修改后问题依然存在")
_FUTILE_DRAFT = Words(
    "with the draft the two texts would still not agree", "加入草稿后两种语言仍不一致"
)


class Verifier:
    """Judges edits to a project as it is by then. It heeds all APIs and rules, selected or not."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._heirs = Heirs(project.branch())
        self._outlines: _KnownOutlines = {}

    def objections(
        self, contents: Mapping[File, bytes], made: Sequence[MadeFix]
    ) -> list[Objection]:
        """`made` are the fixes that give the files these contents."""
        before = self._project.branch(replace(self._project.settings, select=(), side=None))
        trial = _Trial(before, contents, made)
        inherited = (
            Objection((fix,), reason)
            for fix in made
            if any(edit.span.tree == "source" for edit in fix.edits)
            if (reason := self._heirs.objection(fix.finding))
        )
        return [
            *inherited,
            *trial.damaged_texts(self._outlines),
            *trial.new_faults(),
            *trial.futile_fixes(),
        ]


class _Trial:
    def __init__(
        self, before: Project, contents: Mapping[File, bytes], made: Sequence[MadeFix]
    ) -> None:
        self._before, self._after = before, before.branch()
        self._after.edit(contents)
        self._contents, self._made = contents, made
        self._old, self._new = self._after.compare_with(before, contents)
        self._by_file: dict[File, list[MadeFix]] = defaultdict(list)
        for fix in made:
            for file in {edit.span.file for edit in fix.edits}:
                self._by_file[file].append(fix)
        self._serving: dict[str, list[MadeFix]] = defaultdict(list)
        self._renamed: dict[tuple[str, str], str] = {}

    def damaged_texts(self, known: _KnownOutlines) -> Iterator[Objection]:
        """Only the parts that the fixes name may differ."""
        touched = list(_touched(self._old, self._new, self._by_file))
        extents: dict[str, list[Span]] = defaultdict(list)
        for api in touched:
            extents[api.name] += api.extents
        before, after = _outlines([self._before, self._after], touched, known)
        for key, old in before.items():
            name, new = key[1], after.get(key, Outline())
            spans = [*old.spans(), *extents[name]]
            near = {
                fix: None
                for file in {it.file for it in spans}
                for fix in self._by_file.get(file, ())
            }
            serving = [fix for fix in near if _lies_in(fix, spans)] or list(near)
            self._serving[name] += serving
            for gone, come in renamed_places(old, new).items():
                self._renamed[name, gone.where] = come.where
            edits = [PlacedEdit(edit, fix.finding.where) for fix in serving for edit in fix.edits]
            if reason := damage(old, new, edits):
                yield Objection(tuple(serving or self._made), reason)

    def new_faults(self) -> Iterator[Objection]:
        """No API or page may get a finding that the gate would call new."""
        for finding in self._new_findings(self._old, self._new):
            subject = finding.api or finding.locations[0].path
            reason = Words(
                f"{subject} would get a new finding, {finding.rule}: {finding.message}",
                f"{subject} 会出现新的问题 {finding.rule}：{finding.message_zh}",
            )
            yield Objection(tuple(self._serving.get(finding.api) or self._behind(finding)), reason)

    def futile_fixes(self) -> Iterator[Objection]:
        """A fix may mend its finding in one language only. A draft must end it."""
        old, new = (Counter(map(_wording, it.findings)) for it in (self._old, self._new))
        left = set(map(identity, self._new.findings))
        for fix in (it for it in self._made if it.finding.rule not in MARK_RULES):
            if isinstance(fix.finding.fix, Draft) and identity(fix.finding) in left:
                yield Objection((fix,), _FUTILE_DRAFT)
            elif new[_wording(fix.finding)] >= max(old[_wording(fix.finding)], 1):
                yield Objection((fix,), _FUTILE)

    def _new_findings(self, old: Report, new: Report) -> list[Finding]:
        renamed = [
            replace(it, where=self._renamed[it.api, it.where])
            for it in old.findings
            if (it.api, it.where) in self._renamed
        ]
        is_known, _ = match(new.findings, Snapshot.of([*old.findings, *renamed]).faults)
        mildest = self._before.settings.min_severity
        # The faults of a text that only now pairs were there before.
        found = {api.name for api in new.apis if api.page} - {it.name for it in old.apis if it.page}
        return [
            finding
            for finding, known in zip(new.findings, is_known, strict=True)
            if not known
            and (finding.reaches("warning") or (finding.fix and finding.reaches(mildest)))
            if finding.rule not in MARK_RULES and finding.api not in found
        ]

    def _behind(self, finding: Finding) -> list[MadeFix]:
        """The fixes of the file that brings a finding about, which is sought by halving."""
        own = finding.locations[0].file
        files = [own] if own in self._contents else sorted(self._contents)
        while len(files) > 1:
            half, trial = files[: len(files) // 2], self._before.branch()
            trial.edit({file: self._contents[file] for file in half})
            found = self._new_findings(*trial.compare_with(self._before, half))
            is_there = any((it.api, it.rule) == (finding.api, finding.rule) for it in found)
            files = half if is_there else files[len(half) :]
        return self._by_file[files[0]]


def objection_to(project: Project, contents: Mapping[File, bytes], *made: MadeFix) -> Words | None:
    """Why files must not get these contents, if there is a reason."""
    return next((it.reason for it in Verifier(project).objections(contents, made)), None)


def _wording(finding: Finding) -> object:
    return identity(finding), finding.side, finding.message_zh, len(finding.locations)


def _touched(old: Report, new: Report, by_file: Mapping[File, list[MadeFix]]) -> Iterator[Api]:
    """The APIs in whose lines an edit lies, or whose texts have changed."""
    today = {(api.name, api.page): api for api in new.apis}
    for api in old.apis:
        after = today.get((api.name, api.page))
        near = (fix for span in api.extents for fix in by_file.get(span.file, ()))
        if api.page and (
            after is None
            or any(_lies_in(fix, api.extents) for fix in near)
            or (api.texts != after.texts and _said(api) != _said(after))
        ):
            yield api


def _said(api: Api) -> dict[str, list[str]]:
    return {where: [place.text(side) for side in SIDES] for where, place in places_of(api).items()}


def _lies_in(fix: MadeFix, spans: Collection[Span]) -> bool:
    return any(
        span.path == it.path and span.line <= it.end_line and it.line <= span.end_line
        for it, _ in fix.edits
        for span in spans
    )


def _outlines(
    states: Sequence[Project], apis: Iterable[Api], known: _KnownOutlines
) -> list[dict[_Declared, Outline]]:
    pages: dict[str, set[str]] = defaultdict(set)
    for api in apis:
        pages[api.page or ""].add(api.name)
    tasks = [
        (at, path, sorted(names)) for path, names in pages.items() for at in range(len(states))
    ]
    keys = [
        (states[at].answers.stamp(f"page:{path}"), *map(states[at].locate, names))
        for at, path, names in tasks
    ]
    new = {key: task for key, task in zip(keys, tasks, strict=True) if key not in known}
    read = parallel_map(partial(_outlines_on, states), list(new.values()), states[0].settings.jobs)
    known.update(zip(new, read, strict=True))
    found: list[dict[_Declared, Outline]] = [{} for _ in states]
    for key, (at, _, _) in zip(keys, tasks, strict=True):
        found[at] |= known[key]
    return found


def _outlines_on(
    states: Sequence[Project], task: tuple[int, str, list[str]]
) -> dict[_Declared, Outline]:
    at, path, names = task
    project, outlines, seen = states[at], {}, Counter[str]()
    for pair in project.pairs_on(path, set(names)):
        outlines[path, pair.name, seen[pair.name]] = Outline.of(
            pair, project.workspace, project.preset
        )
        seen[pair.name] += 1
    return outlines
