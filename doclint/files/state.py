"""Reading and writing the files that doclint keeps in a repository: the baseline and the record."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from doclint.files.access import Access
from doclint.files.atomic import write_atomically
from doclint.files.decoding import decode
from doclint.files.repositories import repository_of
from doclint.model.errors import DoclintError, InputError
from doclint.model.finding import Words

MAX_BYTES = 64 * 2**20
_SECONDS_TO_WAIT = 120


def state_error(what: Words, place: object, english: str, chinese: str) -> DoclintError:
    """`place` is the file, with a line if one is known."""
    return DoclintError(f"{what} {place}: {english}", f"{what.say('zh')} {place}：{chinese}")


def read_state(path: Path, what: Words) -> str:
    """Raises `DoclintError` for a file that cannot be read."""
    try:
        if path.stat().st_size > MAX_BYTES:
            limit = f"{MAX_BYTES // 2**20} MiB"
            raise state_error(what, path, f"over the limit of {limit}", f"超过了 {limit} 的上限")
        if not path.is_file():
            raise state_error(what, path, "it is not a regular file", "这不是普通文件")
        return decode(str(path), path.read_bytes()).text
    except OSError as error:
        raise state_error(what, path, f"{error.strerror}", f"{error.strerror}") from None
    except InputError as error:
        raise state_error(what, f"{path}:{error.line}", error.reason, error.reason_zh) from None


@contextmanager
def changing_state(path: Path, what: Words, access: Access) -> Iterator[None]:
    """Other runs wait meanwhile, so that none saves over what another has added."""
    from filelock import SoftFileLock

    access.write_own(path)
    real = path.resolve()
    lock = SoftFileLock(real.with_name(f".{real.name}.lock"), timeout=_SECONDS_TO_WAIT)
    with _writing(path, what):
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def write_state(path: Path, text: str, what: Words) -> None:
    with _writing(path, what):
        path.parent.mkdir(parents=True, exist_ok=True)
        # The escape of an undecodable file name's lone surrogate is valid JSON too.
        write_atomically(path, text.encode(errors="backslashreplace"))


def merge_by_union(path: Path, what: Words) -> None:
    """Have git keep both sides' lines of a file, in the place of a conflict."""
    attributes = path.with_name(".gitattributes")
    line = f"/{re.sub(r'[^-.0-9A-Za-z_]', '*', path.name)} merge=union\n".encode()
    if repository_of(path.parent.resolve()) and not attributes.is_symlink():
        with _writing(attributes, what):
            old = attributes.read_bytes() if attributes.exists() else b""
            if line.split()[0][1:] not in old:
                gap = b"\n" * (old[-1:] not in (b"", b"\n"))
                write_atomically(attributes, old + gap + line)


@contextmanager
def _writing(path: Path, what: Words) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        raise DoclintError(
            f"cannot write the {what} {path}: {cause}", f"无法写入{what.say('zh')} {path}：{cause}"
        ) from None
