"""Trees of files, in a folder or in memory, behind one small interface."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import translate
from functools import cached_property
from pathlib import Path

from doclint.files.access import is_hidden
from doclint.model.errors import DoclintError, InputError
from doclint.model.files import Tree

MAX_FILE_BYTES = 8 * 2**20
TEXT_FILES = (".rst", ".rest", ".md", ".txt", ".inc")
"""How the files of the docs end that can be pages, or parts of pages."""
SKIPPED_FOLDERS = frozenset({"__pycache__", "node_modules", "site-packages", "_build"})


def absent(path: str) -> InputError:
    error = InputError(path, 1, "there is no such file", "文件不存在")
    error.is_absence = True
    return error


def hidden(path: str) -> InputError:
    return InputError(
        path, 1, "it is hidden, or in a hidden folder", "它是隐藏文件或位于隐藏目录中"
    )


def too_big(path: str) -> InputError:
    limit = f"{MAX_FILE_BYTES // 2**20} MiB"
    return InputError(path, 1, f"the file is over the limit of {limit}", f"文件超过 {limit} 的上限")


class FolderTree:
    """The files under `root`, or under just the entries of it that `only` names.

    Hidden files are left out. A link to a folder is listed like a file but not entered, so a
    loop of links does no harm.
    """

    def __init__(self, root: Path, only: Sequence[str] = (), *, editable: bool = True) -> None:
        self.root = root.resolve()
        self.only = tuple(only)
        self.tops = [self.root / start for start in self.only or ("",)]
        self.editable = editable
        self.folders: list[str] = []
        """Those that were entered, once the paths have been listed."""

    def paths(self) -> Sequence[str]:
        return self._paths

    @cached_property
    def _paths(self) -> tuple[str, ...]:
        found = {name for name in self.only if not (self.root / name).is_dir()}
        for start in self.only or ("",):
            for folder, folders, names in os.walk(self.root / start, onerror=_stop_at):
                folders[:] = filter(is_entered, folders)
                names = [name for name in names if name[0] != "."]
                names += [f for f in folders if Path(folder, f).is_symlink()]
                prefix = Path(folder).relative_to(self.root).as_posix()
                self.folders.append(prefix)
                found.update(names if prefix == "." else [f"{prefix}/{name}" for name in names])
        return tuple(sorted(found))

    def read(self, path: str) -> bytes:
        try:
            file, status = self._find(path)
            if not stat.S_ISREG(status.st_mode):
                raise InputError(path, 1, "it is not a regular file", "不是普通文件")
            if status.st_size > MAX_FILE_BYTES:
                raise too_big(path)
            with open(file, "rb", buffering=0) as stream:  # noqa: PTH123
                return stream.readall()
        except (FileNotFoundError, ValueError):
            raise absent(path) from None
        except OSError as error:
            cause = error.strerror
            raise InputError(path, 1, f"cannot open it: {cause}", f"无法打开：{cause}") from None

    def _find(self, path: str) -> tuple[str | Path, os.stat_result]:
        # The listing enters no linked folder, so a listed file that is no link lies inside.
        # Sparing it pathlib and `resolve` saves a tenth of a cached run.
        if path in self._listed:
            status = os.lstat(plain := f"{self.root}{os.sep}{path}")
            if not stat.S_ISLNK(status.st_mode):
                return plain, status
        elif "/." not in f"/{path}" and not os.path.lexists(f"{self.root}{os.sep}{path}"):
            raise absent(path)
        file = Path(os.path.realpath(self.root / path))
        inside = [file.relative_to(top).parts for top in self.tops if file.is_relative_to(top)]
        if not inside:
            reason = "the file lies outside the checked tree"
            raise InputError(path, 1, reason, "文件位于被检查的目录之外")
        if all(map(is_hidden, inside)):
            raise hidden(path)
        return file, file.stat()

    @cached_property
    def _listed(self) -> frozenset[str]:
        return frozenset(self._paths)

    def location(self, path: str) -> Path | None:
        return self.root / path

    def is_editable(self, path: str) -> bool:
        return self.editable

    def path_of(self, location: Path) -> str | None:
        """The path under which the tree lists a file, or would if the file existed."""
        location = location.parent.resolve() / location.name
        if not any(map(location.is_relative_to, self.tops)):
            return None
        path = location.relative_to(self.root)
        return path.as_posix() if is_listed(path.parts) else None


def is_entered(folder: str) -> bool:
    """Whether a folder of this name is searched for files."""
    return folder[0] != "." and folder not in SKIPPED_FOLDERS


def is_listed(parts: Sequence[str]) -> bool:
    """Whether a tree has the file at the end of these steps from its top."""
    return all(map(is_entered, parts[:-1])) and not is_hidden(parts[-1:])


def _stop_at(error: OSError) -> None:
    """A folder that cannot be listed would hide its files, and with them their faults."""
    if not isinstance(error, NotADirectoryError):
        raise DoclintError(
            f"cannot list {error.filename}: {error.strerror}",
            f"无法列出 {error.filename} 中的文件：{error.strerror}",
        )


class MemoryTree:
    """Files given by their content."""

    def __init__(self, files: Mapping[str, bytes | str]) -> None:
        self._files = {p: c.encode() if isinstance(c, str) else c for p, c in files.items()}

    def paths(self) -> Sequence[str]:
        return sorted(self._files)

    def read(self, path: str) -> bytes:
        if path not in self._files:
            raise absent(path)
        if len(self._files[path]) > MAX_FILE_BYTES:
            raise too_big(path)
        return self._files[path]

    def location(self, path: str) -> Path | None:
        return None

    def is_editable(self, path: str) -> bool:
        return False


class JoinedTree:
    """Several trees as one. Where two have the same path, the first has it."""

    def __init__(self, trees: Sequence[Tree]) -> None:
        self.trees = tuple(trees)

    @cached_property
    def _owners(self) -> dict[str, Tree]:
        owners = {path: tree for tree in reversed(self.trees) for path in tree.paths()}
        return dict(sorted(owners.items()))

    def paths(self) -> Sequence[str]:
        return tuple(self._owners)

    def read(self, path: str) -> bytes:
        if path not in self._owners:
            raise absent(path)
        return self._owners[path].read(path)

    def location(self, path: str) -> Path | None:
        owner = self._owner(path)
        return owner.location(path) if owner else None

    def is_editable(self, path: str) -> bool:
        owner = self._owner(path)
        return owner is not None and owner.is_editable(path)

    def _owner(self, path: str) -> Tree | None:
        """A file that does not exist yet belongs with the others of its top folder."""
        if path in self._owners:
            return self._owners[path]
        top = path.partition("/")[0] + "/"
        return next((tree for known, tree in self._owners.items() if known.startswith(top)), None)


class EditedTree:
    """A tree in which some files have other content, are new, or (with None) are gone."""

    def __init__(self, saved: Tree, edits: Mapping[str, bytes | None]) -> None:
        self.saved = saved
        self.edits = edits

    def paths(self) -> Sequence[str]:
        return self._paths

    @cached_property
    def _paths(self) -> tuple[str, ...]:
        saved = tuple(self.saved.paths())
        if all(data is not None and path in saved for path, data in self.edits.items()):
            return saved
        known = dict.fromkeys([*saved, *self.edits])
        return tuple(sorted(path for path in known if self.edits.get(path, b"") is not None))

    def read(self, path: str) -> bytes:
        if path not in self.edits:
            return self.saved.read(path)
        content = self.edits[path]
        if content is None:
            raise absent(path)
        if len(content) > MAX_FILE_BYTES:
            raise too_big(path)
        return content

    def location(self, path: str) -> Path | None:
        return self.saved.location(path)

    def is_editable(self, path: str) -> bool:
        return self.saved.is_editable(path)


def folders_of(tree: Tree) -> list[FolderTree]:
    """The parts of a tree that lie on disk."""
    if isinstance(tree, EditedTree):
        return folders_of(tree.saved)
    if isinstance(tree, JoinedTree):
        return [folder for part in tree.trees for folder in folders_of(part)]
    return [tree] if isinstance(tree, FolderTree) else []


def any_glob(globs: Iterable[str]) -> re.Pattern[str]:
    """Matches what `fnmatchcase` would for one of the globs, in a fraction of the time."""
    return re.compile("|".join(map(translate, globs)) or "(?!)")
