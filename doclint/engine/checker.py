"""The work on one page, or on one API that has none. It is the same in any process."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from doclint.engine.context import RecordingContext
from doclint.engine.faults import crash_finding, input_finding
from doclint.engine.pairing import Pairer
from doclint.engine.results import Outcome, PageResult
from doclint.engine.rule_runner import RuleRunner
from doclint.engine.selection import Selection
from doclint.model.code import Target
from doclint.model.errors import DoclintError, InputError, debugging
from doclint.model.finding import Finding
from doclint.model.page import Declaration, Page
from doclint.model.pair import Pair, Status
from doclint.model.report import Api
from doclint.model.text import Span, tree_of
from doclint.readers.protocol import Reader
from doclint.readers.registry import reader_for


class PageTask(NamedTuple):
    path: str
    done: frozenset[int]
    """The declarations whose outcome is known already."""


class Checker:
    def __init__(
        self, pairer: Pairer, rules: Sequence[str], selection: Selection, keep_pairs: bool
    ) -> None:
        self.pairer = pairer
        self.rules = rules
        self.selection = selection
        self.keep_pairs = keep_pairs
        self._runner = RuleRunner(rules)

    def __reduce__(self) -> tuple[type["Checker"], tuple[object, ...]]:
        return Checker, (self.pairer, self.rules, self.selection, self.keep_pairs)

    def wanted(self, path: str, includes: Iterable[str], names: Sequence[str]) -> list[int]:
        """The positions of those of a page's declarations that are to be checked."""
        if not self.selection.has_page(path, includes):
            return []
        return [i for i, name in enumerate(names) if self.selection.has_name(name)]

    def check_page(self, task: PageTask) -> PageResult:
        workspace, tree = self.pairer.workspace, tree_of(task.path)
        reader = reader_for(task.path, self.pairer.preset)
        assert reader is not None
        try:
            page = reader.read(workspace, task.path)
        except Exception as error:
            fault = _fault("the page reader", "", Span("zh", task.path, 1, 1, 1, 1), error)
            return PageResult(task.path, (), {}, (fault,), {})
        names = tuple(declaration.name for declaration in page.declarations)
        outcomes = {
            position: self.check_api(names[position], (reader, page, page.declarations[position]))
            for position in self.wanted(page.path, page.includes, names)
            if position not in task.done
        }
        faults = tuple(input_finding(tree, problem) for problem in page.problems)
        includes = {path: workspace.digest(tree, path) for path in page.includes}
        return PageResult(page.path, names, includes, faults, outcomes)

    def check_api(
        self, name: str, declared: tuple[Reader, Page, Declaration] | None = None
    ) -> Outcome:
        reader, page, declaration = declared or (None, None, None)
        context = RecordingContext(self.pairer)
        target = context.locate(name)
        pair: Pair | None = None
        extents = [Span("en", r.path, r.first, 1, r.last + 1, 1) for r in target.regions[:1]]
        source_place = (
            extents[0].at_start() if extents else Span("en", target.path or "", 1, 1, 1, 1)
        )
        try:
            if reader and declaration:
                pair = self.pairer.pair(declaration, reader)
            else:
                pair = self.pairer.without_page(name)
        except Exception as error:
            findings = [_fault("reading the API", name, source_place, error)]
        else:
            place = declaration.head.span() if declaration else source_place
            findings = self._runner.findings(pair, context, place)
        status = pair.status if pair else "opaque"
        api = _describe(name, status, target, declaration, page.path if page else None, extents)
        kept = pair if self.keep_pairs else None
        return Outcome(api, tuple(findings), context.dependencies(), kept)


def _describe(
    name: str,
    status: Status,
    target: Target,
    declaration: Declaration | None,
    page: str | None,
    extents: list[Span],
) -> Api:
    return Api(
        name=name,
        status=status,
        source=target.path,
        page=page,
        kind=target.kind or (declaration.kind if declaration else None),
        qualname=target.qualname,
        parent=declaration.parent if declaration else None,
        extents=(declaration.span, *extents) if declaration else tuple(extents),
    )


def _fault(culprit: str, api: str, place: Span, error: Exception) -> Finding:
    if isinstance(error, InputError):
        return input_finding(place.tree, error)
    if isinstance(error, DoclintError) or debugging():
        raise error
    return crash_finding(culprit, api, place, error)
