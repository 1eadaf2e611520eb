"""The applier, given edits that no built-in rule would offer."""

from dataclasses import replace

import pytest

from doclint.config.plugins import installed_rules
from doclint.config.presets import load_preset
from doclint.config.settings import Settings
from doclint.editing import planning
from doclint.editing.edited_files import EditTask, OfferedFix, edit_file
from doclint.editing.page_file import PageFile
from doclint.editing.splices import Refusal, Splice
from doclint.files.trees import MemoryTree
from doclint.files.workspace import Workspace
from doclint.history.project import Project
from doclint.model.finding import Edit, Finding, Fix, Problem, Words
from doclint.model.report import Report
from doclint.model.text import Text
from doclint.readers.registry import form_of
from doclint.rule import rule, whole_file

PYTHON = 'def f(x="one"):\n    """Add one."""\n    return "two"\n"three"\n'
PAGE = "Title\n=====\n\nSome words.\n"


def offer(file, text, old, new, rule="some-rule"):
    start = text.index(old)
    side = "en" if file[0] == "source" else "zh"
    edits = (Edit(Text.at(text, side, file[1]).span(start, start + len(old)), new),)
    spans, fix = (edits[0].span,), Fix(edits, safe=True)
    finding = Finding(rule, "style", "error", "lib.f", "page", "zh", "", "", "", "", spans, fix=fix)
    return OfferedFix(finding, edits)


def edit(file, text, *changes, encoding="utf-8"):
    offers = [offer(file, text, *change) for change in changes]
    return edit_file(
        EditTask(file, text.encode(encoding), form_of(file[1], load_preset("generic")), offers)
    )


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"one"', "1", "not in a docstring"),
        ("two", "2", "not in a docstring"),
        ("three", "3", "not in a docstring"),
        ('"""Add', '"""', "not in a docstring"),
        ("one.", 'one"', "quotes"),
        ("Add", '"""; g(); """', "quotes"),
        ("Add", '""" """', "quotes"),
        ("Add", r"\N{nope}", "escape"),
    ],
)
def test_python_changes_only_inside_docstrings(old, new, reason):
    result = edit(("source", "a.py"), PYTHON, (old, new))
    assert result.data.decode() == PYTHON
    assert reason in result.refused[0][1].en


def test_a_refused_edit_does_not_hold_up_the_others():
    result = edit(("source", "a.py"), PYTHON, ("two", "2"), ("Add", "Take"))
    assert result.data.decode() == PYTHON.replace("Add", "Take")


def test_text_that_the_encoding_cannot_hold_is_refused():
    result = edit(("source", "a.py"), "# coding: ascii\n" + PYTHON, ("Add", "加"))
    assert "cannot hold" in result.refused[0][1].en


@pytest.mark.parametrize(("old", "new"), [("Title", "A longer title"), ("words", "*words")])
def test_a_page_gets_no_new_markup_problem(old, new):
    result = edit(("docs", "a.rst"), PAGE, (old, new))
    assert result.data.decode() == PAGE
    assert "break the markup" in result.refused[0][1].en


def test_of_two_overlapping_edits_one_waits():
    result = edit(("docs", "a.rst"), PAGE, ("Some words", "Text"), ("words", "lines"))
    assert result.data.decode() == PAGE.replace("Some words", "Text")
    assert (len(result.taken), result.refused) == (1, [])


def test_a_fix_that_never_settles_is_struck_out(monkeypatch):
    file = ("docs", "a.rst")

    def replacing(name, old, new):
        def check(page, context):
            text = Text.at(context.text(page.path), "zh", page.path)
            if (at := text.value.find(old)) >= 0:
                span, said = text.span(at, at + len(old)), Words(old, old)
                yield Problem("page", "zh", said, said, (span,), fix=Fix((Edit(span, new),), True))

        check.__name__ = name
        monkeypatch.setitem(
            installed_rules(), name, rule(kind="style", severity="error")(whole_file(check))
        )

    replacing("endless", "words", "more words")
    replacing("title", "Title", "Other")
    source = MemoryTree({"lib.py": "def f(): ..."})
    workspace = Workspace(source, MemoryTree({file[1]: PAGE, "f.rst": ".. py:function:: lib.f()"}))
    plan = planning.plan_fixes(Project(Settings(jobs=1), workspace))
    assert plan.changes[0].after.decode() == PAGE.replace("Title", "Other")
    assert [skipped.finding.rule for skipped in plan.skipped] == ["endless"]


@pytest.mark.parametrize("head", ["py:method:: size\n   :property:", "function:: f()"])
def test_the_markup_under_any_declaration_is_guarded(head):
    text = f".. {head}\n\n   个数。\n"
    at = text.index("个")
    assert PageFile(text).edited([Splice(at, at, "总")]).endswith("总个数。\n")
    with pytest.raises(Refusal):
        PageFile(text).edited([Splice(at, at, "``")])


@pytest.mark.parametrize(
    ("python", "new", "is_made"),
    [
        ('@fill(a=1)\ndef f():\n    """Add one."""\n', "{x}", False),
        ('def f():\n    """Add one."""\nf.__doc__ %= ()\n', "5%", False),
        ('def f():\n    """Add one {what}."""\n', "{}", False),
        ('@fill(a=1)\ndef f():\n    """Add one {what}."""\n', "two", True),
        ('@staticmethod\ndef f():\n    """Add one."""\n', "{}", True),
    ],
)
def test_what_may_be_a_template_keeps_its_fields(python, new, is_made):
    result = edit(("source", "a.py"), python, ("one", new))
    assert result.data.decode() == (python.replace("one", new) if is_made else python)


def test_a_docstring_of_several_strings_after_wide_characters_is_edited():
    python = 'def f(a="轴"): ("Add " "one.")\n'
    assert edit(("source", "a.py"), python, ("one", "two")).data.decode() == python.replace(
        "one", "two"
    )


def test_a_fix_that_needs_two_pages_is_made_in_both_or_in_neither():
    offers = [offer(("docs", path), PAGE, "words", "text") for path in ("a.rst", "b.rst")]
    fix = Fix(offers[0].edits + offers[1].edits, safe=True)
    finding = replace(offers[0].finding, fix=fix)

    def changed(obstacle):
        pages = MemoryTree({"a.rst": PAGE, "b.rst": PAGE})
        project = Project(Settings(jobs=1), Workspace(MemoryTree({}), pages))
        project.check = lambda *_, **__: Report(
            (finding,) * ("words" in project.workspace.text("docs", "a.rst")), (), project.workspace
        )
        return [it.file[1] for it in planning.plan_fixes(project, obstacle=obstacle).changes]

    assert changed(lambda file: None) == ["a.rst", "b.rst"]
    assert changed(lambda file: Words("no", "否") if file[1] == "b.rst" else None) == []
