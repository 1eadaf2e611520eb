"""The baseline: faults that a team knows of, so that only new ones fail a run."""

from doclint.compare.faults import Fault
from doclint.history.baseline.compare import apply_baseline, update_baseline
from doclint.history.baseline.file import Baseline

__all__ = ["Baseline", "Fault", "apply_baseline", "update_baseline"]
