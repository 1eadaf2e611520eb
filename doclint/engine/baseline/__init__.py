"""The baseline: faults that a team knows of, so that only new ones fail a run."""

from doclint.engine.baseline.compare import apply_baseline, compare_with_revision, update_baseline
from doclint.engine.baseline.file import Baseline
from doclint.engine.baseline.identity import Fault

__all__ = ["Baseline", "Fault", "apply_baseline", "compare_with_revision", "update_baseline"]
