"""Translations that have the right words in each other's places."""

from collections.abc import Iterator, Sequence
from typing import Any

from doclint.compare.facts.choices import is_listed_in_order
from doclint.compare.facts.differences import FAIR_LINK, by_link, is_translation
from doclint.compare.facts.directions import directions, possible_relations
from doclint.compare.facts.negation import reverses, scopes
from doclint.compare.facts.opposites import Opposites
from doclint.compare.facts.ordinals import ordinals, owner
from doclint.compare.facts.places import PairByPlace, PlaceTexts
from doclint.compare.facts.prose import Mention, Prose, V
from doclint.compare.facts.similarity import ClauseSimilarity, restates_condition
from doclint.languages.wordlists import pattern
from doclint.model.finding import Problem, Words
from doclint.model.pair import Pair
from doclint.rule import Context, rule
from doclint_rules.helpers.content.conventions import laid_out
from doclint_rules.helpers.content.wording import SETTLE, quoted
from doclint_rules.helpers.examples import described, parameter

_SAME_CLAUSE = 0.6
_WORD = pattern(r"\w+")

MentionPair = tuple[Mention[V], Mention[V]]


@rule(
    kind="meaning",
    severity="warning",
    summary_zh="译文把两个成分的位置弄反了。",
    explanation_zh="""
        两种语言用词相同，但搭配相反：序数词或反义词跟错了对象（x 的第一维与 y 的第二维，
        为 True 时与为 False 时），或者有方向的说法（从……到……、之前与之后、大于、减去、除以、
        替换、继承）前后颠倒。仅仅调整语序不会报告。
    """,
    defers_to=["contradiction", "range-mismatch"],
    failing=[
        described(
            "The second dimension of x matches the first dimension of w.",
            "x 的第一维与 w 的第二维匹配。",
        ),
        described("Convert a matrix to a vector.", "将向量转换为矩阵。"),
        described("It is called before each epoch.", "在每个 epoch 之后调用。"),
        parameter(
            "If True, return the index; if False, return the count.",
            "为 True 时返回个数，为 False 时返回索引。",
            type="bool",
        ),
    ],
    passing=[
        described(
            "The second dimension of x matches the first dimension of w.",
            "w 的第一维与 x 的第二维匹配。",
        ),
        described("Subtract the mean from the signal.", "信号减去均值。"),
    ],
)
def swapped_roles(pair: Pair, context: Context) -> Iterator[Problem]:
    """A translation has two things in each other's places.

    Both languages have the same words, but bind them the other way round. Two ordinals or two
    opposites go with the wrong things: the first dimension of x and the second of y, what holds if
    True and what holds if False. Or a phrase with a direction is turned round: from and to, before
    and after, greater than, minus, divided by, replaced with, a subclass of. A mere change of word
    order is not reported.
    """
    layout = laid_out(pair, context.preset)
    similarity = context.preset.derive(ClauseSimilarity)
    for place in layout.places:
        yield from _reversed_directions(layout, place, similarity)
        found = (
            problem
            for en, zh in _paired_words(place, context.preset.derive(Opposites))
            for problem in _exchanged(layout, place, en, zh, similarity)
        )
        # "First" and "last" are both ordinals and opposites.
        yield from {problem.message: problem for problem in found}.values()


def _paired_words(
    place: PlaceTexts, opposites: Opposites
) -> Iterator[tuple[Sequence[Mention[Any]], Sequence[Mention[Any]]]]:
    """The ordinals of both languages, and the words of each pair of opposites that is complete."""
    if len(positions := place.zh.read(ordinals)) > 1:
        yield place.en.read(ordinals), positions
    if len(zh := place.zh.read(opposites.find)) > 1:
        poles = {mention.value for mention in zh}
        for axis in sorted({pole.axis for pole in poles if pole.opposite in poles}):
            en = place.en.read(opposites.find)
            yield [m for m in en if m.value.axis == axis], [m for m in zh if m.value.axis == axis]


