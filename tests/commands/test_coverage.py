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
    }


def test_text_names_what_is_missing(capsys):
    main(["coverage", "--lang", "zh"])
    lines = capsys.readouterr().out.splitlines()
    assert lines[:2] == ["缺少页面：", "  lib.h"]
    assert lines[-1].split() == ["合计", "2", "3", "66.6%"]


@pytest.mark.parametrize(("least", "code"), [("66.6", 0), ("66.7", 1), ("100%", 1), ("0", 0)])
def test_fail_under(least, code):
    assert main(["coverage", "--fail-under", least]) == code


@pytest.mark.parametrize("least", ["nan", "101", "many"])
def test_fail_under_takes_a_percentage(least):
    with pytest.raises(SystemExit, match="2"):
        main(["coverage", "--fail-under", least])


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
