"""The context that rules get. It notes what they ask, since their findings rest on the answers."""

from __future__ import annotations

from contextlib import suppress

from doclint.engine.answers import Answers
from doclint.engine.pairing import Pairer
from doclint.engine.store import Result
from doclint.model.code import Callee, Definition, Region, Target
from doclint.model.errors import InputError
from doclint.model.page import Anchors
from doclint.model.text import Span, tree_of


class RecordingContext:
    def __init__(self, answers: Answers, page: str | None) -> None:
        self.preset = answers.preset
        self._answers = answers
        self._page = page
        self.lines_read: list[int] = []
        """The first and last of each stretch of the page that was read as it is written."""
        self.regions_read: list[tuple[Region, ...]] = []
        """Those of each definition that was read."""
        self.asker = ""
        """The module of the rule that is running. Rules of one module may share what they ask."""
        self.asked: dict[str, set[str]] = {}
        """The key of each answer, with those who asked for it."""

    def locate(self, name: str) -> Target:
        """Without its regions, which change with every edit to its text."""
        return Target(*self._ask(self._answers.target_key(name)).value(Target)[:5])

    def locate_definition(self, name: str) -> Target:
        """For a reader of the definition, whose result then rests on every line of it."""
        self.asked.setdefault(self._answers.definition_key(name), set())
        target = self._ask(self._answers.target_key(name)).value(Target)
        self.regions_read.append(target.regions)
        return target

    def callee(self, name: str) -> Callee:
        self.locate(name)
        return self._ask(f"callee:{self._answers.real_name(name)}").value(Callee)

    def define(self, name: str) -> Definition | None:
        self.locate_definition(name)
        with suppress(InputError):
            return Pairer(self._answers).definition(name)
        return None

    def defined_as(self, name: str) -> str | None:
        return self._ask(f"defined:{self._answers.real_name(name)}").value(str) or None

    def returned(self, name: str) -> tuple[str, ...]:
        return self._ask(f"returned:{self._answers.real_name(name)}").value(tuple[str, ...])

    def nearest(self, name: str) -> str | None:
        return self._ask(f"nearest:{name}").value(str) or None

    def has_word(self, word: str) -> bool:
        return self._ask(f"word:{word}").value(bool)

    def find(self, pattern: str) -> dict[str, str]:
        return dict(self._ask(f"find:{pattern}").value(dict[str, str]))

    def anchors(self, path: str) -> Anchors:
        return self._ask(f"anchors:{path}").value(Anchors)

    def text(self, path: str) -> str:
        if path == self._page:
            self.lines_read.append(0)
        else:
            for key in self._answers.content_keys(path):
                self.asked.setdefault(key, set()).add(self.asker)
        with suppress(InputError):
            return self._answers.workspace.text(tree_of(path), path)
        return ""

    def quote(self, span: Span) -> str:
        if span.path == self._page:
            self.lines_read += span.line, span.end_line
        lines = self._answers.workspace.lines(span.tree, span.path)[span.line - 1 : span.end_line]
        if len(lines) > span.end_line - span.line:
            lines[-1] = lines[-1][: span.end_column - 1]
        return "\n".join(lines)[min(span.column - 1, len(lines[0])) :] if lines else ""

    def _ask(self, key: str) -> Result:
        self.asked.setdefault(key, set()).add(self.asker)
        return self._answers.get(key)
