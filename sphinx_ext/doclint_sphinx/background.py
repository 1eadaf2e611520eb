"""The check in a process of its own, so that on a second core it costs a build next to no time."""

from __future__ import annotations

import gc
import os
import pickle
import signal
import subprocess
import sys
from contextlib import redirect_stdout, suppress
from dataclasses import replace
from typing import Any

from doclint.history.project import Project
from doclint.model.errors import DoclintError
from doclint.model.finding import Words

# Not `multiprocessing`, which would run the user's build script again where it cannot fork.
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class BackgroundCheck:
    def __init__(self, project: Project) -> None:
        self._project = project
        settings = project.settings
        spare_cores = min(max((os.cpu_count() or 1) - 1, 1), 8)
        self._outcome: Any = None
        """The report without its files and rules, or why there is none."""
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self._process.stdin
        with suppress(BrokenPipeError):  # `result` tells of a process that died.
            pickle.dump(replace(settings, jobs=settings.jobs or spare_cores), self._process.stdin)
            self._process.stdin.flush()

    def result(self) -> Any:
        """Wait for the report, which has no pairs. Raises `DoclintError`."""
        if self._outcome is None:
            data = self._process.communicate()[0]
            code = self._process.returncode
            died = Words(f"the check died with code {code}", f"检查进程以代码 {code} 终止")
            self._outcome = died if code else pickle.loads(data)
        if isinstance(self._outcome, Words):
            raise DoclintError(self._outcome)
        return replace(self._outcome, workspace=self._project.workspace, rules=self._project.rules)

    def cancel(self) -> None:
        if self._outcome is None:
            self._outcome = Words("the check was cancelled", "检查已取消")
            self._process.kill()
            self._process.communicate()


def serve() -> None:
    """The other end: settings come on standard input, and the result goes to standard output."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Sphinx answers Ctrl-C.
    gc.disable()  # A check makes millions of objects and next to no garbage.
    outcome: object
    try:
        with redirect_stdout(sys.stderr):
            report = Project(pickle.load(sys.stdin.buffer)).check()
        # The other end has its own of both, and they are costly to send.
        left_out: dict[str, Any] = {"workspace": None, "rules": ()}
        outcome = replace(report, **left_out)
    except DoclintError as error:
        outcome = error.words
    with suppress(BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as pipe:
        pickle.dump(outcome, pipe)
