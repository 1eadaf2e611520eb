"""The applier, given edits that no built-in rule would offer."""

import pytest

from doclint.commands.fix import planning
from doclint.commands.fix.editing import EditTask, OfferedFix, edit_file
from doclint.commands.fix.page_file import PageFile
from doclint.commands.fix.splices import Refusal, Splice
from doclint.config.settings import Settings
from doclint.engine.project import Project
from doclint.files.trees import MemoryTree
from doclint.files.workspace import Workspace
from doclint.model.finding import Edit, Finding, Fix
from doclint.model.report import Report
from doclint.model.text import Text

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
    return edit_file(EditTask(file, text.encode(encoding), offers))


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

    def check(project, *_, **__):
        workspace = project.workspace
        text = workspace.text(*file)
        offers = [offer(file, text, "words", "more words", "endless")]
        offers += [offer(file, text, "Title", "Other")] if "Title" in text else []
        return Report(tuple(it.finding for it in offers), (), workspace)

    monkeypatch.setattr(Project, "check", check)
    workspace = Workspace(MemoryTree({}), MemoryTree({"a.rst": PAGE}))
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
