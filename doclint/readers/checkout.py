"""Looking through a checkout for its pages, catalogues, docstrings and packages."""

from __future__ import annotations

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from doclint.config.presets import BASE, load_preset
from doclint.files.decoding import decode
from doclint.files.trees import FolderTree
from doclint.languages.detection import HAN_CHARACTER, is_traditional
from doclint.model.errors import InputError
from doclint.model.finding import Words
from doclint.model.preset import Preset
from doclint.readers.attached import attached_table, names_described_by
from doclint.readers.catalogues.conventions import (
    CatalogueConventions,
    api_in_file_name,
    api_names,
    declared_language,
    is_english,
    locale_in,
)
from doclint.readers.guides.twins import MARKDOWN_SUFFIXES, SUFFIXES, Twins, find_twins
from doclint.readers.markdown_pages.reader import written_names
from doclint.readers.source.modules import module_paths
from doclint.readers.source.opening import is_package, open_source
from doclint.readers.unread import (
    TRADITIONAL,
    UnreadFiles,
    unread_files,
)

_NOT_THE_PROJECT = frozenset(
    {"_build", "build", "dist", "node_modules", "site-packages", "third_party", "__pycache__"}
)
_BESIDE_THE_PROJECT = frozenset(
    {"test", "tests", "example", "examples", "benchmark", "benchmarks", "tools"}
)
_DECLARATION = re.compile(
    r"^[ \t]*\.\. +(?:py:)?(?:function|class|method|decorator|exception):: *([\w.]+)", re.MULTILINE
)
_MODULE = re.compile(r"^[ \t]*\.\. +(?:py:)?(?:current)?module:: *([\w.]+)", re.MULTILINE)
_DOTTED = re.compile(r"[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+", re.ASCII)
_LOCATION = re.compile(r"(?<![\w/.\\-])([A-Za-z_]\w*(?:\.\w+)+)\u2069?:\d+(?!\S)")
_TEXT_FILES = (".rst", ".po", ".mo", ".py", *MARKDOWN_SUFFIXES)

CHINESE_ONLY = Words("docstrings with no English", "没有英文的 docstring")
PLAIN_MARKDOWN = Words("Markdown", "Markdown")
PLAIN_CATALOGUES = Words(
    "catalogues with no entry from a docstring", "不含 docstring 词条的翻译文件"
)
_CHANCE = 0.02
"""A smaller share of docstrings with both languages is chance, not the way of a package."""


class ApiPage(NamedTuple):
    """A Chinese page or a catalogue that documents an API."""

    file: Path
    name: str
    """The first name that it declares, with its module where the page tells that."""
    text: str
    apis: int


