"""Checking some pages and APIs of one state, as far as the store lacks their results."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cache, cached_property, partial
from typing import TypeVar

from doclint.engine.answers import Answers, is_file_key
from doclint.engine.checker import Checker, Unit
from doclint.engine.mentions import Lines
from doclint.engine.pool import can_fork, parallel_batches
from doclint.engine.results import WHOLE_FILE, CheckedPage, Outcome
from doclint.engine.store import Result, Stamps, Store
from doclint.files.trees import MemoryTree
from doclint.files.workspace import Workspace
from doclint.model.errors import DoclintError
from doclint.model.listener import Progress
from doclint.readers.guides.twins import GUIDE_FILES, Twins

T = TypeVar("T")

_FEW_PAGES = 32
"""For fewer, summarising just the modules that they lead to beats summarising all in parallel."""
_MOST_PAGES = 0.5
_NEIGHBOURS = 16
"""A rule that learns sees each run of so many declarations of a page together."""
_SAMPLE = (
    ("lib/__init__.py", 'def f(x=1):\n    """Returns x.\n\n    Args:\n        x: The input."""'),
    (
        "f.rst",
        ".. py:function:: lib.f(x=1)\n\n返回 x。\n\n参数：\n    - **x** (int) - 输入的值。\n",
    ),
)
GLOB = re.compile(r"[*?\[]")


@dataclass(frozen=True)
class Wanted:
    """Which units of the pages to check."""

    apis: tuple[str, ...] = ()
    """Names or globs; none stands for all."""
    words: frozenset[str] | None = None
    """If given, only units with such a part in their name or at `lines`, and their neighbours."""
    lines: Mapping[str, Lines] = field(default_factory=dict)
    files: frozenset[str] = frozenset()
    """Pages for the rules that see a whole file, even if none of their declarations is wanted."""

    def is_near(self, name: str, page: str = "", extent: tuple[int, int] = (0, 0)) -> bool:
        lines = self.lines.get(page, ())
        return (
            self.words is None
            or lines is None
            or bisect_left(lines, extent[0]) < bisect_right(lines, extent[1])
            or not self.words.isdisjoint(name.lower().split("."))
        )

    def is_named(self, name: str) -> bool:
        return not self.apis or any(self.patterns_for(name))

    def patterns_for(self, name: str) -> Iterator[str]:
        """Those of `apis` that fit the name, or that of a class or module round it."""
        plain, globs = self._patterns
        while name:
            if name in plain:
                yield name
            yield from (glob for glob in globs if fnmatchcase(name, glob))
            name = name.rpartition(".")[0]

    @cached_property
    def _patterns(self) -> tuple[frozenset[str], list[str]]:
        return frozenset(self.apis), [pattern for pattern in self.apis if GLOB.search(pattern)]

    def last_parts(self) -> set[str] | None:
        """A word that a page must hold to declare one of `apis`; None if there is no telling."""
        words = {pattern.rpartition(".")[2].lower() for pattern in self.apis}
        has_guide = any(pattern.endswith(GUIDE_FILES) for pattern in self.apis)
        return words if words and not has_guide and not any(map(GLOB.search, words)) else None


@dataclass
class Evaluation:
    checker: Checker
    progress: Progress | None = None
    pages: dict[str, CheckedPage] = field(default_factory=dict)
    undocumented: list[Outcome] = field(default_factory=list)

    @property
    def all_pages(self) -> list[str]:
        return self.checker.answers.pages

    def outcomes(self) -> Iterator[Outcome]:
        for page in self.pages.values():
            yield from page.outcomes.values()
        yield from self.undocumented

    def rests_on(self) -> dict[str, Stamps]:
        """For the store's index: the pages that were checked whole and have something new."""
        whole = (it for it in self.pages.values() if len(it.outcomes) > len(it.contents.names))
        return {it.path: stamps for it in whole if (stamps := self._files_behind(it))}

    def check_pages(self, paths: Collection[str], wanted: Wanted) -> None:
        """Of the paths, those that are pages."""
        answers = self.checker.answers
        paths = [path for path in self.all_pages if path in paths]
        is_most = len(paths) > max(_FEW_PAGES, _MOST_PAGES * len(self.all_pages))
        with answers.store.loaded() if is_most else nullcontext():
            unread = (path for path in paths if not answers.known(f"page:{path}"))
            if sum(not answers.preset.derive(Twins).of(path) for path in unread) > _FEW_PAGES:
                # What is loaded here need not be loaded by each worker that is forked later.
                answers.read_modules(self._warm_up if can_fork() else None)
            pending = [path for path in paths if not self._is_checked(path, wanted)]
            self._in_parallel(partial(_check_pages, self.checker, wanted), pending)
            self.pages |= {path: self._assembled(path, wanted) for path in paths}

    def check_undocumented(self, wanted: Wanted, pages: Collection[str]) -> None:
        """`pages` are all that may declare a wanted API. It counts under any of its names."""
        answers = self.checker.answers
        public = [
            it for it in answers.public() if wanted.is_near(it.name) and wanted.is_named(it.name)
        ]
        paths = [path for path in self.all_pages if public and path in pages]
        unread = [path for path in paths if not answers.known(f"page:{path}")]
        self._in_parallel(partial(_read_pages, self.checker), unread)
        names = {name for path in paths for name in self.checker.answers.contents(path).names}
        faulty = {
            it for it in paths if it not in self.pages and self.checker.answers.contents(it).faults
        }
        self.check_pages(faulty, wanted)  # One of them may be meant for an API that lacks a page.
        defined = {answers.locate(name)[3:5] for name in names}
        units = [Unit(it.name) for it in public if it.name not in names and it[1:] not in defined]
        unknown = [unit for unit in units if not answers.known(self.checker.key(unit))]
        self._in_parallel(partial(_check_units, self.checker), unknown, shows_progress=False)
        concluded = self.checker.runner.concluded
        self.undocumented = [
            concluded(self.checker.outcome(unit), (), answers.preset) for unit in units
        ]
        if wanted.apis and units:
            self._check_misnamed(paths, wanted, {unit.name for unit in units})

    def _check_misnamed(self, paths: Iterable[str], wanted: Wanted, lacking: set[str]) -> None:
        """A wanted API that lacks a page may have one, on which its name is mistyped."""
        answers, last_parts = self.checker.answers, {it.rpartition(".")[2] for it in lacking}
        for path in paths:
            names = answers.contents(path).names
            stem = path.rpartition("/")[2].rpartition(".")[0].rpartition(".")[2]
            is_their_page = not last_parts.isdisjoint((stem, stem.rpartition("_")[0]))
            misnamed = [
                name
                for name in names
                if answers.locate(name).status == "missing"
                and (is_their_page or answers.get(f"nearest:{name}").value(str) in lacking)
            ]
            if misnamed:
                self.check_pages([path], replace(wanted, apis=(*wanted.apis, *misnamed)))

    def _in_parallel(
        self,
        work: Callable[[Sequence[T]], object],
        tasks: Sequence[T],
        *,
        shows_progress: bool = True,
    ) -> None:
        answers = self.checker.answers
        answers.store.close()
        batches = parallel_batches(partial(_made_by, self.checker, work), tasks, answers.jobs)
        for count, made in enumerate(batches, 1):
            answers.adopt(made)
            if self.progress and shows_progress:
                self.progress(count, len(tasks))

    def _is_checked(self, path: str, wanted: Wanted) -> bool:
        known, key = self.checker.answers.known, self.checker.key
        units = _units(self.checker, path, wanted) if known(f"page:{path}") else None
        return units is not None and all(known(key(unit)) for unit in units)

    def _assembled(self, path: str, wanted: Wanted) -> CheckedPage:
        checker, contents = self.checker, self.checker.answers.contents(path)
        units = _units(checker, path, wanted)
        outcomes = {unit.position: checker.outcome(unit) for unit in units}
        concluded = {}

        @cache
        def run_from(start: int) -> list[Outcome]:
            names = contents.names[start : start + _NEIGHBOURS]
            run = [Unit(name, path, at) for at, name in enumerate(names, start)]
            checker.check([it for it in run if it.position not in outcomes])
            return [outcomes.get(it.position) or checker.outcome(it) for it in run]

        for position, outcome in outcomes.items():
            has_candidates = any(candidates for _, candidates in outcome.gathered.values())
            near = run_from(position - position % _NEIGHBOURS) if has_candidates else []
            concluded[position] = final = checker.runner.concluded(
                outcome, near, checker.answers.preset
            )
            if near and final.findings != outcome.findings:
                grounds = (checker.answers.target_key(it.api.name) for it in near)
                concluded[position] = final._replace(grounds=(*final.grounds, *grounds))
        return CheckedPage(path, contents, concluded)

    def _files_behind(self, page: CheckedPage) -> Stamps:
        """None of them if all of the page's results came from the store."""
        answers, path = self.checker.answers, page.path
        keys = [f"page:{path}", *(self.checker.key(Unit("", path, at)) for at in page.outcomes)]
        keys += {asked: None for key in keys[1:] for asked in answers.get(key).inputs}
        if answers.fresh.keys().isdisjoint(keys):
            return {}
        files = {key for key in (*keys, *answers.get(keys[0]).inputs) if is_file_key(key)}
        for key in keys:
            if key.startswith(("target:", "find:", "anchors:")):
                tree, answer = "source" if key[0] == "t" else "docs", answers.get(key)
                files.update(f"{tree}:{it}" for it in answer.formerly_about)
                files.update(
                    answer.inputs if key[0] == "t" else (f"docs:{it}" for it in answer.about)
                )
        return answers.stamps(files)

    def _warm_up(self) -> None:
        """Checking a sample loads all that checking needs, whatever that is."""
        sample = Workspace(*(MemoryTree(dict([file])) for file in _SAMPLE))
        answers = Answers(sample, self.checker.answers.preset, {}, Store(), 1)
        with suppress(DoclintError):  # A broken preset is reported when the real work meets it.
            _check_pages(Checker(answers, self.checker.rules), Wanted(), answers.pages)


