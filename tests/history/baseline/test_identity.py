"""A finding is new exactly when the fault is: seeded edits to a library with random faults."""

import json
from collections import Counter
from dataclasses import dataclass, replace
from random import Random
from textwrap import fill

import pytest

from doclint.history.baseline import Baseline, Fault, apply_baseline, update_baseline
from doclint.history.baseline.migration import FIRST_RULES
from doclint.testing import check_files

SENTENCES = [
    (
        "The whole sequence is copied and sorted before it is searched.",
        "整个序列在查找之前会被复制并排序。",
    ),
    ("Gradients never propagate through this operator.", "梯度不会通过这个算子传播。"),
    ("Several threads may safely share one instance.", "多个线程可以安全地共享一个实例。"),
    ("A warning is printed when the file cannot be opened.", "无法打开文件时会打印警告。"),
]
TYPES = ["list", "tuple", "str"]
DTYPES = ["float32", "float64", "int32"]
KEYWORDS = ["alpha", "beta", "gamma"]
SPELLINGS = {0.5: ["0.5", "0.50", "5e-1"], 2: ["2", "2.0"], 3: ["3", "3.0"]}


@dataclass(frozen=True)
class Library:
    """One function. Each field lists what is wrong; an empty one is right."""

    untranslated: frozenset = frozenset()
    absent: frozenset = frozenset(SENTENCES)
    types: frozenset = frozenset()
    dtypes: frozenset = frozenset()
    keywords: frozenset = frozenset()
    unmarked: frozenset = frozenset()
    defaults: frozenset = frozenset()

    def check(self, style=None):
        """`style` is a source of choices that change no meaning."""
        pick = style.choice if style else lambda options: options[0]
        stated = {
            side: pick(SPELLINGS[dict(self.defaults).get(side, 0.5)]) for side in ("en", "zh")
        }
        marker = {"en": ", optional", "zh": "，可选"} | dict.fromkeys(self.unmarked, "")
        said = [both for both in SENTENCES if both not in self.absent]
        english = " ".join(["Returns the elements.", *(en for en, _ in said)])
        english = english.replace(
            "Gradients never", pick(["Gradients never", "Gradients are never"])
        )
        english = english.replace("sequence", pick(["sequence", "``sequence``", "sequnece"]))
        chinese = "".join(
            ["返回元素。", *(zh for en, zh in said if (en, zh) not in self.untranslated)]
        )
        types = pick(["|", " | "]).join(["int", *(it for it in TYPES if it not in self.types)])
        dtypes = pick(["、", "，"]).join(["bool", *(it for it in DTYPES if it not in self.dtypes)])
        keywords = "".join(f", {name}=1" for name in KEYWORDS)
        entries = "".join(
            f"\n        {name} (int, optional): The factor. Default: 1." for name in KEYWORDS
        )
        python = (
            "\n" * pick([0, 3])
            + f'def f(x, size, rate=0.5{keywords}):\n    """\n'
            + fill(english, pick([90, 40]), initial_indent="    ", subsequent_indent="    ")
            + f"\n\n    Args:\n        x (Tensor): The input. "
            f"Data types: bool, {', '.join(DTYPES)}.\n"
            f"        size (int|{'|'.join(TYPES)}): The size.\n"
            f"        rate (float{marker['en']}): The rate. Default: {stated['en']}.{entries}\n"
            '    """\n'
        )
        keywords = "".join(f", {name}=1" for name in KEYWORDS if name not in self.keywords)
        entries = "".join(
            f"    - **{name}** (int，可选) - 系数。默认值为 1。\n" for name in KEYWORDS
        )
        page = (
            f".. py:function:: lib.f(x, size, rate={pick(SPELLINGS[0.5])}{keywords})\n\n"
            f"{chinese}\n\n"
            f"参数：\n    - **x** (Tensor) - 输入。数据类型为 {dtypes}。\n"
            f"    - **size** ({types}) - 大小。\n"
            f"    - **rate** (float{marker['zh']}) - 比率。默认值为 {stated['zh']}。\n{entries}"
        )
        return check_files({"lib/__init__.py": python}, {"f.rst": page}, preset="generic")


