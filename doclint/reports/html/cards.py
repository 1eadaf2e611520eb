"""What stands on a finding's card: places, quoted lines, the suggested edit, a review comment."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from textwrap import dedent
from typing import NamedTuple

from markupsafe import Markup, escape

from doclint.compare.changes.whole_words import whole_words
from doclint.compare.changes.words import common_start
from doclint.model.files import CheckedFiles
from doclint.model.finding import Finding, TextChange, Words, can_accept
from doclint.model.pair import Pair
from doclint.model.preset import Preset
from doclint.model.report import Report
from doclint.model.shell import place_argument
from doclint.model.text import Span
from doclint.readers.catalogues.messages import Message
from doclint.reports.edits import Hunk, hunks
from doclint.reports.html.inline import Highlight, marked_up, with_code
from doclint.reports.html.links import FileLink, FileLinker
from doclint.reports.html.subjects import ShownFinding
from doclint.reports.markdown_text import code, code_block, prose
from doclint.reports.nearest import NearestSentences
from doclint.reports.wording import subject

_MAX_QUOTED_LINES = 6
_prose = lru_cache(maxsize=1024)(prose)
"""Most advice is the same for many findings."""


class Quote(NamedTuple):
    link: FileLink
    lines: Markup
    caption: str = ""
    """A key of the wording."""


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


class CardWriter:
    def __init__(self, report: Report, preset: Preset, linker: FileLinker) -> None:
        self._workspace, self._preset, self._link = report.workspace, preset, linker.link
        self._nearest = NearestSentences(report)

    def card(self, shown: ShownFinding, quoted: Sequence[Span], pair: Pair | None) -> Card:
        """`quoted` are the finding's places that the columns do not show as they are written."""
        finding = shown.finding
        links = list(dict.fromkeys(map(self._link, finding.locations)))
        edits = _joined(hunks(finding.fix, self._workspace)) if finding.fix else []
        return Card(
            shown=shown,
            links=links,
            quotes=[quote for quote in self._quotes(finding, quoted, pair) if quote.lines],
            stale=_stale(finding.change) if finding.change else None,
            changes=[_change(hunk, self._preset) for hunk in edits],
            comment=_comment(finding, links[0], edits),
            accept=accept_argument(shown),
        )

    def _quotes(
        self, finding: Finding, spans: Sequence[Span], pair: Pair | None
    ) -> Iterator[Quote]:
        if entry := _unused_entry(finding, pair):
            for text, caption in ((entry.source, "msgid"), (entry.translation, "unused-msgstr")):
                yield Quote(self._link(text.span()), escape(text.value), caption)
        for span in spans:
            if not (entry and entry.span.holds(span)):
                caption = "code" if span == finding.code else ""
                yield Quote(self._link(span), _lines(span, self._workspace), caption)
        if nearest := self._nearest.of(finding):
            yield Quote(
                self._link(nearest.span), with_code(nearest.text), f"nearest-{finding.side}"
            )


def accept_argument(shown: ShownFinding) -> str | None:
    finding = shown.finding
    is_open = shown.standing != "accepted" and can_accept(finding)
    return place_argument(finding.api, finding.where) if is_open else None


def _unused_entry(finding: Finding, pair: Pair | None) -> Message | None:
    """The outdated or fuzzy entry that a finding is about. No column has its translation."""
    messages: Sequence[Message] = getattr(pair and pair.page, "messages", ())
    entries = messages if finding.kind == "coverage" else ()
    place = finding.locations[0]
    return next((it for it in entries if it.translation.value and it.span.holds(place)), None)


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


def _change(hunk: Hunk, preset: Preset) -> ShownEdit:
    """Both texts are marked from the first word that differs to the last."""
    lines = dedent("\n".join((*hunk.before, *hunk.after))).split("\n")
    texts = "\n".join(lines[: len(hunk.before)]), "\n".join(lines[len(hunk.before) :])
    head = common_start(*texts)
    tail = common_start(*(text[head:][::-1] for text in texts))
    words = [whole_words(text, head, len(text) - tail, preset) for text in texts]
    head = min(start for start, _ in words)
    tail = min(len(text) - end for text, (_, end) in zip(texts, words, strict=True))
    return ShownEdit(*(_with_marks(text, [(head, len(text) - tail)]) for text in texts))


def _comment(finding: Finding, link: FileLink, edits: Sequence[Hunk]) -> Words:
    """Markdown, to paste into a pull request."""
    about = " · ".join(code(part) for part in (subject(finding), link.label, finding.rule) if part)
    diffs = [
        code_block([*(f"-{x}" for x in hunk.before), *(f"+{x}" for x in hunk.after)], "diff")
        for hunk in edits
    ]
    said = (finding.message, finding.advice), (finding.message_zh, finding.advice_zh)
    return Words(*("\n\n".join(filter(None, [about, *map(_prose, it), *diffs])) for it in said))
