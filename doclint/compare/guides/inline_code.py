"""Code in backquotes that two counterpart paragraphs write nearly, but not quite, alike."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache

from doclint.compare.guides.code import without_edition
from doclint.compare.guides.matching import Leaf
from doclint.model.text import Text

_TOKEN = re.compile(r"(?<![\w-])-+(?=[a-z])|\w+", re.ASCII)
"""A word, or the dashes that start an option."""
_JOINT = re.compile(r"(?<=[a-z])[ _](?=[a-z])")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_ALIKE = 0.6
_MOST_LONE = 3
"""Where more differ, the paragraphs say different things altogether."""


def differing_code(en: Leaf, zh: Leaf) -> Iterator[tuple[Text, Text]]:
    """The English and the Chinese of each. Case, spacing and punctuation are no difference."""
    chinese = [] if zh.code <= en.code else _lone_code(zh, en)
    english = _lone_code(en, zh) if 0 < len(chinese) <= _MOST_LONE else []
    for theirs in chinese if 0 < len(english) <= _MOST_LONE else ():
        likeness = [SequenceMatcher(None, it.value, theirs.value).ratio() for it in english]
        ours = english[likeness.index(max(likeness))]
        if max(likeness) >= _ALIKE and not _says_the_same(ours.value, theirs.value):
            yield ours, theirs


def has_code(text: str, code: str) -> bool:
    """Whether a text has the words of some code, whole and in their order."""
    return _vocabulary(text).issuperset(_words(code).split()) and _words(code) in _words(text)


@lru_cache(4)
def _vocabulary(text: str) -> frozenset[str]:
    return frozenset(_words(text).split())


def _lone_code(leaf: Leaf, other: Leaf) -> list[Text]:
    pieces = {
        code: sentence.plain[it.start : it.end]
        for sentence in leaf.sentences
        for it in sentence.inlines
        if it.kind == "literal" and (code := sentence.plain.value[it.start : it.end]).isascii()
    }
    words = _words(other.text) if pieces else ""
    return [text for code, text in pieces.items() if _words(code) not in words]


@lru_cache(16)
def _words(text: str) -> str:
    return " ".join(["", *_TOKEN.findall(text.lower()), ""])


def _says_the_same(english: str, chinese: str) -> bool:
    """One only has more words or another order, or spells a name as prose."""
    spaced = (_HUMP.sub(" ", without_edition(it)) for it in (english, chinese))
    ours, theirs = (set(_words(it).split()) for it in spaced)
    joined = {_JOINT.sub("", it.lower()) for it in (english, chinese)}
    return ours <= theirs or theirs <= ours or len(joined) == 1
