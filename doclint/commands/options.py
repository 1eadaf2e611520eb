"""The options that commands share, and how they are laid over the configuration."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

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
    "fail_on",
    "min_severity",
    "lang",
    "source_url",
    "docs_url",
    "cache_dir",
    "jobs",
)


def add_project_options(parser: ArgumentParser) -> None:
    """Where the project is, and how to run."""
    group = parser.add_argument_group("project")
    group.add_argument(
        "--source",
        dest="sources",
        action="append",
        type=Path,
        metavar="PATH",
        help="a folder that holds the package, the package itself, or a wheel (repeatable)",
    )
    group.add_argument(
        "--package",
        dest="packages",
        action="append",
        metavar="NAME",
        help="an installed package, which is located but not imported (repeatable)",
    )
    group.add_argument(
        "--docs",
        action="append",
        type=Path,
        metavar="DIR",
        help="a folder of Chinese pages, searched recursively (repeatable)",
    )
    group.add_argument("--preset", help="generic (the default), paddle, mindspore or a TOML file")
    group.add_argument(
        "--config",
        type=Path,
        metavar="FILE",
        help="instead of the nearest doclint.toml or pyproject.toml",
    )
    group.add_argument("--lang", choices=("en", "zh"), help="the language of messages")
    group.add_argument(
        "--cache-dir", type=Path, metavar="DIR", help="default: doclint in the user's cache folder"
    )
    group.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")
    group.add_argument(
        "-j", "--jobs", type=_count, metavar="N", help="worker processes (default: one to a core)"
    )


def add_rule_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("rules")
    for flag, summary in (
        ("--select", "only these rules or kinds, separated by commas"),
        ("--ignore", "not these rules or kinds, besides those that the configuration ignores"),
    ):
        group.add_argument(flag, action="extend", type=_names, metavar="RULES", help=summary)


def add_scope_options(parser: ArgumentParser, *, files: bool = True) -> None:
    """Which part of the project to look at."""
    group = parser.add_argument_group("only a part")
    if files:
        group.add_argument(
            "files",
            nargs="*",
            type=Path,
            metavar="FILE",
            help="only the APIs that these Python files, pages or folders have a bearing on",
        )
    group.add_argument(
        "--api",
        action="append",
        metavar="NAME",
        help="only this API and its members; globs work (repeatable)",
    )
    group.add_argument(
        "--since",
        metavar="REF",
        help="only what changed since a git revision, less the faults that it already had",
    )
    group.add_argument(
        "--docs-since", metavar="REF", help="the revision of the docs' repository, if it differs"
    )


def settings_from(args: Namespace) -> Settings:
    """The configuration, with whichever of the shared options the command has laid over it."""
    from doclint.config.overrides import settings_with

    given = {name: getattr(args, name, None) for name in _SETTINGS}
    no_cache = getattr(args, "no_cache", False)
    return settings_with(getattr(args, "config", None), Path.cwd(), given, cache=not no_cache)


def scope_from(args: Namespace) -> Scope:
    from doclint.config.settings import Scope

    files = tuple(getattr(args, "files", ()))
    return Scope(files or None, tuple(args.api or ()), args.since, args.docs_since)


def _names(text: str) -> list[str]:
    names = text.replace("，", ",").replace(",", " ").split()
    if not names:
        raise ArgumentTypeError("give at least one rule")
    return names


def _count(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"{text!r} is not a whole number")
    return int(text)
