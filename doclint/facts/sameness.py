"""Statements that a value has the same shape or data type as another."""

from __future__ import annotations

from collections.abc import Callable

from doclint.facts.patterns import Pattern
from doclint.facts.prose import Mention, Prose

_SAME = Pattern(
    r"same\b(?!['\"]| way)|identical|consistent with|相同|一致|一样"
    r"|同(?<![不相如共等])(?= ?[a-z]|输入|形状|类型|维度)"
)
_LOOSELY_SAME = Pattern(
    r"same|identical|consistent|equal|match|like|preserv|keep|同|一致|一样|等|匹配|不变"
)
_ASPECTS = {
    "shape": Pattern(r"shape|\bdimensions?\b(?! \w+ of)|\bdims\b|形状|维度"),
    "data type": Pattern(r"\b(?:d|data ?|data_)?types?\b|类型"),
}
_LOOSE_ASPECTS = {
    "shape": Pattern(r"shape|dim|size|rank|length|形|维|大小|尺寸|长度"),
    "data type": Pattern(r"type|precision|类型|精度"),
}
_OWN_VALUE = Pattern(
    r"s?(?: of \w+(?: \w+)?)? ?(?:(?:is|are|can be|should be|must be|[应须]?[为是]|可以[为是]|支持|:) ?)*"
    r"(?:[\[(\d]|b?float|u?int|bool|complex)"
)
_CLAUSE_END = Pattern(r"[;\n]|,(?= ?(?:if|when|other|else|如果|若|当|否则))")
_REACH = 60


def same_aspects(prose: Prose) -> list[Mention[str]]:
    """`shape` or `data type`, for each that is said to be the same as something else's."""
    found = []
    for same in _SAME.finditer(prose.lower):
        lead = _CLAUSE_END.compiled.split(prose.before(same.start(), _REACH))[-1]
        tail = _CLAUSE_END.compiled.split(prose.after(same.end(), 32))[0].partition(",")[0]
        start, clause = same.start() - len(lead), lead + same[0] + tail
        for aspect, pattern in _ASPECTS.items():
            for word in pattern.finditer(clause):
                if not _OWN_VALUE.match(clause, word.end()):
                    first = min(start + word.start(), same.start())
                    found.append(Mention(aspect, first, max(start + word.end(), same.end())))
                    break
    return found


def implies_sameness(prose: Prose) -> Callable[[str], bool]:
    """Whether any sentence has both a word of likeness and a word for the aspect."""
    lines = [line for _, line in prose.lines() if _LOOSELY_SAME.search(line)]
    aspects = {a for a, word in _LOOSE_ASPECTS.items() if any(map(word.search, lines))}
    return aspects.__contains__
