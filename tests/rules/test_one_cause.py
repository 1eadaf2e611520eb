from doclint.testing import check_example
from doclint_rules.helpers.examples import described


def test_a_formula_that_the_english_lacks_hides_no_sentence_that_the_chinese_lacks():
    english = "Smooth a signal. It is equivalent to calling ``x.backward()`` on the CPU device."
    chinese = "平滑信号。\n\n.. math::\n    y = mean(x)"
    found = check_example(described(english, chinese), "sentence", "block").shown().findings
    assert {(it.rule, it.side) for it in found} == {
        ("one-sided-formula", "en"),
        ("one-sided-sentence", "zh"),
    }
