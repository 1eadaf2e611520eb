"""Catalogues, bilingual docstrings and guides, each drawn whole."""

import pytest

from html_samples import TABLES, report_of
from projects import GUIDE, copy_example, make_guides, write

CATALOGUE = "locales/zh_CN/LC_MESSAGES/api.po"
DECAY = '''
def decay(v, tau, *rest):
    """
    * **中文**

    让电压衰减。

    :param v: 电压。
    :type v: str
    :param int tau: 时间常数。
    :param *rest: 其余的值。
    :return: 新的电压。
    :rtype: int

    ----

    * **English**

    Lets the voltage decay.

    :type v: float
    :param v: The voltage.
    :param int tau: The time constant.
    :param *rest: The other values.
    :return: The new voltage.
    :rtype: float
    """
'''


def entries(location, translations):
    return "".join(f'\n#: {location}\nmsgid "{en}"\nmsgstr "{zh}"\n' for en, zh in translations)


@pytest.mark.parametrize("form", TABLES)
def test_a_catalogue_has_its_table_in_chinese(tab, tmp_path, form):
    table = TABLES[form].format(title="The modes", name="Mode", value="At").replace("\n", "\n    ")
    translations = [("Pads a grid.", "填充网格。"), ("The modes", "各种模式"), ("Mode", "模式")]
    files = {
        "src/tinygrid/__init__.py": f"def pad():\n    r'''Pads a grid.\n\n    {table}'''\n",
        CATALOGUE: entries("of tinygrid.pad:1", translations),
    }
    root = write(copy_example("gettext-catalogues", tmp_path), files)
    tab.open(f"{report_of(root)}#api=tinygrid.pad", ".dl-view")
    assert tab.texts(".dl-en :is(caption, th)") == ["The modes", "Mode", "At"]
    assert tab.texts(".dl-zh :is(caption, th)") == ["各种模式", "模式", "At"]
    assert len(tab.texts(".dl-description-section .dl-row")) == 2


@pytest.mark.parametrize(
    ("name", "old"), [("crop", "移除网格的边框。"), ("flip", "反转各列的顺序。")]
)
def test_an_outdated_or_fuzzy_entry_shows_its_old_chinese(tab, tmp_path, name, old):
    address = report_of(copy_example("gettext-catalogues", tmp_path))
    tab.open(f"{address}#api=tinygrid.{name}", ".dl-view")
    assert tab.texts(".dl-quote pre")[1:] == [old]


def test_a_bilingual_docstring_has_its_types_and_no_raw_field(tab, tmp_path):
    root = write(copy_example("bilingual-docstrings", tmp_path), {"src/tinyspike/decay.py": DECAY})
    address = report_of(root)
    tab.open(f"{address}#api=tinyspike.decay.decay", ".dl-view")
    assert tab.texts(".dl-en :is(.dl-head, .dl-type)") == [
        "v (float)",
        "tau (int)",
        "*rest",
        "float",
    ]
    assert tab.texts(".dl-cell mark") == ["float", "str", "float", "int"]
    tab.open(f"{address}#api=tinyspike.neuron.Neuron.reset", ".dl-view")
    assert tab.texts(".dl-header .dl-tag") == ["No Chinese"]


def test_a_guide_is_drawn_section_by_section_with_its_differing_lines(tab, tmp_path):
    tab.open(report_of(make_guides(tmp_path)), "#digest a")
    assert tab.texts("#tally, #list small, #list b") == [
        "Pages: 1 · Findings: 2",
        "zh/",
        "loading.md",
    ]
    tab.press("j")
    tab.shows(".dl-section > summary", ["Loading", "Options", "Removal"])
    assert tab.texts(".dl-section[open] > summary") == ["Loading", "Removal"]
    assert tab.texts(".dl-differs") == ["lib load --retries 3", "lib load --retries 5"]
    assert tab.texts(".dl-differs mark") == ["3", "5"]
    assert tab.texts(".dl-missing") == ["No Chinese here"] * 3
    tab.click(".dl-section:not([open]) > summary")
    assert tab.texts(".dl-row:has(table) th") == ["Option", "Meaning", "选项", "含义"]
    tab.resize(360)
    assert tab.run("return document.getElementById('main').scrollWidth") <= 360


def test_a_finding_in_the_table_of_a_guide_marks_its_cell(tab, tmp_path):
    files = {"docs/zh/loading.md": GUIDE["zh"].replace("`timeout`", "`time_limit`")}
    address = report_of(write(make_guides(tmp_path), files))
    tab.open(f"{address}#api=zh/loading.md&severity=error+warning+info", ".dl-view")
    assert tab.texts("td mark") == ["timeout", "time_limit"]


def test_a_guide_in_one_language_says_which_it_lacks(tab, tmp_path):
    files = {"docs/en/new.md": GUIDE["en"], "docs/zh/local.md": GUIDE["zh"]}
    address = report_of(write(make_guides(tmp_path), files))
    for name, lacks, file in [("new", "Chinese", "en/new.md"), ("local", "English", "zh/local.md")]:
        tab.open(f"{address}#api=zh/{name}.md", ".dl-row")
        assert tab.texts(".dl-header .dl-tag") == [f"No {lacks}"]
        assert [it.endswith(f"{file}:1") for it in tab.texts(".dl-columns .dl-file")] == [True]


def test_the_catalogue_of_a_guide_has_its_untranslated_entries_too(tab, tmp_path):
    translations = [
        ("Install it first.", "请先安装。"),
        ("Then run it.", ""),
        ("Stop it.", "停止。"),
    ]
    root = copy_example("gettext-catalogues", tmp_path)
    write(root, {CATALOGUE.replace("api", "start"): entries("../../start.rst:3", translations)})
    tab.open(f"{report_of(root)}#api=LC_MESSAGES/start.po", ".dl-row")
    assert tab.texts(".dl-cell.dl-zh") == ["请先安装。", "No Chinese here", "停止。"]


def test_hostile_text_in_a_guide_stays_text(tab, tmp_path):
    hostile = "\n## <img src=x id=hack> `<b>`\n\n<script>window.hacked = 1</script>\n\n"
    hostile += (
        "[a](javascript:hack) ![b](https://example.invalid/b.png)\n\n```\n<i id=hack> {}\n```\n"
    )
    files = {f"docs/{side}/loading.md": GUIDE[side] + hostile.format(side * 2) for side in GUIDE}
    address = report_of(write(make_guides(tmp_path), files))
    tab.open(f"{address}#api=zh/loading.md", ".dl-row")
    assert "<script>window.hacked = 1</script>" in tab.find(".dl-view").get_attribute("textContent")
    live = "#view :is(script, img, #hack, [href^=javascript])"
    assert tab.run(f"return [document.querySelector('{live}'), window.hacked]") == [None, None]


def test_an_edit_to_both_halves_of_a_docstring_is_shown(tab, tmp_path):
    misnamed = DECAY.replace(":param int tau:", ":param int tua:")
    root = write(copy_example("bilingual-docstrings", tmp_path), {"src/tinyspike/d.py": misnamed})
    tab.open(f"{report_of(root)}#api=tinyspike.d.decay&rule=misnamed-parameter", ".dl-view")
    assert tab.texts(".dl-edit mark") == ["tua", "tau"] * 2
