"""For any edit, `--since` and file arguments give what two whole runs would."""

import json
import random
import shutil
import subprocess
from collections import Counter
from dataclasses import replace

import pytest

import doclint
from doclint.config.loading import load_settings
from doclint.config.settings import Scope
from doclint.history.project import Project
from projects import commit_all, function, git, make_project, page, write
from projects import doclint as command

EXAMPLE = "\n    Examples:\n        .. code-block:: python\n\n            >>> lib.f(1)\n"
HELPER = f'def helper():\n    """Helps.\n{EXAMPLE}    """\n'
BASE = "LIMIT = 0\n\nclass Base:\n" + function("run").replace("\n", "\n    ").replace(
    "(x, axis=0)", "(self, x, axis=LIMIT)"
)
PARAMETERS = "参数\n" + page("g").partition("参数\n")[2]
FILES = {
    "doclint.toml": 'source = "src"\ndocs = "docs"\npreset = "paddle"\n[aliases]\nold = "lib"\n',
    "src/lib/__init__.py": (
        "from lib._f import f\nfrom lib._g import g\nfrom lib.more import *\n"
        "from lib.base import Base\n\nclass Child(Base):\n    'A child.'\n\nmod = f\n"
    ),
    "src/lib/base.py": BASE,
    "src/lib/more.py": function("h") + function("spare"),
    "src/lib/samples.py": HELPER,
    "docs/lib/f_cn.rst": page("f") + "\n代码示例\n::::::::\n\nCOPY-FROM: lib.samples.helper\n",
    "docs/lib/g_cn.rst": page("g").replace(PARAMETERS, ".. include:: outer.txt\n"),
    "docs/lib/outer.txt": ".. include:: inner.txt\n",
    "docs/lib/inner.txt": PARAMETERS,
    "docs/lib/h_cn.rst": page("h", faulty=True),
    "docs/lib/mod_cn.rst": page("mod").replace("lib.mod", "old.mod"),
    "docs/lib/Child_cn.rst": ".. py:class:: lib.Child()\n\n子类。\n\n"
    + page("Child.run").partition("---\n")[2].replace("function", "method"),
    "docs/index.rst": "目录\n====\n\n见 :ref:`g <cn_api_lib_g>` 。\n",
}
EDITS = [
    ("src/lib/_f.py", "axis=0", "axis=1"),
    ("src/lib/_f.py", "def f", "\n\ndef f"),
    ("src/lib/_g.py", "(x, axis", "(x, size, axis"),
    ("src/lib/_g.py", "def g(", "def g(:"),
    ("src/lib/_g.py", "def g", "def gone"),
    ("src/lib/samples.py", "def helper", "def assist"),
    ("src/lib/samples.py", EXAMPLE, ""),
    ("src/lib/base.py", "LIMIT = 0", "LIMIT = 3"),
    ("src/lib/base.py", "def run", "def start"),
    ("src/lib/more.py", "def h", "def hh"),
    ("src/lib/more.py", "def spare(x", "def f(y"),
    ("src/lib/more.py", "axis=0", "axis=1"),
    ("src/lib/__init__.py", "mod = f", "mod = Child"),
    ("src/lib/__init__.py", "from lib.more import *\n", ""),
    ("docs/lib/inner.txt", "默认值为 0", "默认值为 2"),
    ("docs/lib/f_cn.rst", "，可选", ""),
    ("docs/lib/f_cn.rst", "py:function", "py::function"),
    ("docs/lib/g_cn.rst", "_cn_api_lib_g:", "_cn_api_lib_gg:"),
    ("docs/lib/h_cn.rst", ".. py:", "。。 py:"),
    ("docs/lib/mod_cn.rst", "old.mod(", "lib.spare("),
    ("docs/lib/h_cn.rst", "返回", "\0"),
    ("doclint.toml", 'old = "lib"', 'old = "lib.more"'),
    ("doclint.toml", 'old = "lib"', ""),
]
OF_A_CHANGE = ("lost-counterpart", "stale-translation", "one-sided-sentence")
DELETIONS = ["src/lib/samples.py", "src/lib/more.py", "docs/lib/inner.txt", "docs/lib/g_cn.rst"]


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commit_all(write(make_project(tmp_path), FILES))
    return tmp_path


