"""The work on pages and their units. It is the same in any process."""

from __future__ import annotations

import io
import pickle
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import NamedTuple

from doclint.config.plugins import installed_rules
from doclint.engine.answers import Answers, file_key
from doclint.engine.baseline.omitted import with_omitted_text
from doclint.engine.context import RecordingContext
from doclint.engine.faults import INTERNAL_ERROR, crash_finding, input_finding
from doclint.engine.pairing import Pairer
from doclint.engine.record.findings import PROSE_KINDS
from doclint.engine.record.texts import pack_texts
from doclint.engine.results import WHOLE_FILE, Contents, Gathered, Outcome
from doclint.engine.rule_runner import RuleRunner
from doclint.engine.store import Result, digest
from doclint.model.code import Target
from doclint.model.doc import PAIRS_AT_ONCE
from doclint.model.errors import DoclintError, InputError, Said, debugging
from doclint.model.finding import Finding
from doclint.model.page import Declaration, Page
from doclint.model.pair import Pair
from doclint.model.report import Api
from doclint.model.text import Span, tree_of
from doclint.readers.registry import reader_for

_READING = Said("reading the API", "读取 API")
_MANY_DECLARATIONS = 8
"""On a page with fewer, it is quicker to check all again than to find out which have changed."""
_KEPT_PAGES = 16
_NEVER = {"aliases:": "a failure may be a passing one, such as a lack of memory"}
"""Inputs that never hold."""


class Unit(NamedTuple):
    """A declaration on a page, the page itself at `WHOLE_FILE`, or an API that has no page."""

    name: str
    page: str | None = None
    position: int = WHOLE_FILE


