"""The set-ups of `init --ci`, whose commands are run here as the CI system would run them."""

import os
import shlex
import shutil
import subprocess
import sys

import pytest
import yaml

from checkouts import COPY, VIEW, VIEW_PAGE, Checkout
from doclint.commands.ci_setup import origin_for
from doclint.model.errors import DoclintError
from projects import write
from stand_in_model import finding, serving

FROM = ("--ci-from", "https://git.example/tools/doclint.git@v1")
CODE, PAGE = "lib/__init__.py", "docs/f.rst"
FILES = {CODE: VIEW.format(name="f"), PAGE: VIEW_PAGE.format(name="f")}
WORKFLOW, PIPELINE = ".github/workflows/doclint.yml", ".gitlab-ci.yml"
SITE = "https://git.example/team/site.git"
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
    docs.git("remote", "add", "origin", "ssh://git@git.example:2222/team/site.git")
    assert source.run("init", "--docs", "../a site/docs", "--ci", kind, *FROM)[0] == 0
    source.commit()
    source.edit(CODE, *COPY)
    source.commit()
    remote = docs.root.rename(tmp_path / "remote")
    local = {"GIT_CONFIG_KEY_0": f"url.{remote.as_uri()}.insteadOf", "GIT_CONFIG_VALUE_0": SITE}
    for _ in ("a fresh runner", "one that keeps its folders"):
        done = run_job(source, kind, GIT_CONFIG_COUNT="1", **local)
        assert (done.returncode, "stale-translation" in done.stdout) == (0, True)


def test_the_other_repositorys_address_is_written_without_credentials(tmp_path, lib):
    docs = Checkout(write(tmp_path / "site", {PAGE: FILES[PAGE]}))
    docs.commit()
    lib.git("remote", "add", "origin", "https://me:secret@git.example/team/lib.git")
    origin = "git@github.com:team/doclint.git@v2"
    docs.run("init", "--source", "../lib/lib", "--ci", "github", "--ci-from", origin)
    *_, fetch, _, action = load(docs, WORKFLOW)["jobs"]["doclint"]["steps"]
    assert fetch["run"].endswith(" -- https://git.example/team/lib.git HEAD")
    inputs = {"side": "zh", "docs-since": "${{ env.BASE }}"}
    assert action == {"uses": "team/doclint@v2", "with": inputs}


def test_one_command_writes_all_that_the_gate_needs(lib):
    assert lib.run("init", "--ci", "github", *FROM)[0] == 0
    assert load(lib, WORKFLOW)[True] == ["pull_request", "merge_group"]
    lib.edit(CODE, *COPY)
    assert lib.check() == (1, [("stale-translation", "zh")])


@pytest.mark.parametrize("kind", ["github", "gitlab"])
def test_a_model_joins_the_gate_and_a_fork_does_without(lib, kind, tmp_path):
    with serving(finding()) as server:
        assert lib.run("init", "--ci", kind, *FROM, *server.options)[0] == 0
        lib.commit()
        lib.edit(CODE, "shares memory with", "is a view of")
        lib.commit()
        fork = run_job(lib, kind, RUNNER_TEMP=str(tmp_path), OPENAI_API_KEY="")
        assert (fork.returncode, "1 place(s) went unreviewed" in fork.stderr) == (1, True)
        for _ in ("a push", "the next one"):
            assert run_job(lib, kind, RUNNER_TEMP=str(tmp_path), OPENAI_API_KEY="k").returncode == 0
    assert len(server.asked) == 1
    assert "'doclint[review] @ git+https://git.example/" in commands(lib, kind)[0]


def test_the_action_gets_the_model_its_cap_and_the_secret(lib):
    origin = "https://github.com/team/doclint@v2"
    lib.run("init", "--ci", "github", "--ci-from", origin, "--model", "qwen3:32b")
    workflow = load(lib, WORKFLOW)
    assert workflow[True] == ["pull_request", "merge_group"]
    assert workflow["jobs"]["doclint"]["steps"][-1]["with"] == {
        "since": "${{ env.BASE }}",
        "model": "qwen3:32b",
        "token-cap": "100000",
        "api-key": "${{ secrets.OPENAI_API_KEY }}",
        "base-url": "${{ vars.OPENAI_BASE_URL }}",
    }


