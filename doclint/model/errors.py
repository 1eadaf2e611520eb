"""The two ways a run goes wrong: it cannot be done at all, or one file cannot be read."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from doclint.model.finding import Words


class DoclintError(Exception):
    """The run could not be done. The command line prints the message and exits 2."""

    def __init__(self, message: Words | str = "", message_zh: str = "") -> None:
        self.words = Words(message, message_zh or message) if isinstance(message, str) else message
        super().__init__(self.words.en)


class InputError(Exception):
    """One file cannot be read. It becomes an `input` finding and the run goes on."""

    is_absence = False

    def __init__(self, path: str, line: int, reason: str, reason_zh: str) -> None:
        super().__init__(path, line, reason, reason_zh)
        self.path = path
        self.line = line
        self.reason = reason
        self.reason_zh = reason_zh

    def __str__(self) -> str:
        return str(self.words)

    @property
    def words(self) -> Words:
        return Words(self.reason, self.reason_zh).at(f"{self.path}:{self.line}")


def joined(messages: Sequence[Words]) -> Words:
    """A line to each message."""
    return Words("\n".join(it.en for it in messages), "\n".join(it.zh for it in messages))


def unknown_name(what: Words, name: str, valid: Iterable[str]) -> Words:
    """Say that `name` is no valid `what`, and offer the nearest name that is."""
    en, zh = f"unknown {what.en} {name!r}", f"未知的{what.zh} {name!r}"
    for nearest in get_close_matches(name, sorted(valid), n=1, cutoff=0):
        en, zh = f"{en}; did you mean {nearest!r}?", f"{zh}；是否应为 {nearest!r}？"
    return Words(en, zh)


def debugging() -> bool:
    """Whether an unexpected exception should show its traceback instead of a message."""
    return bool(os.environ.get("DOCLINT_DEBUG"))
