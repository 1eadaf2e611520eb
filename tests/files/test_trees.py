import os

import pytest

from doclint.files.atomic import write_atomically
from doclint.files.trees import MAX_FILE_BYTES, FolderTree
from doclint.model.errors import InputError
from projects import write


def test_paths_are_sorted_and_enter_no_hidden_or_linked_folder(tmp_path):
    write(tmp_path, {"b.rst": "", "a/页 面.rst": "", ".git/config": "", "a/__pycache__/x": ""})
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    assert list(FolderTree(tmp_path).paths()) == ["a/loop", "a/页 面.rst", "b.rst"]


def test_link_inside_the_tree_is_read(tmp_path):
    write(tmp_path, {"a.rst": "text"})
    (tmp_path / "b.rst").symlink_to("a.rst")
    assert FolderTree(tmp_path).read("b.rst") == b"text"


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("../outside.rst", "outside"),
        ("link.rst", "outside"),
        ("loop.rst", "link"),
        ("absent.rst", "no such file"),
        ("pipe.rst", "not a regular file"),
        ("big.rst", "limit"),
    ],
)
def test_refusals_name_their_cause(tmp_path, path, cause):
    write(tmp_path, {"outside.rst": "text", "docs/big.rst": ""})
    docs = tmp_path / "docs"
    (docs / "link.rst").symlink_to(tmp_path / "outside.rst")
    (docs / "loop.rst").symlink_to("loop.rst")
    os.mkfifo(docs / "pipe.rst")
    os.truncate(docs / "big.rst", MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match=cause):
        FolderTree(docs).read(path)


def test_only_confines_listing_and_reading(tmp_path):
    write(tmp_path, {"a/x.rst": "", "b/y.rst": "", "m.py": ""})
    tree = FolderTree(tmp_path, ["a", "m.py"])
    assert list(tree.paths()) == ["a/x.rst", "m.py"]
    with pytest.raises(InputError, match="outside"):
        tree.read("b/y.rst")


def test_atomic_write_keeps_the_mode_and_the_link(tmp_path):
    write(tmp_path, {"real": "old"})
    (tmp_path / "real").chmod(0o751)
    (tmp_path / "link").symlink_to("real")
    write_atomically(tmp_path / "link", b"new")
    assert (tmp_path / "real").read_bytes() == b"new"
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o751
    assert sorted(path.name for path in tmp_path.iterdir()) == ["link", "real"]
