"""What the second release stored. Never edit the files in `2/`."""

import json
import shutil
from pathlib import Path

import pytest

from checkouts import Checkout

STORED = Path(__file__).with_name("2")
CODE = "src/grids/__init__.py"


@pytest.fixture
def lib(tmp_path):
    return Checkout(Path(shutil.copytree(STORED, tmp_path / "project")))


def faults(report):
    return {(it["api"], it["rule"], it["where"], it["side"]) for it in report["findings"]}


def test_the_record_gives_the_same_findings_and_fields(lib):
    stored = json.loads((STORED / "report.json").read_text("utf-8"))
    for _ in ("as it was stored", "as it is written today"):
        report = json.loads(lib.run("check", "--no-baseline", "--format", "json")[1])
        assert ("grids.crop", "mistranslation", "description", "zh") in faults(stored)
        assert faults(report) == faults(stored) and report.keys() >= stored.keys()
        assert report["summary"]["accepted"] == stored["summary"]["accepted"] == 1
        assert report["findings"][0].keys() >= stored["findings"][0].keys()
        lib.run("accept", "--all")


def test_the_record_still_shows_what_is_stale(lib):
    lib.edit(CODE, "shares memory with", "is a copy of")
    assert lib.check() == (1, [("stale-translation", "zh")])


def test_the_baseline_hides_its_faults_and_what_is_left_of_them(lib):
    assert lib.check() == (0, [])
    lib.edit("docs/pad.rst", 'mode="wrap"', 'mode="edge"')
    lib.edit(
        "docs/flip.rst", "翻转网格。\n", "翻转网格。\n\n参数：\n    - **grid** (list) - 网格。\n"
    )
    assert lib.check() == (0, [])
    lib.edit("docs/pad.rst", "默认值为 2", "默认值为 3")
    assert lib.check() == (1, [("wrong-default", "zh")])
