import shutil

import pytest

from html_samples import HOSTILE_PAGE, eventually, hostile_project, previewing
from projects import GUIDE, copy_example, function, make_guides, make_project, page, write

PAGE, SOURCE = "docs/lib/f_cn.rst", "src/lib/_f.py"
UNQUOTED = function("f").replace('    """\n', '    ""\n')
DAMAGED = page("f").encode().replace("返回".encode(), b"\xff" + "返回".encode())


def says(tab, selector, *parts):
    def seen():
        return " ".join(tab.texts(selector))

    eventually(lambda: all(part in seen() for part in parts), seen)
    return seen()


def test_formulas_are_drawn_offline_and_a_save_reloads(tab, tmp_path):
    written = page("f", faulty=True).replace("返回输入。", "返回 :math:`x^2` 。")
    with previewing(write(make_project(tmp_path), {PAGE: written}), "lib.f") as address:
        tab.open(address, "section > p > math")
        assert "wrong-default" in tab.texts(".dl-rule")
        write(tmp_path, {PAGE: page("f")})
        tab.shows(".dl-tally", ["No new findings"])
        assert all(url.startswith(address) for url in tab.requests())
    says(tab, "#doclint-status", "out of date: the preview has stopped")


@pytest.mark.parametrize("names", [["lib.f"], []])
def test_a_broken_file_shows_with_its_line_and_cause_until_it_is_mended(tab, tmp_path, names):
    with previewing(make_project(tmp_path), *names) as address:
        tab.open(f"{address}lib/f_cn.html", ".dl-view")
        write(tmp_path, {SOURCE: UNQUOTED})
        shown = says(tab, ".dl-panel", "_f.py:3", "unterminated triple-quoted string")
        assert "No new findings" not in shown
        assert "native or generated" not in shown.lower()
        write(tmp_path, {SOURCE: function("f"), PAGE: DAMAGED})
        assert "No new findings" not in says(tab, "body", "f_cn.rst:8", "UTF-8")
        write(tmp_path, {PAGE: page("f")})
        tab.shows(".dl-name, .dl-tally", ["No new findings", "lib.f"])
        assert tab.driver.current_url == f"{address}lib/f_cn.html"


def test_a_preview_starts_on_a_broken_project_and_recovers(tab, tmp_path):
    with previewing(write(make_project(tmp_path, "f"), {SOURCE: UNQUOTED})) as address:
        tab.open(address, "#doclint-status")
        says(tab, "#doclint-status", "src/lib/_f.py:3", "not valid Python")
        write(tmp_path, {SOURCE: function("f")})
        tab.shows(".dl-name, #doclint-status", ["lib.f"])


def test_after_a_failed_rebuild_the_tab_says_that_it_is_out_of_date(tab, tmp_path):
    config = (make_project(tmp_path) / "doclint.toml").read_text()
    with previewing(tmp_path, "lib.f") as address:
        tab.open(address, ".dl-view")
        write(tmp_path, {"doclint.toml": "source = ["})
        says(tab, "#doclint-status", "out of date", "doclint.toml")
        assert "Out of date" in tab.driver.title
        write(tmp_path, {"doclint.toml": config})
        tab.shows("#doclint-status", [])


@pytest.mark.parametrize("names", [["lib.f"], []])
def test_the_tab_follows_a_renamed_page(tab, tmp_path, names):
    with previewing(make_project(tmp_path), *names) as address:
        tab.open(f"{address}lib/f_cn.html", ".dl-view")
        (tmp_path / PAGE).rename(tmp_path / "docs/lib/移动 f_cn.rst")
        says(tab, ".dl-columns", "移动 f_cn.rst")


def test_an_error_of_sphinx_stays_while_it_stands(tab, tmp_path):
    files = {PAGE: f"{page('f')}\n.. <b>nonsense</b>\n\n.. nonsense::\n"}
    with previewing(write(make_project(tmp_path), files)) as address:
        tab.open(f"{address}lib/g_cn.html", ".dl-view")
        tab.open(f"{address}lib/f_cn.html", "#doclint-status")
        write(tmp_path, {SOURCE: function("f", faulty=True)})
        says(tab, ".dl-rule", "missing-optional")
        assert "lib.f (axis)" not in says(tab, "#doclint-status", "lib/f_cn.rst:18", "nonsense")
        write(tmp_path, {PAGE: page("f", faulty=True)})
        says(tab, ".dl-rule", "wrong-default")
        assert tab.texts("#doclint-status") == []


def test_the_panel_starts_open_and_keeps_its_folds_and_language_across_saves(tab, tmp_path):
    def save(words):
        write(tmp_path, {PAGE: page("f").replace("返回输入", words)})
        says(tab, "section > p", words)

    with previewing(make_project(tmp_path), "lib.f") as address:
        tab.open(address, ".dl-panel[open]")
        tab.click(".dl-language")
        tab.click(".dl-parameters-section > summary")
        save("返回该输入")
        assert tab.texts(".dl-columns b") == ["英文", "中文"]
        assert tab.texts(".dl-section[open] > summary") == ["签名", "描述"]
        tab.click(".dl-panel > summary")
        save("返回此输入")
        assert tab.texts(".dl-view") == []


