"""Replacing a file so that no reader, and no interruption, ever meets half of it."""

import os
import shutil
from contextlib import suppress
from pathlib import Path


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


def _copy_owner(old: Path, new: Path) -> None:
    """Root in a container would otherwise take over the user's files."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            status = old.stat()
            os.chown(new, status.st_uid, status.st_gid)
