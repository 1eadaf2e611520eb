import subprocess

import pytest


def git(folder, *arguments, patch=None):
    command = ["git", "-c", "core.autocrlf=false", *arguments]
    subprocess.run(command, cwd=folder, input=patch, check=True, capture_output=True)


def assert_patch_is_the_fix(project, folder):
    before = project.contents()
    assert project.fix("--diff") == 1
    assert project.contents() == before
    git(folder, "apply", patch=project.out)
    patched = project.contents()
    assert patched != before
    for path, data in before.items():
        path.write_bytes(data)
    project.fix()
    assert project.contents() == patched


@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("gbk"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.rstrip().encode(),
    ],
)
def test_any_way_of_saving(project, save):
    for path, data in project.contents().items():
        path.write_bytes(save(data.decode()))
    git(project.root, "init")
    assert_patch_is_the_fix(project, project.root)


@pytest.mark.parametrize("name", ["求 和_cn.rst", 'a"b\tc_cn.rst'])
def test_any_file_name(project, name):
    project.page.rename(project.page.with_name(name))
    assert_patch_is_the_fix(project, project.root)


def test_in_a_folder_of_a_repository(project):
    project.root = project.root / "deep"
    for path in (project.module, project.page):
        project.write(path.relative_to(project.root.parent), path.read_bytes())
    git(project.root.parent, "init")
    with pytest.MonkeyPatch.context() as patcher:
        patcher.chdir(project.root)
        assert_patch_is_the_fix(project, project.root)


def test_two_repositories(project, monkeypatch):
    git(project.root / "src", "init")
    git(project.root / "docs", "init")
    monkeypatch.chdir(project.root / "src")
    project.fix("--diff")
    assert f"Apply the patch in {project.root}." in project.err
    assert_patch_is_the_fix(project, project.root)
