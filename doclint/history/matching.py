"""When a finding is a known fault: when every part of it is part of one.

A fault about values has a part for each language and each value in dispute. A fault of missing text
has a part for each word. So mending some of a fault leaves a known one, and adding to it does not.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from doclint.compare.changes.words import content_words, is_same_word
from doclint.compare.faults import Fault, is_about_text
from doclint.model.finding import ANYWHERE, SEVERITIES, Finding, Part

_CUT_KEY = 40
"""The rules on missing text cut their keys to this length."""
_MOST_REWORDED = 2
"""So many English words of a known sentence may be new, if they are at most a quarter of it."""


@dataclass(eq=False)
class _Debt:
    """What is left of a known fault, as findings claim its parts."""

    fault: Fault
    parts: set[Part]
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
    is_known = [_take(left, fault) for fault in faults]
    bare = {fault[:5]: fault for fault in left if not fault.severity}
    for position, fault in enumerate(faults if bare else ()):
        is_known[position] = is_known[position] or _take(left, bare.get(fault[:5], fault))
    open_apis = {fault.api for fault, found in zip(faults, is_known, strict=True) if not found}
    debts = defaultdict(list)
    for fault in sorted(fault for fault in left.elements() if fault.api in open_apis):
        words = Counter(content_words(fault.quoted or fault.omitted))
        debts[fault.api].append(_Debt(fault, fault.all_parts(), words))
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


def _claim(finding: Finding, fault: Fault, debts: list[_Debt], exactly: bool) -> bool:
    facing = [debt for debt in debts if set(debt.fault.languages) & set(fault.languages)]
    here = [
        debt
        for debt in facing
        if debt.fault.where == fault.where and bool(debt.fault.quoted) == bool(fault.quoted)
    ]
    if is_about_text(finding) or fault.quoted:
        found = _claim_words(fault, here, exactly)
    else:
        found = _claim_parts(fault, facing)
    if found or exactly:
        return found
    wider = [debt for debt in facing if _includes(debt, finding, fault)]
    for debt in wider[:1]:
        debt.claimed = True
    return bool(wider)


def _includes(debt: _Debt, finding: Finding, fault: Fault) -> bool:
    """Whether a known fault takes in this one, although they share no parts."""
    old = debt.fault
    if old.side != fault.side:
        return False
    if rules := [part.rule for part in old.parts if part.where == ANYWHERE]:
        return bool(finding.omitted) or any(fnmatchcase(fault.rule, rule) for rule in rules)
    if old.where != fault.where:
        return False
    if not old.severity:
        return _older_entry_includes(debt, finding)
    # A value that stood in a missing sentence is all that a partial translation still lacks.
    if not finding.omitted or finding.kind == "params" or is_about_text(finding):
        return False
    has_words = Counter(content_words(fault.omitted)) <= Counter(content_words(old.omitted))
    return has_words and old.rule != fault.rule and debt.is_as_grave_as(fault)


def _older_entry_includes(debt: _Debt, finding: Finding) -> bool:
    """An entry of the oldest baselines has only a key, which was made in other ways."""
    old = debt.fault
    if old.rule == finding.rule and finding.kind == "example":
        return not debt.claimed
    if not finding.omitted or finding.kind in ("params", "returns"):
        return False
    if old.rule == finding.rule:
        # A key that was cut may have stood for several sentences, of which a later one is left.
        is_cut = len(old.key) >= _CUT_KEY and not debt.claimed
        return bool(old.key) and is_about_text(finding) and (is_cut or _overlaps(old.key, finding))
    is_prose = "|" in old.key or (old.key.isalnum() and old.rule.startswith("one-sided-"))
    return is_prose and not debt.claimed


def _overlaps(key: str, finding: Finding) -> bool:
    """Whether a key starts in the finding's first sentence, or that sentence starts in the key."""
    first, *more = ("".join(filter(str.isalnum, line)) for line in finding.omitted.split("\n"))
    if "".join([first, *more]) in key:
        return True
    if len(key) < _CUT_KEY:
        return not more and key in first and not first.startswith(key)
    return key[: _CUT_KEY // 2] in first or first[: _CUT_KEY // 2] in key


def _claim_parts(fault: Fault, debts: list[_Debt]) -> bool:
    owners = {
        part: next((it for it in debts if part in it.parts and it.is_as_grave_as(fault)), None)
        for part in fault.all_parts()
    }
    if None in owners.values():
        return False
    for part, debt in owners.items():
        assert debt is not None
        debt.parts.remove(part)
        debt.claimed = True
    return True


def _claim_words(fault: Fault, debts: list[_Debt], exactly: bool) -> bool:
    """Each sentence must consist of known words, but for a typo or a little rewording."""
    pool = sum((debt.words for debt in debts), Counter[str]())
    sentences = [
        Counter(content_words(line)) for line in (fault.quoted or fault.omitted).split("\n")
    ]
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
