"""`--since` and the baseline fail a change for its own faults alone."""

import os

import pytest

from projects import commit_all, doclint, git, make_project, page, write

NEW_FAULT = [("wrong-default", "lib.g", "axis", "zh")]


@pytest.fixture
def project(tmp_path):
    """`f` has old faults, and `g` has none."""
    root = make_project(tmp_path / "project", faulty=["f"])
    commit_all(root)
    return root


def test_a_branch_is_not_blamed_for_what_was_mended_elsewhere(project, faults):
    git(project, "branch", "work")
    commit_all(write(project, {"docs/lib/f_cn.rst": page("f")}))
    git(project, "tag", "target")
    git(project, "checkout", "work")
    commit_all(write(project, {"docs/lib/g_cn.rst": page("g", faulty=True)}))
    assert faults(project, "--since=target") == NEW_FAULT


@pytest.mark.parametrize(
    ("old", "new", "option"),
    [("docs", "文档", "--docs"), ("src", "python", "--source"), ("src/lib", "lib", "--source")],
)
def test_a_moved_folder_brings_no_new_faults(project, faults, old, new, option):
    write(project, {"docs/lib/g_cn.rst": page("g", faulty=True)})
    (project / old).rename(project / new)
    assert faults(project, "--since=HEAD", option, new) == NEW_FAULT


def test_a_copied_folder_is_new(project, faults):
    write(project, {"copy/lib/f_cn.rst": page("f", faulty=True)})
    assert ("wrong-default", "lib.f", "axis", "zh") in faults(
        project, "--since=HEAD", "--docs=copy"
    )


def test_a_revision_that_one_of_two_repositories_lacks_is_explained(project, tmp_path, cli, faults):
    docs = (project / "docs").rename(tmp_path / "docs")
    commit_all(docs)
    commit_all(write(docs, {"lib/g_cn.rst": page("g", faulty=True)}))
    done = cli(project, "check", "--docs", docs, "--since=HEAD^")
    assert (done.code, "--docs-since" in done.err) == (2, True)
    assert faults(project, "--docs", docs, "--since=HEAD", "--docs-since=HEAD^") == NEW_FAULT


def test_a_baseline_goes_with_since_and_with_fix(project, cli, faults):
    assert cli(project, "check", "--baseline=known.json", "--update-baseline").code == 0
    write(project, {"docs/lib/g_cn.rst": page("g", faulty=True)})
    assert faults(project, "--baseline=known.json", "--since=HEAD") == NEW_FAULT
    assert cli(project, "fix", "--baseline=known.json").code == 0
    assert (project / "docs/lib/g_cn.rst").read_text("utf-8") == page("g")
    assert (project / "docs/lib/f_cn.rst").read_text("utf-8") == page("f", faulty=True)


def test_configured_chinese_paths_are_found_under_the_c_locale(project):
    (project / "docs").rename(project / "文档")
    write(project, {"doclint.toml": 'source = "src"\ndocs = "文档"\npreset = "paddle"\n'})
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = doclint(project, "check", "--since=HEAD", env=os.environ | ascii_only)
    assert done.returncode == 0, done.stderr
