"""What alignment is configured with: three tables of the preset, and the trained weights."""

import json
import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from doclint.model.preset import Preset
from doclint.model.validation import validated


@dataclass(frozen=True)
class ProseTable:
    """The keys are explained in the generic preset."""

    stop_words: tuple[str, ...]
    spellings: dict[str, str]
    stock: tuple[str, ...]
    pointers: tuple[str, ...]
    stock_parameters: tuple[str, ...]
    warning_confidence: float
    info_confidence: float
    general_words: tuple[str, ...] = ()
    alternatives: tuple[str, ...] = ()
    changed_word_confidence: float = 0.7


@dataclass(frozen=True)
class _Terminology:
    required: dict[str, tuple[str, ...]]


def prose(preset: Preset) -> ProseTable:
    return preset.table("prose", ProseTable)


def glossary(preset: Preset) -> dict[str, tuple[str, ...]]:
    """English terms, each with its Chinese translations."""
    return preset.derive(_glossary)


def _glossary(preset: Preset) -> dict[str, tuple[str, ...]]:
    table = preset.data.get("glossary", {})
    return validated(dict[str, tuple[str, ...]], table, f"preset {preset.name}: glossary")


def required_terms(preset: Preset) -> dict[str, tuple[str, ...]]:
    """English terms, each with the only translations that the project accepts."""
    return preset.table("terminology", _Terminology).required


Features = dict[str, float]
"""Named measures, or the coefficients of a logistic model for them."""

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


@dataclass(frozen=True)
class TrainedWeights:
    """The contents of `weights.json`, which `benchmarks/train_alignment.py` writes."""

    words: dict[str, float]
    """For each common word, how reliably a translation keeps it. 1 is the usual."""
    features: Features
    """The coefficients of the model that rates a gap."""


@cache
def load_weights() -> TrainedWeights:
    return TrainedWeights(**json.loads(WEIGHTS_FILE.read_text("utf-8")))


def confidence(features: Features, model: Features) -> float:
    log_odds = sum([model.get(name, 0) * value for name, value in features.items()])
    return (1 + math.tanh(log_odds / 2)) / 2
