"""Train the word weights and the two models of the prose rules, and write them into the package.

    python benchmarks/train_alignment.py --corpus PRESET SOURCE DOCS [--corpus ...] [--write]

Word weights need no labels: they come from the links that the aligner is sure of. The model for
gaps is a logistic regression on `gap-labels.tsv` and on sentences whose translations are taken
away; the model for changed words is one on `word-labels.tsv` and on sentences in which a term is
replaced. The labels are model-labelled. The figures are cross-validated by page.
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
from doclint.compare.align.gaps import find_gaps
from doclint.compare.align.tables import WEIGHTS_FILE, Features, confidence, load_weights
from doclint.compare.terms.differences import CHINESE_COPY, COPY, WELL_KNOWN, rate
from doclint.compare.terms.gathering import DifferenceFinder
from doclint.compare.terms.usage import USUAL_LOSS, Usage
from doclint.config.presets import load_preset
from doclint.config.settings import Settings
from doclint.history.project import Project
from doclint.model.doc import Sentence, walk
from doclint.model.pair import Pair
from doclint.model.preset import Preset
from doclint.model.text import SIDES, Side

GAP_LABELS = Path(__file__).with_name("gap-labels.tsv")
"""For a place and a language: whether that language says more there."""
WORD_LABELS = Path(__file__).with_name("word-labels.tsv")
"""For a link, known by the checksum of its sentences: whether they say different things."""
GAP_TARGETS = {"must": 1.0, "may": 0.8, "no": 0.0}
WORD_TARGETS = {"must": 1.0, "may": 0.5, "no": 0.0}
"""What a reviewer could let pass should more often be an info."""
SURE_LINK = 0.5
FEWEST_USES = 4
PRIOR_USES = 6
FEWEST_CASES = 6
FOLDS = 5
ROUNDS = 3
MADE_UP_WEIGHT = 0.2
"""How much a made-up case counts beside a labelled one."""
REPLACEMENTS = 70
"""How many terms are replaced in each language of each corpus."""
SHORTEST = {"en": 20, "zh": 7}
"""A shorter sentence, in characters, seldom says enough to be missed."""

Corpus = tuple[str, list[Pair]]


@dataclass
class Case:
    """The measures of what one label is about: a link, or each gap of one side of a place."""

    page: str
    measures: list[Features]
    level: str
    is_made_up: bool = False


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
    return round(max(0.1, math.log(loss, USUAL_LOSS)), 1)


def gap_cases(corpora: list[Corpus]) -> list[Case]:
    labels, cases = read_labels(GAP_LABELS), []
    for pair, preset in realigned(corpora):
        gaps = defaultdict(list)
        for gap in find_gaps(pair, preset):
            gaps[pair.name, gap.where, gap.text.side].append(gap.features)
        cases += [Case(pair.zh.span.path, gaps[at], labels[at]) for at in gaps if at in labels]
    return cases


@contextmanager
def edited(pair: Pair, preset: Preset, old: Sentence, *new: Sentence) -> Iterator[Pair]:
    """A copy of `pair` that, for the time being, has `new` in the place of a sentence."""
    doc = pair.en if old.span.side == "en" else pair.zh
    blocks = (block for passage in doc.passages() for block in walk(passage.blocks))
    block = next(block for block in blocks if old in block.sentences)
    sentences = block.sentences
    at = sentences.index(old)
    block.sentences = (*sentences[:at], *new, *sentences[at + 1 :])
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
        with edited(pair, preset, gone) as damaged:
            gaps = [gap.features for gap in find_gaps(damaged, preset) if gap.sentence is left]
        if gaps:
            cases.append(Case(pair.zh.span.path, gaps, "must", is_made_up=True))
    return cases


def checksum(english: str, chinese: str) -> str:
    return f"{crc32(f'{english}|{chinese}'.encode()):08x}"


def word_cases(corpus: Corpus) -> list[Case]:
    """A corpus is a project of its own, from which its terms are learnt."""
    labels, cases = read_labels(WORD_LABELS), {}
    pairs = list(realigned([corpus]))
    read = [preset.derive(DifferenceFinder).read(pair) for pair, preset in pairs]
    usage = Usage(line for evidence, _ in read for line in evidence)
    for (pair, _), (_, links) in zip(pairs, read, strict=True):
        for difference, _, _ in links:
            key = (checksum(difference.en.sentence, difference.zh.sentence),)
            if key in labels and (features := rate(difference, usage).features):
                cases[key] = Case(pair.zh.span.path, [features], labels[key])
    return [*cases.values(), *(c for side in SIDES for c in replacement_cases(pairs, usage, side))]


def replacement_cases(pairs: list[tuple[Pair, Preset]], usage: Usage, side: Side) -> Iterator[Case]:
    """Made by putting one of the project's terms in the place of another, in a faultless link.

    The project still has the link as it was. So a changed English sentence stands for a sibling
    whose Chinese was copied, and a changed Chinese one, without that link, for a wrong word.
    """
    chance, reader = random.Random(0), pairs[0][1].derive(SentenceReader)
    uses = []
    for pair, preset in pairs:
        sure = {s for link in pair.alignment if link.score == 1 for s in link.on(side)}
        for unit in reader.units(pair.en if side == "en" else pair.zh):
            if unit.sentence in sure and not unit.sentence.inlines:
                places = [reader.position(unit, word.name) for word in unit.words if word.is_term]
                uses += [(pair, preset, unit.sentence, slice(*place)) for place in places]
    for pair, preset, old, place in chance.sample(uses, min(len(uses), REPLACEMENTS)):
        _, _, source, other = chance.choice(uses)
        text = old.plain.value.replace(old.plain.value[place], source.plain.value[other])
        new = replace(old, plain=old.plain.reading(text))
        with edited(pair, preset, old, new) as damaged:
            _, links = preset.derive(DifferenceFinder).read(damaged)
        for difference, en, zh in links:
            features = rate(difference, usage).features
            if new is en.sentence and features.get(CHINESE_COPY):
                yield Case(pair.zh.span.path, [features], "must", is_made_up=True)
            elif new is zh.sentence and features.get(WELL_KNOWN):
                yield Case(pair.zh.span.path, [features | {COPY: 0}], "must", is_made_up=True)


def fit(cases: list[Case], targets: dict[str, float]) -> Features:
    """A label can be about several gaps, so each round lets the likeliest stand for them."""
    model = {"missing from the place": 1.0}
    for _ in range(ROUNDS):
        likeliest = [max(case.measures, key=lambda it: confidence(it, model)) for case in cases]
        uses = Counter(name for measures in likeliest for name in measures)
        likeliest = [{k: v for k, v in it.items() if uses[k] >= FEWEST_CASES} for it in likeliest]
        columns = DictVectorizer()
        # Each case stands once as true and once as false, weighted by its target.
        rows = columns.fit_transform(likeliest * 2)
        counts = [
            (MADE_UP_WEIGHT if case.is_made_up else 1) * abs(is_false - targets[case.level])
            for is_false in (0, 1)
            for case in cases
        ]
        regression = LogisticRegression(C=1.2, max_iter=2000)
        regression.fit(rows, [True] * len(cases) + [False] * len(cases), counts)
        model = dict(zip(columns.feature_names_, regression.coef_[0].tolist(), strict=True))
        model["bias"] += float(regression.intercept_[0])
    return {name: round(value, 3) for name, value in model.items()}


def cross_validate(cases: list[Case], targets: dict[str, float]) -> list[tuple[float, Case]]:
    """Each case with the confidence of a model that has not seen its page."""
    rated = []
    for fold in range(FOLDS):
        held = [crc32(case.page.encode()) % FOLDS == fold for case in cases]
        model = fit([case for case, out in zip(cases, held, strict=True) if not out], targets)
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


def train(corpora: list[Corpus], write: bool) -> None:
    words = word_weights(corpora)
    load_weights().words.update(words)
    gaps = gap_cases(corpora) + deletion_cases(corpora)
    differences = [case for corpus in corpora for case in word_cases(corpus)]
    print_figures("Gaps", cross_validate(gaps, GAP_TARGETS))
    print_figures("Changed words", cross_validate(differences, WORD_TARGETS))
    if write:
        weights = {
            "differences": fit(differences, WORD_TARGETS),
            "features": fit(gaps, GAP_TARGETS),
            "words": words,
        }
        text = json.dumps(weights, ensure_ascii=False, indent=0)
        WEIGHTS_FILE.write_text(text + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parts = ("PRESET", "SOURCE", "DOCS")
    parser.add_argument("--corpus", nargs=3, metavar=parts, action="append", required=True)
    parser.add_argument("--write", action="store_true", help="replace the package's weights")
    args = parser.parse_args()
    train([read_corpus(*corpus) for corpus in args.corpus], args.write)


if __name__ == "__main__":
    main()
