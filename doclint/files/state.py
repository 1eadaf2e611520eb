"""Reading and writing the files that doclint keeps in a repository: the baseline and the record."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from doclint.files.access import Access
from doclint.files.atomic import write_atomically
from doclint.files.decoding import decode
from doclint.model.errors import DoclintError, InputError
from doclint.model.finding import Words

MAX_BYTES = 64 * 2**20
_SECONDS_TO_WAIT = 120
_CONFLICT = re.compile(r"^(?:<{7}|>{7}) ", re.MULTILINE)


def state_error(what: Words, place: object, english: str, chinese: str) -> DoclintError:
    """`place` is the file, with a line if one is known."""
    return DoclintError(f"{what} {place}: {english}", f"{what.say('zh')} {place}：{chinese}")


def read_state(path: Path, what: Words) -> str:
    """Raises `DoclintError` for a file that cannot be read or holds a merge conflict."""
    try:
        if path.stat().st_size > MAX_BYTES:
            limit = f"{MAX_BYTES // 2**20} MiB"
            raise state_error(what, path, f"over the limit of {limit}", f"超过了 {limit} 的上限")
        if not path.is_file():
            raise state_error(what, path, "it is not a regular file", "这不是普通文件")
        text = decode(str(path), path.read_bytes()).text
    except OSError as error:
        raise state_error(what, path, f"{error.strerror}", f"{error.strerror}") from None
    except InputError as error:
        raise state_error(what, f"{path}:{error.line}", error.reason, error.reason_zh) from None
    if "<<<<<<< " in text and (conflict := _CONFLICT.search(text)):
        line = text.count("\n", 0, conflict.start()) + 1
        problem = "it holds an unresolved merge conflict", "其中有未解决的合并冲突"
        raise state_error(what, f"{path}:{line}", *problem)
    return text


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


@contextmanager
def _writing(path: Path, what: Words) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        raise DoclintError(
            f"cannot write the {what} {path}: {cause}", f"无法写入{what.say('zh')} {path}：{cause}"
        ) from None
