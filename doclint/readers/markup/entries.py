"""The head of an entry, `name (type, optional):`, in all the ways that people write it."""

from __future__ import annotations

import re
from collections.abc import Container
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from doclint.languages.characters import narrow
from doclint.model.doc import Block, Entry
from doclint.model.preset import Preset
from doclint.model.text import Span, Text
from doclint.readers.markup.conventions import any_of, conventions

_LONGEST_HEAD = 600

_BULLET = re.compile(r"\s*(?:[-+*•]\s+|-(?=\*\*))?")
_BOLD = re.compile(r"\*\*(?!\s)\*{0,2}(?:[^*:\n\\]|\\.|:(?=\*\*))+?(?<![,\s]) ?\*\*(?![A-Za-z_])")
_NAME = r" *(?::\w+:(?=`))?`* *(?P<stars>(?:\\{{0,2}}\*){{0,2}})(?P<name>{}(?:\[\w+\])?)`*"
_PLAIN_NAME = re.compile(_NAME.format(r"[A-Za-z_](?:\w|\\_|\.(?=\w))*"), re.ASCII)
_BOLD_NAME = re.compile(_NAME.format(r"\w(?:\w|\\_|[.-](?=\w))*"))
_ANY_NAME = re.compile(_NAME.format(r"[^(`]*[^(`\s]"))
_NEXT_NAME = re.compile(r" *[,、/] *")
_OPENING = re.compile(r"[ \t]*\(")
_BRACKET = re.compile(r"[()]")
_SEPARATOR_PATTERN = r"(?::(?![\w:]+:`)|-+(?!\d|>)|[–—]+)"
_SEPARATOR = re.compile(rf"[ \t]*{_SEPARATOR_PATTERN}(?:[ \t]*(?::|[-–](?= ))(?=\s))?")
_LOOSE_SEPARATOR = re.compile(r"[ \t]*[,.;。]?")
_CLOSING = re.compile(rf"[)\]][ \t]*{_SEPARATOR_PATTERN}")
_UNCLOSED = re.compile(r"[^\n]*?(?=: | [-–—] )")
_PADDING = " \t\n\\,，|;；、/："


class EntryName(NamedTuple):
    text: Text
    stars: int


@dataclass(slots=True)
class EntryHead:
    """All that an entry says before its description."""

    names: tuple[EntryName, ...]
    text: Text
    brackets: Text | None = None
    type: Text | None = None
    optional: Text | None = None
    bold: bool = False
    """Whether the name is set in bold, as pages do."""
    separated: bool = True
    """Whether a colon or a dash follows. Without one, this may well be the start of a sentence."""

    def entries(self, blocks: tuple[Block, ...], span: Span) -> list[Entry]:
        """One entry for each name, given the description and the span of the whole."""
        shared = (self.text, self.brackets, self.type, self.optional, blocks, span)
        return [
            Entry(name.text.value.replace("\\", ""), name.text, *shared, name.stars)
            for name in self.names
        ]


def split_entry(
    text: Text, preset: Preset, known: Container[str] = ()
) -> tuple[EntryHead, Text] | None:
    """The head that `text` starts with (after any bullet) and the rest, or None if it has none.

    A name that is not ASCII must be set in bold, or be `known`.
    """
    value = narrow(text.value[:_LONGEST_HEAD])
    start = _end_of(_BULLET, value, 0)
    names, value, end, bold = _names(text, value, start, known)
    if not names:
        return None
    head = EntryHead(names, text, bold=bold)
    if found := _brackets(value, end) or _brackets_after_separator(value, end):
        first, last, end = found
        head.brackets = text[first:last]
        head.type, head.optional = split_brackets(head.brackets, preset)
    if late := preset.derive(_patterns).late_marker.match(value, end):
        head.optional, end = text[late.start(1) : late.end(1)], late.end()
    while text.value.startswith("**", end) and value.startswith("  ", end):
        end += 2
    separator = _SEPARATOR.match(value, end)
    head.text, head.separated = text[start:end], separator is not None
    if separator:
        hyphenated = separator[0] == "-" and not (bold or found)
        return None if hyphenated else (head, text.stripped(separator.end()))
    return (head, text.stripped(_end_of(_LOOSE_SEPARATOR, value, end))) if bold or found else None


def split_brackets(brackets: Text, preset: Preset) -> tuple[Text | None, Text | None]:
    """The type and the optional marker in `int, optional, default 1`."""
    named, optional = _inside_brackets(brackets.value, preset)
    return brackets[named] if named else None, brackets[optional] if optional else None


