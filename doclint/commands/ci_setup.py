"""The files that `doclint init --ci` writes: a workflow, a GitLab job or a pre-commit hook."""

from __future__ import annotations

import json
import re
import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path
from textwrap import indent
from typing import NamedTuple

from doclint.commands.check_review import TOKEN_CAP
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
from doclint.review.chat import KEY_VARIABLE, URL_VARIABLE

_FILES = {
    "github": ".github/workflows/doclint.yml",
    "gitlab": ".gitlab-ci.yml",
    "pre-commit": ".pre-commit-config.yaml",
}
_REQUIREMENT = "DOCLINT_REQUIREMENT"
"""The CI variable for doclint's own address, if this machine does not know it."""
_ON_GITHUB = re.compile(r"https://github\.com/([\w.-]+/[\w.-]+?)(?:\.git)?/?")
_MODEL_NAME = re.compile(r"\w[\w.:/@+=-]*", re.ASCII)
_SERVER = re.compile(r"https?://[\w.:\[\]-]+(?:/[\w.:/%~+-]*)?", re.ASCII)
"""Neither of the two can hold a password, or anything that a CI system would expand."""
_GITHUB_KEY = "${{ secrets." + KEY_VARIABLE + " }}"
_GITHUB_SERVER = "${{ vars." + URL_VARIABLE + " }}"
_GITLAB_VERDICTS = ".doclint-verdicts"


class CiReview(NamedTuple):
    """The model that reviews each pull request. Without a server, a CI variable names one."""

    model: str
    base_url: str | None

    def options(self) -> dict[str, str]:
        """Those of `doclint check`, which are inputs of the Action too."""
        server = {"base-url": self.base_url} if self.base_url else {}
        return {"model": self.model, **server, "token-cap": str(TOKEN_CAP)}

    def arguments(self, verdicts: str) -> list[str]:
        options = [f"--{name} {shlex.quote(value)}" for name, value in self.options().items()]
        return [*options, f'--verdict-dir "{verdicts}"']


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
    parser.add_argument(
        "--model",
        metavar="NAME",
        help=say("a language model that reviews each pull request", "审校每个合并请求的语言模型"),
    )
    parser.add_argument(
        "--base-url",
        metavar="URL",
        help=say(
            f"the model's server (default: the CI variable {URL_VARIABLE})",
            f"模型的服务器（默认取自 CI 变量 {URL_VARIABLE}）",
        ),
    )


def review_from(args: Namespace) -> CiReview | None:
    """Raises `DoclintError`."""
    if args.model is None and args.base_url is None:
        return None
    if args.ci not in ("github", "gitlab"):
        raise DoclintError(
            "--model and --base-url go with --ci github or --ci gitlab",
            "--model 和 --base-url 需与 --ci github 或 --ci gitlab 一起使用",
        )
    if not _MODEL_NAME.fullmatch(args.model or ""):
        raise DoclintError(
            "give --model the model's name, in letters, digits and . : / @ + = -",
            "请用 --model 指定模型名，其中只能有字母、数字和 . : / @ + = -",
        )
    if args.base_url is not None and not _SERVER.fullmatch(args.base_url):
        raise DoclintError(
            "--base-url is committed, so give it as https://HOST/PATH, without a user or a query",
            "--base-url 会提交到仓库，请写成 https://主机/路径，不要带用户名或查询参数",
        )
    return CiReview(args.model, args.base_url)


def write_ci_setup(
    kind: str, settings: Settings, origin: DoclintOrigin | None, review: CiReview | None
) -> Path:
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
        text = _github(layout, origin, review)
    elif kind == "gitlab":
        job = _gitlab(layout, origin, review, existing.words("stages"), existing.words("workflow"))
        text = existing.with_key(job)
    else:
        text = existing.with_item("repos", _hook(layout, origin))
    if old and "\r\n" in old.raw:
        text = text.replace("\n", "\r\n")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, old.bom + text.encode(old.encoding) if old else text.encode())
    _tell_what_is_left(text)
    if review:
        _tell_of_secrets(review)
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


