"""What the record, or an earlier revision, adds to a report's findings and takes from them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from doclint.config.plugins import installed_rules
from doclint.engine.policy.groups import group_id
from doclint.engine.texts import PlaceStatements, places_of
from doclint.history.record.file import EVERY_FINDING, Objection, Record, RecordedTexts
from doclint.history.record.stale import ChangedApi, StaleSentence, snapshot
from doclint.model.files import CheckedFiles
from doclint.model.finding import LANGUAGE_NAMES, PROSE_KINDS, Finding, Problem, Words
from doclint.model.preset import Preset
from doclint.model.report import AcceptedPlace, Api, Report
from doclint.model.shell import accept_command
from doclint.model.text import SIDES, Span, other_side

STALE_TRANSLATION = "stale-translation"
MISTRANSLATION = "mistranslation"
_MOST_MARKS = 12
_CONTEXT = 120
"""Characters that a message quotes on each side of what changed."""


def can_accept(finding: Finding) -> bool:
    """Whether `doclint accept` ends it: it is about prose, and the code does not settle it."""
    return finding.kind in PROSE_KINDS and finding.where != "examples" and finding.code is None


def place_for(finding: Finding, places: dict[str, PlaceStatements]) -> PlaceStatements | None:
    """A finding can name an input or the outputs where the texts have one Shape section."""
    return places.get(finding.where) or places.get("shape")


def findings_by_api(findings: Iterable[Finding]) -> dict[str, list[Finding]]:
    by_api = defaultdict(list)
    for finding in findings:
        by_api[finding.api].append(finding)
    return by_api


def snapshots(
    places: dict[str, PlaceStatements], findings: Sequence[Finding], files: CheckedFiles
) -> dict[str, RecordedTexts]:
    firm = [finding for finding in findings if finding.reaches("warning")]
    return {
        where: snapshot(place, [it for it in firm if place_for(it, places) is place], files)
        for where, place in places.items()
    }


class RecordedReport:
    """A report under the record. `before` is that of a revision, under the same record."""

    def __init__(
        self, report: Report, record: Record, preset: Preset, before: Report | None = None
    ) -> None:
        self._report, self._record, self._preset = report, record, preset
        self._rules = {rule.name: rule for rule in report.rules}
        self._earlier_apis: dict[str, list[Api]] = defaultdict(list)
        for api in before.apis if before else ():
            self._earlier_apis[api.name].append(api)
        self._earlier_findings = findings_by_api(before.findings if before else ())
        self._earlier_files = (before or report).workspace
        self._reviewed = {key[0] for key in record.acceptances}
        self._accepted: list[AcceptedPlace] = []
        self.english_ahead: set[tuple[str, str]] = set()
        """The APIs and places at which the English has changed and the Chinese has not."""
        self.confirmed: set[tuple[str, str]] = set()
        """Those of the changed APIs' places whose new texts are in the record."""
        by_api = findings_by_api(report.findings)
        for api in report.apis:
            if api.texts and (record or self._earlier_state(api)):
                by_api[api.name] = self._findings(api, by_api[api.name])
        findings = dict.fromkeys(finding for found in by_api.values() for finding in found)
        self.report = replace(report, findings=tuple(findings), accepted=tuple(self._accepted))

    def _earlier_state(self, api: Api) -> Api | None:
        """None if the API is new or as it was."""
        apis = self._earlier_apis.get(api.name, ())
        earlier = next((it for it in apis if it.page == api.page), apis[0] if apis else None)
        return earlier if earlier and earlier.texts != api.texts else None

    def _findings(self, api: Api, found: list[Finding]) -> list[Finding]:
        places = places_of(api)
        stale = list(self._stale(api, places))
        found = _one_for_each_cause(found, stale)
        firm = [it for it in found if it.kind in PROSE_KINDS and it.reaches("warning")]
        found += [
            objection
            for objection in self._objections(places)
            if not any(it.where == objection.where and _overlap(objection, it) for it in firm)
        ]
        if api.name not in self._reviewed:
            return found
        for place in places.values():
            if accepted := self._record.accepted(place):
                hidden = [
                    finding
                    for finding in found
                    if can_accept(finding)
                    and place_for(finding, places) is place
                    and (EVERY_FINDING in accepted or group_id(finding) in accepted)
                ]
                found = [finding for finding in found if finding not in hidden]
                self._accepted.append(AcceptedPlace(api.name, place.where, tuple(hidden)))
        return found

    def _stale(self, api: Api, places: dict[str, PlaceStatements]) -> Iterator[Finding]:
        recorded = {
            w: texts for w, place in places.items() if (texts := self._record.texts_of(place))
        }
        states = [recorded]
        if earlier := self._earlier_state(api):
            confirmed = {w for w, texts in recorded.items() if texts.equals(places[w])}
            self.confirmed |= {(api.name, where) for where in confirmed}
            then = snapshots(
                places_of(earlier), self._earlier_findings[api.name], self._earlier_files
            )
            states.append(
                {w: recorded[w] if w in confirmed else then[w] for w in then if w in places}
            )
        reported: list[Span] = []
        for state in states:
            changed = ChangedApi(state, places, self._preset)
            self.english_ahead |= {(api.name, where) for where in changed.english_ahead()}
            if STALE_TRANSLATION not in self._rules:
                continue
            fresh = [it for it in changed.stale_sentences() if it[1].span not in reported]
            reported += [sentence.span for _, sentence in fresh]
            for where, sentence in fresh:
                problem = _stale_problem(api.name, where, sentence)
                finding = self._rules[STALE_TRANSLATION].finding(api.name, problem)
                yield replace(finding, change=sentence.change)

    def _objections(self, places: dict[str, PlaceStatements]) -> Iterator[Finding]:
        for place in places.values() if MISTRANSLATION in self._rules else ():
            verdict = self._record.verdict(place)
            for objection in verdict.objections if verdict else ():
                if verdict and (problem := self._objection(place, objection, verdict.model)):
                    finding = self._rules[MISTRANSLATION].finding(place.api, problem)
                    yield replace(finding, model=verdict.model)

    def _objection(
        self, place: PlaceStatements, objection: Objection, model: str
    ) -> Problem | None:
        """None if its quotes are not in the texts."""
        quotes = {"en": objection.en, "zh": objection.zh}
        spans = {s: place.locate(s, quotes[s], self._report.workspace) for s in SIDES if quotes[s]}
        if not spans or None in spans.values():
            return None
        first = "zh" if objection.side == "both" else objection.side
        if first not in spans and place.on(first):
            spans[first] = place.on(first)[-1].span.at_end()
        return Problem(
            place.where,
            objection.side,
            Words(
                f"{objection.message} (judged by the model {model})",
                f"{objection.message_zh or objection.message}（模型 {model} 的判断）",
            ),
            _or_accept(Words("make the two agree", "请使两种语言一致"), place.api, place.where),
            tuple(filter(None, map(spans.get, (first, other_side(first))))),
            key="|".join(" ".join(quote.replace("|", " ").split()) for quote in quotes.values()),
        )


