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

from doclint.compare.defaults.values import value_of
from doclint.compare.edits import content_words, is_same_word, spelt_number
from doclint.model.finding import SEVERITIES, Finding

_QUOTED = re.compile(r"`([^`]*)`")
_VALUE = re.compile(r"(?:[^,|()\[\]]|[(\[][^()\[\]]*[)\]]|[()\[\]])+")
_NUMBER = re.compile(r"(?<![\w.])(?:\d{1,30}\.?\d{0,30}|\.\d{1,30})(?:[eE][-+]?\d{1,3})?(?![\w.])")
_SQUARE = str.maketrans("()", "[]")
_CONSTANT = re.compile(r"\b(?:true|false|none)\b", re.IGNORECASE)
_SIGNATURE_CLAUSE = re.compile(r"(code has|lacks|order is|has|takes no) ((?:`[^`]*`(?:, )?)+)")
_UNREADABLE, _CONTRADICTION = "unreadable-file", "contradiction"
_EMPTY_TEXT = ("empty-page", "missing-docstring")
_OMISSIONS = ("one-sided-", "missing-parameter", "missing-returns")
_CUT_KEY = 40
"""The rules on missing text cut their keys to this length."""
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
    """What one language lacks, the sentences that contradict, or why a file cannot be read."""

    @classmethod
    def of(cls, finding: Finding) -> Fault:
        return cls(
            finding.api,
            finding.rule,
            finding.where,
            finding.side,
            finding.key,
            finding.severity,
            _text_of(finding),
        )

    @property
    def languages(self) -> tuple[str, ...]:
        return ("en", "zh") if self.side == "both" else (self.side,)


def _text_of(finding: Finding) -> str:
    if finding.rule == _UNREADABLE:
        # What follows a colon is the parser's wording, which differs between Python versions.
        return finding.message.partition(":")[0]
    if finding.rule == _CONTRADICTION:
        return "\n".join(re.findall(r'"(.+?)"(?= |$)', finding.message))
    return finding.omitted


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
    # Only round a range does the kind of bracket matter.
    key = fault.key if fault.rule == "range-mismatch" else fault.key.translate(_SQUARE)
    for separator in (" / ", "|"):
        if key.count(separator) == 1:
            en, zh = (set(_values(half)) for half in key.split(separator))
            return (en, zh) if en != zh else None
    return None


def _values(listed: str) -> list[str]:
    found = _QUOTED.findall(listed) or _VALUE.findall(listed)
    return [value for value in map(_one_spelling, found) if value]


def _one_spelling(written: str) -> str:
    """The same for `0.75` and `3/4`, for `'a'` and `"a"`, and for `k=8` and `k = 2**3`."""
    name, sign, value = written.rpartition("=")
    if isinstance(number := value_of(value), int | float) and not isinstance(number, bool):
        value = f"{number:.12g}" if abs(number) < 1e300 else value
    plain = _NUMBER.sub(lambda it: spelt_number(it[0]), normalize("NFKC", name + sign + value))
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
    here = [
        debt
        for debt in facing
        if debt.fault.where == fault.where
        and (debt.fault.rule == _CONTRADICTION) == (fault.rule == _CONTRADICTION)
    ]
    if is_about_text(finding) or (fault.rule == _CONTRADICTION and fault.text):
        found = _claim_words(fault, here, exactly)
    else:
        found = fault.rule != _UNREADABLE and _claim_parts(fault, facing)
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
    if old.rule in _EMPTY_TEXT:
        return fault.rule.startswith(_OMISSIONS) or bool(finding.omitted)
    if old.where != fault.where:
        return False
    if not old.severity:
        return _older_entry_includes(debt, finding)
    # A value that stood in a missing sentence is all that a partial translation still lacks.
    if not finding.omitted or finding.kind == "params" or is_about_text(finding):
        return False
    has_words = Counter(content_words(fault.text)) <= Counter(content_words(old.text))
    return has_words and old.rule not in (fault.rule, _CONTRADICTION) and debt.is_as_grave_as(fault)


def _older_entry_includes(debt: _Debt, finding: Finding) -> bool:
    """It has only a key: a text's first letters, a first difference, or another rule's values."""
    old = debt.fault
    if old.rule == finding.rule == "example-mismatch":
        return not debt.claimed
    if not finding.omitted or finding.rule.startswith("missing-"):
        return False
    if old.rule == finding.rule:
        return bool(old.key) and old.rule.startswith("one-sided-") and _overlaps(old.key, finding)
    is_prose = old.rule in ("one-sided-sentence", "one-sided-note") or "|" in old.key
    return is_prose and not debt.claimed


def _overlaps(key: str, finding: Finding) -> bool:
    """Whether a key starts in the finding's first sentence, or that starts in the key.

    Versions differ in how much of a sentence they quote. Only a cut key can stand for more.
    """
    first, *more = ("".join(filter(str.isalnum, line)) for line in finding.omitted.split("\n"))
    if "".join([first, *more]) in key:
        return True
    if len(key) < _CUT_KEY:
        return not more and key in first and not first.startswith(key)
    return key[: _CUT_KEY // 2] in first or first[: _CUT_KEY // 2] in key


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
