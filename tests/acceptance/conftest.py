import json
from typing import NamedTuple

import pytest

from doclint.commands.main import main


class Done(NamedTuple):
    code: int
    out: bytes
    err: str

    def findings(self):
        return json.loads(self.out)["findings"]


@pytest.fixture
def cli(monkeypatch, capsysbinary):
    """Runs the command line in a folder, without the cost of a new process."""

    def run(folder, *arguments):
        monkeypatch.chdir(folder)
        speed = [] if arguments[0] == "init" else ["--no-cache", "-j1"]
        code = main([*map(str, arguments), *speed])
        out, err = capsysbinary.readouterr()
        return Done(code, out, err.decode())

    return run


@pytest.fixture
def faults(cli):
    """What `check` finds, of every severity, as (rule, API, place, side)."""

    def check(folder, *arguments):
        done = cli(folder, "check", "--format=json", "--min-severity=info", *arguments)
        assert done.code != 2, done.err
        return sorted((f["rule"], f["api"], f["where"], f["side"]) for f in done.findings())

    return check
