import codecs
import os
import zipfile
from pathlib import Path

import pytest

from doclint.editing import planning


def marked(text):
    return text.replace("(int):", "(int, optional):").replace("(int) -", "(int，可选) -")


def test_mends_both_sides_and_then_has_nothing_to_do(project):
    wanted = {path: marked(data.decode()).encode() for path, data in project.contents().items()}
    assert project.fix() == 0
    assert project.contents() == wanted
    assert "Made 1 fix in 2 files." in project.err
    assert project.fix() == 0
    assert "Made 0 fixes" in project.err


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "\r\n", 3).encode(),
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        lambda text: text.encode("gbk"),
        lambda text: text.rstrip().encode(),
        lambda text: text.replace("    ", "\t").encode(),
        lambda text: text.replace(' """Sum', ' R"""Sum').replace('"""', "'''").encode(),
    ],
)
def test_every_other_byte_stays(project, save):
    texts = {path: data.decode() for path, data in project.contents().items()}
    for path, text in texts.items():
        path.write_bytes(save(text))
    project.fix()
    assert project.contents() == {path: save(marked(text)) for path, text in texts.items()}


def test_a_coding_line_is_honoured(project):
    text = "# coding: latin-1\n# Café\n" + project.module.read_text()
    project.module.write_bytes(text.encode("latin-1"))
    project.fix()
    assert project.module.read_bytes() == marked(text).encode("latin-1")


def test_source_in_newer_syntax_is_mended(project):
    text = "type Axis[T = int] = T\n" + project.module.read_text()
    project.module.write_text(text)
    project.fix()
    assert project.module.read_text() == marked(text)


def test_mode_and_links_stay(project):
    project.module.chmod(0o751)
    link = project.page.with_name("g_cn.rst")
    link.symlink_to(project.page.name)
    project.fix()
    assert project.module.stat().st_mode & 0o777 == 0o751
    assert link.is_symlink()
    assert project.page.read_text("utf-8").count("可选") == 1
    assert "left alone" not in project.err


def test_a_read_only_file_is_left_alone(project):
    before = project.module.read_bytes()
    project.module.chmod(0o444)
    assert project.fix() == 1
    assert project.module.read_bytes() == before
    assert "__init__.py: left alone: it is read-only" in project.err
    assert "可选" in project.page.read_text("utf-8")


def test_a_wheel_and_an_installed_package_are_left_alone(project):
    installed = project.write("site-packages/lib/__init__.py", project.module.read_bytes())
    wheel = project.root / "lib-1-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.write(project.module, "lib/__init__.py")
    before = installed.read_bytes(), wheel.read_bytes()
    for source in ("site-packages/lib", wheel.name):
        assert project.fix(source=source) == 1
        assert "a wheel or an installed package" in project.err
    assert (installed.read_bytes(), wheel.read_bytes()) == before
    assert "可选" in project.page.read_text("utf-8")


def test_a_file_that_changes_meanwhile_is_left_alone(project, monkeypatch):
    plan_fixes = planning.plan_fixes

    def plan_while_someone_saves(*args, **options):
        plan = plan_fixes(*args, **options)
        project.page.write_text("newer")
        return plan

    monkeypatch.setattr(planning, "plan_fixes", plan_while_someone_saves)
    assert project.fix() == 1
    assert project.page.read_text() == "newer"
    assert "changed since it was read" in project.err


@pytest.mark.parametrize(("error", "code"), [(KeyboardInterrupt, 130), (OSError(28, "full"), 2)])
def test_a_write_that_stops_leaves_no_trace(project, monkeypatch, error, code):
    def stop(*_):
        raise error

    before = project.contents()
    monkeypatch.setattr(Path, "replace", stop)
    monkeypatch.setattr(os, "replace", stop)
    assert project.fix() == code
    assert project.contents() == before


@pytest.mark.parametrize("options", [["--ignore", "optional"], ["--api", "lib.g"], ["--diff"]])
def test_filters_and_diff_write_nothing(project, options):
    project.write("src/lib/__init__.py", project.module.read_text() + "def g(): ...\n")
    before = project.contents()
    project.fix(*options)
    assert project.contents() == before


def test_faults_in_the_baseline_stay_unless_asked_for(project):
    project.run("check", "--baseline", "known.json", "--update-baseline")
    before = project.contents()
    assert project.fix("--baseline", "known.json") == 0
    assert project.contents() == before
    project.fix("--baseline", "known.json", "--no-baseline")
    assert project.contents() != before


def test_a_run_that_pairs_nothing_is_an_error(project):
    project.module.write_text("")
    assert project.fix() == 2
    assert "nothing was paired" in project.err


def test_a_placeholder_is_unsafe_and_stays_reported(project):
    page = project.page.read_text("utf-8").replace("- **x** (Tensor) - 输入。\n", "")
    project.write("docs/f_cn.rst", page)
    project.fix()
    assert "--unsafe has a fix for 1 more" in project.err
    assert project.fix("--unsafe") == 1
    assert "\n- **x** (Tensor) - 【待翻译】\n- **axis**" in project.page.read_text("utf-8")
    assert project.run("check") == 1
    assert b"placeholder" in project.out


def test_a_gbk_page_does_not_become_gb18030(project):
    project.write("src/lib/__init__.py", 'def f(x, axis="😀"): ...\n')
    project.page.write_bytes(project.page.read_text("utf-8").encode("gbk"))
    project.fix()
    assert "(int，可选)" in project.page.read_text("gbk")
    assert "its encoding, gbk, cannot hold the new text" in project.err


@pytest.mark.parametrize("side", ["en", "zh"])
def test_a_side_is_mended_alone(project, side):
    assert project.fix("--side", side) == 0
    is_marked = "optional" in project.module.read_text(), "可选" in project.page.read_text("utf-8")
    assert is_marked == (side == "en", side == "zh")


def test_a_page_that_declares_no_api_is_mended_beside_the_others(project):
    overview = project.write("docs/index.rst", "概览\n====\n\n参见``lib.f``的说明。\n")
    project.fix(select="optional,broken-inline-markup")
    assert "参见 ``lib.f`` 的说明。" in overview.read_text("utf-8")
    assert "可选" in project.page.read_text("utf-8")
    assert project.code == 0
