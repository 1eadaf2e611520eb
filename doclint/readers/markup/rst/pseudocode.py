"""Telling prose from the code, data and diagrams that stand in docstrings with no directive."""

from __future__ import annotations

import re

from doclint.languages.characters import HAN

_LONGEST_LOOK = 200

_STATEMENT = re.compile(
    r"""[A-Za-z_][\w.]*(?:\[[^=]*\]|\([^=]*\))?(?:,\ ?[\w.]+)*\ *[-+*/:]?=(?!=)
    | (?:for\ [\w, ]+\ in\ \S.*|(?:if|elif|while)\ .*[=<>(_].*|if\ \w+|else|try|def\ \w+\(.*):$
    | import\ [\w.]+(?:\ as\ \w+)?$ | from\ [\w.]+\ import\ | \$\ \w | \#\ \w
    | [A-Za-z_][\w.]*\([^`]*[(),]$
    | [a-z_]\w*:\ \[[^:]*\],\ \w+:\ \[
    """,
    re.VERBOSE,
)
_FIGURES = re.compile(r"[\[{(|+\\/^<─-╿]")
_CLAUSE = re.compile(
    r"(?<![\w.])(?:[A-Za-z][a-z]*,? ){2}[A-Za-z][a-z]+\b(?![.(\[]\w)"
    rf"|(?<![\"'{HAN}])[{HAN}]{{2}}"
)
_WORD = re.compile(r"[A-Za-z]{3}|[^\x00-\u33ff]")
_DRAWING = re.compile(r"[─-╿]|[-=_]{4}|\+--|-->|\|.*\|$")
_STROKE = re.compile(r"[─-╿=_|-]")
"""Every drawing has one, and it is much quicker to look for."""
_BOXES = re.compile("[─-╿]")
_LABEL = re.compile(r"\*? ?(?:[\w()]+ ?){1,2}:$")


def is_code(value: str) -> bool:
    """Whether a line, taken alone, is a statement, a row of data or a piece of a drawing."""
    value = value[:_LONGEST_LOOK]
    if "`" in value:
        return False
    if _STATEMENT.match(value):
        return value.endswith(":") or not _CLAUSE.search(value.partition(" #")[0], 2)
    is_drawn = _STROKE.search(value) and _DRAWING.search(value)
    is_figure = is_drawn or (_FIGURES.match(value) and not _WORD.search(value))
    return bool(is_figure) and not _CLAUSE.search(value)


def is_drawing(value: str) -> bool:
    """Whether a line has box-drawing characters, which no sentence has."""
    return not value.isascii() and bool(_BOXES.search(value))


def is_label(value: str) -> bool:
    """Whether a line is a caption such as `Case 1:` or `Given:`."""
    return len(value) < 24 and value.endswith(":") and bool(_LABEL.match(value))


def is_prose(value: str) -> bool:
    """Whether a line plainly belongs to a sentence, even among lines of code."""
    return bool(_CLAUSE.search(value[:_LONGEST_LOOK])) and not is_code(value)
