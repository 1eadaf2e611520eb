"""What a page's path and title say of the API, or the module, that it is about."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from doclint.files.workspace import Workspace
from doclint.model.errors import InputError
from doclint.readers.pages.layout import PageLayout
from doclint.readers.source.modules import module_name, module_paths

_DOTTED = re.compile(r"[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*", re.ASCII)
_MODULE_FILES = ("/__init__.py", ".py", "/__init__.pyi", ".pyi")


def name_from_path(path: str, label: str, layout: PageLayout) -> str:
    """`pkg/linalg/norm_cn.rst` and `any/pkg.linalg.norm.rst` both give `pkg.linalg.norm`.

    The docs folder may be given above or below the package's; a label shows where that is.
    """
    *folders, file = path.split("/")
    stem = next((file.removesuffix(s) for s in layout.suffixes if file.endswith(s)), file)
    stem, label = stem.removesuffix(layout.twin_suffix), label.removesuffix(layout.twin_suffix)
    if "." in stem:
        return stem
    parts = [*folders, stem]
    if layout.label_prefix and label.startswith(layout.label_prefix):
        words = label.removeprefix(layout.label_prefix)
        for start in range(len(parts)):
            if words == "_".join(parts[start:]):
                return ".".join(parts[start:])
        if words.endswith(tail := "_" + "_".join(parts)):
            return ".".join([*words.removesuffix(tail).split("_"), *parts])
    return ".".join(parts)


class PageNames:
    """Completes the names on one page. `declared` are those outside any class, as written."""

    def __init__(
        self, workspace: Workspace, page_name: str, title: str, declared: Sequence[str]
    ) -> None:
        self._workspace = workspace
        self._page_name = page_name
        self._title = title.replace("\\", "")
        self._declared = declared
        self.consulted: list[str] = []
        """The source files, absent ones too, on which a name depends."""

    def qualify(self, name: str, module: str) -> str:
        """The full name of what a directive outside any class declares."""
        first = name.partition(".")[0]
        # A dotted name is a full one, unless it starts at a class.
        if not module and (first == name or first[:1].isupper()):
            module = self._module
        if module:
            whole = "." in name and first == module.partition(".")[0]
            return name if whole else f"{module}.{name}"
        folder = "" if "." in name else self._page_name.rpartition(".")[0]
        return f"{folder}.{name}" if folder else name

    def is_in_source(self, name: str) -> bool:
        """Whether the source has the package that a dotted name starts with."""
        return "." in name and self._file_of(name.partition(".")[0]) is not None

    def search(self, name: str) -> str | None:
        """The full name, if just one module defines what `name` starts with."""
        first = name.partition(".")[0]
        definition = re.compile(rf"^(?:class|def) {re.escape(first)}\b", re.MULTILINE)
        paths, found = module_paths(self._workspace.source), []
        self.consulted += paths
        for path in paths:
            with suppress(InputError):
                text = self._workspace.text("source", path)
                found += [path] if first in text and definition.search(text) else []
        return f"{module_name(found[0])}.{name}" if len(found) == 1 else None

    @cached_property
    def _module(self) -> str:
        """The module, if the page is about a whole one."""
        for name in self._candidates():
            if self._file_of(name) and not self._is_offered_above(name):
                return name
        holder, _, last = self._page_name.rpartition(".")
        several = len(set(self._declared)) > 1 and last not in self._declared
        # The module may be gone, and its APIs with it.
        return self._page_name if several and holder and self._page_name in self._title else ""

    def _candidates(self) -> Iterator[str]:
        titled = _DOTTED.findall(self._title)
        yield from (name for name in titled if "." in name)
        parts = self._page_name.split(".")
        yield from (".".join(parts[start:]) for start in range(len(parts)))
        if parts[-1] in self._declared or self._file_of(".".join(parts[:-1])):
            return
        modules = [module_name(path) for path in module_paths(self._workspace.source)]
        for word in (parts[-1], *titled):  # `io.rst`, or the title `io 模块`.
            found = {name for name in modules if name.rpartition(".")[2] == word}
            yield from found if len(found) == 1 else ()

    def _file_of(self, module: str) -> str | None:
        stem = module.replace(".", "/")
        for path in (f"{stem}{end}" for end in _MODULE_FILES if module):
            self.consulted.append(path)
            with suppress(InputError):
                self._workspace.data("source", path)
                return path
        return None

    def _is_offered_above(self, module: str) -> bool:
        """Whether `lib.load.rst` is about the function that `lib` takes from `lib/load.py`."""
        package, _, last = module.rpartition(".")
        path = self._file_of(package) if set(self._declared) == {last} else None
        imported = rf"^\s*from [\w.]*\b{last} import (?:\*|\([^)]*\b{last}\b|.*\b{last}\b)"
        source = "\n".join(self._workspace.lines("source", path)) if path else ""
        return re.search(imported, source, re.MULTILINE) is not None