class Checkout:
    """The files under a folder. Those under `tests` or `examples` count only if no others do."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._tree = FolderTree(root)
        self._paths = [
            (folder / name).relative_to(root).as_posix()
            for folder, names in _walk(root)
            for name in names
            if name.lower().endswith(_TEXT_FILES) and name[0] != "."
        ]
        self._preset = load_preset(BASE)

    def pages(self) -> list[ApiPage]:
        pages = (*self._chinese_pages, *self._markdown_pages())
        return self._own([page for page in pages if not is_traditional(page.text)])

    def _markdown_pages(self) -> Iterator[ApiPage]:
        """Those that have no twin, and write the full name of an API."""
        twins = Twins(self._preset.extended({"guides": {"twins": self.twins}}))
        packages = {
            part for path in self._paths if path.endswith(".py") for part in path[:-3].split("/")
        }
        files = {path.rpartition("/")[2] for path in self._paths}
        for path in self._paths:
            text = (
                self._text(path) if path.endswith(MARKDOWN_SUFFIXES) and not twins.of(path) else ""
            )
            written = (it for it in written_names(text) if it not in files)
            names = [_full_name(it, path, text.lstrip("# ")) for it in written]
            if names := [it for it in names if "." in it and it.partition(".")[0] in packages]:
                yield ApiPage(self.root / path, names[0], text, len(names))

    def catalogues(self) -> list[ApiPage]:
        conventions = self._preset.derive(CatalogueConventions)
        found = []
        for path in self._paths:
            if not path.endswith(".po") or not conventions.is_read(locale_in(path)):
                continue
            text = self._text(path)
            if not conventions.is_read(locale_in(path) or declared_language(text)):
                continue
            comments = " ".join(line for line in text.split("\n") if line.startswith("#:"))
            names = list(dict.fromkeys(api_names((it, 1) for it in _LOCATION.findall(comments))))
            if not comments and (named := api_in_file_name(path)):
                names = [named]
            if names:
                found.append(ApiPage(self.root / path, names[0], text, len(names)))
        return self._own(found)

    @cached_property
    def twins(self) -> dict[str, str]:
        """Patterns for its twin guides. Pages that declare an API are none."""
        declaring = {page.file for page in self._chinese_pages}
        paths = [p for p in self._paths if p.endswith(SUFFIXES) and self.root / p not in declaring]
        return find_twins(paths, lambda path: bool(HAN_CHARACTER.search(self._text(path))))

    def guide_catalogues(self) -> list[Path]:
        """The folders of languages whose catalogues put guides into Chinese, or out of it."""
        conventions, folders = self._preset.derive(CatalogueConventions), set()
        unread = {path for files in self.unread for path in files.paths}
        for path in set(self._paths) - unread:
            locale = locale_in(path)
            is_read = locale and (conventions.is_read(locale) or is_english(locale))
            if path.endswith(".po") and is_read and HAN_CHARACTER.search(self._text(path)):
                # A catalogue is taken for Chinese unless its path under the docs says otherwise.
                folder = self.root / path.partition("/LC_MESSAGES/")[0]
                folders.add(folder.parent if is_english(locale) else folder)
        return sorted({it if it.is_dir() else it.parent for it in folders})

    @cached_property
    def unread(self) -> list[UnreadFiles]:
        """The Chinese API text that no reader takes."""
        paths = [path for path in self._paths if not _is_beside(self.root / path, self.root)]
        found = unread_files(paths, self._text, self._preset)
        pages = [page.file for page in self._chinese_pages if is_traditional(page.text)]
        if pages:
            found.append(UnreadFiles(TRADITIONAL, [shown_path(page, self.root) for page in pages]))
        return found

    def other_chinese(self) -> list[UnreadFiles]:
        """Chinese in which no API was seen, for a checkout that has nothing else."""
        found = []
        for form, suffixes in ((PLAIN_CATALOGUES, (".po",)), (PLAIN_MARKDOWN, MARKDOWN_SUFFIXES)):
            named = [path for path in self._paths if path.lower().endswith(suffixes)]
            if paths := [path for path in named if HAN_CHARACTER.search(self._text(path))]:
                found.append(UnreadFiles(form, paths))
        return found

    @cached_property
    def _chinese_pages(self) -> list[ApiPage]:
        pages = []
        for path in self._paths:
            text = self._text(path) if path.endswith(".rst") else ""
            if (names := _DECLARATION.findall(text)) and HAN_CHARACTER.search(text):
                name = _full_name(names[0], path, text)
                pages.append(ApiPage(self.root / path, name, text, len(names)))
        return pages

    def _text(self, path: str) -> str:
        """Empty if it cannot be read: `doclint check` will say why."""
        with suppress(InputError):
            return decode(path, self._tree.read(path)).text
        return ""

    def _own(self, pages: list[ApiPage]) -> list[ApiPage]:
        return [page for page in pages if not _is_beside(page.file, self.root)] or pages


def _full_name(name: str, path: str, text: str) -> str:
    if "." in name and not name[0].isupper():
        return name
    title = next((line for line in text.split("\n") if line[:1].isalpha()), "").replace("\\", "")
    stem = path.rpartition("/")[2].rpartition(".")[0]
    if module := _MODULE.search(text):
        return f"{module[1]}.{name}"
    named = _DOTTED.fullmatch(stem) or _DOTTED.match(title)
    return f"{named[0]}.{name}" if named else name


def shown_path(file: Path, root: Path) -> str:
    return Path(os.path.relpath(file, root)).as_posix()


class DocstringCount(NamedTuple):
    """What the docstrings of a package hold."""

    bilingual: int
    """0 if they are so few as to be chance."""
    unread: list[UnreadFiles]


def count_docstrings(
    sources: Sequence[Path], packages: Sequence[str], root: Path
) -> DocstringCount:
    from doclint.readers.bilingual.declarations import declare_module

    preset = load_preset(BASE)
    tree = open_source(sources, packages)
    bilingual = documented = 0
    unread: dict[Words, list[str]] = defaultdict(list)
    for path in module_paths(tree):
        with suppress(InputError):
            text = decode(path, tree.read(path)).text
            documented += text.count('"""') // 2
            if not HAN_CHARACTER.search(text):
                continue
            shown = shown_path(tree.location(path) or root / path, root)
            if is_traditional(text):
                unread[TRADITIONAL].append(shown)
            chinese = [it for it in declare_module(path, text, preset).declarations if it.doc]
            both = sum(declaration.translated == (1, 1) for declaration in chinese)
            bilingual += both
            if chinese and not both:
                unread[CHINESE_ONLY].append(shown)
    bilingual = bilingual if bilingual >= _CHANCE * documented else 0
    return DocstringCount(bilingual, [UnreadFiles(*item) for item in unread.items()])


