"""The files that `doclint init --ci` writes: a workflow, a GitLab job or a pre-commit hook."""

from __future__ import annotations

import json
import re
import shlex
from argparse import ArgumentParser
from pathlib import Path
from textwrap import indent

from doclint.commands.ci_layout import (
    COMPANION_VARIABLE,
    CheckoutLayout,
    DoclintOrigin,
    checkout_layout,
    doclint_origin,
)
from doclint.commands.console import note
from doclint.commands.language import say
from doclint.config.loading import config_in
from doclint.config.settings import Settings
from doclint.files.atomic import write_atomically
from doclint.files.decoding import decode
from doclint.model.errors import DoclintError

_FILES = {
    "github": ".github/workflows/doclint.yml",
    "gitlab": ".gitlab-ci.yml",
    "pre-commit": ".pre-commit-config.yaml",
}
_REQUIREMENT = "DOCLINT_REQUIREMENT"
"""The CI variable for doclint's own address, if this machine does not know it."""
_ON_GITHUB = re.compile(r"https://github\.com/([\w.-]+/[\w.-]+?)(?:\.git)?/?")


def add_ci_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--ci",
        choices=_FILES,
        help=say("also set up this CI system or hook", "同时生成该 CI 系统或钩子的配置"),
    )
    parser.add_argument(
        "--ci-from",
        metavar="URL@REV",
        help=say(
            "the git repository that CI takes doclint from (default: where this one came from)",
            "CI 获取 doclint 所用的 git 仓库（默认：当前安装的来源）",
        ),
    )


def write_ci_setup(kind: str, settings: Settings, origin: DoclintOrigin | None) -> Path:
    """`settings` are those of the project's configuration file. Raises `DoclintError`."""
    from doclint.commands.ci_yaml import YamlFile

    layout = checkout_layout(settings)
    path = layout.top / _FILES[kind]
    if path.resolve() != path:
        settings.access.use_file(path)
    old = decode(str(path), path.read_bytes()) if path.exists() else None
    existing = YamlFile(path, old.text if old else "")
    if old and (
        kind == "github" or existing.node("doclint") or "doclint" in existing.words("repos")
    ):
        raise DoclintError(
            f"{path} runs doclint already, and is left as it is",
            f"{path} 已在运行 doclint，未作改动",
        )
    if kind == "github":
        text = _github(layout, origin)
    elif kind == "gitlab":
        job = _gitlab(layout, origin, existing.words("stages"), existing.words("workflow"))
        text = existing.with_key(job)
    else:
        text = existing.with_item("repos", _hook(layout, origin))
    if old and "\r\n" in old.raw:
        text = text.replace("\n", "\r\n")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, old.bom + text.encode(old.encoding) if old else text.encode())
    _tell_what_is_left(text)
    return path


def origin_for(kind: str, given: str | None) -> DoclintOrigin | None:
    """Raises `DoclintError` if the job could not do without one."""
    origin = doclint_origin(given)
    if origin is None and kind == "github":
        raise DoclintError(
            "this doclint was not installed from a git URL, so say where CI gets it: "
            "--ci-from https://HOST/PATH@REVISION",
            "当前的 doclint 不是从 git 地址安装的，请指明 CI 从何处获取它："
            "--ci-from https://主机/路径@版本",
        )
    return origin


def _tell_what_is_left(text: str) -> None:
    if _REQUIREMENT in text:
        note(
            say(
                "this doclint was not installed from a git URL, so the job reads one from the CI "
                f"variable {_REQUIREMENT}, which a fork lacks; --ci-from writes it into the job",
                f"当前的 doclint 不是从 git 地址安装的，任务将从 CI 变量 {_REQUIREMENT} 读取地址，"
                "而派生仓库没有该变量；用 --ci-from 可将地址直接写入任务",
            )
        )
    if COMPANION_VARIABLE in text:
        note(
            say(
                f"the other repository has no remote; put its URL in the CI variable "
                f"{COMPANION_VARIABLE}",
                f"另一个仓库没有远程地址，请把 CI 变量 {COMPANION_VARIABLE} 设为它的地址",
            )
        )


def _scalar(text: str) -> str:
    """A JSON string is a YAML one too."""
    is_plain = re.fullmatch(r"[A-Za-z][^#:]*(?::\S[^#:]*)*", text) and text.isprintable()
    return text if is_plain and not text.isalpha() else json.dumps(text, ensure_ascii=False)


def _install(layout: CheckoutLayout, origin: DoclintOrigin | None) -> str:
    doclint = shlex.quote(f"git+{origin.url}@{origin.revision}") if origin else f'"${_REQUIREMENT}"'
    return " ".join(["pip install", doclint, *map(shlex.quote, layout.packages)])


