from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doclint.config.loading import load_settings, parse_settings
from doclint.config.settings import Settings
from doclint.model.errors import DoclintError
from projects import doclint, make_project, write


def load(root, text, name="doclint.toml"):
    return load_settings(None, write(root, {name: text}))


def test_no_file_gives_the_defaults(tmp_path):
    assert load(tmp_path, "[tool.ruff]\n", "pyproject.toml") == Settings()


def test_every_key(tmp_path):
    text = """
        source = ["src", "../other"]
        package = "numpy"
        docs = 'docs\\zh'
        preset = "house.toml"
        select = ["default", "unreadable-file"]
        ignore = "style"
        baseline = "known.json"
        fail_on = "error"
        min-severity = "info"
        lang = "zh"
        side = "en"
        record = "reviewed.jsonl"
        report-unused-suppressions = true
        source-url = "https://example.org/a/{path}"
        docs-url = "https://example.org/b/{path}"
        cache-dir = ".cache"
        jobs = 3
        severity = {fact = "error"}
        aliases = {lib.old = "lib.new", "lib.a" = "lib.b"}
        per-path-ignores = {"old/*" = "all"}
        per-api-ignores = {lib.beta = ["style"]}
        glossary = {qubit = "量子比特"}
        required-terms = {"learning rate" = ["学习率"]}
    """
    assert load(tmp_path, text) == Settings(
        sources=(tmp_path / "src", tmp_path / "../other"),
        packages=("numpy",),
        docs=(tmp_path / "docs/zh",),
        preset=str(tmp_path / "house.toml"),
        preset_overrides={
            "glossary": {"qubit": ["量子比特"]},
            "terminology": {"required": {"learning rate": ["学习率"]}},
        },
        aliases={"lib.old": "lib.new", "lib.a": "lib.b"},
        select=("default", "unreadable-file"),
        ignore=("style",),
        severity={"fact": "error"},
        per_path_ignores={"old/*": ("all",)},
        per_api_ignores={"lib.beta": ("style",)},
        report_unused_suppressions=True,
        baseline=tmp_path / "known.json",
        fail_on="error",
        min_severity="info",
        lang="zh",
        lang_is_set=True,
        side="en",
        record=tmp_path / "reviewed.jsonl",
        source_url="https://example.org/a/{path}",
        docs_url="https://example.org/b/{path}",
        cache_dir=tmp_path / ".cache",
        jobs=3,
        root=tmp_path,
    )


def test_the_search_goes_up_past_a_pyproject_without_the_table(tmp_path):
    files = {"pyproject.toml": '[tool.doclint]\ndocs = "d"', "a/pyproject.toml": "[project]"}
    assert load_settings(None, write(tmp_path, files) / "a").docs == (tmp_path / "d",)


def test_doclint_toml_comes_before_pyproject(tmp_path):
    write(tmp_path, {"pyproject.toml": "[tool.doclint]\njobs = 1"})
    assert load(tmp_path, "jobs = 2").jobs == 2


def test_doclint_toml_may_keep_the_heading_of_pyproject(tmp_path):
    assert load(tmp_path, "[tool.doclint]\njobs = 2").jobs == 2


def test_paths_start_at_a_named_file(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"ci/lint.toml": 'docs = "pages"'}))
    assert load_settings(Path("ci/lint.toml"), Path()).docs == (tmp_path / "ci/pages",)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_file_saved_on_windows(tmp_path, encoding):
    data = 'jobs = 1\r\ndocs = "中文文档"\r\n'.encode(encoding)
    assert load(tmp_path, data).docs == (tmp_path / "中文文档",)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('sorce = "a"', "unknown key 'sorce'; did you mean 'source'"),
        ('ignore = ["unredable-file"]', "ignore: unknown rule .* did you mean 'unreadable-file'"),
        ('severity = {stile = "info"}', "severity: unknown rule 'stile'; did you mean 'style'"),
        ('severity = {style = "warn"}', "severity.style: .* did you mean 'warning'"),
        ('per-api-ignores = {f = "stile"}', "per-api-ignores: 'f': unknown rule"),
        ('per-path-ignores = {f = "stile"}', "per-path-ignores: 'f': unknown rule"),
        ("docs = 3", "docs must be a list"),
        ('docs = ""', "docs: '' is not a path"),
        ("jobs = -1", "jobs must not be negative"),
        ("jobs = true", "jobs must be an integer"),
        ('source = "a"\nsources = "b"', "source is given twice"),
        ("jobs = 1\ndocs = [", "not valid TOML"),
        ("jobs = 1\n[tool.doclint]\njobs = 2", "'jobs' stands outside"),
    ],
)
def test_a_fault_is_named_with_its_file(tmp_path, text, cause):
    with pytest.raises(DoclintError, match=f"doclint.toml: .*{cause}"):
        load(tmp_path, text)


def test_a_named_file_must_configure_doclint(tmp_path):
    write(tmp_path, {"pyproject.toml": "[project]"})
    with pytest.raises(DoclintError, match=r"has no \[tool.doclint\]"):
        load_settings(tmp_path / "pyproject.toml", tmp_path)
    with pytest.raises(DoclintError, match=r"absent\.toml"):
        load_settings(tmp_path / "absent.toml", tmp_path)


def test_a_broken_configuration_exits_2_and_overwrites_nothing(tmp_path):
    write(make_project(tmp_path), {"doclint.toml": "sorce = 1", "out.txt": "mine"})
    done = doclint(tmp_path, "check", "--output", "out.txt")
    assert (done.returncode, done.stdout) == (2, "")
    assert "did you mean 'source'" in done.stderr
    assert (tmp_path / "out.txt").read_text() == "mine"


KEYS = [name.replace("_", "-") for name in vars(Settings())] + ["glossary", "required-terms"]
WORDS = st.sampled_from(["style", "all", "error", "zh", "a.toml", "~x", "\0", ""]) | st.text()
VALUES = st.recursive(
    WORDS | st.integers() | st.booleans() | st.floats() | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=2) | VALUES)
def test_any_table_gives_settings_or_a_clear_error(table):
    try:
        parsed = parse_settings(table, Path("/project"), "here")
    except DoclintError as error:
        assert str(error).startswith("here: ")
    else:
        assert all(path.is_absolute() for path in (*parsed.sources, *parsed.docs))
        assert all(isinstance(name, str) for name in (*parsed.select, *parsed.aliases.values()))
        assert parsed.jobs >= 0
