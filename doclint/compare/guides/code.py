"""How two code blocks differ, once comments, translated strings and spacing are set aside."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple
from unicodedata import normalize

from doclint.languages.detection import HAN_CHARACTER
from doclint.model.doc import Block
from doclint.model.text import Text

_HASH = r"(?<![^\s;,)\]}'\"])#(?!include|define|if|endif)[^\n]*"
_SLASHES = r"(?<![^\s;,)\]}])//[^\n]*|/\*(?s:.*?)\*/"
_COMMENTS = {
    **dict.fromkeys(("c", "cpp", "c++", "cuda", "java", "js", "javascript", "ts", "go"), _SLASHES),
    **dict.fromkeys(("python", "py", "python3", "pycon"), r"#[^\n]*"),
    **dict.fromkeys(("html", "xml"), r"<!--(?s:.*?)-->"),
}
_ANY_COMMENT = f"{_HASH}|{_SLASHES}"
_STRING = (
    r'''"""(?s:.*?)"""|\'\'\'(?s:.*?)\'\'\'|"(?:[^"\\\n]|\\.)*"|(?<!\w\w)'(?:[^'\\\n]|\\.)*\''''
)
_WORD = r"[^\s\"'()\[\]{},;=:\\|<>]+"
_MESSAGE = re.compile(r"(?<![\w/=-])[A-Za-z]+ [a-z]+\b(?![/=_-])")
_LAYOUT = re.compile(r"[,;\\$>()^]|\.{3,}|…+")
_SPACING = re.compile(r"(?<![-/\s])\s+(?![-/\s])|(?<=\s)\s")
"""In a string. A space beside a hyphen or a slash breaks a name or a path."""
_SHELLS = ("sh", "bash", "shell", "zsh", "bat", "powershell")
_INDENTED = ("python", "py", "python3", "yaml", "yml")
_OPTION_LINE = re.compile(r"(\S)[ \t]*\n[ \t]*(--?[A-Za-z][\w-]*)")
"""The last character of a line, and the option that starts the next."""
_OPTION_VALUE = re.compile(r"(?<!\S)(--?[A-Za-z][\w-]*)=")
_EDITION = re.compile(
    r"[._-]?(?<![a-z])(?:zh[_-]?cn|zh|cn|en|english|chinese)(?![a-z])", re.IGNORECASE
)
_IN_COMMENTS = (
    re.compile(r"\d(?<=[A-Za-z] \d)\d*(?:\.\d+)+"),
    re.compile(r"https?://[\w./%=&?~+-]*\w", re.ASCII),
)
_CHOICE_TOKENS = 3
"""`--lang zh` or `LANG=en`."""
_MOST_COMPARED = 4_000_000
"""Pairs of tokens. Longer blocks count as differing from their first difference to their last."""


class Token(NamedTuple):
    value: str
    start: int
    end: int
    is_string: bool
    is_message: bool
    """A string of several words."""


class CodeDifference(NamedTuple):
    """Either text may be empty: it then stands where the other language has more."""

    en: Text
    zh: Text


def language_of(block: Block) -> str:
    return re.split(r"[^\w+]", block.argument.lstrip("{. ").lower())[0]


@lru_cache(4096)
def without_edition(code: str) -> str:
    """Without the names of languages that paths and options hold."""
    return _EDITION.sub("", code)


def differ_beyond_comments(en: Block, zh: Block) -> bool:
    """Most counterparts do not, and this is quick to tell."""
    if en.text.value == zh.text.value:
        return False
    pattern = _string_or_comment(language_of(en) or language_of(zh))
    ours, theirs = (
        list(filter(None, map(str.rstrip, pattern.sub(_string, it.text.value).split("\n"))))
        for it in (en, zh)
    )
    return ours != theirs


def _string(found: re.Match[str]) -> str:
    return found["string"] or ""


@cache
def _string_or_comment(language: str) -> re.Pattern[str]:
    comment = _COMMENTS.get(language, _ANY_COMMENT)
    return re.compile(rf"(?=[\"'#/<])(?:(?P<string>{_STRING})|{comment})")


def code_differences(en: Block, zh: Block) -> list[CodeDifference]:
    language = language_of(en) or language_of(zh)
    ours, theirs = (list(_tokens(block.text.value, language)) for block in (en, zh))
    if Counter(it.value for it in ours) == Counter(it.value for it in theirs):
        return []
    brackets = "[]{}" if _is_balanced(ours) == _is_balanced(theirs) else ""
    hunks = [(ours[a], theirs[b], a, b) for a, b in _hunks(ours, theirs)]
    moved = Counter(it.value for gone, *_ in hunks for it in gone)
    moved &= Counter(it.value for _, come, *_ in hunks for it in come)
    return [
        CodeDifference(_stretch(en.text, ours, a), _stretch(zh.text, theirs, b))
        for gone, come, a, b in hunks
        if not _is_translation(gone, come)
        and not _is_only_spelt_apart(gone, come, brackets, " " * (language in _SHELLS))
        and not (not come and _is_beside_chinese(zh.text.value, theirs, b.start))
        and not all(moved[it.value] for it in (*gone, *come))
    ]


def commented_differences(en: Block, zh: Block) -> list[CodeDifference]:
    """Versions and addresses in comments, where each block has one that the other lacks."""
    if en.text.value == zh.text.value:
        return []
    lexer, found = _lexer(language_of(en) or language_of(zh)), list[CodeDifference]()
    for pattern in _IN_COMMENTS:
        ours, theirs = (
            [
                own[value.start() : value.end()]
                for value in pattern.finditer(own.value)
                if value[0] not in other.value
                and without_edition(value[0]) not in _EDITION.sub("", other.value)
                and any(
                    it["comment"] and it.start() <= value.start() < it.end()
                    for it in lexer.finditer(own.value)
                )
            ]
            for own, other in ((en.text, zh.text), (zh.text, en.text))
        )
        found += map(CodeDifference, ours, theirs)
    return found


def nesting_differences(en: Block, zh: Block) -> list[CodeDifference]:
    """Where indents have meaning, the first of the same lines that stands at another depth."""
    language = language_of(en) or language_of(zh)
    if language not in _INDENTED:
        return []
    ours, theirs = (list(_nested_lines(block.text.value, language)) for block in (en, zh))
    if [it.value for _, it in ours] != [it.value for _, it in theirs]:
        return []
    return [
        CodeDifference(en.text[a.start : a.end], zh.text[b.start : b.end])
        for (depth, a), (other_depth, b) in zip(ours, theirs, strict=True)
        if depth != other_depth
    ][:1]


def lost_continuations(en: Block, zh: Block) -> Iterator[tuple[Text, Text]]:
    """An option that one language's command loses for want of a backslash, and its counterpart."""
    if en.text.value == zh.text.value:
        return
    for ours, theirs in ((en.text, zh.text), (zh.text, en.text)):
        lines = list(_OPTION_LINE.finditer(theirs.value)) if "\\" in theirs.value else []
        continued = {it[2]: theirs[slice(*it.span(2))] for it in lines if it[1] == "\\"}
        loose = {it[2] for it in lines if it[1] != "\\"}
        for line in _OPTION_LINE.finditer(ours.value) if continued else ():
            if line[1] not in "\\^`" and line[2] in continued and line[2] not in loose:
                yield ours[slice(*line.span(2))], continued[line[2]]


