"""A rule: one check, with the explanation and the examples that are its manual and its tests."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from inspect import cleandoc
from typing import Protocol

from doclint.model.code import Callee, Definition, Target
from doclint.model.finding import Finding, Kind, Problem, Severity, Words
from doclint.model.page import Anchors
from doclint.model.pair import Pair, Status, UnitKind
from doclint.model.preset import Preset
from doclint.model.text import Span


class Context(Protocol):
    """All that a rule may consult beside its pair.

    The cache notes these questions and asks them again, so a rule must not read files itself.
    """

    @property
    def preset(self) -> Preset: ...

    def locate(self, name: str) -> Target:
        """Where a dotted name leads."""

    def defined_as(self, name: str) -> str | None:
        """For a name that its package does not export, the name under which it is defined."""

    def define(self, name: str) -> Definition | None:
        """The definition of another API, such as the target of a COPY-FROM."""

    def callee(self, name: str) -> Callee:
        """How another API is called. Unlike `define`, this does not rest on its docstring."""

    def nearest(self, name: str) -> str | None:
        """The public API whose name is most like one that does not exist."""

    def has_word(self, word: str) -> bool:
        """Whether any module of the source has it, as a whole word. This may read them all."""

    def returned(self, name: str) -> tuple[str, ...]:
        """The types that a function plainly returns; "" among them for one that is not plain."""

    def find(self, pattern: str) -> dict[str, str]:
        """Those of the docs' names, as `readers.labels` gives them, that fit a glob, with files."""

    def anchors(self, path: str) -> Anchors:
        """What a link can reach in a file of the docs. Unlike `text`, most edits leave it alone."""

    def text(self, path: str) -> str:
        """The text of a file of either tree; empty if it cannot be read."""

    def quote(self, span: Span) -> str:
        """The file's own characters in a stretch of the pair's docstring or page."""


Check = Callable[[Pair, Context], Iterable[Problem]]


@dataclass(frozen=True)
class Example:
    """A package `lib` of one module, and one page about it. Both texts are dedented."""

    python: str
    page: str
    preset: str = "paddle"
    page_path: str = "lib/f_cn.rst"
    earlier: Example | None = None
    """The same files as they were before, for a rule about a change."""
    objection: tuple[str, str, str] | None = None
    """A model's verdict on the description: the English and the Chinese that it quotes, and why."""
    twin: str | None = None
    """For a guide, its English page `en/guide.md`; the page is then `zh/guide.md`."""


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    kind: Kind
    severity: Severity
    summary: Words
    explanation: str
    check: Check
    failing: tuple[Example, ...]
    passing: tuple[Example, ...]
    statuses: tuple[Status, ...] = ("paired",)
    defers_to: tuple[str, ...] = ()
    fixable: bool = False
    explanation_zh: str = ""
    units: tuple[UnitKind, ...] = ("api",)

    def finding(self, api: str, problem: Problem) -> Finding:
        if not problem.locations:
            raise ValueError("a problem needs at least one location")
        return Finding(
            rule=self.name,
            kind=self.kind,
            severity=problem.severity or self.severity,
            api=api,
            where=problem.where,
            side=problem.side,
            message=problem.message.en,
            advice=problem.advice.en,
            message_zh=problem.message.zh,
            advice_zh=problem.advice.zh,
            locations=tuple(problem.locations),
            key=problem.key,
            code=problem.code,
            fix=problem.fix,
            confidence=None if problem.confidence is None else round(problem.confidence, 2),
            parts=problem.parts,
            omitted=problem.omitted,
            quoted=problem.quoted,
            change=problem.change,
            model=problem.model,
        )


def rule(
    *,
    kind: Kind,
    severity: Severity,
    summary_zh: str = "",
    failing: Sequence[Example] = (),
    passing: Sequence[Example] = (),
    statuses: Sequence[Status] = ("paired",),
    defers_to: Sequence[str] = (),
    fixable: bool = False,
    explanation_zh: str = "",
    units: Sequence[UnitKind] = ("api",),
) -> Callable[[Check], Rule]:
    """Make a rule of a generator. `missing_optional` becomes the rule `missing-optional`.

    The docstring's first line is the summary and the rest is the explanation. The rule sees the
    pairs of its `units` that have one of `statuses`. One cause gives one finding: a problem is
    dropped if it overlaps a warning or error of a rule in `defers_to` at the same `where`.
    """

    def make(check: Check) -> Rule:
        summary, _, explanation = cleandoc(check.__doc__ or "").partition("\n")
        return Rule(
            name=check.__name__.replace("_", "-"),
            kind=kind,
            severity=severity,
            summary=Words(summary, summary_zh or summary),
            explanation=explanation.strip(),
            check=check,
            failing=tuple(failing),
            passing=tuple(passing),
            statuses=tuple(statuses),
            defers_to=tuple(defers_to),
            fixable=fixable,
            explanation_zh=cleandoc(explanation_zh),
            units=tuple(units),
        )

    return make
