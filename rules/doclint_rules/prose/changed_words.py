"""Linked sentences in which one word stands in the place of another."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain

from doclint.compare.align.tables import prose
from doclint.compare.terms.differences import (
    Copy,
    LoneWord,
    RatedDifference,
    WordDifference,
    best_confidence,
    rate,
)
from doclint.compare.terms.usage import Usage
from doclint.model.finding import LANGUAGE_NAMES, Problem, Words
from doclint.model.pair import Pair
from doclint.model.text import SIDES, Side, Span, other_side
from doclint.rule import Candidate, Context, Example, Learning, Preset, learning, rule
from doclint_rules.helpers.content.conventions import laid_out
from doclint_rules.helpers.content.wording import SETTLE, quoted
from doclint_rules.helpers.examples import described, sample

_INFO_BELOW = 0.1
"""A difference is an info if its confidence is no more than this below that of a warning."""
_MOST_NAMED = 3
_REMEMBERED = 20_000

_MORE_EXACT_RULES = (
    *("untranslated", "wrong-default", "one-sided-default", "one-sided-sentence"),
    *("int-mapping-mismatch", "choices-mismatch", "dtype-mismatch", "same-as-mismatch"),
    *("shape-mismatch", "rank-mismatch", "range-mismatch", "number-mismatch"),
    *("identifier-mismatch", "contradiction", "wrong-parameter-named", "wrong-term"),
    "swapped-roles",
)


class _Learnt:
    """A project's usage. Both rules ask about each difference, and many differences repeat."""

    def __init__(self, evidence: Sequence[tuple[str, ...]], preset: Preset) -> None:
        self.warning_confidence = prose(preset).changed_word_confidence
        self._usage = Usage(chain.from_iterable(evidence))
        self.judged = lru_cache(_REMEMBERED)(self._judged)

    def _judged(self, packed: str) -> tuple[WordDifference, RatedDifference, float]:
        difference = WordDifference.unpacked(packed)
        rated = rate(difference, self._usage)
        return difference, rated, round(rated.confidence, 2)


def gather(pair: Pair, context: Context) -> tuple[tuple[str, ...], tuple[Candidate, ...]]:
    """A candidate has the packed difference, then each lone word as written, with its span."""
    from doclint.compare.terms.gathering import DifferenceFinder

    if not pair.en or not pair.zh:
        return (), ()
    finder = context.preset.derive(DifferenceFinder)
    evidence, links = finder.read(pair)
    least = prose(context.preset).changed_word_confidence - _INFO_BELOW
    likely = [link for link in links if best_confidence(link.difference) >= least]
    compared = _compared_places(pair, context.preset) if likely else set()
    candidates = []
    for difference, *units in likely:
        if difference.where in compared:
            written = [
                unit.sentence.plain[slice(*finder.reader.position(unit, word.name))]
                for side, unit in zip(SIDES, units, strict=True)
                for word in difference.on(side).lone
            ]
            values = difference.packed(), *[word.value for word in written]
            candidates.append(Candidate(values, tuple([word.span() for word in written])))
    return tuple(evidence), tuple(candidates)


def _compared_places(pair: Pair, preset: Preset) -> set[str]:
    """Those whose text is all there, unless a side only points to another API."""
    from doclint.compare.align.sides import SideSentences

    if any(SideSentences(doc, pair.name, preset).points_elsewhere() for doc in (pair.en, pair.zh)):
        return set()
    return {place.where for place in laid_out(pair, preset).places}


_TERMS = Learning(gather, _Learnt)


@rule(
    kind="meaning",
    severity="warning",
    summary_zh="译文把某个词换成了意思不同的另一个词。",
    explanation_zh="""
    两句话互为译文，但各有一些词在另一种语言里找不到对应，例如英文的 polynomial 和中文的“指数”。
    doclint 根据词典、预设中互斥的同类词（`prose.alternatives`），
    以及同一页面的其他句子如何翻译这些词来判断。
    如果其中有三句以上都这样翻译，就视为术语，不再报告。

    每条结果带有置信度，置信度较低时为 info。
    如果两个词意思其实相同，请把它们加入配置中的 `glossary`。
    """,
    defers_to=(*_MORE_EXACT_RULES, "stale-translation"),
    failing=[
        described("Return the diameter of the sphere.", "返回球的半径。"),
        described("The number of worker threads.", "输出图像的宽度。"),
    ],
    passing=[
        described("Return the diameter of the sphere.", "返回球的直径。"),
        described("Fetch the diameter of the sphere.", "计算球的直径。"),
    ],
)
@learning(_TERMS)
def changed_word(candidates: tuple[Candidate, ...], learnt: _Learnt) -> Iterable[Problem]:
    """A translation has a word with another meaning in the place of the original's.

    Two sentences are counterparts, but each has words that the other language lacks, such as
    "polynomial" and "指数". The rule judges by the dictionary, by the preset's words that exclude
    each other (`prose.alternatives`), and by how the page translates the words in its other
    sentences. What three or more of those translate in the same way is a term, and is not reported.

    The finding carries a confidence, and is an info where that is low. If the two words do mean the
    same, add them to the `glossary` of the configuration.
    """
    return _problems(candidates, learnt, copies=False)


