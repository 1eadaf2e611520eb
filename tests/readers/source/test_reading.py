import inspect
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doclint.model.errors import InputError
from doclint.readers.source.summary import summarize
from doclint.testing import check_files
from libraries import index_of, read, written_at


def parameters(definition):
    return [(p.name, p.default) for p in definition.signature.parameters]


def test_every_part_of_a_signature_is_in_its_place():
    code = (
        "@wrap(\n  1)\nasync def f(甲='乙',  /, b: int = (1),  # note (\n"
        "      *rest: str, c={\n 'k': 1,  # one\n}, **more ) -> 'X': '''文 doc'''\n"
    )
    definition = read(code)
    signature = definition.signature
    assert [(p.kind, p.default, written_at(code, p.span)) for p in signature.parameters] == [
        ("positional-only", "'乙'", "甲='乙'"),
        ("positional", "(1)", "b: int = (1)"),
        ("args", None, "*rest: str"),
        ("keyword-only", "{'k': 1}", "c={\n 'k': 1,  # one\n}"),
        ("kwargs", None, "**more"),
    ]
    assert written_at(code, signature.span) == code[code.index("(甲") : code.index(" ->")]
    assert written_at(code, definition.span) == "f"
    assert written_at(code, definition.docstring.span()) == "文 doc"
    assert (signature.returns, definition.decorators) == ("'X'", ("wrap",))


GAP = st.sampled_from(["", " ", "\t", "\n", "  # 注 (,\n    ", "\\\n"])
DEFAULT = st.sampled_from(["1", "'中,)'", "(1, 2)", "lambda a, b: a", "-1e-5", "f(x)[0]"])


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(GAP, GAP, DEFAULT, GAP), max_size=5), st.sampled_from(["\t", "  "]))
def test_spans_hold_for_any_layout(parts, indent):
    written = [f"p{i}{inner}={default}" for i, (_, inner, default, _) in enumerate(parts)]
    listed = "".join(f",{part[0]}{w}{part[3]}" for part, w in zip(parts, written, strict=True))
    code = f"class C:\n{indent}def f(self{listed}):\n{indent * 2}pass\n"
    signature = read({"lib/__init__.py": code.encode()}, "lib.C.f").signature
    assert [written_at(code, p.span) for p in signature.parameters] == written


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text("1 中\n\\'\"", max_size=20))
def test_a_docstring_reads_as_python_reads_it(text):
    assert read(f"def f(): {'.' + text!r}").docstring.value == f".{text}"


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*"f(),:=*[]'\n ", "def ", "class ", "pass", "\n  ", "type "])))
def test_any_text_is_read_or_refused(tokens):
    try:
        summarize("lib/__init__.py", "".join(tokens))
    except InputError as error:
        assert error.line >= 1
    else:
        index = index_of({"lib/__init__.py": "".join(tokens).encode()})
        assert all(index.read(index.locate(name)).span for name in index.public_names())


@pytest.mark.parametrize(
    ("literal", "value"),
    [
        (r'"a \\alpha \"b\" z"', r'a \alpha "b" z'),
        (r'r"a \\ z"', r"a \\ z"),
        (r'"a \times \frac \nabla z"', r"a \times \frac \nabla z"),
        ('"""a \\\n b z"""', "a  b z"),
        ("('a '  # \"no\"\n r'\\b z')", r"a \b z"),
    ],
)
def test_escapes(literal, value):
    code = f"def f():\n    {literal}\n"
    docstring = read(code).docstring
    assert docstring.value == value
    assert written_at(code, docstring.span(len(value) - 1)) == "z"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("class C: pass", []),
        ("class B:\n def __init__(self, a=1): pass\nclass C(B): pass", [("a", "1")]),
        ("class C:\n def __new__(cls, a): pass", [("a", None)]),
        ("class C:\n def __new__(cls, a): pass\n def __init__(s, *r, **k): pass", [("a", None)]),
        ("from typing import NamedTuple\nclass C(NamedTuple):\n a: int = 1", [("a", "1")]),
        (
            "@dataclass\nclass B:\n a: int\n b: int = field(default=1, kw_only=True)\n"
            "@dataclasses.dataclass()\nclass C(B):\n a: int = 2\n k: ClassVar[int] = 0\n"
            " def m(self): pass\n c: list = field(default_factory=list)\n"
            " d: int = field(init=False)",
            [("a", "2"), ("c", "[]"), ("b", "1")],
        ),
        ("import outside\nclass C(outside.Base): pass", None),
        ("@attrs.define\nclass C:\n _a: int", [("a", None)]),
        ("@record\nclass C:\n a: int", None),
        ("class C(Exception): pass", None),
        (
            "@dataclass\nclass B:\n a: int\n@dataclass(init=False)\nclass C(B):\n b: int",
            [("a", None)],
        ),
        ("@dataclass\nclass B:\n a: int = 1\n@dataclass\nclass C(B):\n a: float", [("a", "1")]),
        ("@dataclass(init=FLAG)\nclass C:\n a: int", None),
        ("@dataclass\nclass C:\n if new:\n  a: int", None),
        ("class B:\n def __init__(s): 1\n@record\nclass C(B):\n a: int", None),
        ("@define\nclass C:\n _a: int = field(alias='b', default=1)", [("b", "1")]),
    ],
)
def test_constructors(code, expected):
    definition = read(code, "lib.C")
    assert (definition.signature and parameters(definition)) == expected


