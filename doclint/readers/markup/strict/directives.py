"""What starts with two dots: directives, targets, footnotes and comments."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Literal, NamedTuple

from doclint.languages.spelling import nearly
from doclint.readers.markup.strict import tables
from doclint.readers.markup.strict.reading import (
    RoleUse,
    SourceLine,
    StrictReading,
    TexRange,
    folded,
    hanging,
    line_end,
    run_end,
)

if TYPE_CHECKING:
    from doclint.readers.markup.strict.blocks import BlockReader


class _Grammar(NamedTuple):
    argument: Literal["none", "word", "text", "signatures"]
    """With `none`, what follows the colons is content."""
    content: Literal["prose", "code", "math", "csv", "rows", "names", "none"]
    needs_content: bool = True
    options: str | None = None
    """None if they are not checked."""


_IMAGE = "alt height width scale align target loading class name"
_CODE = "force linenos dedent lineno-start emphasize-lines caption class name number-lines"
_TABLE = "header-rows stub-columns width widths class name align"
_DECLARATIONS = "function class method staticmethod classmethod property attribute data exception"
_GRAMMARS = {
    name: grammar
    for names, grammar in {
        "note warning tip hint important caution attention danger error seealso todo": _Grammar(
            "none", "prose"
        ),
        "admonition topic sidebar container only table": _Grammar("text", "prose"),
        "deprecated versionadded versionchanged versionremoved": _Grammar("text", "prose", False),
        "code-block code sourcecode": _Grammar("word", "code", True, _CODE),
        "math": _Grammar("text", "math", True, "label name class nowrap no-wrap"),
        "image": _Grammar("text", "none", False, _IMAGE),
        "figure": _Grammar("text", "prose", False, f"{_IMAGE} figwidth figclass figname"),
        "csv-table": _Grammar(
            "text", "csv", True, f"{_TABLE} header file url encoding delim quote keepspace escape"
        ),
        "list-table": _Grammar("text", "rows", True, _TABLE),
        "autosummary": _Grammar("none", "names", False),
        "toctree include literalinclude raw rubric currentmodule": _Grammar("text", "code", False),
        _DECLARATIONS: _Grammar("signatures", "prose", False),
    }.items()
    for name in names.split()
}

FIELD = re.compile(r":(?![:\ ])(?:[^:\\]|\\.|:(?![\ `]|$))*(?<!\ ):(?:\s+|$)")
_DIRECTIVE = re.compile(r"\.\.\s+(\|[^|]+\|\s+)?([^\W_]+(?:[-._+:][^\W_]+)*) ?::(?:\s+|$)")
_TARGET = re.compile(r"\.\.\s+_(`[^`]+`|(?:[^:\\]|\\.|:(?=\S))+?) ?:(?:\s|$)")
_FOOTNOTE = re.compile(r"\.\.\s+(\[[\w#*.-]+\])(?:\s+|$)")
EXPLICIT = re.compile("|".join(pattern.pattern for pattern in (_DIRECTIVE, _TARGET, _FOOTNOTE)))
_MISSPELT = re.compile(r"[.。]{1,3}\s*([A-Za-z][A-Za-z-]+)\s*([:：](?: ?[:：]){0,2}|$) ?")
_SIGNATURE = re.compile(r"[\w.]+(?:[(\[（].*)?\\?$", re.ASCII)
_MARRED_SIGNATURE = re.compile(r"[\w.]+ ?([(（]).*([)）])([:：。]?)$")
_ASCII = {"（": "(", "）": ")", ":": "", "：": "", "。": ""}
_LISTED = re.compile(r"~?([A-Za-z_][\w.]*)$", re.ASCII)
_WIDE_OPTION = re.compile(r"[:：]([a-z-]+)(?:：\s*|:(?=\S))")


def read_explicit(reader: BlockReader, lines: list[SourceLine], at: int, end: int) -> int | None:
    """Reads `lines[at:end]`. Returns where to go on if lines after them were meant as its own."""
    reading, line = reader.reading, lines[at]
    words = line[1]
    if directive := _DIRECTIVE.match(words):
        if directive[1]:
            reading.names.add(folded(directive[1]))
            return None
        return _directive(reader, directive, lines, at, end)
    if target := _TARGET.match(words):
        reading.names.add(folded(target[1].strip("`").replace("\\", "")))
    elif footnote := _FOOTNOTE.match(words):
        reading.names.update((footnote[1].lower(), footnote[1].lower().replace("#", "")))
        reader.indented(hanging(line, footnote.end(), lines[at + 1 : end]))
    elif re.match(r"\.\.\s+_\S", words):
        label = re.fullmatch(r"\.\.\s+_[\w.-]+(：?)", words)
        edits = [(line_end(line) - len(label[1]), line_end(line), ":")] if label else []
        reading.add_at("label", line, *edits, safe=True)
    elif note_misspelt(reading, line):
        return end
    return None


def note_misspelt(reading: StrictReading, line: SourceLine) -> bool:
    """Notes a known directive with wrong dots, colons or spaces, which is a comment or text."""
    _, words, start = line
    match = _MISSPELT.match(words)
    name = match[1].lower() if match else ""
    grammar = _GRAMMARS.get(name)
    # `mistyped-declaration` has the declarations.
    if match is None or grammar is None or grammar.argument == "signatures":
        return False
    has_text = match.end() < len(words)
    is_remark = (
        words.startswith(".. ") and match[2] == ":" and has_text and grammar.argument == "none"
    )
    if is_remark and (name == "todo" or match[1] != name):
        return False  # `.. TODO: ask` is a comment on purpose.
    edit = start, start + match.end(), f".. {name}::{' ' * has_text}"
    reading.add(
        "misspelt", start, start + len(match[0].rstrip()), edit, safe=not is_remark, detail=name
    )
    return True


def _directive(
    reader: BlockReader, match: re.Match[str], lines: list[SourceLine], at: int, end: int
) -> int | None:
    reading, line = reader.reading, lines[at]
    name = match[2].lower().removeprefix("py:")
    # Extensions add kinds of summary, such as `autosummary` with a column of platforms.
    grammar = _GRAMMARS.get("autosummary" if name.endswith("autosummary") else name)
    if grammar is None:
        if len(name) > 3 and (meant := nearly(name, _GRAMMARS)) and not match[2].startswith("py:"):
            edit = line[2] + match.start(2), line[2] + match.end(2), meant
            reading.add("unknown-directive", *edit[:2], edit, detail=meant)
        return None
    if name in ("currentmodule", "module"):
        reader.module = line[1][match.end() :]
    block = hanging(line, match.end(), lines[at + 1 : end])
    if not block[0][1]:
        del block[0]
    head_end = run_end(block, 0)
    options = next((n for n in range(head_end) if FIELD.match(block[n][1])), head_end)
    argument, content = block[:options], block[head_end:]
    if grammar.argument == "none":
        argument, content = [], argument + content
    if not _head_holds(reading, name, grammar, line, argument, block[options:head_end]):
        return None
    if grammar.argument == "signatures" and argument:
        _check_signature(reading, argument[0])
    written = [entry for entry in content if entry[1]]
    if grammar.content == "math":
        # The argument is one more equation, which options may part from the others.
        written = written if written and options < head_end else argument + written
        if written:
            reading.formulas.append(TexRange(written[0][2], line_end(written[-1]), True))
    if written:
        _content(reader, name, grammar, content, written, block[options:head_end])
    elif grammar.needs_content and not any(o[1].startswith((":file", ":url")) for o in block):
        return _lacks_content(reader, name, grammar, lines, at, end)
    return None


def _head_holds(
    reading: StrictReading,
    name: str,
    grammar: _Grammar,
    line: SourceLine,
    argument: list[SourceLine],
    options: list[SourceLine],
) -> bool:
    """Checks the lines before the first blank one, which docutils never takes for content."""
    below = [entry for entry in argument if entry[2] > line_end(line)]
    for entry in (*below, *options) if grammar.options else ():
        if (wide := _WIDE_OPTION.match(entry[1])) and wide[1] in (grammar.options or "").split():
            edit = entry[2], entry[2] + wide.end(), f":{wide[1]}: "
            reading.add_at("option", entry, edit, safe=True, detail=name)
            return False
    stray = None
    if grammar.argument == "word" and below:
        stray = below[0] if len(argument) > 1 or not below[0][1].isalnum() else None
    elif grammar.argument == "signatures" and len(argument) > 1:
        head = argument[0][1]
        closed = head.count("(") == head.count(")") and not head.endswith("\\")
        stray = argument[1] if closed and not _SIGNATURE.match(argument[1][1]) else None
    elif grammar.content in ("csv", "rows") and below and below[0][1][0] in '"*-':
        stray = below[0]
    for option in options if grammar.options and not stray else ():
        field = FIELD.match(option[1])
        if field is None and option[0] <= options[0][0]:
            stray = option
            break
        if field and field[0].strip(": \t").lower() not in (grammar.options or "").split():
            reading.add("option", option[2], option[2] + len(field[0].rstrip()), detail=name)
    if stray:
        reading.add_at("cramped", stray, reading.blank_line_before(stray), safe=True, detail=name)
    elif grammar.argument == "word" and argument and " " in argument[0][1]:
        reading.add_at("cramped", argument[0], detail=name)
        return False
    return stray is None


def _check_signature(reading: StrictReading, line: SourceLine) -> None:
    """Sphinx shows a signature that it cannot take apart as text, and declares no object."""
    if match := _MARRED_SIGNATURE.match(line[1]):
        marks = [(line[2] + match.start(n), match[n]) for n in (1, 2, 3) if match[n]]
        edits = [(at, at + 1, _ASCII[mark]) for at, mark in marks if mark in _ASCII]
        if edits:
            reading.add("signature", edits[0][0], edits[-1][1], *edits, safe=True)


def _content(
    reader: BlockReader,
    name: str,
    grammar: _Grammar,
    content: list[SourceLine],
    written: list[SourceLine],
    options: list[SourceLine],
) -> None:
    reading = reader.reading
    if grammar.content in ("prose", "rows"):
        reader.indented(content, has_titles=grammar.argument == "signatures" or name == "only")
    if grammar.content == "rows":
        tables.check_rows(reading, written)
    elif grammar.content == "csv":
        tables.read_csv(reading, written, options)
    elif grammar.content == "none":
        reading.add_at("no-content-allowed", written[0], detail=name)
    elif grammar.content == "names":
        for _, words, start in written:
            if listed := _LISTED.match(words):
                reading.listed.append(
                    RoleUse("obj", listed[1], start + listed.start(1), reader.module)
                )


def _lacks_content(
    reader: BlockReader, name: str, grammar: _Grammar, lines: list[SourceLine], at: int, end: int
) -> int:
    """The lines that follow at the directive's own margin are most likely its content."""
    reading, margin = reader.reading, lines[at][0]
    stop = end
    while stop < len(lines) and lines[stop][1] and not lines[stop][1].startswith(".. "):
        stop += 1
    following = lines[end:stop]
    is_title = len(following) > 1 and len(set(following[1][1])) == 1
    if not following or is_title or following[0][1].startswith("COPY-FROM"):
        is_copied = bool(following) and following[0][1].startswith("COPY-FROM")
        if not (is_copied and grammar.content == "code"):
            reading.add_at("empty", lines[at], detail=name)
        return end
    edits = [(start, start, " " * (margin + 4 - following[0][0])) for _, _, start in following]
    touches = bool(lines[end - 1][1])
    if touches and grammar.content in ("code", "csv", "rows"):
        edits.insert(0, (line_end(lines[end - 1]), line_end(lines[end - 1]), "\n"))
    # After a blank line, or before more of the same, only the author knows where the content ends.
    is_whole = touches and grammar.argument == "none" and following[-1][1][-1] not in ":："
    is_whole = (
        is_whole
        and not following[-1][1].startswith(("- ", "* "))
        and not following[0][1][0].isdigit()
    )
    reading.add_at("unindented", lines[at], *edits, safe=is_whole, detail=name)
    return end if grammar.content == "prose" else stop