def _two_quantities(chinese: str) -> Example:
    return sample(
        "a, b",
        ["a (float): The pressure of the fluid.", "b (float): The temperature of the fluid."],
        ["**a** (float) - 流体的压强。", f"**b** (float) - 流体的{chinese}。"],
    )


@rule(
    kind="meaning",
    severity="warning",
    summary_zh="同一句话对应着两句不同的话，却只与其中一句相符。",
    explanation_zh="""
    这句话在同一页面的别处有一句相符的译文，在这里对应的却是另一回事，多半是从相邻的接口或参数复制而来，
    却没有改写。结果会引用与它相符的那句话。需要修改的通常是被复制的一方。

    判断方式和置信度与 `changed-word` 相同。
    """,
    defers_to=(*_MORE_EXACT_RULES, "stale-translation"),
    failing=[_two_quantities("压强")],
    passing=[_two_quantities("温度")],
)
@learning(_TERMS)
def copied_sentence(candidates: tuple[Candidate, ...], learnt: _Learnt) -> Iterable[Problem]:
    """One sentence stands opposite two different ones, and fits only one of them.

    Elsewhere on the page the sentence has a counterpart that agrees with it, and here it has one
    that speaks of something else. It was probably copied from a sibling and not adapted. The
    finding quotes the counterpart that it fits.

    The words are judged, and the confidence is given, as for `changed-word`.
    """
    return _problems(candidates, learnt, copies=True)


def _problems(
    candidates: tuple[Candidate, ...], learnt: _Learnt, *, copies: bool
) -> Iterator[Problem]:
    for (packed, *written), spans in candidates:
        difference, rated, confidence = learnt.judged(str(packed))
        if bool(rated.copy) != copies or confidence < learnt.warning_confidence - _INFO_BELOW:
            continue
        names = [(side, word.name) for side in SIDES for word in difference.on(side).lone]
        found = dict(zip(names, zip(map(str, written), spans, strict=True), strict=True))
        en, zh = (
            [found[side, word.name] for word in _telling(terms)]
            for side, terms in zip(SIDES, (rated.en, rated.zh), strict=True)
        )
        sure = confidence >= learnt.warning_confidence
        yield _problem(difference, {"en": en, "zh": zh}, rated.copy, confidence, sure)


def _telling(terms: list[LoneWord]) -> list[LoneWord]:
    """The words to name, in their order: the alternatives, else the most reliable terms."""
    words = [word for word in terms if word.has_alternative] or terms
    best = sorted(words, key=lambda word: -word.reliability)[:_MOST_NAMED]
    return [word for word in words if word in best]


def _problem(
    difference: WordDifference,
    words: dict[Side, list[tuple[str, Span]]],
    copy: Copy | None,
    confidence: float,
    sure: bool,
) -> Problem:
    en, zh = (_phrase(difference.on(side).sentence, words[side]) for side in SIDES)
    message = Words(
        f'the English says "{en}" where the Chinese says "{zh}"',
        f"英文说的是“{en}”，中文说的却是“{zh}”",
    )
    advice, first = SETTLE, copy.side if copy else "zh"
    if copy:
        name, original = LANGUAGE_NAMES[copy.side], quoted(copy.original)
        message = Words(
            f"{message.en}; elsewhere this {name.en} sentence stands for {original}",
            f"{message.zh}；这句{name.zh}在别处对应的是 {original}",
        )
        advice = Words(
            f"if the {name.en} was copied, adapt it; otherwise correct its counterpart",
            f"如果这句{name.zh}是复制来的，请改写；否则请更正对应的句子",
        )
    return Problem(
        where=difference.where,
        side="zh" if copy and copy.side == "zh" else "both",
        message=message,
        advice=advice,
        locations=tuple(
            words[side][0][1].to(words[side][-1][1]) for side in (first, other_side(first))
        ),
        key="|".join(",".join(word.lower() for word, _ in words[side]) for side in SIDES),
        severity=None if sure else "info",
        confidence=confidence,
    )


def _phrase(sentence: str, words: list[tuple[str, Span]]) -> str:
    """The words as the sentence has them, with an ellipsis for what stands between them."""
    phrase = words[0][0]
    for word, _ in words[1:]:
        joined = (phrase + gap + word for gap in ("", " ", "-", "的", " of ", " of the "))
        whole = next((text for text in joined if text.rpartition("… ")[2] in sentence), None)
        phrase = whole or f"{phrase} … {word}"
    return phrase