@lru_cache(maxsize=1024)
def _inside_brackets(written: str, preset: Preset) -> tuple[slice | None, slice | None]:
    value = narrow(written)
    optional = None
    stretches = []
    start = 0
    in_default = False
    for remark in preset.derive(_patterns).remark.finditer(value):
        if not in_default:
            stretches.append((start, remark.start()))
        start = remark.end()
        in_default = in_default or remark.lastgroup == "default"
        if remark.lastgroup == "optional" and optional is None:
            optional = slice(*remark.span())
    if not in_default:
        stretches.append((start, len(value)))
    for first, last in stretches:
        if value[first:last].strip(_PADDING + "()[]:"):
            named = written[first:last].strip(_PADDING)
            named = named[:-1].strip() if named[-1] in "(（" else named
            start = written.index(named, first)
            return slice(start, start + len(named)), optional
    return None, optional


class _HeadPatterns(NamedTuple):
    remark: re.Pattern[str]
    late_marker: re.Pattern[str]


def _patterns(preset: Preset) -> _HeadPatterns:
    words = conventions(preset)
    # `Optional[int]` is a type, and 可选值 means "the values to choose from".
    optional = rf"{any_of(words.optional)}(?![A-Za-z_值项]| ?\[|\((?!default))"
    remark = (
        rf"(?<![A-Za-z_.])(?:(?P<optional>{optional})"
        rf"|(?P<required>{any_of(words.required)})(?![A-Za-z_\[])"
        rf"|(?P<default>{any_of(words.default)})(?![A-Za-z_]))"
    )
    late_marker = rf" *[,(] *({optional})\)?(?= *{_SEPARATOR_PATTERN})"
    return _HeadPatterns(re.compile(remark, re.IGNORECASE), re.compile(late_marker, re.IGNORECASE))


def _end_of(pattern: re.Pattern[str], value: str, start: int) -> int:
    match = pattern.match(value, start)
    return match.end() if match else start


def _names(
    text: Text, value: str, start: int, known: Container[str]
) -> tuple[tuple[EntryName, ...], str, int, bool]:
    """The names, `value` with their bold markers blanked, their end, and whether any is bold."""
    names = []
    end, bold = start, False
    while True:
        if marked := _BOLD.match(value, start):
            value = f"{value[:start]}  {marked[0][2:-2]}  {value[marked.end() :]}"
            bold = True
        name = _BOLD_NAME.match(value, start)
        if not bold and not (name and name["name"] in known):
            name = _PLAIN_NAME.match(value, start)
        if marked and name and value[name.end() : marked.end()].lstrip()[:1] not in "(,、/:":
            name = _ANY_NAME.match(value, start, marked.end())
        if not name:
            break
        names.append(
            EntryName(text[name.start("name") : name.end("name")], name["stars"].count("*"))
        )
        end = name.end()
        comma = _NEXT_NAME.match(value, end)
        if not comma:
            break
        start = comma.end()
    return tuple(names), value, end, bold


def _brackets(value: str, start: int) -> tuple[int, int, int] | None:
    """The stretch inside the brackets that open at `start`, and their end.

    Where the brackets do not balance, the separator shows where they were meant to close.
    """
    opening = _OPENING.match(value, start)
    if not opening:
        return None
    first = opening.end()
    balanced = _balanced(value, first)
    if balanced is not None and _SEPARATOR.match(value, balanced + 1):
        return first, balanced, balanced + 1
    closing = _CLOSING.search(value, first)
    if closing and _meant_to_close(value, first, balanced, closing.start()):
        return first, closing.start(), closing.start() + 1
    unclosed = _UNCLOSED.match(value, first)
    if balanced is not None:
        return first, balanced, balanced + 1
    return (first, unclosed.end(), unclosed.end()) if unclosed else None


def _brackets_after_separator(value: str, start: int) -> tuple[int, int, int] | None:
    """In `x: (int): text` the second separator shows that the first one is a slip."""
    separator = _SEPARATOR.match(value, start)
    found = _brackets(value, separator.end()) if separator else None
    if not separator or not found:
        return None
    return found if value[found[2] :].lstrip().startswith(separator[0].strip()) else None


def _balanced(value: str, start: int) -> int | None:
    depth = 1
    for bracket in _BRACKET.finditer(value, start):
        depth += 1 if bracket[0] == "(" else -1
        if not depth:
            return bracket.start()
    return None


def _meant_to_close(value: str, first: int, balanced: int | None, closing: int) -> bool:
    if balanced is None or closing < balanced:
        return ": " not in value[first:closing]
    between = value[balanced + 1 : closing + 1]
    return between.count(")") > between.count("(") and not set(between) & set(":\n。")
