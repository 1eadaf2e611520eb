"""Entries that the signature says nothing of, so that only the other language can check them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from doclint.compare.layers import inputs_of
from doclint.model.doc import PAIRS_AT_ONCE, Entry
from doclint.model.pair import Pair
from doclint.rule import Preset
from doclint_rules.helpers.structure.exemptions import has_several_forms
from doclint_rules.helpers.structure.listing import is_variadic


@lru_cache(PAIRS_AT_ONCE)
def shared_inputs(pair: Pair, preset: Preset) -> tuple[tuple[Entry, Entry], ...]:
    """The English and the Chinese entry of each input that both list. Rules ask in turn."""
    en = inputs_of(pair.en, preset)
    zh = en and inputs_of(pair.zh, preset)
    return tuple(_namesakes(list(en.entries), list(zh.entries))) if en and zh else ()


def beyond_signature(pair: Pair, preset: Preset) -> Iterator[tuple[Entry, Entry]]:
    """The shared inputs, and the keywords of `**kwargs` or of a signature that is not known."""
    yield from shared_inputs(pair, preset)
    parameters = pair.signature.parameters if pair.signature else ()
    is_open = pair.signature is None or any(map(is_variadic, parameters))
    if is_open and not has_several_forms(pair):
        named = {parameter.name for parameter in parameters}
        english = [entry for entry in pair.en.parameters() if entry.name not in named]
        yield from _namesakes(english, pair.zh.parameters())


def _namesakes(english: list[Entry], chinese: list[Entry]) -> Iterator[tuple[Entry, Entry]]:
    by_name = {entry.name: entry for entry in reversed(chinese)}
    return ((en, by_name.pop(en.name)) for en in english if en.name in by_name)