class PageShelf:
    """The pages that were read last, kept across edits, since a long one is slow to read."""

    def __init__(self) -> None:
        self._pages: dict[str, tuple[dict[str, str], Page]] = {}

    def __reduce__(self) -> tuple[type[PageShelf], tuple[()]]:
        return PageShelf, ()

    def read(self, answers: Answers, path: str) -> Page:
        """What a file declares; nothing if no reader takes it. Raises `InputError`."""
        stamps, page = self._pages.pop(path, ({}, None))
        if page is None or stamps != answers.stamps(stamps):
            reader = reader_for(path, answers.preset)
            page = reader.read(answers.workspace, path) if reader else Page(path)
            stamps = answers.stamps(_file_keys(answers, path, page.includes))
        self._pages[path] = stamps, page
        for is_long in (False, True):
            alike = [
                known
                for known, (_, it) in self._pages.items()
                if (len(it.declarations) >= _MANY_DECLARATIONS) == is_long
            ]
            for oldest in alike[:-_KEPT_PAGES]:
                del self._pages[oldest]
        return page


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

    def __init__(self, answers: Answers, rules: Sequence[str], shelf: PageShelf) -> None:
        self.answers = answers
        self.rules = rules
        self.shelf = shelf
        self.runner = RuleRunner(rules)
        self._rules_stamp = digest(*rules)[:8]
        self._judges_prose = any(installed_rules()[name].kind in PROSE_KINDS for name in rules)
        answers.makers |= {"page": self._make_page, "declaration": self._make_declaration}

    def __reduce__(self) -> tuple[type[Checker], tuple[object, ...]]:
        return Checker, (self.answers, self.rules, self.shelf)

    def key(self, unit: Unit) -> str:
        subject = f"{unit.position}:{unit.page}" if unit.page else unit.name
        return f"unit:{self._rules_stamp}:{subject}"

    def contents(self, path: str) -> Contents:
        return self.answers.get(f"page:{path}").value(Contents)

    def outcome(self, unit: Unit) -> Outcome:
        """Of a unit that has been checked, with the lines that its definition has today."""
        outcome = self.answers.get(self.key(unit)).value(Outcome)
        regions = self.answers.locate(unit.name).regions if unit.name else ()
        if not regions or not (shift := regions[0].first - outcome.api.extents[-1].line):
            return outcome
        return outcome.moved(
            lambda span: (
                span._replace(line=span.line + shift, end_line=span.end_line + shift)
                if span.path == regions[0].path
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

    def _make_page(self, path: str) -> Result:
        try:
            page = self.shelf.read(self.answers, path)
            faults = tuple(input_finding(tree_of(path), problem) for problem in page.problems)
        except Exception as error:
            reader = Said("the page reader", "页面读取器")
            page, faults = Page(path), (_fault(reader, "", _start_of(path), error),)
        inputs = self.answers.stamps(_file_keys(self.answers, path, page.includes))
        stamp, declarations = digest(inputs), page.declarations
        if len(declarations) < _MANY_DECLARATIONS or page.includes:
            digests = (stamp,) * len(declarations)
        else:
            lines = self.answers.workspace.lines(tree_of(path), path)
            digests = tuple(_digest(declaration, lines) for declaration in declarations)
        names = tuple(declaration.name for declaration in declarations)
        contents = Contents(names, digests, tuple(dict.fromkeys(page.includes)), faults)
        return Result(
            stamp, inputs | _NEVER if _has_crash(faults) else inputs, names, unpacked=contents
        )

    def _make_declaration(self, subject: str) -> Result:
        position, _, path = subject.partition(":")
        stamp = "".join(self.contents(path).digests[int(position) :][:1])
        return Result(stamp, self.answers.stamps([f"page:{path}"]))

    def _check_file(self, unit: Unit) -> None:
        assert unit.page is not None
        context, findings = RecordingContext(self.answers, unit.page), []
        contents = self.contents(unit.page)
        if contents.names or not _has_crash(contents.faults):
            try:
                page = self.shelf.read(self.answers, unit.page)
            except InputError:
                pass  # It is among the page's own faults.
            else:
                findings = self.runner.on_file(page, context, _start_of(unit.page))
        outcome = Outcome(Api("", "opaque", None, unit.page), tuple(findings), {})
        self._keep(unit, outcome, context, [f"page:{unit.page}"])

    def _check_pairs(self, batch: list[_Work]) -> None:
        for step in (self._pair, self._pack):
            for work in batch:
                try:
                    if not work.findings:
                        step(work)
                except Exception as error:
                    work.findings = [_fault(_READING, work.api.name, work.source, error)]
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
            is_local = set(work.context.lines_read) <= set(_lines_of(work.declaration))
            is_local = is_local and len(self.contents(unit.page or "").names) >= _MANY_DECLARATIONS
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
        if _has_crash(outcome.findings):
            inputs |= _NEVER
        result = Result("", inputs, unpacked=outcome._replace(grounds=grounds))
        self.answers.adopt({self.key(unit): result})

    def _begin(self, unit: Unit) -> _Work:
        context, declaration = RecordingContext(self.answers, unit.page), None
        if unit.page:
            declaration = self.shelf.read(self.answers, unit.page).declarations[unit.position]
        target = context.locate(unit.name)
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


def _file_keys(answers: Answers, path: str, includes: Iterable[str]) -> list[str]:
    included = (key for file in includes for key in answers.content_keys(file))
    return [file_key((tree_of(path), path)), *included]


def _start_of(path: str) -> Span:
    return Span("zh", path, 1, 1, 1, 1)


def _has_crash(findings: Iterable[Finding]) -> bool:
    return any(finding.rule == INTERNAL_ERROR for finding in findings)


def _lines_of(declaration: Declaration) -> range:
    """Its own and the one above, where a heading may have a second rule."""
    return range(max(declaration.span.line - 1, 1), declaration.span.end_line + 1)


def _digest(declaration: Declaration, lines: Sequence[str]) -> str:
    """Of the declaration as it was read, with every place in it, and of its lines as written."""
    own, buffer = _lines_of(declaration), io.BytesIO()
    pickler = pickle.Pickler(buffer)
    pickler.fast = True  # Equal values then give equal bytes, whether or not they are shared.
    pickler.dump((declaration, lines[own.start - 1 : own.stop - 1]))
    return blake2b(buffer.getvalue(), digest_size=12).hexdigest()


def _describe(unit: Unit, target: Target, declaration: Declaration | None) -> Api:
    """Opaque, until its pair has been read."""
    extents = [Span("en", r.path, r.first, 1, r.last + 1, 1) for r in target.regions[:1]]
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


def _fault(culprit: Said, api: str, place: Span, error: Exception) -> Finding:
    if isinstance(error, InputError):
        return input_finding(place.tree, error)
    if isinstance(error, DoclintError) or debugging():
        raise error
    return crash_finding(culprit, api, place, error)