FIELD = st.tuples(
    st.sampled_from("abc"),
    st.sampled_from(
        [
            ": int",
            ": int = 1",
            ": int = 2",
            " = 3",
            ": ClassVar[int] = 4",
            ": int = field(default=5)",
            ": int = field()",
            ": list = field(default_factory=list)",
            ": int = field(init=False)",
            ": int = field(default=6, kw_only=True)",
            ": InitVar[int] = 7",
        ]
    ),
)
DECORATORS = ["", *(f"@dataclass({o})" for o in ("", "init=False", "kw_only=True", "slots=True"))]
CLASS = st.tuples(
    st.sampled_from(DECORATORS), st.lists(FIELD, max_size=3, unique_by=lambda f: f[0])
)


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(CLASS, min_size=1, max_size=3))
def test_a_dataclass_has_the_signature_that_python_gives_it(classes):
    code = "from dataclasses import InitVar, dataclass, field\nfrom typing import ClassVar\n"
    for number, (decorator, fields) in enumerate(classes):
        base = f"C{number - 1}" if number else ""
        code += f"{decorator}\nclass C{number}({base}):\n 'Doc.'\n"
        code += "".join(f" {name}{rest}\n" for name, rest in fields)
    names = {"__name__": "builtins"}
    try:
        exec(code, names)
    except (TypeError, ValueError, AttributeError):
        return
    real = inspect.signature(names[f"C{number}"]).parameters.values()
    shown = {"<class 'inspect._empty'>": None, "<factory>": "[]"}
    if signature := read(code, f"lib.C{number}").signature:
        assert [(p.name, p.default, p.kind == "keyword-only") for p in signature.parameters] == [
            (p.name, shown.get(str(p.default), str(p.default)), p.kind == p.KEYWORD_ONLY)
            for p in real
        ]


NEW, OLD = "def f(a, b=1): 'New.'", "def f(a): 'Old.'"
BRANCHES = "import sys\nif sys.version_info >= (3, 11):\n {}\nelse:\n {}\n"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (BRANCHES.format(NEW, OLD), None),
        (BRANCHES.format("from outside import f", OLD), None),
        (BRANCHES.format("f = make()", OLD), None),
        (f"{OLD}\nif flag:\n {NEW}", None),
        (BRANCHES.format(OLD, OLD), [("a", None)]),
        (BRANCHES.format(OLD, "f = None"), [("a", None)]),
        (f"{OLD}\nif flag:\n f = traced(f)", [("a", None)]),
        (f"{BRANCHES.format(NEW, NEW)}{OLD}", [("a", None)]),
        ("class f:\n if new:\n  def __init__(s, a): 1\n else:\n  def __init__(s): 1", None),
        ("@composite\ndef f(draw, a): 'Doc.'", None),
    ],
)
def test_a_signature_that_depends_on_a_branch_is_not_given(code, expected):
    definition = read(code)
    assert (definition.signature and parameters(definition)) == expected


@pytest.mark.parametrize(("written", "docstring"), [("a, b=1", "New."), ("a", "Old.")])
def test_a_page_may_describe_either_branch(written, docstring):
    page = f".. py:function:: lib.f({written})\n\n说明。\n"
    source = {"lib/__init__.py": BRANCHES.format(NEW, OLD)}
    report = check_files(source, {"f.rst": page}, select=["signature"], keep_pairs=True)
    assert (report.findings, report.pairs[0].code.docstring.value) == ((), docstring)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("return a, b", ("tuple",)),
        ("x = [1]\n  return x if a else None", ("list", "None")),
        ("return self._space", ("Space",)),
        ("return a", ("",)),
        ("for x in a: pass\n  return x", ("",)),
    ],
)
def test_returned_types(body, expected):
    code = (
        "class C:\n def __init__(self):\n  self._space = self._adapt()\n"
        f" def _adapt(self): return spaces.Space()\n def m(self, a):\n  {body}\n"
        "class B:\n def m(self) -> 'Space': ...\nclass D(B):\n def m(self): return made()\n"
    )
    index = index_of(code)
    assert index.returned(index.locate("lib.C.m")) == expected
    assert index.returned(index.locate("lib.D.m")) == ("Space",)


