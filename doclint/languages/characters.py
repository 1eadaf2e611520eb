"""Chinese and full-width characters, and text put on one line."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable

from doclint.model.text import Anchor, Text

HAN = "\u3400-\u9fff"
"""The Han characters, as the inside of a character class."""

_NARROW = tuple(zip("（）［］【】，：；｜＝－＊\u3000\xa0", "()[][],:;|=-*  ", strict=True))
_ASCII_FORMS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "【】“”‘’、−–\u00a0\u3000\tİ", "[]\"\"'',--   I"
)
_HAS_ASCII_FORM = re.compile(f"[{''.join(map(chr, _ASCII_FORMS))}]")
_GAP = re.compile(
    r"[\s\u200b\\](?:(?<=\\)\n|(?<![ \\])|(?<= )(?=[\s\u200b]|\\\n))(?:[\s\u200b]|\\(?=\n))*"
)
"""Any run of white space and escaped line ends, except a single plain space."""
_SPACES = tuple((space, " ") for space in "\n\r\t\f\v\u3000\xa0")


def replaced(value: str, pairs: Iterable[tuple[str, str]]) -> str:
    """Like `str.translate`, which is many times slower on text that is not ASCII."""
    for old, new in pairs:
        if old in value:
            value = value.replace(old, new)
    return value


def narrow(value: str) -> str:
    """`value` with ASCII for full-width brackets, separators and spaces. Offsets are kept."""
    return value if value.isascii() else replaced(value, _NARROW)


def ascii_forms(value: str) -> str:
    """Like `narrow`, and for digits, letters, signs and quotation marks too."""
    if value.isascii():
        return value
    # Commas are most of them, and `replace` is many times as fast as `translate`.
    return _HAS_ASCII_FORM.sub(lambda it: it[0].translate(_ASCII_FORMS), value.replace("，", ","))


def is_wide(character: str) -> bool:
    """Whether it is a Han character or Chinese punctuation, which no space follows."""
    return "\u3000" <= character <= "\u9fff" or "\uff00" <= character <= "\uffef"


def keep(text: Text, stretches: Iterable[tuple[int, int]]) -> Text:
    """The given ascending stretches of `text`, one after the other."""
    value, source, count = text.value, text.anchors, len(text.anchors)
    anchors: list[Anchor] = []
    parts = []
    length = 0
    index = 1
    for start, end in stretches:
        if start >= end:
            continue
        if index < count and source[index][0] <= start:
            index = bisect_left(source, (start + 1,), index)
        offset, line, column = source[index - 1]
        anchors.append((length, line, column + start - offset))
        while index < count and source[index][0] < end:
            offset, line, column = source[index]
            anchors.append((length + offset - start, line, column))
            index += 1
        parts.append(value[start:end])
        length += end - start
    return Text("".join(parts), text.side, text.path, tuple(anchors)) if parts else text[:0]


def unwrap(text: Text) -> Text:
    """`text` on one line, with single spaces. Wrapped Chinese joins without a space."""
    text = text.strip()
    value = text.value
    if value.isprintable() and "  " not in value:
        return text
    stretches = []
    start = 0
    for gap in _GAP.finditer(value):
        left, right = gap.span()
        stretches.append((start, left))
        start = right
        written = gap[0]
        if "\n" in written and (is_wide(value[left - 1]) or is_wide(value[right : right + 1])):
            continue
        if blank := written.lstrip("\\\u200b"):
            stretches.append((right - len(blank), right - len(blank) + 1))
    stretches.append((start, len(value)))
    joined = keep(text, stretches)
    return joined.reading(replaced(joined.value, _SPACES))
