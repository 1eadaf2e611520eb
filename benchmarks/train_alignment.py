"""Train the word weights and the gap model of the alignment, and write them into the package.

    python benchmarks/train_alignment.py --corpus PRESET SOURCE DOCS [--corpus ...] [--write]

Word weights need no labels: they come from the links that the aligner is sure of. The gap model is
a logistic regression on `prose-labels.tsv`, and its figures are cross-validated by page.
It needs scikit-learn.
"""

from __future__ import annotations

import argparse
import csv
import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from doclint.align.aligner import align
from doclint.align.clauses import UnitReader, keys_of
from doclint.align.gaps import Features, confidence, find_gaps
from doclint.align.weights import WEIGHTS_FILE, load_weights
from doclint.engine.run import run
from doclint.model.pair import Pair
from doclint.preset import Preset, load_preset
from doclint.settings import Settings

LABELS = Path(__file__).with_name("prose-labels.tsv")
SURE_LINK = 0.5
FEWEST_USES = 6
USUAL_LOSS = 0.25
"""The share of its uses in which a translation drops a word of weight 1."""
PRIOR_USES = 6
FEWEST_CASES = 4
FOLDS = 5
ROUNDS = 4

Corpus = tuple[str, list[Pair]]


@dataclass
class Case:
    """The gaps of one side of one labelled place, and whether that side really says more."""

    page: str
    place: tuple[str, str]
    gaps: list[Features]
    says_more: bool


def read_corpus(preset: str, source: str, docs: str) -> Corpus:
    settings = Settings((Path(source),), docs=(Path(docs),), preset=preset)
    pairs = run(settings, keep_pairs=True).pairs
    return preset, [pair for pair in pairs if pair.en and pair.zh]


def realigned(corpora: list[Corpus]) -> Iterator[tuple[Pair, Preset]]:
    """Every pair, aligned anew with the word weights as they now stand."""
    for name, pairs in corpora:
        preset = Preset(name, load_preset(name).data)
        for pair in pairs:
            pair.alignment = align(pair.en, pair.zh, preset)
            yield pair, preset


def word_weights(corpora: list[Corpus]) -> dict[str, float]:
    """A word weighs much if translations keep it. Links are made without the old weights."""
    uses: Counter[str] = Counter()
    losses: Counter[str] = Counter()
    seen = set()
    load_weights().words.clear()
    for pair, preset in realigned(corpora):
        reader = preset.derive(UnitReader)
        units = {unit.sentence: unit for doc in (pair.en, pair.zh) for unit in reader.units(doc)}
        for link in pair.alignment:
            texts = tuple(sentence.plain.value for sentence in (*link.en, *link.zh))
            if link.en and link.zh and link.score >= SURE_LINK and texts not in seen:
                seen.add(texts)
                for own, other in ((link.en, link.zh), (link.zh, link.en)):
                    keys = keys_of(units[sentence] for sentence in other)
                    for word in {word for sentence in own for word in units[sentence].words}:
                        uses[word.name] += 1
                        losses[word.name] += word.keys.isdisjoint(keys)
    return {w: _weight(n, losses[w]) for w, n in sorted(uses.items()) if n >= FEWEST_USES}


def _weight(uses: int, losses: int) -> float:
    loss = (losses + USUAL_LOSS * PRIOR_USES) / (uses + PRIOR_USES)
    return round(min(1.2, max(0.1, math.log(loss) / math.log(USUAL_LOSS))), 1)


def labelled_cases(corpora: list[Corpus]) -> list[Case]:
    with LABELS.open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        labels = {(row["api"], row["where"]): row["says more"] for row in rows}
    cases = []
    for pair, preset in realigned(corpora):
        gaps = defaultdict(list)
        for gap in find_gaps(pair, preset):
            gaps[gap.where, gap.text.side].append(gap.features)
        for (where, side), found in gaps.items():
            if label := labels.get((pair.name, where)):
                more = label in (side, "both")
                cases.append(Case(pair.zh.span.path, (pair.name, where), found, more))
    return cases


def fit(cases: list[Case]) -> Features:
    """A label is about a place, so each round lets the place's likeliest gap stand for it."""
    model = {"missing from the place": 1.0}
    for _ in range(ROUNDS):
        likeliest = [max(case.gaps, key=lambda gap: confidence(gap, model)) for case in cases]
        uses = Counter(name for gap in likeliest for name in gap)
        likeliest = [{k: v for k, v in gap.items() if uses[k] >= FEWEST_CASES} for gap in likeliest]
        columns = DictVectorizer()
        rows = columns.fit_transform(likeliest)
        regression = LogisticRegression(C=1, max_iter=2000)
        regression.fit(rows, [case.says_more for case in cases])
        model = dict(zip(columns.feature_names_, regression.coef_[0].tolist(), strict=True))
        model["bias"] += float(regression.intercept_[0])
    return {name: round(value, 3) for name, value in model.items()}


def cross_validate(cases: list[Case]) -> list[tuple[float, Case]]:
    """Each case with the confidence of a model that has not seen its page."""
    rated = []
    for fold in range(FOLDS):
        held = [crc32(case.page.encode()) % FOLDS == fold for case in cases]
        model = fit([case for case, out in zip(cases, held, strict=True) if not out])
        for case in (case for case, out in zip(cases, held, strict=True) if out):
            rated.append((max(confidence(gap, model) for gap in case.gaps), case))
    return rated


def print_figures(rated: list[tuple[float, Case]]) -> None:
    due = sum(case.says_more for _, case in rated)
    print(f"{len(rated)} sides of labelled places have a gap; {due} of them say more")
    print("confidence  flagged  precision  recall")
    for least in (0.5, 0.6, 0.72, 0.8, 0.9):
        said = [case.says_more for rating, case in rated if rating >= least]
        print(f"{least:10}{len(said):9}{sum(said) / max(1, len(said)):11.2f}{sum(said) / due:8.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parts = ("PRESET", "SOURCE", "DOCS")
    parser.add_argument("--corpus", nargs=3, metavar=parts, action="append", required=True)
    parser.add_argument("--write", action="store_true", help="replace the package's weights")
    args = parser.parse_args()
    corpora = [read_corpus(*corpus) for corpus in args.corpus]
    words = word_weights(corpora)
    load_weights().words.update(words)
    cases = labelled_cases(corpora)
    print_figures(cross_validate(cases))
    if args.write:
        text = json.dumps({"features": fit(cases), "words": words}, ensure_ascii=False, indent=0)
        WEIGHTS_FILE.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
