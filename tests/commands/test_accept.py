import json

import pytest

from checkouts import COPY, COPY_ZH, VIEW, VIEW_PAGE, Checkout
from doclint import check
from doclint.compare.changes.statements import places_of
from doclint.compare.changes.unit_history import Objection, Verdict
from doclint.engine.policy.groups import group_findings
from doclint.history.record.file import Record
from projects import write

NAMES = ("f", "g", "h")
CODE, PAGE, RECORD = "src/lib/__init__.py", "docs/f.rst", "doclint-record.jsonl"
CLEAN, STALE = (0, []), (1, [("stale-translation", "zh")])
ONE_SIDED = (1, [("one-sided-sentence", "en")])
EXTRA = "共享内存。该函数在多线程环境下调用并不安全，需要调用者自行加锁。"


@pytest.fixture
def lib(tmp_path):
    files = {f"docs/{name}.rst": VIEW_PAGE.format(name=name) for name in NAMES}
    files["doclint.toml"] = 'source = "src"\ndocs = "docs"\n'
    files[CODE] = "".join(VIEW.format(name=name) for name in NAMES)
    return Checkout(write(tmp_path, files))


def report_of(lib):
    return check(config=lib.root / "doclint.toml")


def test_the_record_remembers_until_the_sentence_is_translated(lib):
    assert lib.run("accept", "--all")[0] == 0
    lib.edit(CODE, *COPY)
    assert lib.check() == lib.check("--api", "lib.f") == lib.check(PAGE) == STALE
    lib.edit(PAGE, *COPY_ZH)
    assert lib.check() == CLEAN


def test_a_revision_needs_no_record(lib):
    lib.commit()
    lib.edit(CODE, *COPY)
    assert lib.check("--since", "HEAD") == STALE
    lib.commit()
    lib.edit(PAGE, *COPY_ZH)
    assert lib.check("--since", "HEAD") == CLEAN


def test_a_revision_sees_what_the_record_has_lost_track_of(lib):
    lib.run("accept", "--all")
    lib.edit(CODE, *COPY)
    lib.commit()
    lib.edit(PAGE, "结果与输入共享内存", "得到的是另一份数据")
    _, output = lib.run("check", "--since", "HEAD", "--format", "json")
    assert "stale-translation" in [entry["rule"] for entry in json.loads(output)["mended"]]
    assert ("stale-translation", "en") not in lib.check("--since", "HEAD")[1]
    lib.commit()
    lib.edit(CODE, "a copy", "a transpose")
    assert ("stale-translation", "zh") in lib.check("--since", "HEAD")[1]


@pytest.mark.parametrize("target", ["lib.f", "lib.f:description", "lib.*", PAGE, CODE, "docs"])
def test_accepting_ends_prose_findings_until_a_text_changes(lib, target):
    lib.edit(PAGE, "共享内存。", EXTRA)
    assert lib.check() == ONE_SIDED
    assert lib.run("accept", target)[0] == 0
    lib.edit(PAGE, "不安全，", "不安全,\n")
    assert lib.check() == CLEAN
    lib.edit(PAGE, "自行加锁", "自行加锁并重试")
    assert lib.check()[0] == 1


def test_accepting_settles_a_stale_sentence_under_since_too(lib):
    lib.commit()
    lib.edit(CODE, *COPY)
    lib.run("accept", "lib.f:description")
    assert lib.check("--since", "HEAD") == CLEAN
    assert check(config=lib.root / "doclint.toml", since="HEAD").mended == ()


def test_a_revision_lists_what_was_mended_and_is_no_baseline(lib):
    lib.edit(PAGE, "默认值为 0", "默认值为 1")
    lib.commit()
    lib.edit(PAGE, "默认值为 1", "默认值为 0")
    report = check(config=lib.root / "doclint.toml", since="HEAD")
    (mended,) = report.mended
    assert (mended[:3], mended.origin) == (("lib.f", "wrong-default", "axis"), "revision")
    assert (report.findings, report.since, report.has_baseline) == ((), "HEAD", False)
    (lib.root / PAGE).write_bytes(b"\0")
    assert check(config=lib.root / "doclint.toml", since="HEAD").mended == ()


def test_neither_all_nor_another_place_hides_a_finding(lib):
    lib.edit(PAGE, "共享内存。", EXTRA)
    lib.run("accept", "--all")
    lib.run("accept", "lib.f:axis", "lib.g")
    assert lib.check() == ONE_SIDED


