"""What a change is blamed for, what it has mended and what it has only silenced."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from checkouts import COPY, COPY_ZH, VIEW, VIEW_PAGE, Checkout
from projects import doclint, write

CODE, PAGE, RECORD = "src/lib/__init__.py", "docs/f.rst", "doclint-record.jsonl"
CLEAN, STALE = (0, []), (1, [("stale-translation", "zh")])
SINCE = ("--since", "HEAD")
FREELY = ("结果与输入共享内存", "得到的是另一份东西")


@pytest.fixture
def lib(tmp_path):
    files = {f"docs/{name}.rst": VIEW_PAGE.format(name=name) for name in "fg"}
    files["doclint.toml"] = 'source = "src"\ndocs = "docs"\njobs = 1\n'
    files[CODE] = "".join(VIEW.format(name=name) for name in "fg")
    lib = Checkout(write(tmp_path, files))
    lib.commit()
    return lib


def add_api(lib, name):
    files = {f"src/lib/{name}.py": VIEW.format(name="f")}
    write(lib.root, files | {f"docs/{name}.rst": VIEW_PAGE.format(name=f"{name}.f")})


def listed(lib, *options):
    report = json.loads(lib.run("check", "--format", "json", *options)[1])
    silenced = [(it["rule"], it["how"]) for it in report["silenced"]]
    return [it["rule"] for it in report["mended"]], silenced


def test_a_place_that_is_newer_than_the_record_is_watched(lib):
    lib.run("accept", "--all")
    lib.commit()
    add_api(lib, "new")
    lib.commit()
    lib.edit("src/lib/new.py", *COPY)
    assert lib.check() == STALE
    lib.commit()
    lib.run("accept", "--all")
    assert lib.check() == STALE
    lib.run("accept", "--all", "--no-keep-stale")
    assert lib.check() == CLEAN


def test_a_place_that_was_translated_since_the_record_is_watched(lib):
    lib.run("accept", "--all")
    for path, edit in ((CODE, COPY), (PAGE, COPY_ZH), (CODE, ("a copy", "a transpose"))):
        lib.commit()
        lib.edit(path, *edit)
    assert lib.check() == STALE
    lib.commit()
    lib.edit(PAGE, "改变输入的形状", "改变输入形状")
    assert lib.check() == STALE


def test_without_git_the_unwatched_places_are_counted(lib, capsys):
    (lib.root / ".git").rename(lib.root / "former")
    lib.run("accept", "--all")
    add_api(lib, "new")
    assert lib.check() == CLEAN
    assert "3 place(s) are newer than the review record" in capsys.readouterr().err


def test_a_late_translation_passes_though_no_dictionary_knows_its_words(lib):
    lib.edit(PAGE, *FREELY)
    assert lib.check(*SINCE)[0] == 1
    lib.git("checkout", "--", PAGE)
    lib.edit(CODE, *COPY)
    lib.commit()
    lib.edit(PAGE, *FREELY)
    assert lib.check(*SINCE, "--select", "stale-translation") == CLEAN


def test_recording_a_change_does_not_accept_it(lib):
    lib.edit(CODE, *COPY)
    lib.run("accept", "--all")
    assert lib.check(*SINCE) == STALE


def test_an_acceptance_outlasts_a_later_edit_of_both_languages(lib):
    lib.edit(CODE, *COPY)
    lib.run("accept", "lib.f:description")
    lib.edit(CODE, "Reshapes the input", "Flattens the input")
    lib.edit(PAGE, "改变输入的形状", "展平输入")
    assert lib.check(*SINCE, "--select", "stale-translation") == CLEAN


def test_a_renamed_parameter_keeps_its_past(lib):
    for path, old in ((CODE, "axis="), (CODE, "axis ("), (PAGE, "axis="), (PAGE, "axis*")):
        lib.edit(path, old, old.replace("axis", "dim"))
    assert lib.check(*SINCE) == CLEAN
    lib.edit(CODE, "to split", "to shuffle")
    assert lib.check(*SINCE) == STALE


def test_a_changed_exception_is_stale(lib):
    lib.edit(CODE, "Default: 0.\n", "Default: 0.\n\n    Raises:\n        TypeError: If empty.\n")
    lib.edit(PAGE, "默认值为 0。\n", "默认值为 0。\n\n异常：\n    - **TypeError** - 如果为空。\n")
    lib.commit()
    lib.edit(CODE, "TypeError", "ValueError")
    assert lib.check(*SINCE)[0] == 1


def test_chinese_that_moves_away_fails_its_own_side(lib):
    lib.edit(PAGE, "改变输入的形状", "删除输入")
    assert [lib.check("--side", side, *SINCE)[0] for side in ("zh", "en")] == [1, 0]


def test_another_wrong_value_mends_nothing(lib):
    lib.edit(PAGE, "为 0", "为 1")
    lib.commit()
    lib.edit(PAGE, "为 1", "为 2")
    assert listed(lib, *SINCE) == ([], [])


@pytest.mark.parametrize("against", [SINCE, ()])
def test_a_suppressed_fault_is_listed_as_that(lib, against):
    lib.edit(PAGE, "为 0", "为 1")
    if not against:
        lib.run("check", "--update-baseline")
    lib.commit()
    assert lib.check(*against) == CLEAN
    lib.edit(PAGE, ".. py:", ".. doclint: ignore[wrong-default]\n.. py:")
    assert listed(lib, *against) == ([], [("wrong-default", "suppressed")])


def test_an_acceptance_is_listed_though_no_text_has_changed(lib):
    lib.edit(PAGE, "共享内存。", "共享内存。该函数在多线程环境下调用并不安全，需要调用者自行加锁。")
    lib.commit()
    lib.run("accept", "lib.f")
    assert listed(lib, *SINCE) == ([], [("one-sided-sentence", "accepted")])
    lib.commit()
    lib.edit(CODE, "def f", "# A comment.\ndef f")
    assert listed(lib, *SINCE) == ([], [])


@pytest.mark.parametrize("page", [None, VIEW_PAGE.format(name="ff")])
def test_a_page_that_is_lost_fails_and_mends_nothing(lib, page):
    lib.edit(PAGE, "为 0", "为 1")
    lib.commit()
    write(lib.root, {PAGE: page}) if page else (lib.root / PAGE).unlink()
    assert (lib.check(*SINCE)[0], listed(lib, *SINCE)) == (1, ([], []))


def test_a_module_that_is_lost_fails(lib):
    write(lib.root, {"src/lib/core.py": VIEW.format(name="f")})
    write(lib.root, {CODE: "from .core import f\n" + VIEW.format(name="g")})
    lib.commit()
    (lib.root / "src/lib/core.py").unlink()
    assert lib.check(*SINCE) == (1, [("lost-counterpart", "both")])


def test_a_page_outside_a_sparse_checkout_is_neither_lost_nor_mended(lib):
    lib.edit(PAGE, "为 0", "为 1")
    lib.commit()
    lib.git("sparse-checkout", "set", "--no-cone", "/*", f"!/{PAGE}")
    assert (lib.check(*SINCE), listed(lib, *SINCE)) == (CLEAN, ([], []))


def test_a_file_that_git_ignores_is_no_change(lib):
    write(lib.root, {".gitignore": "made.*\n"})
    add_api(lib, "made")
    lib.edit("docs/made.rst", "为 0", "为 1")
    assert (lib.check()[0], lib.check(*SINCE)) == (1, CLEAN)


def test_the_hook_blames_neither_untracked_files_nor_a_merged_branch(lib):
    lib.git("checkout", "-qb", "topic")
    lib.edit(PAGE, "为 0", "为 1")
    lib.commit()
    lib.git("checkout", "-q", "-")
    lib.git("merge", "--no-commit", "--no-ff", "topic")
    write(lib.root, {"docs/h.rst": VIEW_PAGE.format(name="h")})
    assert lib.check("--pre-commit", *SINCE, PAGE) == CLEAN
    lib.edit("docs/g.rst", "为 0", "为 1")
    assert lib.check("--pre-commit", *SINCE, PAGE) == (1, [("wrong-default", "zh")])


def accepted(lib):
    lines = map(json.loads, filter(None, (lib.root / RECORD).read_text("utf-8").split("\n")))
    return {entry["api"] for entry in lines if "accepted" in entry}


@pytest.mark.parametrize("has_attributes", [True, False])
def test_two_branches_accept_different_things(lib, has_attributes):
    lib.run("accept", "--all")
    lib.commit()
    lib.git("tag", "base")
    for name in "mn":
        lib.git("checkout", "-qb", name, "base")
        add_api(lib, name)
        lib.run("accept", f"lib.{name}.f")
        lib.commit()
    if has_attributes:
        lib.git("merge", "--no-edit", "m")
    else:
        write(lib.root, {".git/info/attributes": "* merge=text\n"})
        with pytest.raises(subprocess.CalledProcessError):
            lib.git("merge", "--no-edit", "m")
        lib.run("accept", "--all")
    assert accepted(lib) == {"lib.m.f", "lib.n.f"}


def test_runs_at_once_lose_no_acceptance(lib):
    for name in "abcd":
        add_api(lib, name)
    names = {f"lib.{name}.f" for name in "abcd"}
    with ThreadPoolExecutor(len(names)) as pool:
        list(pool.map(lambda name: doclint(lib.root, "accept", name), names))
    assert accepted(lib) == names


def test_a_page_that_cannot_be_paired_for_the_moment_keeps_its_past(lib):
    (lib.root / ".git").rename(lib.root / "former")
    lib.run("accept", "--all")
    lib.edit(CODE, *COPY)
    lib.edit(PAGE, "lib.f(", "lib.ff(")
    lib.run("accept", "--all")
    lib.edit(PAGE, "lib.ff(", "lib.f(")
    assert lib.check() == STALE


def test_a_fuzzy_entry_keeps_its_past(tmp_path):
    entry = '#: lib.{}:1 of\nmsgid "{}"\nmsgstr "{}"\n\n'
    text = entry.format("f", "Sorts the rows.", "对各行排序。") + entry.format(
        "g", "Sorts.", "排序。"
    )
    lib = Checkout(write(tmp_path, {"doclint.toml": 'docs = "zh_CN"\n', "zh_CN/api.po": text}))
    lib.run("accept", "--all")
    lib.edit("zh_CN/api.po", 'msgid "Sorts the', '#, fuzzy\nmsgid "Shuffles the')
    lib.run("accept", "--all")
    lib.edit("zh_CN/api.po", "#, fuzzy\n", "")
    assert lib.check() == STALE


def test_a_bilingual_docstring_stays_one_when_its_english_grows(tmp_path):
    module = 'def f():\n    """Sorts it.\n\n    对其排序。\n    """\n'
    lib = Checkout(write(tmp_path, {"doclint.toml": 'source = "src"\n', CODE: module}))
    lib.commit()
    lib.edit(CODE, "Sorts it.", "Shuffles all rows at random, " * 9 + "in place.")
    assert ("stale-translation", "zh") in lib.check(*SINCE)[1]
    assert lib.run("diff", "HEAD", "--fail-on", "one-sided")[0] == 1
