from html_samples import (
    HOSTILE_PAGE,
    eventually,
    hostile_project,
    previewing,
    sphinx_build,
    sphinx_project,
)
from projects import make_project, page, write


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


def test_a_preview_draws_formulas_offline_and_reloads_on_save(tab, tmp_path):
    written = page("f", faulty=True).replace("返回输入。", "返回 :math:`x^2` 。")
    write(make_project(tmp_path), {"docs/lib/f_cn.rst": written})
    with previewing(tmp_path, "lib.f") as address:
        tab.open(address, "section > p > math")
        assert "wrong-default" in tab.texts(".dl-rule")
        write(tmp_path, {"docs/lib/f_cn.rst": page("f")})
        eventually(lambda: tab.texts(".dl-tally") == ["No new findings"])
        assert all(url.startswith(address) for url in tab.requests())
        tab.driver.get("about:blank")


def test_hostile_text_stays_text_in_a_preview(tab, tmp_path):
    hostile = hostile_project(tmp_path) / HOSTILE_PAGE
    # In the page itself, outside the panel, the server's policy blocks it with a console error.
    hostile.write_text(hostile.read_text("utf-8").partition(".. image::")[0], "utf-8")
    with previewing(tmp_path) as address:
        tab.open(address, ".dl-view")
        shown = tab.find(".dl-view").text
        assert shown.count("<script>window.hacked = 5</script>") >= 2
        assert HOSTILE_PAGE in shown
        live = "body script, .dl-panel :is(img, #hack, [onmouseover], [href^=javascript])"
        assert tab.run(f"return [document.querySelector('{live}'), window.hacked]") == [None, None]
        assert all(url.startswith(address) for url in tab.requests())
        tab.driver.get("about:blank")
