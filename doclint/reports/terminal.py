"""Text on a terminal: made harmless, measured and coloured."""

import re
from dataclasses import dataclass
from functools import cache

# Control characters, and the marks that reorder a line, could make a terminal show anything.
_UNPRINTABLE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_CODES = {"bold": "1", "dim": "2", "red": "1;31", "green": "32", "yellow": "1;33", "blue": "1;34"}


def printable(text: str) -> str:
    """One line that a terminal shows as it is; what it would act on is spelt as an escape."""
    if text.isprintable():
        return text
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text).replace("\t", "    ")


def width(text: str) -> int:
    """The cells that printable text fills: two for a Chinese character."""
    if text.isascii():
        return len(text)
    return sum(map(_cells, text))


@cache
def _cells(character: str) -> int:
    from wcwidth import wcwidth

    return max(int(wcwidth(character)), 0)


def pad(text: str, cells: int) -> str:
    return text + " " * (cells - width(text))


@dataclass(frozen=True)
class Paint:
    enabled: bool = False

    def __call__(self, style: str, text: str) -> str:
        return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if self.enabled and text else text
