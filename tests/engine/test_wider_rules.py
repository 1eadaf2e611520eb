"""Rules that see a whole file, look names up in the docs, or learn from every pair."""

import re
from collections import Counter
from dataclasses import replace

import pytest

import doclint
from doclint.config.loading import load_settings
from doclint.config.plugins import installed_rules
from doclint.history.project import Project
from doclint.model.finding import Problem, Words
from doclint.model.text import Span
from doclint.rule import Candidate, Learning, learning, rule, whole_file
from projects import commit_all, function, make_project, page, write

SAID = Words("odd", "异常")
calls = Counter()


@rule(kind="link", severity="warning")
@whole_file
def dead_anchor(page, context):
    calls[page.path] += 1
    for number, line in enumerate(context.text(page.path).split("\n"), 1):
        for name in re.findall(r"见 (\w+)", line):
            if not context.find(f"label {name}"):
                span = Span("zh", page.path, number, 1, number, 2)
                yield Problem("page", "zh", SAID, SAID, (span,), name)


def gather(pair, context):
    sentence = next(pair.en.passages()).sentences()[0]
    return (sentence.plain.value,), (Candidate((sentence.plain.value,), (sentence.span,)),)


def count(evidence, preset):
    return Counter(line for lines in evidence for line in lines)


@rule(kind="meaning", severity="warning")
@learning(Learning(gather, count))
def unique_summary(candidates, counts):
    for (text,), spans in candidates:
        if counts[text] == 1:
            yield Problem("description", "en", SAID, SAID, spans)


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for added in (dead_anchor, unique_summary):
        monkeypatch.setitem(installed_rules(), added.name, added)
    make_project(tmp_path, ["f", "g", "h"])
    return write(tmp_path, {"docs/index.rst": "目录\n====\n\n见 cn_api_lib_g\n"})


def found(select="unique-summary", **options):
    report = doclint.check(select=select, cache_dir="cache", **options)
    return [(f.rule, f.api, f.locations[0].line) for f in report.findings]


def test_a_file_rule_sees_overviews_and_names_the_api_around_a_finding(root):
    write(root, {"docs/index.rst": "见 gone\n", "docs/lib/f_cn.rst": page("f") + "\n见 gone\n"})
    assert found("dead-anchor") == [("dead-anchor", "", 1), ("dead-anchor", "lib.f", 16)]
    assert found("dead-anchor", apis="lib.f") == [("dead-anchor", "lib.f", 16)]
    assert found("dead-anchor", apis="lib.g") == []


def test_a_look_up_is_repeated_only_when_its_answer_changes(root):
    assert found("dead-anchor") == []
    commit_all(root)
    calls.clear()
    write(root, {"docs/lib/f_cn.rst": page("f").replace("cn_api", "other")})
    assert (found("dead-anchor"), list(calls)) == ([], ["lib/f_cn.rst"])
    write(root, {"docs/lib/g_cn.rst": page("g").replace("cn_api", "other")})
    expected = [("dead-anchor", "", 4)]
    assert (
        found("dead-anchor")
        == found("dead-anchor", since="HEAD")
        == found("dead-anchor", files="docs/lib/g_cn.rst")
        == expected
    )
    assert found("dead-anchor", files="docs/lib/h_cn.rst") == []


def test_a_rule_learns_from_the_page_and_from_no_other(root):
    write(root, {"docs/lib/f_cn.rst": page("f") + "\n.. py:function:: lib.g(x, axis=0)\n"})
    (root / "docs/lib/g_cn.rst").unlink()
    assert found(apis="lib.f") == []
    assert found(apis="lib.h") == [("unique-summary", "lib.h", 3)]
    write(root, {"src/lib/_g.py": function("g").replace("Returns", "Copies")})
    assert found(apis="lib.f") == [("unique-summary", "lib.f", 3)]


