"""Running the rules on one pair."""

from collections.abc import Iterable, Sequence

from doclint.engine.faults import crash_finding
from doclint.engine.places import placed
from doclint.errors import DoclintError, debugging
from doclint.model.finding import Finding
from doclint.model.pair import Pair
from doclint.model.text import Span
from doclint.plugins import installed_rules
from doclint.rule import Context, Rule


class Judge:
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
        firm: dict[str, list[Finding]] = {}
        for finding in found:
            if finding.reaches("warning"):
                firm.setdefault(finding.where, []).append(finding)
        return crashes + [
            placed(finding, pair, context.preset)
            for finding in dict.fromkeys(found)
            if finding.rule in self._selected
            and not _is_covered(finding, self._rules[finding.rule], firm.get(finding.where, ()))
        ]


def _is_covered(finding: Finding, rule: Rule, others: Iterable[Finding]) -> bool:
    return any(
        mine.overlaps(theirs)
        for other in others
        if other.rule in rule.defers_to
        for mine in finding.locations
        for theirs in other.locations
    )
