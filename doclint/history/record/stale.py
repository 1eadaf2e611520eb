"""Finding the sentences whose counterparts have changed while they have not."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from doclint.compare.edit_effect import EditEffect, effect_of, share_translated
from doclint.compare.edits import WordChange, content_words, words_in
from doclint.engine.texts import PlaceStatements, Statement
from doclint.history.record.changes import StatementDiff, StatementEdit, joined
from doclint.history.record.file import ANY_WORD, RecordedStatement, RecordedTexts
from doclint.model.files import CheckedFiles
from doclint.model.finding import Finding, TextChange
from doclint.model.preset import Preset
from doclint.model.text import SIDES, Side, Span, other_side

_WATCHED = ("sentence", "table")
"""Rules of their own compare types, formulas and stated defaults."""


class StaleSentence(NamedTuple):
    span: Span
    """Empty where the other language has added a sentence."""
    change: TextChange
    words: list[WordChange]
    is_rewording: bool


def snapshot(
    place: PlaceStatements, findings: Iterable[Finding], files: CheckedFiles
) -> RecordedTexts:
    """The place's texts, noting what its findings ask to change: doing so makes nothing stale."""
    wrong: list[Span] = []
    incomplete: set[Side] = set()
    for finding in findings:
        blamed = [span for span in finding.locations if finding.side in (span.side, "both")]
        if finding.omitted and finding.side != "both":
            incomplete.add(finding.side)
        else:
            wrong += blamed
    links = _local_links(place, not incomplete)
    en, zh = (
        tuple(
            RecordedStatement(it.text, link, _exempt_words(it, wrong, files))
            for it, link in zip(place.on(side), links[side], strict=True)
        )
        for side in SIDES
    )
    return RecordedTexts(en, zh, tuple(sorted(incomplete)))


def _exempt_words(statement: Statement, wrong: list[Span], files: CheckedFiles) -> str:
    spans = [span for span in wrong if span.start != span.end and span.overlaps(statement.span)]
    whole = statement.span
    if statement.kind not in _WATCHED or any(
        span.line != span.end_line or (span.start <= whole.start and whole.end <= span.end)
        for span in spans
    ):
        return ANY_WORD
    quotes = (files.lines(*it.file)[it.line - 1][it.column - 1 : it.end_column - 1] for it in spans)
    return " ".join(dict.fromkeys(words_in(" ".join(quotes))))


def _is_exempt(old: list[RecordedStatement], edit: StatementEdit) -> bool:
    exempt = {word for it in old for word in it.exempt.split()}
    touches = any(not exempt.isdisjoint(change.old) for change in edit.words)
    return touches or all(it.exempt == ANY_WORD for it in old)


def _local_links(place: PlaceStatements, is_complete: bool) -> dict[Side, list[int | None]]:
    """Numbered from 0, so that an edit at one place leaves the record's other lines alone.

    Tables go together in their order. So do the sentences that are left over, if there are as many
    on each side and none was found missing: they are free translations.
    """
    keys: dict[Side, list[object]] = {side: [it.link for it in place.on(side)] for side in SIDES}
    for kind in _WATCHED:
        en, zh = (
            [at for at, it in enumerate(place.on(side)) if it.kind == kind and it.link is None]
            for side in SIDES
        )
        if len(en) == len(zh) and (is_complete or kind == "table"):
            for english, chinese in zip(en, zh, strict=True):
                keys["en"][english] = keys["zh"][chinese] = kind, english
    shared = [key for key in dict.fromkeys(keys["en"]) if key is not None and key in keys["zh"]]
    numbers = {key: number for number, key in enumerate(shared)}
    return {side: [numbers.get(key) for key in keys[side]] for side in SIDES}


