"""The two ways a run goes wrong: it cannot be done at all, or one file cannot be read."""

import os
from collections.abc import Iterable
from difflib import get_close_matches


class DoclintError(Exception):
    """The run could not be done. The command line prints the message and exits 2."""


class InputError(Exception):
    """One file cannot be read. It becomes an `input` finding and the run goes on."""

    def __init__(self, path: str, line: int, reason: str, reason_zh: str) -> None:
        super().__init__(path, line, reason, reason_zh)
        self.path = path
        self.line = line
        self.reason = reason
        self.reason_zh = reason_zh

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.reason}"


def unknown_name(what: str, name: str, valid: Iterable[str]) -> str:
    """Say that `name` is no valid `what`, and offer the nearest name that is."""
    nearest = get_close_matches(name, sorted(valid), n=1, cutoff=0)
    hint = f"; did you mean {nearest[0]!r}?" if nearest else ""
    return f"unknown {what} {name!r}{hint}"


def debugging() -> bool:
    """Whether an unexpected exception should show its traceback instead of a message."""
    return bool(os.environ.get("DOCLINT_DEBUG"))
