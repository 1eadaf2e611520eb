"""How the text of one language changed, place by place. Wrapping and markup are no change."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher

from doclint.compare.changes.statements import with_backquotes
from doclint.compare.changes.words import changes, words_in
from doclint.history.diff.model import Change, Minor
from doclint.model.doc import Block, Doc, Passage, Sentence, walk
from doclint.model.text import Side

_LABELLED = ("note", "warning", "version")
_SPACE_BY_CHINESE = re.compile(r"(?<=[^\x00-\x7f]) | (?=[^\x00-\x7f])")
_OR_NONE = re.compile(r"\s*(?:\||\bor\b)\s*None\b|\bNone\s*\|")
_RULE = re.compile(r"[-=]{2,}")


class _Head(str):
    """The line with an entry's name and type."""


def text_changes(side: Side, old: Doc, new: Doc) -> Iterator[Change]:
    before, after = _lines_by_place(old), _lines_by_place(new)
    for where in dict.fromkeys([*after, *before]):
        for gone, come in _edits(before.get(where, []), after.get(where, [])):
            is_head = any(isinstance(line, _Head) for line in (*gone, *come))
            minor = "examples" if where == "examples" else _minor_kind(gone, come, is_head)
            mark = "`" * (where != "examples")
            was, now = ("\n".join(lines).replace(mark, "") or None for lines in (gone, come))
            yield Change(side, where, was, now, minor=minor)


def _minor_kind(old: list[str], new: list[str], is_head: bool) -> Minor | None:
    """Why an edit needs no translation; None if it does."""
    before, after = " ".join(old), " ".join(new)
    is_harmless = not changes(before, after)
    if is_harmless and words_in(before) == words_in(after):
        return "punctuation"
    if is_head:
        was, now = (words_in(_OR_NONE.sub("", text)) for text in (before, after))
        return "none-type" if was == now else None
    return "spelling" if is_harmless else None


def _edits(old: list[str], new: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    if _key(" ".join(old)) == _key(" ".join(new)):
        return
    if old and new and isinstance(old[0], _Head) and isinstance(new[0], _Head):
        if _key(old[0]) != _key(new[0]):
            yield old[:1], new[:1]
        old, new = old[1:], new[1:]
    matcher = SequenceMatcher(None, list(map(_key, old)), list(map(_key, new)))
    for _, i, i_end, j, j_end in matcher.get_opcodes():
        if _key(" ".join(old[i:i_end])) != _key(" ".join(new[j:j_end])):
            yield old[i:i_end], new[j:j_end]


def _key(line: str) -> str:
    """A line break inside Chinese leaves a space, or none, depending on where it falls."""
    return _SPACE_BY_CHINESE.sub("", line.replace("`", ""))


def _lines_by_place(doc: Doc) -> dict[str, list[str]]:
    places: dict[str, list[str]] = defaultdict(list)
    for passage in doc.passages():
        places[passage.where] += _heading(passage)
        for block in walk(passage.blocks):
            # An example is one wherever it stands.
            is_example = block.kind == "copy-from" or block.text.value.startswith(">>>")
            places["examples" if is_example else passage.where] += filter(None, _lines(block))
    return places


def _heading(passage: Passage) -> list[str]:
    if passage.entry:
        return [_Head(" ".join(passage.entry.head.value.replace("**", "").split()))]
    title = passage.section.title
    return [title.value] if title and passage.section.kind == "other" else []


def _lines(block: Block) -> list[str]:
    if block.sentences:
        return list(map(_sentence, block.sentences))
    if block.kind in _LABELLED:
        return [f"[{block.name or block.kind}] {block.argument}".strip()]
    if block.children:
        return []
    if block.kind == "code":
        return [line.rstrip() for line in block.text.value.split("\n")]
    if block.kind == "table":
        return [" ".join(_RULE.sub("", line).split()) for line in block.text.value.split("\n")]
    return [" ".join(f"{block.argument} {block.text.value}".split())]


def _sentence(sentence: Sentence) -> str:
    text = " ".join(with_backquotes(sentence).split())
    targets = [f" <{i.target}>" for i in sentence.inlines if i.target and i.target not in text]
    return text + "".join(targets)
