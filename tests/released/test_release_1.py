"""What users wrote for, and stored with, the first release. Never edit the files in `1/`."""

import inspect
import json
import os
import pkgutil
import shutil
from importlib import import_module
from pathlib import Path

import pytest

import doclint
from doclint.config.plugins import installed_rules
from doclint.config.presets import load_preset
from doclint.files.toml import read_toml
from projects import check_json, write
from projects import doclint as run

STORED = Path(__file__).with_name("1")
NAMES = read_toml(STORED / "names.toml")


@pytest.fixture
def project(tmp_path):
    return Path(shutil.copytree(STORED, tmp_path / "project"))


def faults(report):
    return {(f["api"], f["rule"], f["where"], f["side"], f["severity"]) for f in report["findings"]}


def test_the_configuration_and_the_preset_give_the_same_findings_and_fields(project):
    stored = json.loads((STORED / "report.json").read_text("utf-8"))
    _, report = check_json(project, "--no-baseline")
    assert faults(stored) and faults(report) >= faults(stored)
    assert report["version"] == 1 and report.keys() >= stored.keys()
    assert report["summary"].keys() >= stored["summary"].keys()
    for rows in ("findings", "apis", "pages"):
        assert report[rows][0].keys() >= stored[rows][0].keys()


def test_the_baseline_hides_its_faults(project):
    status, report = check_json(project, "--select", NAMES["rules"])
    assert (status, report["findings"], report["mended"]) == (0, [], [])
    assert report["summary"]["known"] > 0


def test_a_plugin_brings_its_rule_and_a_preset_of_one_file(project):
    points = "[doclint.rules]\nhouse = house_rules\n[doclint.presets]\nhouse = house_presets\n"
    files = {
        "house-1.0.dist-info/METADATA": "Name: house\nVersion: 1.0\n",
        "house-1.0.dist-info/entry_points.txt": points,
        "house_presets/__init__.py": "",
        "house_presets/house.toml": (STORED / "house.toml").read_text("utf-8"),
    }
    write(project, files)
    options = ("--preset", "house", "--select", "house-word", "--format", "json")
    done = run(project, "check", *options, env={**os.environ, "PYTHONPATH": str(project)})
    assert {f["message"] for f in json.loads(done.stdout)["findings"]} == {"it says Default"}


@pytest.mark.parametrize(("module", "names"), NAMES["names"].items())
def test_names_import_from_where_they_did(module, names):
    assert [name for name in names.split() if not hasattr(import_module(module), name)] == []


@pytest.mark.parametrize(("name", "arguments"), NAMES["arguments"].items())
def test_arguments_keep_their_names_and_new_ones_are_optional(name, arguments):
    old, now = arguments.split(), inspect.signature(pkgutil.resolve_name(name)).parameters
    assert set(old) <= set(now)
    by_position = [p.name for p in now.values() if p.kind is p.POSITIONAL_OR_KEYWORD]
    assert by_position[: len(old)] == old[: len(by_position)]
    assert all(p.default is not p.empty for p in now.values() if p.name not in old)


@pytest.mark.parametrize(("command", "flags"), NAMES["flags"].items())
def test_commands_keep_their_flags(command, flags, tmp_path):
    assert set(flags.split()) <= set(run(tmp_path, command, "--help").stdout.split())


def test_rules_keep_their_names():
    assert set(NAMES["rules"].split()) <= set(installed_rules())


def test_presets_keep_their_keys():
    tables = load_preset("generic").data
    for table, keys in NAMES["preset"].items():
        assert set(keys.split()) <= {f"{k}:{type(v).__name__}" for k, v in tables[table].items()}


@pytest.mark.parametrize(("fail_on", "code"), [("never", 0), (None, 0), ("warning", 1)])
def test_the_exit_code_takes_what_the_option_takes(fail_on, code):
    report = doclint.check(STORED / "src", STORED / "docs", "paddle")
    assert report.exit_code(fail_on) == code