def _tell_of_secrets(review: CiReview) -> None:
    note(
        say(
            f"put the server's key in the CI secret {KEY_VARIABLE}; the job sends at most "
            f"{TOKEN_CAP:,} tokens for a pull request, and nothing without the key",
            f"请把服务器的密钥存入 CI 密钥 {KEY_VARIABLE}；每个合并请求最多发送 "
            f"{TOKEN_CAP:,} 个 token，没有密钥时不发送",
        )
    )
    if review.base_url is None:
        note(
            say(
                f"put the server's address in the CI variable {URL_VARIABLE}",
                f"请把 CI 变量 {URL_VARIABLE} 设为服务器的地址",
            )
        )


def _scalar(text: str) -> str:
    """A JSON string is a YAML one too."""
    is_plain = re.fullmatch(r"[A-Za-z][^#:]*(?::\S[^#:]*)*", text) and text.isprintable()
    return text if is_plain and not text.isalpha() else json.dumps(text, ensure_ascii=False)


def _install(layout: CheckoutLayout, origin: DoclintOrigin | None, review: CiReview | None) -> str:
    extra = "doclint[review] @ " if review else ""
    address = origin and shlex.quote(f"{extra}git+{origin.url}@{origin.revision}")
    doclint = address or f'"{extra}${_REQUIREMENT}"'
    return " ".join(["pip install", doclint, *map(shlex.quote, layout.packages)])


def _github(layout: CheckoutLayout, origin: DoclintOrigin | None, review: CiReview | None) -> str:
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
        if review:
            inputs |= review.options() | {"api-key": _GITHUB_KEY}
            inputs.setdefault("base-url", _GITHUB_SERVER)
        steps.append(f"- uses: {action[1]}@{origin.revision}{_mapping('with', inputs)}")
    else:
        steps += [
            '- uses: actions/setup-python@v7\n  with:\n    python-version: "3.12"',
            f"- run: {_scalar(_install(layout, origin, review))}",
            *_github_check(layout, review),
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


def _github_check(layout: CheckoutLayout, review: CiReview | None) -> list[str]:
    """The steps that do without the Action. Only the one that checks gets the key."""
    more = review.arguments("$RUNNER_TEMP/doclint-verdicts") if review else []
    check = "- run: " + _scalar(layout.command('"${BASE:-HEAD^}"', "--format github", *more))
    if review is None:
        return [check]
    variables = {KEY_VARIABLE: _GITHUB_KEY} | (
        {} if review.base_url else {URL_VARIABLE: _GITHUB_SERVER}
    )
    entry = {
        "path": "${{ runner.temp }}/doclint-verdicts",
        "key": "doclint-verdicts-${{ github.run_id }}-${{ github.run_attempt }}",
    }
    latest = entry | {"restore-keys": "doclint-verdicts-"}
    return [
        "- uses: actions/cache/restore@v6" + _mapping("with", latest),
        check + _mapping("env", variables),
        "- if: always()\n  uses: actions/cache/save@v6" + _mapping("with", entry),
    ]


def _mapping(key: str, values: dict[str, str]) -> str:
    """A further key of a step."""
    return f"\n  {key}:" + "".join(f"\n    {name}: {_scalar(it)}" for name, it in values.items())


def _gitlab(
    layout: CheckoutLayout,
    origin: DoclintOrigin | None,
    review: CiReview | None,
    stages: list[str],
    workflow: list[str],
) -> str:
    """`stages` and `workflow` are the words that the pipeline has under those keys."""
    report = '--format gitlab --output "$CI_PROJECT_DIR/doclint.json"'
    script = [_install(layout, origin, review), *layout.clones()]
    # The first is set only where the request has been merged into its target, as in a train.
    base = '"${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"'
    rule = '$CI_PIPELINE_SOURCE == "merge_request_event"'
    if "rules" in workflow and "merge_request" not in " ".join(workflow).lower():
        base, rule = "FETCH_HEAD", "$CI_COMMIT_BRANCH && $CI_COMMIT_BRANCH != $CI_DEFAULT_BRANCH"
        script.append('git fetch origin "$CI_DEFAULT_BRANCH"')
    # The second check takes its results from the cache, and puts them in the job's log.
    more = review.arguments(f"$CI_PROJECT_DIR/{_GITLAB_VERDICTS}") if review else []
    first = layout.command(base, *more, report, "--fail-on never")
    script += [f"({first})", layout.command(base, *more)]
    cache = (
        "  cache:\n"
        "    key: doclint-verdicts-$CI_COMMIT_REF_SLUG\n"
        f"    paths: [{_GITLAB_VERDICTS}]\n"
        "    when: always\n"
    )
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
        + cache * bool(review)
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
