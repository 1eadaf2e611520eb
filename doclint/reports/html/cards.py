"""What stands on a finding's card: places, quoted lines, the suggested edit, a review comment."""

from __future__ import annotations

from collections.abc import Sequence
from textwrap import dedent
from typing import NamedTuple

from markupsafe import Markup

from doclint.model.files import CheckedFiles
from doclint.model.finding import Finding, Language, Words
from doclint.model.text import Span
from doclint.reports.edits import Hunk, hunks
from doclint.reports.html.inline import Highlight, marked_up
from doclint.reports.html.links import FileLink, FileLinker
from doclint.reports.html.subjects import ShownFinding
from doclint.reports.markdown_text import code, code_block, prose
from doclint.reports.wording import subject

_MAX_QUOTED_LINES = 6


class Quote(NamedTuple):
    link: FileLink
    lines: str


class ShownEdit(NamedTuple):
    """A hunk, with the characters that differ marked."""

    before: Markup
    after: Markup


class Card(NamedTuple):
    shown: ShownFinding
    links: list[FileLink]
    quotes: list[Quote]
    changes: list[ShownEdit]
    comment: Words


def card(
    shown: ShownFinding, off_view: Sequence[Span], workspace: CheckedFiles, linker: FileLinker
) -> Card:
    """`off_view` are the finding's places that the two columns do not show, so the card does."""
    finding = shown.finding
    links = list(dict.fromkeys(map(linker.link, finding.locations)))
    quotes = [Quote(linker.link(span), _lines(span, workspace)) for span in off_view]
    edits = _joined(hunks(finding.fix, workspace)) if finding.fix else []
    comment = Words(*(_comment(finding, links[0], edits, language) for language in ("en", "zh")))
    return Card(shown, links, [q for q in quotes if q.lines], list(map(_change, edits)), comment)


def _lines(span: Span, workspace: CheckedFiles) -> str:
    last = min(span.end_line, span.line + _MAX_QUOTED_LINES - 1)
    lines = workspace.lines(span.tree, span.path)[span.line - 1 : last]
    return dedent("\n".join(lines)).rstrip() + ("\n…" if last < span.end_line else "")


def _joined(edits: Sequence[Hunk]) -> list[Hunk]:
    """Hunks on neighbouring lines as one, so that a reordered list reads as a list."""
    joined: list[Hunk] = []
    for hunk in edits:
        last = joined[-1] if joined else None
        if last and (last.path, last.line + len(last.before)) == (hunk.path, hunk.line):
            before, after = last.before + hunk.before, last.after + hunk.after
            joined[-1] = last._replace(before=before, after=after)
        else:
            joined.append(hunk)
    return joined


def _change(hunk: Hunk) -> ShownEdit:
    lines = dedent("\n".join((*hunk.before, *hunk.after))).split("\n")
    before, after = "\n".join(lines[: len(hunk.before)]), "\n".join(lines[len(hunk.before) :])
    start = _shared_start(before, after)
    end = _shared_start(before[start:][::-1], after[start:][::-1])
    return ShownEdit(
        *(marked_up(t, marks=[Highlight(start, len(t) - end, "")]) for t in (before, after))
    )


def _shared_start(one: str, other: str) -> int:
    differing = (i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _comment(finding: Finding, link: FileLink, edits: Sequence[Hunk], language: Language) -> str:
    """Markdown, to paste into a pull request."""
    said = finding.localized(language)
    about = " · ".join(code(part) for part in (subject(finding), link.label, finding.rule) if part)
    diffs = [
        code_block([*(f"-{x}" for x in hunk.before), *(f"+{x}" for x in hunk.after)], "diff")
        for hunk in edits
    ]
    return "\n\n".join(filter(None, [about, prose(said.message), prose(said.advice), *diffs]))
