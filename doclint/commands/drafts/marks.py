"""Taking the mark off a model's draft, once a person has accepted it."""

from __future__ import annotations

import re
from collections.abc import Iterable

from doclint.commands.fix.editing import edited_file
from doclint.commands.fix.saving import FileChange, save
from doclint.commands.fix.splices import Refusal
from doclint.config.dialect import marks_of
from doclint.engine.project import Project
from doclint.model.doc import walk
from doclint.model.errors import DoclintError
from doclint.model.finding import Edit
from doclint.model.pair import Pair
from doclint.model.preset import Preset
from doclint.model.report import Api
from doclint.model.text import File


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


def remove_draft_marks(project: Project, places: Iterable[tuple[Api, str | None]]) -> int:
    """Write the files without the marks, and say how many there were. Raises `DoclintError`."""
    edits: dict[File, list[Edit]] = {}
    for api, where in places:
        pair = project.pair(api)
        for edit in draft_mark_edits(pair, where, project.preset) if pair else ():
            edits.setdefault(edit.span.file, []).append(edit)
    for file, own in edits.items():
        before = project.workspace.data(*file)
        try:
            reason = save(
                project.workspace, FileChange(file, before, edited_file(file, before, own))
            )
        except Refusal as refusal:
            reason = refusal.reason
        if reason:
            path = project.workspace.shown_path(*file)
            raise DoclintError(
                f"cannot take the draft's mark out of {path}: {reason.en}",
                f"无法删去 {path} 中的草稿标记：{reason.zh}",
            )
    if edits:
        project.refresh()
    return sum(len(set(own)) for own in edits.values())
