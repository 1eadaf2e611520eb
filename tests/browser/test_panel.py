import pytest

from html_samples import LOWEST_CONTRAST, TABLES, sphinx_build, sphinx_project
from projects import page, write

ARE_LIGHT = """return ["body", ".dl-panel"].map((selector) => getComputedStyle(
    document.querySelector(selector)).color.match(/[\\d.]+/)[0] < 128)"""


def test_the_index_of_a_build_leads_to_a_working_panel(tab, tmp_path):
    assert sphinx_build(sphinx_project(tmp_path, "doclint_preview = True")).returncode == 0
    tab.open((tmp_path / "out/doclint-index.html").as_uri(), ".dl-index")
    assert tab.texts(".dl-index a") == ["lib.f", "lib.g"]
    tab.find(".dl-index a").click()
    tab.find("details.dl-panel[open]")
    tab.point_at(".dl-description-section .dl-zh")
    assert tab.texts(".dl-lit .dl-cell") == ["Returns the input.", "返回输入。"]
    tab.find(".dl-language").click()
    assert tab.texts(".dl-columns b") == ["英文", "中文"]
    tab.find(".dl-panel > summary").click()
    assert tab.texts(".dl-view") == []
    assert all(url.startswith("file:") for url in tab.requests())


@pytest.fixture(scope="module", params=["furo", "alabaster"])
def themed_page(request, tmp_path_factory):
    root = tmp_path_factory.mktemp("themed")
    conf = f'doclint_preview = True\nhtml_theme = "{request.param}"\n'
    conf += 'html_static_path = ["static"]\nmathjax_path = "offline.js"'
    write(sphinx_project(root, conf, faulty="f"), {"docs/static/offline.js": ""})
    table = TABLES["list"].format(name="名称", value="值", title="标题")
    write(root, {"docs/lib/f_cn.rst": f"{page('f', faulty=True)}\n{table}"})
    assert sphinx_build(root).returncode == 0
    return (root / "out/lib/f_cn.html").as_uri()


def test_a_panel_is_readable_on_a_dark_system_in_every_mode_of_the_theme(dark_tab, themed_page):
    dark_tab.open(themed_page, ".dl-view table")
    for _ in range(3 if dark_tab.texts(".theme-toggle") else 1):
        assert dark_tab.run(LOWEST_CONTRAST, ".dl-panel")[0] >= 4.5
        page_is_light, panel_is_light = dark_tab.run(ARE_LIGHT)
        assert panel_is_light == page_is_light
        dark_tab.run("document.querySelector('.theme-toggle')?.click()")


def test_a_panel_draws_tables(tab, themed_page):
    tab.open(themed_page, ".dl-view table")
    assert tab.texts(".dl-view :is(caption, th)") == ["标题", "名称", "值"]
