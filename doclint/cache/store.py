"""The cache file: a checksum, then one line of JSON to an entry.

An entry has a key, and a stamp that says what content it was made from. A file that fails its
checksum counts as empty. It is only ever replaced whole, so of two runs at a time the later one
wins and neither can read a mixture.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from doclint.files.atomic import write_atomically

_SUFFIX = ".doclint-cache"
_KEPT_FILES = 32
_MAX_BYTES = 2**30


def digest(*parts: object) -> str:
    """A stamp for JSON-ready data."""
    return sha256(json.dumps(parts, default=str).encode()).hexdigest()[:32]


class Store:
    """With no folder it keeps nothing."""

    def __init__(self, folder: Path | None = None, name: str = "") -> None:
        self._file = folder / f"{name}{_SUFFIX}" if folder else None
        self._entries = _load(self._file) if self._file else {}
        self._changed = False
        self.is_warm = bool(self._entries)

    def __bool__(self) -> bool:
        return self._file is not None

    def has(self, key: str, stamp: str) -> bool:
        entry = self._entries.get(_encode(key))
        return entry is not None and entry[0] == stamp.encode()

    def get(self, key: str, stamp: str) -> Any:
        """The entry's data; None if there is none with this stamp."""
        if self.has(key, stamp):
            with suppress(ValueError, RecursionError):
                return json.loads(self._entries[_encode(key)][1])
        return None

    def put(self, key: str, stamp: str, make: Callable[[], object]) -> None:
        if self:
            self._entries[_encode(key)] = stamp.encode(), _encode(make())
            self._changed = True

    def save(self) -> None:
        """A cache that cannot be written only makes the next run slower, so that is no error."""
        if self._file is None or not self._changed:
            return
        body = b"\n".join(b"\t".join((key, *entry)) for key, entry in self._entries.items())
        with suppress(OSError):
            _make_folder(self._file.parent)
            write_atomically(self._file, _checksum(self._file, body) + b"\n" + body)
            files = sorted(self._file.parent.glob(f"*{_SUFFIX}"), key=lambda f: -f.stat().st_mtime)
            for stale in files[_KEPT_FILES:]:
                stale.unlink()


def _encode(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":"), check_circular=False).encode()


def _checksum(file: Path, body: bytes) -> bytes:
    return sha256(file.name.encode() + body).hexdigest().encode()


def _load(file: Path) -> dict[bytes, tuple[bytes, bytes]]:
    with suppress(OSError, ValueError):
        if file.is_file() and file.stat().st_size <= _MAX_BYTES:
            checksum, _, body = file.read_bytes().partition(b"\n")
            if checksum == _checksum(file, body):
                rows = (line.split(b"\t", 2) for line in body.split(b"\n"))
                return {key: (stamp, data) for key, stamp, data in rows}
    return {}


def _make_folder(folder: Path) -> None:
    if not folder.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / ".gitignore").write_text("*\n")
