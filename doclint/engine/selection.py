"""Which pages and APIs a run is about."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path, PurePosixPath

from doclint.engine.results import WHOLE_FILE, Outcome, PageResult
from doclint.files.trees import TEXT_FILES
from doclint.files.workspace import Workspace
from doclint.model.errors import DoclintError, InputError
from doclint.model.report import Report
from doclint.model.text import TREES, File, TreeName, tree_of
from doclint.readers.source.modules import is_module_file

_LANGUAGE_SUFFIX = re.compile(r"(?:[._-](?:zh|cn))+$", re.IGNORECASE)
_COMPOUND_NAME = re.compile(r"[\w-]+", re.ASCII)
_GLOB = re.compile(r"[*?\[]")


@dataclass(frozen=True)
class Selection:
    files: frozenset[File] | None = None
    """The files that were named or have changed; None for all."""
    apis: tuple[str, ...] = ()
    affected: frozenset[str] = frozenset()
    """Further APIs and pages that the change is known to affect, such as one that lost its page."""

    def has_file(self, tree: TreeName, path: str) -> bool:
        return self.files is None or (tree, path) in self.files

    def has_tree(self, tree: TreeName) -> bool:
        return self.files is None or any(file[0] == tree for file in self.files)

    def has_page(self, page: PageResult) -> bool:
        """Whether all of the page is selected, as far as `apis` allow."""
        if self.files is None or page.path in self.affected:
            return True
        read_from = (page.path, *page.includes)
        return not self._paths.isdisjoint(read_from) or self.bears_on(page.outcomes[WHOLE_FILE])

    def has_name(self, name: str) -> bool:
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
        return frozenset(self.apis), [pattern for pattern in self.apis if _GLOB.search(pattern)]

    def bears_on(self, outcome: Outcome) -> bool:
        """Whether the findings rest on a selected file other than their page.

        A name that was sought in vain may have stood in a page whose own name it holds.
        """
        if self.files is None or outcome.api.name in self.affected:
            return True
        return not self._paths.isdisjoint(outcome.dependencies.files) or any(
            (kind == "content" and subject in self._paths)
            or (kind == "find" and not stamp and self._page_names.search(subject))
            for (kind, subject, _), stamp in outcome.dependencies.questions.items()
        )

    @cached_property
    def _paths(self) -> frozenset[str]:
        return frozenset(path for _, path in self.files or ())

    @cached_property
    def _page_names(self) -> re.Pattern[str]:
        return any_word(_subject(path) for tree, path in self.files or () if tree == "docs")

    def lost_subjects(self, pages: Iterable[PageResult]) -> set[str]:
        """What the selected pages are named after and do not declare, in lower case."""
        return {
            subject
            for page in pages
            if page.path in self._paths and (subject := _subject(page.path).lower())
            if all(name.rpartition(".")[2].lower() != subject for name in page.names)
        }

    def likely_pages(
        self,
        workspace: Workspace,
        pages: Sequence[str],
        declared: Callable[[str], Sequence[str] | None],
    ) -> list[str]:
        """Leave out the pages that cannot matter: by their names if known, else at a glance."""
        if not self.has_tree("source"):
            pages = _dependent_pages(workspace, pages, self._paths)
        words = [pattern.rpartition(".")[2] for pattern in self.apis]
        is_plain = bool(words) and not any(_GLOB.search(word) for word in words)

        def may_declare(page: str) -> bool:
            if (names := declared(page)) is not None:
                return any(map(self.has_name, names))
            return not is_plain or bool(self._words.search(f"{page} {text_of(workspace, page)}"))

        return list(filter(may_declare, pages) if words else pages)

    @cached_property
    def _words(self) -> re.Pattern[str]:
        return any_word(pattern.rpartition(".")[2] for pattern in self.apis)


def any_word(names: Iterable[str]) -> re.Pattern[str]:
    """Finds a name also as part of a label, and where a heading escapes its underscores."""
    words = sorted({r"\\?_".join(map(re.escape, name.strip("_").split("_"))) for name in names})
    return re.compile(f"(?<![a-z0-9])(?:{'|'.join(words) or '(?!)'})(?![a-z0-9])", re.IGNORECASE)


def text_of(workspace: Workspace, page: str) -> str:
    """Empty if it cannot be read."""
    try:
        return workspace.text(tree_of(page), page)
    except InputError:
        return ""


def _subject(path: str) -> str:
    """`norm` for `linalg/norm_cn.rst` and for `pkg.linalg.norm.rst`."""
    return _LANGUAGE_SUFFIX.sub("", PurePosixPath(path).stem).rpartition(".")[2]


def _dependent_pages(
    workspace: Workspace, pages: Sequence[str], paths: Collection[str]
) -> list[str]:
    """Those among the files, and those that seem to include one or to miss a name from it."""
    others = [path for path in workspace.docs.paths() if path.lower().endswith(TEXT_FILES)]
    texts = {path: text_of(workspace, path) for path in (*pages, *others, *paths)}
    found, new = set(paths), set(paths)
    while names := {PurePosixPath(path).name for path in new}:
        new = {p for p, text in texts.items() if p not in found and any(n in text for n in names)}
        found |= new
    by_subject: dict[str, list[str]] = {}
    for path, text in texts.items():
        by_subject.setdefault(_subject(path).lower(), []).append(text)

    def is_defined(name: str) -> bool:
        """Whether it stands in a page that is named after its end."""
        ends = (name[cut.end() :].lower() for cut in re.finditer("[_-]", name))
        named = (text for end in ends for text in by_subject.get(end, ()))
        return any(name in _COMPOUND_NAME.findall(text) for text in named)

    def misses_a_name(text: str) -> bool:
        names = (name for name in _COMPOUND_NAME.findall(text) if subjects.search(name, 1))
        return bool(subjects.search(text)) and not all(map(is_defined, names))

    subjects = any_word(map(_subject, paths))
    return [page for page in pages if page in found or misses_a_name(texts[page])]


def files_under(workspace: Workspace, places: Iterable[Path]) -> frozenset[File]:
    """The files of either tree that are, or lie in, one of `places`. Others do not matter."""
    files: set[File] = set()
    for place in places:
        spellings = {place.resolve(), place.parent.resolve() / place.name}
        if place.is_dir():
            files.update(
                (tree, path)
                for tree in TREES
                for path in workspace.tree(tree).paths()
                if (location := workspace.tree(tree).location(path))
                and any(map(location.is_relative_to, spellings))
            )
            continue
        named = {file for spelling in spellings for file in workspace.files_at(spelling)}
        if not place.exists() and not any(p in workspace.tree(t).paths() for t, p in named):
            raise DoclintError(f"{place} does not exist", f"{place} 不存在")
        files |= named
    return frozenset(file for file in files if _may_matter(*file))


def _may_matter(tree: TreeName, path: str) -> bool:
    return tree == "docs" or is_module_file(path)


def renamed_apis(outcomes: Iterable[Outcome]) -> Iterator[str]:
    """Those that a change to the configured aliases may have led elsewhere, or nowhere."""
    for outcome in outcomes:
        api, targets = outcome.api, outcome.dependencies.targets
        if api.status == "no-source" or any(name != to.name for name, to in targets.items()):
            yield api.name or api.page or ""


def differences(one: Report, other: Report) -> set[str]:
    """The APIs, or else the pages, on which two reports differ in any way."""
    findings = set(one.findings) ^ set(other.findings)
    apis = set(one.apis) ^ set(other.apis)
    return {f.api or f.locations[0].path for f in findings} | {api.name for api in apis}


def changed_files(old: Workspace, new: Workspace) -> frozenset[File]:
    """The files that were added, removed or edited. Line ends, which git may convert, are alike."""
    return frozenset(
        (tree, path)
        for tree in TREES
        for path in {*old.tree(tree).paths(), *new.tree(tree).paths()}
        if _may_matter(tree, path) and _content(old, tree, path) != _content(new, tree, path)
    )


def _content(workspace: Workspace, tree: TreeName, path: str) -> bytes | str:
    try:
        return workspace.data(tree, path).replace(b"\r\n", b"\n")
    except InputError as error:
        return error.reason
