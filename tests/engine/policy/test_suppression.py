import re

import pytest
from docutils.core import publish_string
from docutils.writers.html5_polyglot import Writer
from hypothesis import given, settings
from hypothesis import strategies as st

from doclint.config.settings import Scope, Settings
from doclint.engine.policy.comments import read_comments
from doclint.files.trees import MemoryTree
from doclint.files.workspace import Workspace
from doclint.history.project import Project
from projects import check_json, copy_example

SOURCE = '''\
<module>
import functools

<above-f>
@functools.cache
def f(  <def-f>
    a=1,  <parameter-a>
    b=2,
):
    """Adds them.

    Args:
        a (int): The first. Default: 1.
        b (int): The second. Default: 2.
    """  <quotes-f>
    <body-f>


class C:
    """A counter.

    Args:
        c (int): The start. Default: 0.
    """

    def __init__(self, c=0):  <init>
        pass
        <init-body>

    <above-m>
    def m(
        self, d=1
    ):  <bracket-m>
        """Steps on.

        Args:
            d (int): The step. Default: 1.
        """
'''

PAGE_F = """\
<top>

.. _cn_api_lib_f:

f
---

.. py:function:: lib.f(a=1, b=2)

将它们相加。

<section>

参数
::::

<above-list>

    - **a** (int，可选) - 第一个。默认值为 1。

      <entry-a>

    - **b** (int，可选) - 第二个。默认值为 2。

<end>
"""

PAGE_C = """\
.. _cn_api_lib_C:

C
---

.. py:class:: lib.C(c=0)

一个计数器。

<class>

参数
::::

    - **c** (int，可选) - 起点。默认值为 0。

方法
::::

<heading-m>

m(d=1)
''''''

向前一步。

**参数**

    - **d** (int，可选) - 步长。默认值为 1。

<end-m>
"""

RULE = "missing-optional"
IGNORE = f"doclint: ignore[{RULE}]"


def filled(text, sign, comments):
    return re.sub(
        r"<([\w-]+)>", lambda m: f"{sign} {comments[m[1]]}" if m[1] in comments else "", text
    )


def check(comments, *, select=(RULE,), apis=(), encode=str.encode):
    source = {"lib/__init__.py": encode(filled(SOURCE, "#", comments))}
    pages = {"lib/f_cn.rst": PAGE_F, "lib/C_cn.rst": PAGE_C}
    docs = {path: encode(filled(text, "..", comments)) for path, text in pages.items()}
    options = Settings(preset="paddle", select=select, report_unused_suppressions=True, jobs=1)
    workspace = Workspace(MemoryTree(source), MemoryTree(docs))
    return Project(options, workspace).check(Scope(apis=apis)).findings


def places(findings):
    return "".join(sorted(f.where if f.rule == RULE else "!" for f in findings))


PLACES = {
    "above-f": "cd",
    "def-f": "cd",
    "parameter-a": "bcd",
    "quotes-f": "cd",
    "body-f": "cd",
    "init": "abd",
    "init-body": "abd",
    "bracket-m": "abc",
    "above-m": "abc",
    "top": "cd",
    "section": "cd",
    "entry-a": "bcd",
    "end": "cd",
    "class": "abd",
    "heading-m": "abc",
    "end-m": "abc",
}


def test_without_comments_all_four_are_reported():
    assert places(check({})) == "abcd"


@pytest.mark.parametrize(("place", "left"), PLACES.items())
def test_a_comment_holds_for_its_api_or_parameter(place, left):
    assert places(check({place: IGNORE})) == left


@pytest.mark.parametrize(
    ("comment", "left"),
    [
        (f"doclint: ignore[{RULE}:b] kept for old callers", "acd"),
        (f"doclint:ignore[{RULE}:a, optional:b]", "cd"),
        (f"doclint： ignore【{RULE}：a，{RULE}：b】", "cd"),
        (f"noqa: E501  # {IGNORE}", "cd"),
        (f"DocLint: Ignore[{RULE}]", "cd"),
        ("doclint: ignore[default]", "abcd"),
    ],
)
def test_forms(comment, left):
    assert places(check({"def-f": comment})) == left


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_files_saved_on_windows(encoding):
    def encode(text):
        return text.replace("\n", "\r\n").encode(encoding)

    assert places(check({"entry-a": IGNORE, "above-m": IGNORE}, encode=encode)) == "bc"


