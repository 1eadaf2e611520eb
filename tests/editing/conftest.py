from textwrap import dedent

import pytest

from doclint.commands.main import main

MODULE = '''\
def f(x, axis=0):
    """Sum along an axis.

    Args:
        x (Tensor): The input.
        axis (int): The axis. Default: 0.
    """
    return x
'''
PAGE = """\
.. py:function:: lib.f(x, axis=0)

沿一个轴求和。

参数
::::

- **x** (Tensor) - 输入。
- **axis** (int) - 轴。默认值为 0。
"""
STRUCTURE = "signature,params,optional,default,wrong-directive"


class Project:
    """A library and its pages in the current folder. Both start with one missing marker."""

    def __init__(self, root, capture):
        self.root = root
        self._capture = capture
        self.module = self.write("src/lib/__init__.py", MODULE)
        self.page = self.write("docs/f_cn.rst", PAGE)

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(dedent(content).encode() if isinstance(content, str) else content)
        return path

    def run(self, command, *options, source="src", select=STRUCTURE):
        inputs = ["--source", str(self.root / source), "--docs", str(self.root / "docs")]
        settings = ["--preset", "paddle", "--select", select, "--no-cache", "-j1"]
        self.code = main([command, *inputs, *settings, *options])
        self.out, err = self._capture.readouterr()
        self.err = err.decode()
        return self.code

    def fix(self, *options, **inputs):
        return self.run("fix", *options, **inputs)

    def contents(self):
        files = (path for path in self.root.rglob("*") if ".git" not in path.parts)
        return {path: path.read_bytes() for path in files if path.is_file()}


@pytest.fixture
def project(tmp_path, monkeypatch, capsysbinary):
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path, capsysbinary)
