"""`doclint accept`."""

from __future__ import annotations

import os
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from doclint.commands import options
from doclint.commands.console import progress_bar, tell
from doclint.commands.language import language, say
from doclint.model.errors import DoclintError
from doclint.model.shell import read_place

if TYPE_CHECKING:
    from doclint.config.settings import Scope
    from doclint.history.project import Project
    from doclint.history.record.accepting import RecordUpdate
    from doclint.model.report import Report
    from doclint.model.text import Span

_MOST_LISTED = 20


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "targets",
        nargs="*",
        metavar="API[:PLACE]|FILE",
        help=say(
            "the two languages agree here: end the findings about prose until a text changes",
            "确认这里的中英文一致：在任一文本改动之前，不再报告行文方面的问题",
        ),
    )
    parser.add_argument(
        "--api",
        action="append",
        default=[],
        metavar="NAME",
        help=say("the same as naming the API; globs work", "等同于直接写出 API 名称，可用通配符"),
    )
    parser.add_argument(
        "--group",
        action="append",
        default=[],
        metavar="ID",
        help=say(
            "accept one repeated finding on all its APIs (repeatable)",
            "在所有相关 API 上接受一个重复出现的问题（可重复）",
        ),
    )
    parser.add_argument(
        "--all",
        action="store_true",
        help=say(
            "record all of today's texts, to notice when one language changes; accepts no finding",
            "记录当前的全部文本，以便发现只改了一种语言的情况；不接受任何问题",
        ),
    )
    parser.add_argument(
        "--keep-stale",
        action=BooleanOptionalAction,
        help=say(
            "with --all, leave the stale places as they were recorded (the default), or end them",
            "与 --all 连用：译文已过时的位置保持原有记录（默认），或不再报告",
        ),
    )
    options.add_project_options(parser)


def run(args: Namespace) -> int:
    from doclint.config.settings import Scope
    from doclint.history.project import Project
    from doclint.history.record.accepting import RecordUpdate
    from doclint.history.record.file import Record, record_path

    targets = [*args.targets, *args.api]
    if args.all == bool(targets or args.group) or (args.keep_stale is not None and not args.all):
        raise DoclintError(
            "give either --all, perhaps with --no-keep-stale, or APIs, places, files or a --group",
            "请给出 --all（可加 --no-keep-stale），或者给出 API、位置、文件或 --group，二者择一",
        )
    project = Project(options.settings_from(args))
    places = list(dict.fromkeys(place for it in targets for place in _places(project, it)))
    scope = Scope() if args.all or args.group else Scope(apis=tuple(dict(places)))
    report = _check(project, scope)
    # A trial on an empty record, so that a mistyped place leaves every file alone.
    RecordUpdate(report, Record(record_path(project.settings))).accept(places)
    if _remove_draft_marks(project, report, places):
        report = _check(project, scope)
    with Record.changing(project.settings) as record:
        update = RecordUpdate(report, record, lambda name: project.locate(name).status == "python")
        if args.all:
            update.record_texts(
                project.changes(report, record), keep_stale=args.keep_stale is not False
            )
        for group in args.group:
            update.accept_group(group)
        update.accept(places)
    _report(update, record.path, args.all)
    return 0


def _check(project: Project, scope: Scope) -> Report:
    with progress_bar() as progress:
        return project.check(scope, progress=progress, baseline=False)


def _remove_draft_marks(
    project: Project, report: Report, places: list[tuple[str, str | None]]
) -> int:
    from doclint.editing.drafts.marks import remove_draft_marks

    marked = {finding.api: finding for finding in report.findings if finding.kind == "language"}
    apis = [api for api in report.apis if api.name in marked]
    return remove_draft_marks(
        project,
        [(api, marked[name], where) for api in apis for name, where in places if name == api.name],
    )


def _places(project: Project, target: str) -> list[tuple[str, str | None]]:
    """A file stands for the APIs that it defines or describes, and a name for its members too."""
    from doclint.config.settings import Scope

    name, where = read_place(target)
    if where and not os.path.lexists(target):
        return [(name, where)]
    path = Path(target)
    if path.name != target or os.path.lexists(path):
        report = _check(project, Scope(files=(path,)))
        apis = [api for api in report.apis if _is_under(report, api.extents, path.resolve())]
    else:
        report = _check(project, Scope(apis=(name,)))
        apis = list(report.apis)
    if report.failures:
        raise DoclintError(report.failures[0])
    if not any(api.texts for api in apis):
        raise DoclintError(
            f"{target} has nothing to accept: no API there has a text in both languages",
            f"{target} 没有可接受的内容：其中没有同时具备中英文文档的 API",
        )
    return [(api.name, None) for api in apis if api.texts]


def _is_under(report: Report, extents: tuple[Span, ...], path: Path) -> bool:
    locations = (report.workspace.tree(span.tree).location(span.path) for span in extents)
    return any(it and it.resolve().is_relative_to(path) for it in locations)


def _report(update: RecordUpdate, path: Path, recorded_only: bool) -> None:
    shown = os.path.relpath(path) if path.is_relative_to(Path.cwd()) else path
    count, ended = update.places, [it for it in update.ended if it.reaches("warning")]
    places = f"{count} place{'s' * (count != 1)}"
    if recorded_only:
        tell(
            say(
                f"Recorded the texts of {places} in {shown}.",
                f"已在 {shown} 中记录 {count} 处文本。",
            )
        )
    else:
        tell(say(f"Accepted {places} in {shown}.", f"已在 {shown} 中接受 {count} 处。"))
    if not ended:
        return
    tell(say(f"No longer reported: {len(ended)}", f"不再报告的问题：{len(ended)} 个"))
    for finding in ended[:_MOST_LISTED]:
        message = finding.localized(language()).message
        tell(f"  {finding.api} ({finding.where}) {finding.rule}: {message}")
    if len(ended) > _MOST_LISTED:
        tell("  ...")
