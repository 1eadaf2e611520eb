"""Every rule's examples, which are its manual page, are also its tests."""

import pytest

from doclint.config.plugins import installed_rules
from doclint.testing import check_example

RULES = installed_rules()


def cases(attribute):
    return [
        pytest.param(name, example, id=f"{name}-{number}")
        for name, rule in RULES.items()
        for number, example in enumerate(getattr(rule, attribute))
    ]


@pytest.mark.parametrize(("name", "example"), cases("failing"))
def test_failing_example_is_reported(name, example):
    report = check_example(example, name)
    assert {finding.rule for finding in report.findings} == {name}


@pytest.mark.parametrize(("name", "example"), cases("passing"))
def test_passing_example_is_clean(name, example):
    report = check_example(example, name)
    assert report.apis
    assert report.findings == ()


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_rule_has_its_manual(rule):
    assert rule.explanation
    assert rule.summary.zh != rule.summary.en
    assert rule.failing and rule.passing
    assert set(rule.defers_to) <= set(RULES)
