"""Reading catalogues, and finding their entries in docstrings."""

import subprocess
import sys
from textwrap import dedent

import pytest

from doclint.readers.catalogues.messages import read_catalogue
from doclint.testing import check_files

PATH = "zh_CN/LC_MESSAGES/api.po"
SOURCE = {
    "lib/__init__.py": '''
        def f(x, axis=0):
            """Sums the input.

            Args:
                x (Tensor): The input.
                axis (int, optional): The axis. Default: 0.
            """
        '''
}


def entry(msgid, msgstr, location="lib.f:1 of"):
    return f'#: {location}\nmsgid "{msgid}"\nmsgstr "{msgstr}"\n\n'


SUMMARY = entry("Sums the input.", "对输入求和。")
WRONG = entry("The axis. Default: 0.", "轴。默认值为 1。", "lib.f:5 of")


def grave(source, catalogues):
    report = check_files(source, catalogues, preset="generic")
    assert not report.failures
    return [finding for finding in report.findings if finding.severity != "info"]


@pytest.mark.parametrize(
    ("location", "apis"),
    [
        ("lib.f:1 of", ("lib.f",)),
        ("../../lib/io.py:docstring of lib.io.load:3", ("lib.io.load",)),
        ("\u2068../lib/io.py:docstring of lib.io.load\u2069:3", ("lib.io.load",)),
        ("lib.f:1 lib.C.g:2\n#: lib.f:7 of", ("lib.f", "lib.C.g")),
        ("lib.f lib.g of", ()),
        ("../../api.rst:4 index.rst:2 guide.md:3", ()),
        ("lib.f:1:<autosummary>:1", ()),
    ],
)
def test_a_location_names_the_api(location, apis):
    (message,) = read_catalogue(PATH, entry("a", "b", location)).messages
    assert message.apis == apis


def test_every_character_has_its_place():
    text = dedent(r"""
        #, fuzzy, python-format
        #| msgid "earlier"
        msgctxt "one"
        msgid ""
        "Say \"a\\b\" "
        "twice."
        msgstr "说两遍 \"a"
          "\\b\"\n。"

        msgctxt "two"
        msgid "Say \"a\\b\" twice."
        msgid_plural "Say them."
        msgstr[0] "复数"

        #~ msgid "gone"
        #~ msgstr "没了"
        # The end.
        """)
    (first, second), problems = read_catalogue(PATH, text)
    assert (first.fuzzy, second.fuzzy, problems) == (True, False, ())
    assert first.source.value == second.source.value == 'Say "a\\b" twice.'
    assert (first.translation.value, second.translation.value) == ('说两遍 "a\\b"\n。', "复数")
    lines = text.split("\n")
    for string in (first.source, first.translation, second.translation):
        for offset, character in enumerate(string.value):
            line, column = string.position(offset)
            assert lines[line - 1][column - 1] == ("\\" if character in '"\\\n' else character)


def test_a_fault_points_into_the_catalogue():
    (finding,) = grave(SOURCE, {PATH: SUMMARY + WRONG})
    assert (finding.rule, finding.api, finding.where) == ("wrong-default", "lib.f", "axis")
    assert finding.locations[0][:3] == ("zh", PATH, 7)


@pytest.mark.parametrize(
    ("msgid", "msgstr"),
    [
        ("The axis. Default: 0.", "轴。默认值为 1。"),
        ("Keeps at most 8 rows.", "最多保留 16 行。"),
        ("The input is not changed.", "输入会被修改。"),
    ],
)
def test_without_the_source_the_entries_are_still_compared(msgid, msgstr):
    others = entry("Joins 8 or 16 rows, from row 0 or 1 on.", "从第 0 或 1 行起连接 8 或 16 行。")
    findings = grave({}, {PATH: others + entry(msgid, msgstr)})
    assert [finding.api for finding in findings] == ["lib.f"]
    assert {span.path for span in findings[0].locations} == {PATH}


def test_a_package_that_the_source_lacks_is_checked_alone():
    assert grave(SOURCE, {PATH: SUMMARY + entry("Stops it.", "停止。", "other.g:1 of")}) == []
    gone = grave(SOURCE, {PATH: SUMMARY + entry("Stops it.", "停止。", "lib.g:1 of")})
    assert [finding.rule for finding in gone] == ["unknown-api"]


