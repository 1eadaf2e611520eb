"""Which entry of a parameter list stands for which parameter of the code."""

from __future__ import annotations

from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from doclint.model.code import Parameter, Signature
from doclint.model.doc import Doc, Entry
from doclint.model.pair import Pair
from doclint.model.text import Side

_ALIKE = 0.75
_MAX_COMPARISONS = 2500
_STARS = {"args": "*", "kwargs": "**"}
_RECEIVERS = ("self", "cls")


class Misnamed(NamedTuple):
    entry: Entry
    plainly: bool
    """True for a slip of spelling; False for another word in the parameter's place."""


@dataclass
class Listing:
    """One language's parameter list, held against the code."""

    doc: Doc
    entries: list[Entry]
    found: dict[str, Entry] = field(default_factory=dict)
    """By the code's name, in the order of the list. Plainly misspelt entries are included."""
    misnamed: dict[str, Misnamed] = field(default_factory=dict)
    extra: list[Entry] = field(default_factory=list)
    repeated: list[Entry] = field(default_factory=list)

    def lacks(self, name: str) -> bool:
        return name not in self.found and name not in self.misnamed


class Listings(NamedTuple):
    parameters: dict[str, Parameter]
    """The code's parameters, by name."""
    sides: dict[Side, Listing]
    """The sides that have any text. Empty where the code's signature is unknown."""

    def entries_of(self, name: str) -> dict[Side, Entry]:
        return {s: it.found[name] for s, it in self.sides.items() if name in it.found}


def is_variadic(parameter: Parameter) -> bool:
    return parameter.kind in _STARS


def starred(parameter: Parameter) -> str:
    return _STARS.get(parameter.kind, "") + parameter.name


def takes_anything(signature: Signature) -> bool:
    """Whether the signature is a wrapper's `(*args, **kwargs)`, which says nothing."""
    return [parameter.kind for parameter in signature.parameters] == ["args", "kwargs"]


@lru_cache(maxsize=1)
def listings(pair: Pair) -> Listings:
    """Both lists of a pair. Several rules ask in turn, so the last answer is kept."""
    if pair.code is None or pair.signature is None:
        return Listings({}, {})
    parameters = {parameter.name: parameter for parameter in pair.signature.parameters}
    tolerated = {p.name for overload in pair.code.overloads for p in overload.parameters}
    tolerated.update(_RECEIVERS)
    sides = {doc.side: _match(doc, parameters, tolerated) for doc in (pair.en, pair.zh) if doc}
    return Listings(parameters, sides)


def _match(doc: Doc, parameters: dict[str, Parameter], tolerated: set[str]) -> Listing:
    listing = Listing(doc, doc.parameters())
    names: dict[Entry, str] = {}
    seen = set()
    for entry in listing.entries:
        if entry.name in seen:
            listing.repeated.append(entry)
        elif entry.name in parameters:
            names[entry] = entry.name
        elif entry.name not in tolerated:
            listing.extra.append(entry)
        seen.add(entry.name)
    if listing.extra:
        unlisted = [parameter for name, parameter in parameters.items() if name not in seen]
        for entry, name in _by_spelling(listing.extra, unlisted).items():
            listing.misnamed[name] = Misnamed(entry, plainly=True)
            names[entry] = name
        for entry, name in _by_place(listing, names, parameters).items():
            listing.misnamed[name] = Misnamed(entry, plainly=False)
        explained = {misnamed.entry for misnamed in listing.misnamed.values()}
        listing.extra = [entry for entry in listing.extra if entry not in explained]
    listing.found = {names[entry]: entry for entry in listing.entries if entry in names}
    return listing


def _by_spelling(extra: list[Entry], unlisted: list[Parameter]) -> dict[Entry, str]:
    """Entries and parameters that resemble each other and nothing else."""
    if len(extra) * len(unlisted) > _MAX_COMPARISONS:
        return {}
    alike = [(e, p.name) for e in extra for p in unlisted if _resembles(e.name, p.name)]
    entries, names = [entry for entry, _ in alike], [name for _, name in alike]
    return {e: name for e, name in alike if entries.count(e) == 1 == names.count(name)}


def _resembles(written: str, name: str) -> bool:
    written, name = (word.lower().replace("_", "") for word in (written, name))
    if written == name:
        return True
    digits = [[c for c in word if c.isdigit()] for word in (written, name)]
    if all(digits) and digits[0] != digits[1]:
        return False
    swapped = len(name) > 3 and sorted(written) == sorted(name)
    return swapped or SequenceMatcher(None, written, name).ratio() >= _ALIKE


def _by_place(
    listing: Listing, names: dict[Entry, str], parameters: dict[str, Parameter]
) -> dict[Entry, str]:
    """Unknown entries that stand, one for one, where the list skips parameters."""
    known, extra = set(names.values()), set(listing.extra)
    skipped: dict[str | None, list[Parameter]] = {}
    previous = None
    for name, parameter in parameters.items():
        if name in known:
            previous = name
        else:
            skipped.setdefault(previous, []).append(parameter)
    unknown: dict[str | None, list[Entry]] = {}
    previous = None
    for entry in listing.entries:
        if entry in names:
            previous = names[entry]
        elif entry in extra:
            unknown.setdefault(previous, []).append(entry)
    matched = {}
    for place, entries in unknown.items():
        candidates = skipped.get(place, [])
        if len(candidates) > len(entries):
            candidates = [parameter for parameter in candidates if not is_variadic(parameter)]
        couples = list(zip(entries, candidates, strict=False))
        if len(entries) == len(candidates) and all(_could_be(e, p) for e, p in couples):
            matched.update({entry: parameter.name for entry, parameter in couples})
    return matched


def _could_be(entry: Entry, parameter: Parameter) -> bool:
    if is_variadic(parameter) or entry.stars:
        return entry.stars == len(_STARS.get(parameter.kind, ""))
    return entry.optional is None or parameter.default is not None
