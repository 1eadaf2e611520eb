import json

import pytest

from doclint.commands.main import main
from doclint.engine.coverage import Share
from projects import make_project, page, write


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """Three functions of which `h` has no page, and a page about one that does not exist."""
    make_project(tmp_path, names=("f", "g", "h"))
    (tmp_path / "docs/lib/h_cn.rst").unlink()
    monkeypatch.chdir(write(tmp_path, {"docs/lib/gone_cn.rst": page("gone")}))


def test_json(capsys):
    assert main(["coverage", "--format", "json"]) == 0
    figures = {"documented": 2, "total": 3, "percent": 66.6}
    assert json.loads(capsys.readouterr().out) == {
        "version": 1,
        **figures,
        "modules": [{"name": "lib", **figures}],
        "missing": ["lib.h"],
        "no_source": ["lib.gone"],
        "internal": [],
        "partly": [],
        "pieces": {"documented": 0, "total": 0, "percent": 100.0},
    }


def test_text_names_what_is_missing(capsys):
    main(["coverage", "--lang", "zh"])
    lines = capsys.readouterr().out.splitlines()
    assert lines[:2] == ["缺少中文：", "  lib.h"]
    assert lines[-1].split() == ["合计", "2", "3", "66.6%"]


@pytest.mark.parametrize(("least", "code"), [("66.6", 0), ("66.7", 1), ("100%", 1), ("0", 0)])
def test_fail_under(least, code):
    assert main(["coverage", "--fail-under", least]) == code


@pytest.mark.parametrize("least", ["nan", "101", "many"])
def test_fail_under_takes_a_percentage(least):
    with pytest.raises(SystemExit, match="2"):
        main(["coverage", "--fail-under", least])


def test_modules_that_no_package_exports_and_no_page_names_are_internal(tmp_path, capsys):
    code = "__all__ = ['k']\ndef k(): ...\n"
    files = ("lib/helpers.py", "lib/extra/__init__.py", "build_tool/__init__.py")
    write(tmp_path, {f"src/{name}": code for name in files})
    main(["coverage", "--format", "json"])
    result = json.loads(capsys.readouterr().out)
    assert result["missing"] == ["lib.extra.k", "lib.h"]
    assert result["internal"] == ["build_tool.k", "lib.helpers.k"]


def test_every_module_counts_where_the_pages_name_modules(tmp_path, capsys):
    files = {"src/flat/__init__.py": "", "pages/a.rst": ".. py:function:: flat.a.k()\n"}
    write(tmp_path, files | {f"src/flat/{name}.py": "def k(): ...\n" for name in "ab"})
    main(["coverage", "--source", "src/flat", "--docs", "pages", "--format", "json"])
    assert json.loads(capsys.readouterr().out)["missing"] == ["flat.b.k"]


def test_ignored_apis_do_not_count(tmp_path):
    with (tmp_path / "doclint.toml").open("a") as file:
        file.write('[per-api-ignores]\n"lib.h" = ["coverage"]\n')
    assert main(["coverage", "--fail-under", "100"]) == 0


def test_unreadable_source_cannot_raise_the_share(tmp_path, capsys):
    write(tmp_path, {"src/lib/more.py": "def k(:\n"})
    assert main(["coverage", "--fail-under", "50"]) == 1
    assert "more.py:1" in capsys.readouterr().err


def test_a_run_that_paired_nothing_exits_2(tmp_path):
    (tmp_path / "empty").mkdir()
    assert main(["coverage", "--docs", "empty"]) == 2


def test_the_share_is_exact():
    assert Share(9999, 10000).percent == 99.9
    assert Share(161, 250).reaches(64.4)
