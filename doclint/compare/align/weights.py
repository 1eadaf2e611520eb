"""What training has learnt. `benchmarks/train_alignment.py` writes the file."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


@dataclass(frozen=True)
class Weights:
    words: dict[str, float]
    """For each common word, how reliably a translation keeps it."""
    features: dict[str, float]
    """The coefficients of the logistic model that rates a gap."""


@cache
def load_weights() -> Weights:
    return Weights(**json.loads(WEIGHTS_FILE.read_text("utf-8")))
