"""From a written type to the alternatives that it allows."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from doclint.compare.types.vocabulary import TypeNames
from doclint.languages import chinese, english
from doclint.languages.characters import ascii_forms
from doclint.languages.wordlists import any_of, any_word
from doclint.model.text import Text
from doclint.readers.markup.inline import render

LONGEST_TYPE = 400
_DEEPEST = 8

_TOKEN = re.compile(rf"([(\[{{])|([)\]}}])|\|+|[,/]|{any_word(english.OR, chinese.OR)}")
_WITHOUT_MARKUP = re.compile(r"[A-Za-z0-9.,|()\[\] ]+")
_GENERIC = re.compile(r"([^(\[{]*?) *[(\[{](.*?)[)\]}]?$")
_OF = re.compile(f"(.+?) {any_of(english.CONTAINER_OF)} (.+)")
_CHINESE_OF = re.compile(
    rf"([A-Za-z_][\w.]*) ?{any_of(chinese.ITEMS_OF)}?([^\x00-\x7f]+)$", re.ASCII
)
_REMARK = re.compile(rf"(\w+?)(?: ?(?:[=(\[]|{any_of(chinese.REMARK_IS)})| \w)")
_NAME = re.compile(r"(?:\d-)?~?\.?([a-z_][\w.]*)$", re.ASCII)


class Alternative(NamedTuple):
    """One of the types in a union."""

    name: str
    """Its usual name in lower case, without its module; empty if it is a phrase and no name."""
    written: str
    modules: frozenset[str] = frozenset()
    items: tuple[Alternative, ...] = ()
    """All that its brackets list."""


TypeUnion = tuple[Alternative, ...]


def shown(written: Text) -> str:
    """A type as a reader sees it."""
    return render(written).plain.value


def read_type(written: Text, vocabulary: TypeNames) -> TypeUnion:
    """The alternatives of a type in the docs. What a bare label refers to is not known."""
    if _WITHOUT_MARKUP.fullmatch(written.value):
        return parse_type(written.value, vocabulary)
    rendered = render(written)
    plain = rendered.plain.value
    if any(m.role == "ref" and plain[m.start : m.end] == m.target for m in rendered.marks):
        return (Alternative("", plain),)
    return parse_type(plain, vocabulary)


@lru_cache(maxsize=2048)
def parse_type(written: str, vocabulary: TypeNames) -> TypeUnion:
    """`Union[a, b]`, `a|b`, `a or b`, `a, b` and `a 或 b` all give the same alternatives."""
    if len(written) > LONGEST_TYPE:
        return (Alternative("", written),)
    return tuple(_union(ascii_forms(written).strip(), vocabulary, 0))


def fingerprint(union: TypeUnion) -> str:
    """The same for every way of writing the same alternatives."""
    return "|".join(sorted({alternative.name for alternative in union}))


def _union(value: str, vocabulary: TypeNames, depth: int) -> Iterator[Alternative]:
    for part in _parts(value):
        part = part.strip(" `*.。")
        if part and depth > _DEEPEST:
            yield Alternative("", part)
        elif part and not (_is_misspelt_marker(part, vocabulary) or _is_remark(part, vocabulary)):
            yield from _alternatives(part, vocabulary, depth + 1)


def _parts(value: str) -> Iterator[str]:
    """Split at the outermost joints. A closing bracket with no opening one is dropped."""
    depth = start = 0
    for token in _TOKEN.finditer(value):
        if token[1] or (token[2] and depth):
            depth += 1 if token[1] else -1
        elif not depth:
            yield value[start : token.start()]
            start = token.end()
    yield value[start:]


def _is_misspelt_marker(part: str, vocabulary: TypeNames) -> bool:
    like = [marker for marker in vocabulary.markers if marker[:2] == part[:2].lower()]
    return bool(like and get_close_matches(part.lower(), like, cutoff=0.85))


def _is_remark(part: str, vocabulary: TypeNames) -> bool:
    remark = _REMARK.match(part)
    return bool(remark and remark[1] in vocabulary.remarks)


def _alternatives(part: str, vocabulary: TypeNames, depth: int) -> Iterator[Alternative]:
    if part[0] == "(" and part.count("(") > part.count(")"):
        yield from _union(part[1:], vocabulary, depth)
    elif (of := _OF.match(part)) and _is_balanced(of[1]):
        items = tuple(_union(of[2], vocabulary, depth))
        for outer in _union(of[1], vocabulary, depth):
            # `list(tuple) of int` is a list or a tuple.
            others = [item for item in outer.items if item.name in vocabulary.containers]
            yield from (one._replace(written=part, items=items) for one in (outer, *others))
    elif generic := _GENERIC.match(part):
        yield from _generic(generic, vocabulary, depth)
    elif (of := _CHINESE_OF.match(part)) and vocabulary.usual(of[2]) in vocabulary.containers:
        yield Alternative(vocabulary.usual(of[2]), part, items=(_named(of[1], vocabulary),))
    else:
        named = _named(part, vocabulary)
        several = depth == 1 and part.lower() == f"{named.name}s"
        yield Alternative("", part) if several else named


def _is_balanced(value: str) -> bool:
    return sum(map(value.count, "([{")) == sum(map(value.count, ")]}"))


def _generic(match: re.Match[str], vocabulary: TypeNames, depth: int) -> Iterator[Alternative]:
    part = match[0]
    items = tuple(_union(match[2], vocabulary, depth))
    name = match[1] or {"[": "list", "(": "tuple"}.get(part[0], "")
    outer = _named(name, vocabulary)
    is_bracketed = part[0] == "(" and "," not in part
    if outer.name in ("union", "optional") or is_bracketed:
        yield from items
        if outer.name == "optional":
            yield Alternative("none", "None")
    elif outer.name == "literal":
        yield Alternative("", part)
    else:
        yield outer._replace(written=part, items=items)


def _named(written: str, vocabulary: TypeNames) -> Alternative:
    words = [word for word in written.lower().split() if word not in vocabulary.filler]
    whole = " ".join(words) or written.lower()
    name = _NAME.match(vocabulary.aliases.get(whole, whole))
    if not name:
        return Alternative("", written)
    *modules, last = name[1].split(".")
    usual = frozenset(vocabulary.modules.get(module, module) for module in modules)
    return Alternative(vocabulary.usual(last), written, usual)
