"""Names that the two languages spell nearly alike, such as `Sigmoid` and `Sigmod`."""

from __future__ import annotations

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import islice, product

from doclint.compare.facts.brackets import groups
from doclint.compare.facts.names import identifiers, is_slip, squeezed
from doclint.compare.facts.places import PairByPlace, PlaceTexts
from doclint.compare.facts.prose import Mention, Prose, blanked
from doclint.compare.types.comparison import abbreviates
from doclint.compare.types.vocabulary import TypeNames
from doclint.languages.wordlists import pattern

_NAME = pattern(r"[A-Za-z]\w{3,79}")
_DOT = pattern(r"\.[A-Za-z_]")
_DOTTED = pattern(r"(?<![\w./])[A-Za-z_]\w+(?:\.[A-Za-z_]\w+)+(?![\w/\\])")
_LONGEST_ALIAS = 3
"""A module is often imported under a few of its letters, as `np`."""
_ALIKE = 0.8
_MOST_COMPARED = 20
_MOST_SOUGHT = 1000
"""Each name is sought in the whole of the other text, so this keeps the work linear."""


def misprints(
    layout: PairByPlace, place: PlaceTexts
) -> Iterator[tuple[Mention[str], Mention[str]]]:
    """An English name and a Chinese one that are nearly the same, and each on its side only."""
    chinese = _absent_from(place.en, place.zh.read(_names))
    if not chinese:
        return
    english = _absent_from(place.zh, place.en.read(_code_names))
    slips = [
        (ours, theirs)
        for ours, theirs in product(english, chinese)
        if is_slip(squeezed(ours.value), squeezed(theirs.value), _ALIKE)
    ]
    slips += [
        (ours, theirs)
        for theirs in chinese
        if theirs.value.isalpha()
        for ours in _mistyped(theirs.value.lower(), place)
        if theirs.value.lower() not in layout.page["en"].lower
    ]
    for slip in slips:
        # The symbols of a shape may be renamed freely.
        lists = (m.value.items for side in (place.en, place.zh) for m in side.read(groups))
        names = {squeezed(mention.value) for mention in slip}
        if all(len(items) < 2 or names.isdisjoint(items) for items in lists):
            yield slip


def _mistyped(word: str, place: PlaceTexts) -> Iterator[Mention[str]]:
    """The acronyms, and parts of the place's own name, that `word` is one slip away from."""
    own = place.where.lower().split("_")
    for match in islice(_NAME.finditer(place.en.text), _MOST_SOUGHT):
        name = match[0]
        if abs(len(name) - len(word)) > 1 or (name[1:].islower() and name.lower() not in own):
            continue
        if name.lower() not in place.zh.lower and is_slip(name.lower(), word, _ALIKE):
            yield from (it for it in place.en.read(_names) if it.start == match.start())


def other_dotted_names(
    place: PlaceTexts, types: TypeNames
) -> Iterator[tuple[Mention[str], Mention[str]]]:
    """Dotted names, each on one side only, that differ in just one of their parts."""
    if not (zh := place.zh.read(_dotted_names)):
        return
    english = [m for m in place.en.read(_dotted_names) if not _has_name(place.zh, m.value)]
    chinese = [m for m in zh if not _has_name(place.en, m.value)] if english else []
    for ours, theirs in product(english[:_MOST_COMPARED], chinese[:_MOST_COMPARED]):
        if _differ_in_one_part(
            ours.value.lower().split("."), theirs.value.lower().split("."), types
        ):
            yield ours, theirs


def _dotted_names(prose: Prose) -> list[Mention[str]]:
    if not _DOT.search(prose.text):
        return []
    text = blanked(prose.text, prose.marked("math", "link"))
    return [Mention(match[0], *match.span()) for match in _DOTTED.finditer(text)][:_MOST_SOUGHT]


def _has_name(prose: Prose, name: str) -> bool:
    return any(mention.value.lower() == name.lower() for mention in prose.read(_dotted_names))


def _differ_in_one_part(ours: list[str], theirs: list[str], types: TypeNames) -> bool:
    differing = [(a, b) for a, b in zip(ours, theirs, strict=False) if a != b]
    if len(ours) != len(theirs) or len(differing) != 1:
        return False
    short, long = sorted(differing[0], key=len)
    is_alias = len(short) <= _LONGEST_ALIAS and short[0] == long[0] and abbreviates(short, long)
    if is_alias or types.usual(short) == types.usual(long):
        return False
    # `x.shape` and `input.shape` may be one value under two names.
    is_owner = len(ours) == 2 and ours[0] != theirs[0]
    return not is_owner or SequenceMatcher(None, short, long).ratio() >= _ALIKE


def _names(prose: Prose) -> list[Mention[str]]:
    """Formulas and links have rules of their own."""
    if not _NAME.search(prose.text):
        return []
    text = blanked(prose.text, prose.marked("math", "link", "reference"))
    return [Mention(match[0], *match.span()) for match in _NAME.finditer(text)]


def _code_names(prose: Prose) -> list[Mention[str]]:
    """An English word is a name only if it is in markup or is spelt like code."""
    marked = [
        Mention(match[0], *match.span())
        for start, end in prose.marked("literal")
        for match in _NAME.finditer(prose.text, start, end)
    ]
    return [*marked, *prose.read(identifiers)]


def _absent_from(other: Prose, names: list[Mention[str]]) -> list[Mention[str]]:
    left = [name for name in names[:_MOST_SOUGHT] if name.value not in other.text]
    text = squeezed(f"{other.lower}\n{other.brackets}") if left else ""
    return [name for name in left if squeezed(name.value) not in text][:_MOST_COMPARED]
