import json

from doclint.commands.main import main
from doclint.config.plugins import installed_rules


def test_rules_lists_every_rule(capsys):
    assert main(["rules"]) == 0
    listed = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert main(["rules", "--format", "json"]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert listed == [row["name"] for row in rows] == list(installed_rules())


def test_explain_prints_the_explanation_and_both_kinds_of_example(capsys):
    assert main(["explain", "missing-optional"]) == 0
    shown = capsys.readouterr().out
    assert installed_rules()["missing-optional"].explanation in shown
    assert "\nReported (" in shown and "\nNot reported (" in shown and "def f(" in shown


def test_explain_offers_the_nearest_name(capsys):
    assert main(["explain", "missing-optinal"]) == 2
    assert "did you mean 'missing-optional'" in capsys.readouterr().err
