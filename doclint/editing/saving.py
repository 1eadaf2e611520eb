"""Which files may be written, and writing them."""

from __future__ import annotations

import os
import stat
from pathlib import Path
from typing import NamedTuple

from doclint.files.access import Access, Forbidden
from doclint.files.atomic import write_atomically
from doclint.files.workspace import Workspace
from doclint.model.finding import Finding, Words
from doclint.model.text import File

_NOT_OURS = Words("it is part of a wheel or an installed package", "它属于 wheel 或已安装的包")
_READ_ONLY = Words("it is read-only", "文件为只读")
_CHANGED = Words("it has changed since it was read", "读取之后文件已被改动")


class FileChange(NamedTuple):
    file: File
    before: bytes
    after: bytes
    mended: tuple[Finding, ...] = ()


def location(workspace: Workspace, file: File) -> Path | None:
    """The real file, past any link, if it is the user's own."""
    name, path = file
    tree = workspace.tree(name)
    found = tree.location(path) if tree.is_editable(path) else None
    return found and found.resolve()


def is_foreign(workspace: Workspace, access: Access, file: File) -> Words | None:
    """Why a file is not doclint's to write, if it is not."""
    target = location(workspace, file)
    if target is None:
        return _NOT_OURS
    try:
        access.use_file(target)
    except Forbidden as error:
        return error.reason
    return None


def obstacle(workspace: Workspace, access: Access, file: File, *, writing: bool) -> Words | None:
    """Why a file must be left alone. A patch may still cover a read-only one."""
    target = location(workspace, file)
    if target is None:
        return _NOT_OURS
    if reason := writing and is_foreign(workspace, access, file):
        return reason
    try:
        # Renaming over a file ignores its mode, and so does everything that root does.
        is_writable = target.stat().st_mode & stat.S_IWUSR and os.access(target, os.W_OK)
    except FileNotFoundError:
        return _CHANGED
    return (
        None if not writing or (is_writable and os.access(target.parent, os.W_OK)) else _READ_ONLY
    )


def save(workspace: Workspace, access: Access, change: FileChange) -> Words | None:
    """Replace the file, or say why it is left alone. Raises `OSError`."""
    target = location(workspace, change.file)
    reason = obstacle(workspace, access, change.file, writing=True)
    if reason or target is None:
        return reason
    present = target.read_bytes()
    if present == change.before:
        write_atomically(target, change.after)
    elif present != change.after:  # It is, if the file has been saved through a link to it.
        return _CHANGED
    return None
