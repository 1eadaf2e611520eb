import json
import pickle
from itertools import permutations

import pytest

from doclint.readers.source.summary import summarize
from libraries import index_of

F = "def f(x): pass\n"


def outcome(index, name):
    target = index.locate(name)
    return f"{target.path}:{target.qualname}" if target.status == "python" else target.status


@pytest.mark.parametrize(
    ("init", "name", "expected"),
    [
        ("from .a import f", "f", "lib/a.py:f"),
        ("from lib.a import f as g", "g", "lib/a.py:f"),
        ("from lib.a import f as g", "f", "missing"),
        ("from . import a\ng = a.f", "g", "lib/a.py:f"),
        ("import lib.a as b\ng = h = b.f", "h", "lib/a.py:f"),
        ("import lib.a\ng, h = 1, lib.a.f", "h", "lib/a.py:f"),
        ("", "a.f", "lib/a.py:f"),
        ("from .a import *", "f", "lib/a.py:f"),
        ("from .a import *", "_hidden", "missing"),
        ("from .b import *", "f", "lib/b.py:f"),
        ("from .b import *", "unlisted", "missing"),
        ("from .a import *\nfrom .b import *", "f", "lib/b.py:f"),
        ("from .b import *\nfrom .a import f", "f", "lib/a.py:f"),
        (f"{F}from .a import *", "f", "lib/a.py:f"),
        ("from .a import f\ng = f\nfrom .b import f", "g", "lib/a.py:f"),
        ("from .a import f\ndel f", "f", "missing"),
        ("from .a import gone", "gone", "missing"),
        ("from .a import f\nf = functools.lru_cache(8)(f)", "f", "lib/a.py:f"),
        ("from .a import f\ng = functools.partial(f, 1)", "g", "opaque"),
        ("try:\n from .a import f\nexcept ImportError:\n from .b import f", "f", "lib/a.py:f"),
        (f"try:\n from fast import f\nexcept ImportError:\n {F}", "f", "opaque"),
        ("if NEW:\n from .a import f\nelse:\n f = None", "f", "lib/a.py:f"),
        ("if TYPE_CHECKING:\n from .a import f\nelse:\n f = make()", "f", "lib/a.py:f"),
        (f"if __name__ == '__main__':\n {F}", "f", "missing"),
        ("from .same import same", "same", "lib/same.py:same"),
        ("from .same import same", "same.same", "lib/same.py:same"),
        ("from numpy import f", "f", "opaque"),
        ("from . import _built_later\nf = _built_later.f", "f", "opaque"),
        ("", "_fast.f", "opaque"),
        ("from ._fast import *", "f", "opaque"),
        ("from ._fast import *\n__all__ = ['f']", "f", "opaque"),
        ("from ._fast import *\n__all__ = ['f']", "g", "missing"),
        ("def __getattr__(name):\n return load(name)", "f", "opaque"),
        ("def __getattr__(name):\n raise ImportError(name)", "f", "missing"),
        ("for name in OPS:\n globals()[name] = make(name)", "f", "opaque"),
        ("locals().update(OPS)", "f", "opaque"),
        ("def g():\n locals().update(OPS)\n return globals()['g']", "f", "missing"),
        ("register_ops(__name__)", "f", "opaque"),
        ("def bind():\n global e, f\n f = 1", "f", "opaque"),
        (f"{F}f.__doc__ = TEMPLATE % 'f'", "f", "opaque"),
        (f"@functools.wraps(g)\n{F}", "f", "opaque"),
        (f"{F}if OLD:\n from .a import f", "f", "lib/__init__.py:f"),
        ("class C: pass\ndef add(name):\n setattr(C, name, 1)", "C.f", "opaque"),
        ("from ... import f", "f", "opaque"),
    ],
)
def test_where_a_name_leads(init, name, expected):
    files = {
        "lib/__init__.py": init,
        "lib/a.py": f"{F}def _hidden(): pass",
        "lib/b.py": f"__all__ = ['f']\n{F}def unlisted(): pass",
        "lib/same.py": "def same(): pass",
        "lib/_fast.cpython-311-x86_64-linux-gnu.so": b"\0",
    }
    assert outcome(index_of(files), f"lib.{name}") == expected


