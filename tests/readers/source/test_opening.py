import pickle
import zipfile

import pytest

from doclint.config.presets import load_preset
from doclint.files.trees import MAX_FILE_BYTES, MemoryTree
from doclint.files.workspace import Workspace
from doclint.model.errors import DoclintError, InputError
from doclint.readers.source import wheels
from doclint.readers.source.index import SourceIndex, module_paths
from doclint.readers.source.opening import open_source
from projects import write

LIB = {"lib/__init__.py": "", "lib/sub/__init__.py": "def f(): pass"}


def make_wheel(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


@pytest.mark.parametrize(
    ("under", "given"),
    [("", ""), ("", "lib"), ("", "lib/sub"), ("src", ""), ("src", "src"), ("python", "")],
)
def test_paths_start_at_the_top_package(tmp_path, under, given):
    write(tmp_path / under, LIB)
    write(tmp_path, {"tests/__init__.py": ""} if under else {"not-a-package/a.py": ""})
    assert module_paths(open_source([tmp_path / given], [])) == sorted(LIB)


def test_native_code_in_src_does_not_hide_the_package(tmp_path):
    write(tmp_path, {**LIB, "src/generate.py": "", "src/kernel.cc": ""})
    assert "lib/__init__.py" in module_paths(open_source([tmp_path], []))


@pytest.mark.parametrize("given", [[""], ["space"], ["space/a", "space/b"]])
def test_namespace_packages(tmp_path, given):
    files = {"space/a/__init__.py": "from space.b import f", "space/b/__init__.py": "def f(): pass"}
    write(tmp_path, files)
    source = open_source([tmp_path / folder for folder in given], [])
    index = SourceIndex(Workspace(source, MemoryTree({})), load_preset("generic"))
    assert index.locate("space.a.f").status == "python"


def test_a_package_is_found_without_being_imported(tmp_path, monkeypatch):
    write(tmp_path, {"boobytrap/__init__.py": "raise SystemExit", "boobytrap/a.py": "", "b.py": ""})
    monkeypatch.syspath_prepend(tmp_path)
    tree = open_source([], ["boobytrap.a"])
    assert module_paths(tree) == ["boobytrap/__init__.py", "boobytrap/a.py"]
    assert not tree.is_editable("boobytrap/a.py")


@pytest.mark.parametrize(
    ("name", "fault"),
    [("no_such_package", "not installed"), ("a-b", "not installed"), ("sys", "no Python source")],
)
def test_packages_that_cannot_be_read(name, fault):
    with pytest.raises(DoclintError, match=fault):
        open_source([], [name])


def test_a_wheel(tmp_path):
    files = {**LIB, "lib-1.data/purelib/more.py": "x", "../out.py": "", "/abs.py": ""}
    tree = pickle.loads(pickle.dumps(open_source([make_wheel(tmp_path / "a.whl", files)], [])))
    assert tree.paths() == [*sorted(LIB), "more.py"]
    assert tree.read("more.py") == b"x"


def test_limits_of_a_wheel(tmp_path, monkeypatch):
    wheel = make_wheel(tmp_path / "a.whl", {**LIB, "lib/big.py": " " * (MAX_FILE_BYTES + 1)})
    with pytest.raises(InputError, match="over the limit"):
        open_source([wheel], []).read("lib/big.py")
    monkeypatch.setattr(wheels, "MAX_SOURCE_BYTES", 2**20)
    with pytest.raises(DoclintError, match="limit of 1 MiB"):
        open_source([wheel], [])
    monkeypatch.setattr(wheels, "MAX_ENTRIES", 2)
    with pytest.raises(DoclintError, match="limit of 2 files"):
        open_source([wheel], [])


@pytest.mark.parametrize(
    ("name", "fault"),
    [("gone", "does not exist"), ("a.whl", "not a readable wheel"), ("a.txt", "not a folder")],
)
def test_sources_that_cannot_be_read(tmp_path, name, fault):
    write(tmp_path, {"a.whl": "text", "a.txt": "text"})
    with pytest.raises(DoclintError, match=fault):
        open_source([tmp_path / name], [])


@pytest.mark.parametrize("given", ["Lib", "Lib/lib"])
def test_a_stray_init_does_not_make_a_checkout_a_package(tmp_path, given):
    write(tmp_path / "Lib", {**LIB, "__init__.py": "", "setup.py": ""})
    assert "lib/sub/__init__.py" in open_source([tmp_path / given], []).paths()


def test_a_package_may_have_a_setup_script(tmp_path):
    write(tmp_path, {**LIB, "lib/setup.py": ""})
    assert "lib/setup.py" in open_source([tmp_path / "lib"], []).paths()
