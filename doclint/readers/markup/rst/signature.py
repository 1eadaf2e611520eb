"""Reading `name(a, b=1)` as pages write it, which is seldom quite Python."""

from __future__ import annotations

import re
from typing import NamedTuple

from doclint.languages.characters import HAN
from doclint.model.code import Parameter, ParameterKind, Signature
from doclint.model.finding import Words
from doclint.model.text import Text

_HALF_WIDTH = str.maketrans("（），：＝＊［］“”‘’\n", "(),:=*[]\"\"'' ")
_NAME = re.compile(
    r"(?:[*`]*(?P<prefix>class|def|async|property|static|classmethod|abstract)[*`]* +|@)*"
    r"(?P<name>[^\W\d](?:\\?\w|\.(?=\\?\w))*|\\_(?:\\?\w)*) *"
)
_TOKEN = re.compile(
    r"""(?<!\\)(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")|<[\w.]+ [^<>]*>|[][(){},:='"]"""
    r"|(?<==) ?lambda\b[\w ,*=]{0,200}:"
)
_PARAMETER = re.compile(r"(?P<stars>(?:\\?\*){0,2}) *(?P<name>[^\W\d](?:\\?\w)*) *(?=[:=]|$)")
_TYPE_PARAMETERS = re.compile(r"\[ *[*\w](?:[^][]|\[(?:[^][]|\[[^][]*\])*\])*\] *(?=\(|$)")
_OPTIONAL_GROUP = re.compile(r"\[ *,|(?:^|,) *\[ *\w")
_GLOSSED = re.compile(rf"[^(（]*[(（][A-Za-z -]*[{HAN}]{{2}}")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
MAX_LENGTH = 100_000


class DirectiveHead(NamedTuple):
    """What a directive's argument, or a heading, declares."""

    name: str
    prefix: str = ""
    """A word before the name, such as `property`."""
    signature: Signature | None = None
    error: Words | None = None
    called: bool = False
    """Whether an opening bracket follows the name."""


class _Unreadable(Exception):
    def __init__(self, en: str, zh: str) -> None:
        self.words = Words(en, zh)


def read_head(written: Text) -> DirectiveHead | None:
    """None if the text does not start with a name."""
    text = written.reading(written.value.replace("\\\n", "  ").translate(_HALF_WIDTH))
    match = _NAME.match(text.value)
    if match is None:
        return None
    name, prefix = match["name"].replace("\\", ""), match["prefix"] or ""
    generic = _TYPE_PARAMETERS.match(text.value, match.end(), MAX_LENGTH)
    start = (generic or match).end()
    rest = text[start:]
    called = rest.value.startswith("(")
    try:
        if called:
            return DirectiveHead(name, prefix, _signature(rest, written[start:]), called=True)
        _check_end(rest.value)
    except _Unreadable as error:
        return DirectiveHead(name, prefix, error=error.words, called=called)
    return DirectiveHead(name, prefix)


def name_in(written: str) -> str:
    """The name that the text starts with, if any."""
    match = _NAME.match(written)
    return match["name"].replace("\\", "") if match else ""


def is_call(written: str) -> bool:
    """Whether the text starts as `name(` does."""
    match = _NAME.match(written)
    called = match and match["name"].isascii() and written.startswith(("(", "（"), match.end())
    return bool(called) and not is_glossed(written)


def is_glossed(written: str) -> bool:
    """Whether it is a word with its translation, as in `Batch（批操作）`, and so no call."""
    return _GLOSSED.match(written) is not None


def open_brackets(line: str) -> int:
    """How many more brackets a line of a signature opens than it closes."""
    if line.isascii() and "'" not in line and '"' not in line:
        return line.count("(") - line.count(")")
    tokens = _TOKEN.findall(line[:MAX_LENGTH].translate(_HALF_WIDTH))
    return tokens.count("(") - tokens.count(")")