def _nested_lines(code: str, language: str) -> Iterator[tuple[int, Token]]:
    """The depth and the first token of each line that starts outside brackets."""
    margins, brackets, before = list[int](), 0, None
    for token in _lexer(language).finditer(code):
        _, newline, margin = code[before.end() if before else 0 : token.start()].rpartition("\n")
        is_first = not before or (newline and not brackets and before[0] != "\\")
        before = token
        if is_first and not token["comment"] and not _LAYOUT.match(token[0]):
            # In YAML, a list may stand flush with its key.
            width = len(margin.expandtabs()) + (token[0] == "-")
            margins = [*(it for it in margins if it < width), width]
            value = "" if token["string"] else token[0]
            yield len(margins), Token(value, *token.span(), is_string=False, is_message=False)
        brackets += (token[0] in ("(", "[", "{")) - (token[0] in (")", "]", "}"))


def bare_code(block: Block) -> str:
    """Without comments and messages."""
    tokens = _tokens(block.text.value, language_of(block))
    return " ".join(it.value for it in tokens if not it.is_message)


def _tokens(code: str, language: str) -> Iterator[Token]:
    for found in _lexer(language).finditer(_OPTION_VALUE.sub(r"\1 ", code)):
        value, is_string = found["string"] or found[0], bool(found["string"])
        if not found["comment"] and not _LAYOUT.fullmatch(value):
            is_docstring = (
                value[:3] in ('"""', "'''") and code[: found.start()].rstrip(" ")[-1:] in "\n"
            )
            if not is_docstring:
                is_message = is_string and bool(_MESSAGE.search(value))
                value = _SPACING.sub("", value.strip("\"'").strip()) if is_string else value
                value = normalize("NFC", without_edition(value).rstrip("/") or value)
                yield Token(value, *found.span(), is_string, is_message)


