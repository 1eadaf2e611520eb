"""The one step behind every edit: read the edited files again, and compare with what was."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from doclint.commands.fix.heirs import Heirs
from doclint.commands.fix.outline import Outline, PlacedEdit, damage, renamed_places
from doclint.config.settings import Scope
from doclint.engine.baseline import Baseline
from doclint.engine.baseline.identity import match
from doclint.engine.pool import parallel_map
from doclint.engine.project import Project
from doclint.engine.record import places_of
from doclint.model.finding import Edit, Finding, Words
from doclint.model.report import Api, Report
from doclint.model.text import SIDES, File, Span

MARK_RULES = ("untranslated", "unreviewed-draft")
"""The rules that report the mark of a placeholder or draft, which is no fault of that edit."""


class MadeFix(NamedTuple):
    finding: Finding
    edits: tuple[Edit, ...]


Objections = dict[Finding, Words]
_Declared = tuple[str, str, int]
"""An API's page, its name, and how many declarations of that name stand before it there."""


class Verifier:
    """Follows a project through rounds of edits. It heeds all APIs and rules, selected or not."""

    def __init__(self, project: Project) -> None:
        self._start = project.unselected()
        self._now = self._start.branch()
        self._contents: dict[File, bytes] = {}
        self._heirs = Heirs(self._start)
        self.restart()

    def restart(self) -> None:
        """Forget the edits."""
        self._now.edit({file: self._start.workspace.data(*file) for file in self._contents})
        self._contents = {}
        self._made: list[MadeFix] = []
        self._serving: dict[str, list[MadeFix]] = defaultdict(list)
        self._renamed: dict[tuple[str, str], str] = {}

    def damaged_texts(self, contents: Mapping[File, bytes], made: Sequence[MadeFix]) -> Objections:
        """Take in one round, and object to the fixes that change more than they name."""
        before, scope = self._now.branch(), Scope(changed=frozenset(contents))
        old = self._now.check(scope, baseline=False)
        self._now.edit(contents)
        self._contents |= contents
        self._made += made
        by_file: dict[File, list[MadeFix]] = defaultdict(list)
        for fix in made:
            for file in {edit.span.file for edit in fix.edits}:
                by_file[file].append(fix)
        touched = list(_touched(old, self._now.check(scope, baseline=False), by_file))
        outlines = _outlines(self._now, touched)
        objections: Objections = {
            fix.finding: reason
            for fix in made
            if any(edit.span.tree == "source" for edit in fix.edits)
            if (reason := self._heirs.objection(fix.finding))
        }
        for key, outline in _outlines(before, touched).items():
            name, spans = key[1], list(outline.spans())
            spans += [span for api in touched if api.name == name for span in api.extents]
            near = {fix: None for span in spans for fix in by_file.get(span.file, ())}
            serving = [fix for fix in near if _lies_in(fix, spans)] or list(near)
            self._serving[name] += serving
            after = outlines.get(key, Outline())
            for gone, come in renamed_places(outline, after).items():
                self._renamed[name, gone.where] = come.where
            edits = [PlacedEdit(edit, fix.finding.where) for fix in serving for edit in fix.edits]
            for where, reason in list(damage(outline, after, edits))[:1]:
                objections |= dict.fromkeys(_likeliest(serving, where, "params"), reason)
        return objections

    def new_faults(self) -> Objections:
        """Object to the fixes, of all rounds, after which an API or a page has a new finding."""
        scope = Scope(changed=frozenset(self._contents))
        objections: Objections = {}
        for finding in self._new_findings(self._now, scope):
            subject = finding.api or finding.locations[0].path
            reason = Words(
                f"{subject} would get a new finding, {finding.rule}: {finding.message}",
                f"{subject} 会出现新的问题 {finding.rule}：{finding.message_zh}",
            )
            suspects = self._serving.get(finding.api) or self._fixes_behind(finding, scope)
            objections |= dict.fromkeys(_likeliest(suspects, finding.where, finding.kind), reason)
        return objections

    def _new_findings(self, project: Project, scope: Scope) -> list[Finding]:
        after = project.check(scope, baseline=False)
        before = self._start.check(scope, baseline=False)
        # An edit can make a page depend on a file: compare like with like.
        if further := {api.name for api in after.apis} - {api.name for api in before.apis}:
            more = self._start.check(Scope(apis=tuple(sorted(further))), baseline=False)
            before = replace(
                before, findings=(*before.findings, *more.findings), apis=(*before.apis, *more.apis)
            )
        old = [self._under_new_name(finding) for finding in before.findings]
        is_known, _ = match(after.findings, Baseline.of([*before.findings, *old]).counts)
        # The faults of a text that only now pairs were there before.
        unpaired = {api.name for api in after.apis if api.page} - {
            api.name for api in before.apis if api.page
        }
        return [
            finding
            for finding, known in zip(after.findings, is_known, strict=True)
            if not known and finding.reaches("warning")
            if finding.rule not in MARK_RULES and finding.api not in unpaired
        ]

    def _under_new_name(self, finding: Finding) -> Finding:
        return replace(
            finding, where=self._renamed.get((finding.api, finding.where), finding.where)
        )

    def _fixes_behind(self, finding: Finding, scope: Scope) -> list[MadeFix]:
        """Those of the file that brings a finding about, which is sought by halving the files."""
        own = finding.locations[0].file
        files = [own] if own in self._contents else sorted(self._contents)
        while len(files) > 1:
            half, trial = files[: len(files) // 2], self._start.branch()
            trial.edit({file: self._contents[file] for file in half})
            found = self._new_findings(trial, Scope(changed=frozenset([own])))
            is_there = any((it.api, it.rule) == (finding.api, finding.rule) for it in found)
            files = half if is_there else files[len(half) :]
        return [fix for fix in self._made if any(it.span.file in files for it in fix.edits)]


def objection_to(project: Project, contents: Mapping[File, bytes], *made: MadeFix) -> Words | None:
    """Why files must not get these contents, if there is a reason."""
    verifier = Verifier(project)
    return next(
        iter((verifier.damaged_texts(contents, made) or verifier.new_faults()).values()), None
    )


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


def _outlines(project: Project, apis: Iterable[Api]) -> dict[_Declared, Outline]:
    pages: dict[str, set[str]] = defaultdict(set)
    for api in apis:
        pages[api.page or ""].add(api.name)
    found = parallel_map(partial(_outlines_on, project), list(pages.items()), project.settings.jobs)
    return {key: outline for outlines in found for key, outline in outlines.items()}


def _outlines_on(project: Project, page: tuple[str, set[str]]) -> dict[_Declared, Outline]:
    outlines: dict[_Declared, Outline] = {}
    for pair in project.pairs_on(*page):
        earlier = sum(name == pair.name for _, name, _ in outlines)
        outlines[page[0], pair.name, earlier] = Outline.of(pair, project.workspace, project.preset)
    return outlines


def _likeliest(suspects: Sequence[MadeFix], where: str, kind: str) -> list[Finding]:
    """If the harm stays without these, the next trial blames others."""

    def likeness(fix: MadeFix) -> tuple[bool, bool, bool]:
        spans_lines = any("\n" in text or span.line != span.end_line for span, text in fix.edits)
        is_here = fix.finding.where in (where, "parameters")
        return fix.finding.kind == kind, is_here, spans_lines

    best = max(map(likeness, suspects), default=None)
    return [fix.finding for fix in suspects if likeness(fix) == best]
