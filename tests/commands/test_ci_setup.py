"""The set-ups of `init --ci`, whose commands are run here as the CI system would run them."""

import os
import shlex
import shutil
import subprocess
import sys

import pytest
import yaml

from checkouts import COPY, VIEW, VIEW_PAGE, Checkout
from projects import write

FROM = ("--ci-from", "https://git.example/tools/doclint.git@v1")
CODE, PAGE = "lib/__init__.py", "docs/f.rst"
FILES = {CODE: VIEW.format(name="f"), PAGE: VIEW_PAGE.format(name="f")}
WORKFLOW, PIPELINE = ".github/workflows/doclint.yml", ".gitlab-ci.yml"
HOOKS = ".pre-commit-config.yaml"

pytestmark = pytest.mark.skipif(not shutil.which("bash"), reason="the commands need bash")


@pytest.fixture
def lib(tmp_path):
    checkout = Checkout(write(tmp_path / "lib", FILES))
    checkout.commit()
    return checkout


def load(checkout, path):
    return yaml.safe_load((checkout.root / path).read_text("utf-8"))


def commands(checkout, kind):
    if kind == "gitlab":
        return load(checkout, PIPELINE)["doclint"]["script"]
    if kind == "github":
        return [
            it["run"] for it in load(checkout, WORKFLOW)["jobs"]["doclint"]["steps"] if "run" in it
        ]
    (hook,) = load(checkout, HOOKS)["repos"][0]["hooks"]
    return [shlex.join(["doclint", "check", *hook["args"]])]


def run_job(checkout, kind, **variables):
    """With this doclint in the place of the one that pip would install."""
    prelude = [f'doclint() {{ {shlex.quote(sys.executable)} -m doclint "$@"; }}', "pip() { :; }"]
    variables |= {"CI_MERGE_REQUEST_DIFF_BASE_SHA": "HEAD^", "CI_PROJECT_DIR": str(checkout.root)}
    return subprocess.run(
        ["bash", "-ec", "\n".join([*prelude, *commands(checkout, kind)])],
        cwd=checkout.root,
        env={**os.environ, **variables},
        capture_output=True,
        encoding="utf-8",
    )


@pytest.mark.parametrize("kind", ["github", "gitlab", "pre-commit"])
def test_it_passes_a_clean_change_and_fails_a_stale_one(lib, kind):
    assert lib.run("init", "--ci", kind, *FROM)[0] == 0
    lib.commit()
    assert run_job(lib, kind).returncode == 0
    lib.edit(CODE, *COPY)
    lib.git("add", "-A") if kind == "pre-commit" else lib.commit()
    done = run_job(lib, kind)
    assert (done.returncode, "stale-translation" in done.stdout) == (1, True)
    assert lib.run("init", "--ci", kind, *FROM)[0] == 2


@pytest.mark.parametrize("kind", ["github", "gitlab"])
def test_two_repositories_get_a_side_and_a_clone(tmp_path, kind):
    docs = Checkout(write(tmp_path / "a site", {PAGE: FILES[PAGE]}))
    source = Checkout(write(tmp_path / "code", {CODE: FILES[CODE]}))
    docs.commit()
    source.commit()
    assert source.run("init", "--docs", "../a site/docs", "--ci", kind, *FROM)[0] == 0
    source.commit()
    source.edit(CODE, *COPY)
    source.commit()
    remote = docs.root.rename(tmp_path / "remote")
    done = run_job(source, kind, DOCLINT_COMPANION_URL=remote.as_uri())
    assert (done.returncode, "stale-translation" in done.stdout) == (0, True)


def test_the_other_repositorys_address_is_written_without_credentials(tmp_path, lib):
    docs = Checkout(write(tmp_path / "site", {PAGE: FILES[PAGE]}))
    docs.commit()
    lib.git("remote", "add", "origin", "https://me:secret@git.example/team/lib.git")
    origin = "git@github.com:team/doclint.git@v2"
    docs.run("init", "--source", "../lib/lib", "--ci", "github", "--ci-from", origin)
    *_, clone, action = load(docs, WORKFLOW)["jobs"]["doclint"]["steps"]
    assert clone == {"run": "git clone --depth 1 -- https://git.example/team/lib.git ../lib"}
    assert action == {"uses": "team/doclint@v2", "with": {"side": "zh", "docs-since": "HEAD^"}}


@pytest.mark.parametrize("margin", ["", "  ", "    "])
def test_an_existing_list_of_hooks_is_kept(lib, margin):
    lines = ["repos:  # ours", "# first", f"{margin}-   repo: meta", f"{margin}    hooks: []"]
    old = "\r\n".join([*lines, "fail_fast: true", ""])
    write(lib.root, {HOOKS: old})
    lib.run("init", "--ci", "pre-commit", *FROM)
    config = load(lib, HOOKS)
    assert [it["repo"] for it in config["repos"]] == [
        "https://git.example/tools/doclint.git",
        "meta",
    ]
    assert (lib.root / HOOKS).read_bytes().endswith(old.partition("\n")[2].encode())


def test_an_existing_pipeline_is_kept_and_lends_its_first_stage(lib):
    write(lib.root, {PIPELINE: "stages:\n  - lint\n  - build\nwheel:\n  script: [make]"})
    lib.run("init", "--ci", "gitlab", *FROM)
    pipeline = load(lib, PIPELINE)
    assert (pipeline["wheel"], pipeline["doclint"]["stage"]) == ({"script": ["make"]}, "lint")
