"""From a page's lines to a tree of constructs, on docutils' state machine.

The states of docutils' own parser lose columns and run directives. The transitions here keep each
line's place, look up no directive, and take a page that lacks a blank line or an indent as its
author meant it, where docutils would drop the text.
"""

from __future__ import annotations

import re
from typing import Any, ClassVar

from docutils.statemachine import State, StateMachine, TransitionCorrection

from doclint.model.errors import InputError
from doclint.readers.pages.explicit import EXPLICIT, Explicit, has_body
from doclint.readers.pages.layout import PageHeadings
from doclint.readers.pages.nodes import Node, NodeKind, PageLine, joined

MAX_NESTING = 40

_PATTERNS = {
    "words": re.compile(r"[^\W\d_]{5}|\*\*\w|(?![\x00-\x7f])[^\W\d]"),
    "blank": re.compile("$"),
    "explicit": EXPLICIT,
    "copy_from": re.compile(r"COPY[-_]FROM *[:：] *", re.IGNORECASE),
    "bullet": re.compile(r"[-+*•‣⁃](?: +|$)|-(?=\*\*\w)"),
    "enumerator": re.compile(r"(?:(?:\d{1,3}|[a-z#])[.)]|\((?:\d{1,3}|[a-z])\)) +"),
    "doctest": re.compile(r">>>(?: +|$)"),
    "grid_table": re.compile(r"\+-[-+]+-\+$"),
    "simple_table": re.compile(r"=+(?: +=+)+$"),
    "adornment": re.compile(r"([!-/:-@\[-`{-~])\1*$"),
    "field": re.compile(r"[:：](\w+)(?: +([^:：`]{1,200}))?[:：](?!`) *"),
    "text": re.compile(""),
}
_BREAKS = ("explicit", "copy_from", "bullet", "enumerator", "doctest", "grid_table")
_BREAK = re.compile("|".join(f"(?:{_PATTERNS[name].pattern})" for name in _BREAKS))
_UNDERLINE = re.compile(r"([!-/:-@\[-`{-~：])\1{2,}$")
_LEAD_IN = re.compile(
    r"\*\*(?P<bold>[^*:：]{1,40}?) ?(?:[:：] ?\*\*|\*\* ?(?:[:：]|$)|[:：](?=[^*]+\*\*$)) *"
    r"|(?P<plain>[^\W\d][\w ]{0,24})(?:[:：]{1,2} *|$)"
)
_RUN_IN_TOPICS = ("parameters", "returns", "return_type", "raises")

Step = tuple[None, str, list[str]]


def scan(lines: list[PageLine], vocabulary: PageHeadings, problems: list[InputError]) -> list[Node]:
    """The constructs of `lines`. Faults that leave the meaning plain are added to `problems`."""
    machine: Any = StateMachine([Scanner], "Scanner")
    scanner: Scanner = machine.states["Scanner"]
    scanner.begin(lines, vocabulary, problems)
    machine.run([line.text.value for line in lines])
    machine.unlink()
    scanner.transitions.clear()  # They refer to the scanner, and would keep the page in memory.
    return scanner.roots


