import pickle

import pytest

from doclint.config.settings import Scope, Settings
from doclint.engine.revisions import workspace_at
from doclint.model.errors import DoclintError, InputError
from projects import commit_all, git, write


@pytest.fixture
def project(tmp_path):
    root = tmp_path / "project"
    commit_all(write(root, {"src/lib/__init__.py": "old", "src/lib/.hidden/a.py": ""}))
    commit_all(write(root, {"src/lib/__init__.py": "new", "文档 [1]/页.rst": "page"}))
    return write(root, {"src/lib/__init__.py": "edited"})


def settings_for(root, source="src", docs="文档 [1]"):
    return Settings(sources=(root / source,), docs=(root / docs,))


def at(settings, source, docs):
    return workspace_at(settings, Scope(since=source, docs_since=docs))


@pytest.mark.parametrize("source", ["", "src", "src/lib"])
def test_the_same_roots_as_they_were(project, source):
    before = at(settings_for(project, source), "HEAD~1", "HEAD")
    tree = pickle.loads(pickle.dumps(before.source))
    assert tree.paths() == ["lib/__init__.py"]
    assert tree.read("lib/__init__.py") == b"old"
    assert before.text("docs", "页.rst") == "page"
    assert (project / "src/lib/__init__.py").read_text() == "edited"


def test_no_ref_is_today_and_a_younger_folder_is_empty(project):
    before = at(settings_for(project), None, "HEAD~1")
    assert before.text("source", "lib/__init__.py") == "edited"
    assert before.docs.paths() == []


def test_two_repositories_inside_a_hook(project, tmp_path, monkeypatch):
    commit_all(write(tmp_path / "docs", {"a.rst": "theirs"}))
    monkeypatch.setenv("GIT_DIR", str(project / ".git"))
    before = at(settings_for(project, docs="../docs"), "HEAD~1", "HEAD")
    assert before.text("docs", "a.rst") == "theirs"


def test_merge_base(project):
    git(project, "branch", "start", "HEAD~1")
    assert at(settings_for(project), "start...", None).text("source", "lib/__init__.py") == "old"


def test_links_stay_inside(project):
    (project / "src/lib/a.py").symlink_to("__init__.py")
    (project / "src/lib/b.py").symlink_to("../../文档 [1]/页.rst")
    commit_all(project)
    tree = at(settings_for(project), "HEAD", None).source
    assert tree.read("lib/a.py") == b"edited"
    with pytest.raises(InputError):
        tree.read("lib/b.py")


@pytest.mark.parametrize("ref", ["nowhere", "", "--all", "^HEAD", "HEAD~1..HEAD", "HEAD:src"])
def test_bad_refs(project, ref):
    with pytest.raises(DoclintError, match="revision"):
        at(settings_for(project), ref, None)


def test_a_shallow_clone_is_explained(project, tmp_path):
    git(tmp_path, "clone", "-q", "--depth=1", project.as_uri(), "shallow")
    with pytest.raises(DoclintError, match="shallow clone"):
        at(settings_for(tmp_path / "shallow"), "HEAD~1", None)


def test_a_blobless_clone_needs_only_changed_files_and_never_the_network(project, tmp_path):
    git(project, "config", "uploadpack.allowFilter", "true")
    for name in ("local", "partial"):
        git(tmp_path, "clone", "-q", "--filter=blob:none", project.as_uri(), name)
    before = at(settings_for(tmp_path / "local"), "HEAD~1", None)
    assert before.data("source", "lib/__init__.py") == (
        at(settings_for(project), "HEAD~1", None).data("source", "lib/__init__.py")
    )
    git(tmp_path / "partial", "remote", "set-url", "origin", "https://example.invalid/lib.git")
    assert at(settings_for(tmp_path / "partial"), "HEAD", None).text("source", "lib/__init__.py")
    with pytest.raises(DoclintError, match="partial clone"):
        at(settings_for(tmp_path / "partial"), "HEAD~1", None)


def test_a_submodule_is_read_at_its_recorded_commit(project):
    inner = write(project / "src/lib/vendored", {"a.py": "recorded"})
    commit_all(inner)
    commit_all(project)
    commit_all(write(inner, {"a.py": "later"}))
    before = at(settings_for(project), "HEAD", None)
    assert before.text("source", "lib/vendored/a.py") == "recorded"


def test_no_repository(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    with pytest.raises(DoclintError, match="not in a git repository"):
        at(Settings(sources=(write(tmp_path / "a", {"a.py": ""}),)), "HEAD", None)
