"""One finding's fix or draft, for an editor."""

from __future__ import annotations

from doclint.commands.drafts.findings import api_of, draft_edits, may_have_draft
from doclint.commands.fix.editing import edited_file
from doclint.commands.fix.sharing import SharedTexts
from doclint.commands.fix.splices import Refusal
from doclint.engine.project import Project
from doclint.files.decoding import decode
from doclint.model.finding import Edit, Finding, Fix
from doclint.model.report import Report
from doclint.model.text import File


def edited_texts(project: Project, report: Report, finding: Finding, fix: Fix) -> dict[File, str]:
    """The new text of each file, under the guards of `doclint fix`; nothing if one refuses."""
    workspace, shared = project.workspace, SharedTexts(project, report)
    edits: dict[File, list[Edit]] = {}
    for edit in fix.edits:
        is_editable = workspace.tree(edit.span.tree).is_editable(edit.span.path)
        if is_editable and project.settings.side in (None, edit.span.side):
            edits.setdefault(edit.span.file, []).append(edit)
    if any(shared.objection(finding, file) for file in edits):
        return {}
    try:
        edited = {file: edited_file(file, workspace.data(*file), edits[file]) for file in edits}
    except Refusal:
        return {}
    return {file: decode(file[1], data).text for file, data in edited.items()}


def draft_fix(project: Project, report: Report, finding: Finding) -> Fix | None:
    """What the finding's side lacks, in the project's own words or as the marked original."""
    namesakes = [api for api in report.apis if api.name == finding.api]
    api = api_of(finding, namesakes) if may_have_draft(finding) else None
    pair = project.pair(api) if api else None
    edits = draft_edits(project, finding, pair) if pair else []
    return Fix(tuple(edits), safe=False) if edits else None
