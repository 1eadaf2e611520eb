"""An API's two texts as an edit must keep them: what each entry and section says, and its lists."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from doclint.model.doc import Block, Doc, Entry, Passage, walk
from doclint.model.files import CheckedFiles
from doclint.model.finding import Blame, Edit, Words
from doclint.model.pair import Pair
from doclint.model.preset import Preset
from doclint.model.text import Span
from doclint.readers.docstrings.reader import read_docstring

_MARKER = re.compile(r"\s*((?:[-+*•]|\(?(?:\d+|[A-Za-z#])[.)])(?=\s|$))?")


class Owner(NamedTuple):
    """An entry, or the text of a place that stands outside any entry."""

    side: Blame
    where: str
    entry: str = ""


class Piece(NamedTuple):
    """An entry's head, or a block that holds no other."""

    text: str
    """Without its spaces."""
    span: Span


class PlacedEdit(NamedTuple):
    edit: Edit
    where: str
    """The place that its finding names."""


@dataclass
class Outline:
    pieces: dict[Owner, list[Piece]] = field(default_factory=dict)
    lists: dict[Owner, list[tuple[str, ...]]] = field(default_factory=dict)
    """The bullets or numbers of each list."""

    @classmethod
    def of(cls, pair: Pair, files: CheckedFiles, preset: Preset) -> Outline:
        """A docstring of both languages is also read undivided, as Sphinx shows it."""
        outline = cls()
        for doc in (pair.en, pair.zh):
            outline._add(doc, doc.side, files)
        if pair.code and pair.page and pair.page.span.tree == "source":
            outline._add(read_docstring(pair.code, preset), "both", files)
        return outline

    def _add(self, doc: Doc, side: Blame, files: CheckedFiles) -> None:
        for passage in doc.passages():
            owner = Owner(side, passage.where, passage.entry.name if passage.entry else "")
            self.pieces.setdefault(owner, []).extend(_pieces(passage))
            for block in walk(passage.blocks):
                if block.kind == "list":
                    self.lists.setdefault(owner, []).append(_markers(block.children, files))
        for section in doc.sections:
            if section.entries:
                owner = Owner(side, section.kind)
                self.lists.setdefault(owner, []).append(_markers(section.entries, files))

    def spans(self) -> Iterator[Span]:
        return (piece.span for pieces in self.pieces.values() for piece in pieces)


def renamed_places(before: Outline, after: Outline) -> dict[Owner, Owner]:
    """The entries that stand where they stood, and say what they said, under another name."""
    gone = [owner for owner in before.pieces if owner.entry and owner not in after.pieces]
    come = [owner for owner in after.pieces if owner.entry and owner not in before.pieces]
    renamed: dict[Owner, Owner] = {}
    for old in gone:
        alike = [new for new in come if new.side == old.side and new not in renamed.values()]
        if alike:
            said = _text(before.pieces[old][1:])
            renamed[old] = max(alike, key=lambda new: _text(after.pieces[new][1:]) == said)
    return renamed


def damage(before: Outline, after: Outline, edits: Sequence[PlacedEdit]) -> Words | None:
    """What the edits have changed beyond what their findings name, if anything."""
    named = {it.where for it in edits} | {"description" for it in edits if it.where == "page"}
    renamed = renamed_places(before, after)
    named |= {new.where for old, new in renamed.items() if old.where in named}
    named |= {old.where for old, new in renamed.items() if new.where in named}
    for owner in dict.fromkeys([*before.pieces, *before.lists, *after.pieces]):
        if owner in renamed.values():
            continue
        successor, where = renamed.get(owner, owner), owner.entry or owner.where
        old, new = before.pieces.get(owner, []), after.pieces.get(successor, [])
        is_named = owner.where in (*named, "parameters") or (not old and "parameters" in named)
        kept = [it for it in old if not any(_may_change(it, e.edit, is_named) for e in edits)]
        may_grow = is_named or len(kept) < len(old)
        if not (_stand_in(kept, _text(new)) if may_grow else _text(old) == _text(new)):
            return Words(
                f"it would change the text of `{where}` too", f"它还会改动 `{where}` 的文字"
            )
        if not _lists_stay(before.lists.get(owner, []), after.lists.get(successor, [])):
            return Words(f"it would break a list of `{where}`", f"它会破坏 `{where}` 中的列表")
    return None


def _pieces(passage: Passage) -> Iterator[Piece]:
    if entry := passage.entry:
        yield Piece(_squeezed(entry.head.value), entry.head.span())
        if entry.brackets and not entry.head.span().holds(entry.brackets.span()):
            yield Piece(_squeezed(entry.brackets.value), entry.brackets.span())
    for block in walk(passage.blocks):
        if not block.children:
            yield Piece(_squeezed(block.text.value), block.span)


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _text(pieces: Iterable[Piece]) -> str:
    return "".join(piece.text for piece in pieces)


def _may_change(piece: Piece, edit: Edit, is_named: bool) -> bool:
    """An edit that adds no line changes the piece round it. Others need their finding's place."""
    span = edit.span
    if "\n" not in edit.text and piece.span.holds(span):
        return True
    is_inside = span.path == piece.span.path and piece.span.start < span.start < piece.span.end
    return is_named and (is_inside or span.overlaps(piece.span))


def _stand_in(pieces: Iterable[Piece], text: str) -> bool:
    """Whether the text has them all, in their order."""
    at = 0
    for piece in pieces:
        at = text.find(piece.text, at)
        if at < 0:
            return False
        at += len(piece.text)
    return True


def _markers(items: Sequence[Block] | Sequence[Entry], files: CheckedFiles) -> tuple[str, ...]:
    starts = dict.fromkeys(item.span.at_start() for item in items)
    lines = (files.lines(*it.file)[it.line - 1][it.column - 1 :] for it in starts)
    return tuple((found and found[1]) or "" for found in map(_MARKER.match, lines))


def _lists_stay(old: list[tuple[str, ...]], new: list[tuple[str, ...]]) -> bool:
    candidates = iter(new)
    return all(any(_is_same_list(markers, it) for it in candidates) for markers in old)


def _is_same_list(old: tuple[str, ...], new: tuple[str, ...]) -> bool:
    """It may have gained items, with one of its bullets or, at its end, with a number."""
    if not any(marker.strip("(.)").isalnum() for marker in old):
        return set(old) == set(new) and Counter(old) <= Counter(new)
    added = new[len(old) :]
    return new[: len(old)] == old and all(
        it.strip("(.)").isalnum() and it not in old for it in added
    )
