"""Finding the sentences whose counterparts have changed while they have not."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from doclint.compare.changes.closeness import Closeness, Wording
from doclint.compare.changes.statement_diff import StatementDiff, StatementEdit, joined
from doclint.compare.changes.statements import (
    ANY_WORD,
    UNWATCHED,
    EarlierStatement,
    EarlierTexts,
    PlaceStatements,
    Statement,
)
from doclint.compare.changes.whole_words import whole_words
from doclint.compare.changes.words import WordChange, words_in
from doclint.model.files import CheckedFiles
from doclint.model.finding import Finding, TextChange
from doclint.model.preset import Preset
from doclint.model.text import SIDES, Side, Span, other_side

_BLOCKS = ("name", "table", "formula", "code")
_WATCHED = ("sentence", *_BLOCKS)
"""Rules of their own compare types and stated defaults."""


class StaleSentence(NamedTuple):
    where: str
    side: Side
    """The language that has changed."""
    edit: StatementEdit
    """With only the changes that nothing excuses."""
    counterparts: list[Statement]
    span: Span
    """Of the stale text. It is empty where the other language has added a sentence."""
    change: TextChange


def as_earlier(
    place: PlaceStatements, findings: Iterable[Finding], files: CheckedFiles
) -> EarlierTexts:
    """The place's texts, noting what its findings ask to change: doing so makes nothing stale."""
    wrong: list[Span] = []
    incomplete: set[Side] = set()
    for finding in findings:
        if finding.omitted and finding.side != "both":
            incomplete.add(finding.side)
        elif not finding.change:
            wrong += [span for span in finding.locations if finding.side in (span.side, "both")]
    links = _local_links(place, not incomplete)
    en, zh = (
        tuple(
            EarlierStatement(it.text, link, _exempt_words(it, wrong, files))
            for it, link in zip(place.on(side), links[side], strict=True)
        )
        for side in SIDES
    )
    return EarlierTexts(place.page, en, zh, tuple(sorted(incomplete)))


def _exempt_words(statement: Statement, wrong: list[Span], files: CheckedFiles) -> str:
    spans = [span for span in wrong if span.start != span.end and span.overlaps(statement.span)]
    whole = statement.span
    if statement.kind not in _WATCHED:
        return UNWATCHED
    if any(
        span.line != span.end_line or (span.start <= whole.start and whole.end <= span.end)
        for span in spans
    ):
        return ANY_WORD
    quotes = (files.lines(*it.file)[it.line - 1][it.column - 1 : it.end_column - 1] for it in spans)
    return " ".join(dict.fromkeys(words_in(" ".join(quotes))))


def _local_links(place: PlaceStatements, is_complete: bool) -> dict[Side, list[int | None]]:
    """Numbered from 0, so that an edit at one place leaves the record's other lines alone.

    Blocks of a kind go together in their order. So do the sentences that are left over, if there
    are as many on each side and none was found missing: they are free translations.
    """
    keys: dict[Side, list[object]] = {side: [it.link for it in place.on(side)] for side in SIDES}
    for kind in _WATCHED:
        en, zh = (
            [at for at, it in enumerate(place.on(side)) if it.kind == kind and it.link is None]
            for side in SIDES
        )
        if len(en) == len(zh) and (is_complete or kind in _BLOCKS):
            for english, chinese in zip(en, zh, strict=True):
                keys["en"][english] = keys["zh"][chinese] = kind, english
    shared = [key for key in dict.fromkeys(keys["en"]) if key is not None and key in keys["zh"]]
    numbers = {key: number for number, key in enumerate(shared)}
    return {side: [numbers.get(key) for key in keys[side]] for side in SIDES}


