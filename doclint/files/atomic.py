"""Replacing a file so that no reader, and no interruption, ever meets half of it."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

_MAX_LINKS = 8


def write_atomically(path: Path, data: bytes, *, durably: bool = True) -> None:
    """Write beside the file, then rename. A file keeps its mode, and a link its target.

    Without `durably` it does not wait for the disk, so a power cut can still damage the file.
    """
    target = path.resolve()
    scratch = target.with_name(f".doclint-{os.urandom(6).hex()}.tmp")
    try:
        with scratch.open("xb") as file:
            file.write(data)
            if durably:
                file.flush()
                os.fsync(file.fileno())
        if target.exists():
            _copy_owner(target, scratch)
            shutil.copymode(target, scratch)
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


def create_file(path: Path, data: bytes) -> None:
    """Write a file that must not exist yet, not even as a dangling link. A failure leaves none."""
    with path.open("xb", buffering=0) as file:
        try:
            while data:
                data = data[file.write(data) :]
        except BaseException:
            path.unlink()
            raise


def is_stream(path: Path) -> bool:
    """Whether a path stands for something that is open already, and so can only be appended to.

    `/dev/stdout` leads to a regular file when the shell has redirected the output.
    """
    for _ in range(_MAX_LINKS):
        folder = path.parent.resolve()
        if folder.name == "fd" and folder.parts[1] in ("dev", "proc"):
            return True
        if not path.is_symlink():
            break
        path = folder / path.readlink()
    return path.exists() and not path.is_file()


def _copy_owner(old: Path, new: Path) -> None:
    """Root in a container would otherwise take over the user's files."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            status = old.stat()
            os.chown(new, status.st_uid, status.st_gid)
