"""The commands that doclint prints. Each can be pasted into a POSIX shell as it stands."""

from __future__ import annotations

import re
import shlex
from urllib.parse import quote, unquote

_SEPARATOR = re.compile("[:：]")
_ESCAPE = re.compile("%[0-9A-Fa-f]{2}")


def command(*arguments: str) -> str:
    return shlex.join(("doclint", *arguments))


def accept_command(unit: str, where: str) -> str:
    return f"{command('accept')} {place_argument(unit, where)}"


def accept_group_command(group: str) -> str:
    return f"{command('accept')} {group_argument(group)}"


def group_argument(group: str) -> str:
    return shlex.join(("--group", group))


def place_argument(unit: str, where: str) -> str:
    """What `doclint accept` takes for one place, quoted. `read_place` is its inverse."""
    name = _escaped(unit, ":：")
    return shlex.quote(f"{re.sub('^-', '%2D', name)}:{_escaped(where, '')}")


def read_place(argument: str) -> tuple[str, str]:
    """The unit and the place, which is empty if the argument names none."""
    unit, where = [*_SEPARATOR.split(argument, maxsplit=1), ""][:2]
    return unquote(unit), unquote(where)


def _escaped(text: str, separators: str) -> str:
    """Percent-encodes what a terminal would act on, and the backquote that ends inline code."""
    text = _ESCAPE.sub(lambda escape: quote(escape[0]), text)
    return "".join(
        quote(it, errors="replace") if it in f"`{separators}" or not it.isprintable() else it
        for it in text
    )
