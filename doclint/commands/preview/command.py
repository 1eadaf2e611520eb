"""`doclint preview`."""

from __future__ import annotations

import signal
import sys
import threading
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from doclint.commands import options
from doclint.commands.console import complain, say, tell
from doclint.config.settings import Scope
from doclint.model.errors import DoclintError, joined
from doclint.model.finding import Words

if TYPE_CHECKING:
    from doclint.commands.preview.server import Server
    from doclint.commands.watching import Watch
    from doclint.history.project import Project

_SECONDS_BETWEEN_POLLS = 0.4


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "apis",
        nargs="*",
        metavar="API",
        help=say("only the pages of these APIs; globs work", "只预览这些 API 的页面，可用通配符"),
    )
    parser.add_argument(
        "--port",
        type=_port,
        default=0,
        help=say(
            "the port on 127.0.0.1 (default: any free one)",
            "127.0.0.1 上的端口（默认：任一空闲端口）",
        ),
    )
    options.add_project_options(parser)
    options.add_rule_options(parser)


def run(args: Namespace) -> int:
    from doclint.commands.preview.server import Server
    from doclint.commands.watching import Watch
    from doclint_sphinx.preview.site import Site

    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # So that the scratch folder is removed.
    with (
        TemporaryDirectory(prefix="doclint-preview-") as scratch,
        Server(Site(Path(scratch)), args.port) as server,
    ):
        watch = Watch(())
        _build(_open(args, watch), args.apis, server)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with suppress(KeyboardInterrupt):
            serving = say(
                f"Serving {server.url} until Ctrl-C; saving a file rebuilds it.",
                f"正在提供 {server.url} ，按 Ctrl-C 结束；保存文件后会重新构建。",
            )
            print(serving, flush=True)
            while True:
                watch = _after_a_save(watch)
                try:
                    _build(_open(args, watch), args.apis, server)
                except DoclintError as error:  # A file may be half edited: the last build stays up.
                    _fail(server, [error.words])
                if not server.failures:
                    print(say("Rebuilt.", "已重新构建。"), flush=True)
    return 0


def _open(args: Namespace, watch: Watch) -> Project:
    """Each file is watched before it is read, so whatever stops this can be mended by a save."""
    from doclint.commands.watching import named_paths, project_files, settings_files
    from doclint.history.project import Project

    settings = options.settings_from(args)
    watch.add([*settings_files([Path.cwd()], args.config, settings), *named_paths(settings)])
    project = Project(settings)
    watch.add(project_files(project))
    return project


def _after_a_save(watch: Watch) -> Watch:
    """Returns once something has changed and has come to rest."""
    while not watch.has_changed():
        time.sleep(_SECONDS_BETWEEN_POLLS)
    while watch.has_changed():
        watch = watch.renewed()
        time.sleep(_SECONDS_BETWEEN_POLLS / 4)
    return watch


def _build(project: Project, apis: list[str], server: Server) -> None:
    """Raises `DoclintError`, unless the cause may be a broken file: the browser shows that."""
    from doclint.reports.sphinx import SphinxReport

    report = project.check(Scope(apis=tuple(apis)), keep_pairs=True)
    if report.failures:
        if not any(finding.kind == "input" for finding in (*report.findings, *report.known)):
            raise DoclintError(joined(report.failures))
        _fail(server, list(report.failures))
        return
    shown = SphinxReport(report, project.settings, is_preview=True)
    if warnings := server.site.build(project, shown).strip():
        tell(warnings)
    server.renew()


def _fail(server: Server, failures: list[Words]) -> None:
    server.failures = failures
    for failure in failures:
        complain(failure)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(
            say(f"{text!r} is not a port from 0 to 65535", f"{text!r} 不是 0 到 65535 之间的端口")
        )
    return int(text)
