"""Statements that a value has the same shape or data type as another."""

from __future__ import annotations

from collections.abc import Callable

from doclint.compare.facts.patterns import Pattern
from doclint.compare.facts.prose import Mention, Prose

SHAPE, DATA_TYPE = "shape", "data type"

_SAME = Pattern(
    r"same(?= ?[,.\n]|$| (?:as|with|to|of|shape|dim|d?type|data|size|rank))|identical"
    r"|consistent with|(?:相同|一致|一样)(?<!不..)"
    r"|同(?<![不相如共等]同)(?= ?[a-z]|输入|形状|类型|维度)"
)
_ASPECTS = {
    SHAPE: Pattern(
        r"(?<![a-z])shapes?\b|(?:same|its|it's|the|and) dim(?:en[st]ion)?s?\b(?! \w+ of)"
        r"|形状|维度(?<![定个一的]维度)(?![上个进])|的维度(?=[ 和与,应必相一])"
    ),
    DATA_TYPE: Pattern(r"\b(?:d|data ?|data_)?types?\b|类型"),
}
_OWN_VALUE = Pattern(
    r"(?: of \w+(?: \w+)?)? ?"
    r"(?:(?:is|are|(?:can|should|must) be|(?:应|须|可以)?[为是]|支持|:) ?){0,3}"
    r"(?:[\[(\d]|b?float|u?int|bool|complex|scalar|constant|复数|实数|标量)"
)
_AS_PARAMETER = Pattern(
    r"(?:类型|形状)[和与同] ?(?:dtype|shape) ?(?:相同|一致|定义)"
    r"|same (?:as|with) (?:dtype|shape)\b(?! of)"
)
_DATA = Pattern(r"data|dtype|tensor|array|input|数据|张量|输入")
_CLAUSE_END = Pattern(
    r";|,(?<!shape,)(?<!type,)(?<!形状,)(?<!类型,)(?<!维度,)(?<!大小,)"
    r"(?! ?(?:which is )?the same| ?\w+ ?$)"
)

_LOOSELY_SAME = Pattern(
    r"same|identical|consistent|equal|match|like|common|preserv|keep|determin"
    r"|broadcast|==|based on|has the (?:data )?type of|input shape"
    r"|同|一致|一样|等|匹配|不变|决定|广播|被使用|沿用|为输入"
)
_LOOSE_ASPECTS = {
    SHAPE: Pattern(r"shape|dim|size|rank|length|broadcast|广播|形|维[度数]|大小|尺寸|长度"),
    DATA_TYPE: Pattern(r"type|precision|类型|精度"),
}
_BY_PARAMETER = {
    SHAPE: Pattern(r"(?:shape|形状)(?: is| ?为|由)? ?shape"),
    DATA_TYPE: Pattern(r"(?:type|类型)(?: is| ?为|由)? ?dtype|and dtype\b"),
}


def same_aspects(prose: Prose) -> list[Mention[str]]:
    """`SHAPE` or `DATA_TYPE`, for each that is said to be the same as something else's."""
    if not prose.mentions("same", "identical", "consistent", "同", "一致", "一样"):
        return []
    found = []
    for same in _SAME.finditer(prose.lower):
        lead = _CLAUSE_END.split(prose.before(same.start(), 60))[-1]
        tail = _CLAUSE_END.split(prose.after(same.end(), 32))[0]
        start, clause = same.start() - len(lead), lead + same[0] + tail
        if _AS_PARAMETER.search(clause):
            continue
        for aspect, pattern in _ASPECTS.items():
            words = (w for w in pattern.finditer(clause) if not _OWN_VALUE.match(clause, w.end()))
            word = next(words, None)
            # "Of the same type" is about data types only where the text is about data.
            if word and (aspect == SHAPE or _DATA.search(f"{clause} {prose.brackets}")):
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
