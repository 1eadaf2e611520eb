"""Negation, and whether a translation asserts what a sentence denies."""

from __future__ import annotations

from doclint.compare.facts.likeness import Likeness
from doclint.compare.facts.patterns import Pattern
from doclint.compare.facts.prose import Mention, Prose
from doclint.model.preset import Preset

_NEGATION = {
    "en": Pattern(
        r"\b(?:not(?! only)|cannot|never|no longer|no(?= (?!matter)[a-z]{3})|[a-z]{2,6}n't)\b"
    ),
    "zh": Pattern(
        r"不(?<![是要能可会最而比]不)(?![同过仅但断少变等一含管论])|没有|无法|未(?![来知]|..的)"
    ),
}
_ENDS_CLAUSE = Pattern(r" ?(?:$|[,.;)。])")
_UNSET = Pattern(
    r" ?(?:been |be (?!none))?(?:[为是]? ?none|set|given|specified|provided"
    r"|指定|给[定出]|设置|提供|传入)"
)
_DEFAULT = Pattern(r"default|默认")
_NONE = Pattern(r"none|default|默认|空")
_SPELT_OUT = Pattern(r"(?:\bor |\(|(?:otherwise|否则|反之|if you|即)[^。\n]{0,24})$")
_ANY_NEGATION = Pattern(
    r"\b(?:not?|cannot|never|nor|neither|nothing|without|unless|until|except|otherwise|else|instead"
    r"|only|just|rather|free|off|stop|skip|drop|omit|false|kept|any|least)\b|n't|less\b|!="
    r"|\b(?:out(?:side|(?= of| the))|beyond|differ|error|from being)|超出|越界|[以之]外|报错"
    r"|\b(?:non(?!e)|un(?!it|if|iq|der|do)[a-z]{3}|dis(?:a|c[ao]|[jrs])"
    r"|in(?:val|dep|compat|fin|suff|consis|act|corr)|im[mp]o(?!rt)|ignor|exclu|avoid|prevent"
    r"|fail|miss|lack|empty|forbid|remov|at (?:lea|mo)st|regardless|frozen|freez|remain|keep)"
    r"|不(?!断)|[没无非未勿仅只免禁]|(?<!是)否|忽略|除|关闭|停止|跳过|省略|缺(?!省)|为空|失[败效]|[至最][少多]"
    r"|防止|取消|保持|其他|其余|更(?:推荐|建议)"
)
_MILD = Pattern(r"保持|关闭|停止|跳过|取消|防止|keep|stop|skip|drop")
_PLAIN_NEGATION = Pattern(
    r"\b(?:no|not(?<!or not)|cannot|unless|never|without)\b|n't|\bnon(?!e)"
    r"|不(?![同过仅但断])|没有|无[法需]|未(?![来知])|非(?!常)"
)
_CLAUSE_END = Pattern(
    r"[,;:。]|\.(?: |$)|\b(?:but|if|when|because|so|which|while)\b"
    r"|\b(?:and|or) (?=will|does|do |is |can|should)|并且|而且|或者?(?=[不未无没])"
)
_MOST_CLAUSES = 24


def negations(prose: Prose) -> list[Mention[str]]:
    """Each negation that a translation must keep. "Otherwise it is not" may go unsaid."""
    if prose.side == "en" and not prose.mentions("no", "n't", "never"):
        return []
    return [
        Mention(match[0], *match.span())
        for match in _NEGATION[prose.side].finditer(prose.lower)
        if not _ENDS_CLAUSE.match(prose.lower, match.end())
        and not _SPELT_OUT.search(prose.before(match.start()))
    ]


def may_negate(text: str) -> bool:
    """Whether a text has any word that could translate a negation."""
    return bool(_ANY_NEGATION.search(text.lower()))


def reverses(text: str) -> bool:
    """Whether a text has a word that turns an opposite round, as in "no less than"."""
    return bool(_PLAIN_NEGATION.search(text.lower()))


def is_asserted(
    prose: Prose, negation: Mention[str], original: str, translation: str, preset: Preset
) -> bool:
    """Whether the clause that `negation` denies stands in `translation` with nothing to negate it.

    `original` is the text of the sentences that `translation` translates.
    """
    original, translation = original.lower(), translation.lower()
    if _is_reworded(original, translation) or _DEFAULT.search(prose.before(negation.start)):
        return False
    if _UNSET.match(prose.lower, negation.end) and _NONE.search(translation):
        return False
    lead = _CLAUSE_END.split(prose.before(negation.start, 200))[-1]
    denied = _CLAUSE_END.split(prose.after(negation.end, 200))[0]
    clause, affirmed = lead + negation.value + denied, f"{lead} {denied}"
    likeness = preset.derive(Likeness)
    counterpart = likeness.closest(affirmed, _clauses(translation))
    # With as many hedging words on each side, the clauses must be very much alike.
    hedged = _hedges(original) <= _hedges(translation)
    return (
        likeness.of(affirmed, counterpart) >= (0.7 if hedged else 0.55)
        and likeness.closest(counterpart, _clauses(original)) == clause
        and likeness.has_first_word(denied, counterpart)
        and _hedges(clause) > _untranslated_hedges(counterpart, clause, likeness)
        and not reverses(counterpart)
    )


def _clauses(text: str) -> list[str]:
    return _CLAUSE_END.split(text)[:_MOST_CLAUSES]


def _untranslated_hedges(text: str, clause: str, likeness: Likeness) -> int:
    """保持 can stand for "not change", but not where it translates "preserve"."""
    return sum(
        not (_MILD.fullmatch(hedge) and likeness.has_first_word(hedge, clause))
        for hedge in _ANY_NEGATION.findall(text)
    )


def _hedges(text: str) -> int:
    return len(_ANY_NEGATION.findall(text))


def _is_reworded(original: str, translation: str) -> bool:
    """Whether more than one negation sets the two apart, so that they may yet agree."""
    surplus = len(_PLAIN_NEGATION.findall(original)) - len(_PLAIN_NEGATION.findall(translation))
    return surplus != 1 or "until" in original or ("false" in original) != ("false" in translation)
