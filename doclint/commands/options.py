"""The options that commands share, and how they are laid over the configuration."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace, _ArgumentGroup
from pathlib import Path
from typing import TYPE_CHECKING

from doclint.commands.language import choose, language, say
from doclint.model.errors import DoclintError
from doclint.model.finding import Language

if TYPE_CHECKING:
    from doclint.config.settings import Scope, Settings

_SETTINGS = (
    "sources",
    "packages",
    "docs",
    "preset",
    "select",
    "ignore",
    "report_unused_suppressions",
    "baseline",
    "record",
    "side",
    "fail_on",
    "min_severity",
    "lang",
    "source_url",
    "docs_url",
    "cache_dir",
    "jobs",
)


def add_language_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--lang",
        choices=("en", "zh"),
        help=say(
            "the language of messages (default: on a terminal, the locale's; else en)",
            "消息的语言（默认：终端上跟随系统区域设置，否则为 en）",
        ),
    )


def add_output_option(parser: ArgumentParser | _ArgumentGroup) -> None:
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help=say("instead of standard output", "写入文件而不是标准输出"),
    )


def add_side_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--side",
        choices=("en", "zh"),
        help=say(
            "fail for, and write to, only this language's text",
            "只因这一语言的问题而失败，也只修改这一侧",
        ),
    )


def add_project_options(parser: ArgumentParser) -> None:
    """Where the project is, and how to run."""
    group = parser.add_argument_group(say("project", "项目"))
    group.add_argument(
        "--source",
        dest="sources",
        action="append",
        type=Path,
        metavar="PATH",
        help=say(
            "a folder that holds the package, the package itself, or a wheel (repeatable)",
            "包所在的目录、包本身或 wheel（可重复）",
        ),
    )
    group.add_argument(
        "--package",
        dest="packages",
        action="append",
        metavar="NAME",
        help=say(
            "an installed package, which is located but not imported (repeatable)",
            "已安装的包，只定位而不导入（可重复）",
        ),
    )
    group.add_argument(
        "--docs",
        action="append",
        type=Path,
        metavar="DIR",
        help=say(
            "a folder of Chinese pages, searched recursively (repeatable)",
            "存放中文文档的目录，递归查找（可重复）",
        ),
    )
    group.add_argument(
        "--preset",
        help=say(
            "generic (the default), paddle, mindspore or a TOML file",
            "generic（默认）、paddle、mindspore 或 TOML 文件",
        ),
    )
    group.add_argument(
        "--config",
        type=Path,
        metavar="FILE",
        help=say(
            "instead of the nearest doclint.toml or pyproject.toml",
            "代替最近的 doclint.toml 或 pyproject.toml",
        ),
    )
    group.add_argument(
        "--record",
        type=Path,
        metavar="FILE",
        help=say(
            "the review record (default: doclint-record.jsonl)",
            "审校记录（默认：doclint-record.jsonl）",
        ),
    )
    group.add_argument(
        "--cache-dir",
        type=Path,
        metavar="DIR",
        help=say("default: doclint in the user's cache folder", "默认：用户缓存目录下的 doclint"),
    )
    group.add_argument(
        "--no-cache",
        action="store_true",
        help=say("neither read nor write the cache", "不读也不写缓存"),
    )
    group.add_argument(
        "-j",
        "--jobs",
        type=_count,
        metavar="N",
        help=say("worker processes (default: one to a core)", "工作进程数（默认：每个核心一个）"),
    )


def add_rule_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(say("rules", "规则"))
    for flag, summary in (
        (
            "--select",
            say(
                "only these rules or kinds, separated by commas", "只运行这些规则或类别，以逗号分隔"
            ),
        ),
        (
            "--ignore",
            say(
                "not these rules or kinds, besides those that the configuration ignores",
                "除配置中已忽略的以外，再忽略这些规则或类别",
            ),
        ),
    ):
        group.add_argument(flag, action="extend", type=_names, metavar="RULES", help=summary)


def add_scope_options(parser: ArgumentParser, *, files: bool = True) -> None:
    """Which part of the project to look at."""
    group = parser.add_argument_group(say("only a part", "只看一部分"))
    if files:
        group.add_argument(
            "files",
            nargs="*",
            type=Path,
            metavar="FILE",
            help=say(
                "only the APIs that these Python files, pages or folders have a bearing on",
                "只看受这些 Python 文件、页面或目录影响的 API",
            ),
        )
        group.add_argument(
            "--pre-commit",
            action="store_true",
            help=say(
                "run as the pre-commit hook: deleted files count, and --since HEAD "
                "follows its --from-ref and --all-files",
                "作为 pre-commit 钩子运行：删除的文件也计入，"
                "--since HEAD 随 --from-ref 和 --all-files 调整",
            ),
        )
    group.add_argument(
        "--api",
        action="append",
        metavar="NAME",
        help=say(
            "only this API and its members; globs work (repeatable)",
            "只看这个 API 及其成员，可用通配符（可重复）",
        ),
    )
    group.add_argument(
        "--since",
        metavar="REF",
        help=say(
            "only what changed since a git revision, less the faults that it already had",
            "只看某个 git 版本之后的改动，不含当时已有的问题",
        ),
    )
    group.add_argument(
        "--docs-since",
        metavar="REF",
        help=say(
            "the revision of the docs' repository, if it differs",
            "文档仓库的版本（如与源码的不同）",
        ),
    )


def settings_from(args: Namespace, start: Path | None = None) -> Settings:
    """The configuration, with whichever of the shared options the command has laid over it."""
    from dataclasses import replace

    from doclint.config.overrides import settings_with

    given = {name: getattr(args, name, None) for name in _SETTINGS}
    no_cache = getattr(args, "no_cache", False)
    settings = settings_with(
        getattr(args, "config", None), start or Path.cwd(), given, cache=not no_cache
    )
    if settings.lang_is_set:
        choose(settings.lang)
    to_file = str(getattr(args, "output", None) or "-") != "-"
    return settings if to_file else replace(settings, lang=language(sys.stdout))


def language_from(args: Namespace) -> Language:
    """For a command that needs no project, and so must work beside a broken configuration."""
    try:
        return settings_from(args).lang
    except DoclintError:
        return language(sys.stdout)


def scope_from(args: Namespace) -> Scope:
    from doclint.config.settings import Scope

    files = tuple(getattr(args, "files", ()))
    return Scope(
        files or None,
        tuple(args.api or ()),
        args.since,
        args.docs_since,
        getattr(args, "pre_commit", False),
    )


def _names(text: str) -> list[str]:
    names = text.replace("，", ",").replace(",", " ").split()
    if not names:
        raise ArgumentTypeError(say("give at least one rule", "请至少给出一条规则"))
    return names


def _count(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(say(f"{text!r} is not a whole number", f"{text!r} 不是非负整数"))
    return int(text)
