"""Data types, and claims that a value is like another."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from string import digits

from doclint.compare.facts.differences import (
    FactDifference,
    conflicts,
    differences,
    unmatched,
    values,
)
from doclint.compare.facts.dtypes import DtypeReader, families, has_family, list_goes_on
from doclint.compare.facts.kinds import type_reader
from doclint.compare.facts.places import PairByPlace, PlaceTexts
from doclint.compare.facts.prose import Mention, Prose
from doclint.compare.facts.sameness import DATA_TYPE, SHAPE, implies_sameness, same_aspects
from doclint.compare.facts.shapes import shapes
from doclint.compare.facts.similarity import ClauseSimilarity
from doclint.model.finding import LANGUAGE_NAMES, Edit, Fix, Problem, Words
from doclint.model.pair import Pair
from doclint.model.text import SIDES, Side, Span, other_side
from doclint.rule import Context, rule
from doclint_rules.helpers.content.conventions import laid_out
from doclint_rules.helpers.content.wording import differing, listed, quoted
from doclint_rules.helpers.examples import parameter, returning

_DTYPE = Words("data type", "数据类型")
_CHECK = "check_dtype(x.dtype, 'x', ['float32', 'float64'], 'f')"


@rule(
    kind="fact",
    severity="warning",
    summary_zh="两种语言列出的数据类型不同。",
    explanation_zh="""
        每个参数和小节的数据类型列表按集合比较；指明设备时，按设备分别比较。
        如果函数检查了参数的数据类型，就以该检查为准：另一方的列表是错误，并附有不安全的修复。
        只作用于某个分支的检查不能证明某种类型会被拒绝，所以多列了类型的列表只是警告，没有修复。
        另一种语言在页面别处给出的列表，级别为 `info`。
        两句话其余部分一致而类型不同（如 int 与 float、list 与 tuple）时也会报告，见 `facts.types`。
    """,
    fixable=True,
    defers_to=["misspelt-name", "one-sided-note", "return-type-mismatch"],
    failing=[
        parameter("The signal, float32 or float64.", "信号，数据类型为 float32。", body=_CHECK),
        parameter("The signal.", "信号，数据类型为 int32 或 int64。"),
        parameter("Each element must be an integer.", "每个元素必须是浮点数。"),
        parameter(
            "It is float32 on CPU and float16 on GPU.", "在 CPU 上为 float16，在 GPU 上为 float32。"
        ),
    ],
    passing=[parameter("The signal: float64, int32/64.", "信号，支持 int32、int64 和 float64。")],
)
def dtype_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """The two languages list different data types.

    The lists of each parameter and section are compared as sets, and device by device where
    they name devices. If the function checks the parameter's dtype, that check says which list
    is right: the other is an error, with an unsafe fix. A check that guards only one branch does
    not prove that a dtype is refused, so a list with more than it accepts is a warning with no fix.
    A list that one language gives elsewhere on the page is `info`.

    Two sentences that agree but for a type of `facts.types`, as int and float, are reported too.
    """
    reader = context.preset.derive(DtypeReader)
    layout = laid_out(pair, context.preset)
    differing_places = set()
    for difference in differences(layout, reader.stated, reader.accepts):
        differing_places.add(difference.place)
        confidence = _confidence(difference, reader)
        found = _settled(difference, reader, confidence) or differing(
            difference, _DTYPE, confidence
        )
        yield replace(found, locations=(*found.locations, *_misspellings(difference, reader)))
    for difference in differences(layout, families, has_family):
        if difference.place not in differing_places:
            differing_places.add(difference.place)
            yield differing(difference, _DTYPE, _family_confidence(difference))
    for place in layout.places:
        if place not in differing_places and place.en.read(reader.stated):
            yield from islice(_same_names_other_claims(layout, place, reader), 1)
    # Many sentences name a type in passing.
    similarity = context.preset.derive(ClauseSimilarity)
    for conflict in context.preset.derive(type_reader).replaced(layout):
        if conflict.place not in differing_places and conflict.is_all_that_differs(similarity):
            yield differing(conflict, Words("type", "类型"), 0.85)


def _misspellings(difference: FactDifference[str], reader: DtypeReader) -> list[Span]:
    """Where one side misspells the dtypes that it lacks, if it misspells them all."""
    prose = difference.place.on(difference.lacking)
    names = {mention.value for mention in difference.on(difference.stating)}
    words = [word for name in sorted(names) if (word := reader.misspelt(prose, name))]
    is_all = not difference.conflict and len({word.start for word in words}) == len(names)
    return [prose.span(word.start, word.end) for word in words] if is_all else []


def _same_names_other_claims(
    layout: PairByPlace, place: PlaceTexts, reader: DtypeReader
) -> Iterator[Problem]:
    """Both sides name the same dtypes, but for other devices or in other sentences."""
    en, zh = place.en.read(reader.by_device), place.zh.read(reader.by_device)
    if {m.value.device for m in en} == {m.value.device for m in zh}:
        only_en, only_zh = unmatched(en, zh), unmatched(zh, en)
        if only_en or only_zh:
            yield differing(FactDifference(layout, place, only_en, only_zh), _DTYPE, 0.9)
    for conflict in conflicts(layout, place, reader.stated, reader.accepts):
        yield differing(conflict, _DTYPE, 0.8)


def _family_confidence(difference: FactDifference[str]) -> float:
    """That a tensor holds floats goes without saying, and the entry's own type may be meant."""
    if difference.conflict:
        return 0.9
    family = difference.on(difference.stating)[0].value
    implied = family == "float" or family in difference.place.on(difference.stating).brackets
    return 0.5 if implied else 0.8


