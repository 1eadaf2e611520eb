import json
import os
import pty
import subprocess
import sys

import pytest

from projects import check_json, doclint, function, make_project, page, write


@pytest.fixture
def root(tmp_path):
    return make_project(tmp_path, faulty=["f"])


def test_json_follows_the_contract(root):
    code, report = check_json(root, "--select", "missing-optional")
    (finding,) = report["findings"]
    assert (code, report["version"]) == (1, 1)
    assert [finding[key] for key in ("rule", "kind", "severity", "api", "where", "side")] == [
        "missing-optional",
        "optional",
        "error",
        "lib.f",
        "axis",
        "en",
    ]
    place = {"side": "en", "path": "lib/_f.py", "line": 7, "column": 9}
    assert place.items() <= finding["locations"][0].items()
    assert [edit["text"] for edit in finding["fix"]["edits"]] == [", optional"]
    api = {"name": "lib.f", "status": "paired", "source": "lib/_f.py", "page": "lib/f_cn.rst"}
    assert api.items() <= report["apis"][0].items()


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ([], 1),
        (["--api", "lib.g"], 0),
        (["docs/lib/g_cn.rst", "--no-cache", "src/lib/_g.py"], 0),
        (["--fail-on", "never"], 0),
        (["--ignore", "optional,default"], 0),
    ],
)
def test_exit_code(root, arguments, code):
    done = doclint(root, "check", *arguments)
    assert (done.returncode, done.stderr) == (code, "")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--docs", "absent"], "absent does not exist"),
        (["--source", "absent"], "absent"),
        (["--preset", "padle"], "did you mean 'paddle'"),
        (["--select", "missing-optinal"], "did you mean 'missing-optional'"),
        (["--output", "docs"], "cannot write docs"),
    ],
)
def test_run_that_cannot_be_done(root, arguments, cause):
    done = doclint(root, "check", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr and "Traceback" not in done.stderr


def test_info_is_hidden_unless_it_is_asked_for_or_fails_the_run(tmp_path):
    (make_project(tmp_path) / "docs/lib/g_cn.rst").unlink()
    for arguments, expected in [
        ([], (0, 0)),
        (["--min-severity=info"], (0, 1)),
        (["--fail-on=info"], (1, 1)),
    ]:
        code, report = check_json(tmp_path, *arguments)
        assert (code, len(report["findings"])) == expected


def test_baseline_hides_old_faults_only(root):
    assert doclint(root, "check", "--baseline", "known", "--update-baseline").returncode == 0
    write(root, {"docs/lib/f_cn.rst": "\n\n" + page("f", faulty=True)})
    assert doclint(root, "check", "--baseline", "known").returncode == 0
    write(root, {"src/lib/_g.py": function("g", faulty=True)})
    code, report = check_json(root, "--baseline", "known")
    assert (code, [finding["api"] for finding in report["findings"]]) == (1, ["lib.g"])


def test_output_file_leaves_standard_output_empty(root):
    done = doclint(root, "check", "--format", "json", "--output", "报 告/out.json")
    assert (done.returncode, done.stdout) == (1, "")
    assert json.loads((root / "报 告/out.json").read_text("utf-8"))["findings"]


@pytest.mark.parametrize("encoding", ["ascii", "gbk", "cp1252"])
def test_console_that_is_not_utf_8(root, encoding):
    environment = {**os.environ, "PYTHONIOENCODING": encoding}
    text = doclint(root, "check", "--lang", "zh", env=environment, encoding=encoding)
    assert text.returncode == 1 and "missing-optional" in text.stdout
    assert ("PYTHONIOENCODING" in text.stderr) == (encoding != "gbk")
    arguments = ("check", "--lang", "zh", "--format", "json")
    assert doclint(root, *arguments, env=environment).stdout == doclint(root, *arguments).stdout


def test_colour_and_progress_on_a_terminal_only(root):
    assert "\x1b" not in doclint(root, "check", "--no-cache").stdout
    screen, terminal = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
    streams = {"capture_output": False, "stdout": terminal, "stderr": terminal}
    doclint(root, "check", "--no-cache", "--select=optional", env=environment, **streams)
    shown = b""
    while b"APIs:" not in shown:
        shown += os.read(screen, 4096)
    os.close(terminal)
    os.close(screen)
    assert b"\x1b[1;31merror" in shown and b"2/2 pages" in shown


def test_help_loads_no_engine():
    command = [sys.executable, "-X", "importtime", "-m", "doclint", "check", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "--baseline" in done.stdout
    assert "doclint.commands.options" in done.stderr and "doclint.engine" not in done.stderr


def test_linked_folder_is_named_but_not_followed(tmp_path):
    write(make_project(tmp_path), {"elsewhere/f_cn.rst": page("f", faulty=True)})
    (tmp_path / "docs/more").symlink_to(tmp_path / "elsewhere")
    done = doclint(tmp_path, "check")
    assert done.returncode == 0
    assert "docs/more is a link to a folder" in done.stderr


def test_run_that_fails_for_a_hidden_finding_says_so(root):
    config = root / "doclint.toml"
    config.write_text(config.read_text() + '[severity]\nall = "warning"\n')
    done = doclint(root, "check", "--min-severity", "error")
    assert done.returncode == 1 and "reach --fail-on warning" in done.stderr