def _units(checker: Checker, path: str, wanted: Wanted) -> list[Unit]:
    contents = checker.answers.contents(path)
    names = list(enumerate(contents.names))
    runs = {
        at // _NEIGHBOURS for at, name in names if wanted.is_near(name, path, contents.lines[at])
    }
    declared = [
        Unit(name, path, at)
        for at, name in names
        if at // _NEIGHBOURS in runs and wanted.is_named(name)
    ]
    has_file = declared or wanted.words is None or path in wanted.files
    return [Unit("", path, WHOLE_FILE), *declared] if has_file else []


def _made_by(
    checker: Checker, work: Callable[[Sequence[T]], object], tasks: Sequence[T]
) -> list[dict[str, Result]]:
    """One item to each task, as the pool wants it; the first has the results of all."""
    return [checker.answers.made_by(partial(work, tasks)), *({} for _ in tasks[1:])]


def _check_pages(checker: Checker, wanted: Wanted, paths: Sequence[str]) -> None:
    checker.check([unit for path in paths for unit in _units(checker, path, wanted)])


def _read_pages(checker: Checker, paths: Sequence[str]) -> None:
    for path in paths:
        checker.answers.contents(path)


def _check_units(checker: Checker, units: Sequence[Unit]) -> None:
    checker.check(units)
