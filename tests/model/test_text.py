from hypothesis import given, settings
from hypothesis import strategies as st

from doclint.model.text import Text


def character_at(content, position):
    line, column = position
    return (content.split("\n")[line - 1] + "\n")[column - 1]


@settings(derandomize=True, deadline=None, database=None)
@given(st.text("ab中 \n", max_size=30), st.lists(st.slices(30), min_size=1, max_size=3))
def test_cutting_and_joining_keep_every_place(content, cuts):
    whole = Text.at(content, "zh", "f.rst")
    parts = [whole[cut.start : cut.stop].strip() for cut in cuts]
    joined = Text.join(line for part in parts for line in part.lines())
    for offset, character in enumerate(joined.value):
        assert character_at(content, joined.position(offset)) == character


def test_span_runs_across_lines():
    text = Text.at("one\n  two", "en", "m.py", line=5, column=8)
    assert text.span(1, 8)[2:] == (5, 9, 6, 5)
    assert text.span(4, 4)[2:] == (6, 1, 6, 1)


@settings(derandomize=True, deadline=None, database=None)
@given(st.text("a \n", max_size=12), st.integers(0, 12), st.integers(0, 12))
def test_stripped_is_a_slice_that_is_stripped(content, start, length):
    whole, start = Text.at(content, "zh", "f.rst"), min(start, len(content))
    one, two = whole.stripped(start, start + length), whole[start : start + length].strip()
    assert one.value == two.value
    assert not one.value or one.span() == two.span()
