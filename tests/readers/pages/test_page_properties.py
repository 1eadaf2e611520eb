from hypothesis import given, settings
from hypothesis import strategies as st

from doclint.model.doc import walk
from readers.pages.page_samples import HEADINGS, INDENTED, read

PIECES = sorted(
    {line.strip() for line in (HEADINGS + INDENTED).split("\n")}
    | {
        *(
            "",
            "..",
            "::",
            "-",
            "1.",
            "== ==",
            "+---+",
            ">>> f()",
            "文字::",
            "**注意：文字**",
            "返回类型：int",
        ),
        *(
            ".. note::",
            ".. note:: 文字",
            ".. deprecated:: 1.0 文字",
            ".. code-block::",
            ".. [1] 文字",
        ),
        *(
            ".. include:: x.txt",
            ".. py:function::",
            ".. py:method:: g(",
            ".. py:module:: lib",
            "属性",
        ),
        *(":param x:", ":type x: int", ":rtype:", ":returns: 文字", "注意", "weight", "返回："),
    }
)
MARGINS = st.sampled_from(["", "", " ", "  ", "    ", "        ", "\t", "\u3000", "- "])
LINES = st.tuples(MARGINS, st.sampled_from(PIECES) | st.text("ab*:.-`(文， ", max_size=8))
PAGES = st.lists(LINES.map("".join), max_size=25).map("\n".join)
FRAGMENT = "- **x** (int) - 片段。"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(PAGES)
def test_every_character_that_is_read_stands_where_it_is_said_to(body):
    text = f".. py:class:: lib.C(x)\n{body}"
    files = {"lib/f_cn.rst": text.split("\n"), "lib/x.txt": [FRAGMENT]}
    for declaration in read(text.encode(), others={"lib/x.txt": FRAGMENT}).declarations:
        blocks = [b for passage in declaration.doc.passages() for b in walk(passage.blocks)]
        assert all(part.span.start <= part.span.end for part in [declaration, *blocks])
        for piece in [declaration.head, *(block.text for block in blocks)]:
            for offset, character in enumerate(piece.value):
                line, column = piece.position(offset)
                assert character.isspace() or files[piece.path][line - 1][column - 1] == character


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("ab1 ,=*/:()[]'\"\\，（）", max_size=20))
def test_brackets_give_a_signature_or_a_cause(inside):
    (declaration,) = read(f".. py:function:: lib.f({inside})".encode()).declarations
    assert declaration.signature or declaration.signature_error or "[" in inside
