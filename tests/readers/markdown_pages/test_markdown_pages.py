"""API pages in Markdown."""

import pytest

from doclint.testing import check_files
from projects import check_json, doclint, write

SOURCE = {
    "lib/__init__.py": "from lib.io import Reader, load",
    "lib/io.py": '''
def load(path, rate=8):
    """Loads a file.

    Args:
        path (str): The path of the file.
        rate (int, optional): The sample rate. Default: 8.
    """

class Reader:
    """Reads a file."""

    def read(self, path, rate=8):
        """Loads a file.

        Args:
            path (str): The path of the file.
            rate (int, optional): The sample rate. Default: 8.
        """
''',
}
LIST = "- **path** (str) - 文件的路径。\n- **rate** (int，可选) - 采样率。默认值：{}。"
TABLE = (
    "|参数|类型|说明|默认值|\n|-|-|-|-|\n|`path`|`str`|文件的路径。||\n|`rate`|`int`|采样率。|`{}`|"
)
FIELDS = ":param str path: 文件的路径。\n:param rate: 采样率。默认值：{}。\n:type rate: int, 可选"
PAGES = {
    "heading": ("lib.load", f"# lib.load(path, rate=8)\n\n加载文件。\n\n## 参数\n\n{LIST}"),
    "fence": (
        "lib.load",
        f"## `lib.load`\n\n```python\ndef load(path, rate=8):\n```\n\n加载文件。\n\n{TABLE}",
    ),
    "module in the title": (
        "lib.io.load",
        f"# lib.io\n\n## `load()`\n\n加载文件。\n\n**参数**：\n\n{LIST}",
    ),
    "class alone, in a group": (
        "lib.io.Reader.read",
        f"# 接口\n\n## `read()`\n\n### `Reader.read()`\n\n加载文件。\n\n参数：\n\n{TABLE}",
    ),
    "member": (
        "lib.Reader.read",
        "# class lib.Reader\n\n读取文件。\n\n"
        f"## read(path, rate=8)\n\n加载文件。\n\n参数：\n\n{LIST}",
    ),
    "MyST": ("lib.load", f"```{{py:function}} lib.load(path, rate=8)\n加载文件。\n\n{FIELDS}\n```"),
    "MyST with a list": (
        "lib.load",
        f":::{{py:function}} lib.load(path, rate=8)\n加载文件。\n\n参数：\n\n{LIST}\n:::",
    ),
}


def findings(text):
    found = check_files(SOURCE, {"api.md": text}, preset="generic").findings
    return [it for it in found if it.severity != "info"]


@pytest.mark.parametrize("form", PAGES)
def test_a_wrong_default_is_found_where_it_stands(form):
    name, template = PAGES[form]
    assert findings(template.replace("{}", "8")) == []
    text = template.replace("{}", "99")
    (finding,) = findings(text)
    span = finding.locations[0]
    assert (finding.rule, finding.api, finding.where) == ("wrong-default", name, "rate")
    assert text.split("\n")[span.line - 1][span.column - 1 : span.end_column - 1] == "99"


def test_a_heading_of_a_tutorial_declares_nothing():
    assert (
        findings("# 教程\n\n## load()\n\n先调用它。\n\n## other.f(x)\n\n参数：\n\n- x：输入。")
        == []
    )


@pytest.mark.parametrize("form", ["heading", "fence"])
def test_init_and_fix(tmp_path, form):
    right, wrong = (PAGES[form][1].replace("{}", it) for it in ("8", "99"))
    write(tmp_path, {**SOURCE, "docs/api.md": wrong.replace("rate=8", "rate=7")})
    assert doclint(tmp_path, "init").returncode == 0
    assert check_json(tmp_path)[0] == 1
    assert doclint(tmp_path, "fix").returncode == 0
    assert (tmp_path / "docs/api.md").read_text("utf-8") == right
