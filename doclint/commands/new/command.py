"""`doclint new`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from doclint.commands.console import complain, emit, tell_in
from doclint.commands.options import add_project_options, settings_from
from doclint.model.errors import DoclintError

if TYPE_CHECKING:
    from doclint.commands.new.project import Scaffold
    from doclint.files.workspace import Workspace


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("names", nargs="+", metavar="API", help="the dotted name of a public API")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help="write the page here instead of into the docs folder; - prints it",
    )
    add_project_options(parser)


def run(args: Namespace) -> int:
    from doclint.commands.new.project import Scaffold
    from doclint.engine.opening import open_workspace
    from doclint.engine.project import Project

    names = list(dict.fromkeys(args.names))
    if args.output and len(names) > 1:
        raise DoclintError("--output takes the page of one API")
    settings = settings_from(args)
    workspace = open_workspace(settings, needs_docs=args.output is None)
    scaffold = Scaffold(Project(settings, workspace).pairer)
    status = 0
    for name in names:
        try:
            _start(name, args.output, scaffold, workspace, settings.lang)
        except DoclintError as error:
            complain(str(error))
            status = 2
    return status


def _start(
    name: str, output: Path | None, scaffold: Scaffold, workspace: Workspace, lang: str
) -> None:
    from doclint.commands.new.project import create

    text = scaffold.text(name)
    if str(output) == "-":
        emit(text)
        return
    if output is None:
        if existing := scaffold.existing_page(name):
            shown = workspace.shown_path("docs", existing)
            raise DoclintError(f"{name} has a page already: {shown}")
        output = Path(workspace.shown_path("docs", scaffold.path(name)))
    create(output, text)
    tell_in(lang, f"wrote {output}", f"已写入 {output}")