class ChangedApi:
    """One API's places as they were and as they are."""

    def __init__(
        self, earlier: dict[str, RecordedTexts], places: dict[str, PlaceStatements], preset: Preset
    ) -> None:
        self._earlier, self._places, self._preset = earlier, places, preset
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

    def english_ahead(self) -> Iterator[str]:
        """The places at which only the English has changed."""
        for (where, side), diff in self._diffs.items():
            if side == "en" and diff.edits and not self._diffs[where, "zh"].edits:
                yield where

    def stale_sentences(self) -> Iterator[tuple[str, StaleSentence]]:
        """A place that one language lacks altogether is left to the rules on missing text."""
        for (where, side), diff in self._diffs.items():
            if self._places[where].en and self._places[where].zh:
                for edit in sorted(diff.edits, key=lambda edit: (edit.new, edit.old)):
                    if stale := self._judge(self._places[where], side, edit):
                        yield where, stale

    def _judge(
        self, place: PlaceStatements, side: Side, edit: StatementEdit
    ) -> StaleSentence | None:
        then = self._earlier[place.where]
        old, new = [then.on(side)[i] for i in edit.old], [place.on(side)[i] for i in edit.new]
        if _is_exempt(old, edit) if old else new[0].kind != "sentence":
            return None
        if self._has_moved(side, edit) or self._mends_omission(place, side, edit):
            return None
        counterparts = self._counterparts(place, side, old, new)
        if counterparts is None or _only_names_type(place, side, edit):
            return None
        if old and counterparts:
            facing = joined([it.text for it in counterparts])
            effect = effect_of(edit.old_text, edit.new_text, facing, self._preset)
        elif old or self._is_answered(place.where, other_side(side), counterparts):
            return None
        else:
            effect = effect_of(*self._whole_texts(place, side, edit), self._preset)
        if effect is EditEffect.CATCHES_UP:
            return None
        change = TextChange(
            side,
            edit.old_text,
            edit.new_text,
            tuple(it.old_range for it in edit.words if it.old),
            tuple(it.new_range for it in edit.words if it.new),
            _covering(new) if new else None,
        )
        span = _covering(counterparts) if old else _insertion_point(place, side, edit.new[0])
        return StaleSentence(span, change, edit.words, effect is EditEffect.REWORDS)

    def _is_answered(self, where: str, side: Side, counterparts: list[Statement]) -> bool:
        """Whether `side` has matched the other's new sentence: with a new one, or a spare one."""
        spare = {it.text for it in self._earlier[where].on(side) if it.link is None}
        has_gained = any(map(_only_adds, self._diffs[where, side].edits))
        return has_gained or any(it.text in spare for it in counterparts)

    def _whole_texts(
        self, place: PlaceStatements, side: Side, edit: StatementEdit
    ) -> tuple[str, str, str]:
        """The place's text without an addition and with it, and that of the other language."""
        before = joined([it.text for it in self._earlier[place.where].on(side)])
        return before, f"{before} {edit.new_text}", place.text(other_side(side))

    def _mends_omission(self, place: PlaceStatements, side: Side, edit: StatementEdit) -> bool:
        """Whether it adds what a text was known to lack, or cuts words from the one that had it."""
        incomplete = self._earlier[place.where].incomplete
        if _only_adds(edit):
            texts = self._whole_texts(place, side, edit)
            return side in incomplete and share_translated(*texts, self._preset) > 0
        only_cuts = bool(edit.new) and not any(change.new for change in edit.words)
        if not only_cuts or other_side(side) not in incomplete:
            return False
        texts = edit.new_text, edit.old_text, place.text(other_side(side))
        return share_translated(*texts, self._preset) < 1

    def _has_moved(self, side: Side, edit: StatementEdit) -> bool:
        """Whether a sentence that came or went stood, or stands, at another place of the API."""
        if edit.old and edit.new:
            return False
        states = self._earlier if edit.new else self._places
        words = words_in(edit.old_text or edit.new_text)
        return any(words_in(it.text) == words for texts in states.values() for it in texts.on(side))

    def _counterparts(
        self, place: PlaceStatements, side: Side, old: list[RecordedStatement], new: list[Statement]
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
            for where, texts in self._places.items()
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
        if where not in self._earlier:
            return True
        edits = self._diffs[where, side].edits if (where, side) in self._diffs else ()
        return any(position in it.new and not (added_only and it.old) for it in edits)


def _only_adds(edit: StatementEdit) -> bool:
    return not any(change.old for change in edit.words)


def _only_names_type(place: PlaceStatements, side: Side, edit: StatementEdit) -> bool:
    """As "The input" becomes "The input tensor", in an entry of the type Tensor."""
    types = {word for it in place.on(side) if it.kind == "type" for word in words_in(it.text)}
    added = content_words(" ".join(word for change in edit.words for word in change.new))
    return _only_adds(edit) and types.issuperset(added)


def _covering(statements: Sequence[Statement]) -> Span:
    first = statements[0].span
    return first.to(max(it.span for it in statements if it.span.path == first.path))


def _insertion_point(place: PlaceStatements, side: Side, position: int) -> Span:
    """In the other language, after the counterpart of what stands before a new sentence."""
    theirs = place.on(other_side(side))
    links = {it.link for it in place.on(side)[:position]} - {None}
    before = [it for it in theirs if it.link in links] or theirs
    return before[-1].span.at_end()
