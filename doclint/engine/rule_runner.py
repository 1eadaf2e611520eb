"""Running the rules: on one pair, on one file, and on what neighbouring pairs have gathered."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import product
from typing import Any

from doclint.compare.layers import placed
from doclint.config.plugins import installed_rules
from doclint.engine.context import RecordingContext
from doclint.engine.faults import failure_finding
from doclint.engine.results import Gathered, Outcome
from doclint.model.checks import Evidence, FileCheck, HistoryCheck, Learning, LearningCheck
from doclint.model.finding import Finding, Words
from doclint.model.page import Page
from doclint.model.pair import Pair
from doclint.model.preset import Preset
from doclint.model.rule import Context
from doclint.model.text import SIDES, Span

_OTHER_CHECKS = FileCheck, HistoryCheck, LearningCheck


class RuleRunner:
    """Runs the selected rules, and also those that they defer to.

    What a rule reports therefore never depends on which other rules are selected.
    """

    def __init__(self, selected: Sequence[str]) -> None:
        installed = installed_rules()
        self.selected = frozenset(selected)
        needed = self.selected.union(*(installed[name].defers_to for name in selected))
        self._rules = {name: rule for name, rule in installed.items() if name in needed}
        rules = self._rules.values()
        self._of_files = [(r, r.check) for r in rules if isinstance(r.check, FileCheck)]
        self._of_pairs = [r for r in rules if type(r.check) not in _OTHER_CHECKS]
        self._learning = [(r, r.check) for r in rules if isinstance(r.check, LearningCheck)]
        self.stages = {c.stage.gather.__module__: c.stage for _, c in self._learning}

    def on_pairs(self, pairs: Sequence[tuple[Pair, RecordingContext, Span]]) -> list[list[Finding]]:
        """Each pair's findings, with those of rules that are only deferred to.

        A rule that raises is shown at the pair's span.
        """
        found: list[list[Finding]] = [[] for _ in pairs]
        work = [(*subject, own) for subject, own in zip(pairs, found, strict=True)]
        for rule in self._of_pairs:
            check, statuses = rule.check, rule.statuses
            for pair, context, place, own in work:
                if pair.status in statuses and pair.unit in rule.units:
                    context.asker = check.__module__
                    try:
                        for problem in check(pair, context):
                            own.append(rule.finding(pair.name, problem))
                    except (Exception, SystemExit) as error:
                        own.append(failure_finding(_named(rule.name), pair.name, place, error))
        return [
            [placed(finding, pair, context.preset) for finding in self._undeferred(own)]
            for pair, context, _, own in work
        ]

    def on_file(self, page: Page, context: RecordingContext, place: Span) -> list[Finding]:
        found: list[Finding] = []
        # Baselines know the faults of a guide's catalogue itself under no name.
        has_names = not any(it.kind == "guide" and it.translated for it in page.declarations)
        for rule, check in self._of_files:
            context.asker = check.__module__
            with _reporting_a_crash(_named(rule.name), "", place, found):
                for problem in check.function(page, context):
                    api = _api_at(page, problem.locations) if has_names else ""
                    found.append(rule.finding(api, problem))
        return self._undeferred(found)

    def gather(
        self, pair: Pair, context: Context, place: Span, crashes: list[Finding]
    ) -> dict[str, Gathered]:
        gathered = {}
        for name, stage in (
            self.stages.items() if (pair.status, pair.unit) == ("paired", "api") else ()
        ):
            with _reporting_a_crash(Words.alike(name), pair.name, place, crashes):
                gathered[name] = Gathered(*stage.gather(pair, context))
        return gathered

    def concluded(self, outcome: Outcome, neighbours: Sequence[Outcome], preset: Preset) -> Outcome:
        """With the findings that its candidates prove to be, and only those of selected rules."""
        api, added = outcome.api, list[Finding]()
        for name, (_, candidates) in outcome.gathered.items():
            near = tuple([it.gathered[name].evidence for it in neighbours if name in it.gathered])
            for rule, check in self._learning if candidates else ():
                if check.stage == self.stages[name]:
                    with _reporting_a_crash(_named(rule.name), api.name, api.extents[0], added):
                        problems = check.function(candidates, _learnt(check.stage, near, preset))
                        added += [rule.finding(api.name, problem) for problem in problems]
        if not added and len(self.selected) == len(self._rules):
            return outcome
        found = self._undeferred([*outcome.findings, *added]) if added else outcome.findings
        kept = [f for f in found if f.rule in self.selected or f.rule not in self._rules]
        return outcome._replace(findings=tuple(kept))

    def _undeferred(self, found: list[Finding]) -> list[Finding]:
        if len(found) < 2:
            return found
        firm = _ReportedSpans(finding for finding in found if finding.reaches("warning"))
        rules: Mapping[str, Any] = self._rules
        return [
            finding
            for finding in dict.fromkeys(found)
            if finding.rule not in rules or not firm.covers(finding, rules[finding.rule].defers_to)
        ]


@lru_cache(4)
def _learnt(stage: Learning, evidence: tuple[Evidence, ...], preset: Preset) -> object:
    """Neighbours have the same evidence."""
    return stage.learn(evidence, preset)


def _named(rule: str) -> Words:
    return Words(f"the rule {rule}", f"规则 {rule}")


def _api_at(page: Page, locations: Sequence[Span]) -> str:
    for place in locations[:1]:
        for declaration in page.declarations_at(place):
            if declaration.span.start <= place.start <= declaration.span.end:
                return declaration.name
    return page.declarations[0].name if page.declarations else ""


@contextmanager
def _reporting_a_crash(
    culprit: Words, api: str, place: Span, found: list[Finding]
) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        found.append(failure_finding(culprit, api, place, error))


class _ReportedSpans:
    """The stretches that findings take up, kept so that an overlap is found by bisection."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self._spans: dict[tuple[str, str, str], list[Span]] = {}
        for finding in findings:
            key = finding.rule, finding.where, _lacking(finding)
            self._spans.setdefault(key, []).extend(finding.locations)
        self._spans = {key: _merged(spans) for key, spans in self._spans.items()}

    def covers(self, finding: Finding, rules: Iterable[str]) -> bool:
        """Whether one of `rules` has a finding at the same `where` that overlaps this one.

        What the English lacks never explains what the Chinese lacks, nor the reverse.
        """
        lacking = _lacking(finding)
        for rule, side in product(rules, ("", lacking) if lacking else ("", *SIDES)):
            if spans := self._spans.get((rule, finding.where, side)):
                for mine in finding.locations:
                    at = bisect_left(spans, mine)
                    if any(mine.overlaps(span) for span in spans[max(at - 1, 0) : at + 2]):
                        return True
        return False


def _lacking(finding: Finding) -> str:
    """The language that lacks a sentence or block; empty for a finding of another kind."""
    return finding.side if finding.kind in ("sentence", "block") and finding.side in SIDES else ""


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in sorted(spans):
        if not merged or not merged[-1].overlaps(span):
            merged.append(span)
        elif span.end > merged[-1].end:
            merged[-1] = merged[-1].to(span)
    return merged
