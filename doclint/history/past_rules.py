"""Running the rules about a unit's past, and taking out what a reviewer has accepted."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from doclint.compare.changes.stale import ChangedTexts
from doclint.compare.changes.statements import PlaceStatements
from doclint.compare.changes.unit_history import UnitHistory
from doclint.config.plugins import installed_rules
from doclint.engine.policy.groups import group_id
from doclint.history.record.file import Record
from doclint.history.record.mends import with_mend
from doclint.history.record.reviews import EVERY_FINDING
from doclint.history.record.verdicts import is_guess
from doclint.history.snapshot import findings_by_api, place_for
from doclint.model.checks import HistoryCheck
from doclint.model.finding import Finding, can_accept
from doclint.model.report import AcceptedPlace, Api, Report, Silenced


def with_past(
    report: Report,
    record: Record,
    units: Mapping[Api, ChangedTexts],
    before: Mapping[Api, Api],
) -> Report:
    """`units` are those that have a past or a review; `before` gives each as a revision had it."""
    checks = [(it, it.check) for it in report.rules if isinstance(it.check, HistoryCheck)]
    by_api, accepted = findings_by_api(report.findings), list[AcceptedPlace]()
    for api, changed in units.items():
        places = changed.places
        verdicts = [(it, verdict) for it in places.values() if (verdict := record.verdict(it))]
        unit = UnitHistory(api, before.get(api), changed, verdicts, report.workspace)
        found = by_api[api.name]
        for rule, check in checks:
            for problem in check.function(unit):
                finding = rule.finding(api.name, problem)
                at = place_for(finding, places)
                if finding.model and at and (verdict := record.verdict(at)):
                    finding = with_mend(finding, at, verdict, report.workspace)
                found = _one_for_each_cause(found, finding, at)
        for place in places.values():
            if names := record.accepted(place):
                own = [it for it in found if can_accept(it) and place_for(it, places) is place]
                hidden = [it for it in own if names & {EVERY_FINDING, it.rule, group_id(it)}]
                found = [finding for finding in found if finding not in hidden]
                accepted.append(AcceptedPlace(api.name, place.where, tuple(hidden)))
        by_api[api.name] = found
    findings = dict.fromkeys(finding for found in by_api.values() for finding in found)
    silenced = tuple(Silenced(it, "accepted") for place in accepted for it in place.findings)
    return replace(report, findings=tuple(findings), accepted=tuple(accepted), silenced=silenced)


def _one_for_each_cause(
    found: Sequence[Finding], finding: Finding, place: PlaceStatements | None
) -> list[Finding]:
    """A stale sentence often looks one-sided too. Of two such findings, the more telling stays."""
    is_halved = place is not None and not (place.en and place.zh)
    others = [
        it
        for it in found
        if it.rule != finding.rule
        and (_overlap(finding, it) or (is_halved and it.where == finding.where))
    ]
    firm = [it for it in others if it.reaches("warning")]
    change = finding.change
    if change is None:
        # A rule that proves a verdict's fault speaks for it, and takes over its fix.
        same = (it for it in firm if can_accept(it) and it.where == finding.where)
        proof = next(
            (it for it in same if finding.model and place and not is_guess(it, place)), None
        )
        if proof is None:
            return [*found, finding]
        return [replace(it, fix=it.fix or finding.fix) if it is proof else it for it in found]
    # The English leads: Chinese that has lost a sentence lacks it, and leaves nothing stale.
    is_omission = not change.old or (change.language == "zh" and not change.new)
    if any(is_halved or it.kind == "default" or (is_omission and it.omitted) for it in firm):
        return [*found]
    symptoms = [
        it
        for it in others
        if (it.kind in ("sentence", "block") or finding.rule in _deferred_to(it))
        and finding.side in ("zh", it.side)
    ]
    return [*(it for it in found if it not in symptoms), finding]


def _deferred_to(finding: Finding) -> tuple[str, ...]:
    rule = installed_rules().get(finding.rule)
    return rule.defers_to if rule else ()


def _overlap(first: Finding, second: Finding) -> bool:
    spans = [span for span in first.locations if span.start != span.end]
    return any(mine.overlaps(theirs) for mine in spans for theirs in second.locations)
