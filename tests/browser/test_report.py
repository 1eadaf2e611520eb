import pytest
from selenium.webdriver.common.keys import Keys

from html_samples import HOSTILE_PAGE, eventually, hostile_project, report_of
from projects import doclint, function, make_project, page, write

RULES = "missing-optional,wrong-default,wrong-label"
LONE = "The gradient is not computed for sparse inputs on the GPU."


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """`old` has two known errors, `fresh` two new ones, and `lone` a wrong label."""
    root = tmp_path_factory.mktemp("report")
    names = ["fresh", "old", "sound", *(f"z{n:03}" for n in range(100))]
    make_project(root, names, faulty=["old"])
    options = ["--select", RULES, "--baseline", "known.json"]
    doclint(root, "check", *options, "--update-baseline")
    make_project(root, [*names, "bare"], faulty=["old", "fresh"])
    (root / "docs/lib/bare_cn.rst").unlink()
    files = {
        "src/lib/sub.py": function("lone").replace("the input.", f"the input. {LONE}"),
        "docs/lib/sub/lone_cn.rst": page("lone").replace("lib.lone", "lib.sub.lone"),
    }
    with (root / "doclint.toml").open("a") as config:
        config.write('severity = {wrong-label = "info"}\n')
    url = "https://example.invalid/{path}#L{line}"
    return report_of(write(root, files), *options, "--source-url", url)


@pytest.fixture
def report(tab, address):
    """With the known findings too."""
    tab.open(f"{address}#new=", "#figures section")
    return tab


def listed(tab):
    return tab.texts("#list .name b")


def wait_for_api(tab, name):
    tab.find(f'.dl-view[data-api="{name}"]')


def current(tab):
    return tab.texts(".dl-name") + tab.texts(".dl-current .dl-rule")


def test_the_overview_has_the_figures(report):
    assert report.texts("#figures strong") == ["99%", "98%", "4"]
    assert report.texts("#findings-figure p")[1] == "2 new, 2 known, 0 mended"
    assert sorted(report.texts("#by-rule .name")) == ["missing-optional", "wrong-default"]


def test_a_bar_filters_and_a_second_click_lifts_the_filter(report):
    report.find('#by-rule [value="wrong-default"]').click()
    assert report.texts("#tally") == ["APIs: 2 · Findings: 2"]
    assert report.find("#rule").get_attribute("value") == "wrong-default"
    report.find('#by-rule [aria-pressed="true"]').click()
    assert report.texts("#tally") == ["APIs: 2 · Findings: 4"]


def test_filters_by_severity_module_and_baseline(report):
    assert listed(report) == ["fresh", "old"]
    report.find('[name="severity"][value="info"]').click()
    assert listed(report) == ["fresh", "old", "lone"]
    report.find("#new").click()
    assert listed(report) == ["fresh", "lone"]
    report.find('#by-module [value="lib.sub"]').click()
    assert listed(report) == ["lone"]
    report.find("#reset").click()
    assert listed(report) == ["fresh"]
    report.choose("show", "no-page")
    assert listed(report) == ["bare"]


def test_filters_apply_inside_the_open_api(report):
    report.find("#list a").click()
    wait_for_api(report, "lib.fresh")
    report.choose("side", "en")
    assert report.texts(".dl-rule") == ["missing-optional"]
    assert "1" not in report.texts(".dl-cell mark:not(.dl-off)")
    report.find("#unhide").click()
    assert report.texts(".dl-rule") == ["missing-optional", "wrong-default"]


def test_search_finds_names_and_messages(report):
    report.press("/", "默认值 OLD")
    eventually(lambda: listed(report) == ["old"])
    report.press(Keys.ESCAPE, "/", "sound")
    eventually(lambda: listed(report) == ["sound"])
    report.press(Keys.ENTER)
    wait_for_api(report, "lib.sound")


def test_only_the_rows_in_sight_are_in_the_document(report):
    report.choose("show", "all")
    assert len(listed(report)) < 50
    report.run("document.getElementById('list').scrollTop = 1e6")
    eventually(lambda: listed(report)[-1] == "z099")
    report.find('#list a[title="lib.z099"]').click()
    wait_for_api(report, "lib.z099")


def test_the_keyboard_walks_through_findings_and_apis(report):
    for keys, expected in [
        ("j", ["lib.fresh", "missing-optional"]),
        ("jj", ["lib.old", "missing-optional"]),
        ("k", ["lib.fresh", "wrong-default"]),
        ("n", ["lib.old"]),
        ("p", ["lib.fresh"]),
        ("o", []),
    ]:
        report.press(keys)
        eventually(lambda expected=expected: current(report) == expected)
    report.press("?")
    assert "Next and previous finding" in report.find("#keys[open]").text


