"""Intervals such as `[0, 1)`, and bounds such as "greater than 0"."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from doclint.compare.facts.brackets import Group, groups, term
from doclint.compare.facts.numerals import figure, is_magnified
from doclint.compare.facts.patterns import Pattern
from doclint.compare.facts.prose import Mention, Prose

_CUE_BEFORE = Pattern(
    r"(?:range|interval|between|within|范围|区间|介于|取值|属于|\\in\b)[^,;\[\]()]{0,16}$"
    r"|(?:\bin|在|位于) ?$"
)
_CUE_AFTER = Pattern(r" ?的?(?:范围|区间|之间|内|range|interval)")
_SHAPE_CUE = Pattern(r"(?:shape|形状)[^,;]{0,10}$")
_NO_END = Pattern(r"""['"\u4e00-\u9fff]|None|True|False|default|\.[A-Z]|(?:int|float)\d""")
"""What shows a pair to be two alternatives or a remark."""
_NUMBER = Pattern(r"-?\d+(?:\.\d+)?|-?inf")
_WHOLE_NUMBERS = Pattern(r"\[ ?\d{1,9} ?, ?\d{1,9} ?\]")
_UP_TO_WORDS = Pattern(r"[\[(]([^,\[\]()]{1,20}), ?the ")
"""An interval whose upper end is put in words: `[0, the length of x)`."""
_OFFSET = Pattern(r"(.*[a-z\u4e00-\u9fff)\]])([+-]\d{1,9})")
_SYMBOL = Pattern(r"[a-z\u4e00-\u9fff][\w.\u4e00-\u9fff]*(?:\([\w.]*\)|\[-?\w*\])?")

_VERB = r"(?:(?!个)[\u4e00-\u9fff]){0,4}"
_RELATIONS = {
    ">=": r"(?:greater|larger|bigger|more) (?:than )?(?:or )?equal(?: to| than)?|at least"
    r"|equal (?:to )?or (?:greater|larger) than|not? (?:be )?(?:less|smaller) than"
    r"|大于或?者?等于|等于或者?大于|不[能得应]?[小少低]于|>=|≥|\\geq?\b"
    rf"|[至最]少{_VERB}",
    "<=": r"(?:less|smaller) (?:than )?(?:or )?equal(?: to| than)?|at most"
    r"|equal (?:to )?or (?:less|smaller) than|not? (?:be )?(?:greater|larger|more) than"
    r"|not exceed|小于或?者?等于|等于或者?小于|不[能得应]?(?:大于|超过|高于)"
    rf"|[至最]多{_VERB}|<=|≤|\\leq?\b",
    ">": r"(?:greater|larger|bigger|more) than|大于|超过|(?<![-=>])>|\\gt\b",
    "<": r"(?:less|smaller|fewer) than|小于|少于|(?<!<)<|\\lt\b",
}
_RELATION = Pattern("(?:" + "|".join(f"({words})" for words in _RELATIONS.values()) + ") ?$")
_LIMIT = Pattern(
    r"[-\dzo零](?<![\w.].)"
    r"(?:(?<=-)\d+|(?<=\d)(?:\d{0,2}(?:,\d{3})+(?!\d)|\d*)|(?<=z)ero|(?<=o)ne|(?<=零))"
    r"(?:\.\d+)?(?:e-?\d+)?(?![\d.]{0,9}[a-ce-z])"
)
_BELOW = Pattern(r" ?(<=|≤|\\leq?\b|<) ?(?=[a-z\\])")
_SIGN_HINTS = ("\\g", "\\l", "<", ">", "≥", "≤")
_BOUND_HINTS = {
    "en": ("than", "equal", "at l", "at m", "exceed", *_SIGN_HINTS),
    "zh": ("于", "超过", "少", "至多", "最多", *_SIGN_HINTS),
}
_SIGNS = {
    ">=": r"non-?\s?negative|not (?:be )?negative|(?:zero|0) or positive|positive or (?:zero|0)"
    r"|[零0] ?或者?[为是]?正|正(?:整?数|值)或者?[为是]? ?[零0]|非负|不能[为是]负",
    "<=": r"non-?\s?positive|(?:zero|0) or negative|negative or (?:zero|0)"
    r"|[零0] ?或者?[为是]?负|负(?:整?数|值)或者?[为是]? ?[零0]|非正",
    ">": r"positive|正(?:整?数|值|实数|浮点|的)|[为是]正",
    "<": r"negative|负(?:整?数|值|的)|[为是]负",
}
_SIGN = Pattern("|".join(f"({words})" for words in _SIGNS.values()))
_SEVERAL = Pattern(r"多个|多于|multiple|several")
_COMPLEMENT = {">": "<=", "<=": ">", "<": ">=", ">=": "<"}
_SPELT = {"zero": "0", "零": "0", "one": "1"}


class Bound(NamedTuple):
    relation: str
    limit: str

    def __str__(self) -> str:
        return f"{self.relation} {self.limit}"

    def toggled(self) -> Bound:
        """The same bound, with its limit let in if it was left out, and left out if it was in."""
        return Bound(self.relation[0] + ("" if "=" in self.relation else "="), self.limit)

    def restated(self) -> set[Bound]:
        """Bounds that draw the same line: `x > 0` holds just where `x <= 0` does not."""
        return {self, Bound(_COMPLEMENT[self.relation], self.limit)}


def intervals(prose: Prose) -> list[Mention[Group]]:
    return [mention for mention in prose.read(groups) if _is_interval(prose, mention)]


def _is_interval(prose: Prose, mention: Mention[Group]) -> bool:
    group = mention.value
    if len(group.items) != 2 or _NO_END.search(group.written):
        return False
    if all(map(_NUMBER.fullmatch, group.items)) and float(group.items[0]) > float(group.items[1]):
        return False
    lead = prose.before(mention.start)
    if _SHAPE_CUE.search(lead):
        return False
    half_open = group.opening + group.closing in ("[)", "(]")
    return bool(half_open or _CUE_BEFORE.search(lead) or _CUE_AFTER.match(prose.lower, mention.end))


def _ends(group: Group) -> tuple[tuple[str, int], ...]:
    """What two intervals must share to be equal. Symbols may have other names; numbers may not."""
    low, high = group.items
    return _end(low, group.opening == "[", 1), _end(high, group.closing == "]", -1)


def _end(text: str, closed: bool, inward: int) -> tuple[str, int]:
    """An end in a form in which `n - 1]` equals `n)`: symbolic ends count whole steps."""
    text = text.removeprefix("+")
    if _NUMBER.fullmatch(text):
        return text, closed and "inf" not in text
    stepped = _OFFSET.fullmatch(text)
    base, offset = (stepped[1], int(stepped[2])) if stepped else (text, 0)
    return _SYMBOL.sub("x", base), offset + (0 if closed else inward)


def _as_bounds(interval: Group) -> tuple[set[Bound], set[Bound]]:
    """The ways to state each end. Between whole numbers, `>= 2` is also `> 1`."""
    low, high = interval.items
    lower = {Bound(">=" if interval.opening == "[" else ">", low)}
    upper = {Bound("<=" if interval.closing == "]" else "<", high)}
    if _WHOLE_NUMBERS.fullmatch(interval.written):
        lower.add(Bound(">", str(int(low) - 1)))
        upper.add(Bound("<", str(int(high) + 1)))
    return lower, upper


def has_interval(prose: Prose) -> Callable[[Group], bool]:
    """Whether a text has an interval as any bracketed pair, as two bounds, or in other words."""
    pairs = {_ends(m.value) for m in prose.read(groups) if len(m.value.items) == 2}
    stated = {mention.value for mention in prose.read(bounds)}
    bracketed = {mention.value.items for mention in prose.read(intervals)}
    text = "" if bracketed else term(prose.lower)
    worded = {term(low) for low in _UP_TO_WORDS.findall(prose.lower)}

    def bears_out(interval: Group) -> bool:
        if _ends(interval) in pairs or all(end & stated for end in _as_bounds(interval)):
            return True
        if interval.items[0] in worded and not _NUMBER.fullmatch(interval.items[1]):
            return True
        finite = [end for end in interval.items if "inf" not in end]
        return not bracketed and bool(finite) and all(end in text for end in finite)

    return bears_out


def bounds(prose: Prose) -> list[Mention[Bound]]:
    """Comparisons with a number."""
    text = prose.lower
    if not prose.mentions(*_BOUND_HINTS[prose.side]):
        return []
    found = []
    for number in _LIMIT.finditer(text):
        start, end = number.span()
        limit = _SPELT.get(number[0]) or term(number[0])
        if limit[-1].isdigit() and ("," in limit or is_magnified(text, end)):
            limit = figure(limit, text, end)
        if said := _RELATION.compiled.search(text, max(0, start - 28), start):
            relation = list(_RELATIONS)[(said.lastindex or 1) - 1]
            found.append(Mention(Bound(relation, limit), said.start(), end))
        elif below := _BELOW.match(text, end):
            found.append(
                Mention(Bound(">" if below[1] == "<" else ">=", limit), start, below.end(1))
            )
    return found


def signs(prose: Prose) -> list[Mention[Bound]]:
    """The bounds that words such as "positive" and 非负 set."""
    if not prose.mentions("tive", "正", "负"):
        return []
    return [
        Mention(Bound(list(_SIGNS)[(match.lastindex or 1) - 1], "0"), *match.span())
        for match in _SIGN.finditer(prose.lower)
    ]


def limits(prose: Prose) -> list[Mention[Bound]]:
    """Every bound, in whatever form: a comparison, a sign, or an end of an interval."""
    ends = [
        Mention(bound, interval.start, interval.end)
        for interval in prose.read(intervals)
        for end in _as_bounds(interval.value)
        for bound in sorted(end)
        if "inf" not in bound.limit
    ]
    return [*prose.read(bounds), *prose.read(signs), *ends]


def has_bound(prose: Prose) -> Callable[[Bound], bool]:
    """Whether a text implies a bound: by "positive", by an interval, or from its other side."""
    implied = {mention.value for mention in prose.read(limits)}
    if _SEVERAL.search(prose.lower):
        implied |= {Bound(">", "1"), Bound(">=", "2")}
    return lambda bound: not implied.isdisjoint(bound.restated())
