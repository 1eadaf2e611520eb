"""However a file is saved or typed, it gives the clean file's findings and takes the same fixes."""

import codecs
import re

import pytest

from projects import EXAMPLES, copy_example


def encoded(encoding, start=b""):
    return lambda text: start + text.encode(encoding)


def replaced(pattern, replacement):
    return lambda text: re.sub(pattern, replacement, text, flags=re.MULTILINE).encode()


def tabs(text):
    return re.sub(r"(?m)^(?: {4})+", lambda found: "\t" * (len(found[0]) // 4), text).encode()


def with_coding_line(encoding, remark):
    return lambda text: f"# -*- coding: {encoding} -*-\n# {remark}\n{text}".encode(encoding)


def headings(change):
    return replaced(r"^ +(Args|Returns|Raises|Examples|Note):$", lambda found: change(found[0]))


ANY_FILE = {
    "utf-8 with a mark": encoded("utf-8-sig"),
    "utf-16-le": encoded("utf-16-le", codecs.BOM_UTF16_LE),
    "utf-16-be": encoded("utf-16-be", codecs.BOM_UTF16_BE),
    "crlf": replaced("\n", "\r\n"),
    "cr": replaced("\n", "\r"),
    "mixed line ends": replaced("\n\n", "\r\n\n"),
    "utf-16 and crlf": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "tabs": tabs,
    "no final newline": replaced(r"\n\Z", ""),
    "trailing spaces": replaced("\n", "  \n"),
    "blank lines first": replaced(r"\A", "\n\n"),
    "doubled blank lines": replaced("\n\n", "\n\n\n"),
}
PAGES = {
    **ANY_FILE,
    "gbk": encoded("gbk"),
    "gb18030 with a mark": encoded("gb18030", "\ufeff".encode("gb18030")),
    "comment first": replaced(r"\A", ".. 版权所有\n   保留所有权利\n\n"),
    "title first": replaced(r"\A", "接口文档\n########\n\n"),
    "field first": replaced(r"\A", ":orphan:\n\n"),
    "full-width brackets": replaced(r"\*\* \((.*?)\) - ", r"**（\1）- "),
    "full-width spaces in entries": replaced(r"\*\* \((.*?)\) - ", "**\u3000(\\1)\u3000-\u3000"),
    "no-break spaces in entries": replaced(r"\*\* \((.*?)\) - ", "**\xa0(\\1)\xa0-\xa0"),
    "full-width spaces in prose": replaced(r"(?<=[一-鿿]) ", "\u3000"),
    "no-break spaces in prose": replaced(r"(?<=[一-鿿]) ", "\xa0"),
    "full-width spaces at line ends": replaced("\n", "\u3000\n"),
    "no-break spaces in signatures": replaced(r", (?=\w+[=)])", ",\xa0"),
    "full-width commas in signatures": replaced(r", (?=\w+[=)])", "，"),
    "no-break spaces as indentation": replaced(r"^ +", lambda found: "\xa0" * len(found[0])),
    "full-width spaces as indentation": replaced(r"^ +", lambda f: "\u3000" * (len(f[0]) // 2)),
    "no-break spaces everywhere": replaced(" ", "\xa0"),
    "ascii colons": replaced("：$", ":"),
    "directives in upper case": replaced(r"^\.\. (math|py:\w+)::", lambda found: found[0].upper()),
}
MODULES = {
    **ANY_FILE,
    "gbk coding line": with_coding_line("gbk", "版权所有"),
    "latin-1 coding line": with_coding_line("latin-1", "déjà vu"),
    "gbk without a coding line": lambda text: f"# 版权所有\n{text}".encode("gbk"),
    "form feeds": replaced("\n\n\n", "\n\x0c\n\n"),
    "single quotes": replaced('"""', "'''"),
    "headings in upper case": headings(str.upper),
    "headings in lower case": headings(str.lower),
    "full-width colons in headings": headings(lambda heading: heading.replace(":", "：")),
    "no-break spaces in entries": replaced(r"(\w) \((.*?)\): ", "\\1\xa0(\\2):\xa0"),
    "full-width spaces in entries": replaced(r"(\w) \((.*?)\): ", "\\1\u3000(\\2):\u3000"),
    "no-break spaces in prose": replaced(r"(?<=Default:) |(?<=the) |(?<=less) ", "\xa0"),
}
FORMS = [pytest.param("*.rst", save, id=f"page, {name}") for name, save in PAGES.items()] + [
    pytest.param("*.py", save, id=f"module, {name}") for name, save in MODULES.items()
]
RENDER_WRONG = (
    "full-width brackets",
    "no-break spaces as indentation",
    "full-width spaces as indentation",
    "no-break spaces everywhere",
)


@pytest.fixture(params=["paddle-style", "mindspore-style"])
def project(request, tmp_path):
    return copy_example(request.param, tmp_path)


def save_again(project, pattern, save):
    for file in project.rglob(pattern):
        file.write_bytes(save(file.read_text("utf-8")))


def contents(project):
    return {f.relative_to(project): f.read_bytes() for f in project.rglob("*") if f.is_file()}


@pytest.mark.parametrize(("pattern", "save"), FORMS)
def test_the_findings_are_those_of_the_clean_files(project, faults, pattern, save):
    """Sphinx shows some of these forms wrongly, which is reported besides."""
    save_again(project, pattern, save)
    found = faults(project)
    markup = [f for f in found if f[0] in ("broken-inline-markup", "broken-block")]
    assert bool(markup) == any(save is PAGES[name] for name in RENDER_WRONG)
    assert [f for f in found if f not in markup] == faults(EXAMPLES / project.name)


@pytest.mark.parametrize("form", [*ANY_FILE, "gbk"])
def test_fixing_and_saving_can_be_done_in_either_order(tmp_path, cli, form):
    first, second = (copy_example("paddle-style", tmp_path / name) for name in "ab")
    cli(first, "fix", "--unsafe")
    for project in (first, second):
        save_again(project, "*.rst", PAGES[form])
        save_again(project, "*.py", MODULES.get(form, MODULES["gbk coding line"]))
    assert contents(second) != contents(first)
    cli(second, "fix", "--unsafe")
    assert contents(second) == contents(first)


@pytest.mark.parametrize("form", ANY_FILE)
def test_a_configuration_and_a_baseline_can_be_saved_again(tmp_path, cli, form):
    project = copy_example("mindspore-style", tmp_path)
    assert cli(project, "check", "--baseline=known.json", "--update-baseline").code == 0
    save_again(project, "*.toml", ANY_FILE[form])
    save_again(project, "*.json", ANY_FILE[form])
    assert cli(project, "check", "--baseline=known.json").code == 0


def test_paths_can_hold_chinese_and_spaces(project, tmp_path, faults):
    clean = faults(project)
    (project / "doclint.toml").unlink()
    project = project.rename(tmp_path / "我的 项目")
    (project / "src").rename(project / "源 码")
    (project / "文档").mkdir()
    (project / "docs").rename(project / "文档" / "接口 [v1]")
    preset = "paddle" if "tinytensor" in clean[0][1] else "mindspore"
    assert faults(project, "--source=源 码", "--docs=文档", f"--preset={preset}") == clean


@pytest.mark.parametrize(
    ("save", "cause"),
    [
        (encoded("utf-16-le"), "UTF-16 without a byte order mark"),
        (lambda text: text.encode() + b"\xff", "neither valid UTF-8 nor GB18030"),
    ],
)
def test_a_page_that_cannot_be_decoded_names_the_cause(tmp_path, cli, save, cause):
    project = copy_example("paddle-style", tmp_path)
    save_again(project, "cumsum_cn.rst", save)
    findings = cli(project, "check", "--format=json").findings()
    (unread,) = [finding for finding in findings if finding["kind"] == "input"]
    assert cause in unread["message"]
    assert "tinytensor.clip" in {finding["api"] for finding in findings}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('source =\xa0"src"', "no-break space"),
        ("source = “src”", "left double quotation mark"),
        ('source = ["a"，"b"]', "fullwidth comma"),
    ],
)
def test_a_configuration_with_a_lookalike_character_names_it(tmp_path, cli, line, cause):
    (tmp_path / "doclint.toml").write_text(f"# 配置\n{line}\n", "utf-8")
    done = cli(tmp_path, "check")
    assert done.code == 2
    assert "line 2" in done.err
    assert cause in done.err


@pytest.mark.parametrize(("pattern", "save"), FORMS)
def test_every_form_changes_some_example(pattern, save):
    assert any(save(f.read_text("utf-8")) != f.read_bytes() for f in EXAMPLES.rglob(pattern))