CLASSES = """
    import abc, outside
    class Root(abc.ABC):
        limit = 3
        def __init__(self): self.weight = 1
        def run(self): pass
        def stop(self): pass
        halt = stop
        class Inner:
            def go(self): pass
    class Left(Root): pass
    class Right(Root):
        def run(self): pass
    class Both(Left, Right): pass
    class Foreign(outside.Cell, Root):
        def own(self): pass
    class Items(list): pass
    class Proxy:
        def __getattr__(self, name): return 1
    class Made(metaclass=outside.Meta): pass
    def late(self): pass
    Left.late = late
    shared = Both()
    run = shared.run
"""


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Left.run", "Root.run"),
        ("Both.run", "Right.run"),
        ("Both.halt", "Root.stop"),
        ("Both.Inner.go", "Root.Inner.go"),
        ("Both.late", "late"),
        ("run", "Right.run"),
        ("Foreign.own", "Foreign.own"),
        ("Foreign.run", "opaque"),
        ("Both.limit", "opaque"),
        ("Both.weight", "opaque"),
        ("Both.__eq__", "opaque"),
        ("Both.walk", "missing"),
        ("Items.append", "opaque"),
        ("Items.walk", "missing"),
        ("Proxy.walk", "opaque"),
        ("Made.walk", "opaque"),
    ],
)
def test_members(name, expected):
    assert outcome(index_of(CLASSES), f"lib.{name}").removeprefix("lib/__init__.py:") == expected


def test_cycles_give_the_same_answers_in_any_order():
    files = {
        "lib/__init__.py": "from .a import *",
        "lib/a.py": "from .b import *\nfrom .b import loop, B\nclass A(B): pass",
        "lib/b.py": f"from .a import *\nfrom .a import loop, A\nclass B(A): pass\n{F}",
    }
    names = ["lib.f", "lib.b.nothing", "lib.a.loop", "lib.A.run"]
    answers = set()
    for order in permutations(names):
        index = index_of(files)
        answers.add(frozenset(map(index.locate, order)))
    assert len(answers) == 1
    assert [outcome(index, n) for n in names] == ["lib/b.py:f", "missing", "missing", "opaque"]


def test_modules_that_all_import_each_other_are_searched_once():
    stars = "".join(f"from lib.m{i} import *\n" for i in range(30))
    index = index_of({f"lib/m{i}.py": stars for i in range(30)})
    assert outcome(index, "lib.m0.nothing") == "missing"


def test_an_endless_chain_is_opaque():
    files = {f"lib/m{i}.py": f"from .m{i + 1} import f" for i in range(500)}
    assert outcome(index_of({**files, "lib/m500.py": F}), "lib.m0.f") == "opaque"


def test_a_broken_module_is_opaque_and_on_the_trail():
    index = index_of({"lib/__init__.py": "from .a import f", "lib/a.py": "def f(:"})
    assert index.locate("lib.f").status == "opaque"
    assert index.locate("lib.f").trail == ("lib/__init__.py", "lib/a.py")


def test_the_trail_is_whole_when_steps_are_remembered():
    index = index_of(
        {
            "lib/__init__.py": "from .a import A",
            "lib/a.py": "from .base import Base\nclass A(Base): pass",
            "lib/base.py": "class Base:\n def run(self): pass",
            "lib/other.py": "",
        }
    )
    assert index.locate("lib.A").trail == ("lib/__init__.py", "lib/a.py", "lib/base.py")
    assert index.locate("lib.A.run").trail == index.locate("lib.A").trail


def test_stubs_stand_in_where_there_is_no_source():
    files = {
        "lib/__init__.py": "from ._fast import f\nfrom .slow import g",
        "lib/_fast.pyi": "def f(x: int = ...) -> int: ...",
        "lib/slow.py": "def g(): pass",
        "lib/slow.pyi": "def g() -> None: ...",
    }
    assert outcome(index_of(files), "lib.f") == "lib/_fast.pyi:f"
    assert outcome(index_of(files), "lib.g") == "lib/slow.py:g"
    assert outcome(index_of(files, ignored_stubs=["lib/_*"]), "lib.f") == "opaque"


