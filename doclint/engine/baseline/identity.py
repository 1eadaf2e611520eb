"""When a finding is a known fault: when every part of it is part of one.

A fault about values has a part for each language and each value in dispute. A fault of missing text
has a part for each word. So mending some of a fault leaves a known one, and adding to it does not.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from unicodedata import normalize

from doclint.compare.edits import content_words, is_same_word, spelt_number
from doclint.model.finding import SEVERITIES, Finding

_QUOTED = re.compile(r"`([^`]*)`")
_VALUE = re.compile(r"(?:[^,|()\[\]]|[(\[][^()\[\]]*[)\]]|[()\[\]])+")
_NUMBER = re.compile(r"(?<![\w.])(?:\d{1,30}\.?\d{0,30}|\.\d{1,30})(?:[eE][-+]?\d{1,3})?(?![\w.])")
_CONSTANT = re.compile(r"\b(?:true|false|none)\b", re.IGNORECASE)
_SIGNATURE_CLAUSE = re.compile(r"(code has|lacks|order is|has|takes no) ((?:`[^`]*`(?:, )?)+)")
_EMPTY_TEXT = ("empty-page", "missing-docstring")
_OMISSIONS = ("one-sided-", "missing-parameter", "missing-returns")
_MOST_REWORDED = 2
"""So many English words of a known sentence may be new, if they are at most a quarter of it."""


class Fault(NamedTuple):
    """A finding without its paths, lines and wording. Older baselines lack the last two fields."""

    api: str
    rule: str
    where: str
    side: str
    key: str
    severity: str = ""
    text: str = ""
    """What one language lacks, or why a file cannot be read."""

    @classmethod
    def of(cls, finding: Finding) -> Fault:
        # What follows a colon is the parser's wording, which differs between Python versions.
        text = finding.message.partition(":")[0] if _is_unreadable(finding) else finding.omitted
        return cls(
            finding.api,
            finding.rule,
            finding.where,
            finding.side,
            finding.key,
            finding.severity,
            text,
        )

    @property
    def languages(self) -> tuple[str, ...]:
        return ("en", "zh") if self.side == "both" else (self.side,)


def _is_unreadable(finding: Finding) -> bool:
    return finding.rule == "unreadable-file"


class FaultPart(NamedTuple):
    rule: str
    where: str
    language: str
    value: str


def parts_of(fault: Fault) -> Counter[FaultPart]:
    if fault.rule == "missing-parameter-list" and fault.text:
        names = fault.text.split()
        return Counter(
            FaultPart("missing-parameter", n, s, "") for n in names for s in fault.languages
        )
    return Counter({FaultPart(fault.rule, fault.where, *value) for value in _disputed(fault)})


def _disputed(fault: Fault) -> Iterator[tuple[str, str]]:
    """Each value with the language that it is wrong in, or that alone has it.

    A key is `english|chinese` or `english / chinese`, or else lists the wrong values.
    """
    key = fault.key
    if fault.rule == "wrong-signature" and (clauses := _SIGNATURE_CLAUSE.findall(key)):
        for verb, names in clauses:
            role = {"code has": "lacks", "takes no": "has"}.get(verb, verb)
            yield from ((fault.side, f"{role} {value}") for value in _values(names))
        yield from ((fault.side, clause) for clause in key.split("; ") if "`" not in clause)
    elif halves := _halves(fault):
        yield from (("en", value) for value in halves[0] - halves[1])
        yield from (("zh", value) for value in halves[1] - halves[0])
    else:
        written, _, right = key.rpartition("` for ")
        values = _values(f"{written}`" if written else key) or [""]
        due = f" for {_one_spelling(right)}" if written else ""
        one_each = len(values) == len(fault.languages) and fault.rule != "parameter-order"
        for position, language in enumerate(fault.languages):
            own = values[position : position + 1] if one_each else values
            yield from ((language, value + due) for value in own)


def _halves(fault: Fault) -> tuple[set[str], set[str]] | None:
    for separator in (" / ", "|"):
        if fault.key.count(separator) == 1:
            en, zh = (set(_values(half)) for half in fault.key.split(separator))
            return (en, zh) if en != zh else None
    return None


def _values(listed: str) -> list[str]:
    found = _QUOTED.findall(listed) or _VALUE.findall(listed)
    return [value for value in map(_one_spelling, found) if value]


def _one_spelling(value: str) -> str:
    plain = _NUMBER.sub(lambda number: spelt_number(number[0]), normalize("NFKC", value))
    plain = _CONSTANT.sub(lambda constant: constant[0].lower(), plain)
    return re.sub(r"""[\s'"“”‘’]""", "", plain)


@dataclass(eq=False)
class _Debt:
    """What is left of a known fault, as findings claim its parts."""

    fault: Fault
    parts: Counter[FaultPart]
    words: Counter[str]
    claimed: bool = False

    def is_as_grave_as(self, other: Fault) -> bool:
        """Between two rules, only an info is milder: each has its own idea of an error."""
        if not self.fault.severity:
            return True
        due = other.severity
        if due == "error" and other.rule != self.fault.rule:
            due = "warning"
        return _RANKS[self.fault.severity] >= _RANKS[due]


_RANKS: dict[str, int] = {severity: rank for rank, severity in enumerate(SEVERITIES)}


def match(findings: Sequence[Finding], known: Counter[Fault]) -> tuple[list[bool], Counter[Fault]]:
    """For each finding whether it is known, and the known faults of which nothing is left."""
    left = Counter(known)
    faults = [Fault.of(finding) for finding in findings]
    is_known = [_take(left, fault) or _take(left, Fault(*fault[:5])) for fault in faults]
    open_apis = {fault.api for fault, found in zip(faults, is_known, strict=True) if not found}
    debts = defaultdict(list)
    for fault in sorted(fault for fault in left.elements() if fault.api in open_apis):
        debts[fault.api].append(_Debt(fault, parts_of(fault), Counter(content_words(fault.text))))
    # Unchanged sentences claim their words before changed ones, which could take them by chance.
    for exactly in (True, False):
        for position, (finding, fault) in enumerate(zip(findings, faults, strict=True)):
            if not is_known[position] and fault.api in debts:
                is_known[position] = _claim(finding, fault, debts[fault.api], exactly)
    left.subtract(debt.fault for found in debts.values() for debt in found if debt.claimed)
    return is_known, +left


def _take(faults: Counter[Fault], fault: Fault) -> bool:
    if faults.get(fault, 0) < 1:
        return False
    faults[fault] -= 1
    return True


def is_about_text(finding: Finding) -> bool:
    """Whether the fault is the missing text itself, and not a value in it."""
    return bool(finding.omitted) and (
        finding.kind in ("sentence", "block", "returns")
        or (not finding.key and finding.kind == "fact")
    )


def _claim(finding: Finding, fault: Fault, debts: list[_Debt], exactly: bool) -> bool:
    facing = [debt for debt in debts if set(debt.fault.languages) & set(fault.languages)]
    if fault.rule.startswith(_OMISSIONS) or finding.omitted:
        for debt in facing:
            if debt.fault.rule in _EMPTY_TEXT and debt.fault.side == fault.side:
                debt.claimed = True
                return True
    for debt in facing if finding.omitted and not exactly else ():
        if _was_reported_otherwise(debt, fault):
            debt.claimed = True
            return True
    here = [debt for debt in facing if debt.words and debt.fault.where == fault.where]
    if is_about_text(finding):
        return _claim_words(fault, here, exactly)
    if _is_unreadable(finding):
        return False
    if _claim_parts(fault, facing):
        return True
    # A value that stood in a missing sentence is all that a partial translation still lacks.
    words = Counter(content_words(fault.text)) if finding.kind != "params" else None
    for debt in here:
        holds = words and words <= Counter(content_words(debt.fault.text))
        if holds and debt.fault.rule != fault.rule and debt.is_as_grave_as(fault):
            debt.claimed = True
            return True
    return False


def _was_reported_otherwise(debt: _Debt, fault: Fault) -> bool:
    """An older entry has no text to go by, only the first letters of it or another rule's key."""
    old = debt.fault
    if old.severity or (old.where, old.side) != (fault.where, fault.side):
        return False
    if old.rule == fault.rule:
        return bool(fault.key) and old.rule.startswith("one-sided-") and fault.key in old.key
    is_prose = old.rule in ("one-sided-sentence", "one-sided-note") or "|" in old.key
    return is_prose and not debt.claimed and not fault.rule.startswith("missing-")


def _claim_parts(fault: Fault, debts: list[_Debt]) -> bool:
    owners = {
        part: next((it for it in debts if it.parts[part] and it.is_as_grave_as(fault)), None)
        for part in parts_of(fault)
    }
    if None in owners.values():
        return False
    for part, debt in owners.items():
        assert debt is not None
        debt.parts[part] -= 1
        debt.claimed = True
    return True


def _claim_words(fault: Fault, debts: list[_Debt], exactly: bool) -> bool:
    """Each sentence must consist of known words, but for a typo or a little rewording."""
    pool = sum((debt.words for debt in debts), Counter[str]())
    sentences = [Counter(content_words(line)) for line in fault.text.split("\n")]
    taken = Counter[str]()
    for words in sorted(sentences, key=lambda words: (words - pool).total()):
        new = words - pool
        if new and (exactly or not _is_rewording(new, words, pool - words)):
            return False
        taken += words & pool
        pool -= words
    owners = [debt for debt in debts if debt.words & taken]
    if not any(debt.is_as_grave_as(fault) for debt in owners):
        return False
    for debt in owners:
        debt.words, taken, debt.claimed = debt.words - taken, taken - debt.words, True
    return True


def _is_rewording(new: Counter[str], sentence: Counter[str], unused: Iterable[str]) -> bool:
    unused = list(unused)
    if new.total() > sentence.total() // 2 + 1:
        return False
    strange = [it for it in new.elements() if not any(is_same_word(old, it) for old in unused)]
    # A Han character is about half a word.
    size = sum(1 if word.isascii() else 0.5 for word in strange)
    return size <= _MOST_REWORDED and 4 * len(strange) <= sentence.total()
