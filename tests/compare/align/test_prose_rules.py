from dataclasses import replace

import pytest

from doclint.compare.align.gaps import find_gaps
from doclint.config.presets import load_preset
from doclint.config.settings import Settings
from doclint.files.trees import MemoryTree
from doclint.files.workspace import Workspace
from doclint.history.project import Project

DAMAGED = "A damaged archive is downloaded again from the server."
DAMAGED_ZH = "损坏的压缩包会从服务器重新下载。"
PYTHON = 'def f({0}):\n    """Load a model.\n\n    Args:\n        {0} (str): {1}\n    """\n'
PAGE = ".. py:function:: lib.f({0})\n\n加载模型。\n\n参数\n::::\n\n- **{0}** (str) - {1}\n"
SETTINGS = Settings(select=("one-sided-sentence", "wrong-term"), jobs=1)


def check(english, chinese, *, name="path", preset="generic", **overrides):
    python, page = PYTHON.format(name, english), PAGE.format(name, chinese)
    trees = Workspace(MemoryTree({"lib/__init__.py": python}), MemoryTree({"f_cn.rst": page}))
    report = Project(replace(SETTINGS, preset=preset, preset_overrides=overrides), trees).check()
    assert [api.status for api in report.apis] == ["paired"] and not report.failures
    return report


def cut(report, span):
    return report.workspace.lines(span.tree, span.path)[span.line - 1][span.column - 1 :][
        : span.end_column - span.column
    ]


def test_a_lone_sentence_is_quoted_and_the_side_that_lacks_it_is_blamed():
    report = check(f"The path of the file. {DAMAGED}", "文件的路径。")
    (finding,) = report.findings
    assert (finding.where, finding.side, finding.severity) == ("path", "zh", "warning")
    assert finding.message == f'only the English says "{DAMAGED}"'
    assert finding.confidence >= 0.72
    lacking, written = finding.locations
    assert cut(report, written) == DAMAGED
    assert lacking.start == lacking.end == (8, len("- **path** (str) - 文件的路径。") + 1)


def test_what_one_language_says_twice_is_no_warning():
    report = check(f"The path of the file. {DAMAGED} {DAMAGED}", f"文件的路径。{DAMAGED_ZH}")
    assert [it.severity for it in report.findings] == ["info"]


def test_only_the_extra_clause_of_a_long_sentence_is_marked():
    report = check("The path of the model file.", f"模型文件的路径，{DAMAGED_ZH}")
    (finding,) = report.findings
    assert finding.side == "en"
    assert cut(report, finding.locations[1]) == DAMAGED_ZH.rstrip("。")


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        (f"The path of the file. {DAMAGED}", f"{DAMAGED_ZH}这是文件的路径。"),
        (f"The path of the file. {DAMAGED}", f"文件的路径，{DAMAGED_ZH}"),
        ("The path of the file. The default value is 'models/latest'.", "文件的路径。"),
    ],
)
def test_the_same_thing_said_otherwise_is_no_finding(english, chinese):
    assert not check(english, chinese).findings


def test_a_preset_names_stock_wording_and_stock_parameters():
    english, chinese = f"The path of the file. {DAMAGED}", "文件的路径。"
    assert not check(english, chinese, prose={"stock": ["a damaged archive.*"]}).findings
    assert check(english, chinese, name="name").findings
    assert not check(english, chinese, name="name", preset="paddle").findings


def test_a_gap_below_the_confidence_for_a_warning_is_an_info():
    report = check(f"The path. {DAMAGED}", "路径。", prose={"warning-confidence": 1.01})
    assert [finding.severity for finding in report.findings] == ["info"]


TERM = {"terminology": {"required": {"directory": ["目录"]}}}


def test_a_rival_translation_of_a_required_term_is_marked():
    report = check("The directory of the model file.", "模型文件的文件夹。", **TERM)
    (finding,) = report.findings
    assert (finding.rule, finding.severity) == ("wrong-term", "warning")
    assert [cut(report, span) for span in finding.locations] == ["文件夹", "directory"]


def test_a_required_term_left_out_is_an_info():
    report = check("The directory of the model file.", "模型文件的位置。", **TERM)
    assert [(f.rule, f.severity) for f in report.findings] == [("wrong-term", "info")]


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("The directory of the model file.", "模型文件的目录。"),
        ("The ``directory`` of the model file.", "模型文件的文件夹。"),
    ],
)
def test_the_required_translation_or_a_term_in_code_passes(english, chinese):
    assert not check(english, chinese, **TERM).findings


@pytest.mark.parametrize(("brackets", "gaps"), [("(int64|int32)", 0), ("(Tensor)", 1)])
def test_a_type_that_the_other_entry_has_in_its_brackets_is_no_gap(brackets, gaps):
    python = PYTHON.format("k", "The number of rows. The data type is int64 or int32.")
    page = PAGE.format("k", "行数。").replace("(str)", brackets)
    trees = Workspace(MemoryTree({"lib/__init__.py": python}), MemoryTree({"f_cn.rst": page}))
    (pair,) = Project(replace(SETTINGS, preset="generic"), trees).check(keep_pairs=True).pairs
    assert len(list(find_gaps(pair, load_preset("generic")))) == gaps


@pytest.mark.parametrize(
    ("description", "severity"), [("Load a model.", "warning"), ("Load [lo, mid, hi].", "info")]
)
def test_a_list_that_the_other_page_gives_elsewhere_is_an_info(description, severity):
    python = PYTHON.format("limits", "The bounds.").replace("Load a model.", description)
    page = PAGE.format("limits", "边界。通常按照 [lo, mid, hi] 的方式给出。")
    trees = Workspace(MemoryTree({"lib/__init__.py": python}), MemoryTree({"f_cn.rst": page}))
    findings = Project(replace(SETTINGS, preset="generic"), trees).check().findings
    assert [finding.severity for finding in findings if finding.where == "limits"] == [severity]


def test_the_marks_of_a_draft_are_no_words():
    assert not check("The path of the file.", "【待审校】 文件的路径。").findings


def test_an_empty_returns_section_lacks_what_the_other_says():
    python = 'def f():\n    """Load a model.\n\n    Returns:\n    """\n'
    page = ".. py:function:: lib.f()\n\n加载模型。\n\n返回\n::::\n\n优化器当前的学习率。\n"
    trees = Workspace(MemoryTree({"lib/__init__.py": python}), MemoryTree({"f_cn.rst": page}))
    (finding,) = Project(replace(SETTINGS, preset="generic"), trees).check().findings
    assert (finding.where, finding.side, finding.severity) == ("returns", "en", "warning")


def test_a_sentence_that_a_longer_one_takes_in_is_no_warning():
    english = "If True, the image is in shape of <H, W, C>. Otherwise, it is in shape of <C, H, W>."
    report = check(english, "若为 True，表示图像的 shape 为 <H, W, C>；否则为 <C, H, W>。")
    assert not [finding for finding in report.findings if finding.reaches("warning")]
