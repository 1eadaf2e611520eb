import io
from pathlib import Path

import pytest

from doclint.files.atomic import create_file, is_stream


def test_a_new_file_overwrites_nothing(tmp_path):
    create_file(tmp_path / "a", b"first")
    with pytest.raises(FileExistsError):
        create_file(tmp_path / "a", b"second")
    assert (tmp_path / "a").read_bytes() == b"first"


def test_a_full_disk_leaves_no_new_file(tmp_path, monkeypatch):
    class Full(io.FileIO):
        def write(self, data):
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "open", lambda path, mode, buffering: Full(path, mode))
    with pytest.raises(OSError, match="No space"):
        create_file(tmp_path / "a", b"text")
    assert list(tmp_path.iterdir()) == []


def test_a_descriptor_is_a_stream_even_if_it_leads_to_a_file(tmp_path):
    with (tmp_path / "a").open("w") as file:
        (tmp_path / "link").symlink_to(f"/dev/fd/{file.fileno()}")
        assert is_stream(tmp_path / "link")
    assert not is_stream(tmp_path / "a")
    assert not is_stream(tmp_path / "absent")
