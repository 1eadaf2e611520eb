"""What stands on a finding's card: places, quoted lines, the suggested edit, a review comment."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from textwrap import dedent
from typing import NamedTuple

from markupsafe import Markup, escape

from doclint.model.files import CheckedFiles
from doclint.model.finding import Finding, TextChange, Words, can_accept
from doclint.model.shell import place_argument
from doclint.model.text import Span
from doclint.reports.edits import Hunk, hunks
from doclint.reports.html.inline import Highlight, marked_up
from doclint.reports.html.links import FileLink, FileLinker
from doclint.reports.html.subjects import ShownFinding
from doclint.reports.markdown_text import code, code_block, prose
from doclint.reports.wording import subject

_MAX_QUOTED_LINES = 6
_prose = lru_cache(maxsize=1024)(prose)
"""Most advice is the same for many findings."""


class Quote(NamedTuple):
    link: FileLink
    lines: Markup
    is_code: bool
    """Whether it is the code that settles the matter."""


class ShownEdit(NamedTuple):
    """A text before and after, with what differs marked."""

    before: Markup
    after: Markup


class Card(NamedTuple):
    shown: ShownFinding
    links: list[FileLink]
    quotes: list[Quote]
    stale: ShownEdit | None
    """The edit that the translation has not followed."""
    changes: list[ShownEdit]
    comment: Words
    accept: str | None
    """The argument of `doclint accept` that ends the finding, quoted for a shell."""


def card(
    shown: ShownFinding, quoted: Sequence[Span], workspace: CheckedFiles, linker: FileLinker
) -> Card:
    """`quoted` are the finding's places that the two columns do not show as they are written."""
    finding = shown.finding
    links = list(dict.fromkeys(map(linker.link, finding.locations)))
    quotes = [Quote(linker.link(s), _lines(s, workspace), s == finding.code) for s in quoted]
    edits = _joined(hunks(finding.fix, workspace)) if finding.fix else []
    return Card(
        shown=shown,
        links=links,
        quotes=[quote for quote in quotes if quote.lines],
        stale=_stale(finding.change) if finding.change else None,
        changes=list(map(_change, edits)),
        comment=_comment(finding, links[0], edits),
        accept=_accept_argument(finding) if shown.standing != "accepted" else None,
    )


def _accept_argument(finding: Finding) -> str | None:
    return place_argument(finding.api, finding.where) if can_accept(finding) else None


def _lines(span: Span, workspace: CheckedFiles) -> Markup:
    """The span's lines without their indentation. A span within one line is marked."""
    last = min(span.end_line, span.line + _MAX_QUOTED_LINES - 1)
    written = "\n".join(workspace.lines(span.tree, span.path)[span.line - 1 : last]).rstrip()
    if span.line < span.end_line:
        return escape(dedent(written) + ("\n…" if last < span.end_line else ""))
    shift = len(written) - len(written.lstrip()) + 1
    return _with_marks(written.lstrip(), [(span.column - shift, span.end_column - shift)])


def _with_marks(text: str, ranges: Iterable[tuple[int, int]]) -> Markup:
    marks = [Highlight(start, end, "") for start, end in ranges if start < end]
    return Markup(marked_up(text, marks=marks))


def _stale(change: TextChange) -> ShownEdit:
    return ShownEdit(
        _with_marks(change.old, change.old_marks), _with_marks(change.new, change.new_marks)
    )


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
    return ShownEdit(*(_with_marks(text, [(start, len(text) - end)]) for text in (before, after)))


def _shared_start(one: str, other: str) -> int:
    differing = (i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _comment(finding: Finding, link: FileLink, edits: Sequence[Hunk]) -> Words:
    """Markdown, to paste into a pull request."""
    about = " · ".join(code(part) for part in (subject(finding), link.label, finding.rule) if part)
    diffs = [
        code_block([*(f"-{x}" for x in hunk.before), *(f"+{x}" for x in hunk.after)], "diff")
        for hunk in edits
    ]
    said = (finding.message, finding.advice), (finding.message_zh, finding.advice_zh)
    return Words(*("\n\n".join(filter(None, [about, *map(_prose, it), *diffs])) for it in said))
