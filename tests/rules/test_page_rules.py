"""Labels, links, house style, language and coverage, beyond the rules' own examples."""

import pytest

from doclint.testing import check_files

LIBRARY = '''
def floor(x):
    """{}

    Examples:
        .. code-block:: python

            floor(ceil(1.5))
    """

def ceil(x):
    """Rounds up."""

round_down = floor
'''


def findings(page, *rules, english="Rounds down.", path="lib/floor_cn.rst", preset="paddle"):
    if "py:" not in page:
        page = f".. py:function:: lib.floor(x)\n\n{page}"
    source = {"lib/__init__.py": LIBRARY.format(english)}
    return check_files(source, {path: page}, select=rules, preset=preset).findings


def top(label, title, name):
    return (
        f".. _cn_api_lib_{label}:\n\n{title}\n-----\n\n.. py:function:: lib.{name}(x)\n\n取整。\n\n"
    )


def test_a_page_copied_from_its_neighbour_is_one_finding():
    page = top("floor", "floor", "ceil") + "COPY-FROM: lib.floor"
    (found,) = findings(page, "wrong-label", "wrong-title", "foreign-copy-from")
    assert (found.rule, found.kind, found.where) == ("wrong-title", "link", "page")


def test_a_label_may_follow_another_name_of_the_api():
    assert not findings(top("floor", "floor", "round_down"), "wrong-label", "wrong-title")


def test_a_wrong_label_is_mended():
    (found,) = findings(top("old_floor", "floor", "floor"), "wrong-label")
    assert [edit.text for edit in found.fix.edits] == ["cn_api_lib_floor"]
    assert not findings(top("old_floor", "floor", "floor"), "wrong-label", preset="generic")


@pytest.mark.parametrize(
    ("target", "said"),
    [
        ("lib.flor", "did you mean `lib.floor`?"),
        ("lib.ceil", "no example to copy"),
        ("lib.floor:2", "is named `2`"),
    ],
)
def test_copy_from_names_the_cause(target, said):
    (found,) = findings(f"COPY-FROM: {target}", "broken-copy-from")
    assert said in found.message + found.advice


@pytest.mark.parametrize("target", ["lib.floor:1", "lib.round_down"])
def test_copy_from_by_number_or_alias(target):
    assert not findings(f"COPY-FROM: {target}", "broken-copy-from", "foreign-copy-from")


def test_a_shared_example_that_shows_the_api_is_fine():
    assert not findings(".. py:function:: lib.ceil(x)\n\nCOPY-FROM: lib.floor", "foreign-copy-from")


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("https://arxiv.org/abs/2101.00001v2", "http://arxiv.org/pdf/2101.00001.pdf"),
        ("https://en.wikipedia.org/wiki/Rounding", "https://zh.wikipedia.org/wiki/%E5%8F%96"),
        ("https://example.org/a_en.html#one", "https://www.example.org/a_cn.html#yi"),
        (":ref:`api_lib_math_ceil`", ":ref:`cn_api_lib_ceil`"),
        (":ref:`guide_rounding_en`", ":ref:`cn_guide_rounding`"),
        (":ref:`api_lib_ceil`", ":ref:`cn_api_lib_ceil__upper`"),
        ("https://en.wikipedia.org/wiki/Rounding", "https://example.org/quzheng"),
        (":func:`~.ceil`", ":func:`lib.ceil`"),
        (":func:`lib.\n    ceil`", ":func:`lib.round_down`"),
        ("https://example.org/stable/ceil.html?highlight=up", "https://example.org/1.10/ceil.html"),
        ("https://example.org/lib.html#lib.ceil", "https://example.org/lib/ceil.html#lib.ceil"),
        ("https://example.org/s12345-678-90123-4.pdf", "https://example.org/s12345-678-90123-4"),
        (":ref:`api_lib_ceil`", ":ref:`cn_api_lib_round_down`"),
    ],
)
def test_links_that_do_not_differ(english, chinese):
    assert not findings(f"参见 {chinese} 。", "different-link", english=f"See {english} .")


def test_a_quotation_in_chinese_that_ends_a_sentence_is_no_wrong_language():
    english = 'If it is asked "今天的天气怎么样呢？" it rounds down.'
    assert not findings("向下取整。", "wrong-language", english=english)


def test_the_last_sentence_of_a_quotation_is_no_wrong_language():
    chinese = '提示词："It is a tool for numbers. It is made to round them down."'
    assert not findings(chinese, "wrong-language")


def test_a_phrase_at_the_end_of_a_line_is_marked_without_the_line_end():
    (found,) = findings("向下取整。", "house-style", english="Rounds. This function\n    cuts.")
    assert found.locations[0].end_column - found.locations[0].column == len("This function")


def test_the_reference_that_leads_nowhere_is_blamed():
    english = "See :ref:`api_lib_ceil` ."
    (found,) = findings("参见 :ref:`cn_api_lib_ciel` 。", "different-link", english=english)
    assert found.side == found.locations[0].side == "zh"


@pytest.mark.parametrize(
    ("english", "chinese", "edits"),
    [
        ("This function rounds down.", "取整。", ["R"]),
        ("This function is exact.", "取整。", ["It"]),
        ("This function, unlike others, is exact.", "取整。", []),
        ("Rounds down.", "该 OP 用于取整。", [""]),
        ("Rounds down.", "输入为空时该OP会报错。", ["该 API "]),
    ],
)
def test_house_style_edits(english, chinese, edits):
    (found,) = findings(chinese, "house-style", english=english)
    assert [edit.text for edit in (found.fix.edits if found.fix else ())] == edits


@pytest.mark.parametrize(
    "chinese", ["``该 OP`` 是旧称。", "因此 OP 会被融合。", "该 Optimizer 无状态。"]
)
def test_what_is_not_house_style(chinese):
    assert not findings(chinese, "house-style")


def test_marked_text_is_reported_once():
    found = findings(
        "【待翻译】 Rounds the number. It is not changed.", "untranslated", "wrong-language"
    )
    assert [finding.rule for finding in found] == ["untranslated"]


def test_the_members_of_an_unknown_class_are_not_reported_again():
    (found,) = findings(".. py:class:: lib.Flor()\n\n    .. py:method:: run()", "unknown-api")
    assert found.api == "lib.Flor"
    assert "lib.floor" in found.message


def test_an_unreadable_signature_is_one_finding():
    found = findings(".. py:function:: lib.floor((x)", "unreadable-signature", "wrong-signature")
    assert [finding.rule for finding in found] == ["wrong-signature"]


def test_a_missing_directive_is_one_finding():
    source = {"lib/__init__.py": LIBRARY.format("Rounds down.")}
    page = {"lib/floor_cn.rst": "floor\n-----\n\n参数\n::::\n\n- **x** - 输入。"}
    found = check_files(source, page, select=["signature"]).findings
    assert [finding.rule for finding in found] == ["missing-directive"]
