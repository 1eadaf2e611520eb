"""The entry point. Only the command that is named gets imported, which keeps `--help` instant."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from doclint.commands.console import complain, prepare_streams
from doclint.model.errors import DoclintError, InputError, debugging
from doclint.version import __version__

COMMANDS = {
    "check": "compare the code, the English docstrings and the Chinese pages",
    "fix": "mend the faults that the code settles",
    "new": "write the skeleton of an API's Chinese page",
    "init": "look at a checkout and write its configuration",
    "diff": "show how the APIs and their docs changed between two revisions",
    "coverage": "count the public APIs that have a page",
    "examples": "run the docstring examples (this runs your code)",
    "preview": "build pages beside their docstrings and serve them on this machine",
    "rules": "list the rules",
    "explain": "print a rule's explanation and examples",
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
        complain("interrupted")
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
    collect_seldom()
    code = main()
    gc.freeze()  # Spares the interpreter a last collection on its way out.
    sys.exit(code)


def collect_seldom() -> None:
    """For a process of our own: a run makes millions of objects and next to no garbage."""
    gc.set_threshold(5_000_000)


def _describe(error: Exception) -> str:
    if isinstance(error, DoclintError | InputError | OSError):
        return str(error)
    return f"internal error: {error!r} (set DOCLINT_DEBUG=1 to see the traceback)"


def _dispatch(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="doclint",
        description="Keep English docstrings and Chinese pages saying the same, true thing.",
        epilog="Run `doclint COMMAND --help` for a command's options.",
    )
    parser.add_argument("--version", action="version", version=f"doclint {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    parsers = {
        name: commands.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
        )
        for name, summary in COMMANDS.items()
    }
    if not argv or argv[0] not in COMMANDS:
        parser.parse_args(argv)  # Prints the help, the version or what is wrong, and exits.
        parser.error("the command must come first")
    command = import_module(f"doclint.commands.{argv[0]}")
    if hasattr(command, "__path__"):  # A command with a folder of its own.
        command = import_module(f"{command.__name__}.command")
    command.configure(parsers[argv[0]])
    code: int = command.run(parsers[argv[0]].parse_intermixed_args(argv[1:]))
    return code
