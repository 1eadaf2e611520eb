"""The cache file: one line of JSON to an entry, then a checksum.

An entry has a key, and a stamp that says what content it was made from. A file that fails its
checksum counts as empty. It is only ever replaced whole, so of two runs at a time the later one
wins and neither can read a mixture.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

from doclint.files.atomic import write_atomically

T = TypeVar("T")

_SUFFIX = ".doclint-cache"
_KEPT_FILES = 32
_MAX_BYTES = 2**30
_decode = json.JSONDecoder().raw_decode
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def _dump(value: object) -> bytes:
    """A path that is no UTF-8 holds lone surrogates."""
    return _encode(value).encode("utf-8", "surrogatepass")


def _load_line(data: bytes) -> Any:
    return _decode(data.decode("utf-8", "surrogatepass"))[0]


def digest(*parts: object) -> str:
    """A stamp for JSON-ready data."""
    return text_digest(json.dumps(parts, default=str))


def text_digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:32]


def _unchanged(value: Any) -> Any:
    return value


class Store:
    """Entries in memory, over those of a cache file if there is a folder for one."""

    def __init__(self, folder: Path | None = None, name: str = "") -> None:
        self._file = folder / f"{name}{_SUFFIX}" if folder else None
        self._values: dict[str, tuple[str, Any]] = {}
        """The stamp and value of each entry that has been used."""
        self._unsaved: dict[str, Callable[[Any], object]] = {}
        """How to encode each entry that the file lacks."""
        self._is_thinned = False

    def __getstate__(self) -> dict[str, object]:
        """A worker that is not forked reads the file for itself."""
        return {"_file": self._file, "_values": {}, "_unsaved": {}, "_is_thinned": False}

    def branch(self) -> Store:
        """A store that starts with these entries, and is never saved."""
        branch = Store()
        branch._lines, branch._values = self._lines, dict(self._values)
        return branch

    @property
    def is_warm(self) -> bool:
        """Whether an earlier run has left a file, which is yet to be read and may be damaged."""
        with suppress(OSError):
            return not self._values and self._file is not None and self._file.is_file()
        return False

    @cached_property
    def _lines(self) -> dict[bytes, bytes]:
        """Each entry's line, `key<tab>stamp<tab>data`, by its key."""
        with suppress(OSError, ValueError):
            if self._file and self._file.is_file():
                return _load(self._file)
        return {}

    def stamp(self, key: str) -> str:
        """That of the entry, whatever content it was made from; empty if there is none."""
        if key in self._values:
            return self._values[key][0]
        line = self._lines.get(_dump(key), b"\t")
        return line.split(b"\t", 2)[1].decode()

    def get(self, key: str, stamp: str, decode: Callable[[Any], T] = _unchanged) -> T | None:
        """The entry's value; None if there is none with this stamp."""
        known = self._values.get(key)
        if known is None or known[0] != stamp:
            name, head = _name_and_head(key, stamp)
            line = self._lines.get(name, b"")
            if not line.startswith(head):
                return None
            try:
                known = self._values[key] = stamp, decode(_load_line(line[len(head) :]))
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
                return None
            self._unsaved.pop(key, None)
        value: T = known[1]
        return value

    def put(
        self, key: str, stamp: str, value: T, encode: Callable[[T], object] = _unchanged
    ) -> None:
        self._values[key] = stamp, value
        self._unsaved[key] = encode

    def remember(self, key: str, stamp: str, value: object) -> None:
        """Like `put`, for this process alone."""
        self._values[key] = stamp, value

    def drop_used_lines(self) -> None:
        """Free the memory of the lines that have been decoded. `save` reads them again."""
        if not self._is_thinned:
            used = set(map(_dump, self._values))
            self._lines = {name: line for name, line in self._lines.items() if name not in used}
            self._is_thinned = True

    def save(self) -> None:
        """A cache that cannot be written only makes the next run slower, so that is no error."""
        if self._file is None or not self._unsaved or self._file.is_symlink():
            return
        if self._is_thinned:
            del self._lines
            self._is_thinned = False
        for key, encode in self._unsaved.items():
            stamp, value = self._values[key]
            name, head = _name_and_head(key, stamp)
            self._lines[name] = b"%b%b\n" % (head, _dump(encode(value)))
        self._unsaved.clear()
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
    return name, b"%b\t%b\t" % (name, stamp.encode())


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
