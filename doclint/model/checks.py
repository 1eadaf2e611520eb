"""Checks that look at more than one pair: at a whole file, at its neighbours, or at its past."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial, update_wrapper, wraps
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from doclint.model.finding import Problem
from doclint.model.page import Page
from doclint.model.pair import Pair
from doclint.model.preset import Preset
from doclint.model.rule import Context
from doclint.model.text import Span

T = TypeVar("T")
Owner = TypeVar("Owner", bound=Pair | Page)

Evidence = tuple[str, ...]
"""What one pair adds to what is known of its neighbourhood. It names no place in a file."""


class Candidate(NamedTuple):
    """Something in a pair that its neighbours may show to be a fault."""

    values: tuple[str | int | float, ...]
    spans: tuple[Span, ...]
    """Every place that a problem made of it can name. They follow the lines as those move."""


class Learning(NamedTuple):
    """How rules learn from a pair's neighbours on its page. Rules may share one."""

    gather: Callable[[Pair, Context], tuple[Evidence, tuple[Candidate, ...]]]
    """A module-level function, called for each paired API. Its result is cached."""
    learn: Callable[[Sequence[Evidence], Preset], Any]
    """Gets the evidence of the pair and its neighbours, also in a partial run."""


class _OtherCheck:
    """Stands where a rule has its check of a pair, with the name and docstring of a function."""

    def __init__(self, function: Callable[..., Iterable[Problem]]) -> None:
        update_wrapper(self, function)
        self.function = function

    def __call__(self, pair: Pair, context: Context) -> Iterable[Problem]:
        return ()


class FileCheck(_OtherCheck):
    """The check of a rule that sees a whole file."""


class HistoryCheck(_OtherCheck):
    """The check of a rule that sees how a unit has changed, and what its reviewers said."""


class LearningCheck(_OtherCheck):
    """The check of a rule that decides on one API's candidates by what was learnt."""

    def __init__(self, stage: Learning, function: Callable[..., Iterable[Problem]]) -> None:
        super().__init__(function)
        self.stage = stage


def whole_file(check: Callable[[Page, Context], Iterable[Problem]]) -> FileCheck:
    """Under `@rule`: the rule gets each page once, also one that declares no API.

    A finding belongs to the API in whose text it starts, else to the first of the page.
    """
    return FileCheck(check)


def over_time(check: Callable[[Any], Iterable[Problem]]) -> HistoryCheck:
    """Under `@rule`: the rule gets a `UnitHistory`, anew in every run."""
    return HistoryCheck(check)


def learning(
    stage: Learning,
) -> Callable[[Callable[[tuple[Candidate, ...], Any], Iterable[Problem]]], LearningCheck]:
    """Under `@rule`: the rule gets an API's candidates, and what `stage.learn` returned."""
    return partial(LearningCheck, stage)


def shared_in_context(read: Callable[[Owner, Context], T]) -> Callable[[Owner, Context], T]:
    """Remembers what rules read of a pair or page, for no longer than its context lives.

    A context holds a whole state of the files, which an `lru_cache` would keep alive.
    """
    memos: WeakKeyDictionary[Context, dict[Owner, T]] = WeakKeyDictionary()

    @wraps(read)
    def remembered(owner: Owner, context: Context) -> T:
        memo = memos.setdefault(context, {})
        if owner not in memo:
            memo[owner] = read(owner, context)
        return memo[owner]

    return remembered
