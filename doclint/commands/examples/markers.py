"""The comments that say whether and how an example is run, put into xdoctest's own terms."""

from __future__ import annotations

import re
import tokenize
from contextlib import suppress
from dataclasses import dataclass, field

from doclint.readers.examples import Snippet

_DIRECTIVE = re.compile(r"#\s*x?doc(?:test)?:\s*(.*)", re.IGNORECASE)
_OPTION = re.compile(r"""(?:([+-])|^|,)\s*([A-Za-z_]+)(?:\(((?:'[^']*'|"[^"]*"|[^()])*)\))?""")
_REQUIRED = re.compile(r"#\s*require[ds]:\s*(\w+(?:\s*,\s*\w+)*)\s*$")


@dataclass
class Script:
    """An example as a session that xdoctest can run, line for line."""

    lines: list[str] = field(default_factory=list)
    skip_reasons: list[str] = field(default_factory=list)
    """One for each `+SKIP`; empty if it gives none."""
    time_limit: float = 0
    """The seconds that a `+TIMEOUT` asks for."""
    alone: bool = False
    """Whether a `+SOLO` asks that nothing else runs meanwhile."""


def prepare(snippet: Snippet) -> Script:
    script = Script()
    comments = _comments(snippet.code())
    prompt = "" if snippet.has_prompts else ">>> "
    for number, line in enumerate(snippet.text.value.split("\n"), 1):
        if comment := comments.get(number):
            marked = _REQUIRED.sub(_as_requirement, comment)
            marked = _DIRECTIVE.sub(lambda match: _translated(match[1], script), marked)
            line = line.removesuffix(comment) + marked
        script.lines.append(prompt + line)
    return script


def _comments(code: list[str]) -> dict[int, str]:
    """By line. A `#` in a string starts none."""
    comments = {}
    lines = (f"{line.lstrip()}\n" for line in code)  # So that no indentation can be wrong.
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(lines.__next__):
            if token.type == tokenize.COMMENT:
                comments[token.start[0]] = token.string
    return comments


def _as_requirement(match: re.Match[str]) -> str:
    """`# required: gpu` is an older way to write `# doctest: +REQUIRES(env:GPU)`."""
    names = ",".join(f"env:{name.strip().upper()}" for name in match[1].split(","))
    return f"# doctest: +REQUIRES({names})"


def _translated(options: str, script: Script) -> str:
    kept = []
    for sign, name, argument in _OPTION.findall(options):
        if not sign and not name.isupper():
            continue  # Words of a remark.
        sign, name = sign or "+", name.upper()
        if name == "TIMEOUT":
            seconds = float(argument) if argument.strip().isdecimal() else 0
            script.time_limit = max(script.time_limit, seconds)
        elif name == "SOLO":
            script.alone = True
        elif name == "SKIP":
            kept.append(f"{sign}SKIP")
            if sign == "+":
                script.skip_reasons.append(argument.strip("'\" "))
        elif name == "REQUIRES":
            kept.append(f"{sign}REQUIRES({''.join(argument.split())})")
        else:
            kept.append(f"{sign}{name}")
    return f"# doctest: {', '.join(kept)}" if kept else "#"