POSSIBLE = {
    "untranslated": SENTENCES,
    "types": TYPES,
    "dtypes": DTYPES,
    "keywords": KEYWORDS,
    "unmarked": ["en", "zh"],
}


def faulty_library(random):
    faults = {
        name: frozenset(it for it in POSSIBLE[name] if random.random() < 0.6) for name in POSSIBLE
    }
    defaults = {(side, random.choice([2, 3])) for side in ("en", "zh") if random.random() < 0.7}
    absent = frozenset(SENTENCES) - faults["untranslated"]
    return Library(**faults, absent=absent, defaults=frozenset(defaults))


def new_findings(before, after, tmp_path):
    update_baseline(before, tmp_path / "baseline.json")
    report = apply_baseline(after, Baseline.load(tmp_path / "baseline.json"))
    return [(it.rule, it.message) for it in report.findings if it.reaches("warning")]


SEEDS = pytest.mark.parametrize("seed", range(12))


def test_the_library_is_clean_without_faults():
    assert Library(absent=frozenset()).check().shown().findings == ()


@SEEDS
def test_formatting_and_respelling_make_nothing_new(seed, tmp_path):
    random = Random(seed)
    library = faulty_library(random)
    before, after = library.check(random), library.check(random)
    assert new_findings(before, after, tmp_path) == []


@SEEDS
def test_mending_some_of_the_faults_makes_nothing_new(seed, tmp_path):
    random = Random(seed)
    library = faulty_library(random)
    left = {
        name: frozenset(it for it in sorted(getattr(library, name)) if random.random() < 0.5)
        for name in (*POSSIBLE, "defaults")
    }
    # With neither language marked, the generic preset has nothing to compare.
    left["unmarked"] = library.unmarked if len(library.unmarked) == 2 else left["unmarked"]
    assert new_findings(library.check(), replace(library, **left).check(random), tmp_path) == []


@SEEDS
def test_one_more_fault_is_never_hidden(seed, tmp_path):
    random = Random(seed)
    library = faulty_library(random)
    before = library.check()
    worse = [
        replace(library, **{name: getattr(library, name) | {it}}, absent=library.absent - {it})
        for name in ("untranslated", "types", "dtypes", "keywords")
        for it in POSSIBLE[name]
        if it not in getattr(library, name)
    ]
    for side in ("en", "zh"):
        other = 3 if dict(library.defaults).get(side) == 2 else 2
        defaults = frozenset((dict(library.defaults) | {side: other}).items())
        worse.append(replace(library, defaults=defaults))
    for after in worse:
        assert new_findings(before, after.check(random), tmp_path), after


def texts(english, chinese="返回元素。", signature="()"):
    python = f'def f{signature}:\n    """Returns the elements.{english}\n    """\n'
    page = f".. py:function:: lib.f{signature}\n\n{chinese}\n"
    return check_files({"lib/__init__.py": python}, {"f.rst": page}, preset="generic")


NOTE = f"\n\n    Note:\n        {SENTENCES[0][0]} {SENTENCES[1][0]}"
ARGS = "\n\n    Args:\n        x (int): The first value.\n        y (int): The second value."


@pytest.mark.parametrize(
    ("english", "chinese", "signature"),
    [
        (NOTE, f"返回元素。\n\n.. note::\n    {SENTENCES[0][1]}", "()"),
        (ARGS, "返回元素。\n\n参数：\n    - **x** (int) - 第一个值。", "(x, y)"),
    ],
)
def test_a_fault_stays_known_when_another_rule_reports_its_rest(
    english, chinese, signature, tmp_path
):
    before, after = texts(english, signature=signature), texts(english, chinese, signature)
    assert {it.rule for it in after.shown().findings} - {it.rule for it in before.findings}
    assert new_findings(before, after, tmp_path) == []


