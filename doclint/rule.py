"""What a rule is written with. docs/plugins.md lists all that it may use."""

from doclint.model.preset import Preset
from doclint.model.rule import Check, Context, Example, Rule, rule

__all__ = ["Check", "Context", "Example", "Preset", "Rule", "rule"]
