from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doclint.config.settings import Settings
from doclint.reports.html.subjects import subjects_of
from doclint.reports.html.view import ViewRenderer
from doclint.testing import check_files
from projects import function, page


def drawn(markup, select=("wrong-default",)):
    docs = {"lib/f_cn.rst": page("f").replace("返回输入。", f"返回输入。\n\n{markup}")}
    report = check_files({"lib/__init__.py": function("f")}, docs, select=select, keep_pairs=True)
    html = ViewRenderer(report, Settings()).view(subjects_of(report)[0])
    return fromstring(str(html).replace(" open>", ">"))


def cells(markup):
    """Headings start with `!`; spans follow the text."""
    return [
        [
            "!" * (cell.tag == "th") + "".join([*cell.itertext(), *cell.attrib.values()])
            for cell in row
        ]
        for row in drawn(markup).iter("tr")
    ]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (
            "+---+---+\n| ab    |\n+===+===+\n| c | d |\n+   +---+\n|   | e |\n+---+---+",
            [["!ab2"], ["c2", "d"], ["e"]],
        ),
        ("+----+\n| 甲乙 |\n+----+", [["甲乙"]]),
        ("== ==\na  b\n\nc  d\n== ==", [["a", "b"], ["c", "d"]]),
        (
            ".. list-table::\n  :stub-columns: 1\n\n  * - a\n    - b\n      c\n  *\n    - d\n    -",
            [["!a", "b c"], ["!d", ""]],
        ),
        (
            '.. csv-table::\n  :header: "a, b",\n    c\n\n  "d ""e""", "f\n  g"',
            [["!a, b", "!c"], ['d "e"', "f g"]],
        ),
        (
            ".. csv-table::\n  :delim: ;\n  :header-rows: 1\n\n  a, b; c\n  <i>; d",
            [["!a, b", "!c"], ["<i>", "d"]],
        ),
    ],
)
def test_cells_headings_and_spans(markup, expected):
    assert cells(markup) == expected


def test_a_cell_holds_lists_and_displayed_formulas():
    cell = drawn(".. list-table::\n\n  * - - a\n      - b\n\n      .. math:: x^2").find(".//td")
    assert [span.text for span in cell.iter("span")] == ["•", "•"]
    assert cell.find(".//math").get("display") == "block"


@pytest.mark.parametrize(
    ("markup", "kept"),
    [
        ("+---+---+\n| a  b\n+---+", "| a  b"),
        (".. list-table:: T\n\n  * a\n  * b", ".. list-table:: T\n* a"),
        (".. csv-table::\n  :file: data.csv", ":file: data.csv"),
        (".. csv-table::\n  :delim: many\n  :header: h\n\n  a", ":header: h"),
    ],
)
def test_a_table_that_cannot_be_read_is_shown_as_written(markup, kept):
    view = drawn(markup)
    assert view.find(".//table") is None
    assert kept in "".join(view.find(".//pre").itertext())


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.sampled_from(["", ".. table::\n\n", ".. list-table::\n\n", ".. csv-table::\n\n"]),
    st.lists(st.sampled_from(["+--+", "|", "== ==", "* - ", '"', ",", "<b>", "中", "\n  "])),
)
def test_any_table_stays_text(directive, pieces):
    view = drawn(f"{directive}  {''.join(pieces)}")
    assert all(element.get("class") for element in view.iterfind(".//*[@lang]//b"))
