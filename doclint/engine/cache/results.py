"""Reusing an API's findings while its page, and all that it asked of the source, stay the same.

An edit to one function leaves the findings of the others in its file valid. Their lines may have
moved, so each span is carried along with the definition that it lies in.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from doclint.engine.cache.codec import decode_outcome, decode_page, encode_outcome, encode_page
from doclint.engine.cache.store import Store
from doclint.engine.faults import INTERNAL_ERROR
from doclint.engine.modules import IndexedSource
from doclint.engine.pairing import Pairer
from doclint.engine.results import Dependencies, Outcome, PageResult
from doclint.model.code import Region, Target
from doclint.model.finding import Finding
from doclint.model.text import Span, tree_of


class _Outdated(Exception):
    """A result no longer holds."""


class ResultCache:
    """The results in a store, as far as they hold for one state of the files."""

    def __init__(self, store: Store, source: IndexedSource, pairer: Pairer) -> None:
        self._store = store
        self._source = source
        self._pairer = pairer

    def page(self, path: str) -> PageResult | None:
        """The page as it was last read, with those of its outcomes that still hold."""
        digest = partial(self._pairer.workspace.digest, tree_of(path))
        page = self._store.get(f"page {path}", digest(path), decode_page)
        if page is None or any(digest(file) != was for file, was in page.includes.items()):
            return None
        if all(map(self._is_untouched, page.outcomes.values())):
            return page
        valid = {i: new for i, old in page.outcomes.items() if (new := self._revised(old))}
        page = page._replace(outcomes=valid)
        self._store.put(f"page {path}", digest(path), page, encode_page)
        return page

    def keep_page(self, page: PageResult) -> None:
        if _is_sound(page.faults):
            kept = {i: self._stamped(o) for i, o in page.outcomes.items() if _is_sound(o.findings)}
            digest = self._pairer.workspace.digest(tree_of(page.path), page.path)
            self._store.put(f"page {page.path}", digest, page._replace(outcomes=kept), encode_page)

    def api(self, name: str) -> Outcome | None:
        """The outcome for an API that has no page."""
        old = self._store.get(f"api {name}", "", decode_outcome)
        new = self._revised(old) if old else None
        if new and new is not old:
            self.keep_api(new)
        return new

    def keep_api(self, outcome: Outcome) -> None:
        if _is_sound(outcome.findings):
            self._store.put(f"api {outcome.api.name}", "", self._stamped(outcome), encode_outcome)

    def _stamped(self, outcome: Outcome) -> Outcome:
        """A nearest name is slow to find, so the names that it was chosen from stand for it."""
        dependencies = outcome.dependencies
        nearest = {name: self._source.choices_stamp(name) for name in dependencies.nearest}
        stamp = self._source.stamp(dependencies.files)
        return outcome._replace(
            dependencies=dependencies._replace(nearest=nearest, stamp=stamp), pair=None
        )

    def _is_untouched(self, outcome: Outcome) -> bool:
        was = outcome.dependencies
        return was.stamp == self._source.stamp(was.files) and self._has_same_choices(was)

    def _has_same_choices(self, was: Dependencies) -> bool:
        return all(self._source.choices_stamp(name) == old for name, old in was.nearest.items())

    def _revised(self, outcome: Outcome) -> Outcome | None:
        """The outcome with today's lines; None if more than its lines may have changed."""
        if self._is_untouched(outcome):
            return outcome
        was = outcome.dependencies
        if not self._has_same_choices(was):
            return None
        today = {name: self._pairer.locate(name) for name in was.targets}
        try:
            moves = [move for name, old in was.targets.items() for move in _moves(old, today[name])]
            carry = partial(_carried, moves=moves)
            api = outcome.api._replace(extents=tuple(map(carry, outcome.api.extents)))
            findings = tuple([_moved(finding, carry) for finding in outcome.findings])
        except _Outdated:
            return None
        return self._stamped(Outcome(api, findings, Dependencies.of(today, was.nearest)))


def _is_sound(findings: Iterable[Finding]) -> bool:
    """A failure may be a passing one, such as a lack of memory, so it is never kept."""
    return all(finding.rule != INTERNAL_ERROR for finding in findings)


def _moves(was: Target, today: Target) -> Iterable[tuple[Region, int]]:
    """Each old region and how far it has moved. Raises `_Outdated` for any other change."""
    if was[:5] != today[:5] or len(was.regions) != len(today.regions):
        raise _Outdated
    for old, new in zip(was.regions, today.regions, strict=True):
        if (old.path, old.digest) != (new.path, new.digest):
            raise _Outdated
        yield old, new.first - old.first


def _carried(span: Span, moves: list[tuple[Region, int]]) -> Span:
    if span.tree == "docs":
        return span
    for region, shift in moves:
        if region.path == span.path and region.first <= span.line <= region.last:
            if not shift:
                return span
            return span._replace(line=span.line + shift, end_line=span.end_line + shift)
    raise _Outdated


def _moved(finding: Finding, carry: Callable[[Span], Span]) -> Finding:
    fix = finding.fix
    if fix:
        fix = fix._replace(edits=tuple([e._replace(span=carry(e.span)) for e in fix.edits]))
    locations = tuple(map(carry, finding.locations))
    return replace(finding, locations=locations, code=finding.code and carry(finding.code), fix=fix)
