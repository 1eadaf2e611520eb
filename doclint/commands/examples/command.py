"""`doclint examples`: the one command that runs the user's code."""

from __future__ import annotations

import re
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING

from doclint.commands import options
from doclint.commands.console import complain, emit, say, tell, wants_colour
from doclint.model.errors import DoclintError
from doclint.reports.terminal import Paint

if TYPE_CHECKING:
    from doclint.commands.examples.collection import Collection
    from doclint.commands.examples.runner import ExampleResult
    from doclint.config.settings import Scope, Settings
    from doclint.model.preset import Preset

_LONGEST_LIMIT = 86_400
_NAME = re.compile(r"[\w.*?]+(?<!\.py)(?<!\.pyi)(?<!\.rst)")


def configure(parser: ArgumentParser) -> None:
    options.add_project_options(parser)
    options.add_scope_options(parser)
    group = parser.add_argument_group(say("running", "运行"))
    group.add_argument(
        "--python",
        default=sys.executable,
        metavar="PATH",
        help=say(
            "the interpreter that runs the examples (default: doclint's own)",
            "运行示例的解释器（默认：doclint 自己的）",
        ),
    )
    group.add_argument(
        "--prefer-source",
        action="store_true",
        help=say(
            "import the library from --source even if the interpreter has it installed",
            "即使解释器已安装该库，也从 --source 导入",
        ),
    )
    group.add_argument(
        "--timeout",
        type=_seconds,
        metavar="SECONDS",
        help=say("for each example (default: 60)", "每个示例的时限（默认：60）"),
    )
    group.add_argument(
        "--list",
        action="store_true",
        help=say("name the examples and run nothing", "只列出示例，不运行"),
    )
    group.add_argument(
        "--format",
        choices=("text", "json"),
        default="text",
        help=say("default: text", "默认：text"),
    )


def run(args: Namespace) -> int:
    from doclint.commands.examples.collection import collect
    from doclint.commands.examples.reporting import as_json, summary
    from doclint.engine.opening import preset_of

    settings, scope = options.settings_from(args), _with_names(options.scope_from(args))
    preset = preset_of(settings)
    found = collect(settings, scope, preset)
    for error in found.unreadable:
        complain(error.words)
    # A change may well touch no example, but any other run that finds none must not pass.
    if not found.cases and scope.files is None and scope.since is None:
        raise DoclintError(
            "no example was found in the docstrings of these APIs",
            "这些 API 的文档字符串中没有示例",
        )
    if args.list:
        emit("".join(f"{case.name}\n" for case in found.cases), for_people=True)
        return 2 if found.unreadable else 0
    results = _run(found, preset, settings, args) if found.cases else []
    if args.format == "json":
        emit(as_json(results))
    else:
        emit(summary(results, settings.lang), for_people=True)
    if found.unreadable:
        return 2
    return int(any(result.status in ("failed", "timed out") for result in results))


def _with_names(scope: Scope) -> Scope:
    """An argument that is no file, and looks like a dotted name, stands for `--api NAME`."""
    given = scope.files or ()
    names = [str(path) for path in given if _NAME.fullmatch(str(path)) and not path.exists()]
    files = tuple(path for path in given if str(path) not in names)
    return replace(scope, files=files or None, apis=(*scope.apis, *names))


def _run(
    found: Collection, preset: Preset, settings: Settings, args: Namespace
) -> list[ExampleResult]:
    from doclint.commands.examples.reporting import describe
    from doclint.commands.examples.runner import Runner

    lang = settings.lang
    runner = Runner(
        args.python,
        preset,
        found.roots,
        prefer_source=args.prefer_source,
        time_limit=args.timeout,
        lang=lang,
    )
    places = runner.locate(sorted({case.module.partition(".")[0] for case in found.cases}))
    tell(
        say(
            f"doclint: this runs your code, with your rights, in {runner.python}",
            f"doclint: 即将以你的权限在 {runner.python} 中运行你的代码",
        )
    )
    for package, place in places.items():
        tell(
            say(
                f"doclint: {package} is imported from {place}",
                f"doclint: {package} 从 {place} 导入",
            )
        )
    paint = Paint(wants_colour())
    results = []
    # The examples are in process groups of their own, which a signal to ours does not reach.
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with closing(runner.run(found.cases, settings.jobs)) as running:
            for result in running:
                results.append(result)
                if args.format == "text":
                    emit(describe(result, paint, lang), for_people=True)
                    sys.stdout.flush()
    finally:
        signal.signal(signal.SIGTERM, usual)
    return results


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) <= _LONGEST_LIMIT:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(
        say(
            f"{text!r} is not a number of seconds up to {_LONGEST_LIMIT}",
            f"{text!r} 不是 {_LONGEST_LIMIT} 以内的秒数",
        )
    )