def test_since_sees_a_finding_that_an_edit_causes_in_a_neighbour(root):
    write(root, {"docs/lib/f_cn.rst": page("f") + "\n.. py:function:: lib.g(x, axis=0)\n"})
    commit_all(root)
    write(root, {"src/lib/_g.py": function("g").replace("Returns", "Copies")})
    assert ("unique-summary", "lib.f", 3) in found(since="HEAD")


def test_candidates_follow_their_lines(root):
    source = function("f").replace("Returns", "Copies")
    for lines in (0, 2):
        write(root, {"src/lib/_f.py": "\n" * lines + source})
        assert found(apis="lib.f") == [("unique-summary", "lib.f", 3 + lines)]


def test_sentences_are_aligned_only_for_a_rule_that_reads_the_links(root, monkeypatch):
    monkeypatch.setattr("doclint.compare.align.aligner.align", lambda *_: 1 / 0)
    project = Project(load_settings(None, root))
    one_rule = project.branch(replace(project.settings, select=("missing-optional",)))
    assert one_rule.check().failures == ()
    assert "ZeroDivisionError" in project.check().failures[0].en


@rule(kind="meaning", severity="warning")
def counted(pair, context):
    calls[pair.name] += 1
    return ()


def checked_after(root, path, old, new, **options):
    """The APIs that are checked for an edit."""
    write(root, {path: (root / path).read_text("utf-8").replace(old, new, 1)})
    calls.clear()
    doclint.check(select=["counted", "example-arguments"], **options)
    return sorted(calls)


@pytest.fixture
def caller(root, monkeypatch):
    """The example of `lib.f` calls `lib.g`."""
    monkeypatch.setitem(installed_rules(), counted.name, counted)
    example = '\n    Examples:\n        >>> lib.g(1)\n    """\n'
    before, _, after = function("f").rpartition('    """\n')
    commit_all(write(root, {"src/lib/_f.py": before + example + after}))
    return root


def test_an_example_rests_on_the_signature_that_it_calls_and_not_on_its_docstring(caller):
    module, cached = "src/lib/_g.py", {"cache_dir": "cache"}
    assert checked_after(caller, module, "", "", **cached) == ["lib.f", "lib.g", "lib.h"]
    assert checked_after(caller, module, '"""', '"""Now. ', **cached) == ["lib.g"]
    assert checked_after(caller, module, "(x,", "(x, size,", **cached) == ["lib.f", "lib.g"]


def test_a_label_reaches_those_who_refer_to_it_and_not_those_who_call_its_api(caller):
    edit = "docs/lib/g_cn.rst", "_cn_api_lib_g:", "_cn_api_lib_other:"
    assert checked_after(caller, *edit, since="HEAD") == ["lib.g"]


@rule(kind="meaning", severity="warning", units=("guide",))
def counted_guide(pair, context):
    calls[pair.name] += 1
    return ()


def test_a_link_rests_on_the_anchors_of_its_page_and_not_on_its_prose(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(installed_rules(), counted_guide.name, counted_guide)
    pages = {
        "doclint.toml": 'docs = "docs"\n',
        "docs/en/a.md": "# Loading\n\n[Save](b.md#disk) it.\n",
        "docs/zh/a.md": "# 加载\n\n[保存](b.md#磁盘)它。\n",
        "docs/en/b.md": "# Disk\n\nIt is saved.\n",
        "docs/zh/b.md": "# 磁盘\n\n它会被保存。\n",
    }
    commit_all(write(tmp_path, pages))
    select = ["counted-guide", "dead-link"]
    assert found(select) == []
    calls.clear()
    write(tmp_path, {"docs/zh/b.md": "# 磁盘\n\n它一定会被保存。\n"})
    assert (found(select), list(calls)) == ([], ["zh/b.md"])
    write(tmp_path, {"docs/zh/b.md": "# 硬盘\n\n它会被保存。\n"})
    dead = [("dead-link", "zh/a.md", 3)]
    assert (
        found(select, files="docs/zh/b.md") == found(select, since="HEAD") == found(select) == dead
    )
