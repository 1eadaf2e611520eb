"""Paragraphs, lists and titles, by the rules of docutils' state machine."""

from __future__ import annotations

import re
from functools import lru_cache

from docutils.utils import column_width

from doclint.readers.markup.strict import directives, tables
from doclint.readers.markup.strict.inline import ROLES, read_inline
from doclint.readers.markup.strict.reading import (
    SourceLine,
    StrictReading,
    block_end,
    folded,
    hanging,
    line_end,
    margin_of,
    run_end,
    source_lines,
)

MAX_DEPTH = 40
"""Deeper blocks are not read. The page reader reports them."""

_NUMBER = r"(?:\d+|[a-zA-Z#]|[ivxlcdm]+|[IVXLCDM]+)"
_CONSTRUCT = re.compile(
    rf"""(?P<bullet>[-+*•‣⁃](?:\s+|$))
    | (?P<number>(?:{_NUMBER}[.)]|\({_NUMBER}\))(?:\s+|$))
    | (?P<field>{directives.FIELD.pattern})
    | (?P<session>>>>(?:\s|$))
    | (?P<verse>\|(?:\s+|$))
    | (?P<grid>\+-[-+]+-\+$)
    | (?P<columns>=+(?:\ +=+)+$)
    | (?P<explicit>(?:\.\.|__)(?:\s+|$))
    | (?P<copy>(?i:COPY-FROM)\s*:)
    | (?P<fence>```+[\w+]*$)
    | (?P<rule>(?P<mark>[!-/:-@\[-`{{-~])(?P=mark)*$)""",
    re.VERBOSE,
)
_UNDERLINE = re.compile(r"([!-/:-@\[-`{-~])\1*$|([：－＝])\2{3,}$")
_CRAMPED_BULLET = re.compile(r"-(?=\*\*\w|``\w|[\u3400-\u9fff])")
_MARKDOWN_TABLE = re.compile(r"\| ?:?-{3,}:? ?\|")
_ODD_INDENT = re.compile(
    r"^ *([\xa0\u3000])[^\S\n]*(?:[-*+]\s|\.\.\s)|^ *\.\. \S+::.*\n+ *([\xa0\u3000])(?=[^\S\n]*\S)",
    re.MULTILINE,
)
_BACKQUOTE_RUNS = re.compile("`+")
_LEAST_RULE = 4
"""docutils takes a shorter row of marks for text, unless it is as long as the title above it."""

_width = lru_cache(maxsize=1024)(column_width)


def read_page(text: str) -> StrictReading:
    reader = BlockReader(text)
    odd = _ODD_INDENT.search(text) if "\xa0" in text or "\u3000" in text else None
    if odd:  # Whatever else is wrong with the blocks follows from this.
        reader.reading.add("odd-space", *odd.span(odd.lastindex or 0))
    else:
        reader.body(source_lines(text), 0, has_titles=True)
    return reader.reading


