from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doclint.reports.html.formulas import MAX_FORMULA_LENGTH, formula


def test_a_fraction_is_drawn():
    fraction = fromstring(formula(r"\frac{\alpha}{2} < 1")).find(".//mfrac")
    assert ["".join(part.itertext()) for part in fraction] == ["α", "2"]


def test_aligned_lines_become_a_table():
    table = fromstring(formula(r"a &= b \\ c &= d", display=True)).find(".//mtable")
    assert [["".join(cell.itertext()) for cell in row] for row in table] == [
        ["a", "=b"],
        ["c", "=d"],
    ]


def test_a_blank_line_starts_another_formula():
    assert formula("a = 1\n\nb = 2", display=True).count("<math") == 2


@pytest.mark.parametrize(
    "tex", ["x^", r"\def\a{\a\a}\a", "x" * (MAX_FORMULA_LENGTH + 1), "{" * 1500 + "<b>"]
)
def test_what_cannot_be_drawn_is_shown_as_tex(tex):
    shown = fromstring(formula(tex))
    assert (shown.tag, shown.text) == ("code", tex)


def test_text_in_a_formula_stays_text():
    drawn = fromstring(formula(r"\text{<script>&lt;</script>}"))
    assert drawn.find(".//mtext").text == "<script>&lt;</script>"


_PIECES = [
    *(r"\href{javascript:x}", r"\style{color:red}", r"\text", r"\hspace", r"\color", r"\class"),
    *(
        "{",
        "}",
        "<script>",
        '"',
        "&",
        "&#x0003C;",
        "^",
        "_",
        "x",
        "中",
        r"\\",
        r"\frac",
        "{9999em}",
    ),
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(_PIECES), max_size=10).map("".join))
def test_any_input_gives_only_plain_mathml(tex):
    for element in fromstring(formula(tex)).iter():
        assert element.tag == "code" or element.tag.startswith("m")
        assert not {"href", "style"} & set(element.attrib)
        assert "9999" not in element.get("width", "")
