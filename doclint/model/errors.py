"""The two ways a run goes wrong: it cannot be done at all, or one file cannot be read."""

from __future__ import annotations

import os
from collections.abc import Iterable
from difflib import get_close_matches

from doclint.model.finding import Language, Words


class Said(str):
    """An English message that carries its Chinese, for the places where programs get a string."""

    zh: str

    def __new__(cls, en: str, zh: str = "") -> Said:
        said = super().__new__(cls, en)
        said.zh = zh or getattr(en, "zh", str(en))
        return said

    def say(self, language: Language) -> str:
        return self.zh if language == "zh" else str(self)

    def at(self, place: object) -> Said:
        """This message after the file or key that it is about."""
        return Said(f"{place}: {self}", f"{place}: {self.zh}")


class DoclintError(Exception):
    """The run could not be done. The command line prints the message and exits 2."""

    def __init__(self, message: str = "", message_zh: str = "") -> None:
        self.said = Said(message, message_zh)
        super().__init__(self.said)


class InputError(Exception):
    """One file cannot be read. It becomes an `input` finding and the run goes on."""

    def __init__(self, path: str, line: int, reason: str, reason_zh: str) -> None:
        super().__init__(path, line, reason, reason_zh)
        self.path = path
        self.line = line
        self.reason = reason
        self.reason_zh = reason_zh

    def __str__(self) -> str:
        return str(self.said)

    @property
    def said(self) -> Said:
        return Said(self.reason, self.reason_zh).at(f"{self.path}:{self.line}")


def joined(messages: Iterable[str]) -> Said:
    """A line to each message."""
    said = [Said(message) for message in messages]
    return Said("\n".join(said), "\n".join(message.zh for message in said))


def unknown_name(what: Words, name: str, valid: Iterable[str]) -> Said:
    """Say that `name` is no valid `what`, and offer the nearest name that is."""
    en, zh = f"unknown {what.en} {name!r}", f"未知的{what.zh} {name!r}"
    for nearest in get_close_matches(name, sorted(valid), n=1, cutoff=0):
        en, zh = f"{en}; did you mean {nearest!r}?", f"{zh}；是否应为 {nearest!r}？"
    return Said(en, zh)


def debugging() -> bool:
    """Whether an unexpected exception should show its traceback instead of a message."""
    return bool(os.environ.get("DOCLINT_DEBUG"))
