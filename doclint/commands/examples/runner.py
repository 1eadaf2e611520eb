"""Running examples, each in its own process and scratch folder. This executes the user's code."""

from __future__ import annotations

import json
import os
import re
import shutil
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, NamedTuple

from doclint.commands.examples.collection import ExampleCase
from doclint.commands.examples.processes import Processes
from doclint.model.errors import DoclintError
from doclint.model.finding import Language, Words
from doclint.model.preset import Preset
from doclint.model.text import Span

_CHILD = Path(__file__).with_name("child.py")
_PROBE_SECONDS = 60
_LOG_TAIL_BYTES = 2000
_LONGEST_DETAIL = 4000
_REQUIRES = Words("requires {}", "需要 {}")
_MARKED = Words("marked +SKIP", "标有 +SKIP")
_NO_CODE = Words("it holds no code", "其中没有代码")
_TOO_SLOW = Words("still running after {:g} s", "{:g} 秒后仍在运行")
_ENDED = Words("the interpreter ended with status {}", "解释器以状态 {} 退出")

Status = Literal["passed", "failed", "timed out", "skipped"]


@dataclass(frozen=True)
class _ExamplesTable:
    time_limit: float
    module_names: bool
    setup: str
    options: tuple[str, ...]
    ignored_output: tuple[str, ...]
    tolerance: float
    decimals: int
    environment: dict[str, str]


class ExampleResult(NamedTuple):
    case: ExampleCase
    status: Status
    span: Span
    """The line that failed, or else the start of the example."""
    detail: str = ""
    skip_reasons: tuple[str, ...] = ()
    """Why it was skipped or, if it passed, why a part of it was."""


class _NoAnswerError(Exception):
    def __init__(self, status: Status, detail: str) -> None:
        super().__init__(detail)
        self.status: Status = status


class Runner:
    def __init__(
        self,
        python: str,
        preset: Preset,
        roots: Sequence[Path],
        *,
        prefer_source: bool = False,
        time_limit: float | None = None,
        lang: Language = "en",
    ) -> None:
        executable, xdoctest = shutil.which(python), find_spec("xdoctest")
        if executable is None:
            raise DoclintError(
                f"the interpreter {python} does not exist or cannot be run",
                f"解释器 {python} 不存在或无法运行",
            )
        if xdoctest is None:
            raise DoclintError(
                "running examples needs xdoctest: pip install xdoctest",
                "运行示例需要 xdoctest：pip install xdoctest",
            )
        # Not resolved: the interpreter of a virtual environment is a link that must stay one.
        self.python = str(Path(executable).absolute())
        self._table = preset.derive(_checked_table)
        self._time_limit = time_limit or self._table.time_limit
        self._lang = lang
        self._processes = Processes()
        self._common = {
            "roots": [str(root) for root in roots],
            "prefer_source": prefer_source,
            "xdoctest": xdoctest.origin,
        }

    def locate(self, packages: Sequence[str]) -> dict[str, str]:
        """Where the interpreter would import each package from. It also proves that it works."""
        try:
            places = self._ask({"packages": packages}, _PROBE_SECONDS)
        except _NoAnswerError as error:
            raise DoclintError(
                f"{self.python} cannot run examples: {error}",
                f"{self.python} 无法运行示例：{error}",
            ) from None
        for package, place in places.items():
            if not place:
                raise DoclintError(
                    f"{self.python} cannot import {package}", f"{self.python} 无法导入 {package}"
                )
        return places

    def run(
        self, cases: Sequence[ExampleCase], jobs: int = 0
    ) -> Generator[ExampleResult, None, None]:
        """The results in the order of the cases, except that those which run alone come last."""
        with ThreadPoolExecutor(jobs or os.cpu_count() or 1) as pool:
            try:
                yield from pool.map(self._run, [case for case in cases if not case.script.alone])
                yield from map(self._run, [case for case in cases if case.script.alone])
            except BaseException:
                self._processes.stop()
                raise

    def _run(self, case: ExampleCase) -> ExampleResult:
        table, start = self._table, case.snippet.line_span(1)
        request = {
            "source": "\n".join(case.script.lines),
            "module": case.module if table.module_names else None,
            "setup": table.setup,
            "options": table.options,
            "ignored": table.ignored_output,
            "tolerance": table.tolerance,
            "decimals": table.decimals,
            "environment": table.environment,
        }
        try:
            answer = self._ask(request, max(self._time_limit, case.script.time_limit))
        except _NoAnswerError as error:
            return ExampleResult(case, error.status, start, str(error))
        if answer["status"] == "failed":
            detail = answer["detail"][:_LONGEST_DETAIL]
            return ExampleResult(case, "failed", case.snippet.line_span(answer["line"]), detail)
        reasons = [_REQUIRES.say(self._lang).format(need) for need in answer["unmet"]]
        reasons += [reason or _MARKED.say(self._lang) for reason in case.script.skip_reasons]
        if not answer["skips"]:
            reasons = [_NO_CODE.say(self._lang)] if answer["status"] == "skipped" else []
        return ExampleResult(
            case, answer["status"], start, skip_reasons=tuple(dict.fromkeys(reasons))
        )

    def _ask(self, request: dict[str, Any], seconds: float) -> dict[str, Any]:
        with TemporaryDirectory(prefix="doclint-", ignore_cleanup_errors=True) as scratch:
            question, answer, log, folder = (
                Path(scratch, name) for name in ("request.json", "answer.json", "log", "work")
            )
            folder.mkdir()
            question.write_text(json.dumps({**self._common, **request}), "utf-8")
            command = [self.python, str(_CHILD), str(question), str(answer)]
            status = self._processes.run(command, folder, log, seconds)
            if status is None:
                raise _NoAnswerError("timed out", _TOO_SLOW.say(self._lang).format(seconds))
            if status or not answer.exists():
                ending = f"{_ENDED.say(self._lang).format(status)}\n{_tail(log)}"
                raise _NoAnswerError("failed", ending.rstrip())
            result: dict[str, Any] = json.loads(answer.read_text("utf-8"))
            return result


def _checked_table(preset: Preset) -> _ExamplesTable:
    table = preset.table("examples", _ExamplesTable)
    for pattern in table.ignored_output:
        re.compile(pattern)
    return table


def _tail(log: Path) -> str:
    with log.open("rb") as file:
        file.seek(max(0, log.stat().st_size - _LOG_TAIL_BYTES))
        return file.read().decode("utf-8", "replace")
