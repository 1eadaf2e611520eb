"""The manual stays true: its links lead somewhere, and its commands and code run."""

import re
import shlex
from pathlib import Path

import pytest

from doclint.commands.main import main
from doclint.config.plugins import installed_rules
from doclint.reports.manual import reference
from projects import copy_example

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def read(page):
    return page.read_text("utf-8")


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", read(page))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_rule_reference_is_current():
    assert read(ROOT / "docs/reference/rules.md") == reference(installed_rules().values()), (
        "run: doclint rules --format markdown > docs/reference/rules.md"
    )


def test_links_lead_somewhere():
    texts = {page: re.sub(r"`[^`\n]*`", "", prose(page)) for page in PAGES}
    links = [(p, link) for p in PAGES for link in re.findall(r"\]\((?!http)([^) ]+)\)", texts[p])]
    broken = []
    for page, link in links:
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{page.name}: {link}")
    assert links and broken == []


@pytest.mark.parametrize("name", ["getting-started.md", "getting-started.zh.md"])
def test_getting_started(name, tmp_path, monkeypatch):
    monkeypatch.chdir(copy_example("paddle-style", tmp_path))
    Path("doclint.toml").unlink()
    commands = re.findall(
        r"(?m)^doclint ((?:init|check|rules|explain|fix|new|accept)\b.*)",
        read(ROOT / "docs" / name),
    )
    # The manual installs from a git URL, which `init --ci` then finds by itself.
    origin = "--ci-from https://git.example.org/doclint@v1 --ci "
    codes = [main(shlex.split(it.replace("--ci ", origin), comments=True)) for it in commands]
    assert set(codes) == {0, 1} and codes[-1] == 0


def test_python_api_example(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(re.search(r"(?s)```python\n(.*?)```", read(ROOT / "docs/reference/python-api.md"))[1], {})
    assert "tinytensor/clip_cn.rst:17: wrong-default" in capsys.readouterr().out
