"""Editing a gettext catalogue. Only the text of a `msgstr` can change."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence

from doclint.editing.splices import Refusal, Splice, spliced

_STRING = re.compile(r'"((?:[^"\\\r\n]|\\.)*)"')
_TRANSLATION = re.compile(rf"(?<![^\r\n])[ \t]*msgstr(?:\[\d+\])?(?:\s*{_STRING.pattern})+")
_ESCAPE = re.compile(r"\\(?:[0-7]{1,3}|x[0-9A-Fa-f]+|.)")


class CatalogueFile:
    def __init__(self, raw: str) -> None:
        self._raw = raw
        self._translations = [found.span() for found in _TRANSLATION.finditer(raw)]

    def edited(self, splices: Sequence[Splice]) -> str:
        """The file's new text. Raises `Refusal`."""
        return spliced(self._raw, [self._escaped(splice) for splice in splices])

    def _escaped(self, splice: Splice) -> Splice:
        """Between any two strings of one entry it is all one text, so a splice may join them."""
        at = bisect_right(self._translations, (splice.start, splice.start)) - 1
        strings = list(_STRING.finditer(self._raw, *self._translations[at])) if at >= 0 else []
        start, end = (self._boundary(offset, strings) for offset in splice[:2])
        if "\n" in splice.text or "\r" in splice.text:
            raise Refusal("a catalogue's entry holds one paragraph", "翻译条目只能容纳一个段落")
        return Splice(start, end, splice.text.replace("\\", "\\\\").replace('"', '\\"'))

    def _boundary(self, offset: int, strings: Sequence[re.Match[str]]) -> int:
        """A character that is written as an escape ends where the escape does."""
        for string in strings:
            if string.start(1) <= offset <= string.end(1):
                escapes = _ESCAPE.finditer(self._raw, *string.span(1))
                return next((it.end() for it in escapes if it.start() < offset < it.end()), offset)
        raise Refusal("the text to change is not in a msgstr", "要修改的文字不在 msgstr 中")
