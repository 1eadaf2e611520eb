"""Which rules run. A selector is a rule's name, a kind, or `all`."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import get_args

from doclint.config.plugins import installed_rules
from doclint.config.settings import Settings
from doclint.model.errors import DoclintError, unknown_name
from doclint.model.finding import Kind, Words
from doclint.model.rule import Rule

UNUSED_SUPPRESSION = "unused-suppression"
_EVERYTHING = ("all", "ALL", "*")


def selected_rules(settings: Settings) -> tuple[Rule, ...]:
    """The rules to run, by name."""
    return tuple(rule for rule in installed_rules().values() if _is_selected(rule, settings))


def _is_selected(rule: Rule, settings: Settings) -> bool:
    """A name outranks a kind, and at the same rank `ignore` outranks `select`."""
    if rule.name in settings.ignore:
        return False
    if rule.name in settings.select:
        return True
    if rule.name == UNUSED_SUPPRESSION:
        return settings.report_unused_suppressions
    if rule.kind == "input":
        # Or a file that cannot be read would pass for one without faults.
        return True
    if rule.kind in settings.ignore:
        return False
    if rule.kind in settings.select:
        return True
    wanted = not settings.select or covers(settings.select, rule.name, rule.kind)
    return wanted and not covers(settings.ignore, rule.name, rule.kind)


def covers(selectors: Collection[str], rule: str, kind: str) -> bool:
    """Whether one of the selectors stands for this rule."""
    return most_exact(selectors, rule, kind) is not None


def most_exact(selectors: Collection[str], rule: str, kind: str) -> str | None:
    """Of the selectors that stand for this rule, the narrowest."""
    return next((name for name in (rule, kind, *_EVERYTHING) if name in selectors), None)


def selector_names() -> set[str]:
    """The names of all rules and kinds."""
    return {*installed_rules(), *get_args(Kind)}


def check_rule_names(settings: Settings) -> None:
    """Raise `DoclintError` at the first selector in the settings that stands for no rule."""
    check_selectors(settings.select, "select")
    check_selectors(settings.ignore, "ignore")
    check_selectors(settings.severity, "severity")
    for pattern, selectors in settings.per_path_ignores.items():
        check_selectors(selectors, f"per-path-ignores: {pattern!r}")
    for pattern, selectors in settings.per_api_ignores.items():
        check_selectors(selectors, f"per-api-ignores: {pattern!r}")


def check_selectors(selectors: Iterable[str], place: str) -> None:
    for selector in selectors:
        if selector not in _EVERYTHING and selector not in selector_names():
            raise DoclintError(
                unknown_name(Words("rule", "规则"), selector, selector_names()).at(place)
            )
