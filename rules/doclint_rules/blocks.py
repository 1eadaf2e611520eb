"""Notes, tables, figures, examples and sections that only one language has."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from doclint.facts.blocks import Placed, inventory
from doclint.facts.disputes import one_sided, quoted
from doclint.facts.places import OTHER, SIDES, Layout, layout
from doclint.model.doc import Passage, Section, SectionKind
from doclint.model.finding import Problem, Words
from doclint.model.pair import Pair
from doclint.model.text import Side
from doclint.rule import Context, rule
from doclint_rules.specimens import described

_NAMES = {
    "note": Words("the note", "注解"),
    "warning": Words("the warning", "警告"),
    "version": Words("the version remark", "版本说明"),
    "table": Words("the table", "表格"),
    "figure": Words("the figure", "图片"),
    "code": Words("the worked example", "演算示例"),
}
_NOTE = "Smooth a signal.\n\nNote:\n    The gradient is not computed for sparse input."
_EXAMPLE = "Smooth a signal.\n\nExamples:\n    >>> lib.f([1, 2])"
_SHAPE = "平滑信号。\n\n形状\n::::\n\n- 输入：任意形状的稠密信号。"


@dataclass(frozen=True)
class _Conventions:
    english_omits: tuple[SectionKind, ...]
    chinese_omits: tuple[SectionKind, ...]


def _omitted(context: Context, side: Side) -> tuple[SectionKind, ...]:
    conventions = context.preset.table("blocks", _Conventions)
    return conventions.english_omits if side == "en" else conventions.chinese_omits


def _named(kind: str, text: str) -> Words:
    name = _NAMES[kind]
    return Words(f"{name.en} {quoted(text)}", f"{name.zh} {quoted(text)}")


@rule(
    kind="block",
    severity="warning",
    summary_zh="注解或警告只出现在一种语言中。",
    defers_to=["deprecation-mismatch"],
    failing=[described(_NOTE, "平滑信号。")],
    passing=[described(_NOTE, "平滑信号。\n\n.. note::\n    对稀疏输入不计算梯度。")],
)
def one_sided_note(pair: Pair, context: Context) -> Iterator[Problem]:
    """A note or warning stands in one language only.

    A note whose content stands as plain prose in the other language is `info`. One that faces
    another note with other content is left to the rules for sentences.
    """
    laid = layout(pair)
    notes = {side: inventory(laid.doc(side)).of("note", "warning", "version") for side in SIDES}
    for side in SIDES:
        lacking = OTHER[side]
        noted = {sentence for note in notes[lacking] for sentence in note.sentences()}
        spare = Counter(note.where for note in notes[lacking] if not _told(note, laid))
        for note in notes[side]:
            sentences = note.sentences()
            if any(not noted.isdisjoint(laid.counterparts(s)) for s in sentences):
                continue
            told = _told(note, laid)
            if not told and spare[note.where] > 0:
                spare[note.where] -= 1
            elif laid.can_lack(lacking, note.where) and (sentences or note.block.argument):
                text = sentences[0].plain.value if sentences else note.block.argument
                what = _named(note.block.kind, text)
                confidence = 0.4 if told else 0.9
                yield one_sided(laid, side, note.where, what, note.block.span, confidence)


def _told(note: Placed, laid: Layout) -> bool:
    """Whether any of a note's sentences has a counterpart."""
    return any(laid.counterparts(sentence) for sentence in note.sentences())


@rule(
    kind="block",
    severity="warning",
    summary_zh="表格、图片或演算示例只出现在一种语言中。",
    failing=[described("Smooth a signal.", "平滑信号。\n\n.. image:: smooth.png")],
    passing=[
        described("Smooth a signal.\n\n.. image:: en.png", "平滑信号。\n\n.. image:: zh.png"),
    ],
)
def one_sided_block(pair: Pair, context: Context) -> Iterator[Problem]:
    """A table, figure or worked example stands in one language only.

    A worked example is a block of code or figures outside the examples section. Nothing is
    reported if the other language has the same content in another form, such as a list.
    """
    laid = layout(pair)
    for side in SIDES:
        own, other = inventory(laid.doc(side)), inventory(laid.doc(OTHER[side]))
        for kind in ("figure", "table", "code"):
            blocks = own.of(kind)
            if not blocks or other.of(kind):
                continue
            reported = set()
            for placed in blocks:
                block, where = placed.block, placed.where
                if where in reported or not laid.can_lack(OTHER[side], where):
                    continue
                text = block.argument if kind == "figure" else block.text.value
                if text.strip() and (kind == "figure" or other.share_of(block) < 0.4):
                    if kind == "code" and placed.is_example:
                        continue
                    reported.add(where)
                    yield one_sided(laid, side, where, _named(kind, text), block.span, 0.85)


@rule(
    kind="block",
    severity="warning",
    summary_zh="代码示例只出现在一种语言中。",
    failing=[described(_EXAMPLE, "平滑信号。")],
    passing=[described(_EXAMPLE, "平滑信号。\n\n代码示例\n::::::::\n\nCOPY-FROM: lib.f")],
)
def one_sided_example(pair: Pair, context: Context) -> Iterator[Problem]:
    """Only one language has a code example.

    A `COPY-FROM` line counts as an example. A preset whose pages leave examples out says so in
    `blocks.chinese-omits`.
    """
    laid = layout(pair)
    for side in SIDES:
        lacking = OTHER[side]
        example = inventory(laid.doc(side)).example
        if example and laid.doc(lacking) and "examples" not in _omitted(context, lacking):
            if not inventory(laid.doc(lacking)).example:
                what = Words("a code example", "代码示例")
                yield one_sided(laid, side, "examples", what, example.block.span, 0.9)


@rule(
    kind="block",
    severity="warning",
    summary_zh="整节内容只出现在一种语言中。",
    failing=[described("Smooth a signal.", _SHAPE)],
    passing=[
        described("Smooth a signal.\n\nShape:\n    - Input: a dense signal of any shape.", _SHAPE),
        described("Smooth a signal.\n\nRaises:\n    ValueError: If x is empty.", "平滑信号。"),
    ],
)
def one_sided_section(pair: Pair, context: Context) -> Iterator[Problem]:
    """A whole section stands in one language only.

    This covers the description, shapes, exceptions, attributes, references and sections with
    titles of their own; parameters and results have their own rules. The preset's `[blocks]` table
    lists what a language leaves out by convention. If most of the section's sentences stand
    elsewhere in the other language, the finding is `info`.
    """
    laid = layout(pair)
    for side in SIDES:
        lacking = OTHER[side]
        exempt = {"parameters", "keywords", "returns", "examples", *_omitted(context, lacking)}
        exempt |= {section.kind for section in laid.doc(lacking).sections}
        sections: dict[Section, list[Passage]] = {}
        for passage in laid.passages[side]:
            if passage.section.kind not in exempt:
                sections.setdefault(passage.section, []).append(passage)
        for section, passages in sections.items():
            sentences = [sentence for passage in passages for sentence in passage.sentences()]
            sentences = [s for s in sentences if not laid.is_stock(s)]
            if not sentences:
                continue
            told = sum(bool(laid.counterparts(sentence)) for sentence in sentences)
            title = section.title.value if section.title else ""
            what = (
                Words(f"the section {quoted(title)}", f"{quoted(title)} 一节")
                if title
                else Words("a description", "描述")
            )
            confidence = 0.5 if 2 * told >= len(sentences) else 0.9
            yield one_sided(laid, side, passages[0].where, what, section.span, confidence)
