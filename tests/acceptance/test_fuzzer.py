"""A few cases of the long fuzz run, which also keeps that command in working order."""

import subprocess
import sys

from projects import EXAMPLES

FUZZER = EXAMPLES.parent / "benchmarks" / "fuzz.py"


def test_the_first_cases_pass(tmp_path):
    cases = [f"--case={number}" for number in range(10)]
    command = [sys.executable, FUZZER, "--limit=300", f"--keep={tmp_path}", *cases]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(done.stdout.split()[0]) > 5
