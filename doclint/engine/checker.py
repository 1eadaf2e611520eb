"""The work on pages and their units. It is the same in any process."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from doclint.compare.changes.statements import pack_texts
from doclint.compare.omissions import with_omitted_text
from doclint.config.plugins import installed_rules
from doclint.engine.answers import Answers, file_key
from doclint.engine.context import RecordingContext
from doclint.engine.faults import failure_finding, has_crash
from doclint.engine.pages import MANY_DECLARATIONS, NEVER, lines_of, start_of
from doclint.engine.pairing import Pairer
from doclint.engine.results import WHOLE_FILE, Gathered, Outcome
from doclint.engine.rule_runner import RuleRunner
from doclint.engine.store import Result, digest
from doclint.model.code import Target
from doclint.model.doc import PAIRS_AT_ONCE
from doclint.model.errors import InputError
from doclint.model.finding import PROSE_KINDS, Finding, Words
from doclint.model.page import Declaration
from doclint.model.pair import Pair
from doclint.model.report import Api
from doclint.model.text import Span

_READING = Words("reading the API", "读取 API")


class Unit(NamedTuple):
    """A declaration on a page, the page itself at `WHOLE_FILE`, or an API that has no page."""

    name: str
    page: str | None = None
    position: int = WHOLE_FILE


@dataclass
class _Work:
    """What has been made of one unit so far."""

    unit: Unit
    declaration: Declaration | None
    context: RecordingContext
    api: Api
    source: Span
    """Where its definition starts."""
    pair: Pair = field(init=False)
    findings: list[Finding] = field(default_factory=list)
    gathered: dict[str, Gathered] = field(default_factory=dict)

    @property
    def place(self) -> Span:
        return self.declaration.head.span() if self.declaration else self.source


class Checker:
    """Runs some rules on one state of the files."""

    def __init__(self, answers: Answers, rules: Sequence[str]) -> None:
        self.answers = answers
        self.rules = rules
        self.runner = RuleRunner(rules)
        self._rules_stamp = digest(*rules)[:8]
        self._judges_prose = any(installed_rules()[name].kind in PROSE_KINDS for name in rules)

    def __reduce__(self) -> tuple[type[Checker], tuple[object, ...]]:
        return Checker, (self.answers, self.rules)

    def key(self, unit: Unit) -> str:
        subject = f"{unit.position}:{unit.page}" if unit.page else unit.name
        return f"unit:{self._rules_stamp}:{subject}"

    def outcome(self, unit: Unit) -> Outcome:
        """Of a unit that has been checked, with the lines that its two texts have today."""
        outcome = self.answers.get(self.key(unit)).value(Outcome)
        shifts, extents = {}, outcome.api.extents
        if unit.name and unit.page:
            first, _ = self.answers.contents(unit.page).lines[unit.position]
            shifts[extents[0].path] = first - extents[0].line
        for own in self.answers.locate(unit.name).regions[:1] if unit.name else ():
            shifts[own.path] = own.first - extents[-1].line
        if not any(shifts.values()):
            return outcome
        return outcome.moved(
            lambda span: (
                span._replace(line=span.line + shift, end_line=span.end_line + shift)
                if (shift := shifts.get(span.path))
                else span
            )
        )

    def check(self, units: Iterable[Unit]) -> None:
        """Those that have no result. Each step is done for many in a row, which is faster."""
        unknown = [unit for unit in units if not self.answers.known(self.key(unit))]
        for unit in unknown:
            if not unit.name:
                self._check_file(unit)
        named = [unit for unit in unknown if unit.name]
        for start in range(0, len(named), PAIRS_AT_ONCE):
            self._check_pairs([self._begin(unit) for unit in named[start : start + PAIRS_AT_ONCE]])

    def _check_file(self, unit: Unit) -> None:
        assert unit.page is not None
        context, findings = RecordingContext(self.answers, unit.page), []
        contents = self.answers.contents(unit.page)
        if contents.names or not has_crash(contents.faults):
            try:
                page = self.answers.page(unit.page)
            except InputError:
                pass  # It is among the page's own faults.
            else:
                findings = self.runner.on_file(page, context, start_of(unit.page))
        outcome = Outcome(Api("", "opaque", None, unit.page), tuple(findings), {})
        self._keep(unit, outcome, context, [f"page:{unit.page}"])

    def _check_pairs(self, batch: list[_Work]) -> None:
        for step in (self._pair, self._pack):
            for work in batch:
                try:
                    if not work.findings:
                        step(work)
                except Exception as error:
                    work.findings = [failure_finding(_READING, work.api.name, work.source, error)]
        sound = [work for work in batch if not work.findings]
        found = self.runner.on_pairs([(work.pair, work.context, work.place) for work in sound])
        for work, findings in zip(sound, found, strict=True):
            work.findings = list(with_omitted_text(findings, work.pair))
            work.gathered = self.runner.gather(work.pair, work.context, work.place, work.findings)
        for work in batch:
            outcome = Outcome(work.api, tuple(work.findings), work.gathered)
            self._keep(work.unit, outcome, work.context, self._own_keys(work, outcome))

    def _own_keys(self, work: _Work, outcome: Outcome) -> list[str]:
        """A span in the source follows the unit's definition. Any other ties it to its file."""
        unit, keys = work.unit, []
        if work.declaration:
            is_long = len(self.answers.contents(unit.page or "").names) >= MANY_DECLARATIONS
            is_local = is_long and _is_local(work.declaration, work.context)
            keys = [f"declaration:{unit.position}:{unit.page}" if is_local else f"page:{unit.page}"]
        regions = self.answers.locate(unit.name).regions
        for span in outcome.spans():
            if (
                span.tree == "source"
                and span.path != unit.page
                and not any(
                    it.path == span.path and it.first <= span.line <= it.last for it in regions
                )
            ):
                keys.append(file_key(span.file))
        return keys

    def _keep(
        self, unit: Unit, outcome: Outcome, context: RecordingContext, own: list[str]
    ) -> None:
        rules = installed_rules()
        finders = {rules[it.rule].check.__module__ for it in outcome.findings if it.rule in rules}
        grounds = tuple(key for key, askers in context.asked.items() if askers & finders)
        inputs = self.answers.stamps([*own, "aliases:", *context.asked])
        if has_crash(outcome.findings):
            inputs |= NEVER
        result = Result("", inputs, unpacked=outcome._replace(grounds=grounds))
        self.answers.adopt({self.key(unit): result})

    def _begin(self, unit: Unit) -> _Work:
        context, declaration = RecordingContext(self.answers, unit.page), None
        if unit.page:
            declaration = self.answers.page(unit.page).declarations[unit.position]
        target = context.locate_definition(unit.name)
        api = _describe(unit, target, declaration)
        source = api.extents[-1] if target.regions else Span("en", target.path or "", 1, 1, 1, 1)
        return _Work(unit, declaration, context, api, source.at_start())

    def _pair(self, work: _Work) -> None:
        pairer = Pairer(self.answers)
        if work.declaration and work.unit.page:
            work.pair = pairer.pair(work.declaration, work.unit.page)
        else:
            work.pair = pairer.without_page(work.unit.name)

    def _pack(self, work: _Work) -> None:
        texts = pack_texts(work.pair, work.api) if self._judges_prose else ""
        work.api = work.api._replace(status=work.pair.status, texts=texts)


def _is_local(declaration: Declaration, context: RecordingContext) -> bool:
    """Whether all that a unit has read of its page moves with its declaration.

    A page that is a module may hold definitions. Only one round the declaration moves with it.
    """
    page, line = declaration.span.path, declaration.span.line
    defined = (
        regions[0] for regions in context.regions_read if any(it.path == page for it in regions)
    )
    return set(context.lines_read) <= set(lines_of(declaration)) and all(
        it.path == page and it.first <= line <= it.last for it in defined
    )


def _describe(unit: Unit, target: Target, declaration: Declaration | None) -> Api:
    """Opaque, until its pair has been read."""
    extents = [Span("en", r.path, r.first, 1, r.last + 1, 1) for r in target.regions[:1]]
    extents += [declaration.twin] if declaration and declaration.twin else []
    return Api(
        name=unit.name,
        status="opaque",
        source=target.path,
        page=unit.page,
        kind=target.kind or (declaration.kind if declaration else None),
        qualname=target.qualname,
        parent=declaration.parent if declaration else None,
        extents=(declaration.span, *extents) if declaration else tuple(extents),
        translated=declaration.translated if declaration else None,
    )
