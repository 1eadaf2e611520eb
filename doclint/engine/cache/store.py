"""The cache file: one line of JSON to an entry, then a checksum.

An entry has a key, and a stamp that says what content it was made from. A file that fails its
checksum counts as empty. It is only ever replaced whole, so of two runs at a time the later one
wins and neither can read a mixture.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from doclint.files.atomic import write_atomically

_SUFFIX = ".doclint-cache"
_KEPT_FILES = 32
_MAX_BYTES = 2**30
_dump = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def digest(*parts: object) -> str:
    """A stamp for JSON-ready data."""
    return sha256(json.dumps(parts, default=str).encode()).hexdigest()[:32]


class Store:
    """With no folder it keeps nothing."""

    def __init__(self, folder: Path | None = None, name: str = "") -> None:
        self._file = folder / f"{name}{_SUFFIX}" if folder else None
        self._changed = False

    def __bool__(self) -> bool:
        return self._file is not None

    @property
    def is_warm(self) -> bool:
        """Whether an earlier run has left a file. It is read later, and may prove damaged."""
        with suppress(OSError):
            return self._file is not None and self._file.is_file()
        return False

    @cached_property
    def _lines(self) -> dict[bytes, bytes]:
        """Each entry's line, `key<tab>stamp<tab>data`, by its key."""
        if self._file and self.is_warm:
            with suppress(OSError, ValueError):
                return _load(self._file)
        return {}

    def has(self, key: str, stamp: str) -> bool:
        name, head = _name_and_head(key, stamp)
        return self._lines.get(name, b"").startswith(head)

    def get(self, key: str, stamp: str) -> Any:
        """The entry's data; None if there is none with this stamp."""
        name, head = _name_and_head(key, stamp)
        line = self._lines.get(name, b"")
        try:
            return json.loads(line[len(head) :].decode()) if line.startswith(head) else None
        except (ValueError, RecursionError):
            return None

    def put(self, key: str, stamp: str, make: Callable[[], object]) -> None:
        if self:
            name, head = _name_and_head(key, stamp)
            self._lines[name] = head + f"{_dump(make())}\n".encode()
            self._changed = True

    def save(self) -> None:
        """A cache that cannot be written only makes the next run slower, so that is no error."""
        if self._file is None or not self._changed:
            return
        lines = list(self._lines.values())
        content = b"".join([*lines, _checksum(self._file, lines)])
        with suppress(OSError):
            _make_folder(self._file.parent)
            write_atomically(self._file, content, durably=False)
            files = sorted(self._file.parent.glob(f"*{_SUFFIX}"), key=lambda f: -f.stat().st_mtime)
            for stale in files[_KEPT_FILES:]:
                stale.unlink()


def _name_and_head(key: str, stamp: str) -> tuple[bytes, bytes]:
    name = _dump(key)
    return name.encode(), f"{name}\t{stamp}\t".encode()


def _checksum(file: Path, lines: list[bytes]) -> bytes:
    content = sha256(file.name.encode())
    for line in lines:
        content.update(line)
    return content.hexdigest().encode()


def _load(file: Path) -> dict[bytes, bytes]:
    if file.stat().st_size > _MAX_BYTES:
        return {}
    with file.open("rb", buffering=2**16) as stream:
        *lines, checksum = stream
    if checksum != _checksum(file, lines):
        return {}
    return {line[: line.index(b"\t")]: line for line in lines}


def _make_folder(folder: Path) -> None:
    if not folder.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / ".gitignore").write_text("*\n")
