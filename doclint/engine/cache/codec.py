"""Outcomes to JSON-ready lists and back."""

from collections.abc import Callable
from dataclasses import fields
from operator import attrgetter
from typing import Any

from doclint.engine.questions import Questions
from doclint.engine.results import Outcome
from doclint.model.finding import Edit, Finding, Fix
from doclint.model.report import Api
from doclint.model.text import Span

Place = Callable[[list[Any]], Span]
"""Makes the span that a stored one is today."""

_finding_fields = attrgetter(*(field.name for field in fields(Finding)))


def encode_finding(finding: Finding) -> object:
    return _finding_fields(finding)


def decode_finding(row: list[Any], place: Place = Span._make) -> Finding:
    *plain, locations, key, code, fix, confidence = row
    if fix:
        fix = Fix(tuple([Edit(place(span), text) for span, text in fix[0]]), fix[1])
    plain += [tuple(map(place, locations)), key, code and place(code), fix, confidence]
    return Finding(*plain)


def encode_outcome(outcome: Outcome, choices: dict[str, str]) -> object:
    targets = {name: t._replace(trail=()) for name, t in outcome.questions.targets.items()}
    findings = [encode_finding(finding) for finding in outcome.findings]
    return outcome.api, findings, targets, choices


def decode_outcome(row: list[Any], questions: Questions, place: Place) -> Outcome:
    api = Api._make([*row[0][:-1], tuple(map(place, row[0][-1]))])
    return Outcome(api, tuple([decode_finding(f, place) for f in row[1]]), questions)
