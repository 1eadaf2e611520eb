"""`doclint fix`."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from doclint.commands import options
from doclint.commands.console import complain, progress_bar, tell, tell_in

if TYPE_CHECKING:
    from doclint.commands.fix.planning import FileChange, FixPlan, SkippedFix
    from doclint.config.settings import Settings
    from doclint.files.workspace import Workspace

_SEVERITIES = ("error", "warning", "info")


def configure(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("fixes")
    group.add_argument(
        "--diff", action="store_true", help="print a patch for `git apply` and write nothing"
    )
    group.add_argument(
        "--unsafe", action="store_true", help="also make the fixes that need a look afterwards"
    )
    group.add_argument(
        "--min-severity", choices=_SEVERITIES, help="leave milder findings (default: warning)"
    )
    group.add_argument(
        "--fail-on",
        choices=(*_SEVERITIES, "never"),
        help="exit 1 if a finding this grave or graver is left (default: warning)",
    )
    group.add_argument(
        "--baseline", type=Path, metavar="FILE", help="leave the faults listed in this file"
    )
    group.add_argument(
        "--no-baseline", action="store_true", help="mend the faults of the configured baseline too"
    )
    options.add_project_options(parser)
    options.add_scope_options(parser)
    options.add_rule_options(parser)


def run(args: Namespace) -> int:
    """Exits as `doclint check` would on the files as they are left."""
    from doclint.commands.fix.planning import plan_fixes
    from doclint.commands.fix.saving import obstacle
    from doclint.engine.project import Project

    settings = options.settings_from(args)
    project = Project(replace(settings, baseline=None) if args.no_baseline else settings)
    workspace = project.workspace
    with progress_bar() as progress:
        plan = plan_fixes(
            project,
            options.scope_from(args),
            unsafe=args.unsafe,
            obstacle=cache(partial(obstacle, workspace, writing=not args.diff)),
            progress=progress,
        )
    _tell_skipped(plan.skipped, workspace, settings)
    if args.diff:
        _print_patch(plan.changes, workspace, settings)
        made, failed = list(plan.changes), False
    else:
        made, failed = _save(plan.changes, workspace, settings)
    _tell_summary(plan, made, settings, diff=args.diff, unsafe=args.unsafe)
    left = plan.before if args.diff or len(made) < len(plan.changes) else plan.after
    return 2 if failed else left.exit_code(settings.fail_on)


def _print_patch(changes: Sequence[FileChange], workspace: Workspace, settings: Settings) -> None:
    from doclint.commands.fix.patch import patch, patch_root
    from doclint.commands.fix.saving import location

    files = {path: change for change in changes if (path := location(workspace, change.file))}
    root = patch_root(files)
    sys.stdout.flush()
    sys.stdout.buffer.write(patch(files, root))
    sys.stdout.flush()
    if root != Path.cwd().resolve():
        tell_in(settings.lang, f"Apply the patch in {root}.", f"请在 {root} 中应用此补丁。")


def _save(
    changes: Sequence[FileChange], workspace: Workspace, settings: Settings
) -> tuple[list[FileChange], bool]:
    """The changes that were made, and whether a file could not be written."""
    from doclint.commands.fix.planning import SkippedFix
    from doclint.commands.fix.saving import save

    made, failed = [], False
    for change in changes:
        try:
            reason = save(workspace, change)
        except OSError as error:
            complain(f"cannot write {workspace.shown_path(*change.file)}: {error.strerror}")
            failed = True
            continue
        if reason:
            _tell_skipped([SkippedFix(change.file, reason)], workspace, settings)
        else:
            made.append(change)
    return made, failed


def _tell_skipped(skipped: Iterable[SkippedFix], workspace: Workspace, settings: Settings) -> None:
    for file, (why, why_zh), finding in skipped:
        path = workspace.shown_path(*file)
        if finding is None:
            tell_in(settings.lang, f"{path}: left alone: {why}", f"{path}：未修改：{why_zh}")
        else:
            what = f"{finding.rule} ({finding.api}, {finding.where})"
            tell_in(
                settings.lang,
                f"{path}: {what} is not fixed: {why}",
                f"{path}：{what} 未修复：{why_zh}",
            )


def _tell_summary(
    plan: FixPlan, made: Sequence[FileChange], settings: Settings, *, diff: bool, unsafe: bool
) -> None:
    mended = {finding for change in made for finding in change.mended}
    verb, verb_zh = ("Would make", "将修复") if diff else ("Made", "已修复")
    tell_in(
        settings.lang,
        f"{verb} {_count(len(mended), 'fix', 'fixes')} in {_count(len(made), 'file', 'files')}.",
        f"{verb_zh} {len(made)} 个文件中的 {len(mended)} 处问题。",
    )
    for rule, count in sorted(Counter(finding.rule for finding in mended).items()):
        tell(f"{count:7}  {rule}")
    left = [finding for finding in plan.after.findings if finding.reaches(settings.min_severity)]
    if left and len(made) == len(plan.changes):
        tell_in(
            settings.lang,
            f"That leaves {_count(len(left), 'finding', 'findings')}: see `doclint check`.",
            f"还剩 {len(left)} 处问题，详见 `doclint check`。",
        )
    more = sum(finding.fix is not None and not finding.fix.safe for finding in left)
    if more and not unsafe:
        tell_in(
            settings.lang,
            f"--unsafe has a fix for {more} more.",
            f"加上 --unsafe 可再修复 {more} 处。",
        )
    if known := sum(finding.fix is not None for finding in plan.after.known):
        tell_in(
            settings.lang,
            f"Left as known from the baseline or the earlier revision: {known} with a fix.",
            f"基线或较早版本中已有的 {known} 处可修复问题未作改动。",
        )


def _count(number: int, one: str, many: str) -> str:
    return f"{number} {one if number == 1 else many}"
