"""Which entry of a parameter list stands for which parameter of the code."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from typing import NamedTuple

from doclint.model.code import STARS, Parameter, Signature
from doclint.model.doc import PAIRS_AT_ONCE, Doc, Entry, Section, walk
from doclint.model.pair import Pair
from doclint.model.text import Side, Span
from doclint.rule import Context, Preset
from doclint_rules.helpers.structure.conventions import conventions, refers_elsewhere
from doclint_rules.helpers.structure.exemptions import has_several_forms

_ALIKE = 0.75
_REMINISCENT = 0.6
_MAX_COMPARISONS = 2500
_MAX_RIVALS = 50
_FIRST_NAME = re.compile(r"[(（]\s*(\w+)")
_WORD = re.compile(r"\w+", re.ASCII)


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

    @cached_property
    def names_at(self) -> dict[Span, list[str]]:
        """The parameters that each entry stands for: `x, y (int): ...` has two."""
        names: dict[Span, list[str]] = {}
        for name, entry in self.found.items():
            names.setdefault(entry.span, []).append(name)
        return names

    def lacks(self, name: str) -> bool:
        return name not in self.found and name not in self.misnamed


class Listings(NamedTuple):
    parameters: dict[str, Parameter]
    """The code's parameters, by name."""
    sides: dict[Side, Listing]
    """The sides that have any text. Empty where there is no one signature to go by."""
    mirror: Listing | None = None
    """The Chinese where only its prose is its own, and its list is the English one: a catalogue."""

    def entries_of(self, name: str) -> dict[Side, Entry]:
        return {s: it.found[name] for s, it in self.sides.items() if name in it.found}

    def descriptions_of(self, name: str) -> dict[Side, Entry]:
        """The entries, for a rule that reads their prose and not their heads."""
        mirrored = self.mirror and self.mirror.found.get(name)
        return self.entries_of(name) | ({"zh": mirrored} if mirrored else {})


def is_variadic(parameter: Parameter) -> bool:
    return parameter.kind in STARS


def takes_anything(signature: Signature) -> bool:
    """Whether the signature is a wrapper's `(*args, **kwargs)`, which says nothing."""
    return [parameter.kind for parameter in signature.parameters] == ["args", "kwargs"]


def words_in(sections: Iterable[Section]) -> set[str]:
    """The ASCII words of the sections, and the names of their entries, dotted ones too."""
    texts, names = [], []
    for section in sections:
        names += [entry.name for entry in section.entries]
        for holder in (section.blocks, *(entry.blocks for entry in section.entries)):
            texts += [block.text.value for block in walk(holder)]
    return {*names, *_WORD.findall(" ".join([*names, *texts]))}


def receiver(signature: Signature, context: Context) -> str | None:
    """The name that is written first but is no parameter: `self`, or what stands for it."""
    first = _FIRST_NAME.match(context.quote(signature.span))
    return first[1] if first and signature.get(first[1]) is None else None


def listings(pair: Pair, context: Context) -> Listings:
    code = pair.code
    if code is None or code.signature is None:
        return Listings({}, {})
    is_patched = code.kind == "method" and "." not in code.qualname
    instance = receiver(code.signature, context) if is_patched else None
    return _listings(pair, instance, context.preset)


@lru_cache(PAIRS_AT_ONCE)
def _listings(pair: Pair, instance: str | None, preset: Preset) -> Listings:
    """Several rules ask in turn, so the last answer is kept.

    `instance` is the first parameter of a function that is patched onto a class. Its docstring may
    list it; and if the page only refers to the function, it is checked there and not again here.
    """
    assert pair.code and pair.signature
    if has_several_forms(pair):
        return Listings({}, {})
    if instance and not pair.zh.parameters() and refers_elsewhere(pair.zh, preset):
        return Listings({}, {})
    parameters = {parameter.name: parameter for parameter in pair.signature.parameters}
    tolerated = {p.name for overload in pair.code.overloads for p in overload.parameters}
    tolerated.update(conventions(preset).implicit, [instance] if instance else [])
    sides = {doc.side: _match(doc, parameters, tolerated) for doc in (pair.en, pair.zh) if doc}
    mirror = sides.pop("zh", None) if pair.page and pair.page.follows_english else None
    return Listings(parameters, sides, mirror)


