import io
import re
import sys

import pytest

from doclint.commands import console
from doclint.commands.main import COMMANDS, main
from doclint.config.plugins import installed_rules
from doclint.languages.characters import HAN
from projects import make_project

CHINESE = re.compile(f"[{HAN}]")


class Terminal(io.StringIO):
    encoding = "utf-8"

    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(make_project(tmp_path, faulty=("f",)))
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    return tmp_path


def on_terminal(monkeypatch, *arguments):
    streams = {"stdout": Terminal(), "stderr": Terminal()}
    for name, stream in streams.items():
        monkeypatch.setattr(sys, name, stream)
    main(arguments)
    return [stream.getvalue() for stream in streams.values()]


def test_a_terminal_follows_the_locale(monkeypatch):
    assert "错误" in on_terminal(monkeypatch, "check")[0]
    assert "未知的规则" in on_terminal(monkeypatch, "explain", "no-such")[1]


def test_pipes_and_files_do_not(project, capsys, monkeypatch):
    main(["check"])
    assert "error[" in capsys.readouterr().out
    on_terminal(monkeypatch, "check", "-o", "report.txt")
    assert "error[" in (project / "report.txt").read_text("utf-8")


def test_a_setting_outranks_the_locale(project, monkeypatch):
    assert "error[" in on_terminal(monkeypatch, "check", "--lang=en")[0]
    with (project / "doclint.toml").open("a") as file:
        file.write('lang = "en"\n')
    assert "error[" in on_terminal(monkeypatch, "check")[0]


def test_explain_follows_the_configuration(project, capsys):
    with (project / "doclint.toml").open("a") as file:
        file.write('lang = "zh"\n')
    main(["explain", "missing-optional"])
    assert "会报告" in capsys.readouterr().out


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_has_chinese_help(command, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "500")
    with pytest.raises(SystemExit):
        main([command, "--lang", "zh", "--help"])
    helps = re.findall(
        r"\S {2,}(\S.*)|^ {20,}(\w.*)|^(\w.*:)$", capsys.readouterr().out, re.MULTILINE
    )
    assert helps and [text for text in map("".join, helps) if not CHINESE.search(text)] == []


def test_every_rule_is_explained_in_chinese():
    rules = installed_rules().values()
    assert [r.name for r in rules if r.explanation and not CHINESE.search(r.explanation_zh)] == []


@pytest.mark.parametrize(
    "arguments",
    [
        ("check", "--docs", "nowhere"),
        ("check", "--api", "lib.nothing"),
        ("check", "--since", "nothing"),
        ("check", "--baseline", "nothing.json"),
        ("check", "--config", "nothing.toml"),
        ("fix", "--preset", "nothing"),
        ("new", "lib.nothing"),
        ("accept", "lib.nothing"),
        ("init",),
    ],
)
def test_errors_are_in_chinese(arguments, capsys):
    assert main([*arguments, "--lang", "zh"]) == 2
    assert CHINESE.search(capsys.readouterr().err.partition("错误：")[2])


def test_long_work_shows_progress_in_a_log(capsys, monkeypatch):
    monkeypatch.setattr(console.time, "monotonic", iter([0, 1, 11, 11, 12]).__next__)
    with console.progress_bar() as progress:
        for done in (1, 2, 3):
            progress(done, 3)
    monkeypatch.undo()
    assert re.findall(r"\d/3", capsys.readouterr().err) == ["2/3"]
