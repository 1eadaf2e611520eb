"""A docstring, cut into the pieces that Sphinx's napoleon extension hands to docutils."""

from __future__ import annotations

import re

from doclint.readers.markup.strict.blocks import BlockReader
from doclint.readers.markup.strict.reading import (
    SourceLine,
    StrictReading,
    block_end,
    hanging,
    margin_of,
    source_lines,
)

_PARAMETERS = frozenset(
    {"args", "arguments", "parameters", "keyword args", "keyword arguments", "other parameters"}
)
_ENTRIES = _PARAMETERS | {"attributes", "methods", "raise", "raises", "warn", "warns", "receives"}
_RESULTS = frozenset({"return", "returns", "yield", "yields"})
_OTHERS = frozenset({
    "attention", "caution", "danger", "error", "example", "examples", "hint", "important", "note",
    "notes", "references", "see also", "tip", "todo", "warning", "warnings",
})  # fmt: skip
_SECTIONS = _ENTRIES | _RESULTS | _OTHERS
_OWN_SECTION = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z]+)?:$")
"""A project can teach napoleon further headings, such as `Inputs:`."""
_COLON = re.compile(r"(?::[\w:.+-]+:)?`.+?`+|(?P<colon>(?<!:):(?!:))")
_UNDERLINE = re.compile(r"([=\-`:'\"~^_*+#<>])\1+$")
_SIGNATURE = re.compile(r"[\w.]+\(.*\)(?: ?->.+)?$")


def read_docstring(text: str) -> StrictReading:
    lines = source_lines(text)
    margin = margin_of(lines[1:])
    _, words, start = lines[0]
    lines[0] = margin, "" if _SIGNATURE.match(words) else words, start
    reader = BlockReader(text)
    _read_sections(reader, lines, margin, has_titles=True)
    return reader.reading


def _read_sections(
    reader: BlockReader, lines: list[SourceLine], margin: int, *, has_titles: bool
) -> None:
    """napoleon seeks headings in the docstring and, once more, in the text of each entry."""
    done = at = 0
    while at < len(lines):
        name, first = _heading(lines, at) if lines[at][0] == margin else ("", at)
        if not name or not (has_titles or name in _OTHERS):
            at += 1
            continue
        reader.body(lines[done:at], margin, has_titles=has_titles)
        if (
            at > done
            and lines[at - 1][1]
            and lines[at - 1][0] == margin
            and name in _SECTIONS
            and has_titles
        ):
            edit = reader.reading.blank_line_before(lines[at])
            reader.reading.add_at("run-in", lines[at], edit, safe=True, detail="title")
        is_numpy = not lines[at][1].endswith(":")
        end = block_end(lines, first, lines[first][0])
        if is_numpy:
            flush = (n for n in range(first, end) if lines[n][0] == margin)
            end = next((n for n in flush if _heading(lines, n)[0]), end)
        _section(reader, name, lines[first:end], is_numpy)
        done = at = end
    reader.body(lines[done:], margin, has_titles=has_titles)


def _heading(lines: list[SourceLine], at: int) -> tuple[str, int]:
    """The name of the section that starts at a line, if any, and its first line."""
    indent, words, _ = lines[at]
    if not 3 < len(words) < 24 or not words[0].isalpha():
        return "", at
    name, first, least = words.lower(), at + 1, indent + 1
    if name[-1] == ":":
        name = name[:-1]
        if name not in _SECTIONS and not _OWN_SECTION.match(words):
            return "", at
    elif name in _SECTIONS and first < len(lines) and _UNDERLINE.match(lines[first][1]):
        first, least = first + 1, indent
    else:
        return "", at
    while first < len(lines) and not lines[first][1]:
        first += 1
    return (name, first) if first < len(lines) and lines[first][0] >= least else ("", at)


def _section(reader: BlockReader, name: str, lines: list[SourceLine], is_numpy: bool) -> None:
    if not lines:
        return
    if name in _ENTRIES or (is_numpy and name in (*_RESULTS, "see also")):
        at = 0
        while at < len(lines):
            end = block_end(lines, at + 1, lines[at][0] + 1)
            if is_numpy:
                reader.indented(lines[at + 1 : end])
            else:
                _entry(reader, name, lines[at], lines[at + 1 : end], is_first=not at)
            at = end
    elif name in _RESULTS and (colon := _colon_end(lines[0][1])):
        indent = lines[0][0]
        _, words, start = hanging(lines[0], colon, [])[0]
        if words:
            reader.body([(indent, words, start), *lines[1:]], indent)
        else:
            reader.indented(lines[1:])
    else:
        reader.indented(lines, has_titles=name in ("example", "examples", "notes", "references"))


def _entry(
    reader: BlockReader, section: str, line: SourceLine, rest: list[SourceLine], *, is_first: bool
) -> None:
    colon = _colon_end(line[1])
    if not colon:
        if section in _PARAMETERS and not is_first and " " in line[1] and line[1][0] not in ".*":
            reader.reading.add_at("entry-indent", line, (line[2], line[2], "    "))
        return
    lines = hanging(line, colon, rest)
    if lines[0][1].endswith("::"):
        return  # napoleon makes a literal block, or a directive's content, of the rest.
    _read_sections(reader, lines, lines[0][0], has_titles=False)


def _colon_end(words: str) -> int:
    return next((match.end() for match in _COLON.finditer(words) if match["colon"]), 0)
