"""Results to JSON-ready lists and back. A named tuple is such a list as it is."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import fields
from functools import cached_property
from operator import attrgetter
from typing import Any

from doclint.engine.results import Dependencies, Gathered, Outcome, PageResult, Question
from doclint.model.checks import Candidate
from doclint.model.code import Region, Target
from doclint.model.finding import Edit, Finding, Fix
from doclint.model.report import Api
from doclint.model.text import Span

_FIELDS = [field.name for field in fields(Finding)]
_LOCATIONS, _CODE, _FIX = map(_FIELDS.index, ("locations", "code", "fix"))
_EXTENTS = Api._fields.index("extents")
_encode_finding = attrgetter(*_FIELDS)
_pack = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_span = Span._make


def _decode_finding(row: list[Any]) -> Finding:
    row[_LOCATIONS] = tuple(map(_span, row[_LOCATIONS]))
    if row[_CODE]:
        row[_CODE] = _span(row[_CODE])
    if row[_FIX]:
        edits, *rest = row[_FIX]
        row[_FIX] = Fix(tuple([Edit(_span(span), text) for span, text in edits]), *rest)
    return Finding(*row)


class _StoredTargets(Mapping[str, Target]):
    """Unpacked on first use: they are needed only once a file that they lead through changes."""

    def __init__(self, packed: str) -> None:
        self.packed = packed

    @cached_property
    def _targets(self) -> dict[str, Target]:
        return {
            name: Target._make([*head, tuple(map(Region._make, regions)), ()])
            for name, (*head, regions, _) in json.loads(self.packed).items()
        }

    def __getitem__(self, name: str) -> Target:
        return self._targets[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._targets)

    def __len__(self) -> int:
        return len(self._targets)


def encode_outcome(outcome: Outcome) -> object:
    targets, files, questions, stamp = outcome.dependencies
    findings = list(map(_encode_finding, outcome.findings))
    asked = list(questions.items())
    packed = targets.packed if isinstance(targets, _StoredTargets) else _pack(targets)
    return outcome.api, findings, packed, files, asked, stamp, *outcome[3:5]


def decode_outcome(row: list[Any]) -> Outcome:
    api, findings, targets, files, questions, stamp, gathered, declaration = row
    api[_EXTENTS] = list(map(_span, api[_EXTENTS]))
    api = [tuple(value) if type(value) is list else value for value in api]
    for stage, (evidence, candidates) in gathered.items():
        decoded = [Candidate(tuple(values), tuple(map(_span, at))) for values, at in candidates]
        gathered[stage] = Gathered(tuple(evidence), tuple(decoded))
    asked = {Question._make(question): answer for question, answer in questions}
    dependencies = Dependencies(_StoredTargets(targets), tuple(files), asked, stamp)
    return Outcome(
        Api._make(api), tuple(map(_decode_finding, findings)), dependencies, gathered, declaration
    )


def encode_page(page: PageResult) -> object:
    outcomes = [(position, encode_outcome(o)) for position, o in page.outcomes.items()]
    return page.path, page.names, page.includes, list(map(_encode_finding, page.faults)), outcomes


def decode_page(row: list[Any]) -> PageResult:
    path, names, includes, faults, outcomes = row
    decoded = {position: decode_outcome(outcome) for position, outcome in outcomes}
    return PageResult(path, tuple(names), includes, tuple(map(_decode_finding, faults)), decoded)
