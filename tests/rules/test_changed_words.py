"""`changed-word` and `copied-sentence`, and misspelt terms."""

import pytest

import doclint
from doclint.testing import check_files
from projects import write

RULES = ("changed-word", "copied-sentence")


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


def severities(*pairs):
    return [finding.severity for finding in check(*pairs).findings]


def test_words_that_merely_have_no_match_are_no_warning():
    assert severities(("The quantum circuit.", "神经网络。")) == ["info"]
    assert severities(("Count the legs of every horse here.", "统计这里每只兔子的腿。")) == []


def test_a_character_inside_another_word_excludes_nothing():
    assert not warnings(("The factor that multiplies the learning rate.", "学习率的衰减因子。"))
    assert warnings(("The length of the fermion operator.", "玻色子算符的长度。"))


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


def test_an_english_sentence_that_serves_two_is_an_info():
    english = "A stream to record."
    (finding,) = check((english, "需要记录的流。"), (english, "需要等待的流。")).findings
    assert (finding.api, finding.rule, finding.severity) == ("lib.f1", "copied-sentence", "info")


def test_one_translation_of_two_wordings_is_no_copy():
    chinese = "获取模型的参数。"
    pairs = ("Get the parameters of the model.", chinese), ("Fetch the model's params.", chinese)
    assert not check(*pairs).findings


def test_a_partial_or_cached_run_learns_what_a_whole_one_does(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    chinese = "返回当前模型的优化器列表。"
    wrong = ("Return the list of callbacks of the current model.", chinese)

    def found(pairs, **options):
        source, pages = files(pairs)
        write(tmp_path / "src", source)
        write(tmp_path / "docs", pages)
        return doclint.check("src", "docs", "generic", select=RULES, **options).findings

    pairs = [wrong, ("Return the list of optimizers of the current model.", chinese)]
    whole = found(pairs)
    assert [finding.severity for finding in whole] == ["warning"]
    assert found(pairs, apis="lib.f0") == whole
    assert found(pairs, cache_dir="cache") == found(pairs, cache_dir="cache") == whole
    fewer = [wrong, ("Close the file.", "关闭文件。")]
    assert found(fewer, cache_dir="cache", apis="lib.f0") == found(fewer, apis="lib.f0") != whole


@pytest.mark.parametrize(
    ("english", "chinese", "advice"),
    [
        ("The shape of the matrix.", "举阵的形状。", ['write "矩阵"']),
        ("The method of interpolation.", "差值的方法。", ['write "插值"']),
        ("Feed the neuron. Reset the neuron.", "馈送神经元。重置神经原。", ['write "神经元"']),
        ("Learn the bias.", "学习偏执项。", ['write "偏置项"']),
        ("The method of the difference.", "差值的方法。", []),
        ("The shape of the matrix.", "方阵的形状。", []),
        ("The number of the last layer.", "最后一层的结束值。", []),
        ("Flip the image.", "反转图像。", []),
    ],
)
def test_a_character_of_the_same_sound(english, chinese, advice):
    report = check_files(*files([(english, chinese)]), preset="generic", select=["misspelt-term"])
    assert [finding.advice for finding in report.findings] == advice
