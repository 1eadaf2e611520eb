"""How long work tells of itself, without knowing of a terminal."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from doclint.model.finding import Words

Progress = Callable[[int, int], None]
"""Told how many are done, and of how many."""


class Listener(NamedTuple):
    """By default nobody listens."""

    tell: Callable[[Words], None] = lambda message: None
    note: Callable[[Words], None] = lambda message: None
    """For what went wrong without ending the work."""
    progress: Callable[[Words], AbstractContextManager[Progress | None]] = lambda _: nullcontext()
    """Given the name of what is counted."""


NOBODY = Listener()
PAGES = Words("pages", "个页面")
REQUESTS = Words("requests", "个请求")
