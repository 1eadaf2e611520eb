"""How the engine gets its Chinese, wherever a library keeps it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from doclint.files.workspace import Workspace
from doclint.model.code import Definition
from doclint.model.doc import Doc
from doclint.model.finding import Words
from doclint.model.page import Declaration, FileForm, Page


class ApiTexts(NamedTuple):
    """One API's documentation in both languages."""

    en: Doc
    zh: Doc
    counterparts: tuple[tuple[Doc, Doc], ...] = ()
    """Where the format says what translates what: the English and the Chinese of each piece.

    They hold the very sentences of `en` and `zh`, each once. No link leads from one piece into
    another. With none given, the two texts are aligned as wholes.
    """


class Reader(Protocol):
    """One way to keep Chinese. It is made from a preset, and holds nothing of any file.

    To the engine, every file that a reader claims is a page, in either tree.
    """

    @property
    def form(self) -> FileForm: ...

    @property
    def needs_source(self) -> bool:
        """False if its files hold the English too, and so can be checked by themselves."""

    def claims(self, path: str) -> bool:
        """Whether it reads this file of either tree. The first reader that claims a file has it."""

    def read(self, workspace: Workspace, path: str) -> Page:
        """The APIs that a file documents. Raises `InputError`.

        The result is cached, so any other file that was consulted must be in `Page.includes`.
        """

    def texts(self, declaration: Declaration, code: Definition | None) -> ApiTexts:
        """The texts of one of its declarations, given the definition if the source has one."""

    def notices(self, workspace: Workspace) -> Iterable[Words]:
        """Which files that seem to hold Chinese it leaves unread, and why. Every run asks."""
