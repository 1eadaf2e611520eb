"""What a rule is written with. docs/reference/plugins.md lists all that it may use."""

from doclint.model.checks import Candidate, Learning, learning, whole_file
from doclint.model.preset import Preset
from doclint.model.rule import Check, Context, Example, Rule, rule

__all__ = [
    "Candidate",
    "Check",
    "Context",
    "Example",
    "Learning",
    "Preset",
    "Rule",
    "learning",
    "rule",
    "whole_file",
]
