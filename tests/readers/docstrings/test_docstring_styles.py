import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doclint.config.presets import load_preset
from doclint.model.code import Definition
from doclint.model.doc import sentences_in, walk
from doclint.model.errors import InputError
from doclint.model.text import Text
from doclint.readers.docstrings.reader import parse, read_docstring

PRESET = load_preset("generic")

GOOGLE = """Scale a row.

    Args:
        x (list of int): The row.
        by (float, optional): The factor.
            Default: 2.
        **rest: Ignored.

    Returns:
        list: The new row.

    Raises:
        ValueError: If it is empty.

    Examples:
        >>> scale([1])
        [2]
    """
NUMPY = """Scale a row.

    Parameters
    ----------
    x : list of int
        The row.
    by : float, optional
        The factor.
        Default: 2.
    **rest
        Ignored.

    Returns
    -------
    list
        The new row.

    Raises
    ------
    ValueError
        If it is empty.

    Examples
    --------
    >>> scale([1])
    [2]
    """
FIELDS = r"""Scale a row.

    :param list of int x: The row.
    :param by: The factor.
        Default: 2.
    :type by: float, optional
    :param \**rest: Ignored.
    :returns: The new row.
    :rtype: list
    :raises ValueError: If it is empty.

    Examples:
        >>> scale([1])
        [2]
    """


def read(source, names=""):
    return parse(Text.at(source, "en", "f.py"), PRESET, frozenset(names.split()))


def prose(blocks):
    return [sentence.plain.value for block in walk(blocks) for sentence in block.sentences]


@pytest.mark.parametrize("source", [GOOGLE, NUMPY, FIELDS], ids=["google", "numpy", "fields"])
@pytest.mark.parametrize("margin", ["    ", "\t", "  "])
def test_every_style_gives_the_same_doc(source, margin):
    doc = read(source.replace("    ", margin))
    kinds = [section.kind for section in doc.sections]
    assert kinds == ["description", "parameters", "returns", "raises", "examples"]
    assert [
        (e.name, e.stars, str(e.type), bool(e.optional), prose(e.blocks)) for e in doc.parameters()
    ] == [
        ("x", 0, "list of int", False, ["The row."]),
        ("by", 0, "float", True, ["The factor.", "Default: 2."]),
        ("rest", 2, "None", False, ["Ignored."]),
    ]
    assert doc.section("returns").type.value == "list"
    assert [entry.name for entry in doc.section("raises").entries] == ["ValueError"]
    assert [block.text.value for block in doc.section("examples").blocks] == [">>> scale([1])\n[2]"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("  a (int): A.\n   b (int): B.\n c (int): C.", "a b c"),
        ("a (int): A.\nb (int): B.", "a b"),
        ("  a (int): A.\n      b (int): B.", "a b"),
        ("  a (dict): Keys:\n      b (int): Key.\n      d (int): Key.\n  b (int): B.", "a b"),
        ("  a (dict): Keys:\n\n  - d: Key.\n\n  b: B.", "a b"),
        ("  a (int): A.\n  Default: 1.\n  see\n  https://example.org\n  b: B.", "a b"),
        ("  a (int): It is at most\n  b (the bound) at all times.", "a"),
        ("  parameters (list): P.\n  a: A.", "parameters a"),
        ("  a (int|\n    str): A.\n  stale (int): S.", "a stale"),
        ("  - **a** (int) - A.\n  - **b** (int) - B.", "a b"),
        ("  None", ""),
    ],
)
def test_which_lines_are_parameters(body, expected):
    doc = read(f"Do.\n\nArgs:\n{body}\n", "a b c parameters")
    assert " ".join(entry.name for entry in doc.parameters()) == expected