class BlockReader:
    """A method for each construct reads the one at `lines[at]`, and returns the line after it."""

    def __init__(self, text: str) -> None:
        self.reading = StrictReading(text)
        self.module = ""
        """The last `currentmodule`."""
        self._depth = 0
        self._has_titles = False
        self._styles: list[str] = []
        self._level = 0

    def body(self, lines: list[SourceLine], margin: int, *, has_titles: bool = False) -> None:
        if self._depth >= MAX_DEPTH:
            return
        outer, self._has_titles = self._has_titles, has_titles
        self._depth += 1
        at, count = 0, len(lines)
        while at < count:
            indent, words, _ = lines[at]
            if not words:
                at += 1
            elif indent > margin:
                end = block_end(lines, at, margin + 1)
                self.indented(lines[at:end])
                at = self._ended(lines, end, margin)
            elif match := _CONSTRUCT.match(words):
                at = _CONSTRUCTS[match.lastgroup or ""](self, lines, at, match)
            else:
                at = self._text(lines, at)
        self._depth -= 1
        self._has_titles = outer

    def indented(self, lines: list[SourceLine], *, has_titles: bool = False) -> None:
        self.body(lines, margin_of(lines), has_titles=has_titles)

    def bullet(self, lines: list[SourceLine], at: int, match: re.Match[str]) -> int:
        margin, words, start = lines[at]
        width = match.end()
        if "\t" in match[0]:
            width = len((" " * margin + match[0]).expandtabs()) - margin
        if match.end() == len(words):
            end = block_end(lines, at + 1, margin + 1)
            self.indented(lines[at + 1 : end])
        else:
            end = block_end(lines, at + 1, margin + width)
            first = margin + width, words[match.end() :], start + match.end()
            self.body([first, *lines[at + 1 : end]], margin + width)
        if end == len(lines) or not lines[end - 1][1]:
            return end
        indent, following, begin = lines[end]
        sibling = _CONSTRUCT.match(following)
        kind = sibling.lastgroup if sibling else None
        if (
            indent == margin
            and kind == match.lastgroup
            and (match["number"] or following[0] == words[0])
        ):
            return end
        if _CRAMPED_BULLET.match(following):
            return end
        if kind or (end + 1 < len(lines) and _UNDERLINE.match(lines[end + 1][1])):
            return self._ended(lines, end, margin)
        # Text that was meant to go on with the item.
        edit = begin, begin, " " * (margin + width - indent)
        self.reading.add_at("item-indent", lines[end], edit)
        read_inline(self.reading, begin, line_end(lines[end]))
        while (
            end + 1 < len(lines) and lines[end + 1][1] and not _CONSTRUCT.match(lines[end + 1][1])
        ):
            end += 1
        return end + 1

    def number(self, lines: list[SourceLine], at: int, match: re.Match[str]) -> int:
        """A number starts a list only if the next line is blank, indented or numbered too."""
        indent, words, _ = lines[at + 1] if at + 1 < len(lines) else (0, "", 0)
        following = _CONSTRUCT.match(words)
        if not words or indent > lines[at][0] or (following and following["number"]):
            return self.bullet(lines, at, match)
        return self._text(lines, at)

    def marked(self, lines: list[SourceLine], at: int, match: re.Match[str]) -> int:
        """A field, or a line of a line block."""
        margin, words, _ = lines[at]
        if match["verse"] and at + 1 < len(lines) and _MARKDOWN_TABLE.match(lines[at + 1][1]):
            self.reading.add_at("markdown-table", lines[at])
            return run_end(lines, at)
        if words.startswith("`", match.end()) and match[0].strip(": ") in ROLES:
            return self._text(lines, at)  # A role with a space after it.
        end = block_end(lines, at + 1, margin + 1)
        self.indented(hanging(lines[at], match.end(), lines[at + 1 : end]))
        return self._ended(lines, end, margin, match.lastgroup)

    def session(self, lines: list[SourceLine], at: int, match: re.Match[str]) -> int:
        return run_end(lines, at)

    def table(self, lines: list[SourceLine], at: int, match: re.Match[str]) -> int:
        read = tables.read_grid if match["grid"] else tables.read_columns
        return self._ended(lines, read(self.reading, lines, at), lines[at][0])

    def explicit(self, lines: list[SourceLine], at: int, match: re.Match[str]) -> int:
        end = block_end(lines, at + 1, lines[at][0] + 1)
        after = directives.read_explicit(self, lines, at, end)
        return after or self._ended(lines, end, lines[at][0], "explicit")

    def copy(self, lines: list[SourceLine], at: int, match: re.Match[str]) -> int:
        return at + 1

    def fence(self, lines: list[SourceLine], at: int, match: re.Match[str]) -> int:
        if match[0].strip("`") == "" and len(match[0]) >= _LEAST_RULE:
            return self.rule(lines, at, match)
        self.reading.add_at("fence", lines[at])
        fences = (n for n in range(at + 1, len(lines)) if lines[n][1].startswith("```"))
        return next(fences, at) + 1

    def rule(self, lines: list[SourceLine], at: int, match: re.Match[str]) -> int:
        """An overline or a transition."""
        line = lines[at]
        end = at + run_end(lines[at : at + 3], 0)
        is_title = end >= at + 3 and lines[at + 2][1] == line[1] and self._has_titles
        if is_title and len(line[1]) >= min(_width(lines[at + 1][1]), _LEAST_RULE):
            self._title(lines[at + 1], lines[at + 2], line[1][0] * 2)
            return at + 3
        if len(line[1]) < _LEAST_RULE:
            return self._text(lines, at)
        if end == at + 1 and self._has_titles:
            return end
        self.reading.add_at("overline" if self._has_titles else "indented-title", line)
        return end

    def _text(self, lines: list[SourceLine], at: int) -> int:
        line = lines[at]
        margin = line[0]
        end, count = at + 1, len(lines)
        if end < count and lines[end][1]:
            if lines[end][0] > margin:
                return self._definition(lines, at)
            if _UNDERLINE.match(lines[end][1]) and self._is_title(line, lines[end]):
                return end + 1
            while end < count and lines[end][1] and lines[end][0] == margin:
                if self._interrupts(lines, end):
                    read_inline(self.reading, line[2], line_end(lines[end - 1]))
                    return end
                end += 1
        if self._is_misspelt(line):
            return block_end(lines, end, margin + 1)
        read_inline(self.reading, line[2], line_end(lines[end - 1]))
        if end < count and lines[end][1]:
            edit = self.reading.blank_line_before(lines[end])
            is_block = bool(_CONSTRUCT.match(lines[end][1])) != lines[end - 1][1].endswith("::")
            self.reading.add_at("indent", lines[end], *[edit] * is_block, safe=is_block)
        if lines[end - 1][1].endswith("::"):
            return self._literal(lines, end, margin)
        if end < count and lines[end][1]:
            after = block_end(lines, end, margin + 1)
            self.indented(lines[end:after])
            return after
        return end

    def _is_misspelt(self, line: SourceLine) -> bool:
        """Whether a line of text was meant as a directive. It also notes a cramped bullet."""
        _, words, start = line
        if words[0] == "-" and _CRAMPED_BULLET.match(words):
            self.reading.add(
                "bullet-space", start, start + 1, (start + 1, start + 1, " "), safe=True
            )
        return words[0] in ".。" and directives.note_misspelt(self.reading, line)

    def _interrupts(self, lines: list[SourceLine], at: int) -> bool:
        """Whether a line in a paragraph was meant to start something else. Sphinx is silent."""
        words = lines[at][1]
        match = _CONSTRUCT.match(words)
        if match is None:
            return bool(_CRAMPED_BULLET.match(words) and _CRAMPED_BULLET.match(lines[at - 1][1]))
        kind, above = match.lastgroup, lines[at - 1][1]
        if kind in ("copy", "fence"):
            return True
        announced = above.endswith((":", "：", ":**", "：**"))
        if kind == "bullet":
            again = at + 1 < len(lines) and lines[at + 1][1].startswith(words[:2])
            ended = above.endswith((".", "。", "**")) or words.startswith("- **")
            meant = announced or (words[0] != "+" and (again or ended))
        elif kind == "number":
            meant = words.startswith(("1.", "1)", "(1)")) and (announced or above[-1] in ".。")
        elif kind == "explicit":
            meant = bool(directives.EXPLICIT.match(words))
        elif kind == "field":
            meant = words.startswith((":param ", ":return", ":rtype:", ":raises "))
        elif kind == "rule":
            meant = False
            if len(words) >= _LEAST_RULE and words[0] in "=-:'~^" and self._has_titles:
                edit = self.reading.blank_line_before(lines[at - 1])
                self.reading.add_at("run-in", lines[at - 1], edit, safe=True, detail="title")
        else:
            meant = kind in ("session", "grid", "columns")
        if meant and not _CRAMPED_BULLET.match(above):
            edit = self.reading.blank_line_before(lines[at])
            safe = announced or kind not in ("bullet", "number")
            self.reading.add_at("run-in", lines[at], edit, safe=safe, detail=kind or "")
        return meant

    def _definition(self, lines: list[SourceLine], at: int) -> int:
        """A line with an indented one right under it is a term and its definition."""
        margin, words, start = lines[at]
        end = block_end(lines, at + 1, margin + 1)
        if self._is_misspelt(lines[at]):
            return end
        if len(lines[at + 1][1]) >= _LEAST_RULE and _UNDERLINE.match(lines[at + 1][1]):
            self.reading.add_at("indented-title", lines[at + 1])
            return at + 2
        if words.endswith("::") and not _CONSTRUCT.match(lines[at + 1][1]):
            edit = self.reading.blank_line_before(lines[at + 1])
            self.reading.add_at("run-in", lines[at + 1], edit, safe=True, detail="session")
            return end
        if len(_BACKQUOTE_RUNS.findall(words)) % 2 and "`" in lines[at + 1][1]:
            self.reading.add_at("split-markup", lines[at + 1])
            return end
        read_inline(self.reading, start, start + len(words))
        self.indented(lines[at + 1 : end])
        goes_on = end + 1 < len(lines) and lines[end + 1][1] and lines[end + 1][0] > margin
        if goes_on and not _CONSTRUCT.match(lines[end][1]):
            return end
        return self._ended(lines, end, margin)

    def _literal(self, lines: list[SourceLine], at: int, margin: int) -> int:
        """The block after `::`. If each of its lines starts with one mark, it needs no indent."""
        end = block_end(lines, at, margin + 1)
        if any(words for _, words, _ in lines[at:end]):
            return self._ended(lines, end, margin)
        if end < len(lines) and lines[end][1][0].isascii() and not lines[end][1][0].isalnum():
            return run_end(lines, end)
        self.reading.add_at("no-literal", lines[at - 1])
        return end

    def _is_title(self, title: SourceLine, underline: SourceLine) -> bool:
        marks = underline[1]
        width = _width(title[1])
        edit = underline[2], line_end(underline), chr(ord(marks[0]) % 0xFEE0) * width
        if not marks.isascii():
            self.reading.add_at("no-title", underline, edit, safe=True)
        elif len(marks) < min(width, _LEAST_RULE):
            if len(marks) < 3 or marks[0] not in "=-:'~^" or not self._has_titles:
                return False
            self.reading.add_at("no-title", underline, edit, safe=True)
        elif not self._has_titles:
            self.reading.add_at("indented-title", title)
        else:
            self._title(title, underline, marks[0])
        return True

    def _title(self, title: SourceLine, underline: SourceLine, style: str) -> None:
        missing = _width(title[1]) - len(underline[1])
        if missing > 0:
            end = line_end(underline)
            edits = [(end, end, style * missing)] if len(style) == 1 else []
            self.reading.add_at("short-underline", title, *edits, safe=True)
        level = self._styles.index(style) if style in self._styles else len(self._styles)
        if level > self._level:
            self.reading.add_at("title-level", title)
        else:
            self._styles[level : level + 1] = [style]
            self._level = level + 1
        self.reading.names.add(folded(title[1].replace("`", "")))
        read_inline(self.reading, title[2], line_end(title), fixed_width=True)

    def _ended(
        self, lines: list[SourceLine], end: int, margin: int, kind: str | None = None
    ) -> int:
        """A block needs a blank line after it, unless another of its `kind` follows."""
        if end < len(lines) and lines[end - 1][1] and lines[end][1]:
            match = _CONSTRUCT.match(lines[end][1])
            following = match.lastgroup if match else ""
            if following != "copy" and (following != kind or lines[end][0] != margin):
                edit = self.reading.blank_line_before(lines[end])
                # Otherwise it is as likely that the line, or the one above, is indented wrongly.
                is_title = end + 1 < len(lines) and _UNDERLINE.match(lines[end + 1][1])
                safe = bool(is_title) or (kind == "explicit" and lines[end - 1][0] == margin)
                self.reading.add_at("unindent", lines[end], edit, safe=safe)
        return end


_CONSTRUCTS = {
    "bullet": BlockReader.bullet,
    "number": BlockReader.number,
    "field": BlockReader.marked,
    "verse": BlockReader.marked,
    "session": BlockReader.session,
    "grid": BlockReader.table,
    "columns": BlockReader.table,
    "explicit": BlockReader.explicit,
    "copy": BlockReader.copy,
    "fence": BlockReader.fence,
    "rule": BlockReader.rule,
}
