from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doclint.history.baseline import Baseline, Fault
from doclint.model.errors import DoclintError
from doclint.model.finding import Part

FROZEN = Path(__file__).with_name("version-1.json")
TEXT = FROZEN.read_text(encoding="utf-8")
SHORT = st.text(max_size=4)
SEVERITY = st.sampled_from(["", "info", "warning", "error"])
SIDE = st.sampled_from(["en", "zh"])
PARTS = st.lists(st.builds(Part, SIDE, SHORT, SHORT, SHORT), max_size=2).map(tuple)
FAULT = st.builds(Fault, SHORT, SHORT, SHORT, SIDE, SHORT, SEVERITY, SHORT, SHORT, PARTS)


def test_version_1_is_read_whole_and_written_as_version_2(tmp_path):
    baseline = Baseline.load(FROZEN)
    assert baseline.counts == {
        Fault("", "unreadable-file", "page", "zh", "lib/坏_cn.rst"): 1,
        Fault("lib.f", "missing-optional", "axis", "en", ""): 1,
        Fault("lib.g", "a-plugin-rule", "description", "both", '"a"\n'): 2,
    }
    assert baseline.pages == {"lib.f": 2}
    Baseline(Counter(dict(reversed(baseline.counts.items()))), baseline.pages).save(
        tmp_path / "new/b.json"
    )
    assert (tmp_path / "new/b.json").read_bytes() == TEXT.replace(
        '"version": 1', '"version": 2'
    ).encode()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_or_with_a_line_merged_in_twice(tmp_path, encoding):
    lines = TEXT.splitlines()
    (tmp_path / "b").write_bytes("\r\n".join(lines[:2] + lines[1:]).encode(encoding))
    assert Baseline.load(tmp_path / "b") == Baseline.load(FROZEN)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "the file is empty"),
        (TEXT[:60], r":2:\d+: not valid JSON"),
        (TEXT.replace("[\n", "[\n<<<<<<< ours\n"), ":2: it holds an unresolved merge conflict"),
        (TEXT.replace('"version": 1', '"version": 3'), "version 3.*upgrade doclint"),
        (TEXT.replace('"count": 2', '"count": 0'), "entry 3: count must be"),
        (TEXT.replace('"axis"', "null"), "entry 2 lacks the string 'where'"),
        ('{"version": 1, "findings": []}', "no list of entries"),
        ("[]", "no version number"),
        ("\0", "binary"),
        pytest.param("[" * 100_000, "nested too deeply|not valid JSON", id="deep"),
    ],
)
def test_a_broken_file_is_refused_with_the_cause(tmp_path, text, cause):
    (tmp_path / "b").write_bytes(text.encode())
    with pytest.raises(DoclintError, match=cause):
        Baseline.load(tmp_path / "b")


def test_an_absent_file_says_how_to_write_it(tmp_path):
    with pytest.raises(DoclintError, match="--update-baseline"):
        Baseline.load(tmp_path / "b")


@settings(derandomize=True, deadline=None, database=None, max_examples=50)
@given(st.dictionaries(FAULT, st.integers(1, 3)))
def test_what_is_saved_is_loaded(tmp_path_factory, counts):
    path = tmp_path_factory.getbasetemp() / "round-trip.json"
    Baseline(Counter(counts)).save(path)
    assert Baseline.load(path).counts == counts
    assert path.read_bytes().count(b"\n") == len(counts) + 2
