"""The `[blocks]` table of a preset, and a pair laid out by it."""

from dataclasses import dataclass
from functools import lru_cache

from doclint.compare.facts.places import PairByPlace
from doclint.model.doc import PAIRS_AT_ONCE, Doc, SectionKind
from doclint.model.pair import Pair
from doclint.model.text import SIDES, Side, other_side
from doclint.rule import Preset
from doclint_rules.helpers.structure.conventions import has_placeholder, refers_elsewhere

_LONGEST_REFERRAL = 6
"""A text of more sentences describes its API, even if it also points to another."""


@dataclass(frozen=True)
class _BlocksTable:
    english_omits: tuple[SectionKind, ...]
    chinese_omits: tuple[SectionKind, ...]


def omitted(preset: Preset, side: Side) -> tuple[SectionKind, ...]:
    """The kinds of section that a language leaves out by convention."""
    table = preset.table("blocks", _BlocksTable)
    return table.english_omits if side == "en" else table.chinese_omits


@lru_cache(PAIRS_AT_ONCE)
def laid_out(pair: Pair, preset: Preset) -> PairByPlace:
    """Rules take turns on one pair, so they share its layout and all that is read from it."""
    docs = {"en": pair.en, "zh": pair.zh}
    optional = [
        kind
        for side in SIDES
        for kind in omitted(preset, side)
        if docs[other_side(side)].section(kind)
    ]
    abridged = [side for side in SIDES if _only_refers(docs[side], docs[other_side(side)], preset)]
    return PairByPlace(pair, optional, abridged, unwritten(pair, preset))


def unwritten(pair: Pair, preset: Preset) -> set[str]:
    """The parameters for which a side has only the placeholder that `doclint fix` puts in."""
    return {
        entry.name
        for doc in (pair.en, pair.zh)
        for entry in doc.parameters()
        if has_placeholder(entry, preset)
    }


def _only_refers(doc: Doc, other: Doc, preset: Preset) -> bool:
    """Whether `doc` points to another API where `other` documents this one in full."""
    if doc.parameters() or doc.section("examples"):
        return False
    shows_examples = other.section("examples") and "examples" not in omitted(preset, doc.side)
    if not (other.parameters() or shows_examples) or not refers_elsewhere(doc, preset):
        return False
    return sum(len(passage.sentences()) for passage in doc.passages()) <= _LONGEST_REFERRAL