def _check_end(rest: str) -> None:
    if rest.strip(" :。;；") and not rest.lstrip().startswith("->"):
        shown = rest.strip()[:30]
        raise _Unreadable(f"`{shown}` is not part of a signature", f"`{shown}` 不是签名的一部分")


def _signature(text: Text, written: Text) -> Signature | None:
    cuts = _separators(text.value)
    end = cuts[-1][0] + 1
    after = text.value[end:].strip()
    _check_end(after)
    parameters: list[Parameter] = []
    kind: ParameterKind = "positional"
    start, equals, slash = 1, None, 0
    for offset, separator in cuts:
        if separator == "=":
            equals = offset if equals is None else equals
            continue
        before = text.value[start : offset if equals is None else equals].strip()
        if _is_shorthand(before):
            return None  # Sphinx's `f(a[, b])` and `f(a, ...)` give too little to compare.
        if before in ("*", "\\*"):
            kind = "keyword-only"
        elif before == "/":
            for parameter in parameters[slash:]:
                parameter.kind = "positional-only"
            slash = len(parameters)
        elif before or equals is not None or separator == ",":
            default = None if equals is None else _default(text, written, equals + 1, offset)
            parameters.append(_parameter(before, default, text.stripped(start, offset), kind))
            kind = "keyword-only" if parameters[-1].kind == "args" else kind
        start, equals = offset + 1, None
    if parameters and parameters[0].name in ("self", "cls"):
        del parameters[0]
    returns = after[2:].strip(" :") if after.startswith("->") else None
    return Signature(tuple(parameters), text.span(0, end), returns)


def _is_shorthand(name: str) -> bool:
    name = name.partition(":")[0]
    return name in ("...", "…") or ("[" in name and _OPTIONAL_GROUP.search(name) is not None)


def _separators(value: str) -> list[tuple[int, str]]:
    """The commas and equals signs directly inside the brackets, then the closing bracket."""
    if len(value) > MAX_LENGTH:
        raise _Unreadable(f"it is over {MAX_LENGTH} characters long", f"超过 {MAX_LENGTH} 个字符")
    cuts: list[tuple[int, str]] = []
    expected: list[str] = []
    for match in _TOKEN.finditer(value):
        token = match[0]
        if token in _CLOSERS:
            expected.append(_CLOSERS[token])
        elif token in ("'", '"'):
            raise _Unreadable("a quotation mark is never closed", "引号没有闭合")
        elif token in ")]}":
            if token != expected.pop():
                raise _Unreadable(f"`{token}` closes no bracket", f"`{token}` 没有对应的左括号")
            if not expected:
                return [*cuts, (match.start(), token)]
        elif token in ",=" and len(expected) == 1:
            cuts.append((match.start(), token))
    raise _Unreadable(f"a closing `{expected[-1]}` is missing", f"缺少右括号 `{expected[-1]}`")


def _default(text: Text, written: Text, start: int, end: int) -> str:
    """Inside a properly quoted string, full-width punctuation is meant."""
    as_written = written.value[start:end].strip()
    if as_written[:1] in ("'", '"') and as_written[-1] == as_written[0] and "\n" not in as_written:
        return as_written
    return text.value[start:end].strip()


def _parameter(before: str, default: str | None, whole: Text, kind: ParameterKind) -> Parameter:
    match = _PARAMETER.match(before)
    if not whole.value:
        raise _Unreadable("a comma has no parameter before it", "逗号前缺少参数")
    if match is None or default == "":
        shown = whole.value[:40]
        raise _Unreadable(f"`{shown}` is not a parameter", f"`{shown}` 不是合法的参数")
    stars = match["stars"].count("*")
    return Parameter(
        name=match["name"].replace("\\", ""),
        kind="kwargs" if stars == 2 else "args" if stars else kind,
        span=whole.span(),
        default=default,
        annotation=before[match.end() + 1 :].strip() or None,
    )
