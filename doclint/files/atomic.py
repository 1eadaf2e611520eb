"""Replacing a file so that no reader, and no interruption, ever meets half of it."""

import os
import shutil
from pathlib import Path


def write_atomically(path: Path, data: bytes) -> None:
    """Write beside the file, then rename. An existing file keeps its mode and its links' target."""
    target = path.resolve()
    scratch = target.with_name(f".doclint-{os.urandom(6).hex()}.tmp")
    try:
        with scratch.open("xb") as file:
            file.write(data)
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)
