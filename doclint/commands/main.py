"""The entry point. Only the command that is named gets imported, which keeps `--help` instant."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from doclint.commands.console import complain, prepare_streams
from doclint.commands.language import choose_from, language, say
from doclint.commands.options import add_language_option
from doclint.model.errors import DoclintError, InputError, debugging
from doclint.model.finding import Words
from doclint.model.garbage import collecting_seldom
from doclint.version import __version__

COMMANDS = {
    "check": Words("compare the code, the English and the Chinese", "比较代码、英文和中文"),
    "accept": Words("record that the two languages agree", "记录中英文已确认一致"),
    "review": Words("have a language model read the two languages", "请语言模型审校中英文"),
    "fix": Words("mend the faults that the code settles", "修复代码能够判定的问题"),
    "new": Words("write the skeleton of an API's Chinese page", "为 API 生成中文页面的骨架"),
    "init": Words("look at a checkout and write its configuration", "分析仓库并写出配置"),
    "diff": Words(
        "show how the APIs and their docs changed between two revisions",
        "显示 API 及其文档在两个版本之间的变化",
    ),
    "coverage": Words("count the public APIs that have Chinese", "统计已有中文的公开 API"),
    "examples": Words(
        "run the docstring examples (this runs your code)",
        "运行文档字符串中的示例（会执行你的代码）",
    ),
    "preview": Words(
        "build pages beside their docstrings and serve them on this machine",
        "构建中英对照的页面并在本机预览",
    ),
    "lsp": Words(
        "serve findings to an editor as they are typed", "作为语言服务器，在编辑器中即时显示问题"
    ),
    "rules": Words("list the rules", "列出规则"),
    "explain": Words("print a rule's explanation and examples", "显示规则的说明和示例"),
}

_INTERRUPTED = 130
_BROKEN_PIPE = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Exit 0: nothing to report; 1: findings; 2: the run could not be done."""
    prepare_streams()
    try:
        code = _dispatch(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except KeyboardInterrupt:
        complain(say("interrupted", "已中断"))
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more on its way out, which would print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE
    except Exception as error:
        if debugging():
            raise
        complain(_describe(error))
        return 2
    return code


def start() -> NoReturn:
    """`main` as a process of its own."""
    if sys.getfilesystemencoding() in ("ascii", "iso8859-1") and not sys.flags.utf8_mode:
        # File names are UTF-8 whatever such a locale says. The console stays as it says.
        if sys.stdout:
            os.environ.setdefault("PYTHONIOENCODING", sys.stdout.encoding)
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    with collecting_seldom():
        code = main()
        gc.freeze()  # Spares the interpreter a last collection on its way out.
    sys.exit(code)


def _describe(error: Exception) -> Words | str:
    if isinstance(error, DoclintError | InputError):
        return error.words
    if isinstance(error, OSError):
        return str(error)
    return say(
        f"internal error: {error!r} (set DOCLINT_DEBUG=1 to see the traceback)",
        f"内部错误：{error!r}（设置 DOCLINT_DEBUG=1 可查看调用栈）",
    )


def _dispatch(argv: list[str]) -> int:
    choose_from(argv)
    parser = argparse.ArgumentParser(
        prog="doclint",
        description=say(
            "Keep a library's English and Chinese docs saying the same, true thing.",
            "让一个库的英文和中文文档保持一致、准确。",
        ),
        epilog=say(
            "Run `doclint COMMAND --help` for a command's options.",
            "运行 `doclint COMMAND --help` 查看命令的选项。",
        ),
    )
    parser.add_argument("--version", action="version", version=f"doclint {__version__}")
    add_language_option(parser)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    parsers = {
        name: commands.add_parser(
            name,
            help=summary.say(language()),
            description=say(f"{summary.en[0].upper()}{summary.en[1:]}.", f"{summary.zh}。"),
        )
        for name, summary in COMMANDS.items()
    }
    if not argv or argv[0] not in COMMANDS:
        parser.parse_args(argv)  # Prints the help, the version or what is wrong, and exits.
        parser.error(say("the command must come first", "命令必须写在最前面"))
    command = import_module(f"doclint.commands.{argv[0]}")
    if hasattr(command, "__path__"):  # A command with a folder of its own.
        command = import_module(f"{command.__name__}.command")
    command.configure(parsers[argv[0]])
    add_language_option(parsers[argv[0]])
    code: int = command.run(parsers[argv[0]].parse_intermixed_args(argv[1:]))
    return code
