"""The text of a docstring, with the place of every character."""

from __future__ import annotations

import re

from doclint.model.text import Text

_OPENING = re.compile(r"""(?:[\s()\\]|#[^\n]*)*([A-Za-z]{0,2})("{3}|'{3}|"|')""")
_ESCAPE = re.compile(r"""\\(?:[\\'"\n]|u[0-9a-fA-F]{4}|n[a-z]|.)""", re.DOTALL)


def literal_text(literal: Text) -> Text:
    """What stands between the quotes of one string, or of several side by side."""
    parts = []
    position = 0
    while opening := _OPENING.match(literal.value, position):
        prefix, quote = opening.groups()
        end = _closing(literal.value, quote, opening.end())
        inside = literal[opening.end() : end]
        parts.append(inside if "r" in prefix.lower() else _unescaped(inside))
        position = end + len(quote)
    return parts[0] if len(parts) == 1 else Text.join(parts)


def _closing(text: str, quote: str, start: int) -> int:
    end = text.index(quote, start)
    while _is_escaped(text, end):
        end = text.index(quote, end + 1)
    return end


def _is_escaped(text: str, position: int) -> bool:
    start = position
    while text[start - 1] == "\\":
        start -= 1
    return (position - start) % 2 == 1


def _unescaped(text: Text) -> Text:
    """Resolve the escapes that are meant as such. In `\\times` or `\\frac` the author meant TeX."""
    if "\\" not in text.value:
        return text
    parts = []
    position = 0
    for escape in _ESCAPE.finditer(text.value):
        meant = _meant(escape[0][1:])
        if meant is not None:
            parts.append(text[position : escape.start()])
            if meant:
                parts.append(text[escape.start() : escape.start() + 1].reading(meant))
            position = escape.end()
    return Text.join([*filter(len, parts), text[position:]]) if parts else text


def _meant(escape: str) -> str | None:
    if escape in ("\\", "'", '"'):
        return escape
    if len(escape) == 5 and not 0xD800 <= int(escape[1:], 16) <= 0xDFFF:
        return chr(int(escape[1:], 16))
    return {"\n": "", "n": "\n"}.get(escape)
