"""The context that rules get. It notes each question, so that the cache can ask it again."""

from typing import NamedTuple

from doclint.engine.pairing import Pairer
from doclint.model.code import Definition, Target
from doclint.model.errors import InputError
from doclint.model.preset import Preset
from doclint.model.text import Span


class Questions(NamedTuple):
    """All that was learnt from the source while one API was checked."""

    targets: dict[str, Target]
    nearest: set[str]
    """The names whose nearest public name was asked for."""


class NotingContext:
    def __init__(self, pairer: Pairer) -> None:
        self._pairer = pairer
        self.questions = Questions({}, set())

    @property
    def preset(self) -> Preset:
        return self._pairer.preset

    def locate(self, name: str) -> Target:
        target = self.questions.targets[name] = self._pairer.locate(name)
        return target

    def define(self, name: str) -> Definition | None:
        target = self.locate(name)
        try:
            return self._pairer.index.read(target) if target.status == "python" else None
        except InputError:
            return None

    def nearest(self, name: str) -> str | None:
        self.questions.nearest.add(name)
        return self._pairer.index.nearest(name)

    def quote(self, span: Span) -> str:
        lines = self._pairer.workspace.lines(span.tree, span.path)[span.line - 1 : span.end_line]
        if len(lines) > span.end_line - span.line:
            lines[-1] = lines[-1][: span.end_column - 1]
        return "\n".join(lines)[min(span.column - 1, len(lines[0])) :] if lines else ""
