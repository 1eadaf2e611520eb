"""Running the rules on one pair."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from doclint.compare.layers import placed
from doclint.config.plugins import installed_rules
from doclint.engine.faults import crash_finding
from doclint.model.errors import DoclintError, debugging
from doclint.model.finding import Finding
from doclint.model.pair import Pair
from doclint.model.rule import Context
from doclint.model.text import Span


class RuleRunner:
    """Runs the selected rules, and also those that they defer to.

    What a rule reports therefore never depends on which other rules are selected.
    """

    def __init__(self, selected: Sequence[str]) -> None:
        installed = installed_rules()
        self._selected = frozenset(selected)
        needed = self._selected.union(*(installed[name].defers_to for name in selected))
        self._rules = {name: rule for name, rule in installed.items() if name in needed}

    def findings(self, pair: Pair, context: Context, place: Span) -> list[Finding]:
        """`place` is where a rule that raises is reported."""
        found: list[Finding] = []
        crashes = []
        for rule in self._rules.values():
            if pair.status not in rule.statuses:
                continue
            try:
                found += [rule.finding(pair.name, p) for p in rule.check(pair, context)]
            except DoclintError:
                raise
            except (Exception, SystemExit) as error:
                if debugging():
                    raise
                crashes.append(crash_finding(f"the rule {rule.name}", pair.name, place, error))
        firm = _ReportedSpans(finding for finding in found if finding.reaches("warning"))
        return crashes + [
            placed(finding, pair, context.preset)
            for finding in dict.fromkeys(found)
            if finding.rule in self._selected
            and not firm.covers(finding, self._rules[finding.rule].defers_to)
        ]


class _ReportedSpans:
    """The stretches that findings take up, kept so that an overlap is found by bisection."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self._spans: dict[tuple[str, str], list[Span]] = {}
        for finding in findings:
            self._spans.setdefault((finding.rule, finding.where), []).extend(finding.locations)
        self._spans = {key: _merged(spans) for key, spans in self._spans.items()}

    def covers(self, finding: Finding, rules: Iterable[str]) -> bool:
        """Whether one of `rules` has a finding at the same `where` that overlaps this one."""
        for rule in rules:
            if spans := self._spans.get((rule, finding.where)):
                for mine in finding.locations:
                    at = bisect_left(spans, mine)
                    if any(mine.overlaps(span) for span in spans[max(at - 1, 0) : at + 2]):
                        return True
        return False


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in sorted(spans):
        if not merged or not merged[-1].overlaps(span):
            merged.append(span)
        elif span.end > merged[-1].end:
            merged[-1] = merged[-1].to(span)
    return merged
