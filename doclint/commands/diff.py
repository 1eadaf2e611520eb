"""`doclint diff`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from doclint.commands import options
from doclint.commands.console import emit, wants_colour
from doclint.commands.language import say

if TYPE_CHECKING:
    from doclint.history.diff.model import Diff
    from doclint.model.finding import Language


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "old",
        metavar="OLD",
        help=say(
            "a git revision or range (A..B, A...B), a folder or a wheel",
            "git 版本或范围（A..B、A...B）、目录或 wheel",
        ),
    )
    parser.add_argument(
        "new", metavar="NEW", nargs="?", help=say("default: the working tree", "默认：工作区")
    )
    options.add_project_options(parser)
    docs = parser.add_argument_group(say("docs that do not go with the source", "与源码分开的文档"))
    for state, chinese in (("old", "旧"), ("new", "新")):
        docs.add_argument(
            f"--{state}-docs",
            metavar="DOCS",
            help=say(
                f"the {state} pages: a folder, or a revision of the docs' repository",
                f"{chinese}的页面：一个目录，或文档仓库的一个版本",
            ),
        )
    report = parser.add_argument_group(say("report", "报告"))
    report.add_argument(
        "--api",
        action="append",
        metavar="NAME",
        help=say("only this module or API; globs work", "只看这个模块或 API，可用通配符"),
    )
    report.add_argument(
        "--all",
        action="store_true",
        help=say(
            "also show examples, added annotations and other minor changes, and cut nothing",
            "同时显示示例、新增的类型注解等次要变更，且不作删节",
        ),
    )
    report.add_argument(
        "--format",
        choices=("text", "json", "markdown"),
        default="text",
        help=say("default: text", "默认：text"),
    )
    options.add_output_option(report)
    report.add_argument(
        "--fail-on",
        dest="gates",
        action="append",
        choices=("breaking", "one-sided", "any"),
        help=say(
            "exit 1 for a change that can break callers, that one language lacks, or for any",
            "有不兼容的变更、只改了一种语言的变更或任何变更时，退出码为 1",
        ),
    )


def run(args: Namespace) -> int:
    from doclint.history.diff.compare import compare
    from doclint.history.diff.states import open_state, split_range

    settings = options.settings_from(args)
    old, new = split_range(args.old, args.new)
    before = open_state(settings, old, args.old_docs)
    after = open_state(settings, new, args.new_docs)
    diff = compare(before, after, settings, (old, new or ""), args.api or ())
    emit(_render(diff, args, settings.lang), args.output, for_people=args.format == "text")
    tripped = {
        "breaking": any(api.breaking for api in diff.apis),
        "one-sided": any(api.one_sided for api in diff.apis),
        "any": bool(diff.apis),
    }
    return int(bool(diff.unreadable) or any(tripped[gate] for gate in args.gates or ()))


def _render(diff: Diff, args: Namespace, lang: Language) -> str:
    from doclint.reports.diff import formats
    from doclint.reports.diff.outline import outline
    from doclint.reports.terminal import Paint

    if args.format == "json":
        return formats.as_json(diff, lang)
    laid_out = outline(diff, lang, everything=args.all)
    if args.format == "markdown":
        return formats.as_markdown(laid_out, lang, whole=args.all)
    return formats.as_text(laid_out, Paint(wants_colour(args.output)))
