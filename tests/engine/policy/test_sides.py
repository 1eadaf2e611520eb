"""The source and the pages in two repositories, each with its own pull requests."""

import json
import re

import pytest

from checkouts import COPY, COPY_ZH, VIEW, VIEW_PAGE, Checkout
from projects import write

CODE, PAGE = "lib/__init__.py", "api/f.rst"
CLEAN = (0, [])


@pytest.fixture
def source(tmp_path):
    files = {
        "doclint.toml": 'source = "lib"\ndocs = "../docs/api"\nside = "en"\n',
        CODE: VIEW.format(name="f"),
    }
    checkout = Checkout(write(tmp_path / "source", files))
    checkout.commit()
    checkout.gate = lambda *more: checkout.check("--since=HEAD", "--docs-since=HEAD", *more)
    return checkout


@pytest.fixture
def docs(tmp_path, source):
    files = {
        "doclint.toml": 'source = "../source/lib"\ndocs = "api"\nside = "zh"\n',
        PAGE: VIEW_PAGE.format(name="f"),
    }
    checkout = Checkout(write(tmp_path / "docs", files))
    checkout.run("accept", "--all")
    checkout.commit()
    checkout.gate = lambda *more: checkout.check("--docs-since=HEAD", *more)
    return checkout


def add_parameter(source):
    source.edit(CODE, "axis=0", "axis=0, copy=False")
    entry = "copy (bool, optional): Whether to copy the input. Default: False."
    source.edit(CODE, "Default: 0.", f"Default: 0.\n        {entry}")


def test_a_new_parameter_merges_in_the_source_first_and_on_its_page_second(source, docs):
    source.edit(CODE, "axis=0", "axis=0, copy=False")
    assert source.gate()[0] == 1
    source.git("checkout", "-q", CODE)
    add_parameter(source)
    listed = [("wrong-signature", "zh"), ("missing-parameter", "zh")]
    assert source.gate() == (0, listed)
    source.commit()
    assert (docs.gate(), docs.check()) == (CLEAN, (1, listed))
    docs.edit(PAGE, "axis=0", "axis=0, copy=False")
    docs.edit(
        PAGE, "为 0。", "为 0。\n    - **copy** (bool，可选) - 是否复制输入。默认值为 False。"
    )
    assert docs.gate() == docs.check() == source.check() == CLEAN


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        (COPY, COPY_ZH),
        (("shares", "does not share"), ("共享", "不共享")),
        ((" The result shares memory with the input.", ""), ("结果与输入共享内存。", "")),
        (("x (Tensor)", "x (list)"), ("(Tensor)", "(list)")),
    ],
)
def test_changed_english_merges_first_and_the_debt_reaches_the_docs(source, docs, english, chinese):
    source.edit(CODE, *english)
    code, listed = source.gate()
    assert (code, bool(listed)) == (0, True)
    source.commit()
    assert (source.check()[0], docs.check()[0]) == (0, 1)
    docs.edit(PAGE, *chinese)
    assert docs.gate() == docs.check() == CLEAN


def test_a_dropped_type_falls_to_the_chinese_but_a_misspelt_one_does_not(source, docs):
    source.edit(CODE, "x (Tensor)", "x (Tensor|list)")
    docs.edit(PAGE, "(Tensor)", "(Tensor|list)")
    source.commit()
    docs.commit()
    source.edit(CODE, "Tensor|list", "Tensor")
    assert source.gate() == (0, [("type-mismatch", "en")])
    source.edit(CODE, "x (Tensor)", "x (Tensro|list)")
    assert source.gate() == (1, [("type-mismatch", "en")])


def test_a_page_that_contradicts_the_english_fails_its_own_side(docs):
    docs.edit(PAGE, "共享", "不共享")
    assert docs.gate()[0] == 1


def test_a_new_api_merges_without_a_page(source, docs):
    write(source.root, {CODE: VIEW.format(name="f") + VIEW.format(name="g")})
    strict = source.gate("--fail-on", "info")
    assert strict == (0, [("missing-page", "zh")])


def test_a_page_that_comes_before_its_code_has_to_say_so(source, docs):
    write(docs.root, {"api/g.rst": VIEW_PAGE.format(name="g")})
    assert docs.gate() == (1, [("unknown-api", "zh")])
    docs.edit("api/g.rst", ".. py:", ".. doclint: ignore[unknown-api]\n\n.. py:")
    assert docs.gate() == CLEAN
    docs.commit()
    write(source.root, {CODE: VIEW.format(name="f") + VIEW.format(name="g")})
    assert source.gate() == CLEAN


def test_annotations_name_only_files_of_this_repository(source, docs):
    add_parameter(source)
    write(docs.root, {"api/g.rst": VIEW_PAGE.format(name="g")})

    def report(name):
        return source.run("check", "--format", name)[1]

    github = report("github")
    assert re.findall(r"^::(\w+) (?:file=([^,]+))?", github, re.MULTILINE) == [
        ("notice", CODE),
        ("notice", CODE),
        ("notice", ""),
    ]
    assert "3 for the companion pull request" in github
    gitlab = [issue["location"]["path"] for issue in json.loads(report("gitlab"))]
    sarif = [
        result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
        for result in json.loads(report("sarif"))["runs"][0]["results"]
    ]
    assert gitlab == sarif == [CODE, CODE, "doclint.toml"]
    assert 'failures="0"' in report("junit")
    assert "### For the companion pull request" in report("markdown")
