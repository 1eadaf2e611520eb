"""Reusing an API's findings while its page, and all that it asked of the source, stay the same.

An edit to one function leaves the findings of the others in its file valid. Their lines may have
moved, so each span is carried along with the definition that it lies in.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from doclint.engine.cache.codec import (
    decode_finding,
    decode_outcome,
    encode_finding,
    encode_outcome,
)
from doclint.engine.cache.store import Store, digest
from doclint.engine.faults import INTERNAL_ERROR
from doclint.engine.pairing import Pairer
from doclint.engine.questions import Questions
from doclint.engine.results import Outcome, PageResult
from doclint.model.code import Region, Target
from doclint.model.finding import Finding
from doclint.model.text import Span

_MALFORMED = (LookupError, TypeError, ValueError, AttributeError)


class ResultCache:
    def __init__(self, store: Store, pairer: Pairer) -> None:
        self._store = store
        self._pairer = pairer
        self.is_warm = store.is_warm

    def page(self, path: str) -> PageResult | None:
        """The page as it was last read, with those of its outcomes that still hold."""
        row = self._store.get(f"page {path}", self._stamp(path)) if self._store else None
        if row is None:
            return None
        try:
            names, includes, faults, outcomes = row
            if any(self._stamp(file) != stamp for file, stamp in includes.items()):
                return None
            revived = {int(position): self._revive(kept) for position, kept in outcomes.items()}
            valid = {position: outcome for position, outcome in revived.items() if outcome}
            return PageResult(
                path, tuple(names), tuple(includes), tuple(map(decode_finding, faults)), valid
            )
        except _MALFORMED:
            return None

    def keep_page(self, result: PageResult) -> None:
        def encode() -> object:
            return (
                result.names,
                {file: self._stamp(file) for file in result.includes},
                [encode_finding(fault) for fault in result.faults],
                {i: self._encode(o) for i, o in result.outcomes.items() if _sound(o.findings)},
            )

        if self._store and _sound(result.faults):
            self._store.put(f"page {result.path}", self._stamp(result.path), encode)

    def api(self, name: str) -> Outcome | None:
        """The outcome for an API that has no page."""
        row = self._store.get(f"api {name}", "")
        return row and self._revive(row)

    def keep_api(self, outcome: Outcome) -> None:
        if _sound(outcome.findings):
            self._store.put(f"api {outcome.api.name}", "", lambda: self._encode(outcome))

    def _stamp(self, path: str) -> str:
        return self._pairer.workspace.digest("docs", path)

    def _encode(self, outcome: Outcome) -> object:
        """A nearest name is slow to find, so the names that it was chosen from stand for it."""
        return encode_outcome(
            outcome, {n: self._choices(n) for n in sorted(outcome.questions.nearest)}
        )

    def _choices(self, name: str) -> str:
        return digest(self._offered, self._pairer.index.members(name.rpartition(".")[0]))

    @cached_property
    def _offered(self) -> str:
        return digest(self._pairer.index.offered_names())

    def _revive(self, row: list[Any]) -> Outcome | None:
        try:
            *_, targets, nearest = row
            if any(self._choices(name) != was for name, was in nearest.items()):
                return None
            today = {name: self._pairer.locate(name) for name in targets}
            moves = [move for name, was in targets.items() for move in _moves(was, today[name])]
            return decode_outcome(row, Questions(today, set(nearest)), lambda s: _carry(s, moves))
        except _MALFORMED:
            return None


def _sound(findings: Iterable[Finding]) -> bool:
    """A failure may be a passing one, such as a lack of memory, so it is never kept."""
    return all(finding.rule != INTERNAL_ERROR for finding in findings)


def _moves(was: list[Any], today: Target) -> Iterable[tuple[Region, int]]:
    """Each old region and how far it has moved. Raises `ValueError` for any other change."""
    if was[:5] != list(today[:5]):
        raise ValueError("the name leads elsewhere")
    for old, new in zip(map(Region._make, was[5]), today.regions, strict=True):
        if (old.path, old.digest) != (new.path, new.digest):
            raise ValueError("the definition has changed")
        yield old, new.first - old.first


def _carry(row: list[Any], moves: list[tuple[Region, int]]) -> Span:
    span = Span._make(row)
    if span.tree == "docs":
        return span
    for region, shift in moves:
        if region.path == span.path and region.first <= span.line <= region.last:
            if not shift:
                return span
            return span._replace(line=span.line + shift, end_line=span.end_line + shift)
    raise ValueError("nothing vouches for this place")
