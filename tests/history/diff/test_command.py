import json
import shutil

import pytest

from doclint.commands.main import main
from projects import commit_all, function, git, make_project, page, write

EDITED = {"src/lib/_f.py": function("f").replace("axis=0", "axis=1").replace(": 0.", ": 1.")}
REPORT = """\
API changes from HEAD to the working tree
  Changed in ways that can break callers: 1
  English changed, Chinese did not: 1

== Changed in ways that can break callers (1) ==

lib.f  (lib/_f.py:2; lib/f_cn.rst:6)
  * default of axis: 0 → 1 (breaking)
  * English changed, Chinese did not: signature, axis
  English: axis
    - Default: 0.
    + Default: 1.
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    root = make_project(tmp_path / "project")
    commit_all(root)
    shutil.copytree(root, tmp_path / "before")
    monkeypatch.chdir(root)
    return write(root, EDITED)


@pytest.fixture
def run(capsys):
    def run(*arguments):
        code = main(["diff", *map(str, arguments)])
        return code, *capsys.readouterr()

    return run


def flagged(output):
    return [(api["name"], api["english_only"]) for api in json.loads(output)["apis"]]


def test_a_revision_against_the_working_tree(project, run):
    assert run("HEAD") == (0, REPORT, "")
    assert "英文已改，中文未改：signature, axis" in run("HEAD", "--lang", "zh")[1]
    assert "  + Default: 1.\n  ```" in run("HEAD", "--format", "markdown")[1]


@pytest.mark.parametrize(
    "states",
    [["HEAD~1", "HEAD"], ["HEAD~1..HEAD"], ["HEAD~1..."], ["../before", "."], ["../before"]],
)
def test_ways_to_name_the_states(project, run, states):
    commit_all(project)
    assert flagged(run(*states, "--format", "json")[1]) == [("lib.f", ["signature", "axis"])]


def test_wheels_without_docs(project, tmp_path, monkeypatch, run):
    monkeypatch.chdir(tmp_path)
    for name in ("before", "project"):
        shutil.move(shutil.make_archive(name, "zip", f"{name}/src"), f"{name}.whl")
    assert flagged(run("before.whl", "project.whl", "--format", "json")[1]) == [("lib.f", [])]


def test_docs_in_a_repository_of_their_own(project, tmp_path, run):
    docs = write(tmp_path / "docs", {"f_cn.rst": page("f")})
    commit_all(docs)
    git(project, "tag", "v1")
    write(docs, {"f_cn.rst": page("f", faulty=True).replace("axis=0", "axis=1")})
    code, _, error = run("v1", "--docs", docs)
    assert (code, "--old-docs" in error) == (2, True)
    output = run("v1", "--docs", docs, "--old-docs", "HEAD", "--format", "json")[1]
    assert flagged(output) == [("lib.f", [])]


@pytest.mark.parametrize("gate", ["breaking", "one-sided", "any"])
def test_gates(project, run, gate):
    assert run("HEAD", "--fail-on", gate)[0] == 1
    assert run("HEAD", "--fail-on", gate, "--api", "lib.g")[0] == 0


@pytest.mark.parametrize("state", ["nowhere", "./nowhere", "nowhere.whl"])
def test_a_bad_state_overwrites_nothing(project, run, state):
    write(project, {"report.txt": "kept"})
    code, _, error = run(state, "--output", "report.txt")
    assert (code, "nowhere" in error) == (2, True)
    assert (project / "report.txt").read_text() == "kept"


def test_a_parameters_kind_is_named_in_chinese(tmp_path, capsys):
    write(tmp_path, {"a/lib.py": "def f(x=0): ...", "b/lib.py": "def f(*, x=0): ..."})
    assert main(["diff", str(tmp_path / "a"), str(tmp_path / "b"), "--lang=zh", "--no-cache"]) == 0
    assert "x 由位置参数变为仅限关键字参数" in capsys.readouterr().out
