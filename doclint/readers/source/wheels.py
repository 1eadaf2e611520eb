"""A wheel as a tree of files. Nothing is unpacked to disk."""

from __future__ import annotations

import os
import re
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path

from doclint.files.trees import MAX_FILE_BYTES, absent, too_big
from doclint.model.errors import DoclintError, InputError

MAX_ENTRIES = 200_000
MAX_SOURCE_BYTES = 512 * 2**20
_INSTALLED_DATA = re.compile(r"^[^/]+\.data/(?:purelib|platlib)/")
_DAMAGE = (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError)


class WheelTree:
    """Raises `DoclintError` for a file that is no wheel or is past the limits."""

    def __init__(self, file: Path) -> None:
        self.file = file.resolve()
        self._opened: tuple[int, zipfile.ZipFile] | None = None
        try:
            entries = self._archive().infolist()
        except _DAMAGE as error:
            raise DoclintError(
                f"{file} is not a readable wheel: {error}", f"{file} 不是可读取的 wheel：{error}"
            ) from None
        if len(entries) > MAX_ENTRIES:
            raise DoclintError(
                f"{file} holds more than the limit of {MAX_ENTRIES:,} files",
                f"{file} 中的文件超过 {MAX_ENTRIES:,} 个的上限",
            )
        python = [entry for entry in entries if entry.filename.endswith((".py", ".pyi"))]
        if sum(entry.file_size for entry in python) > MAX_SOURCE_BYTES:
            limit = f"{MAX_SOURCE_BYTES // 2**20} MiB"
            raise DoclintError(
                f"{file} unpacks to more than the limit of {limit} of Python",
                f"{file} 解压后的 Python 代码超过 {limit} 的上限",
            )
        self._names = {
            _INSTALLED_DATA.sub("", entry.filename): entry.filename
            for entry in entries
            if not {"", ".."} & set(entry.filename.split("/"))
        }
        self._paths = sorted(self._names)

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_opened": None}

    def _archive(self) -> zipfile.ZipFile:
        # A forked worker must not share its parent's position in the file.
        if self._opened is None or self._opened[0] != os.getpid():
            self._opened = os.getpid(), zipfile.ZipFile(self.file)
        return self._opened[1]

    def paths(self) -> Sequence[str]:
        return self._paths

    def read(self, path: str) -> bytes:
        if path not in self._names:
            raise absent(path)
        try:
            entry = self._archive().getinfo(self._names[path])
            if entry.file_size > MAX_FILE_BYTES:
                raise too_big(path)
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                # zipfile puts no bound on what one read of the other methods unpacks.
                raise zipfile.BadZipFile("it is neither stored nor deflated")
            with self._archive().open(entry) as file:
                return file.read(MAX_FILE_BYTES)
        except (*_DAMAGE, KeyError) as error:
            raise InputError(
                path,
                1,
                f"cannot unpack it from the wheel: {error}",
                f"无法从 wheel 中解压：{error}",
            ) from None

    def location(self, path: str) -> Path | None:
        return None

    def is_editable(self, path: str) -> bool:
        return False
