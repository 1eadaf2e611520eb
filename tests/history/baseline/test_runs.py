import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from doclint.commands.main import main
from doclint.history.baseline import Baseline, apply_baseline
from doclint.history.snapshot import Snapshot
from doclint.testing import check_files
from projects import function, make_project, page, write

NAMES = ("f", "g", "h", "k")
KNOWN = Path("known.json")


@pytest.fixture
def root(tmp_path, monkeypatch):
    """Four functions with a fault on each side, all in the baseline."""
    root = make_project(tmp_path / "project", names=NAMES, faulty=NAMES)
    monkeypatch.chdir(root)
    assert update() == 0
    return root


@pytest.fixture
def check(capsys):
    def check(*arguments):
        capsys.readouterr()
        code = main(["check", "--baseline", str(KNOWN), "--format", "json", *arguments])
        report = json.loads(capsys.readouterr().out)
        new = [(finding["api"], finding["kind"]) for finding in report["findings"]]
        return code, new, sorted({entry["api"] for entry in report["mended"]})

    return check


def update(*arguments):
    return main(["check", "--baseline", str(KNOWN), "--update-baseline", *arguments])


def entries():
    return set(Baseline.load(KNOWN).counts)


def test_it_survives_moved_lines_files_and_checkouts(root, check, monkeypatch):
    write(root, {"docs/lib/f_cn.rst": "\n\n" + page("f", faulty=True).replace("\n\n", "\n\n\n")})
    (root / "src/lib/_g.py").rename(root / "src/lib/_moved.py")
    init = root / "src/lib/__init__.py"
    init.write_text(init.read_text().replace("_g", "_moved"))
    monkeypatch.chdir(shutil.copytree(root, root.with_name("elsewhere")))
    assert check() == (0, [], [])


def test_an_old_fault_does_not_hide_a_new_one_at_the_same_place(root, check):
    write(root, {"docs/lib/f_cn.rst": page("f", faulty=True).replace("为 1", "为 7")})
    assert check()[:2] == (1, [("lib.f", "default")])


def test_an_entry_accounts_for_just_its_count():
    report = check_files(
        {"lib/__init__.py": function("f", faulty=True)},
        {"lib/f_cn.rst": page("f")},
        select=["missing-optional"],
    )
    twice = replace(report, findings=report.findings * 2)
    compared = apply_baseline(twice, Baseline(Snapshot.of(report.findings).faults))
    assert (len(compared.findings), len(compared.known), compared.mended) == (1, 1, ())


def test_mended_entries_are_reported_and_then_dropped(root, check):
    before = entries()
    write(root, {"docs/lib/f_cn.rst": page("f")})
    assert check() == (0, [], ["lib.f"])
    update("docs/lib/f_cn.rst")
    assert [(fault.api, fault.side) for fault in before - entries()] == [("lib.f", "zh")]
    assert check() == (0, [], [])


def test_the_entries_of_a_removed_page_are_dropped_but_not_called_mended(root, check):
    (root / "docs/lib/f_cn.rst").unlink()
    assert check()[2] == []
    update()
    assert not [it for it in entries() if it.api == "lib.f" and it.rule != "missing-page"]


@pytest.mark.parametrize(
    "part",
    [["docs/lib/g_cn.rst"], ["src/lib/_g.py"], ["--api", "lib.g"], ["--select", "optional"]],
    ids=" ".join,
)
def test_a_partial_run_keeps_what_it_did_not_look_at(root, check, part):
    before = entries()
    write(root, {"docs/lib/f_cn.rst": page("f")})
    assert check(*part) == (0, [], [])
    update(*part)
    assert entries() == before


def test_a_run_on_part_of_the_docs_keeps_the_rest(root):
    before = entries()
    write(root, {"few/lib/f_cn.rst": page("f", faulty=True)})
    update("--docs", "few")
    assert entries() >= before


def test_a_run_on_one_modules_folder_keeps_the_rest_without_a_configuration(root):
    (root / "doclint.toml").unlink()
    for name in NAMES:
        inner = page(name).replace("lib.", "lib.inner.").replace("lib_", "lib_inner_")
        write(root, {f"docs/lib/inner/{name}_cn.rst": inner})
    write(root, {"src/lib/inner.py": "".join(map(function, NAMES))})
    before = entries()
    assert update("--source=src", "--docs=docs/lib/inner", "--preset=paddle") == 0
    assert entries() >= before


def test_a_partial_run_keeps_the_entries_of_an_apis_other_page(root):
    write(root, {"docs/lib/again/f_cn.rst": page("f")})
    update()
    before = entries()
    update("docs/lib/again/f_cn.rst")
    assert entries() == before


@pytest.mark.parametrize("file", ["docs/lib/f_cn.rst", "src/lib/_f.py"])
def test_an_unreadable_file_mends_nothing(root, check, file):
    before, content = entries(), (root / file).read_bytes()
    write(root, {file: b"\0"})
    code, new, mended = check()
    assert (code, ("", "input") in new, mended) == (1, True, [])
    update()
    assert entries() > before
    write(root, {file: content})
    update()
    assert entries() == before


def test_a_failed_run_leaves_the_baseline(root):
    before = KNOWN.read_bytes()
    (root / "empty").mkdir()
    assert update("--docs", "empty") == 2
    assert KNOWN.read_bytes() == before


@pytest.mark.parametrize("text", ["{", '{"version": 9, "entries": []}'])
def test_a_broken_baseline_is_never_overwritten(root, text):
    KNOWN.write_text(text)
    assert update() == 2
    assert KNOWN.read_text() == text
