"""The results of a run of examples, for people and as JSON."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Sequence

from doclint.commands.examples.runner import ExampleResult
from doclint.model.finding import Language, Words
from doclint.reports.terminal import Paint, pad, printable

_COLOURS = {"passed": "green", "failed": "red", "timed out": "red", "skipped": "yellow"}
_STATUSES = {
    "passed": Words("passed", "通过"),
    "failed": Words("failed", "失败"),
    "timed out": Words("timed out", "超时"),
    "skipped": Words("skipped", "跳过"),
}
_PARTLY = Words("partly skipped: ", "部分跳过：")


def describe(result: ExampleResult, paint: Paint, lang: Language) -> str:
    """A line for the example, and under it what went wrong."""
    line = f"{result.case.name}  {result.span.path}:{result.span.line}"
    if reasons := "; ".join(result.skip_reasons):
        line += f"  ({_PARTLY.say(lang) if result.status == 'passed' else ''}{reasons})"
    details = [f"    {printable(detail)}" for detail in result.detail.splitlines()]
    status = paint(_COLOURS[result.status], pad(_STATUSES[result.status].say(lang), 9))
    return "\n".join([f"{status} {printable(line)}", *details, ""])


def summary(results: Sequence[ExampleResult], lang: Language) -> str:
    counts: Counter[str] = Counter(result.status for result in results)
    met = [(counts[status], name) for status, name in _STATUSES.items() if counts[status]]
    if lang == "zh":
        total, parts = f"{len(results)} 个示例：", "，".join(f"{n} 个{name.zh}" for n, name in met)
    else:
        total = f"{len(results)} example{'' if len(results) == 1 else 's'}: "
        parts = ", ".join(f"{n} {name.en}" for n, name in met)
    return (total + parts).rstrip("：: ") + "\n"


def as_json(results: Sequence[ExampleResult]) -> str:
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
