"""The entries of one catalogue. Babel reads them, as it does for Sphinx; this adds their places."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from doclint.model.errors import InputError
from doclint.model.finding import Words
from doclint.model.text import Anchor, Markup, Side, Span, Text
from doclint.readers.catalogues.conventions import api_names, markup_at, markup_without_locations

MAX_BROKEN_ENTRIES = 100
"""With more, the file is no catalogue, and only the first is reported."""

_STRING = re.compile(
    r"\s*(?:(?P<keyword>msgctxt|msgid|msgid_plural|msgstr(?:\[\d+\])?) +)?"
    r'"(?P<text>[^"\\]*(?:\\.[^"\\]*)*)"\s*$'
)
_STRING_OPENERS = ('"', "msgid ", "msgstr ", "msgctxt ")
_MAY_FOLLOW = {
    "": ("msgctxt", "msgid"),
    "msgctxt": ("msgid",),
    "msgid": ("msgid_plural", "msgstr"),
    "msgid_plural": ("msgstr[",),
    "msgstr": ("msgctxt", "msgid"),
    "msgstr[": ("msgctxt", "msgid", "msgstr["),
}
_UNQUOTED = Words(
    "a string of the entry lacks a quotation mark, or has one that is not escaped",
    "词条中的字符串缺少引号，或含有未转义的引号",
)
_STRAY_LINE = Words(
    "the line is no keyword, string or comment of a catalogue",
    "这一行不是翻译文件的关键字、字符串或注释",
)
_INCOMPLETE = Words("the entry has no `msgstr`", "词条缺少 `msgstr`")
_OUT_OF_ORDER = Words("the entry is incomplete or out of order", "词条不完整或顺序有误")
_NOQA = re.compile(r"\s*#\s*noqa\s*$")
_ESCAPE = re.compile(r'\\[\\abfnrtv"]')
_ESCAPED = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))


@dataclass(slots=True, eq=False)
class Message:
    """An entry that is not obsolete. Of a plural one, the first forms."""

    source: Text
    """The `msgid`. A character that is written as an escape stands at its backslash."""
    translation: Text
    """The `msgstr`."""
    span: Span
    """From the keyword `msgid` to the end of the `msgstr`."""
    fuzzy: bool
    apis: tuple[str, ...]
    """Those whose docstrings it is from, by its locations."""
    located: bool
    """Whether it has a location at all."""
    markup: Markup
    differs_on_purpose: bool
    """Whether it ends in `#noqa`, by which Sphinx lets its references differ."""

    @property
    def is_used(self) -> bool:
        """Whether Sphinx shows the translation."""
        return bool(self.translation.value.strip()) and not self.fuzzy


class Catalogue(NamedTuple):
    messages: tuple[Message, ...]
    problems: tuple[InputError, ...]
    """Of the broken entries, which are left out."""


def read_catalogue(path: str, text: str) -> Catalogue:
    """Raises `InputError` if Babel refuses it."""
    # Imported late, since it takes longer than a whole cached run.
    from babel.messages.pofile import PoFileError, read_po

    if not text.strip():
        raise InputError(path, 1, "the catalogue is empty", "翻译文件是空的")
    # Babel refuses the earlier `msgid` of an obsolete entry, which `msgmerge --previous` writes.
    lines = text.replace("\t", " ").split("\n")
    lines = ["" if line.startswith("#~|") else line for line in lines]
    problems = list(_drop_broken_entries(path, lines))
    if len(problems) > MAX_BROKEN_ENTRIES:
        raise problems[0]
    try:
        catalog = read_po(lines, ignore_obsolete=True, abort_invalid=True)
    except PoFileError as error:
        raise InputError(path, error.lineno + 1, *_OUT_OF_ORDER) from None
    except (ValueError, LookupError) as error:
        reasons = f"the catalogue's header is broken: {error}", f"翻译文件的头部有误：{error}"
        raise InputError(path, 1, *reasons) from None
    messages = []
    unlocated = markup_without_locations(path, (str(entry.id) for entry in catalog))
    for entry in catalog:
        if entry.id and entry.lineno:
            strings = _strings(path, lines, entry.lineno - 1)
            source, translation = strings["msgid"], strings.get("msgstr", strings.get("msgstr[0]"))
            if translation is None:
                problems.append(InputError(path, entry.lineno, *_INCOMPLETE))
                continue
            end = translation.span().end_line
            is_exempt = _NOQA.search(translation.value)
            translation = translation[: is_exempt.start()] if is_exempt else translation
            span = Span("zh", path, entry.lineno, 1, end, len(lines[end - 1]) + 1)
            apis = tuple(dict.fromkeys(api_names(entry.locations)))
            located = bool(entry.locations)
            markup = markup_at(entry.locations) if located else unlocated
            facts = entry.fuzzy, apis, located, markup, bool(is_exempt)
            messages.append(Message(source, translation, span, *facts))
    read = {message.span.line for message in messages} | {problem.line for problem in problems}
    problems += _repeated_entries(path, lines, read)
    # Sphinx joins the lines of a paragraph, so a `msgid` of several is a code block.
    messages = [it for it in messages if it.markup != "rst" or "\n" not in it.source.value]
    return Catalogue(tuple(messages), tuple(sorted(problems, key=lambda problem: problem.line)))


def _drop_broken_entries(path: str, lines: list[str]) -> Iterator[InputError]:
    """Blank each entry that is not well formed. Babel would misread some without a word."""
    for index, reasons in list(_faults(lines)):
        if lines[index].strip():
            yield InputError(path, index + 1, *reasons)
        for step in (-1, 1):
            at = index + step
            while 0 <= at < len(lines) and lines[at].strip():
                lines[at], at = "", at + step
        lines[index] = ""


def _faults(lines: Sequence[str]) -> Iterator[tuple[int, Words]]:
    last, last_index = "", 0
    for index, line in enumerate([*lines, 'msgid ""']):
        if line.lstrip()[:1] in ("", "#"):
            continue
        match = _STRING.match(line)
        if match is None:
            yield index, _UNQUOTED if line.lstrip().startswith(_STRING_OPENERS) else _STRAY_LINE
            last = ""
        elif keyword := (match["keyword"] or "").rstrip("0123456789]"):
            if keyword not in _MAY_FOLLOW[last]:
                opens = keyword in _MAY_FOLLOW[""]
                yield (last_index, _INCOMPLETE) if opens else (index, _OUT_OF_ORDER)
            last, last_index = keyword, index


def _repeated_entries(path: str, lines: list[str], read: set[int]) -> Iterator[InputError]:
    for number, line in enumerate(lines, 1):
        if (
            number not in read
            and line.startswith("msgid ")
            and _strings(path, lines, number - 1)["msgid"]
        ):
            reason = "an earlier entry has the same `msgid`, so this one is never used"
            yield InputError(path, number, reason, "前面已有相同 `msgid` 的词条，此词条不会生效")


def _strings(path: str, lines: list[str], first: int) -> dict[str, Text]:
    """The strings of the entry whose `msgid` is at an index, by keyword."""
    pieces: dict[str, list[Text]] = {}
    keyword = ""
    for index in range(first, len(lines)):
        if not lines[index].strip():
            continue
        match = _STRING.match(lines[index])
        if not match or (match["keyword"] in ("msgid", "msgctxt") and index > first):
            break
        keyword = match["keyword"] or keyword
        side: Side = "zh" if keyword.startswith("msgstr") else "en"
        piece = _unescaped(match["text"], side, path, index + 1, match.start("text") + 1)
        pieces.setdefault(keyword, []).append(piece)
    return {
        keyword: Text.join([part for part in parts if part.value] or parts[-1:])
        for keyword, parts in pieces.items()
    }


def _unescaped(written: str, side: Side, path: str, line: int, column: int) -> Text:
    anchors: list[Anchor] = [(0, line, column)]
    if "\\" not in written:
        return Text(written, side, path, tuple(anchors))
    for count, escape in enumerate(_ESCAPE.finditer(written), 1):
        anchors.append((escape.end() - count, line, column + escape.end()))
    value = _ESCAPE.sub(lambda escape: _ESCAPED.get(escape[0][1], escape[0][1]), written)
    return Text(value, side, path, tuple(anchor for anchor in anchors if anchor[0] < len(value)))