@pytest.mark.parametrize(
    "heading",
    [
        "Return:\n  bool, yes.",
        "Returns (bool): yes.",
        "**Returns**：\n  bool.",
        "Retruns:\n  bool.",
    ],
)
def test_variants_of_a_heading(heading):
    assert read(f"Do.\n\n{heading}\n").section("returns").type.value == "bool"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (".. math::\n\n    y = a x", "formula"),
        (".. math:: y = a x", "formula"),
        (".. math::\ny = a x", "formula"),
        (".. code-block:: text\n\n    Returns:\n        all of the rows", "code"),
        ("::\n\n    y = x", "code"),
        ("```python\nall of the rows\n```", "code"),
        ("Case 1:\n  Given:\n    x = [[1, 2],\n         [3, 4]]", "code"),
        ("Case 2:\n  x: [B, K], y: [K]\n  out: [B]", "code"),
        ("for i in range(n):\n    total += x[i]", "code"),
        ("q0: ──H──●──\n         │\nq1: ─────X──", "code"),
        ("=====  =====\nleft   right\n=====  =====", "table"),
        (".. image:: rows.png\n    :alt: all of the rows", "figure"),
        ("${comment}", "other"),
        (":api_attr: imperative", "other"),
    ],
)
def test_what_is_not_prose(text, kind):
    (section,) = read(f"Before.\n\n{text}\n\nIt goes on after.\n").sections
    assert [block.kind for block in section.blocks] == ["paragraph", kind, "paragraph"]
    assert prose(section.blocks) == ["Before.", "It goes on after."]


def test_notes_and_text_between_sections_belong_to_the_description():
    doc = read("Do.\n\nArgs:\n  a: A.\n\nMore.\n\nWarning:\n  Slow.\n\n.. note:: Safe.\n")
    blocks = doc.section("description").blocks
    assert [block.kind for block in blocks] == ["paragraph", "paragraph", "warning", "note"]
    assert prose(doc.parameter("a").blocks) == ["A."]


def test_a_titled_part_after_the_examples_is_description():
    doc = read("Do.\n\nExamples:\n  >>> f()\n\nAbout the data:\n\nIt has two rows.\n")
    assert [block.kind for block in doc.section("examples").blocks] == ["code"]
    assert doc.section("description").blocks[-1].text.value == "It has two rows."


def test_a_worked_example_ahead_of_the_parameters_is_description():
    doc = read("Do.\n\nExample:\n  Two rows give one.\n\nArgs:\n  a: A.\n")
    assert [section.kind for section in doc.sections] == ["description", "parameters"]
    assert prose(doc.sections[0].blocks) == ["Do.", "Two rows give one."]


def test_a_list_needs_no_blank_line_before_it():
    _, items = read("One of:\n- a, which is\n  long\n- b\n").sections[0].blocks
    assert [prose([item]) for item in items.children] == [["a, which is long"], ["b"]]


def test_a_reference_on_one_line_is_a_sentence_of_the_description():
    (section,) = read("Do.\n\nReference: the paper.\n").sections
    assert prose(section.blocks) == ["Do.", "Reference: the paper."]


def test_a_named_link_gets_its_address():
    doc = read("See `the guide`_.\n\n.. _the guide: https://example.org/g\n")
    assert doc.sections[0].blocks[0].sentences[0].inlines[0].target == "https://example.org/g"


@pytest.mark.parametrize(
    ("own", "names", "description"),
    [
        ("A grid.", ["b"], "A grid."),
        ("A grid.\n\nArgs:\n  a: A.", ["a"], "A grid."),
        (" ", ["b"], "Make."),
    ],
)
def test_the_constructor_fills_in_for_the_class(own, names, description):
    texts = [Text.at(source, "en", "f.py") for source in (own, "Make.\n\nArgs:\n  b: B.")]
    doc = read_docstring(Definition("class", "Grid", texts[0].span(), None, *texts), PRESET)
    assert [entry.name for entry in doc.parameters()] == names
    assert prose(doc.sections[0].blocks) == [description]


def test_nesting_past_the_limit_is_refused():
    with pytest.raises(InputError, match="limit of 40 levels"):
        read("- " * 2000 + "deep")


LINES = [
    *(
        "",
        "",
        "Args:",
        "Returns:",
        "Examples:",
        "Note:",
        "Parameters",
        "----------",
        "Return type:",
    ),
    *("a (int): §", "b (int,", "a : int", "§ is here.", "§::", "- §", "-", "1. §", "Note: §"),
    *(".. math::", ".. note:: §", ".. code-block:: python", ":name: n", ">>> f(§)", "x = [§]"),
    *(":param a: §", ":type a: int", ":returns: it", ":raises E: §", "| § |", "```", "Returns: §"),
]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.tuples(st.sampled_from([0, 0, 1, 4, 8]), st.sampled_from(LINES)), max_size=12))
def test_no_text_is_lost_or_misplaced(rows):
    lines = [" " * indent + line for indent, line in rows]
    doc = read("\n".join(lines), "a b")
    texts = [section.type for section in doc.sections if section.type]
    texts += [entry.head for section in doc.sections for entry in section.entries]
    texts += [e.brackets for section in doc.sections for e in section.entries if e.brackets]
    texts += [block.text for passage in doc.passages() for block in walk(passage.blocks)]
    kept = set()
    for text in texts:
        for offset, character in enumerate(text.value):
            line, column = text.position(offset)
            assert character.isspace() or lines[line - 1][column - 1] == character
            kept.add(line if character == "§" else 0)
    assert kept >= {number for number, line in enumerate(lines, 1) if "§" in line}


