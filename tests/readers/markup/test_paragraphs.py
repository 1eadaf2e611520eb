import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doclint.model.text import Text
from doclint.readers.markup.blocks import paragraph


def sentences(source):
    return paragraph(Text.at(source, "zh", "f.rst")).sentences


def plain(source):
    return [sentence.plain.value for sentence in sentences(source)]


@pytest.mark.parametrize(
    "parts",
    [
        ["Adds them.", "Default is 0.5.", "see np.add for more."],
        ["Any sequence, e.g. a list, i.e. not a set.", "Or None."],
        ["Lists, tuples, etc. are fine.", "So are sets, etc.", "Dicts are not."],
        ["It is padded (see below. It is cheap) first.", "Then cut."],
        ["In [0, 1).", "Default: 0."],
        ["Shape [a, b, ... , z] or 1, 2, ... and so on."],
        ["Proposed by A. Turing et al. in 1950.", "The size is N.", "It grows."],
        ["输入。", "默认值为 0.5。", "是否为空？", "是！"],
        ['Given "几点了？" and a clock, it answers.', 'It says "Late."', "Then it stops."],
        ["输入“好吗？”时报错。", "其余照旧。"],
        ["形状（见下文。很简单）不变。", "其余照旧"],
    ],
)
def test_sentence_ends(parts):
    assert plain(" ".join(parts)) == parts


def test_a_missing_space_after_a_full_stop():
    assert plain("Its shape.The rest.") == ["Its shape.", "The rest."]
    assert plain("输入.默认为空") == ["输入.", "默认为空"]


def test_no_sentence_ends_inside_code_or_a_formula():
    assert plain("Use ``a. B`` or :math:`n! K`. Done.") == ["Use a. B or n! K.", "Done."]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("第一行\n    第二行", "第一行第二行"),
        ("one\n\ttwo \\\n  three", "one two three"),
        ("a\u00a0b\u3000c  d\u200be", "a b c de"),
        (
            "a*b*c and [*, M] or [*, N] and 2**3 or 2**4",
            "a*b*c and [*, M] or [*, N] and 2**3 or 2**4",
        ),
        (r"[N, \*] and ``\*``", r"[N, *] and \*"),
        ("costs $5 or $6", "costs $5 or $6"),
        ("an unclosed ``x", "an unclosed ``x"),
    ],
)
def test_plain_text(source, expected):
    assert plain(source) == [expected]


@pytest.mark.parametrize(
    ("markup", "kind", "shown", "target"),
    [
        ("``x``", "literal", "x", ""),
        ("`x`", "literal", "x", ""),
        (":code:`x`", "literal", "x", ""),
        (r":math:`\alpha_1`", "math", r"\alpha_1", ""),
        ("$a_1$", "math", "a_1", ""),
        ("**很**", "strong", "很", ""),
        ("*very*", "emphasis", "very", ""),
        (":ref:`指南 <guide>`", "reference", "指南", "guide"),
        (":py:class:`~.core.Grid`", "reference", "Grid", ".core.Grid"),
        ("`论文 <https://example.org/a>`_", "link", "论文", "https://example.org/a"),
        ("https://example.org/a.b", "link", "https://example.org/a.b", "https://example.org/a.b"),
    ],
)
def test_markup_may_touch_chinese(markup, kind, shown, target):
    (sentence,) = sentences(f"参见{markup}一节。")
    (inline,) = sentence.inlines
    assert sentence.plain.value == f"参见{shown}一节。"
    assert (inline.kind, inline.target) == (kind, target)
    assert sentence.plain.value[inline.start : inline.end] == shown


def test_a_span_takes_in_the_markup_at_its_ends():
    _, second = sentences("First.\n  ``x`` is **big**")
    assert (second.span.start, second.span.end) == ((2, 3), (2, 19))


PIECES = [*"`*\\ \n\t.。(）$:_<>a中", "``", "**", ":math:", ":ref:", "e.g.", " The ", "\u200b"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_every_character_keeps_its_place(source):
    lines = source.split("\n")
    found = sentences(source)
    for sentence in found:
        assert "\n" not in sentence.plain.value
        assert all(0 <= i.start < i.end <= len(sentence.plain) for i in sentence.inlines)
        for offset, character in enumerate(sentence.plain.value):
            line, column = sentence.plain.position(offset)
            assert character == " " or lines[line - 1][column - 1] == character
    if "<" not in source:
        assert sum(s.plain.value.count("中") for s in found) == source.count("中")
