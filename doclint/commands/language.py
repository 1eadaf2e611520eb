"""The language that a command speaks: the user's choice, else a terminal's locale, else English."""

from __future__ import annotations

import argparse
import os
import re
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from doclint.model.finding import Language

_LOCALE_VARIABLES = ("LC_ALL", "LC_MESSAGES", "LANG")

# argparse passes its own words through gettext, but Python ships no Chinese for them.
_ARGPARSE_IN_CHINESE = {
    "usage: ": "用法：",
    "options": "选项",
    "positional arguments": "位置参数",
    "show this help message and exit": "显示帮助并退出",
    "show program's version number and exit": "显示版本并退出",
    "%(prog)s: error: %(message)s\n": "%(prog)s: 错误：%(message)s\n",
    "argument %(argument_name)s: %(message)s": "参数 %(argument_name)s：%(message)s",
    "unrecognized arguments: %s": "无法识别的参数：%s",
    "the following arguments are required: %s": "缺少必需的参数：%s",
    "one of the arguments %s is required": "必须给出以下参数之一：%s",
    "not allowed with argument %s": "不能与参数 %s 同时使用",
    "expected one argument": "需要一个值",
    "expected at least one argument": "至少需要一个值",
    "ambiguous option: %(option)s could match %(matches)s": "选项 %(option)s 有歧义：%(matches)s",
    "invalid %(type)s value: %(value)r": "无效的 %(type)s 值：%(value)r",
    "invalid choice: %(value)r (choose from %(choices)s)": "无效的值 %(value)r（可选 %(choices)s）",
}

_chosen: Language | None = None


def choose_from(argv: Sequence[str]) -> None:
    """Take `--lang` from a command line before it is parsed, since parsing speaks too."""
    global _chosen
    given = re.findall(r"\0--lang[=\0](en|zh)(?=\0)", "\0".join(["", *argv, ""]))
    _chosen = given[-1] if given else None
    vars(argparse)["_"] = _translated


def _translated(text: str) -> str:
    return say(text, _ARGPARSE_IN_CHINESE.get(text, text))


def choose(chosen: Language) -> None:
    global _chosen
    _chosen = chosen


def language(stream: TextIO | None = None) -> Language:
    """The language of what goes to a stream; by default, of messages on standard error."""
    if _chosen:
        return _chosen
    locale = next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), "")
    return "zh" if locale.startswith("zh") and (stream or sys.stderr).isatty() else "en"


def say(en: str, zh: str) -> str:
    return zh if language() == "zh" else en
