import pytest

from doclint.commands.main import main
from doclint.files.toml import read_toml
from projects import copy_example, doclint, function, page, write

PLAIN = ".. py:function:: lib.f(x)\n\n   返回输入。\n"


def init(root, *arguments):
    assert main(["init", str(root), *map(str, arguments)]) == 0
    return read_toml(root / "doclint.toml")


@pytest.mark.parametrize("preset", ["paddle", "mindspore"])
def test_a_bare_check_works_afterwards(tmp_path, preset):
    root = copy_example(f"{preset}-style", tmp_path)
    before = doclint(root, "check")
    (root / "doclint.toml").unlink()
    assert init(root)["preset"] == preset
    after = doclint(root, "check")
    assert (after.returncode, after.stdout) == (1, before.stdout)


def test_decoys_are_passed_over(tmp_path):
    files = {
        "python/lib/__init__.py": function("f"),
        "docs/zh/api/lib/nn/f_cn.rst": page("f").replace("lib.f", "lib.nn.f"),
        "docs/zh/api/lib/nn/helper.py": "",
        "docs/en/f.rst": ".. py:function:: lib.f(x)\n\n   Returns the input.\n",
        "docs/zh/guide.rst": "指南\n====\n",
        "tests/lib/__init__.py": "",
        "tests/f_cn.rst": page("f"),
        "scripts/__init__.py": "",
        "build/lib/__init__.py": "",
        "env/pyvenv.cfg": "",
        "env/f_cn.rst": page("f"),
    }
    expected = {"source": ["python/lib"], "docs": ["docs/zh/api"], "preset": "paddle"}
    assert init(write(tmp_path, files)) == expected


@pytest.mark.parametrize(
    ("file", "source"), [("lib.py", "lib.py"), ("src/lib/core.py", "src/lib")], ids=str
)
def test_a_module_or_a_namespace_package(tmp_path, file, source):
    write(tmp_path, {file: function("f"), "文档 一/f.rst": PLAIN.encode("gbk")})
    assert init(tmp_path) == {"source": [source], "docs": ["文档 一"], "preset": "generic"}


def test_the_source_of_another_repository(tmp_path, capsys):
    write(tmp_path, {"code/lib/__init__.py": function("f"), "pages/api/f.rst": PLAIN})
    assert main(["init", str(tmp_path / "pages")]) == 2
    assert "cannot find the package lib" in capsys.readouterr().err
    assert init(tmp_path / "pages", "--source", tmp_path / "code")["source"] == ["../code"]


def test_an_installed_package(tmp_path):
    write(tmp_path, {"api/f.rst": PLAIN.replace("lib.f", "docutils.f")})
    assert init(tmp_path)["package"] == ["docutils"]


def test_without_pages_nothing_is_written(tmp_path, capsys):
    assert main(["init", str(write(tmp_path, {"lib/__init__.py": ""}))]) == 2
    assert "--docs" in capsys.readouterr().err
    assert not (tmp_path / "doclint.toml").exists()


@pytest.mark.parametrize("name", ["doclint.toml", "pyproject.toml"])
def test_a_configuration_is_never_overwritten(tmp_path, name):
    write(tmp_path, {name: "[tool.doclint]", "lib/__init__.py": "", "docs/f.rst": PLAIN})
    assert main(["init", str(tmp_path)]) == 2
    assert {p.name: p.read_text() for p in tmp_path.glob("*.toml")} == {name: "[tool.doclint]"}
