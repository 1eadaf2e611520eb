import pytest

from doclint.compare.align.aligner import align
from doclint.compare.align.gaps import find_gaps
from doclint.config.presets import load_preset
from doclint.model.pair import Pair

SORT, SORT_ZH = "Rows are sorted in descending order.", "各行按降序排序。"
SEED, SEED_ZH = "The random seed is fixed.", "随机种子是固定的。"


def gaps(en, zh):
    preset = load_preset("generic")
    pair = Pair("lib.shuffle", "paired", None, None, en, zh, align(en, zh, preset))
    return list(find_gaps(pair, preset))


def quoted(en, zh):
    return [(gap.where, gap.text.value) for gap in gaps(en, zh)]


def test_a_clause_that_has_moved_into_another_sentence_is_no_gap(doc):
    en = doc("en", "Open the log file, and rows are sorted in descending order.", seed=SEED)
    assert not quoted(en, doc("zh", "打开日志文件。", seed=f"随机种子是固定的，{SORT_ZH}"))


def test_the_text_of_one_parameter_does_not_answer_for_another(doc):
    en = doc("en", x=f"{SEED} {SORT}", y=f"{SEED} {SORT}")
    assert quoted(en, doc("zh", x=SEED_ZH + SORT_ZH, y=SEED_ZH)) == [("y", SORT)]


def test_a_parameter_that_one_side_lacks_is_left_to_the_structure_rules(doc):
    assert not quoted(doc("en", x=SEED, y=SORT), doc("zh", x=SEED_ZH))


@pytest.mark.parametrize("description", ["请参考 lib.other", "打乱。请参考 cn_api_lib_shuffle"])
def test_a_page_that_only_points_to_another_need_not_be_complete(doc, description):
    assert not quoted(doc("en", f"{SEED} {SORT}"), doc("zh", description))


def test_a_closing_reference_to_another_api_excuses_nothing(doc):
    found = quoted(doc("en", f"{SEED} {SORT}"), doc("zh", f"{SEED_ZH}请参考 lib.other"))
    assert ("description", SORT) in found


def test_pseudo_code_is_no_prose(doc):
    zh = doc("zh", f"{SEED_ZH}out_h = floor(in_h / stride_h) + offset_h")
    assert not quoted(doc("en", SEED), zh)


def test_a_call_is_not_answered_by_a_translation_of_its_name(doc):
    en = doc("en", f"{SEED} Then call ``reset()`` twice.")

    def missing(chinese):
        return any(gap.features["symbols missing"] for gap in gaps(en, doc("zh", chinese)))

    assert missing(f"{SEED_ZH}种子会重置。")
    assert not missing(f"{SEED_ZH}种子见 reset。")


def test_more_unsaid_text_gives_more_confidence(doc):
    zh = doc("zh", x=SEED_ZH)
    (short,) = gaps(doc("en", x=f"{SEED} Rows vary."), zh)
    (long,) = gaps(doc("en", x=f"{SEED} Rows of damaged archives are sorted by their height."), zh)
    assert 0 < short.confidence < long.confidence < 1
