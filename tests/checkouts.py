"""A library in a folder or a repository, edited and checked as its maintainers would."""

import json
import os
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from doclint.commands.main import main
from projects import commit_all, git

VIEW = '''
def {name}(x, axis=0):
    """Reshapes the input. The result shares memory with the input.

    Args:
        x (Tensor): The input.
        axis (int, optional): The axis to split. Default: 0.
    """
'''
VIEW_PAGE = """\
.. py:function:: lib.{name}(x, axis=0)

改变输入的形状。结果与输入共享内存。

参数：
    - **x** (Tensor) - 输入。
    - **axis** (int，可选) - 要切分的轴。默认值为 0。
"""
COPY = ("shares memory with", "is a copy of")
COPY_ZH = ("与输入共享内存", "是输入的副本")


class Checkout:
    def __init__(self, root):
        self.root = root

    def edit(self, path, old, new):
        text = (self.root / path).read_text("utf-8")
        assert old in text
        (self.root / path).write_text(text.replace(old, new, 1), "utf-8")

    def commit(self):
        commit_all(self.root)

    def git(self, *arguments):
        git(self.root, "-c", "commit.gpgsign=false", *arguments)

    def run(self, *arguments):
        """The exit code and standard output of doclint, in this process."""
        home, output = Path.cwd(), StringIO()
        os.chdir(self.root)
        try:
            with redirect_stdout(output):
                return main(list(arguments)), output.getvalue()
        finally:
            os.chdir(home)

    def check(self, *arguments):
        """The exit code, and the rule and side of each finding."""
        code, output = self.run("check", "--format", "json", *arguments)
        return code, [(it["rule"], it["side"]) for it in json.loads(output)["findings"]]
