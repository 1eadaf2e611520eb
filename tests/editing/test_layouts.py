"""The same fixes, wherever the Chinese is kept."""

import pytest

from doclint.commands.main import main
from doclint.editing.catalogue_file import CatalogueFile
from doclint.editing.splices import Refusal, Splice
from projects import write

MODULE = '''\
def pad(mode="edge"):
    """Pad a row. A damaged row is downloaded again from the server.

    Args:
        mode (str, optional): How to pad. Default: "edge".
    """
'''
CATALOGUE = r"""msgid ""
msgstr ""
"Language: zh_CN\n"
"Content-Type: text/plain; charset=utf-8\n"

# A comment.
#: lib.pad:1 of
msgid "Pad a row. A damaged row is downloaded again from the server."
msgstr "填充一行。"

#: lib.pad:4 of
msgid "How to pad. Default: \"edge\"."
msgstr ""
"填充方式。"
"默认值：\"wrap\"。"

#~ msgid "Gone."
#~ msgstr "默认值：\"wrap\"。"
"""
BILINGUAL = '''\
def pad(width=1, mode="edge"):
    """
    填充一行。

    :param width: 填充的宽度。默认值为 2。
    :type width: int

    Pad a row.

    :param width: The width of the padding. Default: 1.
    :type width: int
    :param mode: The way to pad.
    :type mode: str
    """
'''


@pytest.fixture
def fix(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *options: main(["fix", "--source", "src", "--no-cache", "-j1", *options])


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_catalogue_changes_in_that_entry_alone(fix, tmp_path, end):
    catalogue = CATALOGUE.replace("\n", end)
    write(tmp_path, {"src/lib/__init__.py": MODULE, "zh_CN/lib.po": catalogue})
    fix("--docs", "zh_CN")
    mended = catalogue.replace("wrap", "edge", 1)
    assert (tmp_path / "zh_CN/lib.po").read_bytes() == mended.encode()
    fix("--docs", "zh_CN", "--draft")
    draft = "一行。【待翻译】 A damaged row is downloaded again from the server."
    assert (tmp_path / "zh_CN/lib.po").read_bytes() == mended.replace("一行。", draft).encode()


@pytest.mark.parametrize(
    ("old", "new", "written"),
    [('方式。"\n"默认', "a", "a"), ("方式", 'a"\\', r"a\"\\"), ('\\"wrap\\', "1", "1")],
)
def test_text_in_a_catalogue_is_escaped_and_may_span_its_lines(old, new, written):
    start = CATALOGUE.index(old)
    edited = CatalogueFile(CATALOGUE).edited([Splice(start, start + len(old), new)])
    assert edited == CATALOGUE.replace(old + '"' * old.endswith("\\"), written, 1)


@pytest.mark.parametrize(("old", "new"), [("Pad a", "b"), ("Gone", "b"), ("一行", "a\nb")])
def test_nothing_but_one_paragraph_in_a_msgstr_is_written(old, new):
    start = CATALOGUE.index(old)
    with pytest.raises(Refusal):
        CatalogueFile(CATALOGUE).edited([Splice(start, start + len(old), new)])


def test_the_chinese_of_a_docstring_is_fixed_and_drafted(fix, tmp_path):
    module = write(tmp_path, {"src/lib/__init__.py": BILINGUAL}) / "src/lib/__init__.py"
    fix("--side", "en", "--draft")
    assert module.read_text("utf-8") == BILINGUAL
    fix("--side", "zh", "--draft")
    entry = ':param mode: 【待翻译】 The way to pad. 默认值： ``"edge"`` 。\n    :type mode: str'
    expected = BILINGUAL.replace("为 2", "为 1").replace("int\n\n", f"int\n    {entry}\n\n")
    assert module.read_text("utf-8") == expected
