"""Users' text as HTML, with its inline markup and the stretches that findings point at."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Sequence
from html import escape
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup

from doclint.model.doc import Inline
from doclint.reports.html.formulas import formula

_TAGS = {"literal": "code", "strong": "strong", "emphasis": "em"}
_WEB_ADDRESS = re.compile(r"https?://[^\s\x00-\x1f]+", re.IGNORECASE)
_QUOTED = re.compile(r"``(.+?)``|`([^`]+)`")


class Highlight(NamedTuple):
    """The characters `start:end` of a text, which the finding `finding` is about."""

    start: int
    end: int
    finding: str
    indirect: bool = False
    """The text is only the counterpart of the wrong words, or the code; it is marked faintly."""


def is_web_address(address: str) -> bool:
    """Only these become links: any other scheme could run a script."""
    return bool(_WEB_ADDRESS.fullmatch(address))


def marked_up(text: str, inlines: Sequence[Inline] = (), marks: Sequence[Highlight] = ()) -> str:
    """Escaped text in its inline markup."""
    if not inlines:
        return marked(text, 0, len(text), marks)
    pending = deque(sorted(inlines, key=lambda inline: (inline.start, -inline.end)))
    return _stretch(text, 0, len(text), pending, marks)


def highlight(html: str, marks: Sequence[Highlight]) -> str:
    if not marks:
        return html
    findings = " ".join(dict.fromkeys(mark.finding for mark in marks))
    quiet = ' class="dl-vague"' if all(mark.indirect for mark in marks) else ""
    return f'<mark data-findings="{findings}"{quiet}>{html}</mark>'


def with_code(message: str) -> Markup:
    """A finding's message, with the values that it quotes in backticks set as code."""
    return Markup(_QUOTED.sub(r"<code>\1\2</code>", escape(message)))


def _stretch(
    text: str, start: int, end: int, pending: deque[Inline], marks: Sequence[Highlight]
) -> str:
    """Takes the inlines that start in the stretch off `pending`."""
    pieces = []
    while pending and pending[0].start < end:
        inline = pending.popleft()
        if start <= inline.start and inline.end <= end:
            pieces.append(marked(text, start, inline.start, marks))
            content = _stretch(text, inline.start, inline.end, pending, marks)
            pieces.append(_inline(text, inline, content, marks))
            start = inline.end
    return "".join([*pieces, marked(text, start, end, marks)])


def _inline(text: str, inline: Inline, content: str, marks: Sequence[Highlight]) -> str:
    if inline.kind == "math":
        tex = text[inline.start : inline.end]
        drawn = f'<span class="dl-math" title="{escape(tex)}">{formula(tex)}</span>'
        return highlight(drawn, _reaching(marks, inline.start, inline.end))
    if tag := _TAGS.get(inline.kind):
        return f"<{tag}>{content}</{tag}>"
    if inline.kind == "link" and is_web_address(inline.target):
        return f'<a href="{escape(inline.target)}" rel="noreferrer" target="_blank">{content}</a>'
    return f'<span class="dl-ref" title="{escape(inline.target)}">{content}</span>'


def marked(text: str, start: int, end: int, marks: Sequence[Highlight]) -> str:
    """`text[start:end]`, escaped."""
    if not marks:
        return escape(text[start:end])
    cuts = {start, end} | {cut for mark in marks for cut in mark[:2] if start < cut < end}
    return "".join(
        highlight(escape(text[a:b]), _reaching(marks, a, b)) for a, b in pairwise(sorted(cuts))
    )


def _reaching(marks: Sequence[Highlight], start: int, end: int) -> list[Highlight]:
    return [mark for mark in marks if mark.start < end and start < mark.end]
