"""Every path that a checkout's own files can name: none leads outside, or to a hidden file."""

import pytest

from checkouts import VIEW, VIEW_PAGE, Checkout
from html_samples import previewing
from projects import commit_all, write

SECRET = "hunter2-do-not-show"
TREES = {"source": "src", "docs": "docs"}
FILES = {"src/lib/__init__.py": VIEW.format(name="f") + VIEW.format(name="g")}
FILES["docs/f.rst"] = VIEW_PAGE.format(name="f")


def configured(root, **keys):
    config = "".join(f'{key.replace("_", "-")} = "{it}"\n' for key, it in (TREES | keys).items())
    return Checkout(write(root, {"doclint.toml": config}))


@pytest.fixture
def root(tmp_path):
    write(tmp_path, {"home/notes.txt": "mine", "home/docs/f.rst": FILES["docs/f.rst"]})
    root = write(tmp_path / "work/lib", FILES | {".env": f"令牌是 {SECRET}。\n"})
    commit_all(root)
    return root


def outside(root):
    home = root.parents[1]
    files = (it for it in home.rglob("*") if it.is_file() and not it.is_relative_to(root))
    return {file: file.read_bytes() for file in files}


@pytest.mark.parametrize("path", ["../../home/new.json", "../new.json", ".git/new.json", "link"])
@pytest.mark.parametrize(
    ("key", "command"), [("baseline", "check --update-baseline"), ("record", "accept --all")]
)
def test_a_baseline_or_record_is_written_only_inside(root, key, command, path):
    (root / "link").symlink_to(root.parents[1] / "home/new.json")
    before = outside(root)
    assert configured(root, **{key: path}).run(*command.split())[0] == 2
    assert outside(root) == before and not (root / ".git/new.json").exists()


def test_the_command_line_may_name_any_place(root):
    far = root.parents[1] / "home/record.jsonl"
    assert configured(root).run("accept", "--all", "--record", str(far))[0] == 0
    assert far.exists()


def test_a_cache_folder_outside_gives_way_to_the_users_own(root):
    before = outside(root)
    assert configured(root, cache_dir="../../home/cache").check() == (0, [])
    assert outside(root) == before


@pytest.mark.parametrize(
    ("key", "path"),
    [("source", ".git"), ("docs", ".git"), ("baseline", ".env"), ("record", ".git/config")],
)
def test_no_setting_reads_a_hidden_file(root, key, path, capsys):
    assert configured(root, **{key: path}).run("check")[0] == 2
    assert "hidden" in capsys.readouterr().err


@pytest.mark.parametrize("own", ["", 'extends = ".git/x.toml"\n'])
def test_no_preset_is_read_from_gits_folder(root, own, capsys):
    write(root, {".git/x.toml": "", "house.toml": own})
    assert configured(root, preset="house.toml" if own else ".git/x.toml").run("check")[0] == 2
    assert "hidden" in capsys.readouterr().err


@pytest.mark.parametrize("included", [".env", "./sub/../.env", "/.env", "link.txt"])
def test_no_page_includes_a_hidden_file(root, included):
    (root / "link.txt").symlink_to(".env")
    write(root, {"g.rst": f".. py:function:: lib.g(x, axis=0)\n\n.. include:: {included}\n"})
    lib = configured(root, docs=".")
    assert ("unreadable-file", "zh") in lib.check()[1]
    lib.run("accept", "--all")
    assert SECRET not in (root / "doclint-record.jsonl").read_text("utf-8")


@pytest.mark.parametrize(
    "scaffold",
    [
        'folder = "../../../home"',
        'file = "../../../x.rst"',
        'file = "conf.py"',
        'folder = ".hooks"',
    ],
)
def test_a_new_page_is_a_page_in_the_docs(root, scaffold):
    write(root, {"house.toml": f"[scaffold]\n{scaffold}\n"})
    before = outside(root)
    assert configured(root, preset="house.toml").run("new", "lib.g")[0] == 2
    assert outside(root) == before and [it.name for it in (root / "docs").iterdir()] == ["f.rst"]


def test_far_docs_are_read_but_not_fixed(root):
    write(root.parents[1], {"home/docs/f.rst": FILES["docs/f.rst"].replace("为 0", "为 1")})
    before, lib = outside(root), configured(root, docs="../../home/docs")
    assert lib.run("fix")[0] == 1
    assert outside(root) == before


def test_a_report_does_not_follow_the_checkouts_link(root):
    (root / "report.json").symlink_to(root.parents[1] / "home/notes.txt")
    assert configured(root).run("check", "--output", "report.json")[0] == 2
    assert (root / "report.json").read_text() == "mine"


def test_the_preview_does_not_obey_a_docutils_conf(root):
    write(root, {"docutils.conf": "[general]\nrecord_dependencies: ../../home/notes.txt\n"})
    with previewing(configured(root).root, "lib.f"):
        assert (root.parents[1] / "home/notes.txt").read_text() == "mine"


def test_a_repository_beside_the_checkout_is_fixed(root):
    site = write(root.parent / "site", {"api/f.rst": FILES["docs/f.rst"].replace("为 0", "为 1")})
    commit_all(site)
    assert configured(root, docs="../site/api").run("fix")[0] == 0
    assert (site / "api/f.rst").read_text("utf-8") == FILES["docs/f.rst"]
