from hypothesis import given, settings
from hypothesis import strategies as st

from doclint.model.doc import Block, Doc, Section
from doclint.model.pair import Link, Pair
from doclint.model.text import Text
from doclint.readers.markup.blocks import paragraph
from doclint.reports.html.rows import lay_out


def document(side, *texts):
    """A paragraph for each text; one that starts with `$` is a formula."""
    written = [Text.at(text, side, "file", line) for line, text in enumerate(texts, 1)]
    blocks = [Block("formula", t.span(), t) if t.value[0] == "$" else paragraph(t) for t in written]
    return Doc(side, None, (Section("description", None, None, tuple(blocks)),))


def rows_of(english, chinese, links, stock=()):
    """`links` holds the numbers of the paragraphs that are linked."""
    en, zh = document("en", *english), document("zh", *chinese)

    def sentences(doc, numbers):
        return tuple(s for n in numbers for s in doc.sections[0].blocks[n].sentences)

    alignment = tuple(
        Link(sentences(en, a), sentences(zh, b), "description", "description", 1, n in stock)
        for n, (a, b) in enumerate(links)
    )
    return lay_out(Pair("f", "paired", None, None, en, zh, alignment))


def texts(rows):
    return [tuple("".join(unit.text.value for unit in cell) for cell in (r.en, r.zh)) for r in rows]


def test_one_sided_sentences_keep_their_place():
    links = [([0], [0]), ([], [1]), ([1], [2]), ([2], [])]
    assert texts(rows_of("ABC", "甲乙丙", links)) == [
        ("A", "甲"),
        ("", "乙"),
        ("B", "丙"),
        ("C", ""),
    ]


def test_merged_sentences_share_a_row():
    assert texts(rows_of("AB", "甲", [([0, 1], [0])])) == [("AB", "甲")]


def test_reordered_chinese_is_set_beside_its_english_and_flagged():
    rows = rows_of("AB", "乙甲", [([0], [1]), ([1], [0])])
    assert texts(rows) == [("A", "甲"), ("B", "乙")]
    assert [row.reordered for row in rows] == [False, True]


def test_a_run_of_formulas_faces_the_one_that_it_splits():
    assert texts(rows_of(["$ab"], ["$a", "$b"], [])) == [("$ab", "$a$b")]


def test_filler_faces_filler_but_other_lone_sentences_face_gaps():
    links = [([0], []), ([], [0])]
    assert texts(rows_of("A", "甲", links, stock=(0, 1))) == [("A", "甲")]
    assert texts(rows_of("A", "甲", links)) == [("", "甲"), ("A", "")]


@settings(derandomize=True, deadline=None)
@given(*[st.lists(st.integers(0, 5), max_size=8)] * 2)
def test_every_sentence_is_shown_once_beside_its_link(en_groups, zh_groups):
    english = [f"E{n}" for n in range(len(en_groups))]
    chinese = [f"Z{n}" for n in range(len(zh_groups))]
    links = [
        [[n for n, g in enumerate(groups) if g == group] for groups in (en_groups, zh_groups)]
        for group in {*en_groups, *zh_groups}
    ]
    expected = [("".join(english[n] for n in a), "".join(chinese[n] for n in b)) for a, b in links]
    assert sorted(texts(rows_of(english, chinese, links))) == sorted(expected)