def _reversed_directions(
    layout: PairByPlace, place: PlaceTexts, similarity: ClauseSimilarity
) -> Iterator[Problem]:
    for relation in possible_relations(place.en, place.zh):
        if not (chinese := by_link(layout, place.zh, directions(place.zh, relation))):
            continue
        for link, english in by_link(layout, place.en, directions(place.en, relation)).items():
            if len(english) == len(chinese.get(link, ())) == 1 and is_translation(link, FAIR_LINK):
                en, zh = english[0], chinese[link][0]
                alike = en.value.negated == zh.value.negated and not restates_condition(link)
                if alike and similarity.are_crosswise(en.value[:2], zh.value[:2]):
                    yield _problem(place, (en, en), (zh, zh), relation)


def _exchanged(
    layout: PairByPlace,
    place: PlaceTexts,
    en: Sequence[Mention[V]],
    zh: Sequence[Mention[V]],
    similarity: ClauseSimilarity,
) -> Iterator[Problem]:
    """Two words that both languages have once each, at a place or in a sentence."""
    groups = [(en, zh)]
    if max(len(en), len(zh)) > 2:
        chinese = by_link(layout, place.zh, zh)
        groups = [(own, chinese.get(k, [])) for k, own in by_link(layout, place.en, en).items()]
    for ours, theirs in groups:
        values = {mention.value for mention in ours}
        if len(ours) == len(theirs) == len(values) == 2 and values == {m.value for m in theirs}:
            pairs = (ours[0], ours[1]), (theirs[0], theirs[1])
            if _are_exchanged(place, *pairs, similarity):
                key = ",".join(place.en.lower[m.start : m.end] for m in ours)
                yield _problem(place, *pairs, key)


def _are_exchanged(
    place: PlaceTexts, en: MentionPair[V], zh: MentionPair[V], similarity: ClauseSimilarity
) -> bool:
    step = 1 if en[0].value == zh[0].value else -1
    ours = [owner(place.en, mention.start, mention.end) for mention in en]
    theirs = [owner(place.zh, mention.start, mention.end) for mention in zh][::step]
    if all(ours) and all(theirs):
        names = [phrase.split()[0] for phrase in ours]
        if names[0] != names[1] and set(names) == set(theirs):
            return names != theirs
        if similarity.are_crosswise((ours[0], ours[1]), (theirs[0], theirs[1])):
            return True
    if is_listed_in_order(place.en, *en) and is_listed_in_order(place.zh, *zh):
        return step == -1 and _name_alike(place, en[0], zh[0])
    english, chinese = scopes(place.en, *en), scopes(place.zh, *zh)
    if not english or not chinese:
        return False
    chinese = chinese if step == 1 else (chinese[1], chinese[0])
    denied = [reverses(scope) for scope in english]
    if denied != [reverses(scope) for scope in reversed(chinese)]:
        return False
    if denied[0] != denied[1] and min(map(similarity.of, english, chinese)) >= _SAME_CLAUSE:
        return True
    return similarity.are_crosswise(english, chinese)


def _name_alike(place: PlaceTexts, en: Mention[V], zh: Mention[V]) -> bool:
    """Whether two sentences have the Latin words that they share in the same order."""
    ours, theirs = (
        list(dict.fromkeys(_WORD.findall(prose.lower, *prose.sentence_stretch(mention.start))))
        for prose, mention in ((place.en, en), (place.zh, zh))
    )
    return [word for word in ours if word in theirs] == [word for word in theirs if word in ours]


def _problem(place: PlaceTexts, en: MentionPair[V], zh: MentionPair[V], key: str) -> Problem:
    english, chinese = _quote(place.en, en), _quote(place.zh, zh)
    return Problem(
        place.where,
        "both",
        Words(
            f"the Chinese has it the other way round: {english} against {chinese}",
            f"中英文的对应关系相反：{english} 与 {chinese}",
        ),
        SETTLE,
        (place.zh.span(zh[0].start, zh[1].end), place.en.span(en[0].start, en[1].end)),
        key=f"{key}|",
        confidence=0.8,
    )


def _quote(prose: Prose, pair: MentionPair[V]) -> str:
    """The clause of a direction, or the sentences of two words."""
    if pair[0] is pair[1]:
        return quoted(prose.written(pair[0].start, pair[0].end))
    sentences = dict.fromkeys(prose.sentence_at(mention.start) for mention in pair)
    return quoted(" ".join(sentence.plain.value for sentence in sentences))