def test_kinds_of_member():
    code = '''
        class B:
            def run(self, a):
                """Base."""
        class C(B):
            """Class."""
            def __init__(self):
                """Constructor."""
            def run(self, a): return a
            @staticmethod
            def make(a): pass
            @property
            def size(self):
                """Getter."""
            @size.setter
            def size(self, value):
                """Setter."""
            length = property(run)
    '''
    assert read(code, "lib.C").constructor_docstring.value == "Constructor."
    run, make, size = (read(code, f"lib.C.{name}") for name in ("run", "make", "size"))
    assert (run.kind, run.docstring.value, run.returns_value) == ("method", "Base.", True)
    assert (parameters(make), make.returns_value) == ([("a", None)], False)
    assert (size.kind, size.docstring.value, size.signature) == ("property", "Getter.", None)
    assert read(code, "lib.C.length").kind == "property"


def test_overloads():
    overloads = "@overload\ndef f(a: int): 'Doc.'\n@typing.overload\ndef f(a: str, b=1): ...\n"
    definition = read(f"{overloads}def f(*a): pass")
    assert parameters(definition) == [("a", None)]
    assert [len(signature.parameters) for signature in definition.overloads] == [1, 2]
    assert definition.docstring.value == "Doc."
    assert read({"lib.pyi": overloads}).signature is None


def test_enums():
    definition = read("from enum import Enum\nclass C(Enum):\n A = 1\n B = auto()", "lib.C")
    assert (definition.members, definition.signature) == (("A", "B"), None)


def test_docstrings_from_elsewhere():
    code = "def f(): 'Own.'\ng = f\ng.__doc__ = 'Alias.'\ndef h(): pass\nh.__doc__ = f.__doc__"
    assert [read(code, f"lib.{n}").docstring.value for n in "fgh"] == ["Own.", "Alias.", "Own."]
    assert (
        read({"lib.py": "def f(): pass", "lib.pyi": "def f(): 'Stub.'"}).docstring.value == "Stub."
    )


def test_constants_behind_defaults():
    files = {
        "lib/__init__.py": """
            import enum
            from . import limits
            from .limits import EPS, SIZE, GUESS, STATE
            class Mode(enum.Enum):
                FAST = 1
            def f(a=EPS, b=limits.EPS, c=Mode.FAST, d=SIZE, e=GUESS, f=STATE): pass
        """,
        "lib/limits.py": """
            EPS = 1e-5
            SIZE = 2 * UNIT
            GUESS = 1
            if BIG:
                GUESS = 2
            STATE, OTHER = 1, 2
        """,
    }
    values = [p.default_value for p in read(files).signature.parameters]
    assert values == ["1e-5", "1e-5", None, None, None, None]


DEPENDENT = {
    "lib/__init__.py": "from .base import B\nclass C(B):\n 'Doc.'\n def g(_): 'unrelated'\n",
    "lib/base.py": (
        "from .values import EPS, MODES, Kind\nclass B:\n"
        " def __init__(self, mode, kind: Kind, eps=EPS):\n  assert mode in MODES\n"
    ),
    "lib/values.py": "EPS = 0.5\nMODES = ('up',)\nKind = Literal['big']\n",
}


def digests(files):
    return [region.digest for region in index_of(files).locate("lib.C").regions]


@pytest.mark.parametrize("word", ["in MODES", "0.5", "'up'", "'big'"])
def test_regions_change_with_all_that_is_read(word):
    edited = {path: text.replace(word, f"{word} or 1") for path, text in DEPENDENT.items()}
    assert digests(edited) != digests(DEPENDENT)


def test_regions_change_with_nothing_else():
    edited = {path: "\n#\n" + text.replace("unrelated", "new") for path, text in DEPENDENT.items()}
    assert digests(edited) == digests(DEPENDENT)


NEWER = '''\
type Mode[T] = (
    Literal["up", "down"])
class Box[T: (int, str)](Base): pass
class Bare[
    T,
]:
    def f[U = int,
          *Ts](self, 甲: U, mode: Mode = "up", *rest: *Ts) -> tuple[*Ts]:
        """The doc."""
        try:
            print(f"{"é" + f'{甲!r:>{9}}'} {
                mode}" "x", t"{mode}")
        except A, B:
            pass
        try: pass
        except* (C): pass
        return 1
'''


def test_brackets_and_newer_strings_in_a_signature():
    code = """def f[T: (int, str)](a: (int) = ( # )\n 1), b=(1) + (2), c=f"{d["k"]}") -> (T): 1\n"""
    signature = read(code).signature
    assert [p.default for p in signature.parameters] == ["1", "(1) + (2)", 'f"{d["k"]}"']
    assert written_at(code, signature.span) == code[code.index("(a:") : code.index(" ->")]
    assert (signature.parameters[0].annotation, signature.returns) == ("(int)", "(T)")


