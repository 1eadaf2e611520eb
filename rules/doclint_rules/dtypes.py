"""Data types, and claims that a value is like another."""

from collections.abc import Iterator
from dataclasses import replace

from doclint.facts.disputes import LANGUAGE, Dispute, disputes, listed, values
from doclint.facts.dtypes import DtypeReader
from doclint.facts.places import OTHER, SIDES
from doclint.facts.prose import Prose
from doclint.facts.sameness import implies_sameness, same_aspects
from doclint.facts.shapes import shapes
from doclint.model.finding import Edit, Fix, Problem, Words
from doclint.model.pair import Pair
from doclint.model.text import Side
from doclint.rule import Context, rule
from doclint_rules.specimens import parameter, returning

_DTYPE = Words("data type", "数据类型")
_CHECK = "check_dtype(x.dtype, 'x', ['float32', 'float64'], 'f')"


@rule(
    kind="fact",
    severity="warning",
    summary_zh="两种语言列出的数据类型不同。",
    fixable=True,
    failing=[
        parameter("The signal, float32 or float64.", "信号，数据类型为 float32。", body=_CHECK),
        parameter("The signal.", "信号，数据类型为 int32 或 int64。"),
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
    is right: the finding is then an error, with an unsafe fix. A list that one language gives
    elsewhere on the page is `info`.
    """
    reader = context.preset.derive(DtypeReader)
    disputed = set()
    for dispute in disputes(pair, reader.stated, reader.accepts):
        disputed.add(dispute.place)
        yield _settled(dispute, reader) or dispute.problem(_DTYPE, _confidence(dispute, reader))
    for per_device in disputes(pair, reader.by_device):
        en, zh = (values(per_device.place.on(side), reader.by_device) for side in SIDES)
        if per_device.place not in disputed and {d.device for d in en} == {d.device for d in zh}:
            yield per_device.problem(_DTYPE, 0.9)


def _confidence(dispute: Dispute[str], reader: DtypeReader) -> float:
    lacking = dispute.place.on(dispute.lacking)
    if dispute.conflict or lacking.read(reader.stated):
        return 0.95
    page = dispute.layout.page[dispute.lacking]
    elsewhere = all(page.read(reader.accepts)(m.value) for m in dispute.on(dispute.stating))
    by_reference = "data type" in values(lacking, same_aspects)
    if elsewhere and (by_reference or not dispute.place.is_parameter):
        return 0.5
    return 0.85


def _settled(dispute: Dispute[str], reader: DtypeReader) -> Problem | None:
    """The finding, if the code's check agrees with one list on all that is in dispute."""
    code = dispute.layout.pair.code
    facts = code.facts.get(dispute.place.where) if code else None
    if not facts or not facts.dtypes:
        return None
    allowed = reader.allowed(facts.dtypes)
    for right in SIDES:
        wrong = OTHER[right]
        if not dispute.place.on(right).read(reader.stated):
            continue
        confirmed = all(mention.value in allowed for mention in dispute.on(right))
        if confirmed and not any(mention.value in allowed for mention in dispute.on(wrong)):
            problem = dispute.problem(_DTYPE, 0.99, wrong)
            message = Words(
                f"{problem.message.en} The code accepts {listed(allowed)}.",
                f"{problem.message.zh}代码接受 {listed(allowed)}。",
            )
            fix = _copy_list(dispute, wrong, reader)
            return replace(problem, message=message, code=facts.span, severity="error", fix=fix)
    return None


def _copy_list(dispute: Dispute[str], wrong: Side, reader: DtypeReader) -> Fix | None:
    """Put the right list in the place of the wrong one, if each side has just one."""
    prose = dispute.place.on(wrong)
    own, right = prose.read(reader.lists), dispute.place.on(OTHER[wrong]).read(reader.lists)
    if len(own) != 1 or len(right) != 1:
        return None
    start, end = own[0][0].start, own[0][-1].end
    if not _is_bare(prose, start, end):
        return None
    names = dict.fromkeys(mention.value for mention in right[0])
    text = (", " if wrong == "en" else "、").join(names)
    return Fix((Edit(prose.span(start, end), text),), safe=False)


def _is_bare(prose: Prose, start: int, end: int) -> bool:
    """Whether a stretch can be replaced without cutting through markup, quotes or a dotted name."""
    marked = prose.marked("literal", "reference", "math", "strong", "emphasis", "link")
    touched = any(first < end and start < last for first, last in marked)
    return not touched and not any(c in prose.text[max(0, start - 1) : end] for c in "'\".")


@rule(
    kind="fact",
    severity="warning",
    summary_zh="只有一种语言说明形状或数据类型与另一个值相同。",
    defers_to=["dtype-mismatch", "shape-mismatch"],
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
    for dispute in disputes(pair, same_aspects, implies_sameness):
        for side in SIDES:
            if mentions := dispute.on(side):
                half = replace(dispute, **{OTHER[side]: []})
                yield _promise(half, reader)


def _promise(dispute: Dispute[str], reader: DtypeReader) -> Problem:
    aspects = sorted({mention.value for mention in dispute.on(dispute.stating)})
    lacking = dispute.place.on(dispute.lacking)
    spelt_out = {"shape": lacking.read(shapes), "data type": lacking.read(reader.stated)}
    description = dispute.layout.prose[dispute.lacking].get("description")
    told = values(description, same_aspects) if description else set()
    unsaid = [aspect for aspect in aspects if not spelt_out[aspect] and aspect not in told]
    en = " and ".join(aspects)
    zh = "和".join("形状" if aspect == "shape" else "数据类型" for aspect in aspects)
    stating, other = LANGUAGE[dispute.stating], LANGUAGE[dispute.lacking]
    return replace(
        dispute.problem(_DTYPE, 0.85 if unsaid else 0.5),
        message=Words(
            f"Only the {stating.en} says that the {en} is the same as another value's.",
            f"只有{stating.zh}说明了{zh}与另一个值相同。",
        ),
        advice=Words(f"Say it in the {other.en} too.", f"请在{other.zh}中也加以说明。"),
    )
