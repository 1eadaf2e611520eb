import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doclint.compare.align import aligner
from doclint.compare.align.aligner import align
from doclint.config.presets import load_preset

OPEN, OPEN_ZH = "Open the log file.", "打开日志文件。"
SORT, SORT_ZH = "Rows are sorted in descending order.", "各行按降序排序。"
SEED, SEED_ZH = "The random seed is fixed.", "随机种子是固定的。"


def links(en, zh, preset=None):
    return align(en, zh, preset or load_preset("generic"))


def texts(found):
    return [([s.plain.value for s in k.en], [s.plain.value for s in k.zh]) for k in found]


def test_sentences_pair_whatever_their_order(doc):
    found = links(doc("en", f"{OPEN} {SORT} {SEED}"), doc("zh", SEED_ZH + OPEN_ZH + SORT_ZH))
    assert texts(found) == [([OPEN], [OPEN_ZH]), ([SORT], [SORT_ZH]), ([SEED], [SEED_ZH])]
    assert all(link.score > 0.8 for link in found)


def test_two_english_sentences_join_one_chinese(doc):
    merged = "打开日志文件，各行按降序排序。"
    assert texts(links(doc("en", f"{OPEN} {SORT}"), doc("zh", merged))) == [
        ([OPEN, SORT], [merged])
    ]


def test_one_english_sentence_joins_two_chinese(doc):
    merged = "Open the log file and sort its rows in descending order."
    found = links(doc("en", merged), doc("zh", OPEN_ZH + SORT_ZH))
    assert texts(found) == [([merged], [OPEN_ZH, SORT_ZH])]


def test_a_sentence_moves_between_the_description_and_a_parameter(doc):
    en = doc("en", f"{OPEN} {SORT}", seed=SEED)
    zh = doc("zh", OPEN_ZH, seed=SEED_ZH + SORT_ZH)
    (moved,) = [link for link in links(en, zh) if link.en_where != link.zh_where]
    assert (moved.en_where, moved.zh_where) == ("description", "seed")
    assert texts([moved]) == [([SORT], [SORT_ZH])]


def test_a_lone_sentence_keeps_its_place_among_the_links(doc):
    found = links(doc("en", f"{OPEN} {SEED}"), doc("zh", OPEN_ZH + SORT_ZH + SEED_ZH))
    assert texts(found) == [([OPEN], [OPEN_ZH]), ([], [SORT_ZH]), ([SEED], [SEED_ZH])]
    assert not found[1].stock


def test_leftovers_that_face_each_other_are_a_weak_link(doc):
    (link,) = links(doc("en", x="The frobnicated widget."), doc("zh", x="待处理的部件。"))
    assert link.en and link.zh and link.score < 0.5


def test_a_stated_default_needs_no_counterpart(doc):
    found = links(doc("en", x=f"{SEED} Default: 0."), doc("zh", x=SEED_ZH))
    assert [link.stock for link in found] == [False, True]


def test_the_glossary_of_a_user_teaches_a_term(doc):
    en, zh = doc("en", "Frobnicate the wug."), doc("zh", "拨弄小鸟。")
    taught = load_preset("generic").extended(
        {"glossary": {"frobnicate": ["拨弄"], "wug": ["小鸟"]}}
    )
    assert links(en, zh)[0].score == 0
    assert links(en, zh, taught)[0].score == 1


@pytest.mark.parametrize("spread", ["sentences", "parameters"])
def test_the_work_grows_in_step_with_the_text(doc, monkeypatch, spread):
    calls = []
    similarity = aligner.similarity
    monkeypatch.setattr(aligner, "similarity", lambda a, b: calls.append(1) or similarity(a, b))

    def work(count):
        calls.clear()
        if spread == "sentences":
            links(doc("en", f"{OPEN} " * count), doc("zh", OPEN_ZH * count))
        else:
            en = doc("en", **{f"a{n}": OPEN for n in range(count)})
            links(en, doc("zh", **{f"b{n}": OPEN_ZH for n in range(count)}))
        return len(calls)

    assert work(1000) <= 12 * work(100) + 1000


PIECES = [
    OPEN,
    SORT,
    SEED,
    OPEN_ZH,
    SORT_ZH,
    "Default: 1.",
    "（",
    "]",
    "``a, b``",
    "，",
    "。",
    "𠀀",
    " ",
]
PROSE = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=8).map(" ".join)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(PROSE, PROSE, PROSE, PROSE)
def test_every_sentence_stands_in_exactly_one_link(doc, a, b, c, d):
    en, zh = doc("en", a, x=b), doc("zh", c, x=d)
    found = links(en, zh)
    linked = [id(s) for link in found for s in (*link.en, *link.zh)]
    written = [id(s) for side in (en, zh) for p in side.passages() for s in p.sentences()]
    assert sorted(linked) == sorted(written)
    assert all(0 <= link.score <= 1 for link in found)
