"""Whether text that one language seems to lack is surely missing, and not put in other words."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from doclint.compare.changes.closeness import share_translated
from doclint.compare.defaults.stated import stated_in
from doclint.languages.detection import HAN_CHARACTER
from doclint.model.doc import Doc, Passage, Sentence
from doclint.model.pair import Link, Pair
from doclint.model.preset import Preset
from doclint.model.text import Side, Span, other_side

_LETTERS_TO_A_HAN = 2.9
"""How many letters of English a Han character usually stands for."""
_LEAST_LINK = 0.5
_SHORTEST = 12
"""Letters. Less than this is a fragment, and within the play of any translation."""
_MOST_SHARED = 0.4
"""Of the words of a missing sentence, the share that the text may have all the same."""
_MOST_EXCESS = 1.2
"""How much longer than what it translates a text may be, if it is to lack anything."""


def sentences_at(doc: Doc, where: str) -> list[Sentence]:
    return [
        it for passage in doc.passages() if passage.where == where for it in passage.sentences()
    ]


def is_surely_missing(pair: Pair, own: Doc, passage: Passage, lone: Span, preset: Preset) -> bool:
    """Whether all that `own` has at the passage's place is accounted for by the rest of it."""
    links = pair.links_by_sentence()
    missing = [it for it in passage.sentences() if it.span.overlaps(lone)]
    ours = sentences_at(own, passage.where)
    if not missing:
        return True
    if any(links[it].on(own.side) for it in missing if it in links):
        return False
    # A sentence that has no counterpart, at whatever place, may be this one in other words.
    spare = [it for link in pair.alignment if not (link.en and link.zh) for it in link.on(own.side)]
    if any(_shares_words(missing, [it], preset) for it in spare):
        return False
    if not all(_is_settled(links[it], own.side) for it in ours if it in links):
        return False
    if not ours or (passage.entry and passage.section.kind == "raises"):
        return True  # The number of entries shows that one is missing.
    theirs = sentences_at(pair.en if own is pair.zh else pair.zh, passage.where)
    return _is_addition(missing, theirs, ours, preset)


def _is_addition(
    missing: Sequence[Sentence],
    theirs: Sequence[Sentence],
    ours: Sequence[Sentence],
    preset: Preset,
) -> bool:
    """The openings of a place answer to each other, however freely. So do two defaults."""
    if (
        missing[0] is theirs[0]
        or _size(missing) < _SHORTEST
        or _shares_words(missing, ours, preset)
    ):
        return False
    if bool(HAN_CHARACTER.search(_text(ours))) == bool(HAN_CHARACTER.search(_text(missing))):
        return False
    if all(any(stated_in(it, preset) for it in part) for part in (ours, missing)):
        return False
    without = _size(theirs) - _size(missing)
    return _size(ours) < min(_MOST_EXCESS * without + _SHORTEST, math.sqrt(without * _size(theirs)))


def _shares_words(missing: Iterable[Sentence], others: Iterable[Sentence], preset: Preset) -> bool:
    return share_translated(_text(missing), _text(others), preset) >= _MOST_SHARED


def _text(sentences: Iterable[Sentence]) -> str:
    return " ".join(it.plain.value for it in sentences)


def _is_settled(link: Link, side: Side) -> bool:
    """Whether the sentences of `side` say what their counterparts do, and have room for no more."""
    room = _MOST_EXCESS * _size(link.on(other_side(side))) + _SHORTEST
    is_linked = link.en and link.zh
    return link.stock or bool(
        is_linked and link.score >= _LEAST_LINK and _size(link.on(side)) < room
    )


def _size(sentences: Iterable[Sentence]) -> float:
    """In letters of English."""
    text = _text(sentences)
    return sum(map(str.isalnum, text)) + (_LETTERS_TO_A_HAN - 1) * len(HAN_CHARACTER.findall(text))
