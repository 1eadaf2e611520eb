"""Inline reStructuredText, read as its author meant it.

docutils refuses markup that touches a Chinese character, and it keeps no columns. Pages are full
of the former and findings need the latter, so inline markup is read here.
"""

from __future__ import annotations

import re
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from doclint.languages.characters import keep, unwrap
from doclint.model.doc import InlineKind
from doclint.model.text import Text

_MARKUP = re.compile(
    r"""(?=[`:*\\h$])(?:
      (?::(?P<role>[A-Za-z][A-Za-z:+-]{0,30}):\ ?)?
      (?: `{2,9}(?P<literal>[^`]+(?:`[^`]+)??)``+
        | ``?(?P<quoted>[^`]+)`(?P<link>__?(?![A-Za-z]))? )
    | (?<![A-Za-z0-9)\]*])\*\*(?P<strong>(?![\s,)])(?:[^*\\]|\\.){1,300})(?<!\s)\*\*
    | (?<![A-Za-z0-9)\]*])\*(?P<emphasis>\w[^*`]{0,80})(?<=\w)\*(?![A-Za-z0-9(*])
    | (?P<url>https?://[!#-&*-;=?-Z_a-z~]*[A-Za-z0-9/=_])
    | (?<![A-Za-z0-9$])\$\$?(?P<tex>(?![\s{])[^$`]{1,200})(?<!\s)\$\$?(?![0-9A-Za-z{])
    | \\(?P<escaped>[*_`|.\ ])
    | (?P<stray>(?<=[^\s*(\[])\*\*(?=\ |$))
    )""",
    re.VERBOSE,
)
_ROLE_KINDS: dict[str, InlineKind] = {
    "math": "math",
    "code": "literal",
    "literal": "literal",
    "samp": "literal",
    "file": "literal",
    "kbd": "literal",
    "command": "literal",
    "sub": "emphasis",
    "sup": "emphasis",
    "emphasis": "emphasis",
    "strong": "strong",
}


class MarkupRange(NamedTuple):
    """Markup that covers `start:end` of the plain text and `outer` of the source."""

    kind: InlineKind
    start: int
    end: int
    outer: tuple[int, int]
    role: str = ""
    target: str = ""


class Rendered(NamedTuple):
    source: Text
    """The text on one line, with its markup."""
    plain: Text
    marks: tuple[MarkupRange, ...]
    """In the order of their starts."""


def render(text: Text) -> Rendered:
    """What a reader sees of `text`, and where its markup was."""
    source = unwrap(text)
    value = source.value
    if not ("`" in value or "*" in value or "\\" in value or "$" in value or "://" in value):
        return Rendered(source, source, ())
    shown, marks = _read(value)
    return Rendered(source, keep(source, shown), marks)


@lru_cache(maxsize=2048)
def _read(value: str) -> tuple[tuple[tuple[int, int], ...], tuple[MarkupRange, ...]]:
    """The stretches that a reader sees, and the markup. A third of all paragraphs are repeats."""
    renderer = _Renderer(value)
    renderer.read(0, len(value))
    return tuple(renderer.kept), tuple(sorted(renderer.marks, key=attrgetter("outer")))


class _Renderer:
    def __init__(self, value: str) -> None:
        self.value = value
        self.kept: list[tuple[int, int]] = []
        self.marks: list[MarkupRange] = []
        self.length = 0

    def read(self, start: int, end: int) -> None:
        for match in _MARKUP.finditer(self.value, start, end):
            self._keep(start, match.start())
            self._markup(match)
            start = match.end()
        self._keep(start, end)

    def _keep(self, start: int, end: int) -> None:
        self.kept.append((start, end))
        self.length += end - start

    def _markup(self, match: re.Match[str]) -> None:
        begin = self.length
        kind: InlineKind
        target = ""
        if match["escaped"] or match["stray"]:
            if match["escaped"] not in (" ", None):
                self._keep(*match.span("escaped"))
            return
        if match["url"]:
            kind, target = "link", match["url"]
            self._keep(*match.span())
        elif match["tex"]:
            kind = "math"
            self._keep(*match.span("tex"))
        elif match["strong"] or match["emphasis"]:
            kind = "strong" if match["strong"] else "emphasis"
            self.read(*match.span(kind))
        else:
            kind, target = self._backquoted(match)
        if self.length > begin:
            role = match["role"] or ""
            self.marks.append(MarkupRange(kind, begin, self.length, match.span(), role, target))

    def _backquoted(self, match: re.Match[str]) -> tuple[InlineKind, str]:
        start, end = match.span("literal" if match["literal"] else "quoted")
        written = self.value[start:end]
        content = written.strip()
        start += written.find(content)
        kind: InlineKind = "literal"
        if match["role"]:
            kind = _ROLE_KINDS.get(match["role"].lower(), "reference")
        elif match["link"] or ("<http" in content and content.endswith(">")):
            kind = "link"
        first, last, target = 0, len(content), ""
        if kind in ("reference", "link"):
            first, last, target = _title_and_target(content, kind)
        self._keep(start + first, start + last)
        return kind, target


def _title_and_target(content: str, kind: InlineKind) -> tuple[int, int, str]:
    """The stretch of `title <target>` or `~pkg.name` that is shown, and where it leads."""
    bracket = content.rfind("<")
    if bracket >= 0 and content.endswith(">"):
        # An address loses its spaces. A label or a term keeps them.
        target = ("" if kind == "link" else " ").join(content[bracket + 1 : -1].split())
        title = content[:bracket].rstrip()
        return (0, len(title), target) if title else (1, len(content) - 1, target)
    if content.startswith("~"):
        return max(content.rfind("."), 0) + 1, len(content), content[1:]
    return 0, len(content), content