@cache
def _lexer(language: str) -> re.Pattern[str]:
    comment = _COMMENTS.get(language, _ANY_COMMENT)
    return re.compile(
        rf"(?:\b[fru](?=[\"']))?(?P<string>{_STRING})|(?P<comment>{comment})|{_WORD}|\(\)|\S"
    )


def _hunks(ours: list[Token], theirs: list[Token]) -> Iterator[tuple[slice, slice]]:
    old, new = ([it.value for it in tokens] for tokens in (ours, theirs))
    if len(old) * len(new) > _MOST_COMPARED:
        first = next((at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), 0)
        yield slice(first, len(old)), slice(first, len(new))
        return
    for kind, i, i_end, j, j_end in SequenceMatcher(None, old, new, False).get_opcodes():
        if kind != "equal":
            yield slice(i, i_end), slice(j, j_end)


def _is_balanced(tokens: list[Token]) -> bool:
    counts = Counter(it.value for it in tokens)
    return counts["["] == counts["]"] and counts["{"] == counts["}"]


def _is_only_spelt_apart(gone: list[Token], come: list[Token], brackets: str, gap: str) -> bool:
    """By `brackets`, quotes or spacing. With a `gap`, a space parts two arguments of a command."""
    gap *= not any(it.is_string for it in (*gone, *come))
    ours, theirs = (gap.join(it.value for it in own).strip(brackets + gap) for own in (gone, come))
    return ours == theirs


def _is_translation(gone: list[Token], come: list[Token]) -> bool:
    """Or the choice of a language, or a message in other words."""
    tokens = (*gone, *come)
    is_reworded = len(gone) == len(come) and all(it.is_message for it in tokens)
    chooses = len(tokens) <= _CHOICE_TOKENS and any(_EDITION.fullmatch(it.value) for it in tokens)
    return is_reworded or chooses or any(HAN_CHARACTER.search(it.value) for it in tokens)


def _is_beside_chinese(code: str, tokens: list[Token], at: int) -> bool:
    """In a line of Chinese prose, as a help text has, the words stand in another order."""
    end = tokens[at - 1].end if at else 0
    start = code.rfind("\n", 0, end) + 1
    line = takewhile(lambda it: it.start >= start, (tokens[i] for i in range(at - 1, -1, -1)))
    return any(HAN_CHARACTER.search(it.value) and not it.is_string for it in line)


def _stretch(text: Text, tokens: list[Token], part: slice) -> Text:
    if tokens[part]:
        return text[tokens[part][0].start : tokens[part][-1].end]
    at = tokens[part.start - 1].end if part.start else tokens[0].start if tokens else 0
    return text[at:at]
