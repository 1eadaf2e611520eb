"""What stands on a finding's card: places, quoted lines, the suggested edit, a review comment."""

from __future__ import annotations

import re
from collections.abc import Sequence
from textwrap import dedent
from typing import NamedTuple

from markupsafe import Markup

from doclint.files.workspace import Workspace
from doclint.model.finding import Finding, Language, Words
from doclint.model.text import Span
from doclint.reports.edits import Hunk, hunks
from doclint.reports.html.inline import Mark, marked_up
from doclint.reports.html.links import FileLink, Linker
from doclint.reports.html.subjects import Remark

_MAX_QUOTED_LINES = 6
_BACKTICKS = re.compile("`+")
_CODE_OR_MARKUP = re.compile(r"(?<!`)(`[^`\n]+`)(?!`)|([\\`*_<\[\]&@~$#])")


class Quote(NamedTuple):
    link: FileLink
    lines: str


class Change(NamedTuple):
    """A hunk, with the characters that differ marked."""

    before: Markup
    after: Markup


class Card(NamedTuple):
    remark: Remark
    links: list[FileLink]
    quotes: list[Quote]
    changes: list[Change]
    comment: Words


def card(remark: Remark, unseen: Sequence[Span], workspace: Workspace, linker: Linker) -> Card:
    """`unseen` are the finding's places that the two columns do not show, so the card does."""
    finding = remark.finding
    links = list(dict.fromkeys(map(linker.link, finding.locations)))
    quotes = [Quote(linker.link(span), _lines(span, workspace)) for span in unseen]
    edits = hunks(finding.fix, workspace) if finding.fix else []
    comment = Words(*(_comment(finding, links[0], edits, language) for language in ("en", "zh")))
    return Card(remark, links, [q for q in quotes if q.lines], list(map(_change, edits)), comment)


def _lines(span: Span, workspace: Workspace) -> str:
    last = min(span.end_line, span.line + _MAX_QUOTED_LINES - 1)
    lines = workspace.lines(span.side, span.path)[span.line - 1 : last]
    return dedent("\n".join(lines)).rstrip() + ("\n…" if last < span.end_line else "")


def _change(hunk: Hunk) -> Change:
    lines = dedent("\n".join((*hunk.before, *hunk.after))).split("\n")
    before, after = "\n".join(lines[: len(hunk.before)]), "\n".join(lines[len(hunk.before) :])
    start = _shared_start(before, after)
    end = _shared_start(before[start:][::-1], after[start:][::-1])
    return Change(*(marked_up(t, marks=[Mark(start, len(t) - end, "")]) for t in (before, after)))


def _shared_start(one: str, other: str) -> int:
    differing = (i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _comment(finding: Finding, link: FileLink, edits: Sequence[Hunk], language: Language) -> str:
    """Markdown, to paste into a pull request."""
    said = finding.localized(language)
    about = " · ".join(_code(part) for part in (finding.api, finding.where, link.label) if part)
    paragraphs = [about, _prose(said.message), _prose(said.advice)]
    for hunk in edits:
        diff = "\n".join([*(f"-{x}" for x in hunk.before), *(f"+{x}" for x in hunk.after)])
        fence = _fence(diff, 3)
        paragraphs.append(f"{fence}diff\n{diff}\n{fence}")
    return "\n\n".join(filter(None, [*paragraphs, f"doclint: {_code(finding.rule)}"]))


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in _BACKTICKS.findall(text))])


def _code(text: str) -> str:
    fence, gap = _fence(text, 1), " " * ("`" in text)
    return f"{fence}{gap}{' '.join(text.split())}{gap}{fence}"


def _prose(text: str) -> str:
    return _CODE_OR_MARKUP.sub(lambda match: match[1] or f"\\{match[2]}", " ".join(text.split()))
