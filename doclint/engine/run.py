"""A whole run, from settings to a report."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from doclint.config.selectors import selected_rules
from doclint.config.settings import Scope, Settings
from doclint.engine.baseline import Baseline, apply_baseline
from doclint.engine.check_run import CheckRun, Progress
from doclint.engine.faults import INTERNAL_ERROR
from doclint.engine.policy.apply import apply_policy
from doclint.engine.project import open_workspace, preset_of
from doclint.engine.selection import Selection, changed_files, files_under
from doclint.files.workspace import Workspace
from doclint.model.finding import Finding
from doclint.model.report import Report

WHOLE = Scope()


def run(
    settings: Settings,
    scope: Scope = WHOLE,
    *,
    keep_pairs: bool = False,
    progress: Progress | None = None,
) -> Report:
    """Check a project. The baseline is not applied. Raises `DoclintError`."""
    workspace = open_workspace(settings)
    return run_on(workspace, settings, scope, keep_pairs=keep_pairs, progress=progress)


def run_on(
    workspace: Workspace,
    settings: Settings,
    scope: Scope = WHOLE,
    *,
    keep_pairs: bool = False,
    progress: Progress | None = None,
) -> Report:
    """Like `run`, on trees that are open already."""
    files = None if scope.files is None else files_under(workspace, scope.files)
    before = _earlier_workspace(settings, scope)
    if before:
        changed = changed_files(before, workspace)
        files = changed if files is None else files & changed
    preset, rules = preset_of(settings), selected_rules(settings)

    def report_on(trees: Workspace, selection: Selection, *, today: bool) -> Report:
        names = [rule.name for rule in rules]
        survey = CheckRun(trees, settings, preset, names, selection, keep_pairs and today)
        survey.perform(progress)
        if today:
            survey.store.save()
        report = replace(_assemble(survey), rules=rules, partial=bool(scope) or settings.narrowed)
        report = apply_policy(report, settings, preset)
        return replace(report, findings=tuple(sorted(report.findings, key=_reading_order)))

    if before is None:
        return report_on(workspace, Selection(files, scope.apis), today=True)
    old = report_on(before, Selection(files, scope.apis), today=False)
    formerly = frozenset(api.name for api in old.apis)
    new = report_on(workspace, Selection(files, scope.apis, formerly), today=True)
    return replace(apply_baseline(new, Baseline.of(old.findings)), mended=())


def _earlier_workspace(settings: Settings, scope: Scope) -> Workspace | None:
    if scope.since is None and scope.docs_since is None:
        return None
    from doclint.engine.revisions import workspace_at

    return workspace_at(settings, scope.since, scope.docs_since or scope.since)


def _assemble(survey: CheckRun) -> Report:
    outcomes = sorted(survey.outcomes, key=lambda o: (o.api.name, o.api.page or ""))
    pages = sorted(survey.selected_pages(), key=lambda page: page.path)
    findings = [
        *survey.module_faults(),
        *(fault for page in pages for fault in page.faults),
        *(finding for outcome in outcomes for finding in outcome.findings),
    ]
    crashes = {
        f.key: f"{f.message}, at {f.api or f.locations[0].path}"
        for f in findings[::-1]
        if f.rule == INTERNAL_ERROR
    }
    return Report(
        findings=tuple(dict.fromkeys(findings)),
        apis=tuple(outcome.api for outcome in outcomes),
        workspace=survey.workspace,
        pages=tuple(page.status for page in pages),
        pairs=tuple(outcome.pair for outcome in outcomes if outcome.pair),
        notices=tuple(
            f"{link} is a link to a folder, and links are not followed; to have that folder "
            "checked, name it with --source or --docs"
            for link in survey.linked_folders()
        ),
        failures=(*sorted(crashes.values()), *_why_nothing_was_checked(survey)),
    )


def _reading_order(finding: Finding) -> tuple[object, ...]:
    return finding.api, finding.locations[0], finding.rule, finding.where, finding.message


def _why_nothing_was_checked(survey: CheckRun) -> Iterator[str]:
    """A run that looked at nothing must not pass. Changed files may well affect no API, though."""
    apis = [outcome.api for outcome in survey.outcomes]
    if not survey.module_paths:
        yield "nothing was paired: the source holds no Python file"
    elif not survey.page_paths:
        yield "nothing was paired: the docs folder holds no page"
    elif survey.selection.files is not None:
        return
    elif survey.selection.apis:
        met = {pattern for api in apis for pattern in survey.selection.patterns_for(api.name)}
        yield from (f"no API matches {p!r}" for p in survey.selection.apis if p not in met)
    elif not any(api.status == "paired" for api in apis):
        yield f"nothing was paired: {_mismatch(survey)}"


def _mismatch(survey: CheckRun) -> str:
    declared = sorted({name.partition(".")[0] for page in survey.pages for name in page.names})
    present = sorted({path.partition("/")[0].removesuffix(".py") for path in survey.module_paths})
    if not declared:
        return "no page declares an API with a directive such as `.. py:function::`"
    if set(declared) & set(present):
        return "no API on the pages has a definition in the source that can be read"
    return (
        f"the pages are about {', '.join(declared[:5])}, "
        f"but the source holds {', '.join(present[:5])}"
    )
