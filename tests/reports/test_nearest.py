import pytest

from doclint.reports.nearest import NearestSentences
from doclint.testing import check_files
from projects import function, page

LONE = "The gradient is not computed for sparse inputs on the GPU."
BOTH = "Returns the input. The result is a copy.", "返回输入。结果是一个副本。"


def nearest(source, written):
    report = check_files({"lib/__init__.py": source}, {"lib/f_cn.rst": written})
    finding = next(it for it in report.findings if it.omitted)
    sentence = NearestSentences(report).of(finding)
    return sentence and sentence.text


@pytest.mark.parametrize(
    ("english", "expected"),
    [
        (f"Returns the input. {LONE} The result is a copy.", "返回输入。"),
        (f"{BOTH[0]} {LONE}", "结果是一个副本。"),
        (BOTH[0].replace("copy", f"copy, and the {LONE[4:-1]}"), "结果是一个副本。"),
    ],
)
def test_it_is_the_counterpart_or_the_sentence_before_the_gap(english, expected):
    source = function("f").replace("Returns the input.", english)
    assert nearest(source, page("f").replace("返回输入。", BOTH[1])) == expected


def test_a_place_that_the_other_language_lacks_has_none():
    source = function("f").replace("0.\n", "0.\n\n    Returns:\n        Tensor: The sorted rows.\n")
    assert nearest(source, page("f")) is None


def test_a_finding_that_points_at_words_of_both_languages_needs_none():
    source = function("f").replace("The input.", "The input. Its data type is float32 or int32.")
    assert nearest(source, page("f").replace("- 输入。", "- 输入，数据类型为 float32。")) is None
