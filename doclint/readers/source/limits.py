"""The limits on the size and depth of Python code, whose syntax tree is far bigger than it."""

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


MAX_BRACKETS = 40
MAX_CHAIN = 400
MAX_BRANCHES = 1000

_NESTING_TOKEN = re.compile(
    r"""
    (?P<skipped> \#[^\n]* | \\\n
      | (?<![fFtT])(?<![fFtT][rR])
        (?: "{3}(?:[^\\]|\\.)*?(?:"{3}|\Z) | '{3}(?:[^\\]|\\.)*?(?:'{3}|\Z) ) )
    | (?P<opening> [(\[{] ) | (?P<closing> [)\]}] ) | [,;\n]
    | (?P<link> "[^"\n{]*" | '[^'\n{]*' | [-+*/%@&|^~<>.:] | \b(?:not|and|or|if|await)\b )
    | (?P<clause> \b(?:lambda|for)\b ) | (?P<branch> \belif\b )
    """,
    re.VERBOSE | re.DOTALL,
)


def is_shallow(text: str) -> bool:
    """Whether brackets nest, and operators and `elif`s chain, within the limits.

    libcst's native parser cannot recover from deep nesting.
    """
    if len(text) <= MAX_CHAIN and sum(map(text.count, "([{")) < MAX_BRACKETS:
        return True
    chains = [0]
    clauses = branches = 0
    for token in _NESTING_TOKEN.finditer(text):
        kind = token.lastgroup
        ends_statement = token[0] == "\n" and len(chains) == 1
        # A comma ends a chain of operators, but not one of lambdas or of `for` clauses.
        clauses = 0 if ends_statement else clauses + (kind == "clause")
        branches += kind == "branch"
        if kind == "link":
            chains[-1] += 1
        elif kind == "opening":
            chains[-1] += 1
            chains.append(0)
        elif kind == "closing" and len(chains) > 1:
            chains.pop()
        elif ends_statement or token[0] in ",;":
            chains[-1] = 0
        if len(chains) > MAX_BRACKETS or sum(chains) + clauses > MAX_CHAIN:
            return False
    return branches <= MAX_BRANCHES