def test_patched_methods():
    patch = {"onto": "lib.Array", "nested-in": ["lib.patch"], "listed-in": ["lib.METHODS"]}
    code = """
        from native import Array
        def total(x, axis=None): pass
        METHODS = ["total"]
        def patch():
            def view(self, shape): pass
            setattr(Array, "view", view)
    """
    index = index_of(code, patches=[patch])
    for name, parameter in (("total", "axis"), ("view", "shape")):
        definition = index.read(index.locate(f"lib.Array.{name}"))
        assert definition.kind == "method"
        assert [p.name for p in definition.signature.parameters] == [parameter]
    assert index.locate("lib.Array.other").status == "opaque"
    assert index.members("lib.Array") == ["total", "view"]


@pytest.mark.parametrize(
    "statements",
    [
        "__all__ = ['f'] + a.__all__",
        "__all__ = ('f', *a.__all__)",
        "__all__: list[str] = ['f', 'h']\n__all__ += a.__all__\n__all__.remove('h')",
        "__all__ = []\n__all__.extend(a.__all__)\n__all__.append('f')",
        "from .a import __all__ as more\n_own = ['f']\n__all__ = sorted(_own + more)",
        "from .a import __all__\n__all__ = __all__ + ['f']",
    ],
)
def test_ways_to_build_all(statements):
    files = {
        "lib/__init__.py": f"from . import a\nfrom .a import *\n{F}def h(): pass\n{statements}",
        "lib/a.py": "__all__ = ['g']\ndef g(): pass",
        "lib/internal.py": "def helper(): pass",
    }
    assert index_of(files).public_names() == ["lib.f", "lib.g"]


def test_public_names_without_all():
    files = {
        "lib/__init__.py": "from os import getcwd\nfrom ._core import f\nalias = f\nLIMIT = 1",
        "lib/_core.py": f"{F}def unexported(): pass",
        "lib/extra.py": "from ._core import unexported\nclass C: pass\ndef _p(): pass",
        "lib/tests/test_f.py": "def test_f(): pass",
        "setup.py": "def build(): pass",
    }
    assert index_of(files).public_names() == ["lib.extra.C", "lib.f"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("lib.sofmax", "lib.softmax"),
        ("lib.Softmax", "lib.softmax"),
        ("lib.Layer", "lib.nn.Layer"),
        ("lib.nn.Layer.foward", "lib.nn.Layer.forward"),
        ("lib.quux", None),
    ],
)
def test_nearest(name, expected):
    files = {
        "lib/__init__.py": "def softmax(): pass",
        "lib/nn.py": "class Layer:\n def forward(self): pass",
    }
    assert index_of(files).nearest(name) == expected


def test_a_faint_likeness_counts_only_in_the_same_module():
    index = index_of({"lib/__init__.py": "def signbit(): pass", "lib/nn.py": ""})
    assert (index.nearest("lib.sign"), index.nearest("lib.nn.sign")) == ("lib.signbit", None)


def test_a_summary_survives_json():
    summary = summarize("a.py", f"from b import *\n__all__ = ['f']\nclass A(B):\n {F}")
    assert json.loads(json.dumps(summary)) == summary


def test_an_index_works_in_another_process():
    index = index_of({"lib/__init__.py": "from .a import f", "lib/a.py": ""})
    index.locate("lib.a.f")
    assert pickle.loads(pickle.dumps(index)).locate("lib.f").status == "missing"


def test_a_name_is_not_sought_behind_every_star():
    files = {f"lib/m{number}.py": f"def f{number}(): ..." for number in range(50)}
    files["lib/__init__.py"] = "".join(f"from .m{number} import *\n" for number in range(50))
    index = index_of(files)
    assert index.locate("lib.f0").trail == ("lib/__init__.py", "lib/m0.py")
    assert set(index.locate("lib.gone").trail) == set(files)
