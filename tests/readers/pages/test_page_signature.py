import pytest

from readers.pages.page_samples import read


def declaration(head):
    return read(f".. py:function:: {head}\n\n说明。").declarations[0]


@pytest.mark.parametrize(
    "head",
    [
        "lib.f(x, axis=(0, 1))",
        "lib.f (x, axis=(0, 1),):",
        "lib.f（x，axis＝(0, 1)）",
        "lib.f(x: dict[str, int], axis: tuple = (0, 1)) -> int",
        "lib.f(x,\n      axis=(0, 1))",
        "lib.f(x, \\\n      axis=(0, 1))",
        "def lib.f(self, x, axis=(0, 1))",
    ],
)
def test_spellings_of_one_signature(head):
    found = declaration(head)
    assert found.name == "lib.f"
    assert [(p.name, p.default) for p in found.signature.parameters] == [
        ("x", None),
        ("axis", "(0, 1)"),
    ]


def test_kinds_of_parameter():
    parameters = declaration("lib.f(a, /, b, \\*c, d='，)', **e)").signature.parameters
    kinds = ["positional-only", "positional", "args", "keyword-only", "kwargs"]
    assert [p.kind for p in parameters] == kinds
    assert parameters[3].default == "'，)'"


@pytest.mark.parametrize("head", ["lib.f", "lib.f:", "lib.f(a[, b])"])
def test_no_signature_to_compare(head):
    found = declaration(head)
    assert (found.signature, found.signature_error) == (None, None)


@pytest.mark.parametrize(
    ("head", "cause"),
    [
        ("lib.f((x, y)", "a closing `)` is missing"),
        ("lib.f(x))", "`)` is not part of a signature"),
        ("lib.f(x, y name=None)", "`y name=None` is not a parameter"),
        ("lib.f(x='a)", "a quotation mark is never closed"),
        ("lib.f(x=[1)]", "`)` closes no bracket"),
        ("lib.f(x,, y)", "a comma has no parameter before it"),
        ("lib.f(x=)", "`x=` is not a parameter"),
    ],
)
def test_unreadable_signature_names_its_cause_and_keeps_the_text(head, cause):
    found = declaration(head)
    assert (found.signature, found.signature_error.en) == (None, cause)
    assert found.doc


@pytest.mark.parametrize("rest", ["...", "…"])
def test_an_ellipsis_is_shorthand_and_no_fault(rest):
    (declaration,) = read(f".. py:function:: lib.f(a, b=2, {rest})").declarations
    assert (declaration.signature, declaration.signature_error) == (None, None)


def test_the_commas_of_a_lambda_part_no_parameters():
    (declaration,) = read(".. py:function:: lib.f(key=lambda a, b=1: a, lambda=2)").declarations
    written = [(p.name, p.default) for p in declaration.signature.parameters]
    assert written == [("key", "lambda a, b=1: a"), ("lambda", "2")]
