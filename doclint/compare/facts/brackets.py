"""Bracketed lists in prose, which are shapes, intervals or neither."""

from __future__ import annotations

from dataclasses import dataclass, field

from doclint.compare.facts.prose import Mention, Prose
from doclint.languages import english
from doclint.languages.characters import HAN
from doclint.languages.wordlists import any_of, pattern

_INNER = r"[^\[\]()\n]"
_GROUP = pattern(
    rf"[\[(](?:{_INNER}|[\[(](?:{_INNER}|[\[(]{_INNER}{{0,40}}[\])]){{0,60}}[\])]){{0,160}}[\])]"
)
_ATTACHED = pattern(r"[\w\]}]$")
_DETACHED = pattern(rf"(?:(?<![\w.]){any_of(english.BEFORE_BRACKETS)}|\\left|\\in)$")
_MARKUP = pattern(
    r"\\(?:left|right|text\w*|math\w+|operatorname|rm)\b|\\[,;! ]|[\\{}`'\"_ $]|:math:|:attr:"
)
_SPELLINGS = {
    "\\times": "*", "\\cdots": "...", "\\ldots": "...", "\\dots": "...", "\\cdot": "*",
    "\\ast": "*", "×": "*", "…": "...", "......": "...", "\\infty": "inf", "∞": "inf",
    "+inf": "inf", "π": "pi", "**": "^",
}  # fmt: skip
_NEEDLESS_ZERO = pattern(r"(?<=\d)\.0*(?![\d.])")
_PHRASE = pattern(f"[a-z]{{2}} [a-z]{{2,30}} [a-z]{{2,30}} [a-z]|[{HAN}]{{7}}")


@dataclass(frozen=True, slots=True)
class BracketedList:
    """Its items are lower-cased and without markup."""

    opening: str
    items: tuple[str, ...]
    closing: str
    written: str = field(compare=False)

    def __str__(self) -> str:
        return self.written.replace("\\_", "_").replace("\\right", "")


def term(text: str) -> str:
    """A lower-cased expression without its markup and spacing: `h_{out}` is `hout`."""
    if (bare := text.strip()).isalnum():
        return bare.replace("π", "pi")
    for spelling, usual in _SPELLINGS.items():
        if spelling in text:
            text = text.replace(spelling, usual)
    text = _NEEDLESS_ZERO.sub("", _MARKUP.sub("", text))
    return "..." if text == ".." else text


def groups(prose: Prose) -> list[Mention[BracketedList]]:
    """Every bracketed list that is no call, no subscript and no remark in words."""
    found: list[Mention[BracketedList]] = []
    if not prose.mentions("(", "["):
        return found
    for match in _GROUP.finditer(prose.lower):
        (start, end), text = match.span(), match[0]
        lead = prose.before(start, 7)
        if _ATTACHED.search(lead[-1:]) and not ("," in text and _DETACHED.search(lead)):
            continue
        if not _PHRASE.search(text):
            inner = text[1:-1] if "," in text else text[1:-1].replace(" x ", ",")
            items = tuple([item for part in _split(inner) if (item := term(part))])
            found.append(
                Mention(BracketedList(text[0], items, text[-1], prose.text[start:end]), start, end)
            )
    return found


def _split(text: str) -> list[str]:
    """`text` cut at the commas that stand outside any brackets."""
    parts: list[str] = []
    depth = 0
    for piece in text.split(","):
        if depth > 0 or (parts and parts[-1].endswith("\\")):
            parts[-1] += f",{piece}"
        else:
            parts.append(piece)
        depth += sum(map(piece.count, "([{")) - sum(map(piece.count, ")]}"))
    return parts
