"""The work on one page, or on one API that has none. It is the same in any process."""

from collections.abc import Sequence
from typing import NamedTuple

from doclint.config.plugins import installed_rules
from doclint.engine.baseline.omitted import with_omitted_text
from doclint.engine.context import RecordingContext
from doclint.engine.faults import crash_finding, input_finding
from doclint.engine.lookups import Lookups
from doclint.engine.pairing import Pairer, aligned
from doclint.engine.record.findings import PROSE_KINDS
from doclint.engine.record.texts import pack_texts
from doclint.engine.results import WHOLE_FILE, Dependencies, Outcome, PageResult
from doclint.engine.rule_runner import RuleRunner
from doclint.engine.selection import Selection
from doclint.model.code import Target
from doclint.model.errors import DoclintError, InputError, debugging
from doclint.model.finding import Finding
from doclint.model.page import Declaration, Page
from doclint.model.report import Api
from doclint.model.text import Span
from doclint.readers.protocol import Reader
from doclint.readers.registry import reader_for


class PageTask(NamedTuple):
    path: str
    done: frozenset[int]
    """The positions whose outcome is known already."""


class Checker:
    def __init__(
        self,
        pairer: Pairer,
        lookups: Lookups,
        rules: Sequence[str],
        selection: Selection,
        keep_pairs: bool,
    ) -> None:
        self.pairer = pairer
        self.lookups = lookups
        self.rules = rules
        self.selection = selection
        self.keep_pairs = keep_pairs
        self.runner = RuleRunner(rules)
        self._judges_prose = any(installed_rules()[name].kind in PROSE_KINDS for name in rules)

    def __reduce__(self) -> tuple[type["Checker"], tuple[object, ...]]:
        return Checker, (self.pairer, self.lookups, self.rules, self.selection, self.keep_pairs)

    def wanted(self, names: Sequence[str]) -> list[int]:
        """The positions of the outcomes that a page with these declarations is to have."""
        return [WHOLE_FILE, *(i for i, name in enumerate(names) if self.selection.has_name(name))]

    def check_page(self, task: PageTask) -> PageResult:
        path, start = task.path, Span("zh", task.path, 1, 1, 1, 1)
        reader = reader_for(path, self.pairer.preset)
        assert reader is not None
        try:
            page = reader.read(self.pairer.workspace, path)
        except Exception as error:
            fault = _fault("the page reader", "", start, error)
            nothing = Outcome(Api("", "opaque", None, path), (), Dependencies.of({}, {}), {})
            return PageResult(path, (), {}, (fault,), {WHOLE_FILE: nothing})
        names = tuple(declaration.name for declaration in page.declarations)
        outcomes = {}
        for position in self.wanted(names):
            if position in task.done:
                continue
            if position == WHOLE_FILE:
                outcomes[position] = self._check_file(page, start)
            else:
                declared = reader, path, page.declarations[position]
                outcomes[position] = self.check_api(names[position], declared)
        faults = tuple(input_finding(start.tree, problem) for problem in page.problems)
        includes = {file: self.lookups.content_stamp(file) for file in page.includes}
        return PageResult(path, names, includes, faults, outcomes)

    def _check_file(self, page: Page, start: Span) -> Outcome:
        context = RecordingContext(self.pairer, self.lookups, page.path)
        findings = self.runner.on_file(page, context, start)
        return Outcome(
            Api("", "opaque", None, page.path), tuple(findings), context.dependencies(), {}
        )

    def check_api(
        self, name: str, declared: tuple[Reader, str, Declaration] | None = None
    ) -> Outcome:
        reader, page, declaration = declared or (None, None, None)
        context = RecordingContext(self.pairer, self.lookups, page)
        target = context.locate(name)
        api = _describe(name, target, declaration, page)
        in_source = api.extents[-1] if target.regions else Span("en", target.path or "", 1, 1, 1, 1)
        try:
            if reader and declaration:
                pair = self.pairer.pair(declaration, reader)
            else:
                pair = self.pairer.without_page(name)
            origin = next((span.line for span in api.extents[::-1] if span.tree == "source"), 0)
            texts = pack_texts(pair, origin) if self._judges_prose else ""
            kept = aligned(pair) if self.keep_pairs else None
        except Exception as error:
            fault = _fault("reading the API", name, in_source.at_start(), error)
            return Outcome(api, (fault,), context.dependencies(), {})
        place = declaration.head.span() if declaration else in_source.at_start()
        findings = list(with_omitted_text(self.runner.on_pair(pair, context, place), pair))
        gathered = self.runner.gather(pair, context, place, findings)
        api = api._replace(status=pair.status, texts=texts)
        return Outcome(api, tuple(findings), context.dependencies(), gathered, kept)


def _describe(name: str, target: Target, declaration: Declaration | None, page: str | None) -> Api:
    """Opaque, until its pair has been read."""
    extents = [Span("en", r.path, r.first, 1, r.last + 1, 1) for r in target.regions[:1]]
    return Api(
        name=name,
        status="opaque",
        source=target.path,
        page=page,
        kind=target.kind or (declaration.kind if declaration else None),
        qualname=target.qualname,
        parent=declaration.parent if declaration else None,
        extents=(declaration.span, *extents) if declaration else tuple(extents),
        translated=declaration.translated if declaration else None,
    )


def _fault(culprit: str, api: str, place: Span, error: Exception) -> Finding:
    if isinstance(error, InputError):
        return input_finding(place.tree, error)
    if isinstance(error, DoclintError) or debugging():
        raise error
    return crash_finding(culprit, api, place, error)
