"""The examples of the manual, taken from its pages and run."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from doclint.config.loading import load_settings
from doclint.config.selectors import selector_names
from doclint.engine.policy.comments import read_comments
from doclint.files.toml import read_toml
from projects import check_json, make_project, page, write

DOCS = Path(__file__).parents[2] / "docs/reference"


def blocks(name, language):
    text = (DOCS / name).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@pytest.fixture
def plugin(tmp_path):
    """The plugin's files and the metadata that installing it would write, on the path."""
    module, test = blocks("plugins.md", "python")
    (pyproject,) = blocks("plugins.md", "toml")
    files = {"house_rules.py": module, "test_house.py": test, "pyproject.toml": pyproject}
    folder = write(tmp_path / "plugin", files)
    ((group, points),) = read_toml(folder / "pyproject.toml")["project"]["entry-points"].items()
    listed = "".join(f"{name} = {value}\n" for name, value in points.items())
    metadata = {"METADATA": "Name: house-rules\n", "entry_points.txt": f"[{group}]\n{listed}"}
    write(folder / "house_rules-1.0.dist-info", metadata)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
        yield folder


def test_the_plugin_is_loaded_by_its_entry_point(plugin, tmp_path):
    root = make_project(tmp_path / "project")
    write(root, {"docs/lib/f_cn.rst": page("f").replace("返回输入。", "返回输入。FIXME")})
    code, report = check_json(root, "--select", "leftover-fixme")
    (finding,) = report["findings"]
    place = finding["locations"][0]
    assert (code, finding["api"], place["line"], place["column"]) == (1, "lib.f", 8, 6)


def test_the_plugins_own_test_passes(plugin):
    command = [sys.executable, "-c", "import test_house; test_house.test_examples()"]
    subprocess.run(command, cwd=plugin, check=True)


def test_the_configuration_is_valid(tmp_path):
    (text,) = blocks("configuration.md", "toml")
    assert load_settings(None, write(tmp_path, {"doclint.toml": text})).preset == "paddle"


@pytest.mark.parametrize(("tree", "language"), [("source", "python"), ("docs", "rst")])
def test_the_suppressions_name_real_rules(tree, language):
    (text,) = blocks("configuration.md", language)
    rules = {comment.rule for comment in read_comments(tree, "file", text)}
    assert rules
    assert rules <= selector_names()
