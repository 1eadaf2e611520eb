"""What a model's verdict does to the other findings at its place."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from doclint.compare.changes.statements import PlaceStatements, Statement
from doclint.history.record.file import Record
from doclint.history.snapshot import Places, findings_by_api, place_for
from doclint.model.finding import Finding, can_accept
from doclint.model.report import Report
from doclint.model.text import SIDES, other_side


def is_guess(finding: Finding, place: PlaceStatements) -> bool:
    """Whether it judges by words that a sentence is stale, lacks something or means something else.

    The rest is proved: what the code settles, two values that differ, a formula or a figure.
    """
    if finding.model or not can_accept(finding):
        return False
    is_about_meaning = finding.kind == "meaning" and finding.confidence is not None
    is_by_words = is_about_meaning or finding.kind == "sentence" or bool(finding.omitted)
    is_in_prose = any(it.kind in ("sentence", "stock") for it in _quoted(finding, place))
    return bool(finding.change) or (is_by_words and is_in_prose)


def outranked(report: Report, record: Record, units: Iterable[Places]) -> Report:
    """Where a model has read both languages, a guess is an info and nothing is stale.

    Guesses stay at a place whose faults no finding shows, as when `mistranslation` is ignored.
    """
    if not record.has_verdicts:
        return report
    by_api, milder = findings_by_api(report.findings), dict[int, Finding | None]()
    for places in units:
        for place in places.values():
            if not (place.en and place.zh and (verdict := record.verdict(place))):
                continue
            own = [it for it in by_api[place.api] if place_for(it, places) is place]
            guesses = [it for it in own if is_guess(it, place)]
            shown = (it for it in own if can_accept(it) and it.reaches("warning"))
            if not verdict.objections or any(it not in guesses for it in shown):
                for guess in guesses:
                    is_settled = guess.change and not verdict.objections
                    milder[id(guess)] = None if is_settled else replace(guess, severity="info")
    findings = (milder.get(id(it), it) for it in report.findings)
    return replace(report, findings=tuple(filter(None, findings)))


def is_about_old_text(finding: Finding, now: PlaceStatements, then: PlaceStatements) -> bool:
    """Whether the quoted sentences, and their counterparts, are as a revision had them.

    A model reads all of a changed place, so it also finds faults that the change did not bring in.
    """
    for statement in (quoted := list(_quoted(finding, now))):
        side, other = statement.span.side, other_side(statement.span.side)
        old = next((it for it in then.on(side) if it.text == statement.text), None)
        if old is None:
            return False
        counterparts = {it.text for it in then.on(other) if old.link in (None, it.link)}
        if not counterparts <= {it.text for it in now.on(other)}:
            return False
    return bool(quoted)


def _quoted(finding: Finding, place: PlaceStatements) -> Iterator[Statement]:
    spans = [span for span in finding.locations if span.start != span.end]
    return (it for side in SIDES for it in place.on(side) if any(map(it.span.overlaps, spans)))
