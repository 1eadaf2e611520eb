"""Whatever goes wrong, a run neither hangs nor passes."""

import os
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from doclint.config.plugins import installed_rules
from doclint.testing import check_files
from projects import check_json, doclint, make_project, page, write

MANY = [f"f{number}" for number in range(40)]
PLUGIN = """
import os, sys, time
from doclint.rule import rule

@rule(kind="style", severity="warning")
def troubled(pair, context):
    if pair.name == "lib.f7":
        {trouble}
    return ()
"""


def with_plugin(root, trouble):
    """An environment in which a rule does `trouble` on one API."""
    make_project(root, MANY, faulty=["f9"])
    files = {
        "site/troubled.py": PLUGIN.format(trouble=trouble),
        "site/troubled-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: troubled\nVersion: 1\n",
        "site/troubled-1.dist-info/entry_points.txt": "[doclint.rules]\ntroubled = troubled\n",
    }
    write(root, files)
    path = [str(root / "site"), *filter(None, [os.environ.get("PYTHONPATH")])]
    return {**os.environ, "PYTHONPATH": os.pathsep.join(path)}


@pytest.mark.parametrize("trouble", ["raise KeyError('odd')", "sys.exit(0)"])
def test_rule_that_raises_fails_the_run_and_loses_nothing(tmp_path, trouble):
    environment = with_plugin(tmp_path, trouble)
    for _ in ("cold", "cached"):
        done = doclint(tmp_path, "check", "--fail-on", "never", env=environment)
        assert done.returncode == 2
        assert "the rule troubled failed with" in done.stderr
        assert "lib.f7" in done.stderr and "Traceback" not in done.stderr
        assert "missing-optional" in done.stdout


def test_worker_that_dies(tmp_path):
    done = doclint(tmp_path, "check", "-j2", env=with_plugin(tmp_path, "os._exit(0)"))
    assert (done.returncode, done.stdout) == (2, "")
    assert "a worker process died" in done.stderr


@pytest.mark.parametrize("jobs", ["-j1", "-j2"])
def test_ctrl_c(tmp_path, jobs):
    environment = with_plugin(tmp_path, "print('busy', flush=True); time.sleep(600)")
    with subprocess.Popen(
        [sys.executable, "-m", "doclint", "check", jobs],
        cwd=tmp_path,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert process.stdout.readline() == b"busy\n"
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=120)
    assert (process.returncode, errors) == (130, b"doclint: error: interrupted\n")


def test_closed_pipe(tmp_path):
    make_project(tmp_path, faulty=["f"])
    reader, writer = os.pipe()
    os.close(reader)
    done = doclint(tmp_path, "check", capture_output=False, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "")


@pytest.mark.parametrize(
    ("pages", "reason"),
    [
        ({"notes.txt": ""}, "holds no page"),
        ({"index.rst": "目录\n====\n"}, "no page declares an API"),
        ({"f.rst": page("f").replace("lib", "other")}, "about other, but the source holds lib"),
        ({"h.rst": page("h")}, "no API on the pages has a definition"),
    ],
)
def test_run_that_paired_nothing_says_why(tmp_path, pages, reason):
    write(make_project(tmp_path) / "elsewhere", pages)
    code, report = check_json(tmp_path, "--docs", "elsewhere")
    assert code == 2
    assert reason in report["failures"][0]


def test_rule_does_not_depend_on_the_selection(monkeypatch):
    twin = replace(
        installed_rules()["missing-optional"], name="twin", defers_to=("missing-optional",)
    )
    monkeypatch.setitem(installed_rules(), "twin", twin)
    source = {"lib/__init__.py": "def f(x, axis=0): ..."}
    docs = {"lib/f_cn.rst": page("f").replace("，可选", "")}
    found = check_files(source, docs, select=["twin", "missing-optional"]).findings
    assert [finding.rule for finding in found] == ["missing-optional"]
    assert check_files(source, docs, select=["twin"]).findings == ()


@pytest.mark.parametrize("stream", [1, 2])
def test_stream_that_is_closed_from_the_start(tmp_path, stream):
    make_project(tmp_path, faulty=["f"])
    done = doclint(tmp_path, "check", preexec_fn=lambda: os.close(stream))
    assert (done.returncode, done.stderr) == (1, "")


SPAWNING = """
import threading
from doclint.commands.main import start

if __name__ == "__main__":
    # With a second thread the workers are spawned, as they always are off Linux.
    threading.Thread(target=threading.Event().wait, daemon=True).start()
    start()
"""


def spawning(root, folder, *arguments, **options):
    script = write(root, {"bin/spawning.py": SPAWNING}) / "bin/spawning.py"
    command = [sys.executable, script, "check", "-j2", "--no-cache", *arguments]
    options |= {"capture_output": True, "encoding": "utf-8", "timeout": 300}
    return subprocess.run(command, cwd=root / folder, check=False, **options)


def test_spawned_workers_give_the_same_report_and_run_no_checked_code(tmp_path):
    make_project(tmp_path, MANY, faulty=["f9"])
    write(tmp_path, {"src/lib/signal.py": f"open({str(tmp_path / 'ran')!r}, 'w')\n"})
    done = spawning(tmp_path, "src/lib", "--format=json")
    serial = doclint(tmp_path, "check", "-j1", "--no-cache", "--format=json")
    assert (done.returncode, done.stdout) == (1, serial.stdout)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("trouble", "said"),
    [("os._exit(0)", "a worker process died"), ("1 / 0", "the rule troubled failed with")],
)
def test_trouble_in_a_spawned_worker(tmp_path, trouble, said):
    done = spawning(tmp_path, ".", env=with_plugin(tmp_path, trouble))
    assert done.returncode == 2
    assert said in done.stderr


def test_an_edit_to_a_plugins_helper_empties_the_cache(tmp_path):
    environment = with_plugin(tmp_path, "import helper; helper.run()")
    for body, code in (("pass", 0), ("1 / 0", 2)):
        write(tmp_path, {"site/helper.py": "from deeper import run\n"})
        write(tmp_path, {"site/deeper.py": f"def run(): {body}\n"})
        options = ["--api", "lib.f7", "--cache-dir", "cache"]
        assert doclint(tmp_path, "check", *options, env=environment).returncode == code


@pytest.mark.parametrize(
    "directive",
    [
        ".. py::function::",
        "。。 py:function::",
        ". . py:function::",
        ".. py.function::",
        ".. pt:function::",
    ],
)
def test_a_mistyped_directive_is_reported_with_its_fix(directive):
    docs = {"f.rst": f"f\n---\n\n{directive} lib.f(x)\n\n.. data: remark\n"}
    report = check_files({"lib/__init__.py": "def f(x): ..."}, docs, preset="generic")
    (finding,) = [finding for finding in report.findings if finding.kind == "input"]
    ((span, text),) = finding.fix.edits
    assert (span[2:], text) == ((4, 1, 4, len(directive) + 2), ".. py:function:: ")