def test_empty_entries_count_and_do_not_warn():
    empty = entry("The input.", "") + entry("The axis. Default: 0.", "")
    report = check_files(SOURCE, {PATH: SUMMARY + empty}, preset="generic")
    assert [api.translated for api in report.apis] == [(1, 3)]
    assert [(f.rule, f.severity) for f in report.findings] == [("empty-entry", "info")]


@pytest.mark.parametrize(
    ("msgid", "outdated"),
    [
        ("Sums the input.", False),
        ("Sums the", True),
        ("the input.", True),
        ("Sums the input", True),
        ("The axis.", True),
        ("Bases: :class:`object`", False),
    ],
)
def test_only_a_whole_paragraph_counts(msgid, outdated):
    findings = grave(SOURCE, {PATH: entry("The input.", "输入。") + entry(msgid, "对输入求和。")})
    assert ("outdated-entry" in [finding.rule for finding in findings]) == outdated


@pytest.mark.parametrize(
    ("broken", "line"),
    [
        ('msgid "a"\nmsgstr "未完\n\n', 6),
        ('msgid "a"\nmsgstr "有"引号"\n\n', 6),
        ('msgid "a"\nmsgtsr "b"\n\n', 6),
        ("<<<<<<< HEAD\n\n", 5),
        ('msgid "Sums the input."\nmsgstr "又一次"\n\n', 5),
        ('msgid "a"\n\n', 5),
        ('msgstr "b"\n\n', 5),
    ],
)
def test_a_broken_entry_is_reported_and_the_others_are_checked(broken, line):
    findings = grave(SOURCE, {PATH: SUMMARY + broken + WRONG})
    assert [(f.rule, f.locations[0].line) for f in findings[:1]] == [("unreadable-file", line)]
    assert [finding.rule for finding in findings[1:]] == ["wrong-default"]


def test_other_languages_are_left_alone():
    french = 'msgid ""\nmsgstr ""\n"Language: fr\\n"\n\n' + WRONG
    catalogues = {PATH: SUMMARY, "ja/LC_MESSAGES/api.po": WRONG, "fr.po": french}
    assert grave(SOURCE, catalogues) == []


def test_without_locations_the_file_names_the_api():
    catalogue = (SUMMARY + WRONG).replace("#: lib.f:1 of\n", "").replace("#: lib.f:5 of\n", "")
    assert [finding.rule for finding in grave(SOURCE, {"lib.f.po": catalogue})] == ["wrong-default"]


DOCUMENTED = '''
"""Tools for grids."""
import enum

class Mode(enum.Enum):
    A = 1

class Grid:
    """A grid of numbers,
        in rows.

    Attributes:
        size (int): The number of cells.

    Shape:
        - Input: two rows
            Both have one length.
        - Output: one row

    =====  ===========
    name   meaning
    =====  ===========
    first  the top row
    =====  ===========
    """

    def __init__(self, size):
        """Makes it.

        :param size: The number
            of cells.
        """

def pad(grid, *more, width=1):
    """Adds a border of :math:`w \\times h` cells, like this::

        0 1 0

    Note:
        The grid is copied.

    .. deprecated:: 2.0 Use something else.

    Args:
        grid (list): The rows, which
            may be empty. One of:

            * short rows
            * long rows, which
              wrap
        *more: Further grids.

    Keyword Args:
        width:
            The width.

    Returns:
        list: The new rows.

    Raises:
        ValueError: If the width is negative.

    Example:
        Pad one cell:

        >>> pad([[1]])
    """

def split(grid):
    """Splits a grid.

    Parameters
    ----------
    grid : list
        The rows.

    Returns
    -------
    top : list
        The upper rows.
    bottom : list
        The lower rows.

    See Also
    --------
    pad : Adds a border.

    Notes
    -----
    Rows are shared.
    """
'''


