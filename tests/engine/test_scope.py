import pytest

import doclint
from projects import (
    check_json,
    commit_all,
    copy_example,
    function,
    make_guides,
    make_project,
    page,
    write,
)
from projects import doclint as run

BASE = '''
class Base:
    def run(self, x):
        """Runs.

        Args:
            x (Tensor): The input.
        """
'''
CHILD_PAGE = """
.. py:class:: lib.Child()

.. py:method:: lib.Child.run(x)

    运行。
"""


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make_project(tmp_path, faulty=["f"])
    init = tmp_path / "src/lib/__init__.py"
    child = "from lib.base import Base\nclass Child(Base):\n    pass\n"
    return write(
        tmp_path,
        {
            "src/lib/__init__.py": init.read_text() + "from lib.child import Child\n",
            "src/lib/base.py": BASE,
            "src/lib/child.py": child,
            "docs/lib/Child_cn.rst": CHILD_PAGE,
        },
    )


def names(**scope):
    return [api.name for api in doclint.check(**scope).apis]


def faults(**scope):
    return [(f.api, f.kind) for f in doclint.check(**scope).shown().findings]


@pytest.mark.parametrize("file", ["src/lib/_f.py", "docs/lib/f_cn.rst"])
def test_a_file_of_either_side_selects_its_api(root, file):
    assert names(files=file) == ["lib.f"]
    assert sorted(faults(files=file)) == [("lib.f", "default"), ("lib.f", "optional")]


def test_base_class_and_re_export_count_for_what_they_affect(root):
    assert names(files="src/lib/base.py") == ["lib.Child", "lib.Child.run"]
    assert names(files="src/lib/__init__.py") == names()


def test_included_file_selects_the_page_that_includes_it(root):
    text, _, parameters = page("g").partition("参数\n")
    included = f"参数\n{parameters}"
    write(root, {"docs/lib/g_cn.rst": f"{text}.. include:: p.txt\n", "docs/lib/p.txt": included})
    assert names(files="docs/lib/p.txt") == ["lib.g"]


def test_folder_selects_its_files(root):
    assert names(files="docs/lib") == names()


def test_unrelated_file_selects_nothing_and_a_missing_one_is_an_error(root):
    assert names(files="doclint.toml") == []
    with pytest.raises(doclint.DoclintError, match="does not exist"):
        names(files="docs/lib/typo.rst")


def test_api_names_and_globs(root):
    assert names(apis="lib.Child") == ["lib.Child", "lib.Child.run"]
    assert names(apis=["lib.[fg]"]) == ["lib.f", "lib.g"]
    with pytest.raises(doclint.DoclintError, match=r"no API matches 'lib\.h'"):
        names(apis=["lib.f", "lib.h"])


def test_since_reports_only_what_the_change_brought_in(root):
    commit_all(root)
    assert names(since="HEAD") == []
    write(root, {"docs/lib/f_cn.rst": "\n" + page("f", faulty=True)})
    assert (names(since="HEAD"), faults(since="HEAD")) == (["lib.f"], [])
    write(root, {"src/lib/_g.py": function("g", faulty=True)})
    assert faults(since="HEAD") == [("lib.g", "optional")]


def test_since_sees_a_deleted_module(root):
    commit_all(root)
    (root / "src/lib/_g.py").unlink()
    init = root / "src/lib/__init__.py"
    init.write_text(init.read_text().replace("from lib._g import g\n", "").replace(", 'g'", ""))
    assert faults(since="HEAD") == [("lib.g", "coverage")]


def test_since_sees_a_deleted_page(root):
    commit_all(root)
    (root / "docs/lib/g_cn.rst").unlink()
    assert [(a.name, a.status) for a in doclint.check(since="HEAD").apis] == [("lib.g", "no-page")]


def test_since_with_two_repositories(root):
    commit_all(root / "src")
    commit_all(root / "docs")
    write(root, {"docs/lib/g_cn.rst": page("g", faulty=True)})
    assert faults(since="HEAD") == faults(docs_since="HEAD") == [("lib.g", "default")]


def test_bad_revision_is_an_error(root):
    commit_all(root)
    with pytest.raises(doclint.DoclintError, match="nonesuch"):
        names(since="nonesuch")


@pytest.mark.parametrize(
    "name", ["tinyspike.neuron.Neuron", "tinyspike", "tinyspike.*", "*.Neuron"]
)
def test_a_broken_module_that_may_hold_a_named_api_is_the_reason_given(tmp_path, name):
    root = write(
        copy_example("bilingual-docstrings", tmp_path), {"src/tinyspike/neuron.py": "def ("}
    )
    done = run(root, "check", "--api", name)
    assert done.returncode == 2
    assert (
        f"cannot check {name!r}: src/tinyspike/neuron.py:1: it is not valid Python" in done.stderr
    )


@pytest.mark.parametrize(
    ("path", "written"), [("concat_cn.rst", "lib.zzz"), ("other_cn.rst", "lib.concta")]
)
def test_a_named_api_brings_the_page_on_which_its_name_is_mistyped(tmp_path, path, written):
    (make_project(tmp_path, ["concat", "split"]) / "docs/lib/concat_cn.rst").unlink()
    write(tmp_path, {f"docs/lib/{path}": f".. py:function:: {written}(x)\n\n返回输入。\n"})
    found = check_json(tmp_path, "--api", "lib.concat")[1]["findings"]
    assert [(it["api"], it["rule"]) for it in found] == [(written, "unknown-api")]
    assert check_json(tmp_path, "--api", "lib.split")[1]["findings"] == []


def test_a_guide_can_be_named(tmp_path):
    found = check_json(make_guides(tmp_path, ["a", "b"]), "--api", "zh/b.md")[1]["findings"]
    assert {it["api"] for it in found} == {"zh/b.md"}


def test_a_name_that_is_defined_but_not_exported_is_called_that_until_it_is_gone(tmp_path):
    def message():
        (found,) = check_json(tmp_path, "--api", "lib.g")[1]["findings"]
        return found["message"]

    write(make_project(tmp_path), {"src/lib/__init__.py": "from lib._f import f\n"})
    assert message() == "`lib._g.g` is defined, but `lib` does not export it"
    write(tmp_path, {"src/lib/_g.py": "from lib._f import f as g\n"})
    assert message().startswith("the source has no `lib.g`")


def test_a_reference_to_a_name_that_is_not_exported_says_so(tmp_path):
    files = {
        "src/lib/_h.py": function("h"),
        "docs/lib/f_cn.rst": page("f").replace("返回输入。", "返回输入。参见 :func:`lib.h` 。"),
    }
    found = check_json(write(make_project(tmp_path), files), "--select", "dead-reference")[1]
    assert [it["message"] for it in found["findings"]] == [
        "`lib._h.h` is defined, but `lib` does not export it"
    ]