def test_links_lead_to_a_finding_to_the_source_and_back(report):
    report.find("#list a").click()
    link = report.find(".dl-permalink").get_attribute("href")
    source = report.find(".dl-columns a").get_attribute("href")
    assert source == "https://example.invalid/src/lib/_fresh.py#L2"
    report.driver.back()
    eventually(lambda: report.texts("#figures"))
    report.open(link, ".dl-current")
    assert current(report) == ["lib.fresh", "missing-optional"]


def test_a_link_to_an_api_that_is_gone_says_so(tab, address):
    tab.open(f"{address}#api=<b>gone", "#notices .notice")
    assert tab.texts("#notices .notice") == ["This report has no API named <b>gone."]


def test_a_lone_sentence_faces_a_gap_and_pointing_lights_a_counterpart(tab, address):
    tab.open(f"{address}#api=lib.sub.lone", ".dl-view")
    assert tab.texts(".dl-row:has(.dl-missing) .dl-cell") == [LONE, "No Chinese here"]
    tab.point_at(".dl-description-section .dl-en")
    assert tab.texts(".dl-lit .dl-cell") == ["Returns the input.", "返回输入。"]


def test_the_comment_is_copied_in_the_language_of_the_interface(tab, address):
    tab.open(f"{address}#api=lib.fresh&rule=wrong-default", ".dl-view")
    tab.find("#language").click()
    assert tab.texts(".dl-columns b") == ["英文", "中文"]
    tab.find(".dl-finding:not([hidden]) .dl-copy").click()
    tab.find(".dl-copied")
    assert "`lib.fresh (axis)`" in tab.clipboard()
    assert "中文" in tab.clipboard()


def test_the_theme_is_remembered(report, address):
    background = "return getComputedStyle(document.body).backgroundColor"
    before = report.run(background)
    report.find("#theme").click()
    report.open(address, "#figures section")
    assert report.run(background) != before


def test_a_narrow_screen_stacks_the_languages_and_needs_no_sideways_scrolling(report):
    overflow = "return [...document.querySelectorAll('html, main')].map(e => e.scrollWidth)"
    report.resize(360)
    assert max(report.run(overflow)) <= 360
    report.find("#list a").click()
    english, chinese = report.find(".dl-cell.dl-en").rect, report.find(".dl-cell.dl-zh").rect
    assert english["x"] == chinese["x"]
    assert english["y"] < chinese["y"]
    assert max(report.run(overflow)) <= 360


@pytest.mark.parametrize("how", ["click", "tab"])
def test_c_copies_the_comment_of_the_card_that_was_reached(report, how):
    report.press("j")
    report.shows(".dl-current .dl-rule", ["missing-optional"])
    if how == "click":
        report.click(".dl-finding ~ .dl-finding .dl-message")
    else:
        eventually(lambda: report.press(Keys.TAB) or current(report)[1] == "wrong-default")
    report.press("c")
    report.shows(".dl-finding:has(.dl-copied) .dl-rule", ["wrong-default"])
    assert "`wrong-default`" in report.clipboard()


def test_the_keys_go_on_working_after_a_dropdown(report):
    report.choose("show", "all")
    report.press("np")
    report.press("j")
    eventually(lambda: current(report) == ["lib.fresh", "missing-optional"])
    assert report.find("#show").get_attribute("value") == "all"


def test_typing_in_a_dropdown_chooses_an_option_and_fires_no_shortcut(report):
    report.run("document.getElementById('rule').focus()")
    report.press("missing-op")
    eventually(lambda: "rule=missing-optional" in report.driver.current_url)
    assert current(report) == []
    report.press(Keys.ESCAPE, "j")
    eventually(lambda: current(report) == ["lib.fresh", "missing-optional"])


@pytest.mark.parametrize("control", ['#by-rule [value="wrong-default"]', "#new", "#statuses *"])
def test_back_lifts_a_filter_and_stays_in_the_report(report, control):
    before = report.texts("#tally")
    report.click(control)
    assert report.texts("#tally") != before
    report.driver.back()
    report.shows("#tally", before)


def test_the_link_of_a_finding_is_copied(report):
    report.press("j")
    report.click(".dl-current .dl-permalink")
    report.find(".dl-permalink.dl-copied")
    report.open(report.clipboard(), ".dl-current")
    assert current(report) == ["lib.fresh", "missing-optional"]


