"""Linked sentences in which one word stands in the place of another."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from doclint.compare.align.tables import prose
from doclint.compare.terms.differences import Agreements, Copy, WordDifference, confidence
from doclint.model.finding import LANGUAGE_NAMES, Problem, Words
from doclint.model.pair import Pair
from doclint.model.text import SIDES, Side, Span, other_side
from doclint.rule import Candidate, Context, Example, Learning, Preset, learning, rule
from doclint_rules.helpers.content.conventions import laid_out
from doclint_rules.helpers.content.wording import SETTLE, quoted
from doclint_rules.helpers.examples import described, sample

_MOST_NAMED = 3

_MORE_EXACT_RULES = (
    *("untranslated", "wrong-default", "one-sided-default", "one-sided-sentence"),
    *("int-mapping-mismatch", "choices-mismatch", "dtype-mismatch", "same-as-mismatch"),
    *("shape-mismatch", "rank-mismatch", "range-mismatch", "number-mismatch"),
    *("identifier-mismatch", "contradiction", "wrong-parameter-named", "wrong-term"),
    *("swapped-roles", "misspelt-term"),
)


class _Learnt:
    def __init__(self, evidence: Sequence[tuple[str, ...]], preset: Preset) -> None:
        self.warning_confidence = prose(preset).changed_word_confidence
        self.agreements = Agreements(chain.from_iterable(evidence))


def gather(pair: Pair, context: Context) -> tuple[tuple[str, ...], tuple[Candidate, ...]]:
    """A candidate has the packed difference, then each lone word as written, with its span."""
    from doclint.compare.terms.gathering import DifferenceFinder

    if not pair.en or not pair.zh:
        return (), ()
    finder = context.preset.derive(DifferenceFinder)
    evidence, links = finder.read(pair)
    compared = _compared_places(pair, context.preset) if links else set()
    candidates = []
    for difference, *units in links:
        if difference.where in compared and difference.may_be_fault():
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
    如果两个词互相排斥（见预设中的 `prose.alternatives`），且句子的其余部分一致，则为警告。
    如果两句话只是大部分用词不同，则为 info，因为意译也是如此。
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
    "polynomial" and "指数". It is a warning if the two exclude each other, by the preset's
    `prose.alternatives`, and the sentences otherwise agree. Sentences that merely have most of
    their words unmatched are an info, since a free translation looks the same.

    If the two words do mean the same, add them to the `glossary` of the configuration.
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

    如果重复的是中文，且两句话只差一个词，则为警告，否则为 info。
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

    It is a warning if the Chinese is repeated and just one word is amiss, and else an info.
    """
    return _problems(candidates, learnt, copies=True)


def _problems(
    candidates: tuple[Candidate, ...], learnt: _Learnt, *, copies: bool
) -> Iterator[Problem]:
    for (packed, *written), spans in candidates:
        difference = WordDifference.unpacked(str(packed))
        copy = learnt.agreements.copy_in(difference)
        if bool(copy) != copies or not (rating := confidence(difference, copy)):
            continue
        names = [(side, word.name) for side in SIDES for word in difference.on(side).lone]
        found = dict(zip(names, zip(map(str, written), spans, strict=True), strict=True))
        words = {
            side: [found[side, word.name] for word in difference.on(side).terms()[:_MOST_NAMED]]
            for side in SIDES
        }
        yield _problem(difference, words, copy, rating, rating >= learnt.warning_confidence)


def _problem(
    difference: WordDifference,
    words: dict[Side, list[tuple[str, Span]]],
    copy: Copy | None,
    rating: float,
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
        confidence=rating,
    )


def _phrase(sentence: str, words: list[tuple[str, Span]]) -> str:
    """The words as the sentence has them, with an ellipsis for what stands between them."""
    phrase = words[0][0]
    for word, _ in words[1:]:
        joined = (phrase + gap + word for gap in ("", " ", "-", "的", " of ", " of the "))
        whole = next((text for text in joined if text.rpartition("… ")[2] in sentence), None)
        phrase = whole or f"{phrase} … {word}"
    return phrase
