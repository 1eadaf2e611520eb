"""Train the model that rates one-sided text, and write it into the package.

    python benchmarks/train_alignment.py --corpus PRESET SOURCE DOCS ... [--words] [--write]

The model is a logistic regression on `gap-labels.tsv`, which is model-labelled, and on sentences
whose translations are taken away. The figures are cross-validated by page. With `--words`, the word
weights are first learnt anew from the links that the aligner is sure of. It needs scikit-learn.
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
from doclint.compare.align.gaps import find_gaps
from doclint.compare.align.tables import WEIGHTS_FILE, Features, confidence, load_weights
from doclint.config.presets import load_preset
from doclint.config.settings import Settings
from doclint.history.project import Project
from doclint.model.doc import Sentence, walk
from doclint.model.pair import Pair
from doclint.model.preset import Preset

GAP_LABELS = Path(__file__).with_name("gap-labels.tsv")
"""For a place and a language: whether that language says more there."""
GAP_TARGETS = {"must": 1.0, "may": 0.8, "no": 0.0}
"""What a reviewer could let pass should more often be an info."""
SURE_LINK = 0.5
FEWEST_USES = 4
PRIOR_USES = 6
USUAL_LOSS = 0.25
"""The share of its uses in which a translation drops a word of weight 1."""
HEAVIEST = 1.2
FOLDS = 5
ROUNDS = 3
MADE_UP_WEIGHT = 0.2
"""How much a made-up case counts beside a labelled one."""
OTHER_LIBRARY_WEIGHT = 2
"""Most labels are of one library. A label of any other counts so many times."""
SHORTEST = {"en": 20, "zh": 7}
"""A shorter sentence, in characters, seldom says enough to be missed."""

Corpus = tuple[str, list[Pair]]


@dataclass
class Case:
    """The measures of what one label is about: each gap of one side of a place."""

    page: str
    measures: list[Features]
    level: str
    is_made_up: bool = False
    weight: float = MADE_UP_WEIGHT


def read_corpus(preset: str, source: str, docs: str) -> Corpus:
    settings = Settings((Path(source),), docs=(Path(docs),), preset=preset)
    pairs = Project(settings).check(keep_pairs=True).pairs
    return preset, [pair for pair in pairs if pair.en and pair.zh]


def read_labels(path: Path) -> dict[tuple[str, ...], str]:
    with path.open(encoding="utf-8") as file:
        _, *rows = csv.reader(file, delimiter="\t")
    return {tuple(row[:-1]): row[-1] for row in rows}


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
    return round(min(HEAVIEST, max(0.1, math.log(loss, USUAL_LOSS))), 1)


def gap_cases(corpora: list[Corpus]) -> list[Case]:
    labels, cases = read_labels(GAP_LABELS), []
    ((commonest, _),) = Counter(api.partition(".")[0] for api, *_ in labels).most_common(1)
    for pair, preset in realigned(corpora):
        gaps = defaultdict(list)
        for gap in find_gaps(pair, preset):
            gaps[pair.name, gap.where, gap.text.side].append(gap.features)
        page = pair.zh.span.path
        weight = 1 if pair.name.startswith(f"{commonest}.") else OTHER_LIBRARY_WEIGHT
        cases += [Case(page, gaps[at], labels[at], weight=weight) for at in gaps if at in labels]
    return cases


@contextmanager
def without(pair: Pair, preset: Preset, gone: Sentence) -> Iterator[Pair]:
    """A copy of `pair` that, for the time being, lacks a sentence."""
    doc = pair.en if gone.span.side == "en" else pair.zh
    blocks = (block for passage in doc.passages() for block in walk(passage.blocks))
    block = next(block for block in blocks if gone in block.sentences)
    sentences = block.sentences
    block.sentences = tuple(sentence for sentence in sentences if sentence is not gone)
    en, zh = replace(pair.en), replace(pair.zh)
    yield Pair(pair.name, pair.status, pair.code, pair.page, en, zh, align(en, zh, preset))
    block.sentences = sentences


def deletion_cases(corpora: list[Corpus]) -> list[Case]:
    """One case to a pair, made by deleting a translated sentence at a place that has others."""
    cases, seen, chance = [], set(), random.Random(0)
    for pair, preset in realigned(corpora):
        telling = [link for link in pair.alignment if not link.stock]
        sizes = Counter(link.en_where for link in telling)
        links = [
            link
            for link in telling
            if link.en_where == link.zh_where
            and len(link.en) == len(link.zh) == 1
            and sizes[link.en_where] > 1
            and all(len(s.plain) >= SHORTEST[s.span.side] for s in (*link.en, *link.zh))
            and link.en[0].plain.value not in seen
        ]
        if not links:
            continue
        link = chance.choice(links)
        seen.add(link.en[0].plain.value)
        gone, left = chance.sample([*link.en, *link.zh], 2)
        with without(pair, preset, gone) as damaged:
            gaps = [gap.features for gap in find_gaps(damaged, preset) if gap.sentence is left]
        if gaps:
            cases.append(Case(pair.zh.span.path, gaps, "must", is_made_up=True))
    return cases


def fit(cases: list[Case]) -> Features:
    """A label can be about several gaps, so each round lets the likeliest stand for them."""
    model = {"missing from the place": 1.0}
    for _ in range(ROUNDS):
        likeliest = [max(case.measures, key=lambda it: confidence(it, model)) for case in cases]
        columns = DictVectorizer()
        # Each case stands once as true and once as false, weighted by its target.
        rows = columns.fit_transform(likeliest * 2)
        counts = [
            case.weight * abs(is_false - GAP_TARGETS[case.level])
            for is_false in (0, 1)
            for case in cases
        ]
        regression = LogisticRegression(C=1.2, max_iter=2000)
        regression.fit(rows, [True] * len(cases) + [False] * len(cases), counts)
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
            rated.append((max(confidence(it, model) for it in case.measures), case))
    return rated


def print_figures(title: str, every: list[tuple[float, Case]]) -> None:
    rated = [(rating, case.level) for rating, case in every if not case.is_made_up]
    made_up = [rating for rating, case in every if case.is_made_up]
    due = sum(level == "must" for _, level in rated)
    print(f"{title}: {len(rated)} labelled cases, of which {due} ask for a change")
    print("confidence  flagged  precision  recall" + "  made-up ones found" * bool(made_up))
    for least in (0.4, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.9):
        said = [level for rating, level in rated if rating >= least]
        precision = 1 - said.count("no") / max(1, len(said))
        row = f"{least:10}{len(said):9}{precision:11.2f}{said.count('must') / due:8.2f}"
        if made_up:
            row += f"{sum(rating >= least for rating in made_up) / len(made_up):20.2f}"
        print(row)


def train(corpora: list[Corpus], words: bool, write: bool) -> None:
    if words:
        load_weights().words.update(word_weights(corpora))
    gaps = gap_cases(corpora) + deletion_cases(corpora)
    print_figures("Gaps", cross_validate(gaps))
    if write:
        weights = {"features": fit(gaps), "words": load_weights().words}
        text = json.dumps(weights, ensure_ascii=False, indent=0)
        WEIGHTS_FILE.write_text(text + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parts = ("PRESET", "SOURCE", "DOCS")
    parser.add_argument("--corpus", nargs=3, metavar=parts, action="append", required=True)
    parser.add_argument("--words", action="store_true", help="learn the word weights anew too")
    parser.add_argument("--write", action="store_true", help="replace the package's weights")
    args = parser.parse_args()
    train([read_corpus(*corpus) for corpus in args.corpus], args.words, args.write)


if __name__ == "__main__":
    main()