def _match(doc: Doc, parameters: dict[str, Parameter], tolerated: set[str]) -> Listing:
    listing = Listing(doc, doc.parameters())
    names: dict[Entry, str] = {}
    seen: dict[str, Entry] = {}
    typed = any(entry.brackets for entry in listing.entries)
    for entry in listing.entries:
        if entry.name in seen:
            # Each of several lists may give its own options for `**kwargs`.
            lists = [it.entries for it in doc.sections if seen[entry.name] in it.entries]
            is_repeated = entry.name in parameters or any(entry in it for it in lists)
            if is_repeated and (entry.brackets or not typed):  # Else it glosses a symbol.
                listing.repeated.append(entry)
        elif entry.name in parameters:
            names[entry] = entry.name
        elif entry.name not in tolerated:
            listing.extra.append(entry)
        seen[entry.name] = entry
    if listing.extra:
        unlisted = [parameter for name, parameter in parameters.items() if name not in seen]
        for entry, name in _by_spelling(listing.extra, unlisted).items():
            listing.misnamed[name] = Misnamed(entry, _is_slip(entry.name, name))
            names[entry] = name
        for entry, name in _by_place(listing, names, parameters).items():
            listing.misnamed[name] = Misnamed(entry, plainly=False)
        explained = {misnamed.entry for misnamed in listing.misnamed.values()}
        listing.extra = [entry for entry in listing.extra if entry not in explained]
    doubtful = {misnamed.entry for misnamed in listing.misnamed.values() if not misnamed.plainly}
    listing.found = {names[e]: e for e in listing.entries if e in names and e not in doubtful}
    return listing


def _by_spelling(extra: list[Entry], unlisted: list[Parameter]) -> dict[Entry, str]:
    """Entries and parameters that resemble each other and nothing else."""
    if len(extra) * len(unlisted) > _MAX_COMPARISONS:
        return {}
    alike = [(e, p.name) for e in extra for p in unlisted if _resembles(e.name, p.name)]
    entries, names = [entry for entry, _ in alike], [name for _, name in alike]
    return {e: name for e, name in alike if entries.count(e) == 1 == names.count(name)}


def _resembles(written: str, name: str) -> bool:
    digits = [[c for c in word if c.isdigit()] for word in (written, name)]
    if all(digits) and digits[0] != digits[1]:
        return False
    ours, theirs = _letters(written), _letters(name)
    shared = sum(letter in theirs for letter in ours)  # An upper bound, which is quick to count.
    may_be_alike = 2 * shared >= _ALIKE * (len(ours) + len(theirs))
    return (may_be_alike and _likeness(written, name) >= _ALIKE) or _is_slip(written, name)


def _likeness(written: str, name: str) -> float:
    return SequenceMatcher(None, _letters(written), _letters(name)).ratio()


def _is_slip(written: str, name: str) -> bool:
    """Letter case, underscores, two letters swapped, or a letter or two too many or too few."""
    written, name = _letters(written), _letters(name)
    if len(written) != len(name):
        short, long = sorted((written, name), key=len)
        rest = iter(long)
        return len(long) - len(short) <= min(2, len(long) // 4) and all(c in rest for c in short)
    unlike = sum(a != b for a, b in zip(written, name, strict=True))
    is_swap = unlike == 2 and sorted(written) == sorted(name)
    return unlike == 0 or (len(name) > 3 and (unlike == 1 or is_swap))


def _letters(name: str) -> str:
    return name.lower().replace("_", "")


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
    unlisted = parameters.keys() - known - set(matched.values())
    return {e: name for e, name in matched.items() if not _is_nearer(e.name, unlisted, name)}


def _is_nearer(written: str, others: set[str], name: str) -> bool:
    """Whether a name is more like another parameter that the list lacks than like `name`."""
    if len(others) > _MAX_RIVALS:
        return False
    least = max(_likeness(written, name), _REMINISCENT)
    return any(_likeness(written, other) > least for other in others)


def _could_be(entry: Entry, parameter: Parameter) -> bool:
    if is_variadic(parameter) or entry.stars:
        return entry.stars == len(STARS.get(parameter.kind, ""))
    return entry.optional is None or parameter.default is not None