@pytest.mark.parametrize("before", ["", "Returns:\n    The sum.\n\n"])
def test_a_lower_case_heading_may_be_a_parameters_name_too(before):
    written = f"Adds.\n\n{before}args:\n    x (int): One.\n    args:\n        The others."
    doc = parse(Text.at(written, "en", "f.py"), load_preset("generic"), frozenset({"x", "args"}))
    assert [entry.name for entry in doc.parameters()] == ["x", "args"]


@pytest.mark.parametrize(
    ("first", "is_text"),
    [
        ("lib.f(x, *sizes) -> Grid", False),
        ("Plan(steps=[n for n in range(3)], kind=<class 'list'>)", False),
        ("f(x) is the inverse of g(x)", True),
    ],
)
def test_a_signature_on_the_first_line_is_no_text(first, is_text):
    doc = parse(Text.at(f"{first}\n\nDoes it.", "en", "f.py"), load_preset("generic"))
    assert [block.text.value for block in doc.sections[0].blocks] == [first] * is_text + [
        "Does it."
    ]


def test_a_parameters_name_need_not_be_ascii():
    written = Text.at("Args:\n    größe (int): One.\n    θ: Two.", "en", "f.py")
    doc = parse(written, load_preset("generic"), frozenset({"größe", "θ"}))
    assert [entry.name for entry in doc.parameters()] == ["größe", "θ"]


def _parsed(docstring):
    return parse(Text.at(docstring, "en", "lib.py"), load_preset("generic"))


def test_bulleted_results_need_no_colon():
    doc = _parsed(
        "Resets.\n\nReturns:\n    - a (int), The state.\n    - b (int, optional), More.\n"
    )
    assert [entry.name for entry in doc.section("returns").entries] == ["a", "b"]


def test_a_simple_table_runs_to_its_closing_border():
    table = "=== ===\na   b\n=== ===\n1   2\n\n3   4\n=== ==="
    blocks = _parsed(f"Pairs.\n\n{table}\n\nThe end.").sections[0].blocks
    assert [block.kind for block in blocks] == ["paragraph", "table", "paragraph"]
    assert blocks[1].text.value == table


def test_an_option_of_a_table_may_wrap():
    doc = _parsed("Pairs.\n\n.. csv-table::\n    :header: a,\n        b\n\n    1, 2\n")
    table = doc.sections[0].blocks[1]
    assert (table.options, table.text.value) == ({"header": "a, b"}, "1, 2")


LISTS = {
    "google": "Args:\n    rows (int): How many.",
    "fields": ":param int rows: How many.",
    "numpy": "Parameters\n~~~~~~~~~~\nrows : int\n    How many.",
}


@pytest.mark.parametrize("style", LISTS)
@pytest.mark.parametrize("layout", ["{listed}\n\n{other}", "{other}\n\n{listed}"])
def test_styles_mix_in_one_docstring(style, layout):
    body = layout.format(listed=LISTS[style], other="Returns\n-------\nint\n    The size.")
    doc = parse(
        Text.at(f"Makes a grid.\n\n:meta private:\n\n{body}", "en", "a.py"), load_preset("generic")
    )
    assert [(entry.name, entry.type.value) for entry in doc.parameters()] == [("rows", "int")]
    assert doc.section("returns").type.value == "int"
    assert [it.plain.value for it in sentences_in(doc.section("description").blocks)] == [
        "Makes a grid."
    ]


def test_a_field_may_name_several_parameters():
    text = Text.at(":param int rows, columns: The size.", "en", "a.py")
    entries = parse(text, load_preset("generic"), frozenset(["rows", "columns"])).parameters()
    assert [(it.name, it.type.value) for it in entries] == [("rows", "int"), ("columns", "int")]
