"""What the two columns draw: tables, formulas, gaps and quoted code."""

from textwrap import indent

import pytest

from html_samples import LOWEST_CONTRAST, TABLES, report_of
from projects import function, make_project, page, write

WIDE = r"H_{out} = \frac{H_{in} + 2 * margins[0] - spacing[0] * (window\_size[0] - 1) - 1}{s} + 1"
FORMULAS = {
    "wide": WIDE,
    "narrow": "y = x",
    "aligned": r"\begin{aligned} a &= 1 \\ bbbbbb &= 22222222 \end{aligned}",
    "cases": r"y = \begin{cases} 1 & a \\ 22222222 & bbbbbb \end{cases}",
}


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    blocks = {
        kind: (
            table.format(name="Name", value="To", title="Modes"),
            table.format(name="名称", value="值", title="模式"),
        )
        for kind, table in TABLES.items()
    }
    blocks |= {name: [f".. math::\n\n    {tex}\n"] * 2 for name, tex in FORMULAS.items()}
    blocks["odd"] = ":api_attr: Static\n\n${comment}\n", ""
    blocks["shapes"] = (
        "Shape:\n    - x: :math:`(N, C)`\n    - output: :math:`(N, K)`\n",
        "形状\n::::\n\n    - 输入：:math:`(N, C)`\n    - 输出：:math:`(N, K)`\n",
    )
    root = make_project(tmp_path_factory.mktemp("columns"), [*blocks, "faulty"], ["faulty"])
    for name, (english, chinese) in blocks.items():
        source = function(name).replace("    Args:", f"{indent(english, '    ')}\n    Args:")
        source = source.replace('"""', 'r"""', 1)
        written = page(name).replace("参数\n", f"{chinese}\n参数\n")
        write(root, {f"src/lib/_{name}.py": source, f"docs/lib/{name}_cn.rst": written})
    return report_of(root)


@pytest.fixture
def show(tab, address):
    def open_view(name, width=1280):
        tab.resize(width)
        tab.open(f"{address}#api=lib.{name}", ".dl-view")
        return tab

    return open_view


def scrolled_sideways(tab):
    return tab.run(
        """return [...document.querySelectorAll("html, main, main *")]
            .filter((e) => e.scrollWidth > e.clientWidth + 1 && !e.closest("math"))
            .filter((e) => getComputedStyle(e).overflowX !== "visible")
            .map((e) => e.classList[0])"""
    )


@pytest.mark.parametrize("kind", TABLES)
def test_a_table_is_drawn_in_both_columns(show, kind):
    tab = show(kind)
    assert tab.texts(".dl-row:has(table) caption") == ["Modes", "模式"]
    assert tab.texts("thead th") == ["Name", "To", "名称", "值"]
    assert tab.texts("td code") == ["mean", "mean"]
    assert len(tab.boxes("td math msup")) == 2
    english, chinese = tab.boxes(".dl-view table")
    assert english["right"] < chinese["left"]


def test_wide_formulas_stand_one_above_the_other_and_narrow_ones_side_by_side(show):
    tab = show("wide")
    english, chinese = tab.boxes("math")
    assert english["left"] == chinese["left"]
    assert english["bottom"] <= chinese["top"]
    assert scrolled_sideways(tab) == []
    english, chinese = show("narrow").boxes("math")
    assert english["right"] < chinese["left"]


def test_on_a_phone_wide_formulas_scroll_as_one(show):
    assert scrolled_sideways(show("wide", 360)) == ["dl-row"]


def test_the_rows_of_aligned_and_cases_line_up(show):
    tab = show("aligned")
    short, long = tab.boxes(".dl-en mtd:first-child > :last-child")
    assert short["right"] == pytest.approx(long["right"], abs=2)
    short, long = tab.boxes(".dl-en mtd:last-child > :first-child")
    assert short["left"] == pytest.approx(long["left"], abs=1)
    for column in ("first", "last"):
        short, long = show("cases").boxes(f".dl-en mtd:{column}-child > :first-child")
        assert short["left"] == pytest.approx(long["left"], abs=1)


def test_a_finding_about_a_parameter_quotes_the_code(show):
    tab = show("faulty")
    assert tab.texts(".dl-quote pre") == ["def faulty(x, axis=0):"] * 2
    assert tab.texts(".dl-quote mark") == ["axis=0"] * 2


def test_no_directive_is_invented(show):
    assert show("odd").texts(".dl-other") == [":api_attr: Static", "${comment}"]


def test_a_name_that_the_chinese_has_in_its_sentence_faces_no_gap(show):
    tab = show("shapes")
    assert tab.texts(".dl-gap") == []
    assert [text[:2] for text in tab.texts(".dl-shape-section .dl-head")] == ["x", "ou"]


def test_all_text_is_readable_in_light_and_dark(show):
    tab = show("faulty")
    for _ in range(2):
        contrast, element = tab.run(LOWEST_CONTRAST, "body")
        assert contrast >= 4.5, element
        tab.find("#theme").click()
