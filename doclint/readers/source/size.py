"""The limits on the size of Python code, whose syntax tree is a thousand times as big."""

import re
from itertools import islice

from doclint.model.errors import InputError
from doclint.model.text import Text

MAX_TOKENS = 500_000
MAX_LINES = 200_000
MAX_DOCSTRING = 1_000_000
MAX_SIGNATURE = 100_000

_TOKEN = r"""(?sx)
    \#[^\n]*
  | (?<![fFtT])(?<![fFtT][rR])
    (?: "{3}.*?(?:"{3}|\Z) | '{3}.*?(?:'{3}|\Z) | "[^"\n]*" | '[^'\n]*' )
  | \w+ | \S | (?<=\S)\n
"""


def has_more_tokens(text: str, limit: int) -> bool:
    """By a rough count, in which a comment or a plain string is one token."""
    return len(text) > limit and any(islice(re.finditer(_TOKEN, text), limit, None))


def check_file(path: str, text: str) -> None:
    """Raises `InputError`."""
    if len(text) <= MAX_LINES:
        return
    if text.count("\n") > MAX_LINES or has_more_tokens(text, MAX_TOKENS):
        raise InputError(
            path,
            1,
            f"the file is over the limit of {MAX_LINES} lines or {MAX_TOKENS} tokens",
            f"文件超过 {MAX_LINES} 行或 {MAX_TOKENS} 个词法单元的上限",
        )


def check_docstring(docstring: Text) -> None:
    """Raises `InputError`."""
    _check_length(docstring, MAX_DOCSTRING, "docstring", "文档字符串")


def check_signature(header: Text) -> None:
    """Raises `InputError`."""
    _check_length(header, MAX_SIGNATURE, "signature", "函数签名")


def _check_length(text: Text, limit: int, what: str, what_zh: str) -> None:
    if len(text) > limit:
        raise InputError(
            text.path,
            text.position(0)[0],
            f"the {what} is over the limit of {limit} characters",
            f"{what_zh}超过 {limit} 个字符的上限",
        )