def _github(layout: CheckoutLayout, origin: DoclintOrigin | None) -> str:
    for path in (path for path, url in layout.companions.items() if url is None):
        raise DoclintError(
            f"CI has to clone {path}, so give that repository a remote named origin",
            f"CI 需要克隆 {path}，请为该仓库添加名为 origin 的远程地址",
        )
    more = "\n    submodules: true" * layout.has_submodules
    steps = [f"- uses: actions/checkout@v7\n  with:\n    fetch-depth: 0{more}"]
    steps += [f"- run: {_scalar(clone)}" for clone in layout.clones()]
    action = origin and _ON_GITHUB.fullmatch(origin.url)
    # GitHub takes no shortened commit after `uses:`, but pip does.
    if origin and action and not re.fullmatch("[0-9a-f]{7,39}", origin.revision):
        inputs = layout.options("${{ env.BASE }}")
        inputs |= {"working-directory": layout.folder} if layout.folder != "." else {}
        inputs |= {"plugins": "\n".join(layout.packages)} if layout.packages else {}
        given = "".join(f"\n    {name}: {_scalar(value)}" for name, value in inputs.items())
        steps.append(f"- uses: {action[1]}@{origin.revision}\n  with:{given}")
    else:
        command = layout.command('"${BASE:-HEAD^}"', "--format github")
        steps += [
            '- uses: actions/setup-python@v7\n  with:\n    python-version: "3.12"',
            f"- run: {_scalar(_install(layout, origin))}",
            f"- run: {_scalar(command)}",
        ]
    body = indent("\n".join(steps), " " * 6)
    return (
        "name: doclint\n"
        "on: [pull_request, merge_group]\n"
        "permissions:\n"
        "  contents: read\n"
        "jobs:\n"
        "  doclint:\n"
        "    runs-on: ubuntu-latest\n"
        "    env:\n"
        "      # A pull request is checked out as its merge, whose first parent is the target.\n"
        "      BASE: ${{ github.event.merge_group.base_sha || 'HEAD^' }}\n"
        f"    steps:\n{body}\n"
    )


def _gitlab(
    layout: CheckoutLayout, origin: DoclintOrigin | None, stages: list[str], workflow: list[str]
) -> str:
    """`stages` and `workflow` are the words that the pipeline has under those keys."""
    report = '--format gitlab --output "$CI_PROJECT_DIR/doclint.json"'
    script = [_install(layout, origin), *layout.clones()]
    # The first is set only where the request has been merged into its target, as in a train.
    base = '"${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"'
    rule = '$CI_PIPELINE_SOURCE == "merge_request_event"'
    if "rules" in workflow and "merge_request" not in " ".join(workflow).lower():
        base, rule = "FETCH_HEAD", "$CI_COMMIT_BRANCH && $CI_COMMIT_BRANCH != $CI_DEFAULT_BRANCH"
        script.append('git fetch origin "$CI_DEFAULT_BRANCH"')
    # The second check takes its results from the cache, and puts them in the job's log.
    script += [f"({layout.command(base, report, '--fail-on never')})", layout.command(base)]
    stage = next((f"  stage: {json.dumps(it)}\n" for it in stages if it != ".pre"), "")
    return (
        f"doclint:\n{stage}"
        "  image: python:3.12\n"
        "  inherit:\n"
        "    default: [tags]\n"
        "  needs: []\n"
        "  rules:\n"
        f"    - if: {rule}\n"
        "  variables:\n"
        '    GIT_DEPTH: "0"\n'
        + "    GIT_SUBMODULE_STRATEGY: normal\n" * layout.has_submodules
        + "  script:\n"
        + "".join(f"    - {_scalar(line)}\n" for line in script)
        + "  artifacts:\n"
        "    when: always\n"
        "    reports:\n"
        "      codequality: doclint.json\n"
    )


def _hook(layout: CheckoutLayout, origin: DoclintOrigin | None) -> str:
    """Without an address, or with an installed package to check, it runs the doclint at hand."""
    arguments = [
        word for name, value in layout.options("HEAD").items() for word in (f"--{name}", value)
    ]
    if layout.folder != ".":
        config = config_in(layout.top / layout.folder)
        arguments += ["--config", config.relative_to(layout.top).as_posix()] if config else []
    args = f"      args: {json.dumps(arguments, ensure_ascii=False)}\n"
    if origin and not layout.packages:
        source = f"- repo: {_scalar(origin.url)}\n  rev: {json.dumps(origin.revision)}\n"
        return f"{source}  hooks:\n    - id: doclint\n{args}"
    return (
        "- repo: local\n"
        "  hooks:\n"
        "    - id: doclint\n"
        "      name: doclint\n"
        "      entry: doclint check --pre-commit\n"
        "      language: system\n"
        "      always_run: true\n"
        "      require_serial: true\n" + args
    )
