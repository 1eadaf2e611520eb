"""Changes as a patch that `git apply` takes. It is made of the files' own bytes."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import diff_bytes, unified_diff
from itertools import islice
from pathlib import Path

from doclint.editing.saving import FileChange

_NEEDS_QUOTES = re.compile(rb'["\\\x00-\x1f\x7f]')


def patch_root(files: Iterable[Path]) -> Path:
    """The folder in which the patch applies.

    That is the current folder if it holds all the files; else the top of the repository that
    holds them; else, as with two repositories, the nearest folder above them all.
    """
    here = Path.cwd().resolve()
    common = Path(os.path.commonpath([file.parent for file in files] or [here]))
    if common.is_relative_to(here):
        return here
    return next((top for top in (common, *common.parents) if (top / ".git").exists()), common)


def patch(changes: Mapping[Path, FileChange], root: Path) -> bytes:
    """Plain headers, without `diff --git`, make git take the paths from the current folder."""
    return b"".join(
        line
        for file in sorted(changes)
        for line in _file_patch(file.relative_to(root).as_posix(), changes[file])
    )


def _file_patch(path: str, change: FileChange) -> Iterator[bytes]:
    yield b"--- %s\n+++ %s\n" % (_name(f"a/{path}"), _name(f"b/{path}"))
    # Like git, end lines at a line feed only.
    before, after = (io.BytesIO(data).readlines() for data in (change.before, change.after))
    for line in islice(diff_bytes(unified_diff, before, after), 2, None):
        yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"


def _name(path: str) -> bytes:
    name = os.fsencode(path)
    if _NEEDS_QUOTES.search(name):
        return b'"%s"' % _NEEDS_QUOTES.sub(lambda found: b"\\%03o" % found[0][0], name)
    return name + b"\t" if b" " in name else name