@pytest.mark.parametrize(
    "options",
    [
        ("--model", "m"),
        ("--ci", "pre-commit", "--model", "m"),
        ("--ci", "github", "--model", "${{ github.token }}"),
        ("--ci", "gitlab", "--model", "m", "--base-url", "https://me:secret@git.example/v1"),
        ("--ci", "gitlab", "--base-url", "https://git.example/v1"),
    ],
)
def test_a_review_that_cannot_be_set_up_writes_nothing(lib, options):
    assert lib.run("init", *FROM, *options)[0] == 2
    assert not (lib.root / "doclint.toml").exists()


def test_a_workflow_is_not_left_to_a_variable(lib, monkeypatch):
    monkeypatch.setattr("doclint.commands.ci_setup.doclint_origin", lambda given: None)
    with pytest.raises(DoclintError, match="--ci-from"):
        origin_for("github", None)


def test_a_shortened_commit_is_installed_by_pip(lib):
    lib.run("init", "--ci", "github", "--ci-from", "https://github.com/team/doclint@1a2b3c4")
    assert "pip install git+https://github.com/team/doclint@1a2b3c4" in commands(lib, "github")


def test_a_merge_train_is_not_blamed_for_its_target(lib):
    lib.run("init", "--ci", "gitlab", *FROM)
    lib.commit()
    lib.edit(CODE, *COPY)
    lib.commit()
    assert run_job(lib, "gitlab").returncode == 1
    assert run_job(lib, "gitlab", CI_MERGE_REQUEST_TARGET_BRANCH_SHA="HEAD").returncode == 0


@pytest.mark.parametrize(
    "old",
    [
        "---\nbuild:\n  script: [make]\n...\n",
        "spec:\n  inputs: {}\n---\nbuild:\n  script: [make]\n# the end",
        "  build:\n    script: [make]\n",
        "workflow:\n  rules:\n    - if: $CI_COMMIT_BRANCH\nbuild:\n  script: [make]\n",
    ],
)
def test_any_pipeline_stays_valid(lib, old):
    write(lib.root, {PIPELINE: old})
    assert lib.run("init", "--ci", "gitlab", *FROM)[0] == 0
    *_, jobs = yaml.safe_load_all((lib.root / PIPELINE).read_text("utf-8"))
    assert jobs["build"] == {"script": ["make"]}
    assert ("merge_request" in str(jobs["doclint"]["rules"])) == ("workflow" not in old)


@pytest.mark.parametrize("old", ["{build: {script: [make]}}\n", "build: [\n", "- a\n"])
def test_a_pipeline_that_cannot_be_added_to_is_left_alone(lib, old):
    write(lib.root, {PIPELINE: old})
    assert lib.run("init", "--ci", "gitlab", *FROM)[0] == 2
    assert (lib.root / PIPELINE).read_text() == old


@pytest.mark.parametrize("old", ["repos: []  # none yet\n", "repos:\n", "fail_fast: true\n", ""])
def test_a_hook_goes_into_a_configuration_without_any(lib, old):
    write(lib.root, {HOOKS: old})
    lib.run("init", "--ci", "pre-commit", *FROM)
    assert load(lib, HOOKS)["repos"][0]["hooks"][0]["id"] == "doclint"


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
    assert (lib.root / HOOKS).read_bytes().endswith(old.partition("first")[2].encode())


def test_an_existing_pipeline_is_kept_and_lends_its_first_stage(lib):
    write(lib.root, {PIPELINE: "stages:\n  - lint\n  - build\nwheel:\n  script: [make]"})
    lib.run("init", "--ci", "gitlab", *FROM)
    pipeline = load(lib, PIPELINE)
    assert (pipeline["wheel"], pipeline["doclint"]["stage"]) == ({"script": ["make"]}, "lint")
