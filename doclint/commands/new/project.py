"""Finding an API for a new page, and the place for that page among the others."""

from __future__ import annotations

import posixpath
from collections import Counter
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from doclint.commands.new.page import write_page
from doclint.commands.new.sections import ApiToWrite
from doclint.config.dialect import dialect_of, fill
from doclint.engine.pairing import Pairer
from doclint.model.code import Region
from doclint.model.errors import DoclintError, InputError
from doclint.readers.docstrings.reader import read_docstring
from doclint.readers.pages.layout import layout_of
from doclint.readers.pages.naming import name_from_path
from doclint.readers.pages.reader import page_paths, read_page


class Scaffold:
    def __init__(self, pairer: Pairer) -> None:
        self._pairer = pairer
        self._preset = pairer.preset

    def text(self, name: str) -> str:
        """The new page of an API. Raises `DoclintError` if there is nothing to write it from."""
        try:
            api = self._api(name)
            return write_page(api, self._members(api), self._preset, self._twin_suffix(name))
        except InputError as error:
            raise DoclintError(f"cannot read {name}: {error}") from None

    def path(self, name: str) -> str:
        """Where the page belongs in the docs: beside most of its module's, if there are any."""
        dialect, layout = dialect_of(self._preset), layout_of(self._preset)
        module, usual = name.rpartition(".")[0], fill(dialect.folder, name)
        folders = Counter(
            posixpath.dirname(path)
            for path in self._pages
            if f".{name_from_path(path, '', layout).rpartition('.')[0]}".endswith(f".{module}")
        )
        folder = folders.most_common(1)[0][0] if folders and usual not in folders else usual
        top, _, below = folder.partition("/")
        root = self._pairer.workspace.docs.location("")
        if not folders and root and root.name == top and not (root / top).is_dir():
            folder = below  # The docs folder is the package's own.
        return posixpath.join(folder, fill(dialect.file, name + self._twin_suffix(name)))

    def existing_page(self, name: str) -> str | None:
        """The page that declares the API already, whatever its file is called."""
        workspace, short = self._pairer.workspace, name.rpartition(".")[2]
        for path in self._pages:
            with suppress(InputError):
                if short in workspace.text("docs", path):
                    page = read_page(workspace, path, self._preset)
                    if any(declaration.name == name for declaration in page.declarations):
                        return path
        return None

    def _twin_suffix(self, name: str) -> str:
        module, _, short = name.rpartition(".")
        twin = self._pairer.locate(f"{module}.{short.lower()}")
        clashes = short != short.lower() and twin.kind == "function"
        return layout_of(self._preset).twin_suffix if clashes else ""

    @cached_property
    def _pages(self) -> list[str]:
        return page_paths(self._pairer.workspace.docs, self._preset)

    def _api(self, name: str) -> ApiToWrite:
        target = self._pairer.locate(name)
        if target.status == "missing":
            nearest = self._pairer.index.nearest(name)
            hint = f"; did you mean {nearest}?" if nearest else ""
            raise DoclintError(f"the source has no API {name}{hint}")
        if target.status == "opaque":
            what = {"module": "a module", "attribute": "a value"}.get(target.kind or "")
            raise DoclintError(
                f"{name} is {what or 'native or generated'}: there is no signature to start from"
            )
        code = self._pairer.index.read(target)
        return ApiToWrite(name, code, read_docstring(code, self._preset))

    def _members(self, api: ApiToWrite) -> list[ApiToWrite]:
        """The documented methods and properties that a class itself defines, in its order."""
        if api.code.kind != "class":
            return []
        members = []
        for member in self._pairer.index.members(self._pairer.locate(api.name).name):
            target = self._pairer.locate(f"{api.name}.{member}")
            own = target.qualname == f"{api.code.qualname}.{member}"
            if own and target.status == "python" and target.kind != "class":
                found = self._api(f"{api.name}.{member}")
                members += [found] if _has_own_text(found, target.regions[0]) else []
        return sorted(members, key=lambda member: member.code.span)


def _has_own_text(member: ApiToWrite, lines: Region) -> bool:
    """An override without a docstring inherits its base's, which has a page of its own."""
    text = member.doc.span
    return text is not None and text.path == lines.path and lines.first <= text.line <= lines.last


def create(file: Path, text: str) -> None:
    """Write a file that must not exist yet, not even as a dangling link."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("xb") as stream:
            try:
                stream.write(text.encode("utf-8", "backslashreplace"))
                stream.flush()
            except BaseException:
                file.unlink()
                raise
    except OSError as error:
        taken = isinstance(error, FileExistsError) and Path(error.filename) == file
        cause = "it exists, and a page is never overwritten" if taken else error.strerror
        raise DoclintError(f"cannot write {file}: {cause}") from None
