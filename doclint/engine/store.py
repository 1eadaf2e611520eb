"""Results with what each rests on: in memory, over those of an SQLite file.

A result names its inputs and their stamps, and is believed only while those hold. So it does not
matter which run wrote a row, or when: rows of several states can stand side by side, and a row that
is lost or fails its checksum is made again.
"""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypeVar
from zlib import crc32

from msgspec import DecodeError, msgpack

T = TypeVar("T")

Stamps = dict[str, str]
"""From the key of each input to a digest of it."""

_SUFFIX = ".doclint-store"
_KEPT_STORES = 32
_KEPT_VERSIONS = 3
"""Of each result, in memory: an edit is often undone, and a revision is compared with today."""
_SECONDS_TO_WAIT = 5
_SCHEMA = """
CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, checksum INTEGER, data BLOB);
CREATE TABLE IF NOT EXISTS rests_on (
    file TEXT, stamp TEXT, page TEXT, checksum INTEGER, PRIMARY KEY (file, stamp, page)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS by_page ON rests_on (page);
"""

_encode = msgpack.Encoder(enc_hook=str).encode
_decoder: Callable[[Any], msgpack.Decoder[Any]] = cache(msgpack.Decoder)
_Row = tuple[str, Stamps, tuple[str, ...], tuple[str, ...], bytes]


def digest(*parts: object) -> str:
    return blake2b(ascii(parts).encode(), digest_size=12).hexdigest()


@dataclass(slots=True, eq=False)
class Result:
    stamp: str
    """Changes with the value, as far as other results depend on it."""
    inputs: Stamps
    about: tuple[str, ...] = ()
    """The files that decide an answer, or the names that a page declares."""
    formerly_about: tuple[str, ...] = ()
    """The same before the stamp last changed, such as the page that a lost label was on."""
    packed: bytes = b""
    unpacked: Any = None

    def value(self, shape: type[T]) -> T:
        if self.unpacked is None and self.packed:
            self.unpacked = _decoder(shape).decode(self.packed)
        value: T = self.unpacked
        return value

    def take(self, shape: type[T]) -> T:
        """For a large value, of which only the packed form is to stay in memory."""
        value = self.value(shape)
        if self.pack().packed:
            self.unpacked = None
        return value

    def pack(self) -> Result:
        """A value with the name of a file that is no UTF-8 stays unpacked, and is never saved."""
        if not self.packed:
            with suppress(UnicodeError):
                self.packed = _encode(self.unpacked)
        return self

    def __reduce__(self) -> tuple[type[Result], tuple[object, ...]]:
        head = self.stamp, self.inputs, self.about, self.formerly_about
        return Result, (*head, self.pack().packed, None if self.packed else self.unpacked)


