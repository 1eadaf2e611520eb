"""Reusing an API's findings while its page, and all that it asked of the source, stay the same.

An edit to one function leaves the findings of the others in its file valid. Their lines may have
moved, so each span is carried along with the definition that it lies in.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from doclint.engine.cache.codec import decode_outcome, decode_page, encode_outcome, encode_page
from doclint.engine.cache.store import Store, digest
from doclint.engine.checker import Checker
from doclint.engine.faults import INTERNAL_ERROR
from doclint.engine.modules import IndexedSource
from doclint.engine.results import WHOLE_FILE, Dependencies, Gathered, Outcome, PageResult, Question
from doclint.model.code import Region, Target
from doclint.model.finding import Finding
from doclint.model.text import Span, tree_of


class _Outdated(Exception):
    """A result no longer holds."""


class ResultCache:
    """The results of a checker's rules, as far as they hold for its state of the files."""

    def __init__(self, store: Store, source: IndexedSource, checker: Checker) -> None:
        self._store = store
        self._source = source
        self._pairer = checker.pairer
        self._lookups = checker.lookups
        self._rules = digest(checker.rules, checker.pairer.aliases)[:8]

    def page(self, path: str) -> PageResult | None:
        """The page as it was last read, with those of its outcomes that still hold."""
        key, stamp = self._key_and_stamp(path)
        page = self._store.get(key, stamp, decode_page)
        if page is None or any(
            self._lookups.content_stamp(file) != was for file, was in page.includes.items()
        ):
            return None
        if all(map(self._is_untouched, page.outcomes.values())):
            return page
        read = stamp + "".join(page.includes.values())
        valid = {
            position: new
            for position, old in page.outcomes.items()
            if (new := self._revised(old) or self._exchanged(f"{key} {position}", read, old))
        }
        page = page._replace(outcomes=valid)
        self._store.put(key, stamp, page, encode_page)
        return page

    def names(self, path: str) -> Sequence[str] | None:
        """What a page declares, if a run of any rules has read it by itself and without fault."""
        return self._store.get(f"names {path}", self._key_and_stamp(path)[1])

    def earlier(self, path: str) -> dict[str, Outcome]:
        """From before the page was edited: the outcomes that hold if their declaration does."""
        key, _ = self._key_and_stamp(path)
        page = self._store.get(key, self._store.stamp(key), decode_page)
        kept = (
            (outcome for outcome in page.outcomes.values() if outcome.declaration) if page else ()
        )
        return {old.declaration: new for old in kept if (new := self._revised(old))}

    def _exchanged(self, key: str, stamp: str, outdated: Outcome) -> Outcome | None:
        """The outcome before this one, if it holds again: as when half-typed code is finished."""
        former: Outcome | None = self._store.get(key, stamp)
        self._store.remember(key, stamp, outdated)
        return self._revised(former) if former else None

    def keep_page(self, page: PageResult) -> PageResult:
        """Returns it with its stamps."""
        outcomes = {i: self._stamped(outcome) for i, outcome in page.outcomes.items()}
        if _is_sound(page.faults):
            kept = {i: o._replace(pair=None) for i, o in outcomes.items() if _is_sound(o.findings)}
            key, stamp = self._key_and_stamp(page.path)
            self._store.put(key, stamp, page._replace(outcomes=kept), encode_page)
            of_file = outcomes[WHOLE_FILE].findings
            if not (page.faults or page.includes or any(f.kind == "input" for f in of_file)):
                self._store.put(f"names {page.path}", stamp, page.names)
        return page._replace(outcomes=outcomes)

    def api(self, name: str) -> Outcome | None:
        """The outcome for an API that has no page."""
        old = self._store.get(f"api {self._rules} {name}", "", decode_outcome)
        new = self._revised(old) if old else None
        return self.keep_api(new) if new and new is not old else new

    def keep_api(self, outcome: Outcome) -> Outcome:
        """Returns it with its stamps."""
        outcome = self._stamped(outcome)
        if _is_sound(outcome.findings):
            key = f"api {self._rules} {outcome.api.name}"
            self._store.put(key, "", outcome._replace(pair=None), encode_outcome)
        return outcome

    def _key_and_stamp(self, path: str) -> tuple[str, str]:
        return f"page {self._rules} {path}", self._pairer.workspace.digest(tree_of(path), path)

    def _stamped(self, outcome: Outcome) -> Outcome:
        targets, files, questions, _ = outcome.dependencies
        answers = {question: self._lookups.stamp(question) for question in questions}
        stamp = self._source.stamp(files) if targets else ""
        return outcome._replace(dependencies=Dependencies(targets, files, answers, stamp))

    def _is_untouched(self, outcome: Outcome) -> bool:
        _, files, questions, stamp = outcome.dependencies
        same_source = not stamp or stamp == self._source.stamp(files)
        return same_source and (not questions or self._has_same_answers(questions))

    def _has_same_answers(self, questions: Mapping[Question, str | None]) -> bool:
        return all(
            was is not None and self._lookups.stamp(q) == was for q, was in questions.items()
        )

    def _revised(self, outcome: Outcome) -> Outcome | None:
        """The outcome with today's lines; None if more than its lines may have changed."""
        if self._is_untouched(outcome):
            return outcome
        was = outcome.dependencies
        if not self._has_same_answers(was.questions):
            return None
        today = {name: self._pairer.locate(name) for name in was.targets}
        try:
            moves = {name: list(_moves(old, today[name])) for name, old in was.targets.items()}
            if any(shift for moved in moves.values() for _, shift in moved):
                outcome = _carried_outcome(outcome, moves)
        except _Outdated:
            return None
        return self._stamped(outcome._replace(dependencies=Dependencies.of(today, was.questions)))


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


def _carried_outcome(outcome: Outcome, moves: Mapping[str, list[tuple[Region, int]]]) -> Outcome:
    api = outcome.api
    # The lines in `Api.texts` count from the definition's first.
    if api.texts and len({shift for _, shift in moves[api.name]}) > 1:
        raise _Outdated
    carry = partial(_carried, moves=[move for moved in moves.values() for move in moved])
    gathered = {
        stage: Gathered(evidence, tuple([c._replace(spans=tuple(map(carry, c.spans))) for c in cs]))
        for stage, (evidence, cs) in outcome.gathered.items()
    }
    return outcome._replace(
        api=api._replace(extents=tuple(map(carry, api.extents))),
        findings=tuple([_moved(finding, carry) for finding in outcome.findings]),
        gathered=gathered,
    )


def _carried(span: Span, moves: list[tuple[Region, int]]) -> Span:
    if span.tree == "docs":
        return span
    for region, shift in moves:
        if region.path == span.path and region.first <= span.line <= region.last:
            return span._replace(line=span.line + shift, end_line=span.end_line + shift)
    raise _Outdated


def _moved(finding: Finding, carry: Callable[[Span], Span]) -> Finding:
    fix = finding.fix
    if fix:
        fix = fix._replace(edits=tuple([e._replace(span=carry(e.span)) for e in fix.edits]))
    locations = tuple(map(carry, finding.locations))
    return replace(finding, locations=locations, code=finding.code and carry(finding.code), fix=fix)
