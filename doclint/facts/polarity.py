"""Words that have an opposite, and negation."""

from __future__ import annotations

from typing import NamedTuple

from doclint.facts.patterns import Pattern
from doclint.facts.prose import Mention, Prose
from doclint.facts.vocabulary import any_word, vocabulary
from doclint.preset import Preset

_NEGATION = Pattern(
    r"n(?:ot\b(?<![a-z]not)(?! only)|ever\b|'t\b|o longer)|cannot"
    r"|不(?<![是要能可会]不)(?![同过仅但断少变等一含]|管|论)|没有|无法"
)
_UNSET = Pattern(
    r" ?(?:been |be )?(?:none|set|given|specified|provided|empty|[为是] ?(?:none|空|false)"
    r"|指定|给定|设置|提供|传入|$|[,.;)])"
)
_ANY_NEGATION = Pattern(
    r"\b(?:not?|cannot|never|nor|neither|nothing|without|unless|except|otherwise|else|instead"
    r"|only|just|rather|free|off|stop|skip|drop|omit|false)\b|n't|less\b"
    r"|\b(?:non(?!e)|un(?!it|if|iq|de[r])[a-z]{3}|dis(?:a|c[ao]|j|r)"
    r"|in(?:val|dep|compat|fin|suff|consis|act|corr)|im[mp]o(?!rt)|ignor|exclu|avoid|prevent|differ"
    r"|fail|miss|lack|empty|forbid|remov|at (?:lea|mo)st|regardless|frozen|freez|remain|keep)"
    r"|[不没无非未勿仅只免禁]|(?<!是)否|忽略|除|关闭|停止|跳过|省略|缺(?!省)|为空|失败|[至最][少多]"
    r"|防止|取消|保持"
)
_DEFAULT = Pattern(r"(?:default|默认|缺省)[^,;]{0,16}$")
_ELSE = Pattern(r"otherwise|else|否则|反之")
_CLAUSE_END = Pattern(r"[,;:()。\n]|\. |\b(?:and|but|if|when|because|so|which)\b")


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
        """The poles, but for a default's value: defaults have rules of their own."""
        return [
            Mention(pole, *match.span())
            for match in self.pattern.finditer(prose.lower)
            if (pole := self.poles[match[0]]) and not _DEFAULT.search(prose.before(match.start()))
        ]


def negations(prose: Prose) -> list[Mention[str]]:
    """Each plain negation, with the words that it negates as its value.

    "If it is not set" is left out, since a translation may as well say "if it is None".
    """
    found = []
    for match in _NEGATION.finditer(prose.lower):
        if not _UNSET.match(prose.lower, match.end()):
            scope = _CLAUSE_END.compiled.split(prose.after(match.end(), 60))[0]
            found.append(Mention(scope.strip(), *match.span()))
    return found


def may_negate(prose: Prose) -> bool:
    """Whether a text has any word that could translate a negation."""
    return bool(_ANY_NEGATION.search(prose.lower))


def has_alternative(prose: Prose) -> bool:
    """Whether a text has two branches, which a translation may give in the other order."""
    return bool(_ELSE.search(prose.lower))
