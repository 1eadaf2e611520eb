import gc

import pytest

import doclint
from doclint.testing import check_files
from projects import function, make_project, page, write


def test_every_page_and_public_api_gets_a_status():
    source = f"from ._native import fast\n__all__ = ['f', 'g']\n{function('f')}{function('g')}"
    docs = {f"lib/{name}_cn.rst": page(name) for name in ("f", "fast", "ff")}
    report = check_files({"lib/__init__.py": source}, {**docs, "index.rst": "目录\n====\n"})
    assert {api.name: api.status for api in report.apis} == {
        "lib.f": "paired",
        "lib.fast": "opaque",
        "lib.ff": "no-source",
        "lib.g": "no-page",
    }
    assert dict(report.pages) == {**dict.fromkeys(docs, "api"), "index.rst": "overview"}


def test_page_under_another_public_name_counts():
    source = f"{function('f')}\nalias = f\n__all__ = ['alias', 'f']\n"
    report = check_files({"lib/__init__.py": source}, {"lib/f_cn.rst": page("f")})
    assert [api.status for api in report.apis] == ["paired"]


def test_configured_alias_redirects_a_prefix(tmp_path):
    make_project(tmp_path, ["f"])
    config = tmp_path / "doclint.toml"
    config.write_text(config.read_text() + '[aliases]\nold = "lib"\n')
    write(tmp_path, {"docs/lib/f_cn.rst": page("f").replace("lib", "old")})
    (api,) = doclint.check(config=config).apis
    assert (api.name, api.status, api.source) == ("old.f", "paired", "lib/_f.py")


@pytest.mark.parametrize(
    ("path", "content", "side", "line"),
    [
        ("src/lib/unused.py", "x = 1\ndef broken(:\n", "en", 2),
        ("src/lib/_g.py", "\n\ndef g(x:\n", "en", 3),
        ("docs/lib/g_cn.rst", b"g\n==\n\x00\x00", "zh", 3),
    ],
)
def test_unreadable_file_gives_one_finding_and_the_rest_is_checked(
    tmp_path, path, content, side, line
):
    write(make_project(tmp_path, faulty=["f"]), {path: content})
    report = doclint.check(config=tmp_path / "doclint.toml").shown()
    (fault,) = [finding for finding in report.findings if finding.api != "lib.f"]
    assert (fault.kind, fault.locations[0][:3]) == ("input", (side, path.partition("/")[2], line))
    assert {f.kind for f in report.findings if f.api == "lib.f"} == {"optional", "default"}


def test_several_docs_folders(tmp_path):
    make_project(tmp_path)
    write(tmp_path, {"more/g_cn.rst": page("g"), "other/h_cn.rst": page("h")})
    (tmp_path / "docs/lib/g_cn.rst").unlink()
    report = doclint.check(tmp_path / "src", [tmp_path / "docs", tmp_path / "more"], "paddle")
    assert [api.page for api in report.apis] == ["docs/lib/f_cn.rst", "more/g_cn.rst"]


def test_checked_code_is_never_run(tmp_path):
    make_project(tmp_path)
    init = tmp_path / "src/lib/__init__.py"
    init.write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\n{init.read_text()}")
    assert len(doclint.check(config=tmp_path / "doclint.toml").apis) == 2
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("english", "chinese", "where"),
    [("Inputs", "输入", "x"), ("Outputs", "输出", "returns"), ("Shape", "输入", "shape")],
)
def test_place_under_a_layers_inputs_and_outputs(english, chinese, where):
    source = f'''
        class Layer:
            """A layer.

            {english}:
                - **x** (Tensor) - The data type is float32 or float64.
            """
        '''
    text = f"""
        .. py:class:: lib.Layer()

            一个层。

            {chinese}：
                - **x** (Tensor) - 数据类型为 float32。
        """
    report = check_files({"lib/__init__.py": source}, {"a.rst": text}, preset="mindspore")
    assert [(f.rule, f.where) for f in report.shown().findings] == [("dtype-mismatch", where)]


def test_a_check_leaves_the_collector_as_it_was(tmp_path):
    write(tmp_path, {"src/lib/__init__.py": function("f"), "docs/f_cn.rst": page("f")})
    before = gc.get_threshold()
    assert doclint.check(tmp_path / "src", tmp_path / "docs", "paddle").apis
    assert gc.get_threshold() == before
