import re
import shlex
import zlib
from base64 import b64decode
from dataclasses import replace
from xml.etree.ElementTree import fromstring

import pytest

from doclint.config.settings import Settings
from doclint.model.errors import DoclintError
from doclint.model.finding import Words
from doclint.reports.html import render
from doclint.reports.html.subjects import subjects_of
from doclint.reports.html.view import ViewRenderer
from doclint.testing import check_files
from projects import function, page

PLAIN = Settings()
LONE = "The gradient is not computed for sparse inputs on the GPU."


def checked(python, *pages, select=()):
    docs = {f"lib/{'f' * n}_cn.rst": text for n, text in enumerate(pages, 1)}
    return check_files({"lib/__init__.py": python}, docs, select=select, keep_pairs=True)


def view(report, settings=PLAIN, number=0):
    html = ViewRenderer(report, settings).view(subjects_of(report)[number])
    return fromstring(str(html).replace(" open>", ">"))


def having(element, name):
    return [each for each in element.iter() if name in each.get("class", "").split()]


def text(element):
    return "".join(element.itertext()).strip()


def cells(element):
    return [tuple(map(text, row)) for row in having(element, "dl-row")]


def test_parameters_and_sentences_face_each_other():
    rows = cells(view(checked(function("f"), page("f"))))
    assert rows[:4] == [
        ("function lib.f(x, axis=0)", "function lib.f(x, axis=0)"),
        ("Returns the input.", "返回输入。"),
        ("x (Tensor)", "x (Tensor)"),
        ("The input.", "输入。"),
    ]


def test_the_signature_keeps_its_markers():
    report = checked("def f(a, /, b: int = 1, *, c, **d): ...", page("f"))
    assert cells(view(report))[0][0] == "function lib.f(a, /, b: int = 1, *, c, **d)"


def test_a_misspelt_parameter_faces_the_right_one():
    rows = cells(view(checked(function("f"), page("f").replace("**axis**", "**axsi**"))))
    assert ("axis (int, optional)", "axsi (int，可选)") in rows


def test_lists_notes_code_and_formulas_are_rendered():
    blocks = "1. 第一步。\n\n.. note::\n\n    当心。\n\n"
    blocks += ".. math::\n\n    x^2\n\n.. code-block::\n\n    a < b"
    shown = view(checked(function("f"), page("f").replace("返回输入。", blocks)))
    assert text(having(shown, "dl-bullet")[0]) == "1."
    assert text(having(shown, "dl-in-note")[0]).endswith("当心。")
    assert shown.find(".//math//msup") is not None
    assert text(having(shown, "dl-code")[0]) == "a < b"


def test_a_wrong_default_is_marked_on_all_three_sides_with_its_card_beneath():
    shown = view(checked(function("f"), page("f", faulty=True), select=["wrong-default"]))
    marks = [text(mark) for cell in having(shown, "dl-cell") for mark in cell.iter("mark")]
    assert marks == ["axis=0", "0", "1"]
    *_, row, card = having(shown, "dl-parameters-section")[0]
    assert "默认值为 1" in text(row)
    assert [text(mark) for mark in having(card, "dl-edit")[0].iter("mark")] == ["1", "0"]
    english, chinese = map(text, having(card, "dl-comment")[0].iter("pre"))
    assert english.startswith("`lib.f (axis)` · `lib/f_cn.rst:14` · `wrong-default`")
    assert "+    - **axis** (int，可选) - 轴。默认值为 0。" in chinese
    assert english != chinese


def test_a_finding_outside_the_columns_quotes_its_line():
    shown = view(checked(function("f"), page("f").replace("cn_api_lib_f", "cn_api_lib_other")))
    assert text(having(shown, "dl-quote")[0]).endswith(".. _cn_api_lib_other:")


def test_each_side_links_into_its_own_repository():
    settings = Settings(
        source_url="https://example.invalid/src/{path}#L{line}",
        docs_url="https://example.invalid/docs/{path}?line={line}&{other}",
    )
    columns = having(view(checked(function("f"), page("f")), settings), "dl-columns")[0]
    assert [link.get("href") for link in columns.iter("a")] == [
        "https://example.invalid/src/lib/__init__.py#L1",
        "https://example.invalid/docs/lib/f_cn.rst?line=6&{other}",
    ]


@pytest.mark.parametrize("template", ["javascript:go('{path}')", "https://example.invalid/"])
def test_a_bad_url_template_is_refused(template):
    with pytest.raises(DoclintError, match="URL template"):
        render(checked(function("f"), page("f")), Settings(docs_url=template))


