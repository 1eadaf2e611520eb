"""Markdown as blocks, each with its exact place."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doclint.model.doc import sentences_in, walk
from doclint.model.errors import InputError
from doclint.model.text import Text
from doclint.readers.markup.markdown.blocks import read_markdown


def read(source):
    return read_markdown(Text.at(source, "en", "page.md"))


@pytest.mark.parametrize(
    ("source", "kinds"),
    [
        ("---\ntitle: x\n---\n\nText.", ["paragraph"]),
        ("- a\n- b", ["list", "item", "paragraph", "item", "paragraph"]),
        ("```python\nx = 1\n```\n\n    y = 2", ["code", "code"]),
        ("$$\nx^2\n$$", ["formula"]),
        ("![a cat](cat.png)", ["figure"]),
        ('<div><img src="cat.png"></div>', ["other", "figure"]),
        ("<!-- hidden -->", []),
        ("```{warning}\nHot.\n```", ["warning", "paragraph"]),
        (":::{note}\nCold.\n:::", ["note", "paragraph"]),
        ("!!! warning\n    Hot.", ["warning", "paragraph"]),
        ("/// tip\n\nCold.\n\n///", ["note", "paragraph"]),
        ("> [!WARNING]\n> Hot.", ["warning", "paragraph"]),
        ('=== "pip"\n\n    ```sh\n    pip install x\n    ```', ["code"]),
        ('--8<-- "intro.md"', ["other"]),
        ("```{unknown} x\nkept\n```", ["other"]),
        ("::: lib.f\n    members: true\n\n" * 20, ["other"] * 20),
        ("|a|\n|-|\n|b|", ["table", *["item", "item", "paragraph"] * 2]),
    ],
)
def test_each_construct_gives_its_blocks(source, kinds):
    assert [block.kind for block in walk(read(source))] == kinds


@pytest.mark.parametrize(
    ("source", "plain", "marked"),
    [
        ("Use `a_b` or **c**.", "Use a_b or c.", [("literal", "a_b"), ("strong", "c")]),
        ("A snake_case _word_.", "A snake_case word.", [("emphasis", "word")]),
        ("See [it][x].\n\n[x]: to.md", "See it.", [("link", "it")]),
        ("Call {func}`lib.f` now.", "Call lib.f now.", [("reference", "lib.f")]),
        ("One<br>two \\* $x$.", "One two * x.", [("math", "x")]),
    ],
)
def test_inline_markup(source, plain, marked):
    (sentence,) = sentences_in(read(source))
    assert sentence.plain.value == plain
    assert [(it.kind, plain[it.start : it.end]) for it in sentence.inlines] == marked


PIECES = st.sampled_from(
    [
        *("word", "文字", " ", "\n", "\n\n", "- ", "1. ", "> ", "    ", "# ", "`code`", "**", "_"),
        *("[a](b.md)", "![](c.png)", "|", "|-|-|\n", "```\n", "```{note}\n", ":::\n", "<b>", "\\"),
        *("!!! note\n    ", "$", "&amp;", "。", ". ", "\t"),
    ]
)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(PIECES, max_size=25).map("".join))
def test_every_letter_is_where_its_place_says(source):
    lines = source.split("\n")
    for sentence in sentences_in(read(source)):
        for offset, character in enumerate(sentence.plain.value):
            line, column = sentence.plain.position(offset)
            assert not character.isalnum() or lines[line - 1][column - 1] == character


def test_endless_nesting_is_refused_with_its_line():
    with pytest.raises(InputError, match="nested") as raised:
        read("Text.\n\n" + ":::{note}\n" * 50)
    assert raised.value.line > 2
