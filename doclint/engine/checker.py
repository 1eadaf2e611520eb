"""The work on one page, or on one API that has none. It is the same in any process."""

from __future__ import annotations

import io
import pickle
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import NamedTuple

from doclint.config.plugins import installed_rules
from doclint.engine.baseline.omitted import with_omitted_text
from doclint.engine.context import RecordingContext
from doclint.engine.faults import crash_finding, input_finding
from doclint.engine.lookups import Lookups
from doclint.engine.pairing import Pairer, aligned
from doclint.engine.record.findings import PROSE_KINDS
from doclint.engine.record.texts import pack_texts
from doclint.engine.results import WHOLE_FILE, Dependencies, Gathered, Outcome, PageResult
from doclint.engine.rule_runner import RuleRunner
from doclint.engine.selection import Selection
from doclint.model.code import Target
from doclint.model.doc import PAIRS_AT_ONCE
from doclint.model.errors import DoclintError, InputError, Said, debugging
from doclint.model.finding import Finding
from doclint.model.page import Declaration, Page
from doclint.model.pair import Pair
from doclint.model.report import Api
from doclint.model.text import Span, tree_of
from doclint.readers.protocol import Reader
from doclint.readers.registry import reader_for


class PageTask(NamedTuple):
    path: str
    done: frozenset[int]
    """The positions whose outcome is known already."""
    earlier: Mapping[str, Outcome] = {}
    """Outcomes from before an edit to the page, by the digest of their declaration."""


class ApiTask(NamedTuple):
    """With nothing but a name, it is about an API that has no page."""

    name: str
    page: str | None = None
    reader: Reader | None = None
    declaration: Declaration | None = None
    digest: str = ""


@dataclass
class _ApiWork:
    """What has been made of one API so far."""

    task: ApiTask
    context: RecordingContext
    api: Api
    source: Span
    """Where its definition starts."""
    pair: Pair = field(init=False)
    kept: Pair | None = None
    findings: list[Finding] = field(default_factory=list)
    gathered: dict[str, Gathered] = field(default_factory=dict)

    @property
    def place(self) -> Span:
        return self.task.declaration.head.span() if self.task.declaration else self.source

    def outcome(self) -> Outcome:
        declaration, digest = self.task.declaration, self.task.digest
        if digest and declaration and not set(self.context.lines_read) <= {*_lines_of(declaration)}:
            digest = ""
        dependencies = self.context.dependencies()
        return Outcome(
            self.api, tuple(self.findings), dependencies, self.gathered, digest, self.kept
        )


