"""Trees of files, in a folder or in memory, behind one small interface."""

from __future__ import annotations

import os
import stat
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from doclint.model.errors import DoclintError, InputError

MAX_FILE_BYTES = 8 * 2**20
SKIPPED_FOLDERS = frozenset({"__pycache__", "node_modules", "site-packages", "_build"})


def absent(path: str) -> InputError:
    return InputError(path, 1, "there is no such file", "文件不存在")


def too_big(path: str) -> InputError:
    limit = f"{MAX_FILE_BYTES // 2**20} MiB"
    return InputError(path, 1, f"the file is over the limit of {limit}", f"文件超过 {limit} 的上限")


class FolderTree:
    """The files under `root`, or under just the entries of it that `only` names.

    Hidden folders are left out. A link to a folder is listed like a file but not entered, so a
    loop of links does no harm.
    """

    def __init__(self, root: Path, only: Sequence[str] = (), *, editable: bool = True) -> None:
        self.root = root.resolve()
        self.only = tuple(only)
        self.editable = editable

    def paths(self) -> Sequence[str]:
        return self._paths

    @cached_property
    def _paths(self) -> tuple[str, ...]:
        found = {name for name in self.only if not (self.root / name).is_dir()}
        for start in self.only or ("",):
            for folder, folders, names in os.walk(self.root / start, onerror=_stop_at):
                folders[:] = [f for f in folders if f[0] != "." and f not in SKIPPED_FOLDERS]
                names += [f for f in folders if Path(folder, f).is_symlink()]
                prefix = Path(folder).relative_to(self.root).as_posix()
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
        except (OSError, RuntimeError) as error:
            cause = getattr(error, "strerror", None) or "a loop of symbolic links"
            raise InputError(path, 1, f"cannot open it: {cause}", f"无法打开：{cause}") from None

    def _find(self, path: str) -> tuple[str | Path, os.stat_result]:
        # The listing enters no linked folder, so a listed file that is no link lies inside.
        # Sparing it pathlib and `resolve` saves a tenth of a cached run.
        if path in self._listed:
            status = os.lstat(plain := f"{self.root}{os.sep}{path}")
            if not stat.S_ISLNK(status.st_mode):
                return plain, status
        file = (self.root / path).resolve(strict=True)
        if not any(file.is_relative_to(self.root / start) for start in self.only or ("",)):
            reason = "the file lies outside the checked tree"
            raise InputError(path, 1, reason, "文件位于被检查的目录之外")
        return file, file.stat()

    @cached_property
    def _listed(self) -> frozenset[str]:
        return frozenset(self._paths)

    def location(self, path: str) -> Path | None:
        return self.root / path

    def is_editable(self, path: str) -> bool:
        return self.editable


def _stop_at(error: OSError) -> None:
    """A folder that cannot be listed would hide its files, and with them their faults."""
    if not isinstance(error, NotADirectoryError):
        raise DoclintError(f"cannot list {error.filename}: {error.strerror}")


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