def faults(report):
    """Stale translations need two states, and stand in for what is then one-sided."""
    findings = [f for f in (*report.findings, *report.known) if f.rule not in OF_A_CHANGE]
    return Counter((f.rule, f.api, f.where, f.key, f.severity) for f in findings)


def assert_partial_runs_agree(root, edits, deleted=()):
    before = doclint.check(cache_dir="cache")
    for path, old, new in edits:
        write(root, {path: (root / path).read_text().replace(old, new, 1)})
    for path in deleted:
        (root / path).unlink()
    after = doclint.check()
    assert doclint.check(cache_dir="cache") == after
    new = faults(after) - faults(before)
    since = doclint.check(since="HEAD")
    assert new <= faults(since) <= faults(after)
    reported = {(f.rule, f.api) for f in since.findings if f.rule not in OF_A_CHANGE}
    assert reported <= {fault[:2] for fault in new}
    assert {fault[:2] for fault in new} - {fault[:2] for fault in faults(before)} <= reported
    if not deleted:
        named = doclint.check(files=[path for path, _, _ in edits])
        assert new <= faults(named)
        assert set(named.findings) <= set(after.findings)
        assert doclint.check(files=[path for path, _, _ in edits], cache_dir="cache") == named


@pytest.mark.parametrize("edit", EDITS, ids=lambda edit: f"{edit[0]}: {edit[2][:12]!a}")
def test_each_edit(root, edit):
    assert edit[1] in (root / edit[0]).read_text()
    assert_partial_runs_agree(root, [edit])


@pytest.mark.parametrize("seed", range(12))
def test_several_edits_at_once(root, seed):
    chance = random.Random(seed)
    deleted = chance.sample(DELETIONS, seed % 2)
    assert_partial_runs_agree(root, chance.sample(EDITS, chance.randint(2, 5)), deleted)


@pytest.mark.parametrize(
    "content",
    [b"\xff\xfe\xfd", page("h").replace("py:", "py::"), page("h").replace(".. py", "。。 py")],
)
@pytest.mark.parametrize("path", ["docs/lib/h_cn.rst", "docs/lib/elsewhere.rst"])
def test_an_api_whose_page_drops_out_does_not_pass(root, path, content):
    (root / "docs/lib/h_cn.rst").unlink()
    write(root, {path: content})
    for scope in ({"apis": "lib.h"}, {"files": "src/lib/more.py"}):
        findings = [f for f in doclint.check(**scope).shown("error").findings if f.kind == "input"]
        assert [(f.kind, f"docs/{f.locations[0].path}") for f in findings] == [("input", path)]


@pytest.mark.parametrize("scope", [{"since": "HEAD"}, {"files": "docs/lib/f_cn.rst"}])
@pytest.mark.parametrize("wrong", [{"source": "other"}, {"docs": "guide"}])
def test_a_wrong_source_or_docs_fails_a_partial_run_too(root, scope, wrong):
    write(root, {"other/foo/__init__.py": "def g(): pass\n", "guide/index.rst": "指南\n====\n"})
    with pytest.raises(doclint.DoclintError, match="nothing was paired"):
        doclint.check(**scope, **wrong)


def test_docs_in_a_submodule_go_by_the_commit_that_the_parent_recorded(tmp_path, monkeypatch):
    root = make_project(tmp_path / "main")
    monkeypatch.chdir(root)
    commit_all(root / "docs")
    write(root, {".gitmodules": '[submodule "docs"]\n\tpath = docs\n\turl = ./docs\n'})
    commit_all(root)
    for change in ({"lib/f_cn.rst": page("f", faulty=True)}, {"index.rst": "目录\n====\n"}):
        commit_all(write(root / "docs", change))
    commit_all(root)
    assert "wrong-default" in {f.rule for f in doclint.check(since="HEAD^").findings}
    assert doclint.check(since="HEAD^", docs_since="HEAD^").findings == ()


def test_a_shallow_clone_without_a_merge_base_says_so(root, tmp_path_factory, monkeypatch):
    git(root, "branch", "-M", "trunk")
    git(root, "checkout", "-qb", "topic")
    commit_all(write(root, {"a.txt": "a"}))
    git(root, "checkout", "-q", "trunk")
    commit_all(write(root, {"docs/lib/h_cn.rst": page("h")}))
    clone = tmp_path_factory.mktemp("clone")
    git(clone, "clone", "-q", "--depth=1", "--no-single-branch", "-b", "topic", root.as_uri(), ".")
    monkeypatch.chdir(clone)
    with pytest.raises(doclint.DoclintError, match=r"no merge base.*shallow clone"):
        doclint.check(since="origin/trunk")


