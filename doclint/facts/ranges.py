"""Intervals such as `[0, 1)`, and bounds such as "greater than 0"."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from doclint.facts.brackets import Group, groups, term
from doclint.facts.patterns import Pattern
from doclint.facts.prose import Mention, Prose

_CUE_BEFORE = Pattern(
    r"(?:range|interval|between|within|范围|区间|介于|取值|属于|\\in\b)[^,;\[\]()]{0,16}$"
    r"|(?:\bin|在|位于) ?$"
)
_CUE_AFTER = Pattern(r" ?的?(?:范围|区间|之间|内|range|interval)")
_SHAPE_CUE = Pattern(r"(?:shape|形状)[^,;]{0,10}$")
_NUMBER = Pattern(r"-?\d+(?:\.\d+)?|-?inf")

_RELATIONS = {
    ">=": r"(?:greater|larger|bigger|more) (?:than )?or equal(?: to| than)?|at least"
    r"|equal (?:to )?or (?:greater|larger) than|not? (?:be )?(?:less|smaller) than"
    r"|大于或?者?等于|不能?[小少低]于|至少[为是]?|>=|≥|\\geq?\b",
    "<=": r"(?:less|smaller) (?:than )?or equal(?: to| than)?|at most"
    r"|equal (?:to )?or (?:less|smaller) than|not? (?:be )?(?:greater|larger|more) than"
    r"|not exceed|小于或?者?等于|不能?(?:大于|超过|高于)|[至最]多[为是]?|<=|≤|\\leq?\b",
    ">": r"(?:greater|larger|bigger|more) than|大于|超过|>|\\gt\b",
    "<": r"(?:less|smaller|fewer) than|小于|少于|<|\\lt\b",
}
_BOUND = Pattern(
    "(?:" + "|".join(f"({words})" for words in _RELATIONS.values()) + ")"
    r" ?(-?\d+(?:\.\d+)?|zero\b|one\b|零)"
)
_BOUND_GATE = Pattern(r"than|equal|at [lm]|exceed|[于少多过<>≥≤]|\\[gl]")
_SIGNS = {
    ">=": r"non-?\s?negative|not (?:be )?negative|非负|不能[为是]负",
    ">": r"positive|正(?:整?数|值|实数|浮点|的)|[为是]正",
    "<": r"negative|负(?:整?数|值|的)|[为是]负",
}
_SIGN = Pattern("|".join(f"({words})" for words in _SIGNS.values()))
_SPELT = {"zero": "0", "零": "0", "one": "1"}


class Bound(NamedTuple):
    relation: str
    limit: str

    def __str__(self) -> str:
        return f"{self.relation} {self.limit}"


def is_interval(prose: Prose, mention: Mention[Group]) -> bool:
    group = mention.value
    if len(group.items) != 2:
        return False
    if group.opening + group.closing in ("[)", "(]"):
        return True
    lead = prose.before(mention.start)
    if _SHAPE_CUE.search(lead):
        return False
    return bool(_CUE_BEFORE.search(lead) or _CUE_AFTER.match(prose.lower, mention.end))


def intervals(prose: Prose) -> list[Mention[Group]]:
    return [mention for mention in prose.read(groups) if is_interval(prose, mention)]


def same_interval(one: Group, other: Group) -> bool:
    """Whether two intervals have the same ends. Symbols may have other names; numbers may not."""
    if len(other.items) != 2:
        return False
    lower = _end(one.items[0], one.opening == "[", 1), _end(other.items[0], other.opening == "[", 1)
    upper = (
        _end(one.items[1], one.closing == "]", -1),
        _end(other.items[1], other.closing == "]", -1),
    )
    return lower[0] == lower[1] and upper[0] == upper[1]


_OFFSET = Pattern(r"(.*[a-z)\]])([+-]\d+)")
_SYMBOL = Pattern(r"[a-z\u4e00-\u9fff][\w.\u4e00-\u9fff]*(?:\([\w.]*\)|\[-?\w*\])?")


def _end(text: str, closed: bool, inward: int) -> tuple[str, int | bool]:
    """An end in a form in which `n - 1]` equals `n)`: symbolic ends count whole steps."""
    if _NUMBER.fullmatch(text):
        return text, closed and "inf" not in text
    stepped = _OFFSET.fullmatch(text)
    base, offset = (stepped[1], int(stepped[2][:9])) if stepped else (text, 0)
    return _SYMBOL.sub("x", base), offset + (0 if closed else inward)


def has_interval(prose: Prose) -> Callable[[Group], bool]:
    """Whether a text has an interval, as any bracketed pair or as "from 0 to 1"."""
    pairs = [m.value for m in prose.read(groups) if len(m.value.items) == 2][:64]
    spelt = {(term(match[1]), term(match[2])) for match in _FROM_TO.finditer(prose.lower)}
    return lambda group: group.items in spelt or any(same_interval(group, p) for p in pairs)


_END = r"(-?[\w.]{1,30}(?: ?[-+] ?\d)?)"
_FROM_TO = Pattern(
    rf"(?<![\w.]){_END} ?(?:to|and|~|到|至|和|与|<=? ?\w{{1,30}} ?<=?) ?{_END}(?<!\.)"
)


def bounds(prose: Prose) -> list[Mention[Bound]]:
    """Comparisons with a number."""
    if not _BOUND_GATE.search(prose.lower):
        return []
    found = []
    for match in _BOUND.finditer(prose.lower):
        *relations, limit = match.groups()
        relation = next(r for r, said in zip(_RELATIONS, relations, strict=True) if said)
        found.append(Mention(Bound(relation, _SPELT.get(limit) or term(limit)), *match.span()))
    return found


def has_bound(prose: Prose) -> Callable[[Bound], bool]:
    """Whether a text implies a bound by a word such as "positive"."""
    relations = list(_SIGNS)
    implied = {Bound(relations[(m.lastindex or 1) - 1], "0") for m in _SIGN.finditer(prose.lower)}
    return implied.__contains__
