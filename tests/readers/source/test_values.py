from textwrap import indent

import pytest

from libraries import read

PRELUDE = """\
import enum
MODES = frozenset({"a", "b"})
CODES = {"a": 0, "b": 1}
REGISTRY = {"a": 0}
REGISTRY["b"] = 1
Mode = Literal["a", "b"]
class Level(enum.IntEnum):
    LOW = 0
    HIGH = 1
"""


def facts(body, parameter="p"):
    code = f"{PRELUDE}def f(self, {parameter}):\n{indent(body, '    ')}"
    checks = {"check": {"value": 0, "dtypes": 1}}
    return read(code, dtype_checks=checks).facts.get("p")


@pytest.mark.parametrize(
    "body",
    [
        "if p not in ('a', 'b'): raise ValueError",
        "assert p in MODES",
        "assert p == 'a' or 'b' == p",
        "if p != 'a' and p != 'b': raise ValueError",
        "if not p in CODES.keys(): raise ValueError",
        "known = ['a', 'b']\nassert p in known",
        "self.p = p\nassert self.p in ('a', 'b')",
        "if p == 'a': return 1\nelif p == 'b': return 2\nelse: raise ValueError",
        "if p == 'a': return 1\nif p == 'b': return 2\nraise ValueError",
        "if p == 'c': raise ValueError\nassert p in ('a', 'b')",
        "return CODES[p]",
        "n = CODES.get(p)\nif n is None: raise ValueError",
        "match p:\n case 'a' | 'b': pass\n case _: raise ValueError",
    ],
)
def test_closed_choices(body):
    assert (facts(body).choices, facts(body).closed) == (("a", "b"), True)


@pytest.mark.parametrize(
    "body",
    [
        "if p in ('a', 'b'): go()",
        "return CODES.get(p)",
        "if fast(): return\nassert p in ('a', 'b')",
        "if isinstance(p, str): assert p in ('a', 'b')",
        "assert p in ('a', 'b') or callable(p)",
        "p = p.lower()\nassert p in ('a', 'b')",
        "try: n = CODES[p]\nexcept KeyError: n = 0",
        "for x in xs:\n if x: return\nassert p in ('a', 'b')",
    ],
)
def test_open_choices(body):
    assert (facts(body).choices, facts(body).closed) == (("a", "b"), False)


@pytest.mark.parametrize(
    "body",
    [
        "p = convert(p)\nassert p in ('a', 'b')",
        "known = ['a']\nknown.append('b')\nassert p in known",
        "known = ['a']\nif gpu: known = ['b']\nassert p in known",
        "assert p in REGISTRY",
        "assert p in ('a', OTHER)",
        "def inner(p): assert p in ('a', 'b')",
        "if p is None: return",
        "if p == 'a': raise ValueError",
    ],
)
def test_nothing_is_claimed(body):
    assert facts(body) is None


def test_none_is_a_choice_where_it_is_let_through():
    assert facts("if p is not None: assert p in MODES").choices == ("a", "b", None)


@pytest.mark.parametrize(
    "body",
    [
        "if isinstance(p, str): p = {'a': 0, 'b': 1}.get(p.lower())",
        "n = CODES[p]",
        "name = {0: 'a', 1: 'b'}[p]",
        "n = ['a', 'b'].index(p)",
        "if p == 'a': p = 0\nelif p == 'b': p = 1",
        "if p == 'a': n = 0\nelif p == 'b': n = 1",
        "if p in ('a', 0): go()\nelif p == 'b' or p == 1: stop()",
    ],
)
def test_mappings(body):
    assert facts(body).mapping == {"a": 0, "b": 1}


@pytest.mark.parametrize(
    "body", ["n = {'a': True, 'b': False}[p]", "if p != 'a': n = 0\nelif p != 'b': n = 1"]
)
def test_what_is_no_mapping(body):
    assert facts(body).mapping == {}


@pytest.mark.parametrize(
    ("annotation", "choices", "closed"),
    [
        ("Literal['a', -1]", ("a", -1), True),
        ("Optional[Mode]", ("a", "b", None), True),
        ("'Mode'", ("a", "b"), True),
        ("Mode | int", ("a", "b"), False),
        ("Level", (0, 1), False),
    ],
)
def test_annotations(annotation, choices, closed):
    found = facts("if p == 'a': go()" if closed else "pass", f"p: {annotation}")
    assert (found.choices, found.closed) == (choices, closed)


def test_enums_in_the_body():
    assert facts("level = Level[p]").mapping == {"LOW": 0, "HIGH": 1}
    assert facts("level = Level(p)").choices == (0, 1)


def test_dtypes():
    body = "if gpu: check(p, ['f16', 'f32'])\nelse: lib.check(p.dtype, ('f32', 'f64'))"
    assert facts(body).dtypes == ("f16", "f32", "f64")
    assert facts(f"{body}\ncheck(p, more())").dtypes == ()


@pytest.mark.parametrize(
    "body",
    [
        "if p is None: p = -1",
        "if not p: self._p = -1",
        "n = -1 if p is None else p",
        "n = p if p is not None else -1",
        "p = p or -1",
    ],
)
def test_fallbacks(body):
    assert facts(body, "p=None").fallback == "-1"


@pytest.mark.parametrize(
    ("before", "closed"),
    [("y = 1\n ", True), ("if fast: return x\n ", False), ("if slow: ", False)],
)
def test_a_dtype_check_is_closed_if_no_call_gets_round_it(before, closed):
    code = f"def f(x):\n {before}check(x, ['int8'])\n return x"
    facts = read(code, dtype_checks={"check": {"value": 0, "dtypes": 1}}).facts["x"]
    assert (facts.dtypes, facts.dtypes_closed) == (("int8",), closed)
