"""The baseline: faults that a team knows of, so that only new ones fail a run."""

from doclint.engine.baseline.compare import apply_baseline, update_baseline
from doclint.engine.baseline.file import Baseline, Fault

__all__ = ["Baseline", "Fault", "apply_baseline", "update_baseline"]