@pytest.mark.parametrize("width", [1300, 360])
def test_stepping_to_a_finding_keeps_the_name_in_sight(tab, tmp_path, width):
    long = page("f", faulty=True).replace("返回输入。", "返回输入。\n\n" + ".. math:: x\n\n" * 40)
    address = report_of(write(make_project(tmp_path), {"docs/lib/f_cn.rst": long}))
    tab.resize(width, 600)
    tab.open(f"{address}#rule=wrong-default", "#list a")
    tab.press("j")
    tab.shows(".dl-current .dl-where", ["axis" if width > 360 else "lib.f · axis"])
    eventually(lambda: tab.run("return document.getElementById('main').scrollTop") > 300)
    main, header, name, card = tab.boxes("#main, .dl-header, .dl-name, .dl-current")
    assert main["top"] <= name["top"] < header["bottom"] <= card["top"] + 1 < main["bottom"]


def test_the_list_is_one_stop_for_tab_and_the_arrows_move_in_it(report):
    report.choose("show", "all")
    report.run("document.getElementById('to-overview').focus()")
    report.press(Keys.TAB, Keys.DOWN, Keys.DOWN)
    wait_for_api(report, "lib.fresh")
    report.press(Keys.TAB)
    assert report.run("return document.getElementById('main').contains(document.activeElement)")


def test_a_phone_has_buttons_for_the_next_and_previous_finding(report):
    report.resize(360, 640)
    report.find("#list a").click()
    wait_for_api(report, "lib.fresh")
    for button, expected in [
        ("next", ["lib.fresh", "missing-optional"]),
        ("next", ["lib.fresh", "wrong-default"]),
        ("next", ["lib.old", "missing-optional"]),
        ("previous", ["lib.fresh", "wrong-default"]),
    ]:
        assert report.boxes(f"#{button}-finding")[0]["bottom"] <= 640
        report.find(f"#{button}-finding").click()
        eventually(lambda expected=expected: current(report) == expected)


def test_the_filter_for_one_side_keeps_what_both_must_mend(tab, tmp_path):
    files = {"docs/lib/g_cn.rst": page("g").replace("(Tensor)", "(str)")}
    tab.open(report_of(write(make_project(tmp_path, faulty="f"), files)), "#figures section")
    for side, expected in [("zh", ["f", "g"]), ("en", ["f", "g"]), ("both", ["g"])]:
        tab.choose("side", side)
        assert listed(tab) == expected


def test_a_filter_that_only_hidden_severities_match_says_so(report):
    report.choose("rule", "wrong-label")
    assert listed(report) == []
    assert report.texts("#tally button") == ["Matches of a hidden severity: 1. Show them"]
    report.find("#tally button").click()
    assert listed(report) == ["lone"]


def test_a_link_to_a_mended_finding_says_so(tab, tmp_path):
    tab.open(report_of(make_project(tmp_path, faulty="f")), "#digest a")
    link = tab.find("#digest a").get_attribute("href")
    tab.open(link, ".dl-current")
    assert tab.texts("#notices p") == []
    report_of(make_project(tmp_path))
    tab.open(link, ".dl-view")
    assert "it has been mended" in tab.texts("#notices p")[0]


def test_back_and_forward_keep_the_scroll_positions(report):
    offsets = "return ['main', 'list'].map((id) => document.getElementById(id).scrollTop)"
    scroll = (
        "['main', 'list'].forEach((id) => document.getElementById(id).scrollTop = arguments[0])"
    )
    report.resize(1300, 400)
    report.choose("show", "all")
    report.run(scroll, 40)
    report.run("document.querySelector('#list a[title=\"lib.fresh\"]').click()")
    wait_for_api(report, "lib.fresh")
    report.run(scroll, 70)
    report.press("n")
    wait_for_api(report, "lib.old")
    assert report.run(offsets)[0] == 0
    for move, expected in [("back", 70), ("back", 40), ("forward", 70)]:
        getattr(report.driver, move)()
        eventually(lambda expected=expected: report.run(offsets) == [expected, expected])


def test_hostile_text_stays_text_and_nothing_is_requested(tab, tmp_path):
    address = report_of(hostile_project(tmp_path), "--docs-url", "https://example.invalid/{path}")
    tab.open(f"{address}#api=lib.f", ".dl-view")
    shown = tab.find(".dl-view").text
    assert shown.count("<script>window.hacked = 1</script>") >= 2
    assert shown.count("<script>window.hacked = 5</script>") >= 2
    assert HOSTILE_PAGE in shown
    live = "#view :is(script, img, #hack, [onmouseover], [href^=javascript])"
    assert tab.run(f"return [document.querySelector('{live}'), window.hacked]") == [None, None]
    assert {url.partition("#")[0] for url in tab.requests()} == {address}
