"""The page on presets: its example is run, and its list of tables is held against the files."""

import re
from pathlib import Path

from doclint.config.plugins import preset_folders
from doclint.files.toml import read_toml
from doclint.testing import check_files

MANUAL = (Path(__file__).parents[2] / "docs/reference" / "presets.md").read_text(encoding="utf-8")


def block(language):
    (text,) = re.findall(rf"^```{language}\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL)
    return text


def reported(preset):
    source, docs = {"lib/__init__.py": block("python")}, {"resample.rst": block("rst")}
    findings = check_files(source, docs, preset=preset).findings
    return [(finding.rule, finding.severity) for finding in findings]


def test_the_example_does_what_the_page_says(tmp_path):
    preset = tmp_path / "house.toml"
    preset.write_text(block("toml"), encoding="utf-8")
    assert ("missing-parameter-list", "error") in reported("generic")
    assert reported(str(preset)) == [("house-style", "error")]


def test_every_table_is_listed_with_its_file():
    files = [file for folder in preset_folders() for file in folder.glob("generic/*.toml")]
    tables = {(name, file.name) for file in files for name in read_toml(file)}
    assert set(re.findall(r"^\| `\[(\w+)\]` \| `([\w.]+)` \|", MANUAL, re.MULTILINE)) == tables