class Scanner(State):  # type: ignore[type-arg]
    """The machine's one state. It sees lines without their indentation, and nests by it itself."""

    patterns: ClassVar[Any] = _PATTERNS
    initial_transitions: ClassVar[Any] = tuple(_PATTERNS)
    state_machine: Any

    def begin(
        self, lines: list[PageLine], vocabulary: PageHeadings, problems: list[InputError]
    ) -> None:
        self.lines = lines
        self.vocabulary = vocabulary
        self.markup = Explicit(lines, vocabulary, problems)
        self.roots: list[Node] = []
        self.open: list[Node] = []
        self.at = 0
        """The line that the machine reads."""

    def blank(self, *_: object) -> Step:
        return self._go_to(self.at + 1)

    def explicit(self, *_: object) -> Step:
        node, end, rest = self.markup.read(self.at)
        if node is not None:
            self._add(node, opens=has_body(node))
        return self._go_to(end) if rest is None else self._read_again(rest)

    def copy_from(self, match: re.Match[str], *_: object) -> Step:
        indent, text = self.lines[self.at]
        self._add(Node("copy-from", indent, text[match.end() :], text.span()))
        return self._go_to(self.at + 1)

    def bullet(self, match: re.Match[str], *_: object, name: str = "") -> Step:
        indent, text = self.lines[self.at]
        bullet = text.stripped(0, match.end())
        # A bullet one column off is a slip: a nested list starts under its item's text.
        self._close(indent - 1 if self.open and self.open[-1].kind == "item" else indent, "item")
        self._add(Node("item", indent, bullet, bullet.span(), name), opens=True)
        return self._read_again(match.end())

    def enumerator(self, match: re.Match[str], *_: object) -> Step:
        if self._is_heading(self.at):
            raise TransitionCorrection("text")
        return self.bullet(match, name="enumerated")

    def doctest(self, *_: object) -> Step:
        return self._verbatim("code", self.at, self._next_blank(self.at))

    def grid_table(self, *_: object) -> Step:
        end = self.at + 1
        while self._value(end).startswith(("+", "|")):
            end += 1
        return self._verbatim("table", self.at, end)

    def simple_table(self, *_: object) -> Step:
        end = self._next_blank(self.at)
        # Rows may be set apart by blank lines; the table ends with a border.
        probe = end
        while not self._value(probe - 1).startswith("=") and self._value(probe + 1):
            if _PATTERNS["simple_table"].match(self._value(probe + 1)):
                return self._verbatim("table", self.at, end)
            probe = self._next_blank(probe + 1)
        closed = _PATTERNS["simple_table"].match(self._value(probe - 1))
        return self._verbatim("table", self.at, probe if closed else end)

    def adornment(self, match: re.Match[str], *_: object) -> Step:
        """An overline or a transition says nothing."""
        if len(match[0]) < 3:
            raise TransitionCorrection("text")
        return self._go_to(self.at + 1)

    def field(self, match: re.Match[str], *_: object) -> Step:
        topic = self.vocabulary.field(match[1])
        if topic is None:
            raise TransitionCorrection("text")
        indent, text = self.lines[self.at]
        start, end = match.span(2) if match[2] else (match.end(1), match.end(1))
        marker = text[: match.end()].strip()
        node = Node("field", indent, text[start:end].strip(), marker.span(), topic, marker)
        node.lines = (self.lines[self.at],)
        self._add(node, opens=True)
        return self._read_again(match.end())

    def text(self, *_: object) -> Step:
        indent, text = self.lines[self.at]
        if self._is_heading(self.at):
            underline = self.lines[self.at + 1].text
            topic = self.vocabulary.heading(text.value) or ""
            span = text.span().to(underline.span())
            indent = min(indent, self.lines[self.at + 1].indent)
            self._add(Node("heading", indent, text, span, topic, underline))
            return self._go_to(self.at + 2)
        if (lead_in := self._lead_in(text.value)) and not self._run_in_holder():
            match, topic = lead_in
            words = text.stripped(*match.span(match.lastgroup or 0))
            node = Node("lead-in", indent, words, text.span(0, len(match[0].rstrip())), topic)
            node.mark, node.lines = text.stripped(0, match.end()), (self.lines[self.at],)
            self._add(node, opens=True)
            if match[0].count("**") == 1:
                self.lines[self.at] = PageLine(indent, text[:-2])
            return self._read_again(match.end())
        return self._paragraph()

    words = text  # Most lines are plainly text, and are spared the other patterns.

    def _paragraph(self) -> Step:
        start, end = self.at, self.at + 1
        indent = self.lines[start].indent
        holder = self._run_in_holder()
        runs_in = holder is not None
        # Text that lacks its indent still goes on with the item above it.
        floor = holder.indent if holder else indent
        while self._continues(end, floor, runs_in):
            end += 1
        lines = self.lines[start:end]
        last = lines[-1]
        if last.text.value.endswith("::"):
            shown = last.text[:-1] if last.text.value[-3:-2].strip() else last.text[:-2].strip()
            lines[-1] = PageLine(last.indent, shown)
        if (text := joined(lines)).value:
            self._add(Node("paragraph", indent, text, text.span(), lines=lines))
        if last.text.value.endswith("::"):
            first_line, after = self.markup.indented(end, last.indent)
            if first_line < after:
                return self._verbatim("code", first_line, after)
        return self._go_to(end)

    def _run_in_holder(self) -> Node | None:
        """The item, field, lead-in or directive that this line began with."""
        _, line, _ = self.lines[self.at].text.anchors[0]
        return self.open[-1] if self.open and self.open[-1].span.line == line else None

    def _continues(self, index: int, floor: int, runs_in: bool) -> bool:
        value = self._value(index)
        if not value or self.lines[index].indent < floor or _BREAK.match(value):
            return False
        above = self.lines[index - 1]
        if above.text.value.endswith((":", "：")) and self.lines[index].indent > above.indent:
            return False
        field = _PATTERNS["field"].match(value)
        if field and self.vocabulary.field(field[1]):
            return False
        if runs_in and self.lines[index].indent == floor and value.startswith("**"):
            return False
        return not (self._is_heading(index) or self._lead_in(value) or _UNDERLINE.match(value))

    def _is_heading(self, index: int) -> bool:
        below = self._value(index + 1)
        if not below:
            return False
        if len(below) < 3:  # As long as a name of one or two letters needs.
            short = len(self._value(index)) <= len(below) and below in ("=", "==", "--", "~~")
            return short and self.lines[index].indent == self.lines[index + 1].indent
        return _UNDERLINE.match(below) is not None

    def _lead_in(self, value: str) -> tuple[re.Match[str], str] | None:
        match = _LEAD_IN.match(value)
        topic = match and self.vocabulary.heading(match["bold"] or match["plain"])
        if not match or not topic:
            return None
        doubtful = match["plain"] and (match.end() < len(value) or match[0] == match["plain"])
        if doubtful and topic not in _RUN_IN_TOPICS:
            return None
        return match, topic

    def _verbatim(self, kind: NodeKind, start: int, end: int) -> Step:
        lines = self.lines[start:end]
        span = lines[0].text.span().to(lines[-1].text.span())
        self._add(Node(kind, lines[0].indent, lines[0].text, span, lines=lines))
        return self._go_to(end)

    def _close(self, indent: int, kind: NodeKind | None = None) -> None:
        while self.open and self.open[-1].indent >= indent and kind in (None, self.open[-1].kind):
            self.open.pop()

    def _add(self, node: Node, opens: bool = False) -> None:
        self._close(node.indent)
        (self.open[-1].children if self.open else self.roots).append(node)
        if opens:
            self.open.append(node)
        if len(self.open) > MAX_NESTING:
            raise InputError(
                node.span.path,
                node.span.line,
                f"the markup is nested deeper than the limit of {MAX_NESTING} levels",
                f"标记的嵌套超过 {MAX_NESTING} 层的上限",
            )

    def _read_again(self, offset: int) -> Step:
        """Take the rest of this line, after a bullet or the like, as a line of its own."""
        indent, text = self.lines[self.at]
        self.lines[self.at] = PageLine(indent + max(offset, 2), text[offset:])
        self.state_machine.input_lines[self.at] = text.value[offset:]
        return self._go_to(self.at)

    def _go_to(self, index: int) -> Step:
        """Go on with the first line from `index` on that is not blank."""
        lines = self.lines
        while index < len(lines) and not lines[index].text.value:
            index += 1
        self.at = index
        self.state_machine.line_offset = index - 1
        return None, "Scanner", []

    def _value(self, index: int) -> str:
        return self.lines[index].text.value if index < len(self.lines) else ""

    def _next_blank(self, index: int) -> int:
        while self._value(index):
            index += 1
        return index