def described_packages(pages: Sequence[ApiPage]) -> list[str]:
    """The first parts of the pages' dotted names, the commonest first."""
    tops = Counter(page.name.partition(".")[0] for page in pages if "." in page.name)
    return [name for name, _ in tops.most_common() if name]


def find_packages(root: Path, names: Sequence[str]) -> list[Path]:
    """The packages and modules of these names; with no names, the project's own packages."""
    found: dict[str, list[Path]] = defaultdict(list)
    for folder, files in _walk(root, into_packages=False):
        if is_package(folder) or (folder.name in names and _holds_only_code(folder)):
            found[folder.name].append(folder)
        for name in names:
            if f"{name}.py" in files and not is_package(folder):
                found[name].append(folder / f"{name}.py")
    best = {
        name: min(paths, key=lambda p: (_is_beside(p, root), not _is_regular(p), len(p.parts), p))
        for name, paths in found.items()
    }
    if names:
        return sorted(best[name] for name in names if name in best)
    return sorted(path for path in best.values() if not _is_beside(path, root))


def docs_folders(root: Path, pages: Sequence[ApiPage]) -> list[Path]:
    """For each folder of `root` that has pages, the narrowest folder that holds them all."""
    groups: dict[tuple[str, ...], list[ApiPage]] = defaultdict(list)
    for page in pages:
        groups[page.file.parent.relative_to(root).parts[:1]].append(page)
    if () in groups:
        return [root]
    return sorted({_common_folder(root, group) for group in groups.values()})


def data_folders(root: Path, preset: Preset) -> list[Path]:
    """Those with files in which, by the preset, generated APIs have their English."""
    return [
        folder
        for folder, names in (_walk(root) if attached_table(preset).files else ())
        if not _is_beside(folder, root)
        and any(any(names_described_by(f"{folder.as_posix()}/{it}", preset)) for it in names)
    ]


def _common_folder(root: Path, pages: list[ApiPage]) -> Path:
    parts = Path(os.path.commonpath([page.file.parent for page in pages])).relative_to(root).parts
    if "LC_MESSAGES" in parts:
        return root.joinpath(*parts[: parts.index("LC_MESSAGES")])
    # Folders that spell the API's module belong to the page's path: it can complete a name.
    dotted = next((tuple(page.name.split(".")) for page in pages if "." in page.name), ())
    start = next((at for at in range(1, len(parts)) if parts[at] in dotted[:1]), len(parts))
    spelt = parts[start:] == dotted[: len(parts) - start]
    return root.joinpath(*(parts[:start] if spelt else parts))


def _walk(root: Path, *, into_packages: bool = True) -> Iterator[tuple[Path, list[str]]]:
    for folder, folders, files in os.walk(root):
        if "pyvenv.cfg" in files:
            folders.clear()
            continue
        stop = not into_packages and folder != str(root) and is_package(Path(folder))
        kept = (name for name in folders if name[0] != "." and name not in _NOT_THE_PROJECT)
        folders[:] = [] if stop else sorted(kept)
        yield Path(folder), sorted(files)


def _is_regular(path: Path) -> bool:
    return path.is_file() or any(path.glob("__init__.py*"))


def _holds_only_code(folder: Path) -> bool:
    """A namespace package, as against a folder of pages that is named after the package."""
    return any(folder.rglob("*.py")) and not any(folder.rglob("*.rst"))


def _is_beside(path: Path, root: Path) -> bool:
    return not _BESIDE_THE_PROJECT.isdisjoint(path.relative_to(root).parts)
