"""A fix as whole lines before and after, which is how reports show it."""

from collections.abc import Iterator
from typing import NamedTuple

from doclint.model.files import CheckedFiles
from doclint.model.finding import Edit, Fix
from doclint.model.text import TreeName


class Hunk(NamedTuple):
    """The lines `before`, from `line` on, become the lines `after`."""

    tree: TreeName
    path: str
    line: int
    before: tuple[str, ...]
    after: tuple[str, ...]


def hunks(fix: Fix, workspace: CheckedFiles) -> list[Hunk]:
    """One hunk for each run of edits that share a line."""
    return [hunk for edits in _runs(fix) if (hunk := _hunk(edits, workspace))]


def _runs(fix: Fix) -> Iterator[list[Edit]]:
    """In the order of the file, whatever their language. Both may edit a field that they share."""
    run: list[Edit] = []
    edits = {(edit.span[1:], edit.text): edit for edit in fix.edits}
    for edit in sorted(edits.values(), key=lambda edit: edit.span[1:]):
        if run and (edit.span.file != run[-1].span.file or edit.span.line > run[-1].span.end_line):
            yield run
            run = []
        run.append(edit)
    if run:
        yield run


def _hunk(edits: list[Edit], workspace: CheckedFiles) -> Hunk | None:
    first = edits[0].span
    before = workspace.lines(first.tree, first.path)[first.line - 1 : edits[-1].span.end_line]
    if len(before) <= edits[-1].span.end_line - first.line:
        return None
    after = list(before)
    for span, text in reversed(edits):
        top, bottom = span.line - first.line, span.end_line - first.line
        edited = after[top][: span.column - 1] + text + after[bottom][span.end_column - 1 :]
        after[top : bottom + 1] = edited.split("\n")
    return Hunk(first.tree, first.path, first.line, tuple(before), tuple(after))
