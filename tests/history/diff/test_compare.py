import pytest

from doclint.config.settings import Settings
from doclint.files.workspace import Workspace
from doclint.history.diff.compare import compare
from doclint.model.errors import DoclintError
from doclint.reports.diff.formats import as_markdown, as_text
from doclint.reports.diff.outline import outline
from doclint.reports.terminal import Paint
from libraries import tree_of
from projects import function, page

CODE, PAGE = function("f"), page("f")


def state(code, text=None):
    files = {"lib/__init__.py": code} if isinstance(code, str) else code
    return Workspace(tree_of(files), tree_of({"f_cn.rst": text} if text else {}))


def diff(old, new, old_page=None, new_page=None, **options):
    settings = Settings(preset="paddle", jobs=1)
    return compare(state(old, old_page), state(new, new_page), settings, **options)


def statuses(result):
    return [(api.status, api.old_name, api.name) for api in result.apis]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("a", "a, b=1", [("parameter-added", "b", False)]),
        ("a", "a, b", [("parameter-added", "b", True)]),
        ("a, c=1", "a, b=1, c=1", [("parameter-added", "b", True)]),
        ("a, *, c=1", "a, b=1, *, c=1", [("parameter-added", "b", False)]),
        ("a, b", "a", [("parameter-removed", "b", True)]),
        ("a, b", "a, c", [("parameter-renamed", "c", True)]),
        ("a, /", "b, /", [("parameter-renamed", "b", False)]),
        ("a, b", "b, a", [("parameter-order", "signature", True)]),
        ("a, b", "a, *, b", [("parameter-kind", "b", True)]),
        ("a=1", "a=2", [("default", "a", True)]),
        ("a=1", "a=True", [("default", "a", True)]),
        ("a='x'", "a='X'", [("default", "a", True)]),
        ("a", "a=1", [("default", "a", False)]),
        ("a: int", "a: str", [("annotation", "a", False)]),
        ("a=1e-5, b='x', c=0.5", 'a=0.00001, b="x", c=HALF', []),
        ("*, a, b", "*, b, a", []),
        ("*args", "*rest", []),
        ("a: Optional[List[m.T]]", "a: 'None | list[T]'", []),
    ],
)
def test_signatures(old, new, expected):
    result = diff(f"def f({old}): pass", f"HALF = 0.5\n__all__ = ['f']\ndef f({new}): pass")
    assert [(c.aspect, c.where, c.breaking) for a in result.apis for c in a.changes] == expected


def test_added_removed_and_moved():
    old = {"lib/a.py": "def gone(): pass\ndef moves(x): pass"}
    new = {"lib/a.py": "def fresh(): pass", "lib/b.py": "def moves(x, y): pass"}
    result = diff(old, new)
    assert statuses(result) == [
        ("added", None, "lib.a.fresh"),
        ("removed", None, "lib.a.gone"),
        ("moved", "lib.a.moves", "lib.b.moves"),
    ]
    assert result.apis[2].changes[0].aspect == "parameter-added"


def test_a_definition_is_reported_once():
    code = "class Base:\n def run(self, a=1): pass\nclass A(Base): pass\nalias = Base"
    assert statuses(diff(code, code.replace("a=1", "a=2"))) == [("changed", None, "lib.Base.run")]


def test_names_that_come_and_go_say_what_remains():
    code = "def f(): pass\ndef h(): pass\n"
    gone, private = diff(f"{code}g = f", f"{code}__all__ = ['f']").apis
    assert (gone.name, gone.same_as, gone.breaking) == ("lib.g", "lib.f", True)
    assert (private.name, private.importable, private.breaking) == ("lib.h", True, False)


def test_rewrapping_and_bodies_are_no_change():
    code = (
        CODE.replace("The axis. Default", "The\n            axis.\n            Default")
        + "    go()"
    )
    assert diff(CODE, code, PAGE, PAGE.replace("返回输入。", "返回输\n入。")).apis == ()


@pytest.mark.parametrize(
    ("english", "chinese", "flags"),
    [
        ("The last axis.", "轴。", (("axis",), ())),
        ("The axis.", "最后一个轴。", ((), ("axis",))),
        ("The last axis.", "最后一个轴。", ((), ())),
        ("the axis.", "轴。", ((), ())),
    ],
)
def test_one_language_ahead(english, chinese, flags):
    code, text = CODE.replace("The axis.", english), PAGE.replace("轴。", chinese)
    (api,) = diff(CODE, code, PAGE, text).apis
    assert (api.english_only, api.chinese_only) == flags


def test_a_signature_that_the_page_did_not_follow():
    (api,) = diff(CODE, CODE.replace("axis=0", "axis=1"), PAGE, PAGE).apis
    assert api.english_only == ("signature",)


@pytest.mark.parametrize(
    ("old", "new", "minor"),
    [
        ("x (int): The recieved value.", "x (int): The received value.", "spelling"),
        ("x (int): A value", "x(int): a value.", "punctuation"),
        ("x (int): A value.", "x (int|None): A value.", "none-type"),
        ("x (int): The maximum.", "x (int): The minimum.", None),
        ("x (int): A row.", "x (int): A low.", None),
        ("x (int): In float32.", "x (int): In float64.", None),
        ("x (int): At most 1.5.", "x (int): At most 15.", None),
        ("x (int): In [0, 1].", "x (int): In [0, 1).", None),
    ],
)
def test_minor_edits(old, new, minor):
    codes = (
        f'def f(x):\n    """Go.\n\n    Args:\n        {entry}\n    """' for entry in (old, new)
    )
    assert {change.minor for change in diff(*codes).apis[0].changes} == {minor}


def test_a_broken_file_removes_nothing():
    result = diff({"lib/a.py": "def f(): pass"}, {"lib/a.py": "#\ndef f(: pass"})
    assert result.apis == ()
    assert [(side, error.line) for side, error in result.unreadable] == [("new", 2)]


def test_nothing_to_compare_is_an_error():
    with pytest.raises(DoclintError, match="nothing was compared"):
        diff("", "")
    with pytest.raises(DoclintError, match="no API matches"):
        diff(CODE, CODE, apis=["lib.g"])


def many(parameter, text):
    return "".join(f"def f{i}({parameter}):\n    '{text}'\n" for i in range(30))


def test_what_happens_everywhere_is_summed_up():
    result = diff(many("x", "Takes an Array."), many("x: int", "Takes an Image."))
    text = as_text(outline(result, "en"), Paint())
    assert "annotations added or dropped: 30" in text
    assert text.count("+ Image.") == 1
    assert "lib.f29" in text
    whole = as_text(outline(result, "en", everything=True), Paint())
    assert whole.count("x annotated as int") == whole.count("+ Takes an Image.") == 30


def test_text_stays_text():
    result = diff("def f(a=1): 'Old.'", "def f(a='`<b>@me'): 'New \x1b[31m <script>.'")
    assert "\x1b" not in as_text(outline(result, "en"), Paint())
    markdown = as_markdown(outline(result, "en"), "en", whole=False)
    assert "``'`<b>@me'``" in markdown
    assert "<script>" in markdown.split("```")[1]


def test_markdown_fits_a_comment():
    new = "".join(f"def function_{i}({'p' * 200}): pass\n" for i in range(400))
    laid_out = outline(diff("", new), "en")
    markdown = as_markdown(laid_out, "en", whole=False)
    assert len(markdown.encode()) < 65_536
    assert "more APIs do not fit" in markdown
    assert as_markdown(laid_out, "en", whole=True).count("lib.function_") == 400
