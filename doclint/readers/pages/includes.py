"""Reading a file's constructs, with those of the fragments that it includes."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable

from doclint.files.workspace import Workspace
from doclint.model.errors import InputError
from doclint.readers.markup.rst.explicit import DECLARED
from doclint.readers.markup.rst.nodes import Node, PageLine, dedented, split_lines
from doclint.readers.markup.rst.scanner import MAX_NESTING, scan
from doclint.readers.pages.layout import PageHeadings

MAX_INCLUDES = 1000
MAX_INCLUDE_DEPTH = 10
MAX_LINES = 200_000
MAX_CHARACTERS = 2_000_000

_CLASS_IN_PATH = re.compile(r"(?<!\w)[A-Z]\w*[./]\w+\.\w+$")
"""As in `pkg.Model.fit.rst` or `pkg/Model/fit_cn.rst`."""


class Loader:
    """Reads one page, and notes the files that it includes and the faults on the way."""

    def __init__(
        self, workspace: Workspace, vocabulary: PageHeadings, is_page: Callable[[str], bool]
    ) -> None:
        self._workspace = workspace
        self._vocabulary = vocabulary
        self._is_page = is_page
        self._count = self._size = self._lines = 0
        self.included: list[str] = []
        self.problems: list[InputError] = []

    def load(self, path: str, source: str) -> list[Node]:
        self._size = len(source)
        if not source.strip():
            self.problems.append(InputError(path, 1, "the page is empty", "页面是空的"))
        nodes = scan(self._split(source, path, 1), self._vocabulary, self.problems)
        return [] if _are_loose_members(nodes, path) else self._expand(nodes, (path,), 0)

    def _split(self, source: str, path: str, first: int) -> list[PageLine]:
        self._lines += source.count("\n")
        if self._lines > MAX_LINES or self._size > MAX_CHARACTERS:
            raise InputError(
                path,
                1,
                f"the page is over the limit of {MAX_LINES} lines or {MAX_CHARACTERS} characters",
                f"页面超过 {MAX_LINES} 行或 {MAX_CHARACTERS} 个字符的上限",
            )
        return split_lines(source, path, first)

    def _expand(self, nodes: list[Node], chain: tuple[str, ...], depth: int) -> list[Node]:
        expanded = []
        for node in nodes:
            if node.kind == "directive" and node.name == "include":
                expanded += self._include(node, chain, depth)
                continue
            if node.children:
                node.children = self._expand(node.children, chain, depth + 1)
            expanded.append(node)
        return expanded

    def _include(self, node: Node, chain: tuple[str, ...], depth: int) -> list[Node]:
        written = node.text.value
        if written.startswith("<") and written.endswith(">"):
            return []  # One of docutils' own files of substitutions.
        # As in Sphinx, a path starts at the page's folder, or with a slash at the docs folder.
        folder = "" if written.startswith("/") else posixpath.dirname(chain[0])
        path = posixpath.normpath(posixpath.join(folder, written.replace("\\", "/").lstrip("/")))
        if len(chain) > 1 and not written.startswith("/") and not self._exists(path):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(chain[-1]), written))
        try:
            self._admit(path, chain, depth)
            return self._fragment(node, path, chain, depth)
        except InputError as error:
            self.problems.append(
                InputError(
                    node.span.path,
                    node.span.line,
                    f"cannot include `{written}`: {error.reason}",
                    f"无法包含 `{written}`：{error.reason_zh}",
                )
            )
            return []

    def _exists(self, path: str) -> bool:
        if not _is_inside(path):
            return False
        self.included.append(path)
        try:
            self._workspace.data("docs", path)
        except InputError:
            return False
        return True

    def _admit(self, path: str, chain: tuple[str, ...], depth: int) -> None:
        if not _is_inside(path):
            raise InputError(path, 1, "it lies outside the docs folder", "它位于文档目录之外")
        self.included.append(path)
        self._count += 1
        if path in chain:
            raise InputError(path, 1, "the includes go round in a cycle", "包含关系构成了循环")
        if len(chain) > MAX_INCLUDE_DEPTH or depth > MAX_NESTING:
            limit = MAX_INCLUDE_DEPTH
            raise InputError(path, 1, f"includes nest over {limit} deep", f"包含超过 {limit} 层")
        if self._count > MAX_INCLUDES or self._size > MAX_CHARACTERS:
            raise InputError(
                path,
                1,
                f"the page includes over {MAX_INCLUDES} files or {MAX_CHARACTERS} characters",
                f"页面包含的内容超过 {MAX_INCLUDES} 个文件或 {MAX_CHARACTERS} 个字符",
            )

    def _fragment(self, node: Node, path: str, chain: tuple[str, ...], depth: int) -> list[Node]:
        source = self._workspace.text("docs", path)
        self._size += len(source)
        source, first = _excerpt(source, node.options, path)
        lines = self._split(source, path, first)
        if "literal" in node.options or "code" in node.options:
            return [Node("code", node.indent, dedented(lines), node.span, lines=lines)]
        lines = [PageLine(indent + node.indent, text) for indent, text in lines]
        problems: list[InputError] = []
        nodes = scan(lines, self._vocabulary, problems)
        if not self._is_page(path):
            self.problems += problems
        elif not depth and _declares_by_itself(nodes, path):
            return []  # It is checked as the page that it is.
        return self._expand(nodes, (*chain, path), depth)


def _declares_by_itself(nodes: list[Node], path: str) -> bool:
    return any(n.kind == "declaration" for n in nodes) and not _are_loose_members(nodes, path)


def _are_loose_members(nodes: list[Node], path: str) -> bool:
    """Methods of a class that nothing names are there for the pages of classes to include."""
    declarations = [node for node in nodes if node.kind == "declaration"]
    if not declarations or nodes[0] is not declarations[0] or _CLASS_IN_PATH.search(path):
        return False
    return all(
        DECLARED.get(node.name) in ("method", "property")
        and "." not in node.text.value.partition("(")[0]
        for node in declarations
    )


def _is_inside(path: str) -> bool:
    return path.partition("/")[0] != ".." and ":" not in path


def _excerpt(source: str, options: dict[str, str], path: str) -> tuple[str, int]:
    """The part that the directive's options select, and the number of its first line."""
    try:
        start = int(options.get("start-line", 0))
        stop = int(options["end-line"]) if "end-line" in options else None
    except ValueError:
        raise InputError(path, 1, "a line option is no integer", "行号选项不是整数") from None
    lines = source.removesuffix("\n").split("\n")
    first = slice(start, stop).indices(len(lines))[0] + 1
    source = "\n".join(lines[start:stop])
    for option in ("start-after", "end-before"):
        if marker := options.get(option):
            before, found, after = source.partition(marker)
            if not found:
                raise InputError(path, 1, f"it lacks `{marker}`", f"其中没有 `{marker}`")
            if option == "end-before":
                source = before
            else:
                first += before.count("\n")
                source = " " * (len(before.rpartition("\n")[2]) + len(marker)) + after
    return source, first
