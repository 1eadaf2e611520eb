"""Negation, and whether a translation asserts what a sentence denies."""

from __future__ import annotations

from doclint.facts.patterns import Pattern
from doclint.facts.prose import Mention, Prose
from doclint.preset import Preset

_NEGATION = {
    "en": Pattern(r"n(?:ot\b(?:(?<!\wnot)|(?<=cannot))(?! only)|ever\b|'t\b|o longer)"),
    "zh": Pattern(r"不(?<![是要能可会]不)(?![同过仅但断少变等一含管论])|没有|无法"),
}
_UNSET = Pattern(
    r" ?(?:been |be )?(?:none|set|given|specified|provided|empty|[为是] ?(?:none|空|false)"
    r"|指定|给定|设置|提供|传入|$|[,.;)])"
)
_SPELT_OUT = Pattern(r"(?:\bor |\(|(?:otherwise|否则|反之|if you)[^。\n]{0,24})$")
_ANY_NEGATION = Pattern(
    r"\b(?:not?|cannot|never|nor|neither|nothing|without|unless|except|otherwise|else|instead"
    r"|only|just|rather|free|off|stop|skip|drop|omit|false|kept|any)\b|n't|less\b|!="
    r"|\b(?:non(?!e)|un(?!it|if|iq|de[r])[a-z]{3}|dis(?:a|c[ao]|j|r)"
    r"|in(?:val|dep|compat|fin|suff|consis|act|corr)|im[mp]o(?!rt)|ignor|exclu|avoid|prevent|differ"
    r"|fail|miss|lack|empty|forbid|remov|at (?:lea|mo)st|regardless|frozen|freez|remain|keep)"
    r"|[不没无非未勿仅只免禁]|(?<!是)否|忽略|除|关闭|停止|跳过|省略|缺(?!省)|为空|失败|[至最][少多]"
    r"|防止|取消|保持|其他|其余"
)
_REVERSAL = Pattern(r"\b(?:no|not|cannot|unless|never)\b|n't|不(?![同过仅但断])|没有|无法|除非")
_SCOPE_END = Pattern(r"[,;:()。]|\. |\b(?:and|but|if|when|because|so|which)\b")


def negations(prose: Prose) -> list[Mention[str]]:
    """Each negation that a translation must keep, with the words that it negates as its value.

    "If it is not set" may as well become "if it is None", and "otherwise it is not" may go unsaid.
    """
    found = []
    for match in _NEGATION[prose.side].finditer(prose.lower):
        start, end = match.span()
        if not _UNSET.match(prose.lower, end) and not _SPELT_OUT.search(prose.before(start)):
            scope = _SCOPE_END.split(prose.after(end, 60))[0]
            found.append(Mention(scope.strip(), start, end))
    return found


def may_negate(text: str) -> bool:
    """Whether a text has any word that could translate a negation."""
    return bool(_ANY_NEGATION.search(text.lower()))


def reverses(text: str) -> bool:
    """Whether a text has a word that turns an opposite round, as in "no less than"."""
    return bool(_REVERSAL.search(text.lower()))


def asserts(translation: str, denied: str, original: str, preset: Preset) -> bool:
    """Whether `translation` has the words that `original` denies and nowhere asserts."""
    # Imported late: the rules are also loaded by runs that align nothing.
    from doclint.align.clauses import UnitReader, keys_of, unmatched

    reader = preset.derive(UnitReader)
    words = reader.words(denied)
    missing = unmatched(words, keys_of(reader.words(translation)))
    if not words or words[0] in missing or 2 * len(missing) > len(words):
        return False
    return words[0] not in reader.words(original.lower().replace(denied, " ", 1))
