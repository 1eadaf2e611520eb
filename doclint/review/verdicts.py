"""The places that a run is about, and the record that takes the verdicts on them."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from doclint.compare.changes.statements import PlaceStatements, places_of
from doclint.compare.changes.unit_history import Verdict
from doclint.config.plugins import installed_rules
from doclint.config.settings import Settings
from doclint.engine.policy.ignores import without_ignored
from doclint.engine.policy.suppression import apply_suppressions
from doclint.history.record.file import Record, record_path
from doclint.model.finding import Problem
from doclint.model.report import Api, Report
from doclint.review.messages import UnusableAnswer, one_line
from doclint.review.questions import (
    LONGEST_PLACE,
    ReviewQuestion,
    is_bilingual,
    questions_on,
    size_of,
)

MISTRANSLATION = "mistranslation"
_SECONDS_BETWEEN_SAVES = 1
_LONGEST_MODEL_NAME = 100


class ReviewRun:
    """With `again`, a place that has a verdict is open too. One that is accepted never is."""

    def __init__(
        self, report: Report, settings: Settings, *, again: bool, earlier: Iterable[Api] = ()
    ) -> None:
        """The texts that the `earlier` APIs have already are left out."""
        self._record = Record.load(record_path(settings))
        self.verdicts: dict[str, Verdict] = {}
        """Those of this run, by the digest of their place."""
        self._files = report.workspace
        self._settings = settings
        self._again = again
        self._saved_at = time.monotonic()
        self._unsaved: list[PlaceStatements] = []
        self._places: dict[str, list[PlaceStatements]] = {}
        unchanged = {place.digest for api in earlier for place in places_of(api).values()}
        for place in _selected(report, settings):
            if place.digest not in unchanged and not self._record.is_accepted(place):
                self._places.setdefault(place.api, []).append(place)

    def questions(self) -> list[ReviewQuestion]:
        return list(
            questions_on(
                [it for it in places if self._is_open(it) and size_of(it) <= LONGEST_PLACE]
                for places in self._places.values()
            )
        )

    def question_on(self, api: str) -> ReviewQuestion | None:
        """All that a batch file can have asked about an API, as its texts are now."""
        return ReviewQuestion(api, tuple(self._places[api])) if api in self._places else None

    def unreviewed(self) -> list[PlaceStatements]:
        """The open places that have text in both languages, each pair of texts once."""
        places = (place for places in self._places.values() for place in places)
        return list(
            {it.digest: it for it in places if is_bilingual(it) and self._is_open(it)}.values()
        )

    def take(self, question: ReviewQuestion, answer: dict[str, Any], model: str) -> None:
        """Record what is valid in an answer. Raises `UnusableAnswer` if a place is left open."""
        model = one_line(model)[:_LONGEST_MODEL_NAME]
        for place, objections in question.objections_in(answer, self._files):
            self.verdicts[place.digest] = Verdict(model, objections)
            self._unsaved.append(place)
        if time.monotonic() - self._saved_at >= _SECONDS_BETWEEN_SAVES:
            self.save()
        if any(is_bilingual(place) and self._is_open(place) for place in question.places):
            raise UnusableAnswer(
                "the answer leaves a place out, or quotes words that are not in its text",
                "回答遗漏了某处，或引用了原文中没有的文字",
            )

    def save(self) -> None:
        """The record is read anew, since a person may accept places during a long run."""
        if self._unsaved:
            with Record.changing(self._settings) as record:
                for place in self._unsaved:
                    record.set_verdict(place, self.verdicts[place.digest])
        self._unsaved, self._saved_at = [], time.monotonic()

    def _is_open(self, place: PlaceStatements) -> bool:
        if place.digest in self.verdicts:
            return False
        return self._again or self._record.verdict(place) is None


def _selected(report: Report, settings: Settings) -> Iterator[PlaceStatements]:
    """The places at which a verdict would be reported, by the policy that findings go through."""
    rule = installed_rules()[MISTRANSLATION]
    trials = {}
    for place in (place for api in report.apis for place in places_of(api).values()):
        spans = tuple(statement.span for statement in (*place.zh, *place.en))
        problem = Problem(place.where, "both", rule.summary, rule.summary, spans)
        trials[rule.finding(place.api, problem)] = place
    shown = without_ignored(apply_suppressions(replace(report, findings=tuple(trials))), settings)
    return (trials[finding] for finding in shown.findings if finding in trials)
