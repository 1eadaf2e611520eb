"""`doclint lsp`."""

import gc
import os
import sys
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec

from doclint.commands import options
from doclint.commands.console import say
from doclint.model.errors import DoclintError

_OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""Other commands hardly collect garbage at all, but a server lives long."""


def configure(parser: ArgumentParser) -> None:
    options.add_project_options(parser)
    options.add_rule_options(parser)
    parser.add_argument(
        "--min-severity",
        choices=("error", "warning", "info"),
        help=say("hide milder findings (default: warning)", "隐藏更轻的问题（默认：warning）"),
    )
    parser.add_argument(
        "--stdio",
        action="store_true",
        help=say("has no effect; some clients add it", "没有作用；有些客户端会加上它"),
    )


def run(args: Namespace) -> int:
    if find_spec("pygls") is None:
        raise DoclintError(
            "the language server needs pygls: install doclint with its extra `lsp`",
            "语言服务器需要 pygls：请在安装 doclint 时加上 `lsp` 附加项",
        )
    from doclint.commands.lsp.projects import EditorProjects
    from doclint.commands.lsp.server import create_server

    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    projects = EditorProjects(lambda start: options.settings_from(args, start), args.config)
    server = create_server(projects)
    # The protocol gets a stream of its own, so that a plugin which prints cannot garble it.
    with os.fdopen(os.dup(sys.stdout.fileno()), "wb") as protocol:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        server.start_io(stdout=protocol)
    return 0 if server.was_shut_down else 1  # As the protocol asks of `exit`.
