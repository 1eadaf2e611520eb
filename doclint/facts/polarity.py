"""Words that have an opposite, and negation."""

from __future__ import annotations

from typing import NamedTuple

from doclint.facts.patterns import Pattern
from doclint.facts.prose import Mention, Prose
from doclint.facts.vocabulary import any_word, vocabulary
from doclint.preset import Preset

_NEGATION = Pattern(
    r"\b(?:not(?! only)|cannot|never)\b|n't\b"
    r"|不(?=[会能可支需应允再要是为进使包计参保返改做对被得必存])|没有|无法|无需"
)
_ANY_NEGATION = Pattern(
    r"\b(?:not?|cannot|never|nor|neither|nothing|without|unless|except|otherwise|else|instead"
    r"|only|rather|free|off|stop|skip|drop|omit)\b|n't|less\b|\b(?:non(?!e)|un[a-z]{3}|dis[acjr]"
    r"|in(?:val|dep|compat|fin|suff|consis|act|corr)|im[mp]o|ignor|exclu|avoid|prevent|differ"
    r"|fail|miss|lack|empty|forbid|remov|at (?:lea|mo)st|regardless|whether|frozen|freez)"
    r"|[不没无非未否勿仅只免禁]|忽略|除|关闭|停止|跳过|省略|缺|为空|失败|至[少多]|最[少多]|防止|取消"
)
_DEFAULT = Pattern(r"(?:default|默认|缺省)[^,;]{0,16}$")
_ELSE = Pattern(r"otherwise|else|否则|反之")


class Pole(NamedTuple):
    """One of two opposite meanings."""

    axis: str
    end: int


NEGATED = Pole("negation", 0)


class Clash(NamedTuple):
    """Why two sentences say opposite things. A negation has a word on one side only."""

    axis: str
    en: Mention[Pole] | None
    zh: Mention[Pole] | None
    certainty: float


class Opposites:
    """Finds negations, and the words of a preset's `opposites`."""

    def __init__(self, preset: Preset) -> None:
        self.poles: dict[str, Pole | None] = {}
        words = vocabulary(preset)
        for axis, ends in words.opposites.items():
            for end, group in enumerate(ends):
                self.poles |= {word.lower(): Pole(axis, end) for word in group}
        self.poles |= dict.fromkeys(word.lower() for word in words.not_opposites)
        self.pattern = any_word(self.poles)

    def find(self, prose: Prose) -> list[Mention[Pole]]:
        found = [Mention(NEGATED, *match.span()) for match in _NEGATION.finditer(prose.lower)]
        for match in self.pattern.finditer(prose.lower):
            pole = self.poles[match[0]]
            if pole and not _DEFAULT.search(prose.before(match.start())):
                found.append(Mention(pole, *match.span()))
        return found


Poles = dict[Pole, Mention[Pole]]


def clash(en: Poles, zh: Poles, en_text: str, zh_text: str) -> Clash | None:
    """What makes two aligned, lower-cased texts with these poles contradict each other."""
    reversals = [
        (own, theirs)
        for pole, own in en.items()
        if (theirs := zh.get(Pole(pole.axis, 1 - pole.end)))
        and pole not in zh
        and theirs.value not in en
    ]
    en_negates, zh_negates = (bool(_ANY_NEGATION.search(text)) for text in (en_text, zh_text))
    if len(reversals) == 1 and (NEGATED in en) == (NEGATED in zh):
        own, theirs = reversals[0]
        hedged = en_negates != zh_negates or _ELSE.search(en_text) or _ELSE.search(zh_text)
        return Clash(own.value.axis, own, theirs, 0.6 if hedged else 0.95)
    if not reversals and ((NEGATED in en and not zh_negates) or (NEGATED in zh and not en_negates)):
        return Clash(NEGATED.axis, en.get(NEGATED), zh.get(NEGATED), 0.75)
    return None
