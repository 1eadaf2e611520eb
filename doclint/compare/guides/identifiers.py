"""The identifiers, options and file names in a guide's prose, which no translation can reword."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from doclint.compare.guides.code import without_edition
from doclint.compare.guides.matching import Leaf, code_in
from doclint.languages.spelling import PLACEHOLDER, bare_letters
from doclint.model.doc import Inline, Sentence
from doclint.model.text import Text

_NAME = re.compile(r"(?<![\w.-])[\w.-]*\w(?![\w.-]*/)", re.ASCII)
"""Of a path, only the last part."""
_IDENTIFIER = re.compile(r"[A-Za-z]_[A-Za-z]|[a-z][A-Z]|^--[a-z]{2}|[a-z]{2}\.[a-z]{2}")
_WORD = re.compile(r"[A-Za-z]\w+", re.ASCII)
_LIST_JOINT = re.compile(r" ?(?:[,，、] ?(?:and |or )?|(?:and|or|和|或者?|与|以?及) ?)")


class Identifier(NamedTuple):
    text: Text
    sentence: Sentence
    code: Inline
    """The code in backquotes that holds it."""


def identifiers(leaf: Leaf, unless_in: str) -> Iterator[Identifier]:
    """Those of a block that another text does not mention."""
    for sentence in leaf.sentences:
        written = sentence.plain.value
        for code in code_in(sentence):
            for name in _NAME.finditer(written, code.start, code.end):
                is_name = _IDENTIFIER.search(name[0]) and not PLACEHOLDER.search(name[0])
                if is_name and not mentions(unless_in, name[0]):
                    yield Identifier(sentence.plain[name.start() : name.end()], sentence, code)


def listed_beside(name: Identifier) -> Iterator[str]:
    """The code before and after a name, where only a comma or a conjunction is between them."""
    written = name.sentence.plain.value
    for first, second in pairwise(code_in(name.sentence)):
        if name.code in (first, second) and _LIST_JOINT.fullmatch(written, first.end, second.start):
            other = second if name.code is first else first
            if _WORD.search(written, other.start, other.end):
                yield written[other.start : other.end]


def mentions(text: str, code: str) -> bool:
    """Whether a text has the words of some code, in any spelling. A path counts by its end."""
    words = _WORD.findall(without_edition(code).rstrip("/").rpartition("/")[2])
    return all(
        it in text or bare_letters(it).removesuffix("s") in _text_letters(text) for it in words
    )


_text_letters = lru_cache(16)(bare_letters)