_READING = Said("reading the API", "读取 API")
_MANY_DECLARATIONS = 8
"""On a page with fewer, it is quicker to check all again than to find out which have changed."""
_KEPT_DECLARATIONS = 50
"""A page with as many stays in memory, for edits to the source that concern only one of them."""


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

    def __reduce__(self) -> tuple[type[Checker], tuple[object, ...]]:
        return Checker, (self.pairer, self.lookups, self.rules, self.selection, self.keep_pairs)

    def wanted(self, names: Sequence[str]) -> Sequence[int]:
        """The positions of the outcomes that a page with these declarations is to have."""
        if not self.selection.apis:
            return range(WHOLE_FILE, len(names))
        return [WHOLE_FILE, *(i for i, name in enumerate(names) if self.selection.has_name(name))]

    def check_pages(self, tasks: Sequence[PageTask]) -> list[PageResult]:
        """Each step is done for many pages or pairs in a row, which is a tenth faster."""
        read = [self._start_page(task) for task in tasks]
        jobs = [(page, position, job) for page, own in read for position, job in own.items()]
        for (page, position, _), outcome in zip(
            jobs, self.check_apis([job for _, _, job in jobs]), strict=True
        ):
            page.outcomes[position] = outcome
        return [page for page, _ in read]

    def _start_page(self, task: PageTask) -> tuple[PageResult, dict[int, ApiTask]]:
        """The page without the outcomes that are yet to be made, and the tasks for those."""
        path, start = task.path, Span("zh", task.path, 1, 1, 1, 1)
        reader = reader_for(path, self.pairer.preset)
        assert reader is not None
        try:
            page, digests = self._read(reader, path)
        except Exception as error:
            fault = _fault(Said("the page reader", "页面读取器"), "", start, error)
            nothing = Outcome(Api("", "opaque", None, path), (), Dependencies.of({}, {}), {})
            return PageResult(path, (), {}, (fault,), {WHOLE_FILE: nothing}), {}
        names = tuple(declaration.name for declaration in page.declarations)
        outcomes, tasks = {}, {}
        for position in self.wanted(names):
            if position in task.done:
                continue
            if position == WHOLE_FILE:
                outcomes[position] = self._check_file(page, start)
            elif digests[position] in task.earlier:
                outcomes[position] = task.earlier[digests[position]]
            else:
                declaration = page.declarations[position]
                tasks[position] = ApiTask(
                    names[position], path, reader, declaration, digests[position]
                )
        faults = tuple(input_finding(start.tree, problem) for problem in page.problems)
        includes = {file: self.lookups.content_stamp(file) for file in page.includes}
        return PageResult(path, names, includes, faults, outcomes), tasks

    def _read(self, reader: Reader, path: str) -> tuple[Page, list[str]]:
        """The page, and a digest for each declaration that is worth one."""
        workspace, store, tree = self.pairer.workspace, self.lookups.store, tree_of(path)
        key, stamp = f"read {path}", workspace.digest(tree, path)
        known: tuple[Page, list[str]] | None = store.get(key, stamp)
        if known is not None:
            return known
        page = reader.read(workspace, path)
        if len(page.declarations) < _MANY_DECLARATIONS or page.includes:
            return page, [""] * len(page.declarations)
        lines = workspace.lines(tree, path)
        known = page, [_digest(declaration, lines) for declaration in page.declarations]
        if len(page.declarations) >= _KEPT_DECLARATIONS:
            store.remember(key, stamp, known)
        return known

    def _check_file(self, page: Page, start: Span) -> Outcome:
        context = RecordingContext(self.pairer, self.lookups, page.path)
        findings = self.runner.on_file(page, context, start)
        return Outcome(
            Api("", "opaque", None, page.path), tuple(findings), context.dependencies(), {}
        )

    def check_apis(self, tasks: Sequence[ApiTask]) -> list[Outcome]:
        outcomes = []
        for start in range(0, len(tasks), PAIRS_AT_ONCE):
            batch = [self._begin(task) for task in tasks[start : start + PAIRS_AT_ONCE]]
            for step in (self._define, self._pair, self._pack):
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
                work.gathered = self.runner.gather(
                    work.pair, work.context, work.place, work.findings
                )
            outcomes += [work.outcome() for work in batch]
        return outcomes

    def _begin(self, task: ApiTask) -> _ApiWork:
        context = RecordingContext(self.pairer, self.lookups, task.page)
        target = context.locate(task.name)
        api = _describe(task.name, target, task.declaration, task.page)
        source = api.extents[-1] if target.regions else Span("en", target.path or "", 1, 1, 1, 1)
        return _ApiWork(task, context, api, source.at_start())

    def _define(self, work: _ApiWork) -> None:
        """The index keeps the definition for the next step."""
        self.pairer.definition(work.task.name)

    def _pair(self, work: _ApiWork) -> None:
        name, _, reader, declaration, _ = work.task
        if reader and declaration:
            work.pair = self.pairer.pair(declaration, reader)
        else:
            work.pair = self.pairer.without_page(name)

    def _pack(self, work: _ApiWork) -> None:
        origin = next((span.line for span in work.api.extents[::-1] if span.tree == "source"), 0)
        texts = pack_texts(work.pair, origin) if self._judges_prose else ""
        work.kept = aligned(work.pair) if self.keep_pairs else None
        work.api = work.api._replace(status=work.pair.status, texts=texts)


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


def _fault(culprit: Said, api: str, place: Span, error: Exception) -> Finding:
    if isinstance(error, InputError):
        return input_finding(place.tree, error)
    if isinstance(error, DoclintError) or debugging():
        raise error
    return crash_finding(culprit, api, place, error)