def test_what_sphinx_extracts_is_found_again(tmp_path):
    from babel.messages.pofile import read_po, write_po

    (tmp_path / "lib.py").write_text(DOCUMENTED)
    (tmp_path / "index.rst").write_text(
        ".. automodule:: lib\n   :members:\n   :undoc-members:\n   :show-inheritance:\n"
    )
    (tmp_path / "conf.py").write_text(
        f"import sys; sys.path.insert(0, {str(tmp_path)!r})\nautoclass_content = 'both'\n"
        "extensions = ['sphinx.ext.autodoc', 'sphinx.ext.napoleon']\n"
    )
    command = [sys.executable, "-m", "sphinx", "-qb", "gettext", tmp_path, tmp_path / "out"]
    subprocess.run(command, check=True, capture_output=True)
    with (tmp_path / "out" / "index.pot").open("rb") as file:
        catalog = read_po(file, locale="zh_CN")
    for message in catalog:
        message.string = f"译文 {message.id}"
    with (tmp_path / "api.po").open("wb") as file:
        write_po(file, catalog)
    docs = {PATH: (tmp_path / "api.po").read_bytes()}
    rules = ["outdated-entry", "empty-entry", "unknown-api", "unreadable-file"]
    report = check_files(
        {"lib.py": DOCUMENTED}, docs, preset="generic", select=rules, keep_pairs=True
    )
    assert [finding.message for finding in report.findings] == []
    pad = next(pair for pair in report.pairs if pair.name == "lib.pad")
    assert pad.zh.parameter("width").blocks[0].text.value == "译文 The width."
    assert {"lib", "lib.Grid", "lib.pad", "lib.split"} <= {api.name for api in report.apis}


def test_the_summary_of_a_constructor_is_compared():
    python = 'class C:\n """Holds rows."""\n def __init__(self):\n  """Keeps at most 8 rows."""'
    catalogue = entry("Keeps at most 8 rows.", "最多保留 16 行。", "lib.C:3 of")
    assert [finding.kind for finding in grave({"lib.py": python}, {PATH: catalogue})] == ["fact"]


@pytest.mark.parametrize(("target", "found"), [("river bed", []), ("riverbed", ["entry-markup"])])
def test_a_term_keeps_its_spaces_under_a_chinese_title(target, found):
    assert (
        rules_on(entry("See :term:`river bed`.", f"参见 :term:`河床 <{target}>`。", "lib.f:1 of"))
        == found
    )


def test_a_catalogue_with_no_usable_entry_is_still_a_finished_run():
    fuzzy = SUMMARY.replace("msgid", "#, fuzzy\nmsgid")
    assert [finding.rule for finding in grave(SOURCE, {PATH: fuzzy})] == ["fuzzy-entry"]


def rules_on(entries, source=None):
    found = check_files(source or {}, {PATH: entries}, preset="generic").findings
    return [finding.rule for finding in found if finding.severity != "info"]


@pytest.mark.parametrize(
    ("location", "msgid", "found"),
    [
        ("lib.f:1 of", "1. Open the file", ["entry-markup"]),
        ("a.md:1", "1. Open the file", ["entry-markup"]),
        ("a.rst:1", "Open the file", ["entry-markup"]),
        ("a.rst:1", "1. Open the file", []),  # It may be a title.
    ],
)
def test_a_translation_that_starts_a_list_is_dropped(location, msgid, found):
    assert rules_on(entry(msgid, "1. 打开文件", location)) == found


@pytest.mark.parametrize(
    "entries",
    [
        entry("# the ``a'' files\\nf(*files)", "# 所有 ``a'' 文件\\nf(*files)"),
        entry("See :func:`lib.g` for it.", "详见下文。 #noqa", "a.rst:1"),
        '#, fuzzy\n#~| msgid "Old."\n#~ msgid "Older."\n#~ msgstr "旧的。"\n',
    ],
)
def test_what_gettext_and_sphinx_allow_raises_nothing(entries):
    assert rules_on(f"{SUMMARY}\n{entries}") == []


def test_what_autodoc_adds_is_not_outdated():
    source = '''
class Base:
    def __init__(self):
        """Makes the filter."""

class Child(Base):
    """A filter.

    See Also
    --------
    Base : The first filter.
    """
'''
    texts = {
        "A filter.": "过滤器。",
        "The first filter.": "第一个过滤器。",
        "Makes the filter.": "创建过滤器。",
    }
    entries = "\n".join(entry(*text, "lib.Child:1 of") for text in texts.items())
    assert rules_on(entries, {"lib/__init__.py": source}) == []
