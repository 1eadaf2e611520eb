"""`doclint coverage`."""

from __future__ import annotations

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING

from doclint.commands import options
from doclint.commands.console import complain, emit, language, progress_bar, say, tell
from doclint.model.finding import Words
from doclint.reports.terminal import pad, printable, width

if TYPE_CHECKING:
    from doclint.engine.coverage import Coverage, Share
    from doclint.model.finding import Language

_MISSING = Words("Without Chinese:", "缺少中文：")
_PARTLY = Words("Partly translated:", "部分已翻译：")
_NO_SOURCE = Words("Not in the source:", "源码中不存在：")
_HEADING = Words("module|Chinese|APIs|share", "模块|有中文|API|覆盖率")
_TOTAL = Words("total", "合计")
_PIECES = Words(
    "Translated: {} of {} catalogue entries and docstrings.", "已翻译的条目和文档字符串：{} / {}。"
)
_INTERNAL = Words(
    "Not counted: {} names in internal modules (--format json lists them).",
    "未计入内部模块中的 {} 个名称（--format json 会列出它们）。",
)


def configure(parser: ArgumentParser) -> None:
    options.add_project_options(parser)
    parser.add_argument(
        "--api",
        action="append",
        metavar="NAME",
        help=say("only this module or API; globs work", "只看这个模块或 API，可用通配符"),
    )
    parser.add_argument(
        "--fail-under",
        type=_percent,
        metavar="PERCENT",
        help=say("exit 1 if the share is lower", "覆盖率低于此值时以 1 退出"),
    )
    parser.add_argument(
        "--format",
        choices=("text", "json"),
        default="text",
        help=say("default: text", "默认：text"),
    )
    options.add_output_option(parser)


def run(args: Namespace) -> int:
    from doclint.config.settings import Scope
    from doclint.engine.coverage import Coverage
    from doclint.engine.faults import UNREADABLE_FILE
    from doclint.history.project import Project

    settings = options.settings_from(args)
    with progress_bar() as progress:
        scope = Scope(apis=tuple(args.api or ()))
        report = Project(settings).check(scope, progress=progress, baseline=False)
    for failure in report.failures:
        complain(failure)
    if report.failures:
        return 2
    coverage = Coverage.of(report, settings)
    if args.format == "json":
        emit(_json(coverage), args.output)
    else:
        text = "".join(f"{line}\n" for line in _text(coverage, settings.lang))
        emit(text, args.output, for_people=True)
    unread = [f.localized(language()) for f in report.findings if f.rule == UNREADABLE_FILE]
    for finding in unread:
        span = finding.locations[0]
        tell(f"{report.workspace.shown_path(span.tree, span.path)}:{span.line}: {finding.message}")
    if args.fail_under is None:
        return 0
    if not coverage.share.reaches(args.fail_under):
        share, wanted = f"{coverage.share.percent}%", f"{args.fail_under:g}%"
        tell(
            say(
                f"Coverage is {share}, under the required {wanted}.",
                f"覆盖率为 {share}，低于要求的 {wanted}。",
            )
        )
        return 1
    if any(finding.locations[0].tree == "source" for finding in unread):
        tell(
            say(
                "The share may be too high: the APIs of unreadable source files are not counted.",
                "覆盖率可能偏高：无法读取的源文件中的 API 未被计入。",
            )
        )
        return 1
    return 0


def _json(coverage: Coverage) -> str:
    def figures(share: Share) -> dict[str, float]:
        return {**share._asdict(), "percent": share.percent}

    document = {
        "version": 1,
        **figures(coverage.share),
        "modules": [{"name": name, **figures(s)} for name, s in coverage.by_module().items()],
        "missing": coverage.missing,
        "no_source": coverage.no_source,
        "internal": coverage.internal,
        "partly": coverage.partly,
        "pieces": figures(coverage.pieces),
    }
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def _text(coverage: Coverage, lang: Language) -> Iterator[str]:
    lists = {_MISSING: coverage.missing, _PARTLY: coverage.partly, _NO_SOURCE: coverage.no_source}
    for title, names in lists.items():
        if names:
            yield from (title.say(lang), *(f"  {printable(name)}" for name in names), "")
    if coverage.internal:
        yield from (_INTERNAL.say(lang).format(len(coverage.internal)), "")
    if coverage.pieces.total:
        yield from (_PIECES.say(lang).format(*coverage.pieces), "")
    rows = [_HEADING.say(lang).split("|")] + [
        [printable(name), str(share.documented), str(share.total), f"{share.percent}%"]
        for name, share in (*coverage.by_module().items(), (_TOTAL.say(lang), coverage.share))
    ]
    cells = max(width(row[0]) for row in rows)
    for name, *figures in rows:
        yield pad(name, cells) + "".join(" " * (8 - width(cell)) + cell for cell in figures)


def _percent(text: str) -> float:
    try:
        percent = float(text.removesuffix("%"))
    except ValueError:
        percent = -1
    if not 0 <= percent <= 100:
        raise ArgumentTypeError(
            say(
                f"{text!r} is not a percentage from 0 to 100",
                f"{text!r} 不是 0 到 100 之间的百分数",
            )
        )
    return percent
