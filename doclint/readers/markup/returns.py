"""The type that a Returns section names."""

from __future__ import annotations

import re
from collections.abc import Sequence

from doclint.languages.characters import narrow
from doclint.model.doc import Block, Entry
from doclint.model.preset import Preset
from doclint.model.text import Text
from doclint.readers.markup.conventions import conventions

_LONGEST_TYPE = 300

_LEAD_IN = re.compile(
    r"(?:返回值?(?:类型)?[:为是]? ?|(?:[Aa]n?|[Tt]he) |一个 ?)?"
    r"(?:(?:\d|[Nn])-?D[ -]|多维 ?|[Ii]nstance of (?:an? |class )?)?"
)
_NAME = re.compile(r"\.?[A-Za-z_]\w*(?:\.(?!(?:The|An?|It|If) )[A-Za-z_]\w*)*", re.ASCII)
_JOINT = re.compile(r" ?(?:\||/|或者?) ?| or | of ")
_OPENING = re.compile(r" ?[(\[]")
_NOTHING = re.compile(r"[.。,]| *\(|(?<=[^\x00-\x7f]) ")
_BRACKET = re.compile(r"[()\[\]]")
_END = re.compile(r"(?: (?:object|instance)| ?(?:实例|对象))? ?(?:$|[,:;。–—]|-(?!\w)|\.(?!\w))")
_SENTENCE_OPENERS = frozenset({"Otherwise", "However", "Note", "Default", "Output", "Out", "If"})


def returned_type(blocks: Sequence[Block], entries: Sequence[Entry], preset: Preset) -> Text | None:
    """The type that the section opens with, as in `Tensor, the sum` or `out (Tensor): the sum`.

    None for a section that only describes its result, or that lists several.
    """
    if entries and not (blocks and blocks[0].span.start < entries[0].span.start):
        if len(entries) > 1:
            return None
        entry = entries[0]
        return entry.type or (entry.name_text if is_type_name(entry.name, preset) else None)
    block = blocks[0] if blocks else None
    while block and block.kind in ("list", "item"):
        alone = block.kind == "item" or len(block.children) == 1
        block = block.children[0] if block.children and alone else None
    if block is None or not block.sentences:
        return None
    return opening_type(block.sentences[0].plain, preset)


def opening_type(plain: Text, preset: Preset) -> Text | None:
    """The type that a sentence opens with, if punctuation sets it off from the rest."""
    value = narrow(plain.value[:_LONGEST_TYPE])
    word = _NOTHING.split(value, maxsplit=1)[0]
    if word in conventions(preset).nothing:
        return plain[: len(word)]
    for phrase in conventions(preset).plain_types:
        if " " in phrase:
            value = value.replace(phrase, phrase.replace(" ", "."))
    lead_in = _LEAD_IN.match(value)
    start = lead_in.end() if lead_in else 0
    name = _NAME.match(value, start)
    end = _type_end(value, start)
    if not name or end is None or not _END.match(value, end):
        return None
    inside = value.find("(", name.end(), name.end() + 2) + 1
    if inside and value[end - 1] == ")" and name[0].lower() not in conventions(preset).plain_types:
        # In `out (Tensor)` the first word is the result's name.
        start, end = inside, end - 1
        name = _NAME.match(value, start)
    return plain[start:end] if name and is_type_name(name[0], preset) else None


def is_type_name(name: str, preset: Preset) -> bool:
    """Whether a word is spelt like a class, or is one of the preset's lower-case types."""
    if name in _SENTENCE_OPENERS or not name.isascii():
        return False
    capitalised = name[0].isupper() and len(name) > 1
    return capitalised or "." in name or name in conventions(preset).plain_types


def _type_end(value: str, start: int) -> int | None:
    """The end of names with brackets, joined by `|`, `or` and `of`."""
    while name := _NAME.match(value, start):
        end: int | None = name.end()
        if _OPENING.match(value, name.end()):
            end = _closed(value, name.end())
        joint = _JOINT.match(value, end) if end is not None else None
        if not joint:
            return end
        start = joint.end()
    return None


def _closed(value: str, start: int) -> int | None:
    depth = 0
    for bracket in _BRACKET.finditer(value, start):
        depth += 1 if bracket[0] in "([" else -1
        if not depth:
            return bracket.end()
    return None
