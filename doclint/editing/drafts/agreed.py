"""The translations that a project has already: sentences that are linked, with no fault in them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from doclint.compare.changes.statements import places_of
from doclint.config.dialect import marks_of
from doclint.editing.drafts.originals import (
    has_escapes,
    joined,
    part_of,
    unescaped,
    values_in,
)
from doclint.history.project import Project
from doclint.languages.detection import HAN_CHARACTER
from doclint.model.doc import Sentence, walk
from doclint.model.finding import Finding
from doclint.model.listener import PAGES, Listener
from doclint.model.pair import Link, Pair
from doclint.model.report import Api, Report
from doclint.model.text import SIDES, Side, other_side

_LEAST_SCORE = 0.75
_MOST_APIS = 12
"""How many of the APIs that have a sentence are read for its translation."""
_NOT_ABOUT_PROSE = ("signature", "params", "optional", "type", "example", "coverage")


class AgreedPair(NamedTuple):
    original: tuple[str, ...]
    """The keys of its sentences."""
    translation: str
    """With its markup."""


class AgreedPairs:
    """They are of the whole project under every rule, whatever part is being drafted.

    Nothing is checked until a translation is asked for, and only APIs that have it are read.
    """

    def __init__(self, project: Project, listener: Listener) -> None:
        self._listener = listener
        self._project = project.branch(replace(project.settings, select=(), ignore=()))
        self._by_api: dict[tuple[str, str | None, Side], list[AgreedPair]] = {}

    def starting(self, sentences: Sequence[Sentence], side: Side) -> list[AgreedPair]:
        """Translations of the first of `sentences`, or of the first few. The commonest is first."""
        keys = tuple(map(_key, sentences))
        votes = Counter(
            pair
            for api in self._apis.get((side, _letters(keys[0])), [])[:_MOST_APIS]
            for pair in self._pairs_of(api, side)
            if pair.original == keys[: len(pair.original)]
        )
        return [pair for pair, _ in votes.most_common()]

    @cached_property
    def _report(self) -> Report:
        with self._listener.progress(PAGES) as progress:
            return self._project.check(progress=progress, baseline=False)

    @cached_property
    def _apis(self) -> dict[tuple[Side, str], list[Api]]:
        """For the letters of each sentence, the APIs that have it at a place in both languages."""
        apis: dict[tuple[Side, str], list[Api]] = {}
        for api in self._report.apis:
            places = [place for place in places_of(api).values() if place.en and place.zh]
            for side in SIDES:
                statements = (it for place in places for it in getattr(place, side))
                for letters in {_letters(statement.text) for statement in statements}:
                    apis.setdefault((side, letters), []).append(api)
        return apis

    @cached_property
    def _faults(self) -> dict[str, list[Finding]]:
        faults: dict[str, list[Finding]] = {}
        for finding in self._report.findings:
            if finding.kind not in _NOT_ABOUT_PROSE:
                faults.setdefault(finding.api, []).append(finding)
        return faults

    def _pairs_of(self, api: Api, side: Side) -> list[AgreedPair]:
        key = api.name, api.page, side
        if key not in self._by_api:
            pair = self._project.pair(api)
            self._by_api[key] = list(self._agreed_in(pair, side)) if pair else []
        return self._by_api[key]

    def _agreed_in(self, pair: Pair, side: Side) -> Iterator[AgreedPair]:
        written = {s: self._markup(pair, s) for s in SIDES}
        marks, into = marks_of(self._project.preset), other_side(side)
        for link in pair.alignment:
            if link.en and link.zh and link.score >= _LEAST_SCORE and self._is_sound(link, pair):
                texts = {s: joined(written[s][it] for it in link.on(s)) for s in SIDES}
                if (
                    HAN_CHARACTER.search(texts["zh"])
                    and values_in(texts["en"]) == values_in(texts["zh"])
                    and not any(mark in text for mark in marks for text in texts.values())
                ):
                    yield AgreedPair(tuple(map(_key, link.on(side))), texts[into])

    def _markup(self, pair: Pair, side: Side) -> dict[Sentence, str]:
        doc = pair.en if side == "en" else pair.zh
        read = unescaped if has_escapes(pair.code, doc.span, self._project.workspace) else str
        return {
            sentence: read(part_of(block, sentence.span).value)
            for passage in doc.passages()
            for block in walk(passage.blocks)
            for sentence in block.sentences
        }

    def _is_sound(self, link: Link, pair: Pair) -> bool:
        """Whether no finding points into it. One that lacks text points at a whole place."""
        spans = [
            span
            for finding in self._faults.get(pair.name, ())
            for span in finding.locations[finding.kind in ("sentence", "block") :]
        ]
        return not any(it.span.overlaps(span) for it in (*link.en, *link.zh) for span in spans)


def _key(sentence: Sentence) -> str:
    """The same for sentences that differ in markup, spaces, the first capital or the full stop."""
    text = "".join(sentence.plain.value.split()).rstrip(".。")
    return text[:1].lower() + text[1:]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))
