"""Bracketed lists in prose, which are shapes, intervals or neither."""

from __future__ import annotations

from typing import NamedTuple

from doclint.facts.patterns import Pattern
from doclint.facts.prose import Mention, Prose

_INNER = r"[^\[\]()\n]"
_GROUP = Pattern(
    rf"[\[(](?:{_INNER}|[\[(](?:{_INNER}|[\[(]{_INNER}{{0,40}}[\])]){{0,60}}[\])]){{0,160}}[\])]"
)
_MARKUP = Pattern(
    r"\\(?:left|right|text\w*|math\w+|operatorname|rm)\b|\\[,;! ]|[\\{}`'\"_ $]|:math:|:attr:"
)
_SPELLINGS = {
    "\\times": "*", "\\cdots": "...", "\\ldots": "...", "\\dots": "...", "\\cdot": "*",
    "\\ast": "*", "×": "*", "…": "...", "......": "...", "\\infty": "inf", "∞": "inf",
    "+inf": "inf", "π": "pi", "**": "^",
}  # fmt: skip
_NEEDLESS_ZERO = Pattern(r"(?<=\d)\.0*(?![\d.])")
_PHRASE = Pattern(r"[a-z]{2} [a-z]+ [a-z]+ [a-z]|[\u4e00-\u9fff]{5}")


class Group(NamedTuple):
    opening: str
    items: tuple[str, ...]
    closing: str

    def __str__(self) -> str:
        return f"{self.opening}{', '.join(self.items)}{self.closing}"


def term(text: str) -> str:
    """A lower-cased expression without its markup and spacing: `H_{out}` is `hout`."""
    for spelling, usual in _SPELLINGS.items():
        if spelling in text:
            text = text.replace(spelling, usual)
    return _NEEDLESS_ZERO.sub("", _MARKUP.sub("", text))


def groups(prose: Prose) -> list[Mention[Group]]:
    """Every bracketed list that is no call, no subscript and no remark in words."""
    found = []
    for match in _GROUP.finditer(prose.lower):
        start, text = match.start(), match[0]
        lead = prose.before(start, 6)
        attached = lead[-1:].isascii() and (lead[-1:].isalnum() or lead[-1:] in ("_", "]", "}"))
        if attached and not lead.endswith(("shape", "range", "\\left", "\\in", " is")):
            continue
        if not _PHRASE.search(text):
            items = tuple(item for part in _split(text[1:-1]) if (item := term(part)))
            found.append(Mention(Group(text[0], items, text[-1]), start, match.end()))
    return found


def _split(text: str) -> list[str]:
    """`text` cut at the commas that stand outside any brackets."""
    parts, depth, start = [], 0, 0
    for index, character in enumerate(text):
        if character in "([{":
            depth += 1
        elif character in ")]}":
            depth -= 1
        elif character == "," and depth <= 0 and text[index - 1 : index] != "\\":
            parts.append(text[start:index])
            start = index + 1
    return [*parts, text[start:]]
