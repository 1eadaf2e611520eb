"""One state of a project: its trees, as the command line names them, and its APIs and pages."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from doclint.config.settings import Settings
from doclint.engine.answers import Answers
from doclint.engine.opening import open_docs
from doclint.engine.revisions import tree_at
from doclint.engine.store import Store
from doclint.engine.store_name import store_name
from doclint.files.repositories import repository_of
from doclint.files.workspace import Workspace
from doclint.model.code import Definition, Target
from doclint.model.doc import Doc
from doclint.model.errors import DoclintError, InputError
from doclint.model.files import Tree
from doclint.model.finding import Words
from doclint.model.page import Declaration
from doclint.model.preset import Preset
from doclint.model.text import tree_of
from doclint.readers.docstrings.reader import read_docstring
from doclint.readers.protocol import ApiTexts
from doclint.readers.registry import reader_for
from doclint.readers.source.opening import open_source


def split_range(old: str, new: str | None) -> tuple[str, str | None]:
    """`A..B` is `A B`. `A...B` starts at the merge base of the two, as in `git diff`."""
    if new is not None or ".." not in old or _is_path(old):
        return old, new
    start, dots, end = old.partition("..." if "..." in old else "..")
    return old if dots == "..." else start or "HEAD", end or "HEAD"


def open_state(settings: Settings, state: str | None, docs: str | None) -> Workspace:
    """`state` is a folder, a wheel, a revision, or None for the working tree.

    `docs`, a folder or a revision, is given where the docs do not go with the state.
    """
    settings.access.open_trees(settings.sources, settings.docs)
    if state is not None and _is_path(state):
        sources = _within(Path(state), settings.sources, settings) or [Path(state)]
        source = open_source(sources, ())
        folders = _within(Path(state), settings.docs, settings) or settings.docs
        return Workspace(source, open_docs(folders) if docs is None else _docs(settings, docs))
    if state is not None and settings.packages and not settings.sources:
        raise DoclintError(
            f"{state!r} is no folder or wheel, and a package has no git revisions",
            f"{state!r} 不是目录或 wheel，而已安装的包没有 git 版本",
        )
    source = open_source(
        settings.sources or (() if settings.packages else [Path()]), settings.packages
    )
    source = _at(
        source, state, Words("no folder, wheel or git revision", "不是目录、wheel 或 git 版本")
    )
    if docs is not None:
        return Workspace(source, _docs(settings, docs))
    # Docs in a submodule are taken as their parent recorded them.
    parents = list(filter(None, [repository_of(settings.root or Path.cwd())]))
    advice = Words(
        "no revision of the docs; give theirs with --old-docs and --new-docs",
        "不是文档的版本；请用 --old-docs 和 --new-docs 指定",
    )
    return Workspace(source, _at(open_docs(settings.docs), state, advice, parents))


def _is_path(word: str) -> bool:
    """A revision cannot start with a dot or a slash, and is not called `.whl`."""
    return os.path.lexists(word) or word.startswith(("./", "../", "/")) or word.endswith(".whl")


def _within(checkout: Path, folders: Sequence[Path], settings: Settings) -> list[Path]:
    """The project's folders in another checkout of it; none if `checkout` is not one."""
    root = (settings.root or Path()).resolve()
    inside = [folder.resolve() for folder in folders if folder.resolve().is_relative_to(root)]
    found = [checkout / folder.relative_to(root) for folder in inside]
    return found if len(found) == len(folders) and all(map(Path.is_dir, found)) else []


def _docs(settings: Settings, docs: str) -> Tree:
    if _is_path(docs):
        return open_docs([Path(docs)])
    if not settings.docs:
        raise DoclintError(
            f"{docs!r} is no folder; to read it as a revision, pass --docs too",
            f"{docs!r} 不是目录；若要作为版本读取，请同时给出 --docs",
        )
    return _at(
        open_docs(settings.docs), docs, Words("no folder or git revision", "不是目录或 git 版本")
    )


def _at(tree: Tree, ref: str | None, fault: Words, parents: Sequence[Path] = ()) -> Tree:
    try:
        earlier = tree_at(tree, ref, parents=parents)
    except DoclintError as error:
        raise DoclintError(
            f"{error}\n{ref!r} is {fault}", f"{error.words.zh}\n{ref!r} {fault.zh}"
        ) from None
    if ref is not None and earlier is tree and tree.paths():
        raise DoclintError(
            f"{ref!r} is {fault}: a wheel or an installed package has no revisions",
            f"{ref!r} {fault.zh}：wheel 和已安装的包没有版本",
        )
    return earlier


class ApiState:
    """The public names and the declarations of one state."""

    def __init__(self, workspace: Workspace, settings: Settings, preset: Preset) -> None:
        store = Store(settings.cache_dir, store_name(workspace, preset))
        self._answers = answers = Answers(workspace, preset, settings.aliases, store, settings.jobs)
        answers.read_modules()
        self.errors = list(filter(None, map(answers.module_error, answers.modules)))
        self._broken_modules = {error.path for error in self.errors}
        self.index = answers.index
        offered = self.index.offered_names()
        self.public = {name for name in offered if self.index.locate(name).kind != "module"}
        self.broken_pages: set[str] = set()
        self.pages: dict[str, str] = {}
        """From each documented name to the first page that declares it."""
        for path in answers.pages:
            for name in self._names_on(path):
                self.pages.setdefault(name, path)
        store.save(answers.fresh, {})

    def close(self) -> None:
        """Before a fork."""
        self._answers.store.close()

    def _names_on(self, path: str) -> Sequence[str]:
        """The store knows those of a sound page, which then need not be read."""
        if tree_of(path) == "docs" and not (contents := self._answers.contents(path)).faults:
            return contents.names
        try:
            return [it.name for it in self._declarations(path)]
        except InputError as error:
            self.errors.append(error)
            self.broken_pages.add(path)
            return ()

    def _declarations(self, path: str) -> list[Declaration]:
        declared = self._answers.page(path).declarations
        return [it for it in declared if it.doc or tree_of(path) == "docs"]

    def declaration(self, name: str | None) -> Declaration | None:
        found = self._declarations(self.pages[name]) if name in self.pages else []
        return next((it for it in found if it.name == name), None)

    def page_stamp(self, name: str | None) -> str:
        """The same in two states if the name's page, with all that it includes, is the same."""
        return self._answers.stamp(f"page:{self.pages[name]}") if name in self.pages else ""

    def texts(self, name: str) -> ApiTexts:
        """What the file that declares an API holds itself. A page has no English."""
        reader = reader_for(self.pages[name], self._answers.preset)
        declaration = self.declaration(name)
        assert reader and declaration
        return reader.texts(declaration, None)

    def english(self, name: str, code: Definition) -> Doc:
        if name in self.pages and tree_of(self.pages[name]) == "source":
            return self.texts(name)[0]
        return read_docstring(code, self._answers.preset)

    def locate(self, name: str) -> Target:
        return self.index.locate(self._answers.real_name(name))

    def is_uncertain(self, name: str) -> bool:
        """Whether the name leads into a file that could not be read."""
        target = self.locate(name)
        return target.status != "python" and not self._broken_modules.isdisjoint(target.trail)