def test_a_method_with_the_property_option_is_on_the_page(tab, tmp_path):
    source = 'class C:\n    """A box."""\n\n'
    source += '    @property\n    def size(self):\n        """Its size."""\n'
    written = "C\n=\n\n.. py:class:: lib.C\n\n    盒子。\n\n"
    written += "    .. py:method:: size\n        :property:\n\n        其大小。\n"
    write(make_project(tmp_path), {"src/lib/__init__.py": source, "docs/lib/C_cn.rst": written})
    with previewing(tmp_path, "lib.C") as address:
        tab.open(address, ".dl-view")
        assert tab.texts("dl.py.property dd") == ["其大小。"]


@pytest.mark.parametrize("example", ["module-pages", "bilingual-docstrings", "gettext-catalogues"])
def test_every_layout_has_a_preview(tab, tmp_path, example):
    with previewing(copy_example(example, tmp_path)) as address:
        tab.open(f"{address}doclint-index.html", ".dl-index a")
        tab.click(".dl-index a")
        tab.find(".dl-view")
        eventually(lambda: tab.texts(".dl-finding") and tab.texts(".dl-cell[lang=zh-CN]"))


def test_hostile_text_stays_text(tab, tmp_path):
    hostile = hostile_project(tmp_path) / HOSTILE_PAGE
    # In the page itself, outside the panel, the server's policy blocks it with a console error.
    written = hostile.read_text("utf-8").partition(".. image::")[0]
    hostile.write_text(f"{written}\n.. nonsense:: <img id=hack>\n", "utf-8")
    with previewing(tmp_path) as address:
        tab.open(address, "#doclint-status")
        shown = tab.find(".dl-view").text
        assert shown.count("<script>window.hacked = 5</script>") >= 2
        assert HOSTILE_PAGE in shown
        live = "body script, #hack, .dl-panel :is(img, [onmouseover], [href^=javascript])"
        assert tab.run(f"return [document.querySelector('{live}'), window.hacked]") == [None, None]
        assert all(url.startswith(address) for url in tab.requests())


@pytest.mark.parametrize("edited", [PAGE, "docs/lib/part.txt"])
def test_a_file_that_is_put_back_with_its_old_time_is_drawn_again(tab, tmp_path, edited):
    files = {
        PAGE: f"{page('f')}\n第一稿。\n\n.. include:: part.txt\n",
        "docs/lib/part.txt": "第一稿。",
    }
    write(make_project(tmp_path), files)
    with previewing(tmp_path, "lib.f") as address:
        tab.open(address, ".dl-view")
        shutil.copy2(tmp_path / edited, tmp_path / "saved")
        write(tmp_path, {edited: files[edited].replace("第一稿", "第二稿")})
        says(tab, "section > p", "第二稿")
        (tmp_path / "saved").replace(tmp_path / edited)
        eventually(lambda: tab.texts("section > p").count("第一稿。") == 2)


@pytest.mark.parametrize(
    ("example", "module", "api"),
    [
        ("bilingual-docstrings", "src/tinyspike/neuron.py", "tinyspike.neuron.Neuron"),
        ("gettext-catalogues", "src/tinygrid/__init__.py", "tinygrid.pad"),
    ],
)
def test_a_broken_module_is_named_in_every_layout(tab, tmp_path, example, module, api):
    root = copy_example(example, tmp_path)
    source = (root / module).read_text("utf-8")
    place = f"{module.rpartition('/')[2]}:{len(source.splitlines()) + 1}"
    with previewing(root, api) as address:
        tab.open(address, ".dl-view")
        write(root, {module: f"{source}def (\n"})
        says(tab, "body", place, "not valid Python")
        log = (root / "preview.log").read_text("utf-8")
        assert place in log
        assert "no API matches" not in log


def test_a_mistyped_name_in_a_directive_is_shown_on_its_page(tab, tmp_path):
    path = "docs/lib/concat_cn.rst"
    with previewing(make_project(tmp_path, ["concat"]), "lib.concat") as address:
        tab.open(address, ".dl-view")
        write(tmp_path, {path: page("concat").replace("lib.concat", "lib.concta")})
        shown = says(tab, "body", "concat_cn.rst:6", "did you mean lib.concat?")
        assert "doclint new" not in shown
    assert "concat_cn.rst:6: WARNING: lib.concta" in (tmp_path / "preview.log").read_text("utf-8")


def test_a_broken_preset_is_watched_until_it_is_mended(tab, tmp_path):
    config = (make_project(tmp_path) / "doclint.toml").read_text()
    with previewing(tmp_path, "lib.f") as address:
        tab.open(address, ".dl-view")
        write(tmp_path, {"own.toml": "x = ", "doclint.toml": config.replace("paddle", "own.toml")})
        says(tab, "#doclint-status", "own.toml")
        write(tmp_path, {"own.toml": 'extends = "paddle"'})
        tab.shows("#doclint-status", [])


@pytest.mark.parametrize("names", [["zh/loading.md"], []])
def test_a_guide_follows_a_save_of_either_twin(tab, tmp_path, names):
    with previewing(make_guides(tmp_path), *names) as address:
        tab.open(address, ".dl-view")
        tab.shows(".dl-rule", ["guide-code-mismatch", "guide-missing-part"])
        write(tmp_path, {"docs/en/loading.md": GUIDE["en"].replace("retries 3", "retries 5")})
        tab.shows(".dl-rule", ["guide-missing-part"])
