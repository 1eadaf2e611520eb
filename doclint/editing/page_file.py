"""Editing a page. An edit must give docutils nothing new to complain of."""

from __future__ import annotations

import io
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from docutils.frontend import get_default_settings
from docutils.parsers.rst import Parser
from docutils.utils import new_document

from doclint.editing.splices import Refusal, Splice, spliced

# Plain docutils skips the body of a Sphinx directive, so each stands in as an admonition,
# less its options.
_DECLARATION = re.compile(
    r"(?<=\.\. )[ ]*(?:py:\w+|function|\w*method|property|attribute|exception) ?::.*"
    r"(?:\n[ \t]+:[\w-]+:(?!`).*)*"
)
_BLOCK_START = re.compile(r"(?<!::)\n[ \t]*\n(?=\S)")
_ITEM = re.compile(r"[ \t]*[-+*] +\S")
_MARKUP = re.compile(r"[*`_|:\\]")
_SIMPLE_TABLE = re.compile(r"== +==")
_WARNING = 2
_UNKNOWN_TO_DOCUTILS = ("Unknown interpreted text role", "Unknown directive type")


class PageFile:
    def __init__(self, raw: str) -> None:
        self._raw = raw

    def edited(self, splices: Sequence[Splice]) -> str:
        """The file's new text. Raises `Refusal`."""
        text = spliced(self._raw, splices)
        if all(map(self._is_inert, splices)):
            return text
        before, after = _differing_parts(self._raw, text)
        if (complaints := _complaints(after)) and (new := complaints - _complaints(before)):
            complaint = next(iter(new))
            raise Refusal(
                f"the edit would break the markup ({complaint})", f"修改会破坏标记（{complaint}）"
            )
        return text

    def _is_inert(self, splice: Splice) -> bool:
        """Whether it plainly leaves the markup as it is. Most edits do, and docutils is slow."""
        raw, (start, end, new) = self._raw, splice
        line = raw[max(raw.rfind("\n", 0, start), raw.rfind("\r", 0, start)) + 1 : start]
        changed = raw[start:end] + new
        if "\n" in changed or "\r" in changed:
            return False
        if _DECLARATION.search(line):
            return True
        if _MARKUP.search(raw[start - 1 : start] + changed + raw[end : end + 1]):
            return False
        return bool(_ITEM.match(line)) and not _SIMPLE_TABLE.search(raw)


def _differing_parts(before: str, after: str) -> tuple[str, str]:
    """The two texts, less the top-level blocks that they share. A table may span several."""
    if _SIMPLE_TABLE.search(after):
        return before, after
    old, new = (_BLOCK_START.split("\n".join(text.splitlines())) for text in (before, after))
    shared = {block for block in set(old) & set(new) if not block.startswith(".. _")}
    return (
        "\n\n".join(block for block in old if block not in shared),
        "\n\n".join(block for block in new if block not in shared),
    )


def _complaints(raw: str) -> Counter[str]:
    found: Counter[str] = Counter()

    def note(message: Any) -> None:
        complaint = message.children[0].astext().partition("\n")[0]
        if message["level"] >= _WARNING and not complaint.startswith(_UNKNOWN_TO_DOCUTILS):
            found[complaint] += 1

    document = new_document("page", _settings())
    document.reporter.attach_observer(note)
    try:
        Parser().parse(_DECLARATION.sub("admonition:: API", raw), document)
    except Exception as error:  # docutils lets many kinds escape on odd input.
        raise Refusal(
            f"docutils cannot parse it: {error!r}", f"docutils 无法解析：{error!r}"
        ) from None
    return found


@cache
def _settings() -> Any:
    settings = get_default_settings(Parser)
    settings.report_level = settings.halt_level = 5
    settings.warning_stream = io.StringIO()
    settings.file_insertion_enabled = settings.raw_enabled = False
    settings.syntax_highlight = "none"
    return settings
