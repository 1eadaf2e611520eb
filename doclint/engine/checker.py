"""The work on one page, or on one API that has none. It is the same in any process."""

import io
import pickle
from collections.abc import Mapping, Sequence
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
from doclint.engine.results import WHOLE_FILE, Dependencies, Outcome, PageResult
from doclint.engine.rule_runner import RuleRunner
from doclint.engine.selection import Selection
from doclint.model.code import Target
from doclint.model.errors import DoclintError, InputError, debugging
from doclint.model.finding import Finding
from doclint.model.page import Declaration, Page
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

    def __reduce__(self) -> tuple[type["Checker"], tuple[object, ...]]:
        return Checker, (self.pairer, self.lookups, self.rules, self.selection, self.keep_pairs)

    def wanted(self, names: Sequence[str]) -> Sequence[int]:
        """The positions of the outcomes that a page with these declarations is to have."""
        if not self.selection.apis:
            return range(WHOLE_FILE, len(names))
        return [WHOLE_FILE, *(i for i, name in enumerate(names) if self.selection.has_name(name))]

    def check_page(self, task: PageTask) -> PageResult:
        path, start = task.path, Span("zh", task.path, 1, 1, 1, 1)
        reader = reader_for(path, self.pairer.preset)
        assert reader is not None
        try:
            page, digests = self._read(reader, path)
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
            elif digests[position] in task.earlier:
                outcomes[position] = task.earlier[digests[position]]
            else:
                declared = reader, path, page.declarations[position], digests[position]
                outcomes[position] = self.check_api(names[position], declared)
        faults = tuple(input_finding(start.tree, problem) for problem in page.problems)
        includes = {file: self.lookups.content_stamp(file) for file in page.includes}
        return PageResult(path, names, includes, faults, outcomes)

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

    def check_api(
        self, name: str, declared: tuple[Reader, str, Declaration, str] | None = None
    ) -> Outcome:
        reader, page, declaration, digest = declared or (None, None, None, "")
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
        if declaration and not set(context.lines_read).issubset(_lines_of(declaration)):
            digest = ""
        return Outcome(api, tuple(findings), context.dependencies(), gathered, digest, kept)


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


def _fault(culprit: str, api: str, place: Span, error: Exception) -> Finding:
    if isinstance(error, InputError):
        return input_finding(place.tree, error)
    if isinstance(error, DoclintError) or debugging():
        raise error
    return crash_finding(culprit, api, place, error)
