"""Train the word weights and the gap model of the alignment, and write them into the package.

    python benchmarks/train_alignment.py --corpus PRESET SOURCE DOCS [--corpus ...] [--write]

Word weights need no labels: they come from the links that the aligner is sure of. The gap model is
a logistic regression on `prose-labels.tsv` and on sentences whose translations are taken away.
Its figures are cross-validated by page.
It needs scikit-learn.
"""

from __future__ import annotations

import argparse
import csv
import json
import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from zlib import crc32

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from doclint.compare.align.aligner import align
from doclint.compare.align.clauses import SentenceReader, keys_of
from doclint.compare.align.features import Features
from doclint.compare.align.gaps import confidence, find_gaps
from doclint.compare.align.tables import WEIGHTS_FILE, load_weights
from doclint.config.presets import load_preset
from doclint.config.settings import Settings
from doclint.engine.run import run
from doclint.model.doc import Doc, Sentence, walk
from doclint.model.pair import Pair
from doclint.model.preset import Preset

LABELS = Path(__file__).with_name("prose-labels.tsv")
SURE_LINK = 0.5
FEWEST_USES = 6
USUAL_LOSS = 0.25
"""The share of its uses in which a translation drops a word of weight 1."""
PRIOR_USES = 6
FEWEST_CASES = 4
FOLDS = 5
ROUNDS = 4
DELETION_WEIGHT = 0.4
"""How much a made-up case counts beside a labelled one."""
SHORTEST = {"en": 20, "zh": 7}
"""A shorter sentence, in characters, seldom says enough to be missed."""

Corpus = tuple[str, list[Pair]]


@dataclass
class Case:
    """The gaps of one side of one labelled place, and whether that side really says more."""

    page: str
    place: tuple[str, str]
    gaps: list[Features]
    says_more: bool
    is_made_up: bool = False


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
        reader = preset.derive(SentenceReader)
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


@contextmanager
def without(sentence: Sentence, doc: Doc) -> Iterator[Doc]:
    """A copy of `doc` that, for the time being, lacks one sentence."""
    blocks = (block for passage in doc.passages() for block in walk(passage.blocks))
    block = next(block for block in blocks if sentence in block.sentences)
    sentences = block.sentences
    block.sentences = tuple(other for other in sentences if other is not sentence)
    yield replace(doc)
    block.sentences = sentences


def deletion_cases(corpora: list[Corpus]) -> list[Case]:
    """One case to a pair, made by deleting a sentence at a place where all are translated."""
    cases, seen, chance = [], set(), random.Random(0)
    for pair, preset in realigned(corpora):
        telling = [link for link in pair.alignment if not link.stock]
        unsound = {link.en_where for link in telling if not len(link.en) == len(link.zh) == 1}
        sizes = Counter(link.en_where for link in telling)
        links = [
            link
            for link in telling
            if link.en_where == link.zh_where not in unsound
            and sizes[link.en_where] > 1
            and all(len(s.plain) >= SHORTEST[s.span.side] for s in (*link.en, *link.zh))
            and link.en[0].plain.value not in seen
        ]
        if not links:
            continue
        link = chance.choice(links)
        seen.add(link.en[0].plain.value)
        gone, left = chance.sample([*link.en, *link.zh], 2)
        with without(gone, getattr(pair, gone.span.side)) as doc:
            damaged = replace(pair, **{doc.side: doc})
            damaged.alignment = align(damaged.en, damaged.zh, preset)
            gaps = [gap.features for gap in find_gaps(damaged, preset) if gap.sentence is left]
        if gaps:
            cases.append(Case(pair.zh.span.path, (pair.name, link.en_where), gaps, True, True))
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
        counts = [DELETION_WEIGHT if case.is_made_up else 1 for case in cases]
        regression.fit(rows, [case.says_more for case in cases], counts)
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


def print_figures(every: list[tuple[float, Case]]) -> None:
    rated = [(rating, case) for rating, case in every if not case.is_made_up]
    deleted = [rating for rating, case in every if case.is_made_up]
    due = sum(case.says_more for _, case in rated)
    print(f"{len(rated)} sides of labelled places have a gap; {due} of them say more")
    print("confidence  flagged  precision  recall  deletions found")
    for least in (0.5, 0.6, 0.72, 0.8, 0.9):
        said = [case.says_more for rating, case in rated if rating >= least]
        precision = sum(said) / max(1, len(said))
        found = sum(rating >= least for rating in deleted) / max(1, len(deleted))
        print(f"{least:10}{len(said):9}{precision:11.2f}{sum(said) / due:8.2f}{found:17.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parts = ("PRESET", "SOURCE", "DOCS")
    parser.add_argument("--corpus", nargs=3, metavar=parts, action="append", required=True)
    parser.add_argument("--write", action="store_true", help="replace the package's weights")
    args = parser.parse_args()
    corpora = [read_corpus(*corpus) for corpus in args.corpus]
    words = word_weights(corpora)
    load_weights().words.update(words)
    cases = labelled_cases(corpora) + deletion_cases(corpora)
    print_figures(cross_validate(cases))
    if args.write:
        text = json.dumps({"features": fit(cases), "words": words}, ensure_ascii=False, indent=0)
        WEIGHTS_FILE.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
