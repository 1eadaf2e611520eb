"""`doclint new`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from doclint.commands.console import CONSOLE, complain, emit, say, tell
from doclint.commands.model_options import add_model_options, model_from
from doclint.commands.options import add_project_options, settings_from
from doclint.model.errors import DoclintError

if TYPE_CHECKING:
    from doclint.editing.new.scaffold import Scaffold
    from doclint.editing.new.twin import TwinScaffold
    from doclint.files.workspace import Workspace


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "names",
        nargs="+",
        metavar="API",
        help=say(
            "the dotted name of a public API, or the path of a guide that lacks its twin",
            "公开 API 的完整名称，或缺少另一种语言的指南的路径",
        ),
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help=say(
            "write the page here instead of into the docs folder; - prints it",
            "把页面写到这里，而不是文档目录；- 表示打印",
        ),
    )
    add_model_options(parser)
    add_project_options(parser)


def run(args: Namespace) -> int:
    from doclint.editing.drafts.translator import Translator
    from doclint.editing.new.scaffold import Scaffold
    from doclint.editing.new.twin import TwinScaffold
    from doclint.engine.opening import open_workspace
    from doclint.history.project import Project
    from doclint.readers.guides.twins import SUFFIXES

    names = list(dict.fromkeys(args.names))
    if args.output and len(names) > 1:
        raise DoclintError("--output takes the page of one API", "--output 只能用于一个 API 的页面")
    settings = settings_from(args)
    workspace = open_workspace(settings, needs_docs=args.output is None)
    project = Project(settings, workspace)
    model = model_from(args)
    translator = Translator(project, model, CONSOLE)
    of_apis = cache(partial(Scaffold, project, translator))
    status = 0
    for name in names:
        try:
            scaffold = TwinScaffold(project, translator) if name.endswith(SUFFIXES) else of_apis()
            _start(name, args.output, scaffold, workspace)
        except DoclintError as error:
            complain(error.words)
            status = 2
    return status


def _start(
    name: str, output: Path | None, scaffold: Scaffold | TwinScaffold, workspace: Workspace
) -> None:
    from doclint.editing.new.scaffold import create
    from doclint.files.access import check_output

    if str(output) == "-":
        emit(scaffold.text(name))
        return
    if output is None:
        if existing := scaffold.existing_page(name):
            shown = workspace.shown_path("docs", existing)
            raise DoclintError(f"{name} has a page already: {shown}", f"{name} 已有页面：{shown}")
        output = scaffold.location(name)
    else:
        check_output(output)
    create(output, scaffold.text(name))
    tell(say(f"wrote {output}", f"已写入 {output}"))
