"""Statements that a value has the same shape or data type as another."""

from __future__ import annotations

from collections.abc import Callable

from doclint.facts.patterns import Pattern
from doclint.facts.prose import Mention, Prose

_SAME = Pattern(
    r"same\b(?!['\"]| way)|identical|consistent with|(?<!不)(?:相同|一致|一样)"
    r"|同(?<![不相如共等])(?= ?[a-z]|输入|形状|类型|维度)"
)
_LOOSELY_SAME = Pattern(
    r"same|identical|consistent|equal|match|like|preserv|keep|determin|决定|同|一致|一样|等|匹配|不变"
)
_ASPECTS = {
    "shape": Pattern(r"(?<![a-z])shapes?\b|\bdimen[st]ions?\b(?! \w+ of)|\bdims\b|形状|维度"),
    "data type": Pattern(r"\b(?:d|data ?|data_)?types?\b|类型"),
}
_LOOSE_ASPECTS = {
    "shape": Pattern(r"shape|dim|size|rank|length|形|维[度数]|大小|尺寸|长度"),
    "data type": Pattern(r"type|precision|类型|精度"),
}
_OWN_VALUE = Pattern(
    r"(?: of \w+(?: \w+)?)? ?"
    r"(?:(?:is|are|(?:can|should|must) be|(?:应|须|可以)?[为是]|支持|:) ?){0,3}"
    r"(?:[\[(\d]|b?float|u?int|bool|complex|复数|实数)"
)
_BY_PARAMETER = {
    "shape": Pattern(r"(?:shape|形状)(?: is| ?为|由)? ?shape"),
    "data type": Pattern(r"(?:type|类型)(?: is| ?为|由)? ?dtype|and dtype\b"),
}
_DATA = Pattern(r"data|dtype|tensor|array|input|数据|张量|输入")
_CLAUSE_END = Pattern(r"[;\n]|,(?= ?(?:if|when|other|else|如果|若|当|否则))")
_REACH = 60


def same_aspects(prose: Prose) -> list[Mention[str]]:
    """`shape` or `data type`, for each that is said to be the same as something else's."""
    found = []
    for same in _SAME.finditer(prose.lower):
        lead = _CLAUSE_END.split(prose.before(same.start(), _REACH))[-1]
        tail = _CLAUSE_END.split(prose.after(same.end(), 32))[0].partition(",")[0]
        start, clause = same.start() - len(lead), lead + same[0] + tail
        for aspect, pattern in _ASPECTS.items():
            words = (w for w in pattern.finditer(clause) if not _OWN_VALUE.match(clause, w.end()))
            word = next(words, None)
            if word and (aspect == "shape" or _DATA.search(clause) or _DATA.search(prose.brackets)):
                first = min(start + word.start(), same.start())
                found.append(Mention(aspect, first, max(start + word.end(), same.end())))
    return found


def implies_sameness(prose: Prose) -> Callable[[str], bool]:
    """Whether a sentence has a word of likeness, with a word for the aspect or for no aspect."""
    aspects = {aspect for aspect, pattern in _BY_PARAMETER.items() if pattern.search(prose.lower)}
    for line in filter(_LOOSELY_SAME.search, prose.lower.split("\n")):
        named = {aspect for aspect, word in _LOOSE_ASPECTS.items() if word.search(line)}
        aspects |= named or (_ASPECTS.keys() if _SAME.search(line) else set())
    return aspects.__contains__
