import pytest

from doclint.compare.facts.choices import named_values, numbered_names


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Either 'box' or \"tent\".", ["box", "tent"]),
        ("可选值：``box``、``tent`` 或 “bell”。", ["box", "tent", "bell"]),
        ("The filter's kind; it's passed to ``smooth``.", []),
        ("``True`` or ``False``.", []),
    ],
)
def test_named_values(stated, text, expected):
    assert stated(named_values, text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "'box' and 'tent' are 0 and 1 respectively.",
        "The ints 0, 1 correspond to 'box', 'tent'.",
        "The names are 'box', 'tent'. The corresponding ints are 0, 1.",
        "``'box'`` or ``0``: flat; ``'tent'`` or ``1``: peaked.",
        "'box' (0) or 'tent' (1).",
        "0: 'box', 1: 'tent'.",
        "可选值有 'box'、'tent'，对应的整数分别为 0，1。",
        "0 表示 'box'，1 表示 'tent'。",
    ],
)
def test_forms_of_a_mapping(stated, text):
    assert stated(numbered_names, text) == ["box = 0", "tent = 1"]


@pytest.mark.parametrize(
    "text",
    [
        "'box', 'tent' or 0, 1.",
        "'box', 'tent' and 'bell' are 0 and 1 respectively.",
        "'box' 为 2 维滤波器。",
    ],
)
def test_what_is_no_mapping(stated, text):
    assert stated(numbered_names, text) == []


def test_names_that_the_code_knows_need_no_quotes(prose):
    text = prose("Use 0 for box and 1 for tent.")
    found = numbered_names(text, {"box", "tent"})
    assert [(m.value.name, text.text[m.start : m.end]) for m in found] == [
        ("box", "0"),
        ("tent", "1"),
    ]
