"""Baselines of version 1, whose entries lack their parts. Those are recovered from the key."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from doclint.compare.faults import Fault, values_in
from doclint.model.finding import ANYWHERE, Part

_SIGNATURE_CLAUSE = re.compile(r"(code has|lacks|order is|has|takes no) ((?:`[^`]*`(?:, )?)+)")
_OMISSIONS = ("one-sided-*", "missing-parameter*", "missing-returns")
FIRST_RULES = frozenset(
    """
    broken-copy-from choices-mismatch contradiction default-mismatch deprecation-mismatch
    device-mismatch different-link dtype-mismatch empty-page example-mismatch example-syntax
    foreign-copy-from formula-mismatch house-style identifier-mismatch input-mismatch
    int-mapping-mismatch invalid-suppression misnamed-parameter missing-directive
    missing-docstring missing-optional missing-page missing-parameter missing-parameter-list
    missing-returns missing-type number-mismatch one-sided-block one-sided-default
    one-sided-example one-sided-formula one-sided-link one-sided-note one-sided-section
    one-sided-sentence parameter-order range-mismatch rank-mismatch repeated-parameter
    result-name-mismatch return-type-mismatch same-as-mismatch shape-mismatch type-mismatch
    unexplained-int-choices unknown-api unknown-parameter unreadable-file unreadable-signature
    untranslated unused-suppression version-mismatch wrong-default wrong-directive wrong-label
    wrong-language wrong-optional wrong-parameter-named wrong-signature wrong-term wrong-title
    """.split()  # noqa: SIM905
)
"""The built-in rules of the doclint whose baselines do not list their rules."""


def migrated(fault: Fault) -> Fault:
    """`fault.omitted` holds the entry's `text`, which some rules used for other things."""
    if fault.rule == "contradiction":
        return fault._replace(omitted="", quoted=fault.omitted)
    parts = tuple(_parts(fault))
    return fault._replace(parts=parts, omitted=fault.omitted * (fault.rule != "unreadable-file"))


def _parts(fault: Fault) -> Iterable[Part]:
    sides, key = fault.languages, fault.key
    match fault.rule:
        case "missing-parameter-list":
            names = fault.omitted.split()
            return (Part(side, "", "missing-parameter", name) for side in sides for name in names)
        case "empty-page" | "missing-docstring":
            return (Part(sides[0], "", rule, ANYWHERE) for rule in _OMISSIONS)
        case "unreadable-file" if fault.omitted:
            return [Part(sides[0], f"{key}: {fault.omitted}")]
        case "parameter-order":
            return (Part(side, name) for side in sides for name in values_in(key))
        case "wrong-signature":
            return (Part("zh", value) for value in _signature_values(key))
        case "wrong-default":
            written, _, right = key.rpartition(" for ")
            stated = zip(sides, values_in(written) * 2, strict=False)
            return [
                it
                for side, value in stated
                for it in (Part(side, value), Part(side, f"code={right}"))
            ]
    return ()


def _signature_values(key: str) -> Iterator[str]:
    for verb, names in _SIGNATURE_CLAUSE.findall(key):
        role = {"code has": "lacks", "takes no": "has", "order is": "moved"}.get(verb, verb)
        yield from (f"{role} {value}" for value in values_in(names))
    for clause in key.split("; "):
        if "`" not in clause:
            yield "repeated" if "twice" in clause else "unreadable"
