"""Which lines of a Google-style section begin an entry, and which only look as if they did."""

from __future__ import annotations

from typing import NamedTuple

from doclint.model.doc import PARAMETER_SECTIONS, Block, Entry, SectionKind
from doclint.readers.docstrings.lines import DocstringLine, Lines, indented_end, span_of
from doclint.readers.docstrings.sections import SectionCollector
from doclint.readers.markup.entries import EntryHead, split_entry
from doclint.readers.markup.returns import is_type_name
from doclint.readers.markup.rst.constructs import BULLET, DIRECTIVE

_LISTING_KINDS = (*PARAMETER_SECTIONS, "returns", "raises", "shape", "attributes")
_HEAD_LINES = 4
"""A long type may wrap, over at most so many lines."""
_SLIP = 1
"""An entry may stand so many columns to the right of its neighbours and still be one of them."""


class _Candidate(NamedTuple):
    at: int
    """The index of its first line."""
    line: DocstringLine
    head: EntryHead
    rest: int
    """The offset at which its description starts."""
    known: bool
    """Whether the signature has a parameter of this name."""

    @property
    def bulleted(self) -> bool:
        return bool(BULLET.match(self.line.value))


def read_entries(
    lines: Lines, kind: SectionKind, assembly: SectionCollector
) -> tuple[tuple[Block, ...], tuple[Entry, ...]]:
    """What stands before the first entry, and the entries."""
    starts = _starts(lines, kind, assembly) if kind in _LISTING_KINDS else []
    bounds = [start.at for start in starts] + [len(lines)]
    entries = []
    for start, end in zip(starts, bounds[1:], strict=True):
        whole = lines[start.at : end]
        body = [
            line.after(start.rest - line.start) if line.start < start.rest else line
            for line in whole
        ]
        entries += start.head.entries(assembly.scan(body), span_of(whole))
    return assembly.scan(lines[: bounds[0]]), tuple(entries)


def is_parameter(line: DocstringLine, assembly: SectionCollector) -> bool:
    """Whether a line begins the entry of one of the signature's parameters."""
    candidate = _candidate([line], 0, assembly)
    return bool(candidate and candidate.known and candidate.head.separated)


def _candidate(lines: Lines, index: int, assembly: SectionCollector) -> _Candidate | None:
    line = last = lines[index]
    if line.value.count("(") > line.value.count(")") and ": " not in line.value:
        last = lines[min(index + _HEAD_LINES, len(lines)) - 1]
    found = split_entry(line.source[line.start : last.end], assembly.preset, assembly.names)
    if not found:
        return None
    head, rest = found
    end = line.start + len(line.source.value[line.start : last.end].rstrip())
    known = any(name.text.value in assembly.names for name in head.names)
    return _Candidate(index, line, head, end - len(rest), known)


def _starts(lines: Lines, kind: SectionKind, assembly: SectionCollector) -> list[_Candidate]:
    parameters = kind in PARAMETER_SECTIONS
    starts: list[_Candidate] = []
    strays: list[_Candidate] = []
    index = 0
    while index < len(lines):
        line = lines[index]
        level = not starts or line.indent <= starts[-1].line.indent + _SLIP
        if line.value and (level or (parameters and _opens_with_name(line, assembly))):
            found = _candidate(lines, index, assembly)
            if found and level and _is_entry(found, starts, lines, kind, assembly):
                starts.append(found)
            elif found and parameters and found.known and found.head.separated:
                strays.append(found)
        index = indented_end(lines, index) if DIRECTIVE.match(line.value) else index + 1
    return _with_strays(starts, strays)


def _opens_with_name(line: DocstringLine, assembly: SectionCollector) -> bool:
    word = line.value.partition("(")[0].partition(":")[0]
    return word.strip("* ") in assembly.names


def _with_strays(starts: list[_Candidate], strays: list[_Candidate]) -> list[_Candidate]:
    """An entry that is indented too far counts if its parameter has no other."""
    listed = {name.text.value for start in starts for name in start.head.names}
    for stray in strays:
        if (name := stray.head.names[0].text.value) not in listed:
            listed.add(name)
            starts.append(stray)
    return sorted(starts, key=lambda start: start.at)


def _is_entry(
    found: _Candidate,
    starts: list[_Candidate],
    lines: Lines,
    kind: SectionKind,
    assembly: SectionCollector,
) -> bool:
    head, name = found.head, found.head.names[0].text.value
    if name.lower() in assembly.headings.not_names and not found.known:
        return False
    if kind == "returns":
        named = head.brackets and not is_type_name(name.lower(), assembly.preset)
        listed = found.at == 0 or (found.bulleted and bool(starts))
        return bool((named and (head.separated or listed)) or (found.bulleted and head.bold))
    if starts and found.bulleted and not starts[0].bulleted:
        return False
    before = lines[found.at - 1] if found.at else None
    fresh = not before or before.value[-1:] in ".。" or before.indent > found.line.indent
    if kind == "raises":
        return head.separated and name.rpartition(".")[2][0].isupper()
    if not head.separated:
        return bool(head.optional or ((fresh or found.bulleted) and (found.known or head.bold)))
    if found.known or head.brackets or found.bulleted:
        return True
    return fresh or bool(starts and starts[-1].at == found.at - 1)
