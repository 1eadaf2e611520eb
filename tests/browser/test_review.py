"""The report of a pull request, and a review in it."""

import shlex
import subprocess
import sys

import pytest

from doclint.compare.changes.statements import places_of
from doclint.compare.changes.unit_history import Objection, Verdict
from doclint.config.loading import load_settings
from doclint.history.project import Project
from doclint.history.record.file import Record, record_path
from html_samples import eventually, report_of
from projects import (
    check_json,
    commit_all,
    copy_example,
    doclint,
    function,
    make_project,
    page,
    write,
)

LONE = "The gradient is not computed for sparse inputs on the GPU."
COMPARISONS = {"baseline": ("--baseline", "known.json"), "since": ("--since", "HEAD")}


def with_lone_sentence(root, names):
    changed = {n: function(n).replace("the input.", f"the input. {LONE}") for n in names}
    return write(root, {f"src/lib/_{name}.py": text for name, text in changed.items()})


@pytest.fixture(params=COMPARISONS)
def branch(request, tmp_path):
    """`f` and `g` each have two old errors. Gives the options that compare with that state."""
    make_project(tmp_path, "fgh", faulty="fg")
    if request.param == "baseline":
        doclint(tmp_path, "check", *COMPARISONS["baseline"], "--update-baseline")
    commit_all(tmp_path)
    return COMPARISONS[request.param]


def test_it_opens_on_the_new_findings_and_lists_the_mended_ones(tab, tmp_path, branch):
    write(tmp_path, {"docs/lib/h_cn.rst": page("h", faulty=True), "docs/lib/g_cn.rst": page("g")})
    tab.open(report_of(tmp_path, *branch), "#digest a")
    assert tab.texts("#digest :is(h2, a, small)") == [
        *("New findings · 1", "lib.h (axis)", "wrong-default")
    ]
    assert tab.texts("#list :is(b, .dl-new)") == ["h", "New"]
    assert tab.texts("#mended-list :is(a, small)") == ["lib.g (axis)", "wrong-default"]
    assert "default" in tab.texts("#mended-list .row > span + span")[0]
    assert tab.texts("#findings-figure p")[1].endswith("1 mended")
    tab.click("#show-known")
    assert tab.texts("#list :is(b, .dl-new)")[-3:] == ["g", "h", "New"]
    tab.click('#list a[title="lib.g"]')
    tab.shows(".dl-finding .dl-known", ["Known"])


def test_a_clean_branch_opens_on_no_error(tab, tmp_path, branch):
    write(tmp_path, {"docs/lib/f_cn.rst": page("f", faulty=True) + "\n\n"})
    tab.open(report_of(tmp_path, *branch), "#digest .clean")
    assert tab.texts("#digest .clean") == ["✓ No new findings"]
    assert tab.texts(":is(#main, #sidebar) .dl-error") == []
    assert ("baseline" in tab.texts("body")[0]) == ("--baseline" in branch)


def test_a_plain_report_speaks_of_no_comparison(tab, tmp_path):
    tab.open(report_of(make_project(tmp_path, faulty="f")), "#digest a")
    assert not {"baseline", "new", "known", "mended"} & set(tab.texts("body")[0].lower().split())


def test_a_stale_translation_shows_the_changed_words(tab, tmp_path):
    files = {
        "src/lib/_f.py": function("f").replace("Returns the input", "Returns the largest element"),
        "docs/lib/f_cn.rst": page("f").replace("返回输入", "返回最大的元素"),
    }
    commit_all(write(make_project(tmp_path), files))
    write(tmp_path, {"src/lib/_f.py": files["src/lib/_f.py"].replace("largest", "smallest")})
    tab.open(report_of(tmp_path, "--since", "HEAD") + "#rule=stale-translation", "#digest a")
    assert tab.texts("#digest :is(del, ins)") == ["largest", "smallest"]
    tab.click("#digest a")
    tab.shows(".dl-stale mark", ["largest", "smallest"])
    assert "".join(tab.texts(".dl-zh mark:not(.dl-off)")) == "返回最大的元素。"


def test_a_verdict_is_marked_as_a_models(tab, tmp_path):
    settings = load_settings(None, make_project(tmp_path, "f"))
    record = Record.load(record_path(settings))
    place = places_of(Project(settings).check().apis[0])["description"]
    objection = Objection("input", "输入", "zh", "another word", "用词不同")
    record.set_verdict(place, Verdict("<b>small-model", (objection,)))
    record.save()
    tab.open(report_of(tmp_path), "#digest a")
    assert tab.texts(".dl-model") == ["Language model: <b>small-model"]
    tab.click("#digest a")
    tab.shows(".dl-finding .dl-model", ["Language model: <b>small-model"])


def run_copied_command(tab, root):
    tab.click("#copy-command")
    tab.find("#copy-command.dl-copied")
    command = tab.clipboard()
    program = f'doclint() {{ {shlex.quote(sys.executable)} -m doclint "$@"; }}'
    subprocess.run(["sh", "-c", f"{program}; {command}"], cwd=root, check=True)
    return command


def test_ticked_places_give_one_command_and_then_show_as_accepted(tab, tmp_path):
    address = report_of(with_lone_sentence(make_project(tmp_path, "fgh", faulty="h"), "fg"))
    tab.open(f"{address}#api=lib.f", ".dl-view")
    tab.click(".dl-tick")
    tab.press("jx")
    tab.shows("#tick-count", ["Ticked: 2"])
    tab.press("n")
    tab.shows(".dl-name, .dl-tick", ["lib.h"])  # What the code settles cannot be accepted.
    tab.driver.refresh()
    assert run_copied_command(tab, tmp_path) == "doclint accept lib.f:description lib.g:description"
    tab.open(report_of(tmp_path), "#accepted-list a")
    assert tab.texts("#list b, #ticks") == ["h"]
    assert tab.texts("#accepted-list a") == ["lib.f (description)", "lib.g (description)"]
    tab.click("#accepted-list a")
    tab.shows(".dl-accepted", ["✓ Accepted description", "Accepted"])


