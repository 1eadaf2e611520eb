"""Users' text in GitHub's Markdown, such that it neither formats, links nor notifies anybody."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from doclint.reports.wording import visible

_QUOTED_OR_WORD = re.compile(r"(?<!`)`([^`]+)`(?!`)|[!-_a-~]+")
# GitHub finds mentions, references, addresses, emoji and math in the rendered text, so a
# backslash does not stop it. It leaves code alone.
_ACTIVE = re.compile(r"[@$]|#\d|GH-\d|://|www\.|:[\w+-]{1,40}:", re.IGNORECASE)
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#]")
_BACKTICKS = re.compile(r"`+")


def prose(text: str) -> str:
    """One line of text. What stands between single backticks is shown as code."""
    return "".join(_pieces(" ".join(visible(text).split())))


def _pieces(text: str) -> Iterator[str]:
    done = 0
    for found in _QUOTED_OR_WORD.finditer(text):
        if found[1] or _ACTIVE.search(found[0]):
            # Two code spans that touched would be read as one.
            yield _escaped(text[done : found.start()]) or " " * bool(done)
            yield code(found[1] or found[0])
            done = found.end()
    yield _escaped(text[done:])


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def code(text: str) -> str:
    """A code span."""
    text = visible(text).replace("\n", " ") or " "
    fence = _fence(text, 1)
    padding = " " if text[0] == "`" or text[-1] == "`" else ""
    return f"{fence}{padding}{text}{padding}{fence}"


def code_block(lines: Sequence[str], language: str = "") -> str:
    text = visible("\n".join(lines))
    fence = _fence(text, 3)
    return f"{fence}{language}\n{text}\n{fence}"


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in _BACKTICKS.findall(text))])
