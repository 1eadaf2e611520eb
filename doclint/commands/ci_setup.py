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
from doclint.commands.console import note, tell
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


def write_ci_setup(kind: str, settings: Settings, given_origin: str | None = None) -> None:
    """`settings` are those of the project's configuration file. Raises `DoclintError`."""
    layout, origin = checkout_layout(settings), doclint_origin(given_origin)
    path = layout.top / _FILES[kind]
    if path.resolve() != path:
        settings.access.use_file(path)
    old = decode(str(path), path.read_bytes()) if path.exists() else None
    if old and (kind == "github" or re.search(r"^doclint:|id: doclint\b", old.text, re.MULTILINE)):
        raise DoclintError(
            f"{path} runs doclint already, and is left as it is",
            f"{path} 已在运行 doclint，未作改动",
        )
    if kind == "github":
        text = _github(layout, origin)
    elif kind == "gitlab":
        text = (f"{old.text.rstrip()}\n\n" if old else "") + _gitlab(
            layout, origin, old.text if old else ""
        )
    else:
        text = _with_hook(old.text if old else "repos:\n", _hook(layout, origin), path)
    if old and "\r\n" in old.raw:
        text = text.replace("\n", "\r\n")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, old.bom + text.encode(old.encoding) if old else text.encode())
    tell(say(f"Wrote {path}.", f"已写入 {path}。"))
    _tell_what_is_left(kind, text)


def _tell_what_is_left(kind: str, text: str) -> None:
    if _REQUIREMENT in text:
        note(
            say(
                f"this doclint was not installed from a git URL, so set the CI variable "
                f"{_REQUIREMENT} to one, as git+https://HOST/PATH@REVISION (or use --ci-from)",
                f"当前的 doclint 不是从 git 地址安装的，请把 CI 变量 {_REQUIREMENT} 设为 "
                "git+https://主机/路径@版本（或使用 --ci-from）",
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
    if kind == "pre-commit":
        tell(say("Now run `pre-commit install`.", "接下来请运行 `pre-commit install`。"))


def _scalar(text: str) -> str:
    """A JSON string is a YAML one too."""
    is_plain = re.fullmatch(r"[A-Za-z][^#:]*(?::\S[^#:]*)*", text) and text.isprintable()
    return text if is_plain and not text.isalpha() else json.dumps(text, ensure_ascii=False)


def _install(layout: CheckoutLayout, origin: DoclintOrigin | None) -> str:
    doclint = shlex.quote(f"git+{origin.url}@{origin.revision}") if origin else f'"${_REQUIREMENT}"'
    return " ".join(["pip install", doclint, *map(shlex.quote, layout.packages)])


def _github(layout: CheckoutLayout, origin: DoclintOrigin | None) -> str:
    # A pull request is checked out as its merge, whose first parent is the target branch.
    depth = "fetch-depth: 0\n    submodules: true" if layout.has_submodules else "fetch-depth: 2"
    steps = [f"- uses: actions/checkout@v7\n  with:\n    {depth}"]
    steps += [f"- run: {_scalar(clone)}" for clone in layout.clones()]
    if origin and (action := _ON_GITHUB.fullmatch(origin.url)):
        inputs = layout.options("HEAD^")
        inputs |= {"working-directory": layout.folder} if layout.folder != "." else {}
        inputs |= {"plugins": "\n".join(layout.packages)} if layout.packages else {}
        given = "".join(f"\n    {name}: {_scalar(value)}" for name, value in inputs.items())
        steps.append(f"- uses: {action[1]}@{origin.revision}\n  with:{given}")
    else:
        steps += [
            '- uses: actions/setup-python@v7\n  with:\n    python-version: "3.12"',
            f"- run: {_scalar(_install(layout, origin))}",
            f"- run: {_scalar(layout.command('HEAD^', '--format github'))}",
        ]
    body = indent("\n".join(steps), " " * 6)
    variables = [
        f"      {n}: ${{{{ vars.{n} }}}}\n" for n in (_REQUIREMENT, COMPANION_VARIABLE) if n in body
    ]
    return (
        "name: doclint\n"
        "on: pull_request\n"
        "permissions:\n"
        "  contents: read\n"
        "jobs:\n"
        "  doclint:\n"
        "    runs-on: ubuntu-latest\n"
        + "".join(["    env:\n", *variables] if variables else [])
        + f"    steps:\n{body}\n"
    )


def _gitlab(layout: CheckoutLayout, origin: DoclintOrigin | None, pipeline: str) -> str:
    report = '--format gitlab --output "$CI_PROJECT_DIR/doclint.json"'
    base = '"$CI_MERGE_REQUEST_DIFF_BASE_SHA"'
    # The second check takes its results from the cache, and puts them in the job's log.
    checks = [f"({layout.command(base, report, '--fail-on never')})", layout.command(base)]
    script = [_install(layout, origin), *layout.clones(), *checks]
    stages = re.search(r"^stages:\s*(?:#.*\s*)*[-\[]\s*([^\n,#\]]+)", pipeline, re.MULTILINE)
    return (
        "doclint:\n"
        + (f"  stage: {stages[1].strip()}\n" if stages else "")
        + "  image: python:3.12\n"
        "  rules:\n"
        '    - if: $CI_PIPELINE_SOURCE == "merge_request_event"\n'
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


def _with_hook(config: str, hook: str, path: Path) -> str:
    """The hook goes first in the list, at the indentation that the list has."""
    found = re.search(
        r"^repos:[ \t]*(?:\[\][ \t]*)?(#.*)?$\n?(?:(?=(?:[ \t]*(?:#.*)?\n)*( *)-))?",
        config,
        re.MULTILINE,
    )
    if found is None:
        raise DoclintError(
            f"{path} has no list `repos:` to add to; add this to it:\n{hook}",
            f"{path} 中没有可供添加的 `repos:` 列表，请手动添加：\n{hook}",
        )
    head = f"repos: {found[1] or ''}".rstrip()
    margin = "  " if found[2] is None else found[2]
    return f"{config[: found.start()]}{head}\n{indent(hook, margin)}{config[found.end() :]}"