def hook(root, *arguments):
    """The APIs with an error or a warning, as the hook is run for these arguments."""
    done = command(root, "check", "--pre-commit", "--format=json", *arguments)
    return {finding["api"] for finding in json.loads(done.stdout)["findings"]}


@pytest.mark.parametrize("arguments", [(), ("--since", "HEAD")])
def test_the_hook_sees_a_commit_that_only_deletes(root, arguments):
    assert hook(root, *arguments) == set()
    git(root, "rm", "-q", "src/lib/samples.py")
    assert hook(root, *arguments) == {"lib.f"}


def test_the_hook_checks_all_files_though_none_has_changed(root):
    files = subprocess.check_output(["git", "ls-files"], cwd=root, text=True).split()
    assert "lib.h" in hook(root, "--since", "HEAD", *files)


def test_the_hook_follows_from_ref(root, monkeypatch):
    commit_all(write(root, {"src/lib/_g.py": function("g", faulty=True)}))
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", "HEAD^")
    assert hook(root, "--since", "HEAD", "src/lib/_g.py") == {"lib.g"}


FURTHER_EDITS = [
    ("docs/lib/h_cn.rst", "返回输入。", "返回输入。\n\n.. _shared_note:\n\n另见说明。"),
    ("docs/lib/mod_cn.rst", "返回输入。", "返回输入。见 :ref:`说明 <shared_note>` 。"),
    ("docs/lib/h_cn.rst", ".. _shared_note:", ""),
    ("docs/lib/h_cn.rst", "lib.h(", "lib.spare("),
    ("src/lib/more.py", '"""\n', f'{EXAMPLE.replace("f(1)", "g(1, axis=1)")}    """\n'),
    ("src/lib/_g.py", "axis=0", "dim=0"),
    ("src/lib/base.py", "class Base:", "from lib._f import f as h\n\nclass Base:"),
    ("src/lib/__init__.py", "from lib.base import Base", "from lib.base import *"),
]


def check_every_way(root, project, path, before):
    """Each way in has what the edit brought, and nothing that a fresh whole run lacks."""
    after = doclint.check()
    new = faults(after) - faults(before)
    project.edit({project.file_at(root / path): (root / path).read_bytes()})
    named = Scope(files=(root / path,))
    partial_runs = {
        "named, by the store": doclint.check(files=path, cache_dir="cache"),
        "in an editor": project.check(named),
    }
    if (root / ".git").exists():
        partial_runs |= {
            "named, by the last commit": doclint.check(files=path),
            "since": doclint.check(since="HEAD"),
            "since, with the store": doclint.check(since="HEAD", cache_dir="cache"),
            "the hook": Project(project.settings).check(replace(named, pre_commit=True)),
        }
        assert partial_runs["since"] == partial_runs["since, with the store"]
    for way, report in partial_runs.items():
        assert new <= faults(report) <= faults(after), way
    assert project.check() == doclint.check(cache_dir="cache") == after
    return after


@pytest.mark.parametrize("with_git", [True, False])
@pytest.mark.parametrize("seed", range(12))
def test_after_any_edits_every_way_in_gives_the_findings_of_a_fresh_run(root, seed, with_git):
    if not with_git:
        shutil.rmtree(root / ".git")
    chance, project = random.Random(seed), Project(load_settings(None, root))
    edits = [edit for edit in (*EDITS, *FURTHER_EDITS) if edit[0] != "doclint.toml"]
    edits = [edit for edit in edits if edit[2] != "\0"]
    report, undone = doclint.check(cache_dir="cache"), []
    project.check()
    for path, old, new in [*FURTHER_EDITS[:2], *chance.choices(edits, k=12)]:
        text = (root / path).read_text("utf-8")
        if undone and chance.random() < 0.25:
            path, edited = undone.pop()
        else:
            edited = text.replace(old, new, 1)
            undone.append((path, text))
        write(root, {path: edited})
        report = check_every_way(root, project, path, report)
        if with_git:
            git(root, "-c", "commit.gpgsign=false", "commit", "-qam", "edit", "--allow-empty")
            project.refresh()
