"""The results of a run of examples, for people and as JSON."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Sequence
from typing import get_args

from doclint.examples.runner import Result, Status
from doclint.terminal import Paint, printable

_COLOURS = {"passed": "green", "failed": "red", "timed out": "red", "skipped": "yellow"}


def describe(result: Result, paint: Paint) -> str:
    """A line for the example, and under it what went wrong."""
    line = f"{result.case.name}  {result.span.path}:{result.span.line}"
    if reasons := "; ".join(result.skip_reasons):
        line += f"  ({'partly skipped: ' if result.status == 'passed' else ''}{reasons})"
    details = [f"    {printable(detail)}" for detail in result.detail.splitlines()]
    status = paint(_COLOURS[result.status], f"{result.status:9}")
    return "\n".join([f"{status} {printable(line)}", *details, ""])


def summary(results: Sequence[Result]) -> str:
    counts = Counter(result.status for result in results)
    parts = [f"{counts[status]} {status}" for status in get_args(Status) if counts[status]]
    total = f"{len(results)} example{'' if len(results) == 1 else 's'}"
    return f"{total}: {', '.join(parts)}\n" if parts else f"{total}\n"


def as_json(results: Sequence[Result]) -> str:
    examples = [
        {
            "name": result.case.name,
            "status": result.status,
            "path": result.span.path,
            "line": result.span.line,
            "detail": result.detail,
            "skip_reasons": result.skip_reasons,
        }
        for result in results
    ]
    return json.dumps({"version": 1, "examples": examples}, ensure_ascii=False, indent=1) + "\n"
