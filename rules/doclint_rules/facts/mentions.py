"""Devices, versions, deprecation and identifiers that prose names."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from doclint.compare.facts.blocks import inventory
from doclint.compare.facts.differences import (
    CLOSE_LINK,
    FactDifference,
    by_link,
    conflicts,
    differences,
)
from doclint.compare.facts.misprints import misprints, other_dotted_names
from doclint.compare.facts.names import (
    DeviceReader,
    alike,
    deprecation,
    discourages,
    has_identifier,
    has_version,
    identifiers,
    is_declared_deprecated,
    is_subject,
    literal_names,
    repeats_declared_deprecation,
    version_number,
    versions,
)
from doclint.compare.facts.places import PairByPlace, PlaceTexts
from doclint.compare.facts.prose import Mention
from doclint.compare.types.vocabulary import TypeNames
from doclint.languages import chinese, english
from doclint.model.doc import Block, Doc
from doclint.model.finding import Problem, Words
from doclint.model.pair import Pair
from doclint.model.text import SIDES, Side, other_side
from doclint.rule import Context, rule
from doclint_rules.helpers.content.conventions import laid_out
from doclint_rules.helpers.content.wording import SETTLE, differing, one_sided, quoted
from doclint_rules.helpers.examples import described


@rule(
    kind="fact",
    severity="warning",
    summary_zh="两种语言提到的设备不同。",
    explanation_zh="""
        设备名称，以及 CUDA 这类暗示设备的词，由预设列出。另一种语言在页面别处提到的设备不报告。
    """,
    defers_to=["dtype-mismatch", "choices-mismatch", "one-sided-note", "one-sided-sentence"],
    failing=[described("Smooth a signal on CPU or GPU.", "在 CPU 或 NPU 上平滑信号。")],
    passing=[described("Smooth a signal with CUDA.", "在 GPU 上平滑信号。")],
)
def device_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """The two languages name different devices.

    The preset lists the devices, and words such as CUDA that imply one. A device that the other
    language names elsewhere on the page is not reported.
    """
    reader = context.preset.derive(DeviceReader)
    for difference in differences(laid_out(pair, context.preset), reader.stated, reader.accepts):
        if _is_summed_up(difference):
            continue
        if difference.conflict or not difference.stated_elsewhere(reader.accepts):
            yield differing(
                difference, Words("device", "设备"), 0.9 if difference.conflict else 0.8
            )


def _is_summed_up(difference: FactDifference[str]) -> bool:
    """Whether one language lists devices, as in "per CPU or GPU", where the other says 每个设备."""
    if difference.conflict or difference.partial or len(difference.on(difference.stating)) < 2:
        return False
    stating, lacking = (difference.place.on(it) for it in (difference.stating, difference.lacking))
    words = (*english.DEVICE, *chinese.DEVICE)
    return lacking.mentions(*words) and not stating.mentions(*words)


@rule(
    kind="fact",
    severity="warning",
    summary_zh="两种语言提到的版本不同。",
    explanation_zh="""
        正文中的版本，以及 `versionadded`、`versionchanged` 和 `deprecated` 指令中的版本都会比较。
        `2.1` 等于 `2.1.0`。
    """,
    defers_to=["one-sided-note", "deprecation-mismatch"],
    failing=[described("It needs CUDA 11.2 or later.", "需要 CUDA 11.6 及以上版本。")],
    passing=[described("Available since version 2.1.0.", "自 2.1 版本起可用。")],
)
def version_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """The two languages name different versions.

    Versions in prose and in `versionadded`, `versionchanged` and `deprecated` directives are
    compared. `2.1` equals `2.1.0`.
    """
    layout = laid_out(pair, context.preset)
    remarks = {side: _remarks(layout.doc(side)) for side in SIDES}
    remarked = {s: {version_number(b.argument) for b in remarks[s].values()} for s in SIDES}
    for difference in differences(layout, versions, has_version):
        en, zh = (
            [m for m in difference.on(s) if m.value not in remarked[other_side(s)]] for s in SIDES
        )
        sentence_at = difference.place.zh.sentence_at
        zh = [m for m in zh if en or not repeats_declared_deprecation(pair, sentence_at(m.start))]
        left = replace(difference, en=en, zh=zh)
        if left.conflict or not left.stated_elsewhere(has_version):
            yield differing(left, Words("version", "版本"), 0.9 if left.conflict else 0.8)
    for (where, name), ours in remarks["en"].items():
        theirs = remarks["zh"].get((where, name))
        if theirs and version_number(ours.argument) != version_number(theirs.argument):
            yield _other_version(where, ours, theirs)


def _remarks(doc: Doc) -> dict[tuple[str, str], Block]:
    """One version directive of each name at each place, whatever their order."""
    remarks = sorted(inventory(doc).of("version"), key=lambda remark: remark.block.argument)
    return {(remark.where, remark.block.name): remark.block for remark in remarks}


def _other_version(where: str, ours: Block, theirs: Block) -> Problem:
    name, en, zh = ours.name, ours.argument, theirs.argument
    return Problem(
        where,
        "both",
        Words(
            f"the English gives `{name}` the version `{en}` where the Chinese gives `{zh}`",
            f"英文中 `{name}` 的版本是 `{en}`，中文中是 `{zh}`",
        ),
        SETTLE,
        (theirs.span, ours.span),
        key=f"{en}|{zh}",
        confidence=0.95,
    )


@rule(
    kind="fact",
    severity="warning",
    summary_zh="只有一种语言说明已弃用。",
    explanation_zh="""
        另一种语言的读者会继续使用它。函数或类的 `__init__` 带有 `deprecated` 装饰器时，
        视为英文已作了说明。
    """,
    failing=[described("Smooth a signal. It is deprecated.", "平滑信号。")],
    passing=[described("Smooth a signal. It is deprecated.", "平滑信号。该接口已废弃。")],
)
def deprecation_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """Only one language says that something is deprecated.

    Readers of the other language go on using it. A `deprecated` decorator, also on a class's
    `__init__`, says so for the English.
    """
    layout = laid_out(pair, context.preset)
    for place in layout.places:
        for side in SIDES:
            prose, lacking = place.on(side), other_side(side)
            word = deprecation(prose)
            if (
                not word
                or _is_marked_deprecated(pair, lacking)
                or discourages(layout.page[lacking])
            ):
                continue
            sentence = prose.sentence_at(word.start)
            text = quoted(sentence.plain.value)
            what = Words(f"the deprecation notice {text}", f"弃用说明 {text}")
            yield one_sided(layout, place.where, what, sentence.span, 0.9)


def _is_marked_deprecated(pair: Pair, side: Side) -> bool:
    if side == "en" and is_declared_deprecated(pair):
        return True
    return any(name == "deprecated" for _, name in _remarks(pair.en if side == "en" else pair.zh))


@rule(
    kind="fact",
    severity="warning",
    summary_zh="互为翻译的句子提到了不同的标识符。",
    explanation_zh="""
        标识符指明显属于代码的名称，如 `max_len`、`BoxFilter` 或 `lib.filters.box`。
        本规则能发现从其他 API 复制来的文字、只在一种语言中完成的改名，
        以及 `Sigmod` 这类拼写错误。只出现在一方的名称，级别为 `info`。
    """,
    defers_to=[
        "choices-mismatch",
        "device-mismatch",
        "contradiction",
        "different-link",
        "misspelt-name",
        "return-type-mismatch",
        "wrong-default",
        "wrong-parameter-named",
        "dtype-mismatch",
        "shape-mismatch",
        "one-sided-sentence",
    ],
    failing=[described("Smooth a signal with box_filter.", "用 mean_filter 平滑信号。")],
    passing=[described("Smooth a signal with lib.box_filter.", "用 ``box_filter`` 平滑信号。")],
)
def identifier_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    """A sentence and its translation name different identifiers.

    An identifier is a name that is plainly code, such as `max_len`, `BoxFilter` or
    `lib.filters.box`. This finds text that was copied from another API, renamings that reached one
    language only, and misprints such as `Sigmod`. A name that stands on one side only is `info`.
    """
    layout = laid_out(pair, context.preset)
    noun = Words("name", "名称")
    types = context.preset.derive(TypeNames)
    own = pair.name.split(".")
    lone = {it.place: it for it in differences(layout, identifiers, has_identifier)}
    for place in layout.places:
        seen: set[str] = set()
        for found, confidence in _replaced_names(layout, place, types, place in lone):
            # A name that is misprinted twice, or as a part of a dotted one, is one fault.
            names = [mention.value for side in SIDES for mention in found.on(side)]
            if not any(name in it or it in name for name in names for it in seen):
                seen.update(names)
                yield differing(found, noun, confidence)
        if seen or not (difference := lone.get(place)):
            continue
        # A name in a sentence with no translation is part of that sentence's finding.
        # The name of the API or of the entry is "it" in the other language.
        implied = (difference.place.where, *own)
        en, zh = ([m for m in _translated(difference, s) if m.value not in implied] for s in SIDES)
        for half in FactDifference(layout, difference.place, en, zh).halves():
            if not half.stated_elsewhere(has_identifier):
                yield differing(half, noun, 0.4)


def _replaced_names(
    layout: PairByPlace, place: PlaceTexts, types: TypeNames, has_lone_names: bool
) -> Iterator[tuple[FactDifference[str], float]]:
    """Each name that stands for another, with the confidence of that."""
    for ours, theirs in chain(misprints(layout, place), other_dotted_names(place, types)):
        yield FactDifference(layout, place, [ours], [theirs]), 0.8
    if has_lone_names:
        found = conflicts(layout, place, identifiers, has_identifier)
        yield from ((it, 0.75) for it in found if _stand_for_each_other(it))
    yield from ((it, 0.75) for it in _other_literals(layout, place))


def _other_literals(layout: PairByPlace, place: PlaceTexts) -> Iterator[FactDifference[str]]:
    """A name in markup that stands where the translation has another, each on its page only."""
    if not place.zh.has_markup or not place.en.has_markup:
        return
    taken = {*layout.parameter_names, *layout.pair.name.split(".")}
    for found in conflicts(layout, place, literal_names, has_identifier):
        if len(found.en) == len(found.zh) == 1 and not any(
            (name := found.on(side)[0].value) in taken
            or layout.page[other_side(side)].read(has_identifier)(name)
            for side in SIDES
        ):
            yield found


def _translated(difference: FactDifference[str], side: Side) -> list[Mention[str]]:
    grouped = by_link(difference.layout, difference.place.on(side), difference.on(side))
    return [m for link, mentions in grouped.items() if link.score >= CLOSE_LINK for m in mentions]


def _stand_for_each_other(conflict: FactDifference[str]) -> bool:
    """One name on each side, in one role. Otherwise each side just has a detail of its own."""
    en, zh = ({mention.value for mention in conflict.on(side)} for side in SIDES)
    own = conflict.layout.pair.name.split(".")
    if len(en) > 1 or len(zh) > 1 or conflict.stated_elsewhere(has_identifier):
        return False
    (ours,), (theirs,) = en, zh
    if conflict.place.where in (ours, theirs):
        return False
    if ours in own or theirs in own:
        # One language may name the API where the other says "it".
        return alike(ours, theirs, 0.8)
    if alike(ours, theirs) or "_" not in ours or "_" not in theirs:
        return alike(ours, theirs)
    parts = [set(name.lower().split("_")) for name in (ours, theirs)]
    subjects = [is_subject(conflict.place.on(side), conflict.on(side)[0]) for side in SIDES]
    return not parts[0].isdisjoint(parts[1]) or all(subjects)
