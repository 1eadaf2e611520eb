"""Python examples: those of a `Doc` with their code, and those that COPY-FROM can show."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from doclint.model.doc import Block, Doc, walk
from doclint.model.text import Span, Text

_LANGUAGES = ("python", "python3", "py", "pycon")
_PROMPT = re.compile(r"\s*(>>>|\.\.\.)(?: |$)")
_SESSION = re.compile(r"^[ \t]*>>>", re.MULTILINE)
_TOKEN = re.compile(r"""\\.?|\"{3}|'{3}|["'#()\[\]{}]""")

_PYTHON_BLOCK = re.compile(r"code-block::\s*python.*(?:\n[^\S\n]*(?::\w+: *\S* *)?(?=\n))*")
"""With the options and blank lines under it."""
_NAME_OPTION = re.compile(r":name: *(\S*)")
_ANY_EXAMPLES_HEADING = re.compile(r"^[ \t]*examples? ?[:：]?[ \t]*$", re.IGNORECASE | re.MULTILINE)
_EXAMPLES_HEADING = re.compile(r"Examples?:")
_OPTION = re.compile(r"\s*:(\w+):\s*(\S*)\s*$")
_TYPE_COMMENT = re.compile(r"# type:[^#]*")
_FOR_THE_RUNNER = re.compile(r"\s*>>>\s*(?:#\s*doctest:.*)?$")


@dataclass(slots=True)
class Snippet:
    """One example: a code block, or all the bare `>>>` lines of a text, which share their names."""

    text: Text
    span: Span
    name: str
    in_examples: bool
    """Whether it stands in an Examples section. Elsewhere, code is often only a sketch."""

    @property
    def has_prompts(self) -> bool:
        return bool(_SESSION.search(self.text.value))

    def code(self) -> list[str]:
        """A line for each line of the text: its code, or nothing if it is output."""
        return self.source.split("\n")

    @property
    def source(self) -> str:
        return _source_of(self.text.value)

    def line_span(self, number: int) -> Span:
        """Where a line of the text, counted from 1, stands in its file."""
        lines = self.text.lines()
        return lines[min(max(number, 1), len(lines)) - 1].strip().span()


def is_python(code: Block) -> bool:
    return code.argument.lower().partition(" ")[0] in _LANGUAGES


@lru_cache(maxsize=2)
def snippets(doc: Doc) -> list[Snippet]:
    """Gathered once for all the rules that read one pair in turn."""
    found = []
    bare: list[tuple[Block, bool]] = []
    for passage in doc.passages():
        in_examples = passage.section.kind == "examples"
        for block in walk(passage.blocks):
            if block.kind != "code" or not block.text.value.strip():
                continue
            if is_python(block):
                found.append(Snippet(block.text, block.span, block.name, in_examples))
            elif not block.argument and _SESSION.search(block.text.value):
                bare.append((block, in_examples))
    if bare:
        bare.sort(key=lambda item: item[0].span)
        text = Text.join([block.text for block, _ in bare], "\n\n")
        span = bare[0][0].span.to(bare[-1][0].span)
        found.append(Snippet(text, span, "", any(inside for _, inside in bare)))
    return sorted(found, key=lambda snippet: snippet.span)


@lru_cache(maxsize=16)
def _source_of(text: str) -> str:
    return "\n".join(_without_session(text.split("\n"))) if _SESSION.search(text) else text


def _without_session(lines: list[str]) -> Iterator[str]:
    """As in xdoctest, a line needs no prompt while a bracket or a string is open."""
    in_code = False
    depth, quote = 0, ""
    for line in lines:
        prompt = _PROMPT.match(line)
        if prompt and (prompt[1] == ">>>" or in_code):
            line, in_code = line[prompt.end() :], True
        elif not (in_code and line.strip() and (depth > 0 or quote)):
            line, in_code = "", False
        if line and (depth or quote or not _is_closed(line)):
            depth, quote = _left_open(line, depth, quote)
        yield line


def _is_closed(line: str) -> bool:
    """Whether it is plain, without reading its tokens, that a line leaves nothing open."""
    if "#" in line or '"' in line or "'" in line or "{" in line or "}" in line:
        return False
    return line.count("(") + line.count("[") == line.count(")") + line.count("]")


def _left_open(line: str, depth: int, quote: str) -> tuple[int, str]:
    """The depth of brackets, and the triple quote, that are open after a line."""
    for token in _TOKEN.findall(line):
        if quote:
            quote = "" if token.startswith(quote) else quote
        elif token == "#":
            break
        elif token[0] in "\"'":
            quote = token
        else:
            depth += (token in "([{") - (token in ")]}")
    return depth, quote if len(quote) == 3 else ""


class CopyableBlock(NamedTuple):
    """A `code-block:: python` of a docstring."""

    name: str
    text: str
    """From its first line of code to the next such block, or to the docstring's end."""
    in_examples: bool

    @property
    def code(self) -> str:
        """As a page shows it: without bare prompts, `# doctest:` lines and `# type:` comments.

        It runs up to the first line, other than a comment, that is left of its first.
        """
        margin, kept = len(self.text) - len(self.text.lstrip()), []
        for line in self.text.split("\n"):
            if not line[:margin].strip():
                kept += [] if _OPTION.match(line) else [_TYPE_COMMENT.sub("", line[margin:])]
            elif not line.lstrip().startswith("#"):
                break
        return "\n".join(it.rstrip() for it in kept if not _FOR_THE_RUNNER.match(it)).strip("\n")


def copyable_blocks(docstring: str) -> list[CopyableBlock]:
    """In the docstring's order, by which COPY-FROM numbers them.

    The rules are those of `copy_codes_from_en_doc.py` in PaddlePaddle/docs, which builds the
    published pages. It reads lines, not reStructuredText, so this does too. That script fails on
    a docstring without `Examples:`; here the heading may then be spelt in another way.
    """
    heading = _EXAMPLES_HEADING.search(docstring) or _ANY_EXAMPLES_HEADING.search(docstring)
    starts = list(_PYTHON_BLOCK.finditer(docstring))
    ends = [docstring.rfind("\n", 0, start.start()) for start in starts[1:]]
    return [
        CopyableBlock(
            "".join(_NAME_OPTION.findall(start[0])[-1:]),
            docstring[start.end() + 1 : end],
            bool(heading and heading.start() < start.start()),
        )
        for start, end in zip(starts, [*ends, None], strict=False)
    ]


def copied_block(docstring: str, name: str = "", *, sessions: bool = False) -> CopyableBlock | None:
    """What `COPY-FROM: api:name` shows: the block of that name or number, or the first example.

    With `sessions`, bare `>>>` lines under the heading do where there is no such block.
    """
    blocks = [(str(n), b) for n, b in enumerate(copyable_blocks(docstring), 1) if b.text.strip()]
    if not name:
        first = next((block for _, block in blocks if block.in_examples), None)
        heading = _ANY_EXAMPLES_HEADING.search(docstring) if sessions and not first else None
        session = _SESSION.search(docstring, heading.end()) if heading else None
        return CopyableBlock("", docstring[session.start() :], True) if session else first
    named = [block for _, block in blocks if block.name == name]
    return next(iter(named or [block for number, block in blocks if number == name]), None)
