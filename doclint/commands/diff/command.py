"""`doclint diff`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from doclint.commands import options
from doclint.commands.console import emit, wants_colour

if TYPE_CHECKING:
    from doclint.commands.diff.model import Diff
    from doclint.model.finding import Language


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "old", metavar="OLD", help="a git revision or range (A..B, A...B), a folder or a wheel"
    )
    parser.add_argument("new", metavar="NEW", nargs="?", help="default: the working tree")
    options.add_project_options(parser)
    docs = parser.add_argument_group("docs that do not go with the source")
    for state in ("old", "new"):
        docs.add_argument(
            f"--{state}-docs",
            metavar="DOCS",
            help=f"the {state} pages: a folder, or a revision of the docs' repository",
        )
    report = parser.add_argument_group("report")
    report.add_argument(
        "--api", action="append", metavar="NAME", help="only this module or API; globs work"
    )
    report.add_argument(
        "--all",
        action="store_true",
        help="also show examples, added annotations and other minor changes, and cut nothing",
    )
    report.add_argument(
        "--format", choices=("text", "json", "markdown"), default="text", help="default: text"
    )
    report.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="instead of standard output"
    )
    report.add_argument(
        "--fail-on",
        dest="gates",
        action="append",
        choices=("breaking", "one-sided", "any"),
        help="exit 1 for a change that can break callers, that one language lacks, or for any",
    )


def run(args: Namespace) -> int:
    from doclint.commands.diff.compare import compare
    from doclint.commands.diff.states import open_state, split_range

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
    from doclint.commands.diff import formats
    from doclint.commands.diff.outline import outline
    from doclint.reports.terminal import Paint

    if args.format == "json":
        return formats.as_json(diff, lang)
    laid_out = outline(diff, lang, everything=args.all)
    if args.format == "markdown":
        return formats.as_markdown(laid_out, lang, whole=args.all)
    return formats.as_text(laid_out, Paint(wants_colour(args.output)))
