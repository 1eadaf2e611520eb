"""The changed text, cut down to what a reader needs to see."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from doclint.compare.changes.words import common_start
from doclint.history.diff.model import ApiDiff, Change

Replacement = tuple[str, str, str]
"""A language, some words, and the words that took their place."""

_CONTEXT = 32
"""Characters kept on each side of what changed in a sentence."""
_MAX_LINES = 6
_MAX_WIDTH = 240
_MIN_REPEATS = 5
"""An edit that this many APIs share is shown once."""


def whole_lines(old: str | None, new: str | None) -> list[str]:
    return [f"{mark} {line}" for mark, text in (("-", old), ("+", new)) for line in _lines(text)]


def short_lines(old: str | None, new: str | None, *, is_code: bool = False) -> list[str]:
    gone, come = _lines(old), _lines(new)
    if not is_code and len(gone) == len(come):
        gone, come = map(list, zip(*map(_around_change, gone, come), strict=True))
    elif not is_code and not (gone and come):
        gone, come = ([" ".join(lines)] if lines else [] for lines in (gone, come))
    return [*_cut("-", gone), *_cut("+", come)]


def _lines(text: str | None) -> list[str]:
    return text.split("\n") if text else []


def _cut(mark: str, lines: Sequence[str]) -> Iterator[str]:
    shown = lines if len(lines) <= _MAX_LINES + 1 else [*lines[:_MAX_LINES], "…"]
    for line in shown:
        end = _word_start(line, _MAX_WIDTH)
        yield f"{mark} {line}" if len(line) <= _MAX_WIDTH + _CONTEXT else f"{mark} {line[:end]}…"


def _around_change(old: str, new: str) -> tuple[str, str]:
    """Two sentences without the long stretches at their ends in which they agree."""
    head = common_start(old, new)
    tail = common_start(old[head:][::-1], new[head:][::-1])
    start = _word_start(old, head - _CONTEXT) if head > 1.5 * _CONTEXT else 0
    end = _word_start(old[::-1], tail - _CONTEXT) if tail > 1.5 * _CONTEXT else 0
    was, now = ("…" * bool(start) + s[start : len(s) - end] + "…" * bool(end) for s in (old, new))
    return was, now


def _word_start(text: str, position: int) -> int:
    return text.rfind(" ", max(0, position - 12), position) + 1 or position


def replacement(change: Change) -> Replacement:
    was, now = (change.old or "").split(), (change.new or "").split()
    head = common_start(was, now)
    tail = common_start(was[head:][::-1], now[head:][::-1])
    # Words that were only put in, or only taken out, mean little without their neighbours.
    if head + tail in (len(was), len(now)):
        head, tail = max(0, head - 1), max(0, tail - 1)
    gone, come = (" ".join(words[head : len(words) - tail]) for words in (was, now))
    return change.aspect, gone, come


def repeated_edits(apis: Sequence[ApiDiff]) -> dict[Replacement, list[str]]:
    """The edits that were made all over the docs, each with its APIs, the commonest first."""
    names: dict[Replacement, dict[str, None]] = defaultdict(dict)
    for api in apis:
        for change in api.changes:
            if change.is_text and not change.minor:
                names[replacement(change)][api.name] = None
    common = sorted(names.items(), key=lambda item: (-len(item[1]), item[0]))
    return {edit: list(found) for edit, found in common if len(found) >= _MIN_REPEATS}
