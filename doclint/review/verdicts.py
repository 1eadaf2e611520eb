"""The places that a run is about, and the verdicts that it gathers on them."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from doclint.compare.changes.statements import PlaceStatements, places_of
from doclint.compare.changes.unit_history import Verdict
from doclint.config.plugins import installed_rules
from doclint.config.settings import Scope, Settings
from doclint.engine.policy.ignores import without_ignored
from doclint.engine.policy.suppression import apply_suppressions
from doclint.history.project import Project
from doclint.history.record.file import PlaceVerdicts, Record, record_path
from doclint.history.record.reviews import Review
from doclint.model.code import spelt
from doclint.model.errors import DoclintError, joined
from doclint.model.finding import Problem
from doclint.model.listener import Progress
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
        self,
        project: Project,
        scope: Scope,
        keep: Callable[[PlaceVerdicts], None],
        *,
        again: bool = False,
        progress: Progress | None = None,
    ) -> None:
        """`keep` is handed the new verdicts now and then. Raises `DoclintError`."""
        if all(rule.name != MISTRANSLATION for rule in project.rules):
            raise DoclintError(
                f"no verdict would be reported: the rule {MISTRANSLATION} is not selected",
                f"规则 {MISTRANSLATION} 未启用，审校结论不会被报告",
            )
        self._record = Record.load(record_path(project.settings))
        report, before = project.found(scope, progress)
        if report.failures:
            raise DoclintError(joined(report.failures))
        self._verdicts: dict[str, tuple[PlaceStatements, Verdict]] = {}
        """By digest: one place has the verdict for all with its texts."""
        self._project, self._keep, self._again = project, keep, again
        self._saved_at = time.monotonic()
        self._unsaved: list[tuple[PlaceStatements, Verdict]] = []
        self._places: dict[Api, list[PlaceStatements]] = {}
        self._readable: dict[Api, list[PlaceStatements]] = {}
        """Also the unchanged and the accepted places, but none whose verdict is suppressed."""
        earlier = {
            place.digest: Review.of(place)
            for api in (before.apis if before else ())
            for place in places_of(api).values()
        }
        for api, place in _selected(report, project.settings):
            self._readable.setdefault(api, []).append(place)
            is_unchanged = place.digest in earlier and earlier[place.digest].holds_for(place)
            if not (is_unchanged or self._record.is_accepted(place)):
                self._places.setdefault(api, []).append(place)

    def _all_places(self) -> Iterator[PlaceStatements]:
        return (place for places in self._places.values() for place in places)

    def questions(self) -> list[ReviewQuestion]:
        wanted = {
            api: [it for it in places if self._is_open(it) and size_of(it) <= LONGEST_PLACE]
            for api, places in self._places.items()
        }
        questions = list(questions_on(wanted))
        apis = {api for api, _ in questions if not api.is_guide}
        signatures = {api: spelt(it.signature) for api, it in self._project.pairs(apis).items()}
        return [
            ReviewQuestion(api.name, places, signatures.get(api), tuple(self._readable[api]))
            for api, places in questions
        ]

    def questions_by_api(self) -> dict[str, ReviewQuestion]:
        """All that a batch file can have asked about each API, as its texts are now."""
        places: dict[str, list[PlaceStatements]] = {}
        for place in self._all_places():
            places.setdefault(place.api, []).append(place)
        return {api: ReviewQuestion(api, tuple(own)) for api, own in places.items()}

    def unreviewed(self) -> list[PlaceStatements]:
        """The open places that have text in both languages, each pair of texts once."""
        return list(
            {
                it.digest: it for it in self._all_places() if is_bilingual(it) and self._is_open(it)
            }.values()
        )

    def recall(self, earlier: Callable[[PlaceStatements, str], Verdict | None], model: str) -> None:
        """Take over what a model has said of the open places in an earlier run."""
        for place in filter(self._is_open, self._all_places()):
            if verdict := earlier(place, _model_name(model)):
                self._verdicts[place.digest] = place, verdict

    @property
    def verdicts(self) -> PlaceVerdicts:
        """Those that this run has been given or has recalled."""
        return list(self._verdicts.values())

    def take(self, question: ReviewQuestion, answer: dict[str, Any], model: str) -> None:
        """Keep what is valid in an answer. Raises `UnusableAnswer` if a place is left open."""
        for place, objections in question.objections_in(answer, self._project.workspace):
            self._verdicts[place.digest] = place, Verdict(_model_name(model), objections)
            self._unsaved.append(self._verdicts[place.digest])
        if time.monotonic() - self._saved_at >= _SECONDS_BETWEEN_SAVES:
            self.save()
        if any(is_bilingual(place) and self._is_open(place) for place in question.places):
            raise UnusableAnswer(
                "the answer leaves a place out, or quotes words that are not in its text",
                "回答遗漏了某处，或引用了原文中没有的文字",
            )

    def save(self) -> None:
        if self._unsaved:
            self._keep(self._unsaved)
        self._unsaved, self._saved_at = [], time.monotonic()

    def _is_open(self, place: PlaceStatements) -> bool:
        if place.digest in self._verdicts:
            return False
        return self._again or self._record.verdict(place) is None


def _model_name(given: str) -> str:
    return one_line(given)[:_LONGEST_MODEL_NAME]


def _selected(report: Report, settings: Settings) -> Iterable[tuple[Api, PlaceStatements]]:
    """The places at which a verdict would be reported, by the policy that findings go through."""
    rule = installed_rules()[MISTRANSLATION]
    trials = {}
    for api in report.apis:
        for place in places_of(api).values():
            spans = tuple(statement.span for statement in (*place.zh, *place.en))
            problem = Problem(place.where, "both", rule.summary, rule.summary, spans)
            trials[rule.finding(place.api, problem)] = api, place
    shown = without_ignored(apply_suppressions(replace(report, findings=tuple(trials))), settings)
    return (trials[finding] for finding in shown.findings if finding in trials)
