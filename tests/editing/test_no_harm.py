"""Right text that a fix could take for wrong."""

import pytest

from checkouts import Checkout
from projects import write

CONFIG = {"doclint.toml": 'source = "src"\ndocs = "docs"\njobs = 1\n'}
MODULE, CATALOGUE = "src/lib/__init__.py", "docs/zh_CN/LC_MESSAGES/all.po"


def unchanged_by(root, files, *options):
    Checkout(write(root, CONFIG | files)).run("fix", *options)
    return {path: (root / path).read_text("utf-8") for path in files} == files


@pytest.mark.parametrize("location", ["guide.md:3", "notes.ipynb:3", "docs/unknown.xyz:3"])
def test_no_rule_of_restructuredtext_touches_other_markup(tmp_path, location):
    entry = f'#: {location}\nmsgid "See `x` in [a](https://example.org)."\n'
    entry += 'msgstr "见[甲](https://example.org)中的`x`。"\n'
    api = '\n#: lib.f:1 of\nmsgid "Sorts."\nmsgstr "排序。"\n'
    files = {MODULE: 'def f():\n    """Sorts."""\n', CATALOGUE: entry + api}
    assert unchanged_by(tmp_path, files, "--unsafe")


@pytest.mark.parametrize(
    "chinese", ["数据从从机发出。", "返回被被调函数修改的值。", "以以太网发送。"]
)
def test_a_character_may_end_one_word_and_start_the_next(tmp_path, chinese):
    page = f".. py:function:: lib.f()\n\n{chinese}\n"
    assert unchanged_by(tmp_path, {MODULE: 'def f():\n    """Sends."""\n', "docs/f.rst": page})


def test_a_translation_that_two_apis_share_stays_right_for_both(tmp_path):
    function = 'def {}(n={}):\n    """Cuts.\n\n    :param n: The size. Default: 2.\n    """\n'
    entries = [("Cuts.", "切分。"), ("The size. Default: 2.", "大小。默认值为 2。")]
    catalogue = "".join(f'#: lib.f:1 lib.g:1 of\nmsgid "{a}"\nmsgstr "{b}"\n\n' for a, b in entries)
    files = {MODULE: function.format("f", 2) + function.format("g", 3), CATALOGUE: catalogue}
    lib = Checkout(write(tmp_path, CONFIG | files))
    lib.run("fix", "--unsafe")
    assert lib.check("--api", "lib.f") == (0, [])
