"""Taking the mark off a model's draft, once a person has accepted it."""

from __future__ import annotations

import re
from collections.abc import Iterable

from doclint.config.dialect import marks_of
from doclint.editing.saving import save
from doclint.editing.single import verified_changes
from doclint.editing.splices import Refusal
from doclint.editing.verifying import MadeFix
from doclint.history.project import Project
from doclint.model.doc import walk
from doclint.model.errors import DoclintError
from doclint.model.finding import Edit, Finding
from doclint.model.pair import Pair
from doclint.model.preset import Preset
from doclint.model.report import Api


def draft_mark_edits(pair: Pair, where: str | None, preset: Preset) -> list[Edit]:
    """The edits that take the marks off one place of an API, or off all."""
    mark = re.compile(rf"{re.escape(marks_of(preset).draft)} ?")
    return [
        Edit(block.text.span(*found.span()), "")
        for doc in (pair.en, pair.zh)
        for passage in doc.passages()
        if where in (None, passage.where)
        for block in walk(passage.blocks)
        if block.kind == "paragraph"
        for found in mark.finditer(block.text.value)
    ]


def remove_draft_marks(project: Project, places: Iterable[tuple[Api, Finding, str | None]]) -> bool:
    """Write the files without the marks, and say whether there were any. Raises `DoclintError`."""
    fixes = [
        MadeFix(finding, tuple(edits))
        for api, finding, where in places
        if (pair := project.pair(api)) and (edits := draft_mark_edits(pair, where, project.preset))
    ]
    try:
        for change in verified_changes(project, fixes):
            if reason := save(project.workspace, project.settings.access, change):
                raise Refusal(*(f"{change.file[1]}: {it}" for it in reason))
    except Refusal as refusal:
        raise DoclintError(
            f"cannot take the draft's mark out: {refusal.reason.en}",
            f"无法删去草稿标记：{refusal.reason.zh}",
        ) from None
    if fixes:
        project.refresh()
    return bool(fixes)
