"""Where in a text a draft goes, and how it is laid out there."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import get_args

from wcwidth import wcswidth

from doclint.config.dialect import dialect_of, marks_of
from doclint.editing.drafts.blocks import INDENT, Lines, indented
from doclint.editing.drafts.originals import joined
from doclint.model.doc import Doc, Section, SectionKind
from doclint.model.files import CheckedFiles
from doclint.model.finding import Edit
from doclint.model.pair import Pair
from doclint.model.preset import Preset
from doclint.model.text import Span

_BULLET = re.compile(r"(?:[-+*]|\d+\.) +")
_QUOTES = re.compile(r"""[A-Za-z]{0,2}["']""")
_UNDERLINE = re.compile(r"([^\w\s])\1{2,}")
_ENDS_A_CLAUSE = tuple(".!?:;,。！？：；，")
_USUAL_ORDER = ("description", "parameters", "keywords", "shape", "returns", "raises")
_ORDER = list(dict.fromkeys((*_USUAL_ORDER, *get_args(SectionKind))))


class Placer:
    """Makes the edits that add to one language of an API."""

    def __init__(self, pair: Pair, doc: Doc, files: CheckedFiles, preset: Preset) -> None:
        self._pair = pair
        self._doc = doc
        self._files = files
        self._preset = preset

    def sentences_after(self, span: Span, text: str) -> Edit:
        line = self._line(span, span.end_line)
        before, after = line[: span.end_column - 1], line[span.end_column - 1 :]
        stop = "" if before.endswith(_ENDS_A_CLAUSE) else "。" if self._doc.side == "zh" else "."
        last = (before + stop)[-1:]
        added = stop + joined([last, text])[len(last) :]
        if after[:1].strip(" \"'"):
            added = joined([added, after[0]])[:-1]
        return Edit(span.at_end(), added)

    def sentences_before(self, span: Span, text: str) -> Edit:
        first = self._line(span, span.line)[span.column - 1]
        return Edit(span.at_start(), joined([text, first])[:-1])

    def blocks_after(self, span: Span, lines: Lines) -> Edit:
        return Edit(span.at_end(), "\n".join(["", "", *indented(lines, self.margin(span))]))

    def blocks_before(self, span: Span, lines: Lines) -> Edit:
        margin = self.margin(span)
        text = "\n".join([*indented(lines, margin), "", margin])
        return Edit(span.at_start(), text.removeprefix(margin))

    def item_after(self, span: Span, lines: Lines) -> Edit:
        return Edit(span.at_end(), "\n".join(["", *indented(lines, self.margin(span))]))

    def field_after(self, span: Span, lines: Lines) -> Edit:
        """After the field at `span`, and after those that follow it, such as its `:type:`."""
        last = span.end_line
        while self._line(span, last + 1).lstrip().startswith(":"):
            last += 1
        if last > span.end_line:
            text = self._line(span, last).rstrip().removesuffix('"""').removesuffix("'''")
            span = span._replace(end_line=last, end_column=len(text) + 1)
        return self.item_after(span, lines)

    def margin(self, span: Span) -> str:
        """The indentation of a further block beside the one at `span`."""
        line = self._line(span, span.line)
        lead = line[: span.column - 1].lstrip()
        margin = _indentation(line)
        if not lead or _QUOTES.match(lead):
            return margin
        following = self._line(span, span.line + 1) if span.end_line > span.line else ""
        if len(_indentation(following)) > len(margin):
            return _indentation(following)
        return margin + _hang(lead)

    def margin_under(self, line: str, span: Span) -> str:
        """The indentation of further lines of an entry's `line`, which is inserted at `span`."""
        margin = _indentation(line) or _indentation(self.line_of(span))
        opens_with_text = line.lstrip().startswith(marks_of(self._preset).untranslated)
        return margin + ("" if opens_with_text else _hang(line.lstrip()))

    def line_of(self, span: Span) -> str:
        return self._line(span, span.line)

    def section(self, kind: SectionKind, heading: str, lines: Lines) -> list[Edit]:
        """A new section, headed like the others. No edits where the text has fields instead."""
        sections = [it for it in self._doc.sections if it.span.path == self._path()]
        earlier = [it for it in sections if _ORDER.index(it.kind) <= _ORDER.index(kind)]
        if not earlier or any(self._is_field(it) for it in sections):
            return []
        model = next((it for it in sections if it.title), None)
        if model is None or model.title is None:
            margin = self.margin(sections[0].span)
            head = self._usual_head(heading, margin)
        else:
            title = model.title.span()
            line = self._line(title, title.line)
            margin = _indentation(line)
            head = self._head_like(title, heading)
        if head[0].endswith((":", "：")) or (kind in ("parameters", "keywords") and not head[-1]):
            lines = indented(lines)
        text = "\n".join(["", "", *indented([*head, *lines], margin)])
        return [Edit(earlier[-1].span.at_end(), text)]

    def has_fields(self) -> bool:
        return any(map(self._is_field, self._doc.sections))

    def _head_like(self, title: Span, heading: str) -> Lines:
        line = self._line(title, title.line)
        gap = [] if title.tree == "source" else [""]
        if ruler := _UNDERLINE.fullmatch(self._line(title, title.line + 1).strip()):
            width = max(wcswidth(heading), len(ruler[0]) if gap else 0)
            return [heading, ruler[1] * width, *gap]
        if line.lstrip().startswith("**"):
            return [f"**{heading}**", ""]
        return [heading + ("：" if "：" in line else ":")]

    def _usual_head(self, heading: str, margin: str) -> Lines:
        page = self._pair.page
        if self._doc.side == "en":
            return [f"{heading}:"]
        if page and page.underline:
            return [f"**{heading}**", ""]
        if dialect_of(self._preset).form == "headings" and not margin:
            return [heading, ":" * max(wcswidth(heading), 12), ""]
        return [f"{heading}："]

    def _is_field(self, section: Section) -> bool:
        opening = self._line(section.span, section.span.line).lstrip()
        return section.kind != "description" and opening.startswith(":")

    def _path(self) -> str | None:
        return self._doc.span and self._doc.span.path

    def _line(self, span: Span, number: int) -> str:
        lines: Sequence[str] = self._files.lines(*span.file)
        return lines[number - 1] if number <= len(lines) else ""


def _hang(opening: str) -> str:
    """How much deeper than an item or entry its further lines stand."""
    bullet = _BULLET.match(opening)
    return " " * len(bullet[0]) if bullet else INDENT


def _indentation(line: str) -> str:
    return line[: len(line) - len(line.lstrip())] if line.strip() else ""
