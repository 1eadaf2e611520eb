"""A project that stays open gives, after any edits, the report of a fresh run."""

from dataclasses import replace

import pytest

from doclint.config.loading import load_settings
from doclint.config.settings import Scope
from doclint.engine.checker import Checker
from doclint.history.baseline import update_baseline
from doclint.history.project import Project
from projects import function, make_project, page, write

F, G = ("source", "lib/_f.py"), ("source", "lib/_g.py")
INIT, F_PAGE = ("source", "lib/__init__.py"), ("docs", "lib/f_cn.rst")
FOLDERS = {"source": "src", "docs": "docs"}


def opened(root):
    return Project(load_settings(None, root))


@pytest.fixture
def project(tmp_path):
    project = opened(make_project(tmp_path))
    assert project.check().shown().findings == ()
    return project


@pytest.fixture
def checked(project, monkeypatch):
    names = []
    check_pairs = Checker._check_pairs

    def noting(self, batch):
        names.extend(work.unit.name for work in batch)
        return check_pairs(self, batch)

    monkeypatch.setattr(Checker, "_check_pairs", noting)
    return names


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ({F_PAGE: page("f", faulty=True)}, ["lib.f"]),
        ({G: function("g", faulty=True)}, ["lib.g"]),
        ({G: "# Moves every line.\n" + function("g")}, []),
        ({G: "def g(:"}, ["lib.g"]),
        ({G: None}, ["lib.g"]),
        ({F_PAGE: None}, ["lib.f"]),
        ({("docs", "lib/h_cn.rst"): page("h")}, ["lib.h"]),
        ({("source", "lib/more.py"): "__all__ = ['h']\n" + function("h")}, ["lib.more.h"]),
    ],
)
def test_an_edit_checks_again_only_what_it_touches(tmp_path, project, checked, edits, expected):
    project.edit(edits)
    report = project.check()
    assert checked == expected
    for (tree, path), text in edits.items():
        if text is None:
            (tmp_path / FOLDERS[tree] / path).unlink()
        else:
            write(tmp_path / FOLDERS[tree], {path: text})
    assert report == opened(tmp_path).check()


def test_an_edit_to_a_long_page_checks_only_its_own_declaration(tmp_path, project, checked):
    text = "".join(page(name).partition("---\n")[2] for name in "fg" * 5)
    project.edit({F_PAGE: text})
    project.check()
    checked.clear()
    edited = text.replace("默认值为 0", "默认值为 1", 2)
    project.edit({F_PAGE: edited})
    report = project.check()
    assert checked == ["lib.f", "lib.g"]
    assert report == opened(write(tmp_path / "docs", {F_PAGE[1]: edited}).parent).check()


def test_declarations_that_only_move_on_a_long_page_are_not_checked_again(
    tmp_path, project, checked
):
    text = "\n" + "".join(page(name, faulty=True).partition("---\n")[2] for name in "fg" * 5)
    project.edit({F_PAGE: text})
    before = project.check()
    checked.clear()
    project.edit({F_PAGE: f"\n\n{text}"})
    report = project.check()
    assert (checked, report.findings != before.findings) == ([], True)
    assert report == opened(write(tmp_path / "docs", {F_PAGE[1]: f"\n\n{text}"}).parent).check()


@pytest.mark.parametrize("taken", ["__all__ = _h.__all__", ""])
def test_what_a_module_offers_follows_the_module_that_it_takes_names_from(tmp_path, taken):
    files = {
        "src/lib/__init__.py": "from lib._f import f\nfrom lib._g import g\n",
        "src/lib/more/__init__.py": f"from . import _h\nfrom ._h import *\n{taken}\n",
        "src/lib/more/_h.py": "__all__ = ['h']\n" + function("h") + function("k"),
    }
    write(make_project(tmp_path), files)
    project = opened(tmp_path)
    assert "lib.more.k" not in [it.name for it in project.check().apis]
    text = files["src/lib/more/_h.py"].replace("'h'", "'h', 'k'")
    project.edit({("source", "lib/more/_h.py"): text})
    assert "lib.more.k" in [it.name for it in project.check().apis]


def test_finishing_half_typed_code_brings_the_results_back(project, checked):
    before = project.check()
    project.edit({G: function("g") + "def h("})
    assert project.check() != before
    checked.clear()
    project.edit({G: function("g") + "def _h(): ..."})
    assert (project.check(), checked) == (before, [])


def test_edits_leave_the_cache_whole(tmp_path, project, checked):
    settings = replace(project.settings, cache_dir=tmp_path / "cache")
    Project(settings).check()
    editing = Project(settings)
    editing.edit({F_PAGE: page("f", faulty=True)})
    editing.check()
    editing.revert([F_PAGE])
    editing.check()
    checked.clear()
    assert (Project(settings).check(), checked) == (project.check(), [])


def test_an_earlier_report_keeps_its_text(project):
    before = project.check()
    project.edit({F_PAGE: "新的文字\n"})
    assert before.workspace.text(*F_PAGE) == page("f")
    assert project.workspace.text(*F_PAGE) == "新的文字\n"


def test_edited_text_is_not_read_by_its_coding_line(project):
    text = "# coding: gbk\n# 版权\n" + function("f")
    project.edit({F: text})
    assert project.workspace.text(*F) == text


def test_refresh_reads_the_disk_and_keeps_or_reverts_edits(tmp_path, project):
    project.edit({F_PAGE: page("f", faulty=True)})
    write(tmp_path, {"src/lib/_g.py": function("g", faulty=True)})
    project.refresh()
    assert [finding.api for finding in project.check().shown().findings] == ["lib.f", "lib.g"]
    project.revert([F_PAGE])
    assert [finding.api for finding in project.check().shown().findings] == ["lib.g"]


def test_a_file_that_is_not_saved_yet_can_be_named(tmp_path, project):
    location = tmp_path / "docs/lib/h_cn.rst"
    assert project.file_at(location) == ("docs", "lib/h_cn.rst")
    assert project.file_at(tmp_path / "README.rst") is None
    project.edit({project.file_at(location): page("h")})
    assert [api.name for api in project.check(Scope(files=(location,))).apis] == ["lib.h"]


def test_the_configured_baseline_is_applied(tmp_path):
    config = make_project(tmp_path, faulty=["f"]) / "doclint.toml"
    update_baseline(opened(tmp_path).check(), tmp_path / "known.json")
    config.write_text(config.read_text() + 'baseline = "known.json"\n')
    project = opened(tmp_path)
    assert project.check().findings == ()
    assert project.check().known == project.check(baseline=False).findings != ()


def test_look_ups_need_no_check(tmp_path):
    project = opened(make_project(tmp_path))
    assert project.page_paths() == ["lib/f_cn.rst", "lib/g_cn.rst"]
    assert project.definition("lib.f").qualname == "f"
    assert project.definition("lib.h") is None
    assert [entry.name for entry in project.english("lib.g").parameters()] == ["x", "axis"]
    (pair,) = project.pairs_on("lib/f_cn.rst")
    assert (pair.name, len(pair.alignment) > 0) == ("lib.f", True)


def test_pairs_are_kept_also_when_the_results_are_known(tmp_path, project):
    assert [pair.name for pair in project.check(keep_pairs=True).pairs] == ["lib.f", "lib.g"]
    report = project.check(Scope(files=(tmp_path / "src/lib/_g.py",)), keep_pairs=True)
    assert [pair.name for pair in report.pairs] == [project.pair(report.apis[0]).name] == ["lib.g"]
