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
from doclint.commands.console import CONSOLE, complain, progress_bar, say, tell
from doclint.commands.model_options import add_model_options, model_from
from doclint.model.errors import DoclintError, joined

if TYPE_CHECKING:
    from doclint.config.settings import Settings
    from doclint.editing.drafts.offers import DraftOffers
    from doclint.editing.planning import SkippedFix
    from doclint.editing.saving import FileChange
    from doclint.files.workspace import Workspace
    from doclint.history.project import Project
    from doclint.model.report import Report

_SEVERITIES = ("error", "warning", "info")


def configure(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(say("fixes", "修复"))
    for flag, summary in (
        (
            "--diff",
            say(
                "print a patch for `git apply` and write nothing",
                "打印可供 `git apply` 使用的补丁，不写入文件",
            ),
        ),
        (
            "--unsafe",
            say("also make the fixes that need a look afterwards", "也应用事后需要人工检查的修复"),
        ),
        (
            "--draft",
            say("also draft the text that one language lacks", "同时起草某一语言缺少的文字"),
        ),
        (
            "--no-baseline",
            say("mend the faults of the configured baseline too", "也修复已配置的基线中的问题"),
        ),
    ):
        group.add_argument(flag, action="store_true", help=summary)
    group.add_argument(
        "--min-severity",
        choices=_SEVERITIES,
        help=say("leave milder findings (default: warning)", "不处理更轻的问题（默认为 warning）"),
    )
    group.add_argument(
        "--fail-on",
        choices=(*_SEVERITIES, "never"),
        help=say(
            "exit 1 if a finding this grave or graver is left (default: warning)",
            "若仍有达到此级别的问题，则退出码为 1（默认为 warning）",
        ),
    )
    group.add_argument(
        "--baseline",
        type=Path,
        metavar="FILE",
        help=say("leave the faults listed in this file", "不处理此文件中列出的问题"),
    )
    options.add_side_option(parser)
    add_model_options(parser)
    options.add_project_options(parser)
    options.add_scope_options(parser)
    options.add_rule_options(parser)


def run(args: Namespace) -> int:
    """Exits as `doclint check` would on the files as they are left."""
    from doclint.editing.planning import plan_fixes
    from doclint.editing.saving import obstacle
    from doclint.history.project import Project

    settings, scope = options.settings_from(args), options.scope_from(args)
    project = Project(replace(settings, baseline=None) if args.no_baseline else settings)
    workspace, drafts = project.workspace, _drafts(args, project)
    with progress_bar() as progress:
        plan = plan_fixes(
            project,
            scope,
            unsafe=args.unsafe,
            drafts=drafts,
            obstacle=cache(partial(obstacle, workspace, settings.access, writing=not args.diff)),
            progress=progress,
        )
        # A patch changes nothing, so it needs no check of the result.
        is_edited = plan.changes and not args.diff
        left = project.check(scope, progress=progress) if is_edited else plan.before
    if left.failures:
        raise DoclintError(joined(left.failures))
    _tell_skipped(plan.skipped, workspace)
    if args.diff:
        _print_patch(plan.changes, workspace)
        made, failed = list(plan.changes), False
    else:
        made, failed = _save(plan.changes, workspace, settings)
    left = left if len(made) == len(plan.changes) else plan.before
    _tell_made(made, drafts, diff=args.diff)
    _tell_left(left, settings, args)
    return 2 if failed else left.exit_code(settings.fail_on)


def _drafts(args: Namespace, project: Project) -> DraftOffers | None:
    if not args.draft:
        if args.model:
            raise DoclintError("--model needs --draft", "--model 须与 --draft 一起使用")
        return None
    from doclint.editing.drafts.offers import DraftOffers
    from doclint.editing.drafts.translator import Translator

    model = model_from(args)
    return DraftOffers(project, Translator(project, model, CONSOLE))


def _print_patch(changes: Sequence[FileChange], workspace: Workspace) -> None:
    from doclint.editing.patch import patch, patch_root
    from doclint.editing.saving import location

    files = {path: change for change in changes if (path := location(workspace, change.file))}
    root = patch_root(files)
    sys.stdout.flush()
    sys.stdout.buffer.write(patch(files, root))
    sys.stdout.flush()
    if root != Path.cwd().resolve():
        tell(say(f"Apply the patch in {root}.", f"请在 {root} 中应用此补丁。"))


def _save(
    changes: Sequence[FileChange], workspace: Workspace, settings: Settings
) -> tuple[list[FileChange], bool]:
    """The changes that were made, and whether a file could not be written."""
    from doclint.editing.planning import SkippedFix
    from doclint.editing.saving import save

    made, failed = [], False
    for change in changes:
        try:
            reason = save(workspace, settings.access, change)
        except OSError as error:
            cause = f"{workspace.shown_path(*change.file)}: {error.strerror}"
            complain(say(f"cannot write {cause}", f"无法写入 {cause}"))
            failed = True
            continue
        if reason:
            _tell_skipped([SkippedFix(change.file, reason)], workspace)
        else:
            made.append(change)
    return made, failed


def _tell_skipped(skipped: Iterable[SkippedFix], workspace: Workspace) -> None:
    for file, (why, why_zh), finding in skipped:
        path = workspace.shown_path(*file)
        if finding is None:
            tell(say(f"{path}: left alone: {why}", f"{path}：未修改：{why_zh}"))
        else:
            what = f"{finding.rule} ({finding.api}, {finding.where})"
            tell(say(f"{path}: {what} is not fixed: {why}", f"{path}：{what} 未修复：{why_zh}"))


def _tell_made(made: Sequence[FileChange], drafts: DraftOffers | None, *, diff: bool) -> None:
    mended = {finding for change in made for finding in change.mended}
    verb, verb_zh = ("Would make", "将修复") if diff else ("Made", "已修复")
    fixes, files = _count(len(mended), "fix", "fixes"), _count(len(made), "file", "files")
    tell(
        say(
            f"{verb} {fixes} in {files}.",
            f"{verb_zh} {len(made)} 个文件中的 {len(mended)} 处问题。",
        )
    )
    for rule, count in sorted(Counter(finding.rule for finding in mended).items()):
        tell(f"{count:7}  {rule}")
    if drafts:
        origins = drafts.origins(mended)
        own, model, original = origins["project"], origins["model"], origins["original"]
        tell(
            say(
                f"Drafts: {own} in the project's own words, {model} by the model, "
                f"{original} still to translate.",
                f"草稿：{own} 处取自项目已有的译文，{model} 处由模型翻译，{original} 处仍待翻译。",
            )
        )


def _tell_left(report: Report, settings: Settings, args: Namespace) -> None:
    left = [it for it in report.findings if it.reaches(settings.min_severity) and not it.companion]
    if left and not args.diff:
        tell(
            say(
                f"That leaves {_count(len(left), 'finding', 'findings')}: see `doclint check`.",
                f"还剩 {len(left)} 处问题，详见 `doclint check`。",
            )
        )
    more = sum(finding.fix is not None and not finding.fix.safe for finding in left)
    if more and not args.unsafe:
        tell(say(f"--unsafe has a fix for {more} more.", f"加上 --unsafe 可再修复 {more} 处。"))
    if known := sum(finding.fix is not None for finding in report.known):
        tell(
            say(
                f"Left as known from the baseline or the earlier revision: {known} with a fix.",
                f"基线或较早版本中已有的 {known} 处可修复问题未作改动。",
            )
        )


def _count(number: int, one: str, many: str) -> str:
    return f"{number} {one if number == 1 else many}"
