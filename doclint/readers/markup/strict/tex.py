"""The faults for which MathJax, which Sphinx's pages use, shows an error in place of a formula."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from doclint.languages.spelling import nearly
from doclint.languages.wordlists import words
from doclint.readers.markup.strict.reading import MarkupFault, TexRange

_TOKEN = re.compile(
    r"\\(?:text(?:rm|bf|it|tt|sf)?|[mh]box|label|tag|href|color)\s*\{(?:[^{}\\]|\\.|\{[^{}]*\})*\}"
    r"|\\(?:begin|end)\s*\{[^{}]*\}|\\[A-Za-z]+|\\.|%.*|\S",
)
_COMMON = frozenset(
    words("""
    alpha, beta, gamma, delta, [var]epsilon, theta, lambda, sigma, omega, Gamma, Delta, Theta,
    Lambda, Sigma, Omega, frac, sqrt, left, right, begin, times, cdot[s], ldots, infty, partial,
    nabla, prod, limits, (l|r)(floor|ceil), math(bf|rm|bb|cal), text, [q]quad, approx, overline,
    tilde, operatorname, (left|right)arrow, boldsymbol""")
)
_SHORT = frozenset(words("sum, log, exp, max, min, mu, pi, in, le[q], ge[q], sin, cos, hat, end"))
_ARGUMENTS = {r"\frac": 2, r"\dfrac": 2, r"\tfrac": 2, r"\binom": 2, r"\sqrt": 1, "^": 1, "_": 1}
_TAKES_ARGUMENT = frozenset(
    f"\\{name}"
    for name in words("""
    [wide]hat, [wide]tilde, bar, vec, [d]dot, (over|under)line, math(bf|rm|bb|cal), boldsymbol,
    [d|t]frac, binom, sqrt""")
)
_NO_ARGUMENT = ("}", "^", "_", "&", "\\\\", "\\right", "")
_DELIMITERS = "()[]|./<>\\"
_DOUBLED = re.compile(rf"(?<!\\)\\(?=\\(?:{'|'.join(sorted(_COMMON | _SHORT))})(?![A-Za-z]))")
_WORTH_READING = re.compile(r"[\\{}&#]|[_^].*[_^]|[_^]\s*$", re.DOTALL)


@dataclass(slots=True)
class _Group:
    opener: str
    start: int
    scripts: set[str] = field(default_factory=set)
    """Which of `^` and `_` the last symbol has."""
    owed: int = 0
    """How many arguments are still to come."""

    def take(self, token: str) -> None:
        """A token is the argument of a script, or else a new symbol."""
        if self.owed:
            self.owed -= 1
        elif token not in (r"\limits", r"\nolimits", "'"):
            self.scripts.clear()


def tex_faults(text: str, formula: TexRange) -> Iterator[MarkupFault]:
    """The first fault of a formula, since MathJax stops there too."""
    start, end, displayed = formula
    tex = text[start:end]
    if not _WORTH_READING.search(tex):
        return
    # A row may well start with `max`, but then the other commands have one backslash.
    doubled = [start + match.start() for match in _DOUBLED.finditer(tex)] if "\\\\" in tex else []
    if doubled and not re.search(r"(?<!\\)\\[A-Za-z]", tex):
        edits = tuple((at, at + 1, "") for at in doubled)
        word = _TOKEN.match(text, doubled[0] + 1)
        yield MarkupFault("doubled", doubled[0], word.end() if word else end, edits)
        return
    # Sphinx makes an equation of each paragraph, and aligns those that are several or have rows.
    parts = list(re.finditer(r"\S.*(?:\n[ \t]*\S.*)*", tex))
    for part in parts[:1] if not displayed else parts:
        aligned = displayed and (len(parts) > 1 or "\\\\" in part[0])
        is_whole = "\\begin" in tex or not displayed
        first, last = (0, len(tex)) if is_whole else part.span()
        if fault := _first_fault(text, start + first, start + last, aligned):
            yield fault
        if fault or is_whole:
            return


def _first_fault(text: str, start: int, end: int, aligned: bool) -> MarkupFault | None:
    groups = [_Group("", start)]
    tokens = [match for match in _TOKEN.finditer(text, start, end) if match[0][0] != "%"]
    previous = ""
    for index, match in enumerate(tokens):
        token, group = match[0], groups[-1]
        if previous in (r"\left", r"\right"):
            pass  # Its bracket pairs with nothing.
        elif token in ("^", "_"):
            if token in group.scripts:
                return MarkupFault("scripts", *match.span())
            group.scripts.add(token)
            group.owed += 1
        elif token in ("}", r"\right") or token.startswith(r"\end"):
            if group.opener != _opener_of(token):
                is_open = any(outer.opener == _opener_of(token) for outer in groups)
                return _unclosed(group) if is_open else MarkupFault("unopened", *match.span())
            groups.pop()
        elif token == "#" or (token == "&" and not aligned and not _has_columns(text, groups)):
            return MarkupFault("misplaced", *match.span())
        else:
            group.take(token)
            if token in ("{", r"\left") or token.startswith(r"\begin"):
                groups.append(_Group(token.replace(" ", ""), match.start()))
        if token[0] in "\\^_" and (fault := _command_fault(tokens, index)):
            return fault
        previous = token
    return _unclosed(groups[-1]) if len(groups) > 1 else None


def _command_fault(tokens: list[re.Match[str]], index: int) -> MarkupFault | None:
    match = tokens[index]
    token = match[0]
    if token in (r"\left", r"\right"):
        if index + 1 == len(tokens) or tokens[index + 1][0][0] not in _DELIMITERS:
            return MarkupFault("delimiter", *match.span())
    elif token in _ARGUMENTS:
        if _lacks_argument(tokens, index):
            return MarkupFault("argument", *match.span())
    elif len(token) > 3 and token[1:].isalpha() and (meant := _meant(token[1:])):
        edit = match.start() + 1, match.end(), meant
        return MarkupFault("command", *match.span(), (edit,), detail=f"\\{meant}")
    return None


def _opener_of(closer: str) -> str:
    return {"}": "{", r"\right": r"\left"}.get(closer) or r"\begin" + closer[4:].replace(" ", "")


def _unclosed(group: _Group) -> MarkupFault:
    return MarkupFault("unclosed", group.start, group.start + len(group.opener))


def _has_columns(text: str, groups: list[_Group]) -> bool:
    """Inside an environment, or the braces of an old command such as `\\matrix`."""
    return any(
        group.opener.startswith(r"\begin")
        or text.endswith(("matrix", "cases", "align", "array"), 0, group.start)
        for group in groups
    )


def _lacks_argument(tokens: list[re.Match[str]], index: int) -> bool:
    depth, owed = 0, _ARGUMENTS[tokens[index][0]]
    for at in range(index + 1, min(len(tokens), index + 200)):
        token = tokens[at][0]
        if not depth and token in _NO_ARGUMENT:
            return True
        # A command without braces is the whole argument, and so lacks its own. A script differs.
        if not depth and token in _TAKES_ARGUMENT and (command := tokens[index][0]) not in "^_":
            return (command, token) != (r"\sqrt", r"\frac")
        depth += (token == "{") - (token == "}")
        owed -= not depth
        if not owed:
            return False
    return not depth


@cache
def _meant(command: str) -> str | None:
    """The common command that an unknown one misspells, or starts with for lack of a space."""
    if command in _COMMON or command in _SHORT:
        return None
    meant = nearly(command, _COMMON)
    if meant is None and command[:-1] in _COMMON | _SHORT:
        meant = f"{command[:-1]} {command[-1]}"
    elif meant and command[:-1] == meant and command[-1] != meant[-1]:
        meant = f"{meant} {command[-1]}"
    return meant if meant and not _is_known(command) else None


def _is_known(command: str) -> bool:
    from latex2mathml import commands, symbols_parser

    name = f"\\{command}"
    in_tables = (
        name == value or (isinstance(value, dict | tuple) and name in value)
        for value in vars(commands).values()
    )
    return symbols_parser.convert_symbol(name) is not None or any(in_tables)
