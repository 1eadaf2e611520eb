"""The context that rules get. It records what they look up, for the cache to look it up again."""

from contextlib import suppress

from doclint.engine.lookups import Finder, Lookups
from doclint.engine.pairing import Pairer
from doclint.engine.results import Dependencies, Question
from doclint.engine.rule_runner import function_name
from doclint.model.code import Definition, Target
from doclint.model.errors import InputError
from doclint.model.text import Span, tree_of


class RecordingContext:
    def __init__(self, pairer: Pairer, lookups: Lookups, page: str | None) -> None:
        self.preset = pairer.preset
        self._pairer = pairer
        self._lookups = lookups
        self._page = page
        self.lines_read: list[int] = []
        """The first and last of each stretch of the page that was read as it is written."""
        self._targets: dict[str, Target] = {}
        self._questions: dict[Question, str | None] = {}

    def dependencies(self) -> Dependencies:
        return Dependencies.of(self._targets, self._questions)

    def locate(self, name: str) -> Target:
        target = self._targets[name] = self._pairer.locate(name)
        return target

    def define(self, name: str) -> Definition | None:
        self.locate(name)
        with suppress(InputError):
            return self._pairer.definition(name)
        return None

    def returned(self, name: str) -> tuple[str, ...]:
        target = self.locate(name)
        for path in target.trail:
            self._note(Question("content", path))
        with suppress(InputError):
            return self._pairer.index.returned(target)
        return ()

    def nearest(self, name: str) -> str | None:
        self._note(Question("nearest", name))
        return self._pairer.index.nearest(name)

    def find(self, finder: Finder, pattern: str) -> dict[str, str]:
        self._note(Question("find", pattern, function_name(finder)))
        return self._lookups.find(finder, pattern)

    def text(self, path: str) -> str:
        if path == self._page:
            self.lines_read.append(0)
        else:
            self._note(Question("content", path))
        with suppress(InputError):
            return self._pairer.workspace.text(tree_of(path), path)
        return ""

    def quote(self, span: Span) -> str:
        if span.path == self._page:
            self.lines_read += span.line, span.end_line
        lines = self._pairer.workspace.lines(span.tree, span.path)[span.line - 1 : span.end_line]
        if len(lines) > span.end_line - span.line:
            lines[-1] = lines[-1][: span.end_column - 1]
        return "\n".join(lines)[min(span.column - 1, len(lines[0])) :] if lines else ""

    def _note(self, question: Question) -> None:
        self._questions[question] = None