def _or_accept(advice: Words, api: str, where: str) -> Words:
    command = f"`{accept_command(api, where)}`"
    return Words(
        f"{advice.en} or, if it is right as it is, run {command}",
        f"{advice.zh}；若无需修改，请运行 {command}",
    )


def _stale_problem(api: str, where: str, stale: StaleSentence) -> Problem:
    change = stale.change
    side = other_side(change.language)
    changed, unchanged = LANGUAGE_NAMES[change.language], LANGUAGE_NAMES[side]
    old = _marked(change.old, change.old_marks, "[-{}-]")
    new = _marked(change.new, change.new_marks, "{{+{}+}}")
    if not change.old:
        what = Words(f'it now also says "{new}"', f"新增了“{new}”")
    elif not change.new:
        what = Words(f'it no longer says "{old}"', f"删去了“{old}”")
    else:
        what = Words(f'"{old}" became "{new}"', f"“{old}”改成了“{new}”")
    removed = (word for it in stale.words for word in it.old)
    added = (word for it in stale.words for word in it.new)
    return Problem(
        where,
        side,
        Words(
            f"the {changed.en} changed and the {unchanged.en} did not: {what.en}",
            f"{changed.zh}已改，{unchanged.zh}未改：{what.zh}",
        ),
        _or_accept(
            Words(f"bring the {unchanged.en} up to date", f"请更新{unchanged.zh}"), api, where
        ),
        (stale.span, change.span) if change.span else (stale.span,),
        key=",".join([*(f"-{word}" for word in removed), *(f"+{word}" for word in added)]),
        severity="info" if stale.is_rewording else None,
    )


def _marked(text: str, marks: Sequence[tuple[int, int]], mark: str) -> str:
    pieces, done = [], max(marks[0][0] - _CONTEXT, 0) if marks else 0
    pieces.append("…" * bool(done))
    for start, end in marks[:_MOST_MARKS]:
        if end > done:
            pieces += [_cut(text[done:start]), mark.format(_cut(text[max(start, done) : end]))]
            done = end
    return "".join(pieces) + _cut(text[done:])


def _cut(text: str) -> str:
    return text if len(text) <= 3 * _CONTEXT else f"{text[:_CONTEXT]}…{text[-_CONTEXT:]}"


def _one_for_each_cause(found: list[Finding], stale: list[Finding]) -> list[Finding]:
    """A stale sentence often looks one-sided too. Of the two, the finding that says more stays."""
    found = list(found)
    for finding in stale:
        others = [it for it in found if it.rule != STALE_TRANSLATION and _overlap(it, finding)]
        firm = [it for it in others if it.reaches("warning")]
        change = finding.change
        assert change is not None
        # The English leads: Chinese that has lost a sentence lacks it, and leaves nothing stale.
        is_omission = not change.old or (change.language == "zh" and not change.new)
        if any(it.kind == "default" or (is_omission and it.omitted) for it in firm):
            continue
        symptoms = [
            it
            for it in others
            if (it.kind in ("sentence", "block") or STALE_TRANSLATION in _deferred_to(it))
            and finding.reaches(it.severity)
            and finding.side in ("zh", it.side)
        ]
        found = [*(it for it in found if it not in symptoms), finding]
    return found


def _deferred_to(finding: Finding) -> tuple[str, ...]:
    rule = installed_rules().get(finding.rule)
    return rule.defers_to if rule else ()


def _overlap(first: Finding, second: Finding) -> bool:
    spans = [span for span in first.locations if span.start != span.end]
    return any(mine.overlaps(theirs) for mine in spans for theirs in second.locations)