class ChangedTexts:
    """One unit's places as they were and as they are."""

    def __init__(
        self, earlier: dict[str, EarlierTexts], places: dict[str, PlaceStatements], preset: Preset
    ) -> None:
        self._earlier, self.places, self._preset = earlier, places, preset
        self._diffs = {
            (where, side): StatementDiff(
                [it.text for it in texts.on(side)],
                [it.text for it in places[where].on(side)],
                places[where].text("zh") if side == "en" else "",
            )
            for where, texts in earlier.items()
            if not texts.equals(places[where])
            for side in SIDES
        }

    def edits(self, where: str, side: Side) -> list[StatementEdit]:
        return self._diffs[where, side].edits if (where, side) in self._diffs else []

    def one_sided(self) -> set[str]:
        """The places at which only one language has changed."""
        return {w for w in self._earlier if bool(self.edits(w, "en")) != bool(self.edits(w, "zh"))}

    @cached_property
    def stale(self) -> list[StaleSentence]:
        """A place that one language never had is left to the rules on missing text."""
        return [
            stale
            for where, side in self._diffs
            if self._earlier[where].on(other_side(side))
            and self.places[where].on(other_side(side))
            and not self.places[where].awaits_translation
            for edit in sorted(self.edits(where, side), key=lambda edit: (edit.new, edit.old))
            if (stale := self._judge(self.places[where], side, edit))
        ]

    def in_step(self, today: dict[str, EarlierTexts]) -> dict[str, EarlierTexts]:
        """Today's texts with the untranslated edits undone: what later texts are compared with."""
        texts = today | {w: it for w, it in self._earlier.items() if self._is_interrupted(w)}
        for where in {it.where for it in self.stale}:
            rows = {side: [[it] for it in today[where].on(side)] + [[]] for side in SIDES}
            unused = max(len(rows[side]) for side in SIDES)
            for link, stale in enumerate([it for it in self.stale if it.where == where], unused):
                other, edit = other_side(stale.side), stale.edit
                for at, statement in enumerate(self.places[where].on(other)):
                    if edit.old and statement in stale.counterparts:
                        rows[other][at] = [it._replace(link=link) for it in rows[other][at]]
                for at in edit.new:
                    rows[stale.side][at] = []
                old = [self._earlier[where].on(stale.side)[at] for at in edit.old]
                rows[stale.side][min(edit.new, default=-1)] += [o._replace(link=link) for o in old]
            en, zh = (tuple(it for row in rows[side] for it in row) for side in SIDES)
            texts[where] = self._earlier[where]._replace(page=today[where].page, en=en, zh=zh)
        return texts

    def _is_interrupted(self, where: str) -> bool:
        """Whether a translation is out of use for the moment, as a fuzzy entry's is."""
        old, place = self._earlier[where], self.places[where]
        is_halved = bool(old.en and old.zh) and not (place.en and place.zh)
        return is_halved or (place.awaits_translation and bool(self.edits(where, "zh")))

    def _judge(
        self, place: PlaceStatements, side: Side, edit: StatementEdit
    ) -> StaleSentence | None:
        then, other = self._earlier[place.where], other_side(side)
        old, new = [then.on(side)[i] for i in edit.old], [place.on(side)[i] for i in edit.new]
        is_prose = any(it.kind == "sentence" for it in new)
        exempt = {it.exempt for it in old}
        if exempt <= {ANY_WORD, UNWATCHED} and (ANY_WORD in exempt or not is_prose):
            return None
        counterparts = self._counterparts(place, side, old, new)
        if counterparts is None or self._has_moved(side, edit):
            return None
        if not old and self._is_answered(place.where, other, counterparts):
            return None
        if old and not counterparts and self._may_have_none(place, other, is_prose or not new):
            return None
        words = self._unexcused(place, side, edit, counterparts if old else [])
        if not words:
            return None
        change = TextChange(
            side,
            edit.old_text,
            edit.new_text,
            tuple(
                whole_words(edit.old_text, *it.old_range, self._preset) for it in words if it.old
            ),
            tuple(
                whole_words(edit.new_text, *it.new_range, self._preset) for it in words if it.new
            ),
            _covering(new) if new else None,
        )
        if old and counterparts:
            span = _covering(counterparts)
        else:
            span = _insertion_point(place, side, min(edit.new or edit.old))
        edit = edit._replace(words=words)
        return StaleSentence(place.where, side, edit, counterparts, span, change)

    def _unexcused(
        self, place: PlaceStatements, side: Side, edit: StatementEdit, facing: list[Statement]
    ) -> list[WordChange]:
        """An excuse holds for the words that it is about, and not for the rest of a sentence."""
        then, other = self._earlier[place.where], other_side(side)
        theirs = Wording(
            joined([it.text for it in facing or place.on(other)]),
            joined([it.text for it in place.on(other) if facing and it not in facing]),
        )
        if edit.new and facing and "".join(edit.new_text.split()) == "".join(theirs.text.split()):
            return []

        def wording(
            text: str, own: Sequence[int], texts: EarlierTexts | PlaceStatements
        ) -> Wording:
            lines = texts.text(side).split("\n")
            rest = joined([line for at, line in enumerate(lines) if at not in own])
            # With no counterpart of its own, a sentence is held against all of the other text.
            return Wording(text if facing else f"{text} {rest}", rest)

        old, new = wording(edit.old_text, edit.old, then), wording(edit.new_text, edit.new, place)
        closeness = Closeness(side, old, new, theirs, self._preset)
        exempt = {word for at in edit.old for word in then.on(side)[at].exempt.split()}
        may_add, may_cut = side in then.incomplete, other in then.incomplete
        return [
            change
            for change in edit.words
            if exempt.isdisjoint(words_in(" ".join(change.old)))
            and not closeness.excuses(change, may_add=may_add, may_cut=may_cut)
        ]

    def _may_have_none(self, place: PlaceStatements, side: Side, is_prose: bool) -> bool:
        """Whether `side` is known to lack a counterpart, or has changed what may be one."""
        is_lacking = side in self._earlier[place.where].incomplete
        return is_lacking or not is_prose or bool(self.edits(place.where, side))

    def _is_answered(self, where: str, side: Side, counterparts: list[Statement]) -> bool:
        """Whether `side` has matched the other's new sentence: with a new one, or a spare one."""
        then = self._earlier[where]
        spare = {it.text.replace("`", "") for it in then.on(side) if it.link is None}
        has_gained = any(not any(it.old for it in edit.words) for edit in self.edits(where, side))
        is_asked_for = other_side(side) in then.incomplete and bool(spare)
        return (
            has_gained
            or is_asked_for
            or any(it.text.replace("`", "") in spare for it in counterparts)
        )

    def _has_moved(self, side: Side, edit: StatementEdit) -> bool:
        """Whether a sentence that came or went stood, or stands, at another place of the unit."""
        if edit.old and edit.new:
            return False
        states = self._earlier if edit.new else self.places
        words = words_in(edit.old_text or edit.new_text)
        return any(words_in(it.text) == words for texts in states.values() for it in texts.on(side))

    def _counterparts(
        self, place: PlaceStatements, side: Side, old: list[EarlierStatement], new: list[Statement]
    ) -> list[Statement] | None:
        """What was linked to the old sentences, or else is to the new; None if it changed too."""
        other = other_side(side)
        diff = self._diffs[place.where, other]
        links = {it.link for it in old} - {None}
        were = [i for i, it in enumerate(self._earlier[place.where].on(other)) if it.link in links]
        if any(position not in diff.kept for position in were):
            return None
        links = {it.link for it in new} - {None}
        today = [
            (where, position, statement)
            for where, texts in self.places.items()
            for position, statement in enumerate(texts.on(other))
            if statement.link in links
        ]
        if any(self._is_new(where, other, position, bool(were)) for where, position, _ in today):
            return None
        if were:
            kept = sorted({position for at in were for position in diff.kept[at]})
            return [place.on(other)[position] for position in kept]
        return [statement for _, _, statement in today]

    def _is_new(self, where: str, side: Side, position: int, added_only: bool) -> bool:
        edits = self.edits(where, side)
        is_edited = any(position in it.new and not (added_only and it.old) for it in edits)
        return is_edited or where not in self._earlier


def _covering(statements: Sequence[Statement]) -> Span:
    first = statements[0].span
    return first.to(max(it.span for it in statements if it.span.path == first.path))


def _insertion_point(place: PlaceStatements, side: Side, position: int) -> Span:
    """In the other language, after the counterpart of what stands before a new sentence."""
    theirs = place.on(other_side(side))
    links = {it.link for it in place.on(side)[:position]} - {None}
    before = [it for it in theirs if it.link in links] or theirs
    return before[-1].span.at_end()
