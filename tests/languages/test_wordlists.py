import ast
import re
from pathlib import Path

import pytest

import doclint.compare
from doclint.languages import chinese, english
from doclint.languages.characters import HAN
from doclint.languages.wordlists import (
    any_of,
    any_prefix,
    any_word,
    hints,
    not_after,
    pattern,
    words,
)

COMPARE = Path(doclint.compare.__file__).parent


def test_choices_are_spelt_out():
    assert set(words("默认[值](为|是), e.g,\n  no[t|ne]")) == {
        *("默认值为", "默认值是", "默认为", "默认是", "e.g", "no", "not", "none")
    }


@pytest.mark.parametrize(
    ("make", "found"),
    [
        (any_of, ["no", "no", "no longer", "不"]),
        (any_prefix, ["no", "no longer", "不"]),
        (any_word, ["no longer", "不"]),
    ],
)
def test_only_english_words_have_boundaries(make, found):
    assert pattern(make(words("no, no longer, 不"))).findall("piano none no longer x不y") == found


def test_a_word_does_not_count_inside_an_exception():
    negation = pattern(any_of(["不"], but=words("不同, 要不, 是不是")))
    assert [m.start() for m in negation.finditer("不同要不是不是，是不对")] == [9]


def test_an_empty_list_matches_nothing_and_entries_are_not_patterns():
    assert not pattern(any_of(())).search("anything")
    assert pattern(any_of(["a.b"])).findall("axb a.b") == ["a.b"]
    assert pattern(not_after(["第", "最后"]) + "三").findall("第三 最后三 有三") == ["三"]


@pytest.mark.parametrize("language", [english, chinese])
def test_no_list_has_an_unclosed_choice(language):
    tables = [value for name, value in vars(language).items() if name.isupper()]
    tables.remove(language.DIRECTIONS)
    tables += [words(phrase) for phrases in language.DIRECTIONS.values() for phrase in phrases]
    lists = [it for table in tables for it in (table.values() if type(table) is dict else [table])]
    entries = [word for listed in lists if isinstance(listed, tuple) for word in listed]
    assert len(entries) > 100
    assert [word for word in entries if not word or set(word) & set("[]()|\n")] == []


@pytest.mark.parametrize("folder", ["facts", "defaults", "types"])
def test_the_code_that_compares_holds_no_chinese_words(folder):
    nodes = [
        node
        for path in (COMPARE / folder).glob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
    ]
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    texts = [str(n.value) for n in nodes if isinstance(n, ast.Constant) and n not in docstrings]
    assert texts
    assert [text for text in texts if re.search(f"[{HAN}]", text)] == []


def test_hints_are_the_words_that_hold_no_other():
    assert hints(words("大于, 不大于, 大于等于, 至少")) == ("大于", "至少")
