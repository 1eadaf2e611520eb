"""The modules of a tree by their dotted names, each summarised on first use."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache

from doclint.model.errors import InputError
from doclint.model.files import Tree
from doclint.readers.source.bindings import Summary

_NATIVE = (".so", ".pyd", ".pyx", ".pyc")
_HOLDS_DOCSTRINGS = re.compile(r"[._]doc(?:s|strs?|strings?)?\b")


def module_paths(tree: Tree) -> list[str]:
    """The Python files and stubs that can be imported under some name."""
    return [path for path in tree.paths() if path.endswith((".py", ".pyi")) and module_name(path)]


@lru_cache(maxsize=2**14)
def module_name(path: str) -> str:
    """The dotted name of a file; empty if no import statement can name it."""
    *folders, file = path.split("/")
    stem = file.partition(".")[0] if file.endswith(_NATIVE) else file.rpartition(".")[0]
    parts = folders if stem == "__init__" else [*folders, stem]
    return ".".join(parts) if all(map(str.isidentifier, parts)) else ""


def is_module_file(path: str) -> bool:
    """Whether it is Python, a stub or a native module."""
    return path.endswith((".py", ".pyi", *_NATIVE))


def is_package_file(path: str) -> bool:
    return path.endswith(("/__init__.py", "/__init__.pyi"))


@lru_cache(maxsize=2**10)
def absolute(path: str, module: str) -> str:
    """The full name of a module as the file `path` imports it; empty if it is above the top."""
    rest = module.lstrip(".")
    level = len(module) - len(rest)
    if not level:
        return module
    package = path.split("/")[:-level]
    return ".".join([*package, rest] if rest else package) if package else ""


class _Layout:
    """What the names of the files alone tell."""

    def __init__(self, paths: Sequence[str], ignored_stubs: Sequence[str]) -> None:
        self.files: dict[str, list[str]] = {}
        """Each module's source and stub, in that order; none for a namespace or a native one."""
        self.native: set[str] = set()
        self.packages: set[str] = set()
        for path in paths:
            if is_module_file(path) and (name := module_name(path)):
                ignored = path.endswith(".pyi") and any(fnmatchcase(path, g) for g in ignored_stubs)
                self._add(name, path, readable=not ignored and not path.endswith(_NATIVE))
        self.submodules: dict[str, list[str]] = {}
        for name in self.files:
            package, _, last = name.rpartition(".")
            self.submodules.setdefault(package, []).append(last)
        self.docstring_files = [
            path
            for name, own in self.files.items()
            if _HOLDS_DOCSTRINGS.search(name)
            for path in own
        ]
        """Those that may give docstrings to the functions of other modules."""

    def _add(self, name: str, path: str, *, readable: bool) -> None:
        files = self.files.setdefault(name, [])
        if not readable:
            self.native.add(name)
        elif files and is_package_file(path) and not is_package_file(files[0]):
            files[:] = [path]  # A package hides a module of the same name.
        else:
            files.append(path)
        package = name if is_package_file(path) else name.rpartition(".")[0]
        while package and package not in self.packages:
            self.packages.add(package)
            self.files.setdefault(package, [])
            package = package.rpartition(".")[0]


_layout = lru_cache(2)(_Layout)
"""An editor asks at every key."""


class ModuleTable:
    def __init__(
        self, tree: Tree, summary_of: Callable[[str], Summary], ignored_stubs: Sequence[str]
    ) -> None:
        self._summary_of = summary_of
        self._summaries: dict[str, Summary | None] = {}
        layout = _layout(tuple(tree.paths()), tuple(ignored_stubs))
        self.files, self.native, self.packages = layout.files, layout.native, layout.packages
        self.submodules, self.docstring_files = layout.submodules, layout.docstring_files
        self.namespaces = _enclosing_folders(tree, [f[0] for f in self.files.values() if f])

    def within_tree(self, name: str) -> str:
        """`name` without the namespace package that the tree's root folder stands for, if any."""
        if name.partition(".")[0] not in self.files:
            for prefix in self.namespaces:
                if name.startswith(prefix) and name[len(prefix) :].partition(".")[0] in self.files:
                    return name[len(prefix) :]
        return name

    def summary(self, path: str) -> Summary | None:
        """None for a file that cannot be read."""
        if path not in self._summaries:
            try:
                self._summaries[path] = self._summary_of(path)
            except InputError:
                self._summaries[path] = None
        return self._summaries[path]


def _enclosing_folders(tree: Tree, paths: Sequence[str]) -> list[str]:
    """`b.`, `a.b.` and so on for a tree at `a/b`: nothing on disk marks a namespace package."""
    prefixes: set[str] = set()
    for path in {path.partition("/")[0]: path for path in paths}.values():
        location = tree.location(path)
        # A git revision's files are nowhere on disk, but it has a root all the same.
        root = location.parents[path.count("/")] if location else getattr(tree, "root", None)
        if root:
            folders = root.parts
            prefixes.update(".".join(folders[-depth:]) + "." for depth in (1, 2, 3))
    return sorted(prefixes)
