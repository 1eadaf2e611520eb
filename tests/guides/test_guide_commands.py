"""`init`, the gate, the record and `new`, on guides."""

import pytest
import tomllib

from projects import check_json, commit_all, copy_example, doclint, function, git, page, write

ENGLISH = "# Loading\n\nIt tries 3 times.\n"
CHINESE = "# 加载\n\n它会尝试 5 次。\n"
RST = "Loading\n=======\n\nIt tries 3 times.\n", "加载\n====\n\n它会尝试 5 次。\n"


def rules(root, *arguments):
    return sorted(finding["rule"] for finding in check_json(root, *arguments)[1]["findings"])


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")


@pytest.fixture
def project(tmp_path):
    root = copy_example("twin-guides", tmp_path)
    write(root, {"docs/en/load.md": ENGLISH, "docs/zh/load.md": CHINESE.replace("5", "3")})
    commit_all(root)
    return root


@pytest.mark.parametrize(
    ("en", "zh"),
    [
        ("docs/en/a.md", "docs/zh_cn/a.md"),
        ("docs/source_en/a.md", "docs/source/a.md"),
        ("docs/a.md", "docs/zh-CN/a.md"),
        ("docs/a.md", "docs/a.zh.md"),
        ("docs/a_en.md", "docs/a_cn.md"),
        ("docs/a.rst", "docs/a_zh.rst"),
        ("README.md", "README_zh-CN.md"),
    ],
)
def test_init_finds_twins(tmp_path, en, zh):
    write(
        tmp_path,
        dict(zip((en, zh), RST if en.endswith("rst") else (ENGLISH, CHINESE), strict=True)),
    )
    assert doclint(tmp_path, "init").returncode == 0
    _, report = check_json(tmp_path)
    (guide,) = report["guides"]
    assert guide["status"] == "paired" and en.endswith(guide["en"]) and zh.endswith(guide["zh"])
    assert [it["rule"] for it in report["findings"]] == ["guide-number-mismatch"]


def test_init_takes_no_file_name_in_a_heading_for_an_api(tmp_path):
    files = {"models/rank/net.py": "", "doc/notes.md": "## net.py\n\n这里定义 forward() 方法。\n"}
    write(tmp_path, {**files, "README.md": ENGLISH, "README_cn.md": CHINESE})
    assert doclint(tmp_path, "init").returncode == 0
    assert rules(tmp_path) == ["guide-number-mismatch"]


def test_init_keeps_api_pages_beside_guides(tmp_path):
    files = {"lib/__init__.py": function("f"), "docs/api/lib/f_cn.rst": page("f", faulty=True)}
    write(tmp_path, {**files, "README.md": ENGLISH, "README_cn.md": CHINESE})
    doclint(tmp_path, "init")
    assert tomllib.loads((tmp_path / "doclint.toml").read_text("utf-8"))["guides"]
    assert rules(tmp_path) == ["guide-number-mismatch", "wrong-default"]


@pytest.mark.parametrize(
    ("locale", "entry"),
    [
        ("zh_CN", 'msgid "It tries 3 times."\nmsgstr "它会尝试 5 次。"'),
        ("en", 'msgid "它会尝试 5 次。"\nmsgstr "It tries 3 times."'),
    ],
)
@pytest.mark.parametrize("location", ["#: ../a.md:3\n", "#: ../a.rst:3\n", ""])
def test_a_catalogue_is_a_guide_in_either_direction(tmp_path, locale, entry, location):
    write(tmp_path, {f"locale/{locale}/LC_MESSAGES/v1.2.po": f"{location}{entry}\n"})
    doclint(tmp_path, "init")
    assert rules(tmp_path) == ["guide-number-mismatch"]


def test_a_page_without_a_twin_is_listed_and_no_api_is(project):
    _, report = check_json(project, "--min-severity", "info")
    assert {"en": "en/limits.md", "zh": None, "status": "no-zh"} in report["guides"]
    assert report["apis"] == []


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("gbk"),
        lambda text: text.replace("work jobs", "work\tjobs").encode(),
    ],
)
def test_a_page_as_people_save_it(project, saved):
    clean, file = check_json(project)[1]["findings"], project / "docs/zh/start.md"
    file.write_bytes(saved(file.read_text("utf-8")))
    assert check_json(project)[1]["findings"] == clean


def test_a_broken_page_is_named_and_the_rest_is_checked(project):
    write(project, {"docs/zh/load.md": "# 加载\n\n" + ":::{note}\n" * 50})
    assert {"unreadable-file", "guide-code-mismatch"} <= set(rules(project))


@pytest.mark.parametrize(
    ("path", "old", "new", "found"),
    [
        ("en/start.md", "is tried", "is never tried", ["stale-translation"]),
        ("zh/start.md", "打开一个", "关闭一个", ["stale-translation"]),
        ("en/start.md", "a queue, and", "a queue\nand", []),
        ("en/start.md", "## Add a job", "## Adding jobs", []),
        ("zh/start.md", "3.9", "3.11", []),
    ],
)
def test_the_gate_reports_only_what_an_edit_does(project, path, old, new, found):
    edit(project / "docs" / path, old, new)
    assert rules(project, "--since", "HEAD") == found


@pytest.mark.parametrize("side", ["en", "zh"])
def test_deleting_one_twin_fails_the_gate(project, side):
    (project / "docs" / side / "start.md").unlink()
    assert rules(project, "--since", "HEAD") == ["lost-counterpart"]


def test_a_moved_guide_keeps_its_faults_and_its_past(project):
    for side in ("en", "zh"):
        git(project, "mv", f"docs/{side}/start.md", f"docs/{side}/begin.md")
    assert rules(project, "--since", "HEAD") == []
    edit(project / "docs/en/begin.md", "is tried", "is never tried")
    assert rules(project, "--since", "HEAD") == ["stale-translation"]


def test_a_change_of_the_code_reaches_the_guides_that_call_it(project):
    edit(project / "src/tinyqueue/__init__.py", "path, max_retries=3", "path, tries=3")
    assert rules(project, "--since", "HEAD") == ["example-arguments"] * 2


def test_the_record_sees_a_stale_section_until_it_is_accepted(project):
    doclint(project, "accept", "--all")
    edit(project / "docs/en/load.md", "It tries", "It never tries")
    assert "stale-translation" in rules(project)
    assert doclint(project, "accept", "zh/load.md:Loading").returncode == 0
    assert "stale-translation" not in rules(project)


def test_new_starts_a_twin_with_its_code_in_place(project):
    assert doclint(project, "new", "docs/en/limits.md").returncode == 0
    text = (project / "docs/zh/limits.md").read_text("utf-8")
    assert text.replace("【待翻译】 ", "") == (project / "docs/en/limits.md").read_text("utf-8")
    assert rules(project, "docs/zh/limits.md") == ["untranslated"] * 2
    assert doclint(project, "new", "docs/zh/limits.md").returncode == 2


@pytest.mark.parametrize("twin", ["../../outside/*", "../.github/*", "/tmp/*", "zh/*.sh"])
def test_new_writes_a_twin_only_among_the_docs(project, twin):
    write(project, {"doclint.toml": f'docs = "docs"\n[guides]\n"en/*" = "{twin}"\n'})
    before = set(project.parent.rglob("*"))
    done = doclint(project, "new", "docs/en/limits.md", "--no-cache")
    assert done.returncode == 2 and "Traceback" not in done.stderr
    assert set(project.parent.rglob("*")) == before
