"""From lines to a tree of constructs. Each keeps its place, and no directive is looked up."""

from __future__ import annotations

import re
from collections.abc import Callable

from doclint.languages.characters import is_wide
from doclint.model.errors import InputError
from doclint.readers.markup.rst import verbatim
from doclint.readers.markup.rst.constructs import BULLET, OPTION, TABLE, Vocabulary
from doclint.readers.markup.rst.explicit import EXPLICIT, Explicit, has_body
from doclint.readers.markup.rst.nodes import Node, NodeKind, PageLine, joined
from doclint.readers.markup.rst.pseudocode import is_drawing

MAX_NESTING = 40

_WORDS = re.compile(r"[^\W\d_]{5}|\*\*\w|(?![\x00-\x7f])[^\W\d]")
"""Most lines are plainly text, and are spared the other patterns."""
_COPY_FROM = re.compile(r"COPY[-_]FROM *[:：] *", re.IGNORECASE)
_SESSION = re.compile(">>>")
_FENCE = re.compile(r"```(?=[^`]*$)")
_FIELD = re.compile(r"[:：](\w+)(?: +([^:：`]{1,200}))?[:：](?!`) *")
_BREAK = re.compile("|".join(f"(?:{it.pattern})" for it in (EXPLICIT, _COPY_FROM, _SESSION, TABLE)))
_UNDERLINE = re.compile(r"([!-/:-@\[-`{-~：])\1{2,}$")
_LEAD_IN = re.compile(
    r"\*\*(?P<bold>[^*:：]{1,40}?) ?(?:[:：] ?\*\*|\*\* ?(?:[:：]|$)|[:：](?=[^*]+\*\*$)) *"
    r"|(?P<plain>[^\W\d][\w ]{0,24})(?:[:：]{1,2} *|$)"
)
_TEMPLATE = re.compile(r"(?:\$\{\w+\}[ .]*)+$")
_PAUSES = (":", ".", ";", "*")
_WRAPPED_LENGTH = 40
"""A shorter line of English was ended on purpose, not for lack of room."""

Match = re.Match[str]


def scan(lines: list[PageLine], vocabulary: Vocabulary, problems: list[InputError]) -> list[Node]:
    """The constructs of `lines`. Faults that leave the meaning plain are added to `problems`."""
    return _Scanner(lines, vocabulary, problems).run()