def test_an_api_on_two_pages_has_each_finding_with_its_own_page():
    report = checked(function("f"), page("f"), page("f", faulty=True), select=["wrong-default"])
    assert [(s.id, s.pair.page.span.path, len(s.findings)) for s in subjects_of(report)] == [
        ("lib.f", "lib/f_cn.rst", 0),
        ("lib.f~2", "lib/ff_cn.rst", 1),
    ]


def test_an_unreadable_file_comes_first():
    report = checked(function("f"), page("f"), b"\0\0binary")
    assert text(having(view(report), "dl-name")[0]) == "lib/ff_cn.rst"
    assert text(having(view(report), "dl-rule")[0]) == "unreadable-file"


def test_a_link_to_a_finding_outlives_moved_lines():
    ids = [
        [r.id for s in subjects_of(checked(function("f"), written)) for r in s.findings]
        for written in (page("f", faulty=True), page("f", faulty=True).replace("\n\n", "\n\n\n"))
    ]
    assert ids[0] == ids[1] != []


def test_the_same_input_gives_the_same_bytes():
    one, other = (render(checked(function("f"), page("f", faulty=True)), PLAIN) for _ in "12")
    assert one == other


def test_a_name_that_is_not_utf8_can_be_written():
    docs = {"lib/f\udcff_cn.rst": page("f", faulty=True), "lib/\udcfe_cn.rst": b"\0\0"}
    report = check_files({"lib/__init__.py": function("f")}, docs, keep_pairs=True)
    settings = Settings(docs_url="https://example.invalid/{path}")
    packed = re.search(rb'id="contents">(.+?)<', render(report, settings).encode())[1]
    assert b"udcfe" in zlib.decompress(b64decode(packed))


def test_a_failed_run_says_so():
    report = replace(checked(function("f"), page("f")), failures=(Words.alike("<b>nothing</b>"),))
    assert "&lt;b&gt;nothing&lt;/b&gt;" in render(report, PLAIN)


def gaps(element):
    return [text(gap) for gap in having(element, "dl-gap")]


def test_an_attribute_with_a_declaration_of_its_own_is_not_called_missing():
    source = 'class C:\n    """A box.\n\n    Attributes:\n        size (int): Its size.\n    """\n'
    written = ".. py:class:: lib.C\n\n    盒子。\n\n    .. py:attribute:: size\n\n        大小。\n"
    assert not any("No Chinese" in gap for gap in gaps(view(checked(source, written))))


def test_a_formula_that_the_other_language_has_in_a_sentence_is_not_called_missing():
    source = function("f").replace("the input.\n", "the input.\n\n    .. math:: y = x^2\n", 1)
    written = page("f").replace("返回输入。", "返回输入 :math:`y = x^2` 。")
    assert gaps(view(checked(source, written))) == ["Not matched one to one未能逐句对应"]


def test_a_missing_parameter_is_called_missing():
    written = page("f").partition("    - **axis")[0]
    assert "No Chinese here" in gaps(view(checked(function("f"), written)))[0]


def test_an_api_behind_a_broken_file_names_the_file():
    source = {"lib/__init__.py": "from lib._f import f", "lib/_f.py": "def f(x:\n"}
    report = check_files(source, {"lib/f_cn.rst": page("f")}, keep_pairs=True)
    shown = text(view(report, number=1))
    assert "lib/_f.py:1" in shown
    assert "native or generated" not in shown.lower()


@pytest.mark.parametrize(
    ("api", "where", "expected"),
    [
        ("lib.f", "axis", ["lib.f:axis"]),
        ("lib.f", "a b'; $(c) *", ["lib.f:a b'; $(c) *"]),
        ("lib.f", "a\nb", ["lib.f:a%0Ab"]),
        ("-lib.f", "axis", ["%2Dlib.f:axis"]),
    ],
)
def test_a_place_is_one_word_of_the_accept_command(api, where, expected):
    report = checked(function("f").replace("the input.", f"the input. {LONE}"), page("f"))
    finding = replace(report.findings[0], api=api, where=where)
    box = view(replace(report, findings=(finding,))).find(".//input")
    assert shlex.split(box.get("value")) == expected


def test_a_paragraph_that_a_guide_may_have_merged_is_not_called_missing():
    docs = {
        "en/a.md": f"# Use\n\nCall it once.\n\n{LONE} See `sparse_grad`.\n",
        "zh/a.md": "# 使用\n\n调用一次即可。\n",
    }
    report = check_files({"lib/__init__.py": ""}, docs, keep_pairs=True)
    assert [finding.severity for finding in report.findings] == ["info"]
    assert gaps(view(report)) == ["Not matched one to one未能逐句对应"]