@pytest.mark.parametrize(
    "addition",
    [
        " Not thread-safe.",
        " Gradients always propagate through this operator.",
        f" {SENTENCES[1][0]}",
    ],
)
def test_a_sentence_added_to_a_known_note_is_new(addition, tmp_path):
    assert new_findings(texts(NOTE), texts(NOTE + addition), tmp_path)


def test_a_graver_finding_is_new_and_a_milder_one_is_not(tmp_path):
    report = texts(NOTE)
    graver = replace(
        report, findings=tuple(replace(it, severity="error") for it in report.findings)
    )
    assert new_findings(report, graver, tmp_path)
    assert new_findings(graver, report, tmp_path) == []


def test_a_file_that_was_partly_readable_cannot_get_worse_unseen(tmp_path):
    def check(page):
        return check_files({"lib/__init__.py": "def f(): ..."}, {"f.rst": page}, preset="generic")

    page = ".. py:function:: lib.f()\n\n.. include:: gone.rst\n"
    assert new_findings(check(page), check(f"\n\n标题\n====\n\n{page}"), tmp_path) == []
    assert new_findings(check(page), check(b"\0"), tmp_path)
    assert new_findings(check(page), check(page.replace("gone", "lost")), tmp_path)


def test_an_older_baseline_hides_its_faults_and_names_the_rules_that_it_predates(tmp_path):
    report = texts(NOTE)
    (finding,) = report.findings
    entry = {name: getattr(finding, name) for name in ("api", "rule", "where", "side", "key")}
    (tmp_path / "b").write_text(json.dumps({"version": 1, "entries": [entry]}))
    known = apply_baseline(report, Baseline.load(tmp_path / "b"))
    assert (known.findings, known.notices) == ((), ())
    later = next(rule.name for rule in report.rules if rule.name not in FIRST_RULES)
    report = replace(report, findings=(finding, replace(finding, rule=later)))
    (notice,) = apply_baseline(report, Baseline.load(tmp_path / "b")).notices
    assert later in notice.en and "doclint check --update-baseline" in notice.en
    update_baseline(report, tmp_path / "b")
    assert apply_baseline(report, Baseline.load(tmp_path / "b")).findings == ()


def test_an_older_entry_may_quote_less_of_a_sentence_but_hides_no_further_one():
    report = texts(f" {SENTENCES[1][0]}")
    (finding,) = report.findings
    fault = Fault(finding.api, finding.rule, finding.where, finding.side, "throughthisoperator")
    baseline = Baseline(Counter([fault]))
    assert apply_baseline(report, baseline).findings == ()
    assert apply_baseline(texts(f" {SENTENCES[1][0]} {SENTENCES[2][0]}"), baseline).findings


def counted(code, chinese):
    english = f"\n\n    Args:\n        k (float, optional): The rate. Default: {code}."
    entry = f"返回元素。\n\n参数：\n    - **k** (float，可选) - 比率。默认值为 {chinese}。"
    return texts(english, entry, f"(k={code})")


def test_arithmetic_is_only_another_spelling(tmp_path):
    assert new_findings(counted("0.75", "8"), counted("3/4", "2**3"), tmp_path) == []
    assert new_findings(counted("0.75", "8"), counted("3/4", "2**4"), tmp_path)


def test_a_contradiction_is_known_by_its_sentence(tmp_path):
    english = " The list must not be empty. The count can be negative."
    first = texts(english, "返回元素。列表可以为空。个数可以为负数。")
    reworded = texts(
        english.replace("The list", "A list"), "返回元素。该列表可以为空。个数可以为负数。"
    )
    second = texts(english, "返回元素。列表不能为空。个数不可以为负数。")
    assert [it.rule for it in first.shown().findings] == ["contradiction"]
    assert new_findings(first, reworded, tmp_path) == []
    assert new_findings(first, second, tmp_path)
