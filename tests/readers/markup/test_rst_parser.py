"""One parser reads pages and docstrings, and agrees with docutils on what is well formed."""

from textwrap import indent

from docutils import nodes
from docutils.core import publish_doctree
from hypothesis import given, settings
from hypothesis import strategies as st

from doclint.config.presets import load_preset
from doclint.model.text import Text
from doclint.readers.docstrings.reader import parse
from doclint.readers.guides.document import read_guide
from doclint.testing import check_files

PRESET = load_preset("generic")
SENTENCES = st.sampled_from(
    [
        "It reads the file.",
        "The rows are\nsorted by ``key`` first.",
        "**Large** files take 3 passes.",
    ]
)
CODE = st.sampled_from(
    [
        ".. code:: python\n\n   rows = load(path)\n\n   print(rows)",
        ">>> load(path)\n[1, 2]",
        ".. math::\n\n   y = x^2",
        "+----+----+\n| aa | bb |\n+----+----+",
        "===  ===\naaa  bbb\n===  ===",
    ]
)
MARKDOWN = st.sampled_from(
    ["```python\nrows = load(path)\n```", "$$\ny = x^2\n$$", "| aa | bb |\n|---|---|\n| 1 | 2 |"]
)
MARKERS = (
    ["- "] * 3,
    ["* "] * 3,
    ["1. ", "2. ", "3. "],
    ["a. ", "b. ", "c. "],
    ["(1) ", "(2) ", "(3) "],
)


def listed(markers, items):
    return "\n\n".join(
        marker + indent(item, " " * len(marker)).lstrip()
        for marker, item in zip(markers, items, strict=False)
    )


def bodies(others):
    """Each block follows a sentence, so that two lists or sessions never run together."""

    def nest(inner):
        lists = st.builds(listed, st.sampled_from(MARKERS), st.lists(inner, min_size=1, max_size=3))
        notes = inner.map(lambda body: f".. note::\n\n{indent(body, '   ')}")
        parts = st.lists(st.tuples(SENTENCES, others | lists | notes), min_size=1, max_size=2)
        return parts.map(lambda pairs: "\n\n".join(text for pair in pairs for text in pair))

    return st.recursive(SENTENCES, nest, max_leaves=6)


KINDS = {
    "bullet_list": "list",
    "enumerated_list": "list",
    "list_item": "item",
    "literal_block": "code",
    "doctest_block": "code",
    "math_block": "formula",
}


def by_docutils(node):
    if isinstance(node, nodes.paragraph):
        return " ".join(node.astext().split())
    kind = KINDS.get(node.tagname, node.tagname)
    return kind, [by_docutils(it) for it in node.children if kind in ("list", "item", "note")]


def ours(block):
    if block.kind == "paragraph":
        return " ".join(sentence.plain.value for sentence in block.sentences)
    return block.kind, [ours(child) for child in block.children]


def as_docstring(text):
    return [ours(it) for it in parse(Text.at(text, "en", "a.py"), PRESET).sections[0].blocks]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(bodies(CODE))
def test_the_blocks_are_those_of_docutils(text):
    options = {"halt_level": 2, "syntax_highlight": "none"}
    expected = [
        by_docutils(it) for it in publish_doctree(text, settings_overrides=options).children
    ]
    page = read_guide(text, "zh", "a.rst", PRESET)
    assert [ours(it) for it in page.sections[0].blocks] == as_docstring(text) == expected


@settings(max_examples=40, derandomize=True, deadline=None)
@given(bodies(CODE | MARKDOWN))
def test_a_text_compared_with_itself_has_no_difference(text):
    body = indent(text, "    ")
    source = {"lib/__init__.py": f'def f():\n    """\n{body}\n    """'}
    report = check_files(
        source, {"f.rst": f".. py:function:: lib.f()\n\n{body}\n"}, preset="generic"
    )
    assert [it.message for it in report.findings if it.kind not in ("language", "style")] == []
