"""The check in a process of its own, so that on a second core it costs a build next to no time."""

from __future__ import annotations

import os
import pickle
import signal
import subprocess
import sys
from contextlib import redirect_stdout, suppress
from dataclasses import replace

from doclint.commands.main import collect_seldom
from doclint.config.settings import Settings
from doclint.files.workspace import Workspace
from doclint.model.errors import DoclintError
from doclint.model.text import TREES
from doclint_sphinx.checking import Checked, check

# Not `multiprocessing`, which would run the user's build script again where it cannot fork.
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class BackgroundCheck:
    def __init__(self, settings: Settings) -> None:
        spare_cores = min(max((os.cpu_count() or 1) - 1, 1), 8)
        self._outcome: Checked | str | None = None
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self._process.stdin
        with suppress(BrokenPipeError):  # `result` tells of a process that died.
            pickle.dump(replace(settings, jobs=settings.jobs or spare_cores), self._process.stdin)
            self._process.stdin.flush()

    def result(self) -> Checked:
        """Wait for it. The report has neither pairs nor rules. Raises `DoclintError`."""
        if self._outcome is None:
            data = self._process.communicate()[0]
            code = self._process.returncode
            self._outcome = f"the check died with code {code}" if code else pickle.loads(data)
        if isinstance(self._outcome, Checked):
            return self._outcome
        raise DoclintError(self._outcome)

    def cancel(self) -> None:
        if self._outcome is None:
            self._outcome = "the check was cancelled"
            self._process.kill()
            self._process.communicate()


def serve() -> None:
    """The other end: settings come on standard input, and the result goes to standard output."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Sphinx answers Ctrl-C.
    collect_seldom()
    outcome: Checked | str
    try:
        with redirect_stdout(sys.stderr):
            settings, report = check(pickle.load(sys.stdin.buffer), keep_pairs=False)
        unread = Workspace(*map(report.workspace.tree, TREES))
        outcome = Checked(settings, replace(report, workspace=unread, rules=()))
    except DoclintError as error:
        outcome = str(error)
    with suppress(BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as pipe:
        pickle.dump(outcome, pipe)
