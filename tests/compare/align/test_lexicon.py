import pytest

from doclint.compare.align import dictionary
from doclint.compare.align.clauses import SentenceReader
from doclint.config.presets import load_preset
from doclint.model.errors import DoclintError


@pytest.fixture(scope="module")
def reader():
    return load_preset("generic").derive(SentenceReader)


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("convolutions", "卷积"),
        ("umbrellas", "雨伞"),
        ("matrices", "矩阵"),
        ("three", "三维"),
        ("three", "3"),
        ("kernel_size", "大小"),
        ("float32", "ｆｌｏａｔ３２"),
        ("1.0", "1"),
    ],
)
def test_translations_match(reader, english, chinese):
    (left,), (right,) = reader.words(english), reader.words(chinese)
    assert left.keys & right.keys


@pytest.mark.parametrize(("english", "chinese"), [("row", "列"), ("weight", "雨伞"), ("2", "3")])
def test_other_words_do_not(reader, english, chinese):
    (left,), (right,) = reader.words(english), reader.words(chinese)
    assert not left.keys & right.keys


def test_chinese_is_cut_at_the_terms_of_the_glossary(reader):
    assert reader.lexicon.cut("将学习率作用于每个卷积核") == [
        "将",
        "学习率",
        "作用",
        "于",
        "每个",
        "卷积核",
    ]


def test_stop_words_and_tex_commands_are_no_words(reader):
    assert reader.words(r"it is the \frac 的") == ()


def test_the_dictionary_gives_every_reading_and_no_remarks():
    senses = dictionary.senses("长")
    assert {"long", "to grow"} <= set(senses)
    assert all(sense.isascii() and "(" not in sense for sense in senses)


def test_clauses_end_outside_brackets_and_code(reader, doc):
    text = "形状为 [N, C]，调用 ``f(a), g`` 之后释放：内存。"
    (unit,) = reader.units(doc("zh", text))
    plain = unit.sentence.plain.value
    clauses = [plain[clause.start : clause.end] for clause in reader.clauses(unit)]
    assert clauses == ["形状为 [N, C]", "调用 f(a), g 之后释放", "内存"]


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ({"glossary": {"wug": 3}}, "glossary.wug must be a list"),
        ({"prose": {"stock": ["("]}}, "bad regular expression"),
    ],
)
def test_a_broken_table_names_its_cause(tables, cause):
    with pytest.raises(DoclintError, match=cause):
        load_preset("generic").extended(tables).derive(SentenceReader)


def test_the_glossary_for_a_text_has_its_terms_and_no_general_words(reader):
    for text in ("Use the gradient of the sphere.", "使用梯度。"):
        entries = reader.lexicon.glossary_for(text)
        assert "梯度" in entries["gradient"]
        assert "use" not in entries and "optimizer" not in entries
