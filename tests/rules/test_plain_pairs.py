"""Faults put into short, plain docstrings that agree with their pages.

`plain_pairs.txt` has a paragraph to a function and a line to a sentence:
`place: English = Chinese`. `«right|wrong»` marks a word that can be falsified.
"""

import re
from collections import defaultdict
from pathlib import Path
from textwrap import indent
from typing import NamedTuple

import pytest

from doclint.testing import check_files

MARK = re.compile(r"«(.*?)\|(.*?)»")
SIDES = ("en", "zh")
NOTE = {"en": "\n\nNote:\n    ", "zh": "\n\n.. note::\n    "}
FORMULA = "\n\n.. math::\n    y = a {} b"


class Line(NamedTuple):
    where: str
    en: str
    zh: str


class Fault(NamedTuple):
    lines: list
    where: str = ""
    side: str = ""


def read_line(text):
    where, _, sentences = text.partition(": ")
    return Line(where, *sentences.split(" = "))


PARAGRAPHS = Path(__file__).with_name("plain_pairs.txt").read_text("utf-8").strip().split("\n\n")
FUNCTIONS = [[read_line(line) for line in text.split("\n")] for text in PARAGRAPHS]


def written(name, lines):
    """The source and the page of one function."""
    en, zh = defaultdict(str), defaultdict(str)
    for line in lines:
        en[line.where] += MARK.sub(r"\1", line.en) + " "
        zh[line.where] += MARK.sub(r"\1", line.zh)
    names = [where for where in en if where not in ("description", "returns")]
    head = f"{name}({', '.join(names)})"
    doc = en["description"] + "\n\nArgs:\n" + "".join(f"    {n} (any): {en[n]}\n" for n in names)
    page = f".. py:function:: lib.{head}\n\n{zh['description']}\n\n参数\n::::\n\n"
    page += "".join(f"    - **{n}** (any) - {zh[n]}\n" for n in names)
    if "returns" in en:
        doc += f"\nReturns:\n    {en['returns']}\n"
        page += f"\n返回\n::::\n\n{zh['returns']}\n"
    return f"def {head}:\n" + indent(f'"""{doc}"""\n', "    "), page


def findings(faults):
    """The findings on each fault's function."""
    texts = [written(f"f{n}", fault.lines) for n, fault in enumerate(faults)]
    source = {"lib/__init__.py": "".join(python for python, _ in texts)}
    pages = {f"f{n}_cn.rst": page for n, (_, page) in enumerate(texts)}
    report = check_files(source, pages, select=("choices", "fact", "block", "sentence", "meaning"))
    assert not report.failures
    return [[f for f in report.findings if f.api == f"lib.f{n}"] for n in range(len(faults))]


def missed(faults, severity="warning"):
    """The faults that do not give just one finding, at their place and against their side."""
    return [
        fault
        for fault, found in zip(faults, findings(faults), strict=True)
        if [(f.where, fault.side and f.side) for f in found if f.reaches(severity)] != [fault[1:]]
    ]


def with_line(lines, index, line):
    return [*lines[:index], line, *lines[index + 1 :]]


def later_sentences():
    """Each sentence that is not the first of its place."""
    for lines in FUNCTIONS:
        for index in range(1, len(lines)):
            if lines[index].where == lines[index - 1].where:
                yield lines, index, lines[index]


def test_pairs_that_agree_give_no_finding():
    assert not any(findings([Fault(lines) for lines in FUNCTIONS]))


@pytest.mark.parametrize("side", SIDES)
def test_a_falsified_word_gives_one_warning(side):
    faults = []
    for lines in FUNCTIONS:
        for index, line in enumerate(lines):
            text = getattr(line, side)
            for mark in MARK.finditer(text):
                wrong = line._replace(**{side: text[: mark.start()] + mark[2] + text[mark.end() :]})
                faults.append(Fault(with_line(lines, index, wrong), line.where))
    assert len(faults) > 50
    assert not missed(faults)


@pytest.mark.parametrize("side", SIDES)
def test_a_deleted_sentence_is_found_and_nearly_always_as_a_warning(side):
    faults = [
        Fault(with_line(lines, index, line._replace(**{side: ""})), line.where, side)
        for lines, index, line in later_sentences()
    ]
    doubtful = missed(faults)
    assert len(doubtful) <= 0.06 * len(faults)
    assert not doubtful or not missed(doubtful, "info")


@pytest.mark.parametrize("side", SIDES)
def test_a_dropped_note_gives_one_warning(side):
    faults = []
    for lines, index, line in later_sentences():
        if line.where == "description" != lines[index + 1].where:
            note = Line(line.where, NOTE["en"] + line.en, NOTE["zh"] + line.zh)
            faults.append(
                Fault(with_line(lines, index, note._replace(**{side: ""})), line.where, side)
            )
    assert faults
    assert not missed(faults)


def test_a_dropped_or_changed_formula_gives_one_warning():
    plus, minus = FORMULA.format("+"), FORMULA.format("-")
    changes = [(plus, "", "zh"), ("", plus, "en"), (plus, minus, "both")]
    faults = [
        Fault([*FUNCTIONS[0], Line("description", en, zh)], "description", side)
        for en, zh, side in changes
    ]
    assert not missed(faults)


def test_missing_sentences_that_follow_each_other_are_one_finding():
    more = ["The cache is cleared afterwards.", "Every worker writes a log file."]
    lines = [*FUNCTIONS[0], *(Line("text", english, "") for english in more)]
    ((finding,),) = findings([Fault(lines)])
    assert " ".join(more) in finding.message


def test_a_sentence_folded_into_a_clause_is_not_missing():
    english = "The node feature, of shape (N, F). F is the dimension of the node feature."
    folded = Line("text", english, "节点特征，形状为 (N, F)，F 是特征维度。")
    (found,) = findings([Fault([FUNCTIONS[0][0], folded])])
    assert not [finding for finding in found if finding.reaches("warning")]


def test_a_sentence_that_is_mostly_a_formula_is_no_prose():
    english = "The value of :math:`abs(det(grad(u, theta)))`."
    assert findings([Fault([FUNCTIONS[0][0], Line("text", english, "梯度。")])]) == [[]]


def test_a_missing_fact_does_not_hide_the_sentence_beside_it():
    more = ["The cache is cleared afterwards.", "The data type is float32 or float64."]
    lines = [*FUNCTIONS[0], *(Line("text", english, "") for english in more)]
    (found,) = findings([Fault(lines)])
    assert {finding.rule for finding in found} == {"one-sided-sentence", "dtype-mismatch"}
