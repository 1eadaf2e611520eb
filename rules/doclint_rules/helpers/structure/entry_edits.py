"""Edits to the entries of a parameter list, in the list's own layout and punctuation.

Each function gives no edits where the list is laid out in a way that it cannot be sure of.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from doclint.config.dialect import marks_of
from doclint.editing.entries import EntryForm
from doclint.languages.characters import unwrap
from doclint.model.code import Parameter, starred
from doclint.model.doc import Entry
from doclint.model.finding import Edit
from doclint.model.text import Span, Text
from doclint.rule import Context
from doclint_rules.helpers.structure.conventions import conventions

_COMMA = re.compile(r", ?|，")
_SEPARATORS = ",，|;；、/ \t"
_BULLET = re.compile(r"\s*(?:[-+*]\s+)?")
_SEPARATOR = re.compile(r" ?(?:[-–—]|[:：]) ?")
_NAME_END = re.compile(r"\s*(?:$|[-*`,:(/，：（、–—])")
_PORTABLE_TYPE = re.compile(r"[\w.,|()\[\] ]+", re.ASCII)
"""One that reads the same in either language, and needs no escape."""
_FIELD = re.compile(r":\w+")
_LINE_END = 10**9


def add_marker(entry: Entry, context: Context) -> list[Edit]:
    side = entry.span.side
    words = conventions(context.preset)
    marker, comma = words.optional_marker.on(side), words.optional_comma.on(side)
    if entry.type and entry.type.span().start < entry.name_text.span().start:
        return []  # `:param int n:` has no room for one.
    if entry.type:
        if entry.brackets and ("=" in entry.type.value or not _is_balanced(entry.type.value)):
            return []
        own = _COMMA.match(_after(entry.brackets or entry.type, entry.type))
        return [Edit(entry.type.span().at_end(), (own[0] if own else comma) + marker)]
    if entry.span.tree == "source":
        return []  # Sphinx's napoleon would take a marker that stands alone for the type.
    if entry.brackets is not None:
        rest = comma if entry.brackets.value.strip() else ""
        return [Edit(entry.brackets.span().at_start(), marker + rest)]
    has_late_brackets = entry.blocks and entry.blocks[0].text.value.startswith(("(", "（"))
    if has_late_brackets or not _is_bracket_style(entry, context):
        return []
    return [Edit(entry.head.strip().span().at_end(), f" ({marker})")]


def remove_marker(entry: Entry) -> list[Edit]:
    if entry.optional is None:
        return []
    head = entry.head
    start = _offset(head, entry.optional.span())
    if start is None:
        return []
    end = start + len(entry.optional)
    before, after = head.value[:start].rstrip(_SEPARATORS), head.value[end:].lstrip(_SEPARATORS)
    first, last = len(before), len(head) - len(after)
    if before.endswith("\n"):
        return []
    if not before.endswith(("(", "（")):
        return [Edit(head.span(first, end), "")]
    if not after.startswith((")", "）")):
        return [Edit(head.span(start, last), "")]
    return [Edit(head.span(len(before[:-1].rstrip(" ")), last + 1), "")]


def rename(entry: Entry, name: str, context: Context) -> list[Edit]:
    span = entry.name_text.span()
    following = context.quote(span.at_end()._replace(end_column=span.end_column + 2))
    if not _NAME_END.match(following):
        return []
    if (field := _type_field(entry)) is None:
        return [Edit(span, name)]
    named = re.match(rf"\s*:\w+ +[\\*]*({re.escape(entry.name)}):", context.quote(field))
    if named is None:
        return []
    twin = field._replace(
        column=named.start(1) + 1, end_line=field.line, end_column=named.end(1) + 1
    )
    return [Edit(span, name), Edit(twin, name)]


def reorder(entries: Sequence[Entry], wanted: Sequence[Entry], context: Context) -> list[Edit]:
    """Put the text of `wanted[i]` where that of `entries[i]` stands."""
    extents = {entry: extent for entry in entries if (extent := _extent(entry, context))}
    if len(extents) < len(set(entries)):
        return []
    places = list(dict.fromkeys(extents[entry] for entry in entries))
    texts = list(dict.fromkeys(extents[entry] for entry in wanted))
    moves = [(place, text) for place, text in zip(places, texts, strict=True) if place != text]
    margins = {context.quote(_before(place)) for place, _ in moves}
    if len(margins) != 1 or any(margin.strip() for margin in margins):
        return []
    if any(a.end_line >= b.line or a.path != b.path for a, b in pairwise(places)):
        return []
    return [Edit(place, context.quote(text)) for place, text in moves]


def add_placeholder(
    parameter: Parameter,
    counterpart: Entry | None,
    neighbour: Entry,
    context: Context,
    *,
    before: bool,
) -> list[Edit]:
    """A marked entry for `parameter`, laid out like the entry that it goes next to.

    Its type is that of the other language's entry, or else the annotation.
    """
    span = _extent(neighbour, context)
    margin = context.quote(_before(neighbour.span))
    if span is None or margin.strip():
        return []
    preset, form = context.preset, _form_of(neighbour, context)
    given = unwrap(counterpart.type).value if counterpart and counterpart.type else None
    types = [it for it in (given, parameter.annotation) if it and _PORTABLE_TYPE.fullmatch(it)]
    type_ = types[0] if types and neighbour.type else None
    is_due = conventions(preset).require_optional == "always" or (
        counterpart is not None and counterpart.optional is not None
    )
    details = form.details(type_, parameter.default is not None and is_due, span.side, preset)
    lines = form.lines(starred(parameter), details, marks_of(preset).untranslated)
    text = f"\n{margin}".join(lines)
    if before:
        return [Edit(span.at_start(), f"{text}\n{margin}")]
    return [Edit(span.at_end(), f"\n{margin}{text}")]


def _form_of(entry: Entry, context: Context) -> EntryForm:
    span, in_docstring = entry.span, entry.span.tree == "source"
    if field := _FIELD.match(entry.head.value):
        return EntryForm("field", field[0], in_docstring=in_docstring)
    if not _is_bracket_style(entry, context):
        return EntryForm("numpy", in_docstring=in_docstring)
    bullet = _BULLET.match(context.quote(span._replace(end_line=span.line, end_column=_LINE_END)))
    separator = _separator(entry, context) or ": "
    is_bold = entry.head.value.startswith("**") and not entry.stars
    return EntryForm("brackets", bullet[0] if bullet else "", separator, is_bold, in_docstring)


def _type_field(entry: Entry) -> Span | None:
    """The whole lines of a `:type x:` field that stands apart from its `:param x:`."""
    if entry.brackets is None or entry.brackets.span().overlaps(entry.span):
        return None
    return entry.brackets.span()._replace(column=1, end_column=_LINE_END)


def _extent(entry: Entry, context: Context) -> Span | None:
    """The entry with its `:type x:` field; None unless that is on the very next line."""
    field = _type_field(entry)
    if field is None:
        return entry.span
    if field.line != entry.span.end_line + 1:
        return None
    last_line = context.quote(field).rpartition("\n")[2].rstrip().removesuffix('"""')
    return entry.span._replace(end_line=field.end_line, end_column=len(last_line) + 1)


def _separator(entry: Entry, context: Context) -> str | None:
    end = entry.head.strip().span().at_end()
    found = _SEPARATOR.match(context.quote(end._replace(end_column=end.column + 4)))
    return found[0] if found else None


def _is_bracket_style(entry: Entry, context: Context) -> bool:
    """Whether the entry reads `name (type): text`, unlike a NumPy entry or a `:param` field."""
    if entry.head.value.startswith(":"):
        return False
    if entry.brackets is not None:
        return entry.head.value.rstrip("* ").endswith((")", "）"))
    return _separator(entry, context) is not None


def _is_balanced(written: str) -> bool:
    return sum(map(written.count, "([（")) == sum(map(written.count, ")]）"))


def _before(span: Span) -> Span:
    return span.at_start()._replace(column=1)


def _after(whole: Text, part: Text) -> str:
    start = _offset(whole, part.span())
    return "" if start is None else whole.value[start + len(part) :]


def _offset(text: Text, span: Span) -> int | None:
    return next((at for at in range(len(text)) if text.position(at) == span.start), None)
