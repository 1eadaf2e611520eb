from hypothesis import given, settings
from hypothesis import strategies as st

from doclint.compare.facts.choices import named_values, numbered_names
from doclint.compare.facts.dtypes import DtypeReader
from doclint.compare.facts.names import code_words, identifiers, versions
from doclint.compare.facts.negation import negations
from doclint.compare.facts.numbers import numbers
from doclint.compare.facts.opposites import Opposites
from doclint.compare.facts.ranges import bounds, has_bound, has_interval, intervals
from doclint.compare.facts.ranks import ranks_and_names
from doclint.compare.facts.sameness import same_aspects
from doclint.compare.facts.shapes import has_shape, shapes
from doclint.compare.facts.tex import equations
from doclint.config.presets import load_preset
from doclint.languages.characters import ascii_forms

PRESET = load_preset("generic")
DTYPES = DtypeReader(PRESET)
EXTRACTORS = [
    *(DTYPES.stated, DTYPES.by_device, Opposites(PRESET).find, same_aspects, shapes),
    *(ranks_and_names, intervals, bounds, numbers, versions, identifiers, code_words),
    *(named_values, numbered_names, negations),
]
PIECES = [
    *"[]()（），,'`-.。 01９²İ{}^_\\",
    *("shape ", "range ", "same ", "float32", "/64", " on CPU", "-D", "维", "三个", "大于", "不"),
    *("not ", "...", "'a'", "分别为", "version ", "a_b", "max_len", "inf", "e9", ":math:`", "max"),
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=24).map("".join)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(TEXTS)
def test_every_fact_has_a_place_in_its_text(prose, markup):
    text = prose(markup)
    for extract in EXTRACTORS:
        for mention in extract(text):
            assert 0 <= mention.start < mention.end <= len(text.text)
            assert 1 <= text.span(mention.start, mention.end).column <= len(markup)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(TEXTS)
def test_a_text_bears_out_its_own_facts(prose, markup):
    text = prose(markup)
    for extract, accepts in (shapes, has_shape), (intervals, has_interval), (bounds, has_bound):
        assert all(accepts(text)(mention.value) for mention in extract(text))


@settings(derandomize=True, deadline=None)
@given(TEXTS)
def test_spaces_round_a_formula_change_nothing(tex):
    assert [e.skeleton for e in equations(tex)] == [e.skeleton for e in equations(f" {tex} ")]


@settings(derandomize=True)
@given(st.text())
def test_normalising_keeps_offsets(text):
    assert len(ascii_forms(text).lower()) == len(text)
