"""`doclint check`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from doclint.commands import options
from doclint.commands.check_review import add_review_options, review_for_check
from doclint.commands.console import complain, emit, note, progress_bar, tell, wants_colour
from doclint.commands.language import say
from doclint.reports.formats import FORMATS, render

_SEVERITIES = ("error", "warning", "info")


def configure(parser: ArgumentParser) -> None:
    options.add_project_options(parser)
    options.add_scope_options(parser)
    options.add_rule_options(parser)
    options.add_side_option(parser)
    known = parser.add_argument_group(say("known faults", "已知问题"))
    known.add_argument(
        "--baseline",
        type=Path,
        metavar="FILE",
        help=say("do not report the faults listed in this file", "不报告这个文件中列出的问题"),
    )
    known.add_argument(
        "--update-baseline",
        action="store_true",
        help=say("write today's faults to the baseline", "把现有的问题写入基线"),
    )
    known.add_argument(
        "--no-baseline",
        action="store_true",
        help=say("leave the configured baseline aside", "不使用配置中的基线"),
    )
    known.add_argument(
        "--report-unused-suppressions",
        action="store_true",
        default=None,
        help=say(
            "report `doclint: ignore` comments that hide nothing",
            "报告没有忽略任何问题的 `doclint: ignore` 注释",
        ),
    )
    _add_report_options(parser)
    add_review_options(parser)


def _add_report_options(parser: ArgumentParser) -> None:
    report = parser.add_argument_group(say("report", "报告"))
    report.add_argument(
        "--format", choices=FORMATS, default="text", help=say("default: text", "默认：text")
    )
    options.add_output_option(report)
    report.add_argument(
        "--fail-on",
        choices=(*_SEVERITIES, "never"),
        help=say(
            "exit 1 for a finding this grave or graver (default: warning)",
            "有这一级别或更严重的问题时退出码为 1（默认：warning）",
        ),
    )
    report.add_argument(
        "--min-severity",
        choices=_SEVERITIES,
        help=say("hide milder findings (default: warning)", "隐藏更轻的问题（默认：warning）"),
    )
    for tree, chinese in (("source", "源码"), ("docs", "文档")):
        report.add_argument(
            f"--{tree}-url",
            metavar="TEMPLATE",
            help=say(
                f"links into the {tree} repository, with {{path}} and {{line}}",
                f"指向{chinese}仓库的链接，其中可用 {{path}} 和 {{line}}",
            ),
        )


def run(args: Namespace) -> int:
    from dataclasses import replace

    from doclint.config.settings import BASELINE_FILE
    from doclint.files.state import changing_state
    from doclint.history.baseline import Baseline, apply_baseline, update_baseline
    from doclint.history.baseline.file import WHAT
    from doclint.history.project import Project

    settings, scope = options.settings_from(args), options.scope_from(args)
    path = None if args.no_baseline else settings.baseline
    if args.update_baseline:
        path = settings.baseline or (settings.root or Path()) / BASELINE_FILE
    baseline = Baseline.load(path) if path and not args.update_baseline else None
    project = Project(settings)
    notices = review_for_check(project, scope, args) if args.model else []
    with progress_bar() as progress:
        report = project.check(
            scope, keep_pairs=args.format == "html", progress=progress, baseline=False
        )
    report = replace(report, notices=(*report.notices, *notices))
    if path and args.update_baseline and not report.failures:
        with changing_state(path, WHAT, settings.access):
            tell(update_baseline(report, path))
        baseline = Baseline.load(path)
    if baseline is not None:
        report = apply_baseline(report, baseline)
    if settings.fail_on == "info":
        settings = replace(settings, min_severity="info")
    text = render(args.format, report, settings, colour=wants_colour(args.output))
    emit(text, args.output, for_people=args.format == "text")
    for notice in report.notices:
        note(notice)
    for failure in report.failures:
        complain(failure)
    code = report.exit_code(settings.fail_on)
    if code == 1 and not report.exit_code(settings.min_severity):
        note(
            say(
                f"findings that --min-severity hides reach --fail-on {settings.fail_on}",
                f"被 --min-severity 隐藏的问题达到了 --fail-on {settings.fail_on} 的级别",
            )
        )
    return code
