"""`doclint check`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from doclint.commands import options
from doclint.commands.console import complain, emit, progress_bar, tell, wants_colour
from doclint.model.errors import DoclintError
from doclint.reports.formats import FORMATS, render

_SEVERITIES = ("error", "warning", "info")


def configure(parser: ArgumentParser) -> None:
    options.add_project_options(parser)
    options.add_scope_options(parser)
    options.add_rule_options(parser)
    known = parser.add_argument_group("known faults")
    known.add_argument(
        "--baseline", type=Path, metavar="FILE", help="do not report the faults listed in this file"
    )
    known.add_argument(
        "--update-baseline", action="store_true", help="write today's faults to the baseline"
    )
    known.add_argument(
        "--no-baseline", action="store_true", help="leave the configured baseline aside"
    )
    known.add_argument(
        "--report-unused-suppressions",
        action="store_true",
        default=None,
        help="report `doclint: ignore` comments that hide nothing",
    )
    report = parser.add_argument_group("report")
    report.add_argument("--format", choices=FORMATS, default="text", help="default: text")
    report.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="instead of standard output"
    )
    report.add_argument(
        "--fail-on",
        choices=(*_SEVERITIES, "never"),
        help="exit 1 for a finding this grave or graver (default: warning)",
    )
    report.add_argument(
        "--min-severity", choices=_SEVERITIES, help="hide milder findings (default: warning)"
    )
    for side in ("source", "docs"):
        report.add_argument(
            f"--{side}-url",
            metavar="TEMPLATE",
            help=f"links into the {side} repository, with {{path}} and {{line}}",
        )


def run(args: Namespace) -> int:
    from dataclasses import replace

    from doclint.engine.baseline import Baseline, apply_baseline, update_baseline
    from doclint.engine.project import Project

    settings, scope = options.settings_from(args), options.scope_from(args)
    path = None if args.no_baseline else settings.baseline
    if args.update_baseline and path is None:
        raise DoclintError(
            "--update-baseline needs --baseline FILE, or `baseline` in the configuration"
        )
    baseline = Baseline.load(path) if path and not args.update_baseline else None
    with progress_bar() as progress:
        report = Project(settings).check(
            scope, keep_pairs=args.format == "html", progress=progress, baseline=False
        )
    if path and args.update_baseline and not report.failures:
        tell(update_baseline(report, path, settings.lang))
        baseline = Baseline.load(path)
    if baseline is not None:
        report = apply_baseline(report, baseline)
    if settings.fail_on == "info":
        settings = replace(settings, min_severity="info")
    text = render(args.format, report, settings, colour=wants_colour(args.output))
    emit(text, args.output, for_people=args.format == "text")
    for notice in report.notices:
        tell(f"doclint: note: {notice}")
    for failure in report.failures:
        complain(failure)
    code = report.exit_code(None if settings.fail_on == "never" else settings.fail_on)
    if code == 1 and not any(f.reaches(settings.min_severity) for f in report.findings):
        tell(
            f"doclint: note: findings that --min-severity hides reach --fail-on {settings.fail_on}"
        )
    return code
