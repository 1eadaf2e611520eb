from textwrap import dedent

import pytest

from doclint.commands.main import main
from doclint.testing import check_files

SOURCE = '''
def blend_(x, ratio=0.5, *, name=None):
    r"""Blends the input.

    .. math::
        y = r \\cdot x

    Note:
        It works in place.

    Args:
        x (Tensor): The input.
        ratio (float, optional): The share to keep, default is 0.5.
        name (str, optional): A name. Default: None.

    Returns:
        Tensor: The blend.

    Raises:
        ValueError: If it is empty.

    Examples:
        .. code-block:: python

            >>> blend_(x)
    """

def label(name, size=1):
    """Labels, as the `guide`_ says.

    .. _guide: https://example.org/labels

    Args:
        name (str): The label.
        sise (int, optional): The size. Default: 2.
    """

class Label:
    """A label."""

class Base:
    def reset(self):
        """Resets."""

class Meter(Base):
    """Keeps a mean."""

    def add(self, value):
        """Adds a value.

        Args:
            value (float): The value.
        """

    def reset(self): ...

    @property
    def size(self):
        """The count."""
'''


@pytest.fixture
def new(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "src/lib").mkdir(parents=True)
    (tmp_path / "src/lib/__init__.py").write_text(SOURCE, "utf-8")
    (tmp_path / "docs").mkdir()

    def run(*arguments, preset="paddle"):
        return main(["new", "--source", "src", "--docs", "docs", "--preset", preset, *arguments])

    return run


def pages(folder):
    files = (folder / "docs").rglob("*.rst")
    return {f.relative_to(folder / "docs").as_posix(): f.read_text("utf-8") for f in files}


def test_a_function_in_the_paddle_dialect(new, tmp_path):
    assert new("lib.blend_") == 0
    assert pages(tmp_path) == {
        "lib/blend__cn.rst": dedent("""\
            .. _cn_api_lib_blend_:

            blend\\_
            ------------

            .. py:function:: lib.blend_(x, ratio=0.5, *, name=None)

            【待翻译】 Blends the input.

            .. math::

                y = r \\cdot x

            .. note::

                【待翻译】 It works in place.

            参数
            ::::::::::::

                - **x** (Tensor) - 【待翻译】 The input.
                - **ratio** (float，可选) - 【待翻译】 The share to keep. 默认值为 ``0.5``。
                - **name** (str，可选) - {}

            返回
            ::::::::::::

            Tensor，【待翻译】 The blend.

            代码示例
            ::::::::::::

            COPY-FROM: lib.blend_
        """).format("具体用法请参见 :ref:`api_guide_Name`，一般无需设置，默认值为 None。")
    }


@pytest.mark.parametrize("preset", ["paddle", "mindspore", "generic"])
def test_new_pages_lack_only_their_translation(new, tmp_path, preset):
    assert new("lib.blend_", "lib.Meter", preset=preset) == 0
    report = check_files({"lib/__init__.py": SOURCE}, pages(tmp_path), preset=preset)
    assert {f.rule for f in report.findings if f.reaches("warning")} == {"untranslated"}
    paired = {api.name for api in report.apis if api.status == "paired"}
    assert paired == {"lib.blend_", "lib.Meter", "lib.Meter.add", "lib.Meter.size"}


def test_the_code_wins_over_a_faulty_docstring(new, capsys):
    assert new("lib.label", "-o", "-") == 0
    page = capsys.readouterr().out
    assert "- **name** (str) - 【待翻译】 The label.\n" in page
    assert "- **size** (int，可选) - 【待翻译】 The size. 默认值为 ``1``。\n" in page


def test_an_example_that_copy_from_would_not_find_is_written_out(new, tmp_path, capsys):
    source = 'def f():\n    """Runs.\n\n    Examples:\n        >>> f()\n    """\n'
    (tmp_path / "src/lib/__init__.py").write_text(source, "utf-8")
    assert new("lib.f", "-o", "-") == 0
    assert capsys.readouterr().out.endswith("\n\n.. code-block:: python\n\n    >>> f()\n")


def test_named_links_keep_their_targets(new, capsys):
    assert new("lib.label", "-o", "-") == 0
    assert capsys.readouterr().out.endswith("\n\n.. _guide: https://example.org/labels\n")


def test_names_that_differ_only_in_case_get_a_file_and_a_label_each(new, tmp_path):
    assert new("lib.label", "lib.Label") == 0
    written = pages(tmp_path)
    assert written["lib/Label__upper_cn.rst"].startswith(".. _cn_api_lib_Label__upper:")
    assert written["lib/label_cn.rst"].startswith(".. _cn_api_lib_label:")
    assert not check_files({"lib/__init__.py": SOURCE}, written, select=["wrong-label"]).findings


def test_a_page_goes_beside_those_of_its_module(new, tmp_path):
    (tmp_path / "docs/core").mkdir()
    (tmp_path / "docs/core/lib.other.rst").write_text("")
    assert new("lib.Meter", preset="mindspore") == 0
    assert "core/lib.Meter.rst" in pages(tmp_path)


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        ("lib/label_cn.rst", "draft", "never overwritten"),
        ("lib/misc.rst", ".. py:function:: lib.label(name)", "has a page already"),
    ],
)
def test_nothing_is_overwritten_or_doubled(new, tmp_path, capsys, path, text, cause):
    (tmp_path / "docs/lib").mkdir()
    (tmp_path / "docs" / path).write_text(text)
    assert new("lib.label") == 2
    assert cause in capsys.readouterr().err
    assert pages(tmp_path) == {path: text}


def test_an_unknown_name_does_not_stop_the_others(new, tmp_path, capsys):
    assert new("lib.Metre", "lib.label") == 2
    assert "did you mean lib.Meter?" in capsys.readouterr().err
    assert list(pages(tmp_path)) == ["lib/label_cn.rst"]


def test_a_required_parameter_gets_no_default_and_a_stock_entry_loses_no_formula(new, tmp_path):
    source = '''
        def f(mode, table, name=None):
            """Loads.

            Args:
                mode (bool): Whether to wait. The default value is False, which never waits.
                table (int): The table, default is None, which means all.
                name (str, optional): A name.

                    .. math::
                        y = 2 x
            """
        '''
    (tmp_path / "src/lib/__init__.py").write_text(dedent(source), "utf-8")
    assert new("lib.f") == 0
    page = pages(tmp_path)["lib/f_cn.rst"]
    assert all(text in page for text in ("Whether to wait.\n", "The table.\n", "y = 2 x\n"))
    findings = check_files({"lib/__init__.py": source}, pages(tmp_path)).findings
    assert {finding.rule for finding in findings if finding.side != "en"} == {"untranslated"}


def test_a_forward_reference_loses_its_quotes(new, tmp_path, capsys):
    (tmp_path / "src/lib/__init__.py").write_text("def f(x: 'Tensor'): ...", "utf-8")
    assert new("lib.f", "--output", "-") == 0
    assert "- **x** (Tensor) - " in capsys.readouterr().out
