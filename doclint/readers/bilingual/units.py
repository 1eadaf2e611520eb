"""Cutting a docstring into paragraphs, fields and blocks, and those into their languages."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from doclint.languages.characters import HAN
from doclint.languages.detection import HAN_CHARACTER, language_of, plain_words
from doclint.model.text import Side
from doclint.readers.bilingual.markers import Markers
from doclint.readers.docstrings.headings import Headings
from doclint.readers.docstrings.lines import Lines, indented_end, next_blank, next_text
from doclint.readers.markup.blocks import PROSE_KINDS, block_kind
from doclint.readers.markup.rst.constructs import BULLET, DIRECTIVE, TABLE
from doclint.readers.markup.rst.pseudocode import is_code

_FIELD = re.compile(r":(\w+)(?: +(?:[^:`]{0,200} )?[\\*]*([\w.]+))?:(?!`) *")
_TYPE_TAGS = {
    "type": "param",
    "paramtype": "param",
    "kwtype": "param",
    "vartype": "ivar",
    "rtype": "return",
}
_SAME_TAGS = {"parameter": "param", "arg": "param", "keyword": "param", "returns": "return"}
_ENTRY = re.compile(r"[\\*]*([A-Za-z_]\w*)(?: ?[(（][^:：]{0,200}[)）])? ?[:：](?!\w+:`|//) *")
_NUMPY_HEAD = re.compile(r"[\\*]*\w+ : ")
"""`x : int` is all head. Under an underlined heading, so is `x: int`."""
_TITLE = re.compile(r"\*{0,2}([^\W\d][\w ]{0,30}?)\*{0,2} ?[:：]?")
_UNDERLINE = re.compile(r"([-=~^])\1{2,}")
_NOT_PROSE = re.compile(
    r"""(?::[\w:]{1,30}:)?(?:``[^`]+``|`[^`]+`_{0,2})|https?://[!-~]+|"[^"\n]{0,80}"|“[^”]{0,80}”"""
)
_CITATION = re.compile(r"\b(?:19|20)\d\d\b|\bet al\b|\[[JC]\]")
_CHINESE = re.compile(f"[{HAN}，。；：！？、（）]")
_LINE = re.compile(".+")
_BOUNDARY = re.compile(r"(?<=[。！？])\s*|(?<=[.!?])\s+|\s*\n\s*")
_BLANK = "0"
"""Stands for each character of what is no prose."""
_FULL_LINE = 50
"""A line of fewer bytes was ended on purpose, not for lack of room."""


class Run(NamedTuple):
    """Prose in one language, by its offsets in the docstring."""

    side: Side
    start: int
    end: int


@dataclass(slots=True, eq=False)
class Unit:
    """A paragraph, field, entry or list item; a heading; or a block that is no prose."""

    kind: Literal["prose", "heading", "type", "block"]
    lines: Lines
    key: str = ""
    """What the same unit in the other language has too, such as `param x` or `math`."""
    head: int = 0
    """The length of what stands before the prose, and belongs to both languages."""
    apart: bool = False
    """Whether a blank line stands before it."""
    runs: list[Run] = field(default_factory=list)
    """Empty if it has no words."""
    marked: bool = False
    """Whether a marker or a separator in it tells the languages apart."""
    sides: set[Side] = field(default_factory=set)
    """The languages that get it."""


def cut_units(lines: Lines, headings: Headings, markers: Markers) -> Iterator[Unit]:
    index = 0
    listing = is_numpy = False
    while (index := next_text(lines, index)) < len(lines):
        unit = _block(lines, index) or _heading(lines, index, headings)
        if unit is None:
            unit = _prose(lines, index, headings, listing)
            first = unit.lines[0].value
            if unit.key and (_NUMPY_HEAD.match(first) or (is_numpy and first.isascii())):
                unit.head = len(first) if first[0] != ":" else unit.head
            _find_runs(unit, markers)
        elif unit.kind == "heading":
            is_numpy = len(unit.lines) > 1
        listing = listing or unit.kind == "heading"
        unit.apart = index == 0 or not lines[index - 1].value
        index += len(unit.lines)
        yield unit


def _block(lines: Lines, index: int) -> Unit | None:
    value = lines[index].value
    if directive := DIRECTIVE.match(value):
        kind = block_kind(directive[1])
        if kind not in PROSE_KINDS:
            return Unit("block", lines[index : indented_end(lines, index)], kind)
        bare = directive.end() == len(value) or kind == "version"
        return Unit("heading", lines[index : index + 1], kind) if bare else None
    if value.startswith(".. "):
        return Unit("block", lines[index : indented_end(lines, index)], value)
    if value.startswith((">>>", "```")) or TABLE.match(value):
        key = "code" if value[0] in ">`" else "table"
        return Unit("block", lines[index : next_blank(lines, index)], key)
    above = lines[index - 2] if index > 1 and not lines[index - 1].value else None
    if above and above.value.endswith("::") and above.indent < lines[index].indent:
        literal = not DIRECTIVE.match(above.value)
        return (
            Unit("block", lines[index : indented_end(lines, index - 2)], "code")
            if literal
            else None
        )
    return None


def _heading(lines: Lines, index: int, headings: Headings) -> Unit | None:
    title = _TITLE.fullmatch(lines[index].value)
    kind = title and (headings.section(title[1]) or headings.remark(title[1]))
    if not kind:
        return None
    underlined = index + 1 < len(lines) and _UNDERLINE.fullmatch(lines[index + 1].value)
    return Unit("heading", lines[index : index + 1 + bool(underlined)], kind)


def _prose(lines: Lines, index: int, headings: Headings, listing: bool) -> Unit:
    first = lines[index]
    unit = Unit("prose", ())
    if match := _FIELD.match(first.value):
        tag = _TYPE_TAGS.get(match[1]) or _SAME_TAGS.get(match[1], match[1])
        unit.kind = "type" if match[1] in _TYPE_TAGS else "prose"
        unit.key = f"{tag} {match[2] or ''}"
    elif listing and (match := _ENTRY.match(first.value)):
        unit.key = f"param {match[1]}"
    else:
        match = BULLET.match(first.value) or DIRECTIVE.match(first.value)
    unit.head = match.end() if match else 0
    end = index + 1
    while end < len(lines) and lines[end].value:
        line = lines[end]
        level = line.indent <= first.indent
        if line.indent < first.indent or (level and listing and _ENTRY.match(line.value)):
            break
        if _FIELD.match(line.value) or BULLET.match(line.value) or _block(lines, end):
            break
        if level and _heading(lines, end, headings):
            break
        end += 1
    unit.lines = lines[index:end]
    return unit


def _find_runs(unit: Unit, markers: Markers) -> None:
    if unit.kind == "type":
        return
    first = unit.lines[0]
    start = first.start + unit.head
    written = first.source.value[start : unit.lines[-1].end]
    prose = _NOT_PROSE.sub(lambda code: _BLANK * len(code[0]), written)
    runs = _marked_runs(prose, markers) or _separated_runs(prose, markers)
    unit.marked = bool(runs)
    if not runs:
        runs = _unmarked_runs(prose)
        runs = [] if [run.side for run in runs] == ["en"] and _is_common(prose) else runs
    unit.runs = [Run(side, start + left, start + right) for side, left, right in runs]


def _is_common(prose: str) -> bool:
    """Whether both languages would write it alike: it is code, a bare reference or a citation."""
    if prose.rstrip(" .").endswith(_BLANK * 3) and len(plain_words(prose)) == 1:
        return True
    return is_code(prose.strip().partition("\n")[0]) or bool(
        _CITATION.search(prose) and prose.count(",") > 1
    )


def _marked_runs(prose: str, markers: Markers) -> list[Run]:
    """`English: The input. 中文：输入。`"""
    found = sorted(
        (match.start(), match.end(), side)
        for side, marker in markers.inline.items()
        for match in marker.finditer(prose)
        if _opens_sentence(prose, match.start())
    )
    if not found:
        return []
    ends = [*(start for start, _, _ in found[1:]), len(prose)]
    runs = _unmarked_runs(prose[: found[0][0]])
    for (_, start, side), end in zip(found, ends, strict=True):
        halves = _unmarked_runs(prose[start:end])
        if len(halves) > 1 and halves[0].side == side:  # The other language resumes unmarked.
            runs += [Run(half.side, start + half.start, start + half.end) for half in halves]
        else:
            runs.append(Run(side, start, end))
    return runs


def _opens_sentence(prose: str, offset: int) -> bool:
    before = prose[max(offset - 200, 0) : offset]
    last = before.rstrip(" \t")[-1:]
    return last in "。\n" or (last in ".;/|" and before[-1] == " ")


def _separated_runs(prose: str, markers: Markers) -> list[Run]:
    """`输入。 / The input.`, once in the whole or once in each line."""
    runs: list[Run] = []
    for line in _LINE.finditer(prose):
        if not (halves := _halves(line[0], markers)):
            return _halves(prose, markers)
        runs += [Run(side, line.start() + start, line.start() + end) for side, start, end in halves]
    return runs


def _halves(prose: str, markers: Markers) -> list[Run]:
    han = [character.start() for character in HAN_CHARACTER.finditer(prose)]
    cuts = list(markers.separator.finditer(prose)) if han else []
    after = next((cut for cut in cuts if cut.start() > han[-1]), None)
    if after and _is_half(prose[after.end() :], prose[: after.start()]):
        return [Run("zh", 0, after.start()), Run("en", after.end(), len(prose))]
    before = next((cut for cut in reversed(cuts) if cut.end() <= han[0]), None)
    if before and _is_half(prose[: before.start()], prose[before.end() :]):
        return [Run("en", 0, before.start()), Run("zh", before.end(), len(prose))]
    return []


def _is_half(english: str, chinese: str) -> bool:
    """Whether it can be the translation, as the `size` of `总数 / size` cannot be told to be."""
    words = len(plain_words(english))
    enough = words > 1 or (words == 1 and english.strip()[0].isupper())
    return (
        enough and not _CHINESE.search(english) and 6 * words >= len(HAN_CHARACTER.findall(chinese))
    )


def _unmarked_runs(prose: str) -> list[Run]:
    """One run, or two if whole English sentences stand before or after the Chinese."""
    chinese = [character.start() for character in _CHINESE.finditer(prose)]
    if chinese and HAN_CHARACTER.search(prose):
        gaps = list(_BOUNDARY.finditer(prose))
        after = next((gap for gap in gaps if gap.start() > chinese[-1]), None)
        before = next((gap for gap in reversed(gaps) if gap.end() <= chinese[0]), None)
        sides: tuple[tuple[re.Match[str] | None, Side, Side], ...]
        sides = (after, "zh", "en"), (before, "en", "zh")
        for gap, first, second in sides:
            if gap and _ends_on_purpose(prose[: gap.start()]):
                halves = {first: prose[: gap.start()], second: prose[gap.end() :]}
                if _is_half(halves["en"], halves["zh"]) and not _is_common(halves["en"]):
                    return [Run(first, 0, gap.start()), Run(second, gap.end(), len(prose))]
    side = language_of(prose)
    return [Run(side, 0, len(prose))] if side else []


def _ends_on_purpose(text: str) -> bool:
    line = text.rpartition("\n")[2].strip()
    short = len(line.encode()) < _FULL_LINE and not line.endswith(tuple(",，、:：(（"))
    return short or line.endswith(tuple("。！？.!?"))
