"""From `--source` and `--package` to one tree whose paths start at the top packages."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from doclint.files.trees import FolderTree, JoinedTree
from doclint.model.errors import DoclintError
from doclint.model.files import Tree

PACKAGE_FOLDERS = ("src", "python")
_BESIDE_A_BUILD_FILE = ("README.md", "README.rst", "requirements.txt", "setup.cfg")
_NOT_THE_LIBRARY = ("test", "tests")


def open_source(paths: Sequence[Path], packages: Sequence[str]) -> Tree:
    """Raises `DoclintError` for a path or a package that is not there."""
    trees = [tree for path in paths for tree in source_trees(path)]
    trees += [tree for name in packages for tree in _installed(name)]
    return trees[0] if len(trees) == 1 else JoinedTree(trees)


def source_trees(path: Path) -> Sequence[Tree]:
    """The trees behind one `--source`: a wheel, a package, a module, or a folder of them."""
    if not path.exists():
        raise DoclintError(f"the source {path} does not exist", f"源码 {path} 不存在")
    if path.is_file() and path.suffix.lower() in (".whl", ".zip"):
        from doclint.readers.source.wheels import WheelTree

        return [WheelTree(path)]
    if not path.is_dir() and path.suffix not in (".py", ".pyi"):
        raise DoclintError(
            f"the source {path} is not a folder, a wheel or a Python file",
            f"源码 {path} 不是目录、wheel 或 Python 文件",
        )
    path = path.resolve()
    editable = not {"site-packages", "dist-packages"} & set(path.parts)
    if path.is_file() or is_package(path):
        while is_package(path.parent):
            path = path.parent
        return [FolderTree(path.parent, [path.name], editable=editable)]
    return _project_trees(path, editable)


def _project_trees(root: Path, editable: bool) -> list[Tree]:
    beside = [p.name for p in _entries(root) if is_package(p) and p.name not in _NOT_THE_LIBRARY]
    trees: list[Tree] = []
    for folder in (root / name for name in PACKAGE_FOLDERS):
        if folder.is_dir() and not is_package(folder):
            tree = FolderTree(folder, editable=editable)
            # Beside a package, a `src` with stray scripts in it holds the native code.
            mark = ("/__init__.py", "/__init__.pyi") if beside else (".py", ".pyi")
            if any(path.endswith(mark) for path in tree.paths()):
                trees.append(tree)
    if not trees:
        return [FolderTree(root, editable=editable)]
    return [*trees, FolderTree(root, beside, editable=editable)] if beside else trees


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError as error:
        raise DoclintError(
            f"cannot list {folder}: {error.strerror}",
            f"无法列出 {folder} 中的文件：{error.strerror}",
        ) from None


def is_package(folder: Path) -> bool:
    has_init = _holds(folder, "__init__.py", "__init__.pyi")
    return folder.name.isidentifier() and has_init and not _is_project(folder)


def _is_project(folder: Path) -> bool:
    """A checkout may have a stray `__init__.py`, and a real package a `setup.py` of its own."""
    if not _holds(folder, "setup.py", "pyproject.toml"):
        return False
    return _holds(folder, *_BESIDE_A_BUILD_FILE, f"{folder.name.lower()}/__init__.py")


def _holds(folder: Path, *files: str) -> bool:
    return any(os.path.isfile(folder / file) for file in files)  # noqa: PTH113


def _installed(name: str) -> Iterator[Tree]:
    """Ask the import system where the top package is. Finding a top package runs none of it."""
    top = name.partition(".")[0]
    finders = sys.meta_path if top.isidentifier() else []
    spec = next(filter(None, (finder.find_spec(top, None) for finder in finders)), None)
    if spec is None:
        raise DoclintError(
            f"the package {name!r} is not installed for {sys.executable}; "
            "give the name that it is imported by, or its folder with --source",
            f"{sys.executable} 中没有安装 {name!r} 包；"
            "请给出它的导入名，或用 --source 指定它的目录",
        )
    places = [Path(p) for p in spec.submodule_search_locations or [spec.origin or ""]]
    places = [p.resolve() for p in places if p.is_dir() or p.suffix == ".py"]
    if not places:
        raise DoclintError(
            f"the package {name!r} has no Python source to read",
            f"{name!r} 包没有可读取的 Python 源码",
        )
    for place in places:
        yield FolderTree(place.parent, [place.name], editable=False)
