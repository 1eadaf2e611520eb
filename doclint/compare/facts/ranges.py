"""Intervals such as `[0, 1)`, and bounds such as "greater than 0"."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from doclint.compare.facts.brackets import BracketedList, groups, term
from doclint.compare.facts.prose import Mention, Prose
from doclint.languages import chinese, english
from doclint.languages.characters import HAN
from doclint.languages.numerals import NUMBER_WORDS, figure, is_magnified
from doclint.languages.wordlists import any_of, any_prefix, any_word, hints, merged, pattern

_CUE_BEFORE = pattern(
    rf"(?:{any_of(english.RANGE_BEFORE, chinese.RANGE_BEFORE)}|\\in\b)[^,;\[\]()]{{0,16}}$"
    f"|{any_word(english.RANGE_RIGHT_BEFORE, chinese.RANGE_RIGHT_BEFORE)} ?$"
)
_CUE_AFTER = pattern(f" ?{chinese.ATTRIBUTIVE}?{any_of(english.RANGE_AFTER, chinese.RANGE_AFTER)}")
_SHAPE_CUE = pattern(any_of(english.SHAPE, chinese.SHAPE) + "[^,;]{0,10}$")
_NO_END = pattern(rf"""['"{HAN}]|None|True|False|default|\.[A-Z]|(?:int|float)\d|^\((?:\w+ ){3}""")
"""What shows a pair to be two alternatives or a remark."""
_NUMBER = pattern(r"-?\d+(?:\.\d+)?|-?inf")
_WHOLE_NUMBERS = pattern(r"\[ ?\d{1,9} ?, ?\d{1,9} ?\]")
_UP_TO_WORDS = pattern(rf"[\[(]([^,\[\]()]{{1,20}}), ?{any_of(english.ARTICLES)} ")
"""An interval whose upper end is put in words: `[0, the length of x)`."""
_FROM_TO = pattern(
    rf"(-?\d[\d.]{{0,12}}) ?(?:~|{any_word(english.RANGE_JOINTS, chinese.RANGE_JOINTS)}) ?"
    r"(-?\d+(?:\.\d+)?)"
)
_OFFSET = pattern(rf"(.*[a-z{HAN})\]])([+-]\d{{1,9}})")
_SYMBOL = pattern(rf"[a-z{HAN}][\w.{HAN}]*(?:\([\w.]*\)|\[-?\w*\])?")

_OPERATORS = {
    ">=": r">=|≥|\\geq?\b",
    "<=": r"<=|≤|\\leq?\b",
    ">": r"(?<![-=>])>|\\gt\b",
    "<": r"(?<!<)<|\\lt\b",
}
_COMPARISONS = merged(english.COMPARISONS, chinese.COMPARISONS)
_VERB = f"(?:(?!{chinese.GENERAL_MEASURE_WORD})[{HAN}]){{0,4}}"
_RELATION = pattern(
    "|".join(
        f"({any_of(_COMPARISONS[relation])}|{operators}"
        f"|{any_of(chinese.COMPARISONS_BEFORE_VERB.get(relation, ()))}{_VERB}) ?$"
        for relation, operators in _OPERATORS.items()
    )
)
"""What stands before a limit. It has a group for each relation, as has `_SIGN`."""
_SIGNS = merged(english.SIGNS, chinese.SIGNS)
_SIGN = pattern("|".join(f"({any_of(_SIGNS[relation])})" for relation in _OPERATORS))
_LIMIT = pattern(
    r"(?:[-\d](?<![\w.].)(?:(?<=-)\d+|(?<=\d)(?:\d{0,2}(?:,\d{3})+(?!\d)|\d*))"
    rf"(?:\.\d+)?(?:e-?\d+)?|{any_prefix(english.LIMITS, chinese.LIMITS)})"
    r"(?![\d.]{0,9}[a-ce-z])"
)
_BOUND_HINTS = {
    side: hints(*comparisons, ["<", ">", "≥", "≤", "\\g", "\\l"])
    for side, comparisons in (
        ("en", english.COMPARISONS.values()),
        ("zh", [*chinese.COMPARISONS.values(), *chinese.COMPARISONS_BEFORE_VERB.values()]),
    )
}
_SIGN_HINTS = hints(*_SIGNS.values())
_BELOW = pattern(r" ?(<=|≤|\\leq?\b|<) ?(?=[a-z\\])")
_REQUIRED = pattern(any_of(english.MUST_BE, chinese.MUST_BE) + " ?$")
_SEVERAL = pattern(any_of(english.SEVERAL, chinese.SEVERAL))
_COMPLEMENT = {">": "<=", "<=": ">", "<": ">=", ">=": "<"}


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


def intervals(prose: Prose) -> list[Mention[BracketedList]]:
    return [mention for mention in prose.read(groups) if _is_interval(prose, mention)]


def _is_interval(prose: Prose, mention: Mention[BracketedList]) -> bool:
    group = mention.value
    if len(group.items) != 2 or _NO_END.search(group.written):
        return False
    if all(map(_NUMBER.fullmatch, group.items)) and float(group.items[0]) > float(group.items[1]):
        return False
    lead = prose.before(mention.start)
    if all("inf" in end for end in group.items):
        return False
    if _SHAPE_CUE.search(lead):
        return False
    half_open = group.opening + group.closing in ("[)", "(]")
    return bool(half_open or _CUE_BEFORE.search(lead) or _CUE_AFTER.match(prose.lower, mention.end))


def _ends(group: BracketedList) -> tuple[tuple[str, int], ...]:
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


def _as_bounds(interval: BracketedList) -> tuple[set[Bound], set[Bound]]:
    """The ways to state each end. Between whole numbers, `>= 2` is also `> 1`."""
    low, high = interval.items
    lower = {Bound(">=" if interval.opening == "[" else ">", low)}
    upper = {Bound("<=" if interval.closing == "]" else "<", high)}
    if _WHOLE_NUMBERS.fullmatch(interval.written):
        lower.add(Bound(">", str(int(low) - 1)))
        upper.add(Bound("<", str(int(high) + 1)))
    return lower, upper


def has_interval(prose: Prose) -> Callable[[BracketedList], bool]:
    """Whether a text has an interval as any bracketed pair, as two bounds, or in other words."""
    pairs = {_ends(m.value) for m in prose.read(groups) if len(m.value.items) == 2}
    stated = {mention.value for mention in prose.read(bounds)}
    bracketed = {mention.value.items for mention in prose.read(intervals)}
    text = "" if bracketed else term(prose.lower)
    worded = {term(low) for low in _UP_TO_WORDS.findall(prose.lower)}
    spelt_out = {(term(low), term(high)) for low, high in _FROM_TO.findall(prose.lower)}

    def bears_out(interval: BracketedList) -> bool:
        if _ends(interval) in pairs or all(end & stated for end in _as_bounds(interval)):
            return True
        if interval.items[0] in worded and not _NUMBER.fullmatch(interval.items[1]):
            return True
        if interval.items in spelt_out:
            return True
        finite = [end for end in interval.items if "inf" not in end]
        return not bracketed and bool(finite) and all(end in text for end in finite)

    return bears_out


def bounds(prose: Prose) -> list[Mention[Bound]]:
    """Comparisons with a number."""
    text = prose.lower
    found: list[Mention[Bound]] = []
    if not prose.mentions(*_BOUND_HINTS[prose.side]):
        return found
    for number in _LIMIT.finditer(text):
        start, end = number.span()
        limit = term(str(NUMBER_WORDS.get(number[0], number[0])))
        if limit[-1].isdigit() and ("," in limit or is_magnified(text, end)):
            limit = figure(limit, text, end)
        if said := _RELATION.search(text, max(0, start - 28), start):
            relation = list(_OPERATORS)[(said.lastindex or 1) - 1]
            found.append(Mention(Bound(relation, limit), said.start(), end))
        elif below := _BELOW.match(text, end):
            found.append(
                Mention(Bound(">" if below[1] == "<" else ">=", limit), start, below.end(1))
            )
    return found


def signs(prose: Prose) -> list[Mention[Bound]]:
    """The bounds that words such as "positive" and 非负 set."""
    if not prose.mentions(*_SIGN_HINTS):
        return []
    return [
        Mention(Bound(list(_OPERATORS)[(match.lastindex or 1) - 1], "0"), *match.span())
        for match in _SIGN.finditer(prose.lower)
    ]


def required_signs(prose: Prose) -> list[Mention[Bound]]:
    """The signs that a value must have, as in "must be positive" but not "if it is negative"."""
    return [m for m in prose.read(signs) if _REQUIRED.search(prose.before(m.start, 16))]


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
    for pair in (m.value for m in prose.read(groups) if len(m.value.items) == 2):
        if pair.opening == "[" and not prose.read(intervals):
            implied.update(*_as_bounds(pair))
    if any(sign.value.relation == ">" for sign in prose.read(signs)):
        implied.add(Bound(">=", "1"))
    if _SEVERAL.search(prose.lower):
        implied |= {Bound(">", "1"), Bound(">=", "2")}
    return lambda bound: not implied.isdisjoint(bound.restated())
