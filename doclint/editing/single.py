"""One finding's fix or draft, for an editor."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from doclint.editing.drafts.findings import api_of, draft_edits, may_have_draft
from doclint.editing.edited_files import edited_file, task_for
from doclint.editing.saving import FileChange, is_foreign
from doclint.editing.splices import Refusal
from doclint.editing.verifying import Draft, MadeFix, objection_to
from doclint.files.decoding import decode
from doclint.history.project import Project
from doclint.model.finding import Edit, Finding, Fix
from doclint.model.report import Report
from doclint.model.text import File


def verified_changes(project: Project, fixes: Sequence[MadeFix]) -> list[FileChange]:
    """The files with all these edits, under the guards of `doclint fix`. Raises `Refusal`."""
    edits: dict[File, list[Edit]] = {}
    for edit in (edit for fix in fixes for edit in fix.edits):
        edits.setdefault(edit.span.file, []).append(edit)
    before = {file: project.workspace.data(*file) for file in edits}
    after = {file: edited_file(task_for(project, file), edits[file]) for file in edits}
    if reason := after and objection_to(project, after, *fixes):
        raise Refusal(*reason)
    return [FileChange(file, before[file], after[file]) for file in edits]


def edited_texts(project: Project, finding: Finding, fix: Fix) -> dict[File, str]:
    """The new text of each file that may be edited; nothing if the fix is refused."""
    settings = project.settings
    edits = tuple(
        edit
        for edit in fix.edits
        if settings.side in (None, edit.span.side)
        and not is_foreign(project.workspace, settings.access, edit.span.file)
    )
    try:
        changes = verified_changes(project, [MadeFix(replace(finding, fix=fix), edits)])
    except Refusal:
        return {}
    return {it.file: decode(it.file[1], it.after).text for it in changes}


def draft_fix(project: Project, report: Report, finding: Finding) -> Fix | None:
    """What the finding's side lacks, in the project's own words or as the marked original."""
    namesakes = [api for api in report.apis if api.name == finding.api]
    api = api_of(finding, namesakes) if may_have_draft(finding) else None
    pair = project.pair(api) if api else None
    edits = draft_edits(project, finding, pair) if pair else []
    return Draft(tuple(edits), safe=False) if edits else None
