"""`changed-word` and `copied-sentence`, and the terms that they learn from a page."""

import pytest

import doclint
from doclint.testing import check_files
from projects import write

RULES = ("changed-word", "copied-sentence")
NOUNS = [
    ("shape", "形状"),
    ("name", "名称"),
    ("color", "颜色"),
    ("price", "价格"),
    ("owner", "主人"),
]


def files(pairs):
    """A function `fN` for each English and Chinese description, all on one page."""
    source = "".join(f'def f{n}():\n    """{en}"""\n\n' for n, (en, _) in enumerate(pairs))
    page = "".join(f".. py:function:: lib.f{n}()\n\n{zh}\n\n" for n, (_, zh) in enumerate(pairs))
    return {"lib/__init__.py": source}, {"lib.rst": page}


def check(*pairs):
    report = check_files(*files(pairs), preset="generic", select=RULES)
    assert not report.failures
    return report


def warnings(*pairs):
    return [(f.api, f.rule, f.key) for f in check(*pairs).findings if f.reaches("warning")]


def uses(english, chinese):
    """Five different sentences that translate a word in one way."""
    return [(f"Return the {en} of the {english}.", f"返回{chinese}的{zh}。") for en, zh in NOUNS]


def test_both_words_are_named_and_marked():
    report = check(("Decay the rate along a polynomial curve.", "沿指数曲线衰减比率。"))
    (finding,) = report.findings
    assert (finding.severity, finding.side, finding.where) == ("warning", "both", "description")
    assert finding.message == 'the English says "polynomial" where the Chinese says "指数"'
    marked = [
        report.workspace.lines(span.tree, span.path)[span.line - 1][
            span.column - 1 : span.end_column - 1
        ]
        for span in finding.locations
    ]
    assert marked == ["指数", "polynomial"]


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("Fetch the diameter of the sphere.", "计算球的直径。"),
        ("The efficency of the netwok.", "网络的效率。"),
        ("The capacity of the replaybuffer.", "回放缓冲区的容量。"),
        ("The radius of the sphere. Its diameter is twice that.", "直径是它的两倍。球的半径。"),
    ],
)
def test_other_wording_misspelling_and_order_are_no_change(english, chinese):
    assert not check((english, chinese)).findings


def test_a_word_that_the_project_translates_reliably_is_missed_where_another_stands():
    wrong = ("Count the legs of every horse in the garden.", "统计花园里每只兔子的腿。")
    project = [*uses("horse", "马匹"), *uses("rabbit", "兔子")]
    assert warnings(wrong) == []
    assert warnings(wrong, *project) == [("lib.f0", "changed-word", "horse|兔子")]


def test_terms_that_no_dictionary_has_are_learnt():
    project = [*uses("frob", "灯塔"), *uses("quux", "桥梁")]
    right = ("Count the windows of every frob in the garden.", "统计花园里每个灯塔的窗口。")
    wrong = ("Count the windows of every quux in the garden.", "统计花园里每个灯塔的窗口。")
    assert warnings(right, *project) == []
    assert warnings(wrong, *project) == [("lib.f0", "changed-word", "quux|灯塔")]


def test_a_translation_that_the_project_keeps_to_is_its_term():
    odd = ("The quantum circuit.", "神经网络。")
    assert warnings(odd) == [("lib.f0", "changed-word", "quantum,circuit|神经,网络")]
    assert warnings(odd, *uses("quantum circuit", "神经网络")) == []
    assert len(warnings(odd, odd, odd, odd)) == 4


def test_a_chinese_sentence_that_serves_two_is_blamed_where_it_does_not_fit():
    chinese = "返回当前模型的优化器列表。"
    report = check(
        ("Return the list of optimizers of the current model.", chinese),
        ("Return the list of callbacks of the current model.", chinese),
    )
    (finding,) = report.findings
    assert (finding.api, finding.rule, finding.side) == ("lib.f1", "copied-sentence", "zh")
    assert (finding.severity, finding.key) == ("warning", "callbacks|优化器")
    assert finding.message.endswith('for "Return the list of optimizers of the current model"')


def test_an_english_sentence_that_serves_two_is_found_too():
    english = "The unit of the energy."
    found = warnings((english, "能量的单位。"), (english, "压强的单位。"))
    assert found == [("lib.f1", "copied-sentence", "energy|压强")]


def test_one_translation_of_two_wordings_is_no_copy():
    chinese = "获取模型的参数。"
    pairs = ("Get the parameters of the model.", chinese), ("Fetch the model's params.", chinese)
    assert not check(*pairs).findings


def test_a_partial_or_cached_run_learns_what_a_whole_one_does(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    wrong = ("Count the legs of every horse in the garden.", "统计花园里每只兔子的腿。")

    def found(pairs, **options):
        source, pages = files(pairs)
        write(tmp_path / "src", source)
        write(tmp_path / "docs", pages)
        return doclint.check("src", "docs", "generic", select=RULES, **options).findings

    pairs = [wrong, *uses("horse", "马匹"), *uses("rabbit", "兔子")]
    whole = found(pairs)
    assert [finding.severity for finding in whole] == ["warning"]
    assert found(pairs, apis="lib.f0") == whole
    assert found(pairs, cache_dir="cache") == found(pairs, cache_dir="cache") == whole
    fewer = [wrong, *uses("horse", "马匹"), *uses("tiger", "老虎")]
    assert found(fewer, cache_dir="cache", apis="lib.f0") == found(fewer, apis="lib.f0") != whole