class _Scanner:
    """A method for each construct reads the one at `at`, and returns the line to go on with.

    It returns None if the line is text after all.
    """

    def __init__(
        self, lines: list[PageLine], vocabulary: Vocabulary, problems: list[InputError]
    ) -> None:
        self.lines, self.vocabulary = lines, vocabulary
        self.markup = Explicit(lines, vocabulary, problems)
        self.roots: list[Node] = []
        self.open: list[Node] = []
        self.at = 0

    def run(self) -> list[Node]:
        while (at := verbatim.next_text(self.lines, self.at)) < len(self.lines):
            self.at, value, after = at, self._value(at), None
            for pattern, read in () if _WORDS.match(value) else _CONSTRUCTS:
                if (match := pattern.match(value)) and (after := read(self, match)) is not None:
                    break
            self.at = self._text() if after is None else after
        return self.roots

    def explicit(self, _: Match) -> int:
        node, end, rest = self.markup.read(self.at)
        if node is not None:
            self._add(node, opens=has_body(node))
        return end if rest is None else self._read_again(rest)

    def copy_from(self, match: Match) -> int:
        indent, text = self.lines[self.at]
        self._add(Node("copy-from", indent, text[match.end() :], text.span()))
        return self.at + 1

    def bullet(self, match: Match) -> int | None:
        if match[1] and self._is_heading(self.at):
            return None
        indent, text = self.lines[self.at]
        bullet, name = text.stripped(0, match.end()), "enumerated" if match[1] else ""
        # A bullet one column off is a slip: a nested list starts under its item's text.
        self._close(indent - 1 if self.open and self.open[-1].kind == "item" else indent, "item")
        self._add(Node("item", indent, bullet, bullet.span(), name), opens=True)
        return self._read_again(match.end())

    def session(self, _: Match) -> int:
        return self._verbatim("code", self.at, verbatim.session_end(self.lines, self.at))

    def table(self, _: Match) -> int:
        return self._verbatim("table", self.at, verbatim.table_end(self.lines, self.at))

    def formula(self, _: Match) -> int:
        return self._verbatim("formula", self.at, verbatim.next_blank(self.lines, self.at))

    def fence(self, match: Match) -> int | None:
        """Markdown's code block, as a `code` directive."""
        later = range(self.at + 1, len(self.lines))
        close = next((at for at in later if self._value(at).startswith("```")), None)
        if close is None:
            return None
        indent, text = self.lines[self.at]
        span = text.span().to(self.lines[close].text.span())
        body = self.lines[self.at + 1 : close]
        self._add(Node("directive", indent, text.stripped(match.end()), span, "code", lines=body))
        return close + 1

    def adornment(self, _: Match) -> int:
        """An overline or a transition says nothing."""
        return self.at + 1

    def field(self, match: Match) -> int | None:
        topic = self.vocabulary.field(match[1])
        indent, text = self.lines[self.at]
        if topic is None:
            is_option = OPTION.match(text.value) and match[1].isascii()
            return self._verbatim("other", self.at, self.at + 1, "field") if is_option else None
        start, end = match.span(2) if match[2] else (match.end(1), match.end(1))
        marker = text[: match.end()].strip()
        node = Node("field", indent, text[start:end].strip(), marker.span(), topic, marker)
        node.lines = (self.lines[self.at],)
        self._add(node, opens=True)
        return self._read_again(match.end())

    def template(self, _: Match) -> int | None:
        """Text that is filled in when the library is built."""
        is_alone = not self._value(self.at + 1)
        return self._verbatim("other", self.at, self.at + 1, "template") if is_alone else None

    def _text(self) -> int:
        indent, text = self.lines[self.at]
        if self._is_heading(self.at):
            underline = self.lines[self.at + 1].text
            topic = self.vocabulary.heading(text.value) or ""
            span = text.span().to(underline.span())
            indent = min(indent, self.lines[self.at + 1].indent)
            self._add(Node("heading", indent, text, span, topic, underline))
            return self.at + 2
        holder = self._run_in_holder()
        if not holder and (lead_in := self._lead_in(text.value)):
            match, topic = lead_in
            words = text.stripped(*match.span(match.lastgroup or 0))
            node = Node("lead-in", indent, words, text.span(0, len(match[0].rstrip())), topic)
            node.mark, node.lines = text.stripped(0, match.end()), (self.lines[self.at],)
            self._add(node, opens=True)
            if match[0].count("**") == 1:
                self.lines[self.at] = PageLine(indent, text[:-2])
            return self._read_again(match.end())
        if verbatim.starts_code(self.lines, self.at):
            return self._verbatim("code", self.at, verbatim.code_end(self.lines, self.at))
        return self._paragraph(holder)

    def _paragraph(self, holder: Node | None) -> int:
        start, end = self.at, self.at + 1
        while self._continues(end, holder):
            end += 1
        lines = self.lines[start:end]
        last = lines[-1]
        if last.text.value.endswith("::"):
            shown = last.text[:-1] if last.text.value[-3:-2].strip() else last.text[:-2].strip()
            lines[-1] = PageLine(last.indent, shown)
        if (text := joined(lines)).value:
            self._add(Node("paragraph", lines[0].indent, text, text.span(), lines=lines))
        if last.text.value.endswith("::"):
            first_line, after = self.markup.indented(end, last.indent)
            if first_line < after:
                return self._verbatim("code", first_line, after)
        return end

    def _run_in_holder(self) -> Node | None:
        """The item, field, lead-in or directive that this line began with."""
        _, line, _ = self.lines[self.at].text.anchors[0]
        return self.open[-1] if self.open and self.open[-1].span.line == line else None

    def _continues(self, index: int, holder: Node | None) -> bool:
        """Whether a line goes on with the paragraph above it."""
        value = self._value(index)
        if not value or _BREAK.match(value) or _UNDERLINE.match(value) or is_drawing(value):
            return False
        indent, above = self.lines[index].indent, self.lines[index - 1]
        # English is wrapped anywhere, so only a pause lets a new block start.
        pauses = above.text.value.endswith(_PAUSES) or is_wide(above.text.value[-1:])
        if BULLET.match(value):
            return not (pauses or self._starts_list(index))
        floor = (holder or self.lines[self.at]).indent
        if indent < floor and (pauses or is_wide(value[0])):
            return False
        if holder and indent <= floor and self._leaves(holder, above.text.value, value):
            return False
        if above.text.value.endswith((":", "：")) and self._starts_block(index):
            return False
        field = _FIELD.match(value)
        if field and self.vocabulary.field(field[1]):
            return False
        lead_in = self._lead_in(value)
        return not (self._is_heading(index) or (lead_in and _stands_apart(lead_in[0], pauses)))

    def _leaves(self, holder: Node, above: str, value: str) -> bool:
        """Text that lacks its indent goes on with an item only to finish a sentence."""
        has_ended = above.endswith(".") or (above.isascii() and len(above) < _WRAPPED_LENGTH)
        return value.startswith("**") or (holder.kind == "item" and value.isascii() and has_ended)

    def _starts_list(self, index: int) -> bool:
        if self._value(index).startswith(("1. ", "- **")) or any(
            it.kind == "item" for it in self.open
        ):
            return True
        below = self.markup.indented(index + 1, self.lines[index].indent)[1]
        return bool(BULLET.match(self._value(verbatim.next_text(self.lines, below))))

    def _starts_block(self, index: int) -> bool:
        """Under a colon."""
        value, above = self._value(index), self.lines[index - 1]
        if self.lines[index].indent > above.indent and not above.text.value.isascii():
            return True
        return value[0] not in "[({" and verbatim.starts_code(self.lines, index)

    def _is_heading(self, index: int) -> bool:
        below = self._value(index + 1)
        if len(below) < 3:  # As long as a name of one or two letters needs.
            short = len(self._value(index)) <= len(below) and below in ("=", "==", "--", "~~")
            return short and self.lines[index].indent == self.lines[index + 1].indent
        return _UNDERLINE.match(below) is not None and below != "```"

    def _lead_in(self, value: str) -> tuple[Match, str] | None:
        match = _LEAD_IN.match(value)
        topic = match and self.vocabulary.heading(match["bold"] or match["plain"])
        if not match or not topic:
            return None
        doubtful = match["plain"] and (match.end() < len(value) or match[0] == match["plain"])
        if doubtful and topic not in self.vocabulary.run_in:
            return None
        return match, topic

    def _verbatim(self, kind: NodeKind, start: int, end: int, name: str = "") -> int:
        lines = self.lines[start:end]
        span = lines[0].text.span().to(lines[-1].text.span())
        self._add(Node(kind, lines[0].indent, lines[0].text, span, name, lines=lines))
        return end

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

    def _read_again(self, offset: int) -> int:
        """Take the rest of this line, after a bullet or the like, as a line of its own."""
        indent, text = self.lines[self.at]
        self.lines[self.at] = PageLine(indent + max(offset, 2), text[offset:])
        return self.at

    def _value(self, index: int) -> str:
        return self.lines[index].text.value if index < len(self.lines) else ""


def _stands_apart(lead_in: Match, pauses: bool) -> bool:
    """Inside a paragraph, an English `Note:` opens a block only on a line of its own."""
    return not lead_in[0].isascii() or (pauses and lead_in.end() == len(lead_in.string))


_CONSTRUCTS: tuple[tuple[re.Pattern[str], Callable[[_Scanner, Match], int | None]], ...] = (
    (EXPLICIT, _Scanner.explicit),
    (BULLET, _Scanner.bullet),
    (_COPY_FROM, _Scanner.copy_from),
    (_SESSION, _Scanner.session),
    (TABLE, _Scanner.table),
    (_FENCE, _Scanner.fence),
    (re.compile(r"\$\$"), _Scanner.formula),
    (_TEMPLATE, _Scanner.template),
    (re.compile(r"([!-/:-@\[-`{-~])\1{2,}$"), _Scanner.adornment),
    (_FIELD, _Scanner.field),
)
