"""The context that rules get. It records what they look up, for the cache to look it up again."""

from doclint.engine.pairing import Pairer
from doclint.engine.results import Dependencies
from doclint.model.code import Definition, Target
from doclint.model.errors import InputError
from doclint.model.preset import Preset
from doclint.model.text import Span


class RecordingContext:
    def __init__(self, pairer: Pairer) -> None:
        self._pairer = pairer
        self._targets: dict[str, Target] = {}
        self._nearest: set[str] = set()

    def dependencies(self) -> Dependencies:
        return Dependencies.of(self._targets, dict.fromkeys(sorted(self._nearest), ""))

    @property
    def preset(self) -> Preset:
        return self._pairer.preset

    def locate(self, name: str) -> Target:
        target = self._targets[name] = self._pairer.locate(name)
        return target

    def define(self, name: str) -> Definition | None:
        self.locate(name)
        try:
            return self._pairer.definition(name)
        except InputError:
            return None

    def nearest(self, name: str) -> str | None:
        self._nearest.add(name)
        return self._pairer.index.nearest(name)

    def quote(self, span: Span) -> str:
        lines = self._pairer.workspace.lines(span.tree, span.path)[span.line - 1 : span.end_line]
        if len(lines) > span.end_line - span.line:
            lines[-1] = lines[-1][: span.end_column - 1]
        return "\n".join(lines)[min(span.column - 1, len(lines[0])) :] if lines else ""