def _confidence(difference: FactDifference[str], reader: DtypeReader) -> float:
    if difference.conflict or difference.partial:
        return 0.95
    if _only_gives_a_width(difference):
        return 0.5
    by_reference = DATA_TYPE in values(difference.place.on(difference.lacking), same_aspects)
    # One language may describe its inputs a second time, in a section on their shapes.
    sections = difference.layout.prose
    apart = "shape" in sections[difference.lacking] and "shape" not in sections[difference.stating]
    moved = by_reference or apart or not difference.place.is_parameter
    return 0.5 if moved and difference.stated_elsewhere(reader.accepts) else 0.85


def _only_gives_a_width(difference: FactDifference[str]) -> bool:
    """Whether one side says `int32` of a parameter whose type is plain `int` on both."""
    names = {m.value.rstrip(digits) for m in difference.on(difference.stating)}
    types = {difference.place.on(side).brackets.partition(",")[0].strip() for side in SIDES}
    return names == types and len(names) == 1


def _settled(
    difference: FactDifference[str], reader: DtypeReader, confidence: float
) -> Problem | None:
    """The finding, if the code's check agrees with one list on all that differs."""
    code = difference.layout.pair.code
    facts = code.facts.get(difference.place.where) if code else None
    if not facts or not facts.dtypes:
        return None
    allowed = reader.allowed(facts.dtypes)
    for right in SIDES:
        wrong = other_side(right)
        lists = difference.place.on(right).read(reader.stated)
        confirmed = lists and all(mention.value in allowed for mention in difference.on(right))
        if not confirmed or any(mention.value in allowed for mention in difference.on(wrong)):
            continue
        problem = differing(difference, _DTYPE, confidence, wrong)
        # A check in one branch proves that a dtype is accepted, but not that one is refused.
        proved = facts.dtypes_closed or not difference.on(wrong)
        return replace(
            problem,
            message=Words(
                f"{problem.message.en}; the code accepts {listed(allowed)}",
                f"{problem.message.zh}；代码接受 {listed(allowed)}",
            ),
            code=facts.span,
            severity="error"
            if proved and (difference.conflict or difference.partial)
            else problem.severity,
            fix=_copy_list(difference, wrong, reader) if proved else None,
        )
    return None


def _copy_list(difference: FactDifference[str], wrong: Side, reader: DtypeReader) -> Fix | None:
    """Make the wrong list equal to the right one, if each side has just one."""
    prose = difference.place.on(wrong)
    own, right = prose.read(reader.lists), difference.place.on(other_side(wrong)).read(reader.lists)
    if len(own) != 1 or len(right) != 1:
        return None
    start, end = own[0][0].start, own[0][-1].end
    if not _is_bare(prose, start, end) or list_goes_on(prose, start, end):
        return None
    if any(prose.text[mention.start].isdigit() for mention in own[0]):
        return None
    edits = tuple(_list_edits(prose, own[0], [mention.value for mention in right[0]]))
    return Fix(edits, safe=False) if edits else None