def test_what_the_code_settles_cannot_be_accepted_and_mending_it_is_no_change(lib):
    lib.edit(PAGE, "切分的轴。默认值为 0", "切分的轴，默认值为 1")
    lib.run("accept", "lib.f")
    assert lib.check() == (1, [("wrong-default", "zh")])
    lib.run("fix")
    assert lib.check() == CLEAN


def test_all_leaves_what_is_stale_unless_asked_not_to(lib):
    lib.run("accept", "--all")
    lib.edit(CODE, *COPY)
    lib.run("accept", "--all", "--keep-stale")
    assert lib.check() == STALE
    lib.run("accept", "--all")
    assert lib.check() == STALE
    lib.run("accept", "--all", "--no-keep-stale")
    assert ("stale-translation", "zh") not in lib.check()[1]


def test_a_repeated_finding_is_accepted_at_once_and_alone(lib):
    for name in NAMES:
        lib.edit(f"docs/{name}.rst", "共享内存。", EXTRA)
    lib.edit(CODE, "axis to split.", "axis to split. Sparse gradients are never produced for it.")
    groups = group_findings(report_of(lib).shown().findings)
    (repeated,) = (group for group in groups if len(group.findings) > 1)
    assert repeated.apis == ["lib.f", "lib.g", "lib.h"]
    assert repeated.id in lib.run("check", "--format", "markdown", "--lang", "zh")[1]
    assert lib.run("accept", "--group", repeated.id)[0] == 0
    assert lib.check() == (1, [("one-sided-sentence", "zh")])


def test_a_verdict_is_read_offline_until_a_person_overrules_it(lib):
    report = report_of(lib)
    record = Record(lib.root / RECORD)
    objection = Objection("split", "切分", "zh", "another verb", "动词不同")
    record.set_verdict(places_of(report.apis[0])["axis"], Verdict("small", (objection,)))
    record.save()
    first, *others = [it for it in report_of(lib).findings if it.model == "small"]
    assert (first.rule, first.locations[0][2:], len(others)) == (
        "mistranslation",
        (7, 28, 7, 30),
        2,
    )
    lib.run("accept", "lib.f:axis")
    lib.edit("docs/g.rst", "要切分的轴", "要切分的维度")
    assert [it.api for it in report_of(lib).findings if it.model] == ["lib.h"]


def test_two_branches_that_accept_neighbouring_places_merge(lib):
    lib.run("accept", "--all")
    lib.commit()
    lib.git("branch", "other")
    lib.edit(CODE, *COPY)
    lib.run("accept", "lib.f:description")
    lib.commit()
    lib.git("checkout", "-q", "other")
    lib.edit(PAGE, "要切分的轴", "要合并的轴")
    lib.run("accept", "lib.f:axis")
    lib.commit()
    lib.git("merge", "-q", "--no-edit", "-")
    assert lib.check() == CLEAN


def test_all_writes_the_same_bytes_and_drops_what_is_gone(lib):
    lib.run("accept", "--all")
    first = (lib.root / RECORD).read_bytes()
    lib.edit(CODE, "def f", "\n\ndef f")
    lib.run("accept", "--all")
    assert (lib.root / RECORD).read_bytes() == first
    (lib.root / "docs/g.rst").write_bytes(b"\0")
    lib.run("accept", "--all")
    assert (lib.root / RECORD).read_bytes() == first
    (lib.root / "docs/g.rst").unlink()
    lib.run("accept", "--all")
    assert (lib.root / RECORD).read_bytes() == first  # The page may be back in a moment.
    lib.edit(CODE, "def g(", "def _g(")
    lib.run("accept", "--all")
    assert b"lib.g" not in (lib.root / RECORD).read_bytes()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "give either --all"),
        (["--all", "lib.f"], "give either --all"),
        (["lib.f", "lib.g:axes"], "did you mean 'axis'"),
        (["lib.k"], "no API matches"),
        (["lib.k:x"], "no API matches"),
        (["docs/k.rst"], "docs/k.rst"),
        (["--group", "0123abcd"], "no finding is in the group"),
    ],
)
def test_a_wrong_target_writes_nothing(lib, capsys, arguments, cause):
    assert lib.run("accept", *arguments)[0] == 2
    assert cause in capsys.readouterr().err
    assert not (lib.root / RECORD).exists()
