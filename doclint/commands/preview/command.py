"""`doclint preview`."""

from __future__ import annotations

import signal
import sys
import threading
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from doclint.commands import options
from doclint.commands.console import complain, tell
from doclint.config.settings import Scope
from doclint.model.errors import DoclintError

if TYPE_CHECKING:
    from doclint.commands.preview.server import Server
    from doclint.engine.project import Project


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "apis", nargs="*", metavar="API", help="only the pages of these APIs; globs work"
    )
    parser.add_argument(
        "--port", type=_port, default=0, help="the port on 127.0.0.1 (default: any free one)"
    )
    options.add_project_options(parser)
    options.add_rule_options(parser)


def run(args: Namespace) -> int:
    from doclint.commands.preview.server import Server
    from doclint.commands.preview.watching import Watch
    from doclint.engine.project import Project
    from doclint_sphinx.preview.site import Site

    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # So that the scratch folder is removed.
    with (
        TemporaryDirectory(prefix="doclint-preview-") as scratch,
        Server(Site(Path(scratch)), args.port) as server,
    ):
        project = Project(options.settings_from(args))
        watch = Watch(project.workspace, project.settings, args.config)
        _build(project, args.apis, server)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with suppress(KeyboardInterrupt):
            print(f"Serving {server.url} until Ctrl-C; saving a file rebuilds it.", flush=True)
            while True:
                watch.wait()
                try:
                    project = Project(options.settings_from(args))
                    watch = Watch(project.workspace, project.settings, args.config)
                    _build(project, args.apis, server)
                    print("Rebuilt.", flush=True)
                except DoclintError as error:  # A file may be half edited: the last build stays up.
                    complain(str(error))
    return 0


def _build(project: Project, apis: list[str], server: Server) -> None:
    report = project.check(Scope(apis=tuple(apis)), keep_pairs=True)
    if warnings := server.site.build(project, report).strip():
        tell(warnings)
    server.renew()


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)
