"""Finding `doclint: ignore[rule, rule:place]` comments, and the line that each one is about."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from doclint.model.text import Side, Span, TreeName
from doclint.readers.guides.twins import MARKDOWN_SUFFIXES

_FULL_WIDTH = str.maketrans("：，［］【】\u3000\xa0", ":,[][]  ")
_MARK = re.compile(r"#[ \t]*(doclint) ?:", re.IGNORECASE)
_PAGE_MARK = re.compile(r"[ \t]*\.\.[ \t]+(doclint) ?:", re.IGNORECASE)
_MARK_ON_NEXT_LINE = re.compile(
    r"^( *)\.\. *\n(\1 {3,})(?=doclint ?:)", re.IGNORECASE | re.MULTILINE
)
_MARKDOWN_MARK = re.compile(r"<!--[ \t]*(doclint) ?:", re.IGNORECASE)
_MARKDOWN_COMMENT = re.compile(rf"^[ \t]*{_MARKDOWN_MARK.pattern}.*", re.IGNORECASE | re.MULTILINE)
_MARKDOWN_BLOCK = re.compile(r"\s*(?:(`{3,}|~{3,})(?s:.*?)\n[ \t]*\1|.*(?:\n.*\S.*)*)")
_IGNORE = re.compile(r"[ \t]*ignore[ \t]*\[([^\]]*)\]", re.IGNORECASE)
_ITEM = re.compile(r"([\w*-]+)(?: ?: ?\**([\w.]+))?")

# Just enough of Python's lexer to tell a comment from a `#` in a string, at a fraction of the
# cost of `tokenize`. Every string may end with the file, so nothing is scanned twice.
_STRING_OR_COMMENT = re.compile(
    r"#[^\n]*"
    r'|"""(?:[^"\\]+|\\.?|"(?!""))*(?:"""|\Z)'
    r"|'''(?:[^'\\]+|\\.?|'(?!''))*(?:'''|\Z)"
    r'|"(?:[^"\\\n]+|\\.?)*"?'
    r"|'(?:[^'\\\n]+|\\.?)*'?",
    re.DOTALL,
)
_DEFINITION = re.compile(r"\s*(?:async\s+def|def|class)\s")
_CONSTRUCTOR = re.compile(r"\s+def\s+__(?:init|new|post_init)__\b")
_SIGNATURE_LINE = re.compile(r"\s+\*{0,2}(\w+)\s*[:=,#]")
_DECLARATION = re.compile(
    r"\s*\.\.\s+(?:py:)?(?:function|\w*method|class|property|attribute|data|exception)::"
)
_ADORNMENT = re.compile(r"([^\w\s])\1{2,}\s*$")
_ENTRY = re.compile(r"\s*(?:[-*+]\s+[*`\\]*|:param\s+(?:\S+\s+)?)(\w+)")


class Comment(NamedTuple):
    """One rule that a comment names."""

    span: Span
    rule: str
    """Empty if the comment does not have the form of a suppression."""
    where: str
    """The place written after the rule, if any."""
    about: int = 0
    """A line of the API that it is about; 0 on a page that declares none."""
    entry: str = ""
    """The name in the list item, or on the line of a signature, in which it stands."""
    entry_line: int = 0
    hides_text: bool = False
    """On a page, whether text follows that is indented deeper, and so is part of the comment."""
    last_line: int = 0
    """In a catalogue, that of the entry above which it stands."""

    @property
    def written(self) -> str:
        return f"{self.rule}:{self.where}" if self.where else self.rule


def read_comments(tree: TreeName, path: str, text: str) -> list[Comment]:
    """The suppressions of a module, a page or a catalogue, in order."""
    text = text.translate(_FULL_WIDTH)
    if path.endswith(".po"):
        return list(_in_catalogue(path, text.split("\n")))
    if path.endswith(MARKDOWN_SUFFIXES):
        return list(_in_markdown(path, text))
    if tree == "docs":
        # The dots move down to the words, which keep their line and column.
        text = _MARK_ON_NEXT_LINE.sub(lambda m: "\n" + f"{m[1]}..".ljust(len(m[2])), text)
    side: Side = "en" if tree == "source" else "zh"
    lines = text.split("\n")
    found = _in_module(text, lines) if tree == "source" else _on_page(lines)
    return [
        Comment(Span(side, path, row + 1, start + 1, row + 1, end + 1), rule, where, *place)
        for row, mark, place in found
        for start, end, rule, where in _items(mark)
    ]


_Found = Iterator[tuple[int, re.Match[str], tuple[int, str, int, bool]]]


def _items(mark: re.Match[str]) -> list[tuple[int, int, str, str]]:
    line = mark.string
    listed = _IGNORE.match(line, mark.end())
    items = _ITEM.finditer(line, *listed.span(1)) if listed else ()
    malformed = (mark.start(1), len(line.rstrip()), "", "")
    return [(*item.span(), item[1], item[2] or "") for item in items] or [malformed]


def _in_catalogue(path: str, lines: list[str]) -> Iterator[Comment]:
    """Entries are shared between APIs, so a comment is about its entry and not about an API."""
    blanks = [*(row for row, line in enumerate(lines) if not line.strip()), len(lines)]
    for row, line in enumerate(lines):
        if mark := _MARK.match(line):
            last_line = blanks[bisect_left(blanks, row)]
            for start, end, rule, where in _items(mark):
                span = Span("zh", path, row + 1, start + 1, row + 1, end + 1)
                yield Comment(span, rule, where, last_line=last_line)


def _in_markdown(path: str, text: str) -> Iterator[Comment]:
    """A comment is about the block after it or, on a page's first line, about the whole page."""
    for found in _MARKDOWN_COMMENT.finditer(text):
        row = text.count("\n", 0, found.start())
        block = _MARKDOWN_BLOCK.match(text, found.end())
        last_line = row + 1 + block[0].count("\n") if block and row else 0
        if mark := _MARKDOWN_MARK.search(found[0]):
            for start, end, rule, where in _items(mark):
                span = Span("zh", path, row + 1, start + 1, row + 1, end + 1)
                yield Comment(span, rule, where, last_line=last_line)


def _in_module(text: str, lines: list[str]) -> _Found:
    outline = IndentedLines(lines, re.compile("#"))
    definitions = [row for row, line in enumerate(lines) if _DEFINITION.match(line)]
    row = counted = 0
    for token in _STRING_OR_COMMENT.finditer(text):
        if text[token.start()] != "#" or not _MARK.search(token[0]):
            continue
        row += text.count("\n", counted, token.start())
        counted = token.start()
        column = len(lines[row]) - len(token[0])
        mark = _MARK.search(lines[row], column)
        assert mark is not None
        alone = not lines[row][:column].strip()
        parameter = _SIGNATURE_LINE.match(lines[row])
        entry = (parameter[1], row + 1) if parameter else ("", 0)
        yield row, mark, (_definition(outline, definitions, row, alone) + 1, *entry, False)


def _definition(outline: IndentedLines, definitions: list[int], row: int, alone: bool) -> int:
    """The `def` or `class` that a comment stands above or in; for a constructor, its class."""
    lines = outline.lines
    code = outline.introduced(row) if alone else row
    if code is not None and (lines[code].lstrip()[:1] == "@" or _DEFINITION.match(lines[code])):
        following = bisect_left(definitions, code)
        row = definitions[following] if following < len(definitions) else row
    for at in (row, *outline.around(row)):
        if _DEFINITION.match(lines[at]) and not _CONSTRUCTOR.match(lines[at]):
            return at
    # A docstring with a line at the margin hides what its closing quotes are indented under.
    return row


def _on_page(lines: list[str]) -> _Found:
    outline = IndentedLines(lines, _PAGE_MARK)
    first = next((row for row, line in enumerate(lines) if _DECLARATION.match(line)), -1)
    for row, line in enumerate(lines):
        if mark := _PAGE_MARK.match(line):
            about = first if first < 0 or row < first else _declaration_or_text(outline, row)
            item = next(outline.around(row), row)
            named = _ENTRY.match(lines[item])
            entry = (named[1], item + 1) if named else ("", 0)
            yield row, mark, (about + 1, *entry, _hides_text(outline, row))


def _hides_text(outline: IndentedLines, row: int) -> bool:
    """Lines that follow with no blank one between are the comment's own, such as its reason."""
    below = outline.below(row)
    if below is None or outline.lines[below - 1].strip():
        return False
    return outline.indent(below) > outline.indent(row)


def _declaration_or_text(outline: IndentedLines, row: int) -> int:
    """The directive or heading that a comment stands above, else the text that it stands under."""
    lines, below = outline.lines, outline.introduced(row)
    if below is not None:
        underlined = below + 1 < len(lines) and _ADORNMENT.match(lines[below + 1].lstrip())
        if underlined or _DECLARATION.match(lines[below]):
            return below
    return outline.above(row) or 0


class IndentedLines:
    """A file's lines, nested by their indentation.

    Rows count from 0. A row of text is one that is neither blank nor a comment.
    """

    def __init__(self, lines: list[str], comment: re.Pattern[str]) -> None:
        self.lines = lines
        self._text: list[int] = []
        self._parents: dict[int, int] = {}
        self._indents: dict[int, int] = {}
        open_rows: list[tuple[int, int]] = []
        for row, line in enumerate(lines):
            if not (text := line.lstrip()):
                continue
            self._indents[row] = len(line[: -len(text)].expandtabs())
            # The bracket that closes a long signature belongs under the line that opened it.
            depth = self.indent(row) + text.startswith(")")
            outer = bisect_left(open_rows, (depth, -1))
            if outer:
                self._parents[row] = open_rows[outer - 1][1]
            if not comment.match(text):
                self._text.append(row)
                open_rows[outer:] = [(depth, row)]

    def indent(self, row: int) -> int:
        return self._indents[row]

    def above(self, row: int) -> int | None:
        """The nearest row of text before this one."""
        at = bisect_left(self._text, row)
        return self._text[at - 1] if at else None

    def below(self, row: int) -> int | None:
        """The nearest row of text after this one."""
        at = bisect_right(self._text, row)
        return self._text[at] if at < len(self._text) else None

    def introduced(self, row: int) -> int | None:
        """The next row of text, if it is indented like this one."""
        below = self.below(row)
        return below if below is not None and self.indent(below) == self.indent(row) else None

    def around(self, row: int) -> Iterator[int]:
        """The rows of text under which this one is indented, from the innermost outwards."""
        while row in self._parents:
            row = self._parents[row]
            yield row
