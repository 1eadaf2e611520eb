import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from projects import commit_all, doclint, make_project, page, write
from stand_in_model import finding, serving

ROOT = Path(__file__).parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
STEPS = ACTION["runs"]["steps"]
(CHECK,) = (step for step in STEPS if step.get("name") == "Run doclint")


def test_the_hook_checks_just_the_files_that_it_is_given(tmp_path):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    program, *arguments = shlex.split(hook["entry"])
    make_project(tmp_path, faulty=("f",))
    files = ("src/lib/_f.py", "docs/lib/f_cn.rst", "docs/lib/g_cn.rst")
    assert program == "doclint"
    assert [doclint(tmp_path, *arguments, file).returncode for file in files] == [1, 1, 0]


def test_every_input_is_used_and_none_is_pasted_into_a_script():
    assert set(re.findall(r"inputs\.([\w-]+)", str(STEPS))) == set(ACTION["inputs"])
    assert not any("${{" in step.get("run", "") for step in STEPS)


@pytest.fixture
def run_action(tmp_path):
    """The action's check, with this doclint where its second step would install one."""
    if not shutil.which("bash"):
        pytest.skip("the action needs bash")
    launcher = f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m doclint "$@"\n'
    (write(tmp_path, {"doclint/bin/doclint": launcher}) / "doclint/bin/doclint").chmod(0o755)

    def run(root, **inputs):
        values = {name: spec.get("default", "") for name, spec in ACTION["inputs"].items()} | inputs
        variables = {
            name: values[re.search(r"inputs\.([\w-]+)", expression)[1]]
            for name, expression in CHECK["env"].items()
        }
        env = {**os.environ, **variables, "RUNNER_TEMP": str(tmp_path)}
        command = ["bash", "-eo", "pipefail", "-c", CHECK["run"]]
        return subprocess.run(command, cwd=root, env=env, capture_output=True, encoding="utf-8")

    return run


def test_the_action_annotates_only_the_new_fault(tmp_path, run_action):
    root = make_project(tmp_path / "project", faulty=("f",))
    commit_all(root)
    write(root, {"docs/lib/g_cn.rst": page("g", faulty=True)})
    done = run_action(root, since="HEAD", args="--select\ndefault\n")
    annotation, _ = done.stdout.splitlines()
    assert done.returncode == 1
    assert annotation.startswith("::error file=docs/lib/g_cn.rst,line=14,")


def test_an_input_is_one_argument_whatever_it_holds(tmp_path, run_action):
    root = make_project(tmp_path / "project")
    name = 'a b"; $(echo c) *.txt'
    assert run_action(root, output=name).returncode == 0
    assert (root / name).is_file()


def test_the_action_reviews_with_a_key_and_keeps_the_verdicts(tmp_path, run_action):
    root = make_project(tmp_path / "project")
    with serving(finding()) as server:
        inputs = {"model": "m", "base-url": server.url, "api-key": "key", "token-cap": "5000"}
        done = run_action(root, **inputs)
    assert (done.returncode, server.keys) == (0, ["Bearer key"])
    assert "of at most 5,000 tokens" in done.stderr
    saved = STEPS[-1]["with"]["path"].replace("${{ runner.temp }}", str(tmp_path))
    assert Path(saved, "verdicts.jsonl").is_file()
