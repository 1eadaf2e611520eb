"""Looking at a checkout to find its pages, the packages that they describe, and their dialect."""

from __future__ import annotations

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from doclint.config.presets import BASE, load_preset, preset_names
from doclint.files.decoding import decode
from doclint.files.trees import FolderTree
from doclint.model.errors import InputError

_NOT_THE_PROJECT = frozenset(
    {"_build", "build", "dist", "node_modules", "site-packages", "third_party", "__pycache__"}
)
_BESIDE_THE_PROJECT = frozenset({"test", "tests", "example", "examples", "benchmarks", "tools"})
_DECLARATION = re.compile(
    r"^[ \t]*\.\. +(?:py:)?(?:function|class|method|module|currentmodule):: *([\w.]+)", re.MULTILINE
)
_HAN = re.compile(r"[\u4e00-\u9fff]")


@dataclass(frozen=True)
class _Detection:
    signs: tuple[str, ...]


class ApiPage(NamedTuple):
    """A Chinese page that declares an API."""

    file: Path
    name: str
    """The first name that it declares."""
    text: str


def find_pages(root: Path) -> list[ApiPage]:
    """Those under `tests` or `examples` count only if there are no others."""
    pages = []
    for folder, names in _walk(root):
        tree = FolderTree(folder)
        for name in (name for name in names if name.endswith(".rst")):
            with suppress(InputError):
                text = decode(name, tree.read(name)).text
                if (declared := _DECLARATION.search(text)) and _HAN.search(text):
                    pages.append(ApiPage(folder / name, declared[1], text))
    return [page for page in pages if not _is_beside(page.file, root)] or pages


def described_packages(pages: Sequence[ApiPage]) -> list[str]:
    """The first parts of the pages' dotted names, the commonest first."""
    tops = Counter(page.name.partition(".")[0] for page in pages if "." in page.name)
    return [name for name, _ in tops.most_common() if name]


def find_packages(root: Path, names: Sequence[str]) -> list[Path]:
    """The packages and modules of these names; with no names, the project's own packages."""
    found: dict[str, list[Path]] = defaultdict(list)
    for folder, files in _walk(root, into_packages=False):
        if _is_package(files) or (folder.name in names and _holds_only_code(folder)):
            found[folder.name].append(folder)
        for name in names:
            if f"{name}.py" in files and not _is_package(files):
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


def _common_folder(root: Path, pages: list[ApiPage]) -> Path:
    parts = Path(os.path.commonpath([page.file.parent for page in pages])).relative_to(root).parts
    # Folders that spell the API's module belong to the page's path: it can complete a name.
    dotted = next((tuple(page.name.split(".")) for page in pages if "." in page.name), ())
    start = next((at for at in range(1, len(parts)) if parts[at] in dotted[:1]), len(parts))
    spelt = parts[start:] == dotted[: len(parts) - start]
    return root.joinpath(*(parts[:start] if spelt else parts))


def choose_preset(pages: Sequence[ApiPage]) -> str:
    votes: Counter[str] = Counter()
    for name in preset_names():
        signs = load_preset(name).table("detection", _Detection).signs
        votes[name] = sum(
            any(re.search(sign, page.text, re.MULTILINE) for sign in signs) for page in pages
        )
    name, count = votes.most_common(1)[0]
    return name if count and 2 * count >= len(pages) else BASE


def _walk(root: Path, *, into_packages: bool = True) -> Iterator[tuple[Path, list[str]]]:
    for folder, folders, files in os.walk(root):
        if "pyvenv.cfg" in files:
            folders.clear()
            continue
        stop = not into_packages and _is_package(files) and folder != str(root)
        kept = (name for name in folders if name[0] != "." and name not in _NOT_THE_PROJECT)
        folders[:] = [] if stop else sorted(kept)
        yield Path(folder), sorted(files)


def _is_package(files: Sequence[str]) -> bool:
    return "__init__.py" in files or "__init__.pyi" in files


def _is_regular(path: Path) -> bool:
    return path.is_file() or any(path.glob("__init__.py*"))


def _holds_only_code(folder: Path) -> bool:
    """A namespace package, as against a folder of pages that is named after the package."""
    return any(folder.rglob("*.py")) and not any(folder.rglob("*.rst"))


def _is_beside(path: Path, root: Path) -> bool:
    return not _BESIDE_THE_PROJECT.isdisjoint(path.relative_to(root).parts)
