import pytest

from doclint.compare.defaults.stated import only_states_default, stated_in
from doclint.config.presets import load_preset
from doclint.model.doc import Sentence
from doclint.model.text import Text

PRESET = load_preset("generic")


def sentence(words):
    text = Text.at(words, "en", "lib.py")
    return Sentence(text, text.span())


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("Default: 0.", "0"),
        ("The default value is 1e-5.", "1e-5"),
        ("Defaults to 'a b', which is slow.", "'a b'"),
        ("Default: step = -1.", "-1"),
        ("Default is None.If so, nothing is cut.", "None"),
        ("Default relu.", "relu"),
        ("The default is v0.02.", "v0.02"),
        ("Default: Mode.FAST.", "Mode.FAST"),
        ("None by default.", "None"),
        ("默认值为-1。", "-1"),
        ("默认值：[0., 1.]。", "[0., 1.]"),
        ("默认为 2**20，即一兆。", "2**20"),
        ("默认为True表示开启。", "True"),
        ("默认值为 －１．５ｅ－３。", "－１．５ｅ－３"),
        ("默认值为 –1．", "–1"),
        ("默认为Ｔｒｕｅ表示开启。", "Ｔｒｕｅ"),
        ("默认值：［１，２］。", "［１，２］"),
        ("缺省值是“mean”。", "“mean”"),
    ],
)
def test_finds_the_value_and_its_place(words, value):
    (stated,) = stated_in(sentence(words), PRESET)
    span = stated.value.span()
    assert words[span.column - 1 : span.end_column - 1] == value
    assert stated.firm


@pytest.mark.parametrize(
    "words",
    [
        "The default backend is used.",
        "Default is the centre.",
        "默认使用最后一维。",
        "默认为 2 行。",
    ],
)
def test_words_are_no_firm_value(words):
    assert not [stated for stated in stated_in(sentence(words), PRESET) if stated.firm]


def test_a_sentence_that_says_nothing_else():
    assert only_states_default(sentence("The default value is None."), PRESET)
    assert not only_states_default(sentence("默认值为 None，表示不裁剪。"), PRESET)
