"""The entries of one catalogue. Babel reads them, as it does for Sphinx; this adds their places."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from doclint.model.errors import InputError
from doclint.model.text import Anchor, Side, Span, Text
from doclint.readers.catalogues.conventions import api_names

_STRING = re.compile(
    r"\s*(?:(?P<keyword>msgctxt|msgid|msgid_plural|msgstr(?:\[\d+\])?)\s+)?"
    r'"(?P<text>[^"\\]*(?:\\.[^"\\]*)*)"\s*$'
)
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

    @property
    def is_used(self) -> bool:
        """Whether Sphinx shows the translation."""
        return bool(self.translation.value.strip()) and not self.fuzzy


class Catalogue(NamedTuple):
    messages: tuple[Message, ...]
    problems: tuple[InputError, ...]
    """Of the broken entries, which are left out."""


def read_catalogue(path: str, text: str) -> Catalogue:
    """Raises `InputError` if the order of the keywords, or the header, is broken."""
    # Imported late, since it takes longer than a whole cached run.
    from babel.messages.pofile import PoFileError, read_po

    lines = text.split("\n")
    problems = list(_drop_broken_entries(path, lines))
    try:
        catalog = read_po(lines, ignore_obsolete=True, abort_invalid=True)
    except PoFileError as error:
        reasons = "the entry is incomplete or out of order", "词条不完整或顺序有误"
        raise InputError(path, error.lineno + 1, *reasons) from None
    except (ValueError, LookupError) as error:
        reasons = f"the catalogue's header is broken: {error}", f"翻译文件的头部有误：{error}"
        raise InputError(path, 1, *reasons) from None
    messages = []
    for entry in catalog:
        if entry.id and entry.lineno:
            strings = _strings(path, lines, entry.lineno - 1)
            source, translation = strings["msgid"], strings.get("msgstr", strings.get("msgstr[0]"))
            if translation is None:
                reasons = "the entry has no `msgstr`", "词条缺少 `msgstr`"
                problems.append(InputError(path, entry.lineno, *reasons))
                continue
            end = translation.span().end_line
            span = Span("zh", path, entry.lineno, 1, end, len(lines[end - 1]) + 1)
            apis = tuple(dict.fromkeys(api_names(entry.locations)))
            messages.append(
                Message(source, translation, span, entry.fuzzy, apis, bool(entry.locations))
            )
    read = {message.span.line for message in messages} | {problem.line for problem in problems}
    problems += _repeated_entries(path, lines, read)
    return Catalogue(tuple(messages), tuple(sorted(problems, key=lambda problem: problem.line)))


def _drop_broken_entries(path: str, lines: list[str]) -> Iterator[InputError]:
    """Blank each entry with a line that is not well formed. Babel would misread it unasked."""
    for index, line in enumerate(lines):
        if not line or line.lstrip()[:1] in ("", "#") or _STRING.match(line):
            continue
        if line.lstrip().startswith(('"', "msgid ", "msgstr ", "msgctxt ")):
            reason = "a string of the entry lacks a quotation mark, or has one that is not escaped"
            yield InputError(path, index + 1, reason, "词条中的字符串缺少引号，或含有未转义的引号")
        else:
            shown = line.strip()[:30]
            reason = f"`{shown}` is no keyword, string or comment of a catalogue"
            yield InputError(
                path, index + 1, reason, f"`{shown}` 不是翻译文件的关键字、字符串或注释"
            )
        for step in (-1, 1):
            at = index + step
            while 0 <= at < len(lines) and lines[at].strip():
                lines[at], at = "", at + step
        lines[index] = ""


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
