"""How the lines start that open a construct, and what the parser must know of a text's kind."""

from __future__ import annotations

import re
from collections.abc import Container
from typing import Protocol

BULLET = re.compile(
    r"[-+*•‣⁃](?: +|$)|-(?=\*\*\w)|((?:\d{1,3}|[a-z#])[.)]|\((?:\d{1,3}|[a-z])\))(?: +|$)"
)
"""The group is the number of a numbered item."""
DIRECTIVE = re.compile(r"\.\. *([A-Za-z][\w-]*(?::[\w-]+)?) ?(?:::+|:$)")
TABLE = re.compile(r"\+[-=]{2,}[-=+]*\+$|=+(?: +=+)+$|\|.*\|$")
OPTION = re.compile(r":([\w-]+):(?: +|$)")


class Vocabulary(Protocol):
    """The words that open a part of a page, or of a docstring's section."""

    declares: bool
    """Whether a directive can declare an API."""
    run_in: Container[str]
    """The topics whose text may start on the line of their heading."""

    def heading(self, words: str, /) -> str | None:
        """The topic of a heading or a lead-in."""

    def field(self, name: str, /) -> str | None:
        """The topic of a field such as `:param x:`."""