def test_comments_disturb_no_other_rule():
    def others(comments):
        found = check(comments, select=())
        return sorted((f.api, f.rule, f.message) for f in found if f.rule != RULE)

    assert others(dict.fromkeys(PLACES, IGNORE)) == others({})


def test_comments_do_not_show_in_built_docs():
    page = filled(PAGE_F, "..", dict.fromkeys(PLACES, IGNORE)).replace(".. py:function::", "")
    options = {"strip_comments": True, "halt_level": 2, "embed_stylesheet": False}
    html = publish_string(page, writer=Writer(), settings_overrides=options).decode()
    assert "第二个" in html
    assert "doclint" not in html


def test_a_string_is_no_comment():
    text = f'a = "# {IGNORE}"\nb = """\n# {IGNORE}\n\\""""\nc = "\'"  # {IGNORE}\n'
    assert [comment.span[2:] for comment in read_comments("source", "a.py", text)] == [
        (5, 28, 5, 44)
    ]


def test_a_misspelt_rule_suppresses_nothing_and_is_reported():
    findings = check({"top": "doclint: ignore[mising-optional]"})
    assert places(findings) == "!abcd"
    (invalid,) = (f for f in findings if f.rule == "invalid-suppression")
    assert RULE in invalid.advice
    assert invalid.locations[0][1:4] == ("lib/f_cn.rst", 1, 20)


@pytest.mark.parametrize("comment", ["doclint: ignore", "doclint: ignore[]", "doclint: off"])
def test_a_comment_must_name_a_rule(comment):
    assert "invalid-suppression" in {finding.rule for finding in check({"def-f": comment})}


def test_a_comment_that_would_hide_the_list_after_it_is_reported():
    (finding,) = (f for f in check({"above-list": IGNORE}) if f.rule == "invalid-suppression")
    assert "will not be published" in finding.message


def unused(findings):
    return [(f.api, f.key) for f in findings if f.rule == "unused-suppression"]


def test_unused_comments():
    comments = {"module": IGNORE, "top": f"doclint: ignore[{RULE}:a, {RULE}:z]"}
    assert unused(check(comments)) == [("", RULE), ("lib.f", f"{RULE}:z")]


def test_a_partial_run_calls_nothing_unused_that_it_did_not_look_at():
    assert unused(check({"above-f": IGNORE, "class": IGNORE}, apis=("lib.C.m",))) == []


LINES = ["# doclint: ignore[a:b]", ".. doclint: ignore[a,", "def f():", "@x", '"""', "'", "\\"]
LINES += [".. py:function:: f", "- **a** x", "----", "    ", "\n", "\n", "\t", "\x0c", "：【"]


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(st.sampled_from(["en", "zh"]), st.lists(st.sampled_from(LINES)).map("".join))
def test_any_text_gives_comments_that_lie_in_it(side, text):
    lines = text.split("\n")
    for comment in read_comments(side, "file", text):
        span = comment.span
        assert "doclint" in lines[span.line - 1]
        assert lines[span.line - 1][span.column - 1 :].startswith(comment.rule or "doclint")
        assert 0 <= comment.about <= len(lines)


@pytest.mark.parametrize(
    ("place", "margin"), [("top", " " * 3), ("entry-a", " " * 10), ("heading-m", " " * 4)]
)
def test_a_comment_on_a_page_can_start_below_its_dots(place, margin):
    assert places(check({place: f"\n{margin}{IGNORE}"})) == PLACES[place]


def test_in_a_catalogue_a_comment_is_about_its_entry(tmp_path):
    root = copy_example("gettext-catalogues", tmp_path)
    catalogue = root / "locales/zh_CN/LC_MESSAGES/api.po"
    text = catalogue.read_text("utf-8")

    def rules(above):
        comment = f"# doclint: ignore[default]\n{above}"
        catalogue.write_text(text.replace(above, comment), "utf-8")
        return [finding["rule"] for finding in check_json(root)[1]["findings"]]

    elsewhere, here = rules("#: of tinygrid.pad:3"), rules("#: of tinygrid.pad:7")
    elsewhere.remove("wrong-default")
    assert here == elsewhere