def test_a_repeated_finding_is_one_group_and_is_accepted_at_once(tab, tmp_path):
    tab.open(report_of(with_lone_sentence(make_project(tmp_path, "fgh"), "fgh")), ".group")
    assert tab.texts("#digest .head b, #digest a") == ["On 3 APIs"]
    tab.press("j")
    tab.shows(".dl-repeats", ["The same on 3 APIs"])
    tab.click(".dl-repeats")
    tab.shows(".group a", [f"lib.{name} (description)" for name in "fgh"])
    tab.click(".group .dl-tick")
    assert run_copied_command(tab, tmp_path).startswith("doclint accept --group ")
    assert check_json(tmp_path)[1]["findings"] == []


@pytest.mark.parametrize("example", ["module-pages", "bilingual-docstrings", "gettext-catalogues"])
def test_every_layout_has_its_findings_beside_both_texts(tab, tmp_path, example):
    root = copy_example(example, tmp_path)
    tab.open(report_of(root), "#digest a")
    for _ in check_json(root)[1]["findings"]:
        before = tab.driver.current_url
        tab.press("j")
        tab.find(".dl-current")
        eventually(lambda before=before: "finding=" in tab.driver.current_url != before)
    assert tab.texts(".dl-columns b") == ["English", "Chinese"]
    assert len(tab.texts(".dl-columns .dl-file")) == 2


def test_a_report_on_a_change_gives_its_scope_and_no_coverage(tab, tmp_path):
    address = report_of(make_project(tmp_path, "fgh", faulty="f"))
    tab.open(address, "#digest a")
    link = tab.find("#digest a").get_attribute("href")
    commit_all(tmp_path)
    report_of(write(tmp_path, {"docs/lib/h_cn.rst": page("h", faulty=True)}), "--since", "HEAD")
    tab.open(address, "#digest a")
    assert tab.texts("#figures :is(h2, strong)")[:2] == ["Checked", "1"]
    assert "Coverage" not in tab.texts("#figures h2")
    assert tab.texts("#findings-figure p")[1] == "In the part checked: 1 new, 0 known, 0 mended"
    tab.open(link, "#notices p")
    assert tab.texts("#notices p") == [
        "lib.f is not in this report, which covers only a part of the project."
    ]


@pytest.mark.parametrize(
    ("files", "options"), [({"src/lib/_f.py": "def ("}, ()), ({}, ("--select", "wrong-label"))]
)
def test_a_finding_that_was_not_looked_for_is_not_called_mended(tab, tmp_path, files, options):
    tab.open(report_of(make_project(tmp_path, faulty="f")), "#digest a")
    link = tab.find("#digest a").get_attribute("href")
    report_of(write(tmp_path, files), *options)
    tab.open(link, "#notices p")
    assert tab.texts("#notices p")[0].endswith("lib.f was not checked in full.")


def test_a_ticked_group_ticks_its_members_and_a_key_copies_the_command(tab, tmp_path):
    def ticks(selector):
        return [box.is_selected() for box in tab.driver.find_elements("css selector", selector)]

    tab.open(report_of(with_lone_sentence(make_project(tmp_path, "fgh"), "fgh")), ".group")
    tab.click(".group b")
    tab.click(".group > .dl-tick")
    assert ticks(".members input") == [True] * 3
    tab.shows("#tick-count", ["Ticked: 3"])
    tab.press("j")
    eventually(lambda: ticks(".dl-current input") == [True])
    tab.press("xa")
    tab.find("#copy-command.dl-copied")
    assert tab.clipboard() == "doclint accept lib.g:description lib.h:description"


def test_with_nothing_ticked_the_key_accepts_the_current_finding(tab, tmp_path):
    tab.open(report_of(with_lone_sentence(make_project(tmp_path), "f")), "#digest a")
    tab.press("ja")
    tab.find("#copy-command.dl-copied")
    assert tab.clipboard() == "doclint accept lib.f:description"


def test_a_one_sided_finding_shows_the_nearest_sentence(tab, tmp_path):
    tab.open(report_of(with_lone_sentence(make_project(tmp_path), "f")) + "#api=lib.f", ".dl-view")
    assert tab.texts(".dl-quote :is(.dl-caption, pre)") == ["Nearest in the Chinese", "返回输入。"]
    assert "= nearest in the Chinese: 返回输入。\n" in doclint(tmp_path, "check").stdout


def test_changes_are_marked_by_whole_words(tab, tmp_path):
    files = {
        "src/lib/_f.py": function("f").replace("Returns the input", "Returns the largest element"),
        "docs/lib/f_cn.rst": page("f").replace("返回输入", "返回最大的元素"),
    }
    commit_all(write(make_project(tmp_path), files))
    changed = files["docs/lib/f_cn.rst"].replace("最大", "最小").replace("**axis**", "**axsi**")
    address = report_of(write(tmp_path, {"docs/lib/f_cn.rst": changed}), "--since", "HEAD")
    tab.open(f"{address}#rule=stale-translation", "#digest a")
    assert tab.texts("#digest :is(del, ins)") == ["最大", "最小"]
    tab.open(f"{address}#api=lib.f", ".dl-view")
    assert tab.texts(".dl-edit mark") == ["最大", "最小", "axsi", "axis"]