def test_syntax_newer_than_the_interpreter():
    definition = read(NEWER, "lib.Bare.f")
    spans = [written_at(NEWER, p.span) for p in definition.signature.parameters]
    assert spans == ["甲: U", 'mode: Mode = "up"', "*rest: *Ts"]
    assert written_at(NEWER, definition.docstring.span()) == "The doc."
    assert definition.facts["mode"].choices == ("up", "down")
    assert written_at(NEWER, read(NEWER, "lib.Box").span) == "Box"


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("a = 1\n\ndef f(:\n    pass\n", 3),
        ("def f():\n    pass\n  b = 1\n", 3),
        ("a = 1\nb = '''open\n", 2),
        ("type A = int\n\n\n\nb = = 1\n", 5),
    ],
)
def test_a_syntax_error_has_its_line(code, line):
    with pytest.raises(InputError, match="not valid Python") as raised:
        summarize("a.py", code)
    assert raised.value.line == line


@pytest.mark.parametrize("code", ["(" * 500 + ")" * 500, "-" * 50_000 + "1"], ids=["(", "-"])
def test_deep_nesting_is_refused(code):
    with pytest.raises(InputError, match="deeply"):
        summarize("a.py", code)


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="`type` statements need no libcst here")
@pytest.mark.parametrize(
    ("start", "link", "count"),
    [
        ("if a: 1\n", "elif a: 1\n", 900),
        ("if a: 1\n", "elif a: 1\n", 20_000),
        ("", "lambda a, b: ", 20_000),
    ],
)
def test_long_chains_in_newer_syntax_are_refused(start, link, count):
    with pytest.raises(InputError, match="deeply"):
        summarize("a.py", f"type A = int\n{start}{link * count}1")


@pytest.mark.parametrize(
    "files",
    [
        {"lib/__init__.py": "def f(): pass\nadd_docstr(f, 'Given.')"},
        {
            "lib/__init__.py": "def f(): pass",
            "lib/docstr/math.py": "import lib\nadd_docstr(\n    lib.f,\n    'Given.',\n)",
        },
    ],
)
def test_a_docstring_that_a_call_sets(files):
    assert read(files).docstring.value == "Given."


def test_a_function_that_is_also_a_method_is_read_right_under_both_names():
    index = index_of("def f(x, y):\n assert x in (1, 2)\nclass C:\n g = f")
    method, function = (index.read(index.locate(name)) for name in ("lib.C.g", "lib.f"))
    assert (method.kind, parameters(method), method.facts) == ("method", [("y", None)], {})
    assert (function.kind, len(parameters(function))) == ("function", 2)
    assert function.facts["x"].choices == (1, 2)


def test_a_starred_annotation_ends_where_it_is_written():
    code = "def f(*rest: * # all\n Ts, last=1): pass"
    spans = [written_at(code, parameter.span) for parameter in read(code).signature.parameters]
    assert spans == ["*rest: * # all\n Ts", "last=1"]


def test_equal_headers_keep_their_own_places():
    index = index_of("def f(x=1): pass\ndef longer(x=1): pass")
    read_both = (index.read(index.locate(name)) for name in ("lib.f", "lib.longer"))
    assert [d.signature.parameters[0].span.start for d in read_both] == [(1, 7), (2, 12)]


@pytest.mark.parametrize("piece", ["\n" * 200_001, "a," * 250_001], ids=["lines", "tokens"])
def test_a_file_whose_tree_would_be_huge_is_refused(piece):
    with pytest.raises(InputError, match="over the limit"):
        summarize("a.py", piece)


def test_the_words_of_strings_and_comments_are_no_tokens():
    words = "a," * 250_001
    assert "f" in summarize("a.py", f"# {words}\nf = '''{words}'''")["names"]


@pytest.mark.parametrize(
    ("code", "size", "what"),
    [("def f():\n '{}'", 1_000_000, "docstring"), ("def f({}): pass", 100_000, "signature")],
)
def test_an_overlong_part_is_refused(code, size, what):
    with pytest.raises(InputError, match=f"the {what} is over the limit"):
        read(code.format("a" * size))


@pytest.mark.parametrize("value", ["Base.__doc__", "'Shared.'"])
def test_a_docstring_assigned_in_a_class_body(value):
    code = f"class Base:\n 'Shared.'\nclass Sub(Base):\n __doc__ = {value}"
    assert read(code, "lib.Sub").docstring.value == "Shared."


def test_a_name_rebound_to_a_call_on_itself_keeps_its_definition():
    assert parameters(read("def f(x): pass\nf = traced(f, level=1)")) == [("x", None)]
