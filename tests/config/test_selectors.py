from dataclasses import replace

import pytest

from doclint.config.presets import load_preset
from doclint.config.selectors import selected_rules
from doclint.config.settings import Settings
from doclint.engine.opening import open_workspace
from doclint.engine.policy.apply import apply_policy
from doclint.history.project import Project
from doclint.model.errors import DoclintError
from projects import make_project

RULE = "missing-optional"


@pytest.mark.parametrize(
    ("select", "ignore", "runs"),
    [
        ((), (), True),
        (("all",), (), True),
        (("optional",), (), True),
        (("default",), (), False),
        ((), ("optional",), False),
        ((), (RULE,), False),
        ((RULE,), ("optional",), True),
        (("optional",), (RULE,), False),
        ((RULE,), (RULE,), False),
        (("optional",), ("all",), True),
    ],
)
def test_the_narrower_selector_wins(select, ignore, runs):
    names = [rule.name for rule in selected_rules(Settings(select=select, ignore=ignore))]
    assert (RULE in names) == runs


def test_unreadable_files_are_reported_unless_ignored_by_name():
    def names(**options):
        return [rule.name for rule in selected_rules(Settings(**options))]

    assert "unreadable-file" in names(select=(RULE,), ignore=("input",))
    assert "unreadable-file" not in names(ignore=("unreadable-file",))


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    root = make_project(tmp_path_factory.mktemp("project"), faulty=("f", "g"))
    paths = {"sources": (root / "src",), "docs": (root / "docs",), "root": root}
    return Settings(**paths, preset="paddle", select=(RULE,), jobs=1)


@pytest.mark.parametrize(
    ("pattern", "left"),
    [
        ("docs/lib/f_cn.rst", ["lib.g"]),
        ("./docs/lib/f_*", ["lib.g"]),
        ("docs\\lib\\f_cn.rst", ["lib.g"]),
        ("lib/f_cn.rst", ["lib.g"]),
        ("f_cn.rst", ["lib.g"]),
        ("src/**/_g.py", ["lib.f"]),
        ("src/lib/**/_g.py", ["lib.f"]),
        ("docs/", []),
        ("doc", ["lib.f", "lib.g"]),
    ],
)
def test_per_path_ignores(settings, pattern, left):
    report = Project(replace(settings, per_path_ignores={pattern: ("optional",)})).check()
    assert [finding.api for finding in report.findings] == left


@pytest.mark.parametrize(
    ("ignores", "left"),
    [
        ({"lib.f": (RULE,)}, ["lib.g"]),
        ({"*.g": ("all",)}, ["lib.f"]),
        ({"lib": ("optional",)}, []),
        ({"li": ("all",), "lib.f": ("default",)}, ["lib.f", "lib.g"]),
    ],
)
def test_per_api_ignores(settings, ignores, left):
    assert [
        f.api for f in Project(replace(settings, per_api_ignores=ignores)).check().findings
    ] == left


@pytest.mark.parametrize(
    ("of_preset", "configured", "severities"),
    [
        ({RULE: "warning"}, {}, {"warning"}),
        ({RULE: "warning"}, {"optional": "info"}, {"info"}),
        ({}, {"optional": "info", RULE: "warning"}, {"warning"}),
        ({RULE: "off"}, {}, set()),
        ({RULE: "off"}, {RULE: "info"}, {"info"}),
    ],
)
def test_severities(settings, of_preset, configured, severities):
    overrides = {"severity": of_preset}
    changed = replace(settings, select=("optional",), severity=configured)
    report = Project(replace(changed, preset_overrides=overrides)).check()
    assert {finding.severity for finding in report.findings} == severities


def test_a_guess_is_not_raised_with_its_rule(settings):
    report = Project(settings, open_workspace(settings)).check()
    sure, guess = report.findings
    report = replace(report, findings=(sure, replace(guess, severity="info")))
    graded = apply_policy(
        report, replace(settings, severity={RULE: "warning"}), load_preset("paddle")
    )
    assert [finding.severity for finding in graded.findings] == ["warning", "info"]


def test_a_preset_that_grades_an_unknown_rule(settings):
    with pytest.raises(DoclintError, match=f"severity: .*did you mean '{RULE}'"):
        Project(
            replace(settings, preset_overrides={"severity": {"mising-optional": "info"}})
        ).check()