class Store:
    """A file that cannot be read or written only makes a run slower, so that is no error."""

    def __init__(self, folder: Path | None = None, name: str = "") -> None:
        self._file = folder / f"{name}{_SUFFIX}" if folder else None
        self._connection: sqlite3.Connection | None = None
        self._versions: dict[str, list[Result]] = {}
        self._rows: dict[str, tuple[int, bytes]] | None = None
        self._index: dict[tuple[str, str], list[str]] | None = None

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_connection": None, "_rows": None, "_index": None}

    def versions(self, key: str) -> Iterator[Result]:
        """The results that may hold, the newest first."""
        yield from self._versions.get(key, ())
        if self._rows is not None:
            rows = [self._rows[key]] if key in self._rows else []
        else:
            rows = self._query("SELECT checksum, data FROM results WHERE key = ?", key)
        for checksum, data in rows:
            with suppress(DecodeError, TypeError):
                if checksum == _checksum(key, data):
                    yield Result(*_decoder(_Row).decode(data))

    def remember(self, key: str, result: Result) -> None:
        versions = self._versions.get(key, ())
        if not versions or versions[0] is not result:
            others = [it for it in versions if it is not result]
            self._versions[key] = [result, *others[: _KEPT_VERSIONS - 1]]

    def forget(self) -> None:
        """Free the memory of what the file has too, and of what has lost its use."""
        if self._file and self._file.exists():
            self._versions.clear()

    @contextmanager
    def loaded(self) -> Iterator[None]:
        """For a run that looks at most rows, it is quicker to read them all at once."""
        query = "SELECT key, checksum, data FROM results"
        self._rows = {key: (checksum, data) for key, checksum, data in self._query(query)}
        try:
            yield
        finally:
            self._rows = None

    def pages_resting_on(self, file: str) -> list[str]:
        """On any state of a file. Those that a damaged index has lost go unnoticed."""
        return [page for (page,) in self._query("SELECT page FROM rests_on WHERE file = ?", file)]

    def pages_by_file(self) -> dict[tuple[str, str], list[str]]:
        """For each file with its stamp, the pages that rest on it. Damaged pages are left out.

        What other runs add meanwhile is not read again: an older index holds by its stamps too.
        """
        if self._index is None:
            self._index = self._read_index()
        return self._index

    def _read_index(self) -> dict[tuple[str, str], list[str]]:
        edges: dict[tuple[str, int], list[tuple[str, str]]] = {}
        for file, stamp, page, checksum in self._query("SELECT * FROM rests_on"):
            edges.setdefault((page, checksum), []).append((file, stamp))
        pages: dict[tuple[str, str], list[str]] = {}
        for (page, checksum), stamps in edges.items():
            for stamp in stamps if checksum == _edges_checksum(page, stamps) else ():
                pages.setdefault(stamp, []).append(page)
        return pages

    def save(self, results: Mapping[str, Result], rests_on: Mapping[str, Stamps]) -> None:
        """`rests_on` has, for some pages, every file that their findings rest on."""
        if self._file is None or not (results or rests_on):
            return
        if rests_on:
            self._index = None
        with self._mending():
            is_new = not self._file.exists()
            _make_folder(self._file.parent)
            with self._open() as connection:
                rows = _rows(results)
                connection.executemany("INSERT OR REPLACE INTO results VALUES (?, ?, ?)", rows)
                pages = [(page,) for page in rests_on if _is_text([page, *rests_on[page]])]
                connection.executemany("DELETE FROM rests_on WHERE page = ?", pages)
                for (page,) in pages:
                    checksum = _edges_checksum(page, rests_on[page].items())
                    edges = ((*it, page, checksum) for it in rests_on[page].items())
                    connection.executemany("INSERT INTO rests_on VALUES (?, ?, ?, ?)", edges)
            if is_new:
                _remove_old_stores(self._file.parent)

    def close(self) -> None:
        """A connection must not cross a fork. The next use opens another."""
        if self._connection:
            self._connection.close()
            self._connection = None

    def _query(self, query: str, *values: str) -> list[Any]:
        with self._mending(), suppress(UnicodeError):
            if self._file and (self._connection or self._file.exists()):
                return self._open().execute(query, values).fetchall()
        return []

    def _open(self) -> sqlite3.Connection:
        if self._connection is None:
            assert self._file is not None
            # The cache may be in a checkout, and a link there can lead anywhere.
            if self._file.is_symlink():
                raise OSError
            self._connection = sqlite3.connect(
                self._file, _SECONDS_TO_WAIT, check_same_thread=False
            )
            self._connection.executescript(f"PRAGMA page_size = 16384; {_SCHEMA}")
        return self._connection

    @contextmanager
    def _mending(self) -> Iterator[None]:
        """A damaged file makes way for a new one. One that is locked or read-only is let be."""
        try:
            yield
        except (sqlite3.Error, OSError, UnicodeError, MemoryError) as error:
            self.close()
            if self._file and not isinstance(error, OSError) and not _is_unavailable(error):
                with suppress(OSError):
                    self._file.unlink()
            else:
                self._file = None


def _is_unavailable(error: BaseException) -> bool:
    return any(word in str(error) for word in ("locked", "readonly", "unable to open", "full"))


def _checksum(key: str, data: bytes) -> int:
    return crc32(data, crc32(key.encode()))


def _edges_checksum(page: str, stamps: Iterable[tuple[str, str]]) -> int:
    return sum(crc32(f"{page} {file} {stamp}".encode()) for file, stamp in stamps)


def _rows(results: Mapping[str, Result]) -> Iterator[tuple[str, int, bytes]]:
    for key, it in results.items():
        with suppress(UnicodeError):
            if it.pack().packed:
                data = _encode((it.stamp, it.inputs, it.about, it.formerly_about, it.packed))
                yield key, _checksum(key, data), data


def _is_text(names: Collection[str]) -> bool:
    joined = "".join(names)
    return joined.encode(errors="ignore").decode() == joined


def _make_folder(folder: Path) -> None:
    if not folder.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / ".gitignore").write_text("*\n")


def _remove_old_stores(folder: Path) -> None:
    files = sorted(folder.glob(f"*{_SUFFIX}"), key=lambda file: -file.lstat().st_mtime)
    for file in files[_KEPT_STORES:]:
        file.unlink(missing_ok=True)
