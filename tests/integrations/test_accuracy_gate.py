import json
import subprocess
import sys
from pathlib import Path

from projects import function, page, write

GATE = Path(__file__).parents[2] / "benchmarks" / "accuracy.py"


def gate(shared):
    command = [sys.executable, GATE, "--shared", shared]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def test_it_says_that_it_skips_an_absent_corpus(tmp_path):
    done = gate(tmp_path)
    assert (done.returncode, done.stdout.count("skipped")) == (0, 3)


def test_it_fails_for_a_figure_under_its_floor(tmp_path):
    labels = [
        {"api": "lib.f", "kind": kind, "where": where, "level": "must"}
        for kind, where in (("default", "axis"), ("meaning", "x"))
    ]
    text = (
        ".. py:function:: lib.f(x, axis=0)\n\n返回输入。\n\n参数："
        + page("f", faulty=True).split("::::\n")[1]
    )
    files = {
        "corpus/mindrl/src/lib/__init__.py": function("f"),
        "corpus/mindrl/docs/lib.f.rst": text,
        "labels/mindrl.jsonl": "\n".join(map(json.dumps, labels)),
    }
    done = gate(write(tmp_path, files))
    rows = {line.split()[1]: line.split()[2::3] for line in done.stdout.splitlines()}
    assert done.returncode == 1
    assert rows["structure-recall"] == ["1.000", "ok"]
    assert rows["content-recall"] == ["0.000", "TOO"]
