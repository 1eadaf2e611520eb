"""Words that have an opposite."""

from __future__ import annotations

from typing import NamedTuple

from doclint.facts.patterns import Pattern
from doclint.facts.prose import Mention, Prose
from doclint.facts.vocabulary import any_word, vocabulary
from doclint.preset import Preset

_VALUE = Pattern(r"""(?:(?:default|默认|缺省)[^,;]{0,16}|['"])$""")
_ELSE = Pattern(r"otherwise|else|否则|反之")
_BRANCH_LENGTH = {"en": 200, "zh": 100}


class Pole(NamedTuple):
    """One of two opposite meanings."""

    axis: str
    end: int

    @property
    def opposite(self) -> Pole:
        return Pole(self.axis, 1 - self.end)


class Opposites:
    """Finds the words of a preset's `opposites`."""

    def __init__(self, preset: Preset) -> None:
        self.poles: dict[str, Pole | None] = {}
        words = vocabulary(preset)
        for axis, ends in words.opposites.items():
            for end, group in enumerate(ends):
                self.poles |= {word.lower(): Pole(axis, end) for word in group}
        self.poles |= dict.fromkeys(word.lower() for word in words.not_opposites)
        self.pattern = any_word(self.poles)

    def find(self, prose: Prose) -> list[Mention[Pole]]:
        """The poles, but for defaults and quoted values, which have rules of their own."""
        return [
            Mention(pole, *match.span())
            for match in self.pattern.finditer(prose.lower)
            if (pole := self.poles[match[0]]) and not _VALUE.search(prose.before(match.start()))
        ]


def has_alternative(prose: Prose, mention: Mention[Pole]) -> bool:
    """Whether an "otherwise" follows: a translation may give the branches in the other order."""
    return bool(_ELSE.search(prose.lower[mention.end : mention.end + _BRANCH_LENGTH[prose.side]]))