def _list_edits(prose: Prose, own: list[Mention[str]], right: list[str]) -> Iterator[Edit]:
    """Replace, remove and add single names, so that the order and the joints stay."""
    have = {mention.value for mention in own}
    lacking = [name for name in dict.fromkeys(right) if name not in have]
    wrong = [mention for mention in own if mention.value not in right]
    texts = {mention.start: name for mention, name in zip(wrong, lacking, strict=False)}
    if added := lacking[len(wrong) :]:
        first = texts.get(own[0].start, prose.text[own[0].start : own[0].end])
        texts[own[0].start] = _comma(prose, own).join([*added, first])
    removed, opening = {mention.start for mention in wrong[len(lacking) :]}, True
    for index, mention in enumerate(own):
        if mention.start in texts:
            yield Edit(prose.span(mention.start, mention.end), texts[mention.start])
        if mention.start not in removed:
            opening = False
        elif opening:
            yield Edit(prose.span(mention.start, own[index + 1].start), "")
        else:
            yield Edit(prose.span(own[index - 1].end, mention.end), "")


def _comma(prose: Prose, own: list[Mention[str]]) -> str:
    """What parts the first two names of a list, unless that is a word."""
    joint = prose.written(own[0].end, own[1].start) if len(own) > 1 else ""
    if joint.strip() in (",", "，", "、", "/", "|"):
        return joint
    return ", " if prose.side == "en" else "、"


def _is_bare(prose: Prose, start: int, end: int) -> bool:
    """Whether a stretch can be replaced without cutting through markup, quotes or a dotted name."""
    marked = prose.marked("literal", "reference", "math", "strong", "emphasis", "link")
    touched = any(first < end and start < last for first, last in marked)
    return not touched and not any(c in prose.text[max(0, start - 1) : end] for c in "'\".")


@rule(
    kind="fact",
    severity="warning",
    summary_zh="只有一种语言说明形状或数据类型与另一个值相同。",
    explanation_zh="""
        “形状和数据类型与 x 相同”包含两个承诺，译文常常只保留其中一个。
        如果另一种语言直接写出了形状或数据类型，或在描述中作了同样的说明，则级别为 `info`。
    """,
    defers_to=["one-sided-note"],
    failing=[returning("with the same shape and data type as x.", "数据类型与 x 相同。")],
    passing=[returning("with the same shape and dtype as x.", "形状、数据类型与 x 一致。")],
)
def same_as_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """Only one language says that a shape or data type is the same as another's.

    "With the same shape and dtype as x" makes two promises, and a translation often keeps only
    one of them. The finding is `info` if the other language spells the shape or data type out,
    or makes the promise in its description.
    """
    reader = context.preset.derive(DtypeReader)
    for difference in differences(laid_out(pair, context.preset), same_aspects, implies_sameness):
        for half in difference.halves():
            yield _promise(half, reader)


def _promise(difference: FactDifference[str], reader: DtypeReader) -> Problem:
    aspects = sorted({mention.value for mention in difference.on(difference.stating)})
    lacking = difference.place.on(difference.lacking)
    spelt_out = {SHAPE: lacking.read(shapes), DATA_TYPE: lacking.read(reader.stated)}
    unsaid = [aspect for aspect in aspects if not spelt_out[aspect]]
    if difference.place.where == "description":
        elsewhere = difference.layout.page[difference.lacking]
    else:
        elsewhere = difference.layout.prose[difference.lacking].get("description", lacking)
    sure = not values(elsewhere, same_aspects).issuperset(unsaid)
    stating, has = difference.place.on(difference.stating), LANGUAGE_NAMES[difference.stating]
    sentence = quoted(stating.sentence_at(difference.on(difference.stating)[0].start).plain.value)
    chinese = "和".join("形状" if aspect == SHAPE else "数据类型" for aspect in aspects)
    message = Words(
        f"only the {has.en} promises the same {' and '.join(aspects)}: {sentence}",
        f"只有{has.zh}说明了{chinese}相同：{sentence}",
    )
    return replace(differing(difference, _DTYPE, 0.85 if sure else 0.5), message=message)
