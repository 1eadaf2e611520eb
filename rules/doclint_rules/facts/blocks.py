"""Notes, tables, figures, examples and sections that only one language has."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from doclint.compare.facts.blocks import PlacedBlock, inventory
from doclint.compare.facts.names import (
    discourages,
    has_version,
    is_declared_deprecated,
    repeats_declared_deprecation,
    version_number,
)
from doclint.compare.facts.places import PairByPlace
from doclint.compare.facts.similarity import ClauseSimilarity
from doclint.languages import chinese, english
from doclint.languages.wordlists import any_word, pattern
from doclint.model.doc import Doc, Passage, Section, Sentence, sentences_in, walk
from doclint.model.finding import Problem, Words
from doclint.model.pair import Pair
from doclint.model.preset import Preset
from doclint.model.text import SIDES, other_side
from doclint.rule import Context, rule
from doclint_rules.helpers.content.conventions import laid_out, omitted
from doclint_rules.helpers.content.wording import (
    one_sided,
    one_sided_blocks,
    quoted,
)
from doclint_rules.helpers.examples import described

_NAMES = {
    "note": Words("the note", "注解"),
    "warning": Words("the warning", "警告"),
    "version": Words("the version remark", "版本说明"),
    "table": Words("the table", "表格"),
    "figure": Words("the figure", "图片"),
    "code": Words("the worked example", "演算示例"),
}
_MOST_UNMATCHED = 0.6
_LONGEST_REFERRAL = 30
_REFERRAL = pattern(any_word(english.REFERRALS, chinese.REFERRALS))
_FIRST_WORD = pattern(r"\w+")
_SAME_SENTENCE = 0.8
_MOST_COMPARED = 100
_LEAST_ROOM = 0.5
_NOTE = "Smooth a signal.\n\nNote:\n    The gradient is not computed for sparse input."
_EXAMPLE = "Smooth a signal.\n\nExamples:\n    >>> lib.f([1, 2])"
_SHAPE = "平滑信号。\n\n形状\n::::\n\n- 输入：任意形状的稠密信号。"


def _named(kind: str, text: str) -> Words:
    name = _NAMES[kind]
    return Words(f"{name.en} {quoted(text)}", f"{name.zh} {quoted(text)}")


@rule(
    kind="block",
    severity="warning",
    summary_zh="注解或警告只出现在一种语言中。",
    explanation_zh="""
        如果注解的内容在另一种语言中以普通正文出现，或者注解只是指向别的页面，则级别为 `info`。
        两边都有注解但内容不同时，由检查句子的规则处理。
    """,
    defers_to=["deprecation-mismatch"],
    failing=[described(_NOTE, "平滑信号。")],
    passing=[
        described(_NOTE, "平滑信号。\n\n.. note::\n    对稀疏输入不计算梯度。"),
        described(
            _NOTE, "平滑信号。\n\n代码示例\n::::::::\n\n.. note::\n    对稀疏输入不计算梯度。"
        ),
    ],
)
def one_sided_note(pair: Pair, context: Context) -> Iterator[Problem]:
    """A note or warning stands in one language only.

    A note whose content stands as plain prose in the other language is `info`, as is one that only
    points to another page. One that faces another note with other content is left to the rules for
    sentences.
    """
    layout = laid_out(pair, context.preset)
    notes = {side: inventory(layout.doc(side)).of("note", "warning", "version") for side in SIDES}
    for side in SIDES:
        lacking = other_side(side)
        noted = {sentence: note for note in notes[lacking] for sentence in note.sentences()}
        spare = Counter(note.where for note in notes[lacking] if not _has_counterpart(note, layout))
        for note in notes[side]:
            sentences = note.sentences()
            if any(noted.keys() & layout.counterparts(s) for s in sentences):
                continue
            if sentences and repeats_declared_deprecation(pair, sentences[0]):
                continue
            told = _has_counterpart(note, layout)
            if not told and spare[note.where] > 0:
                spare[note.where] -= 1
            elif layout.can_lack(lacking, note.where) and (sentences or note.block.argument):
                text = sentences[0].plain.value if sentences else note.block.argument
                what = _named(note.block.kind, text)
                doubtful = (told or _shares_most_words(note, layout)) and _has_room(note, layout)
                others = [*noted, *_notes_among_examples(layout.doc(lacking))]
                if _is_among(sentences, others, context.preset):
                    continue
                confidence = 0.4 if doubtful or _only_refers(sentences) else 0.9
                yield one_sided(layout, note.where, what, note.block.span, confidence, text)


def _notes_among_examples(doc: Doc) -> list[Sentence]:
    """On a page, a note that closes the text stands under the examples' heading."""
    blocks = (block for it in doc.sections if it.kind == "examples" for block in it.blocks)
    return sentences_in(block for block in blocks if block.kind in ("note", "warning"))


def _is_among(sentences: list[Sentence], others: Iterable[Sentence], preset: Preset) -> bool:
    """Whether each sentence is much like one of `others`, though the alignment links it to none."""
    similarity = preset.derive(ClauseSimilarity)
    texts = [other.plain.value for other in islice(others, _MOST_COMPARED)]
    return 0 < len(sentences) <= _MOST_COMPARED and all(
        any(similarity.of(sentence.plain.value, text) >= _SAME_SENTENCE for text in texts)
        for sentence in sentences
    )


def _only_refers(sentences: list[Sentence]) -> bool:
    """Whether a note is a few words that send the reader to another page."""
    if len(sentences) != 1:
        return False
    text, inlines = sentences[0].plain.value, sentences[0].inlines
    targets = sum(it.end - it.start for it in inlines if it.kind in ("reference", "link"))
    is_short = targets > 0 and len(text) - targets <= _LONGEST_REFERRAL
    return is_short and bool(_REFERRAL.search(text.lower()))


def _has_room(note: PlacedBlock, layout: PairByPlace) -> bool:
    """Whether the other language has text that its other sentences do not account for.

    Without any, it shares words with the note only because both are about one API.
    """
    side, sentences = note.block.span.side, set(note.sentences())
    if note.block.kind == "version":
        return True
    for link in filter(None, map(layout.links.get, sentences)):
        own = link.on(side)
        if link.en and link.zh and (sentences.issuperset(own) or link.en_where != link.zh_where):
            return True
    here = layout.prose[side].get(note.where)
    rest = [s for s in here.sentences if s not in sentences] if here else []
    theirs = layout.prose[other_side(side)][note.where].sentences
    spare = _length(theirs) - _length(s for s in rest if layout.counterparts(s))
    return spare >= _LEAST_ROOM * _length(sentences)


def _length(sentences: Iterable[Sentence]) -> int:
    """In UTF-8, where a Chinese sentence is about as long as its English."""
    return sum(len(s.plain.value.replace(" ", "").encode("utf-8", "replace")) for s in sentences)


def _shares_most_words(note: PlacedBlock, layout: PairByPlace) -> bool:
    """Whether much of each sentence stands in the other language, as part of a longer one."""
    links = [layout.links.get(sentence) for sentence in note.sentences()]
    lone = [link for link in links if link and not (link.en and link.zh)]
    return (
        bool(lone)
        and len(lone) == len(links)
        and all(link.score < _MOST_UNMATCHED for link in lone)
    )


def _has_counterpart(note: PlacedBlock, layout: PairByPlace) -> bool:
    """Whether any of a note's sentences has a counterpart, or a remark is made in another form."""
    block = note.block
    if block.kind == "version":
        other = layout.page[other_side(block.span.side)]
        decorated = other.side == "en" and is_declared_deprecated(layout.pair)
        if block.name == "deprecated" and (decorated or discourages(other)):
            return True
        if other.read(has_version)(version_number(block.argument)):
            return True
    return any(layout.counterparts(sentence) for sentence in note.sentences())


@rule(
    kind="block",
    severity="warning",
    summary_zh="表格、图片或演算示例只出现在一种语言中。",
    explanation_zh="""
        演算示例是示例一节之外的代码块或数字块。如果另一种语言以列表等其他形式给出了相同内容，
        则不报告。
    """,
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
    layout = laid_out(pair, context.preset)
    for side in SIDES:
        own, other = inventory(layout.doc(side)), inventory(layout.doc(other_side(side)))
        for kind in ("figure", "table", "code"):
            if own.of(kind) and not other.of(kind):
                alone = [
                    p for p in own.of(kind) if _needs_counterpart(p) and not other.holds(p.block)
                ]
                for where, placed in {p.where: p for p in reversed(alone)}.items():
                    if layout.can_lack(other_side(side), where):
                        block = placed.block
                        what = _named(
                            kind, block.argument if kind == "figure" else block.text.value
                        )
                        blocks = [it for it in alone if it.where == where]
                        yield one_sided_blocks(layout, blocks, what, 0.85, kind)


def _needs_counterpart(placed: PlacedBlock) -> bool:
    """Examples have a rule of their own, and a block of words may be translated as prose."""
    if placed.block.kind != "code":
        return True
    text = placed.block.text.value.strip()
    wordy = sum(c.isalpha() or c.isspace() for c in text) > 0.85 * len(text)
    return "\n" in text and not wordy and not placed.is_example


@rule(
    kind="block",
    severity="warning",
    summary_zh="代码示例只出现在一种语言中。",
    explanation_zh="""
        `COPY-FROM` 行算作示例，标题下“见上文”之类的说明也算。如果项目的页面按惯例不写示例，
        请在预设的 `blocks.chinese-omits` 中注明。
    """,
    failing=[described(_EXAMPLE, "平滑信号。")],
    passing=[described(_EXAMPLE, "平滑信号。\n\n代码示例\n::::::::\n\nCOPY-FROM: lib.f")],
)
def one_sided_example(pair: Pair, context: Context) -> Iterator[Problem]:
    """Only one language has a code example.

    A `COPY-FROM` line counts as an example, and so does a remark such as "see above" under the
    heading. A preset whose pages leave examples out says so in `blocks.chinese-omits`.
    """
    layout = laid_out(pair, context.preset)
    for side in SIDES:
        lacking = other_side(side)
        example = inventory(layout.doc(side)).example
        excused = lacking in layout.abridged or "examples" in omitted(context.preset, lacking)
        if not example or excused or not layout.doc(lacking):
            continue
        doc = layout.doc(lacking)
        section = doc.section("examples")
        if not inventory(doc).example and not (section and section.blocks):
            what = Words("a code example", "代码示例")
            yield one_sided(layout, "examples", what, example.block.span, 0.9)


@rule(
    kind="block",
    severity="warning",
    summary_zh="整节内容只出现在一种语言中。",
    explanation_zh="""
        本规则检查描述、形状、异常、属性、参考文献以及自带标题的小节；参数和返回值另有规则。
        预设的 `[blocks]` 表列出了各语言按惯例省略的小节。
        如果该节的大部分句子出现在另一种语言的别处，则级别为 `info`。
        另一种语言已作为类的成员加以说明的属性不算缺失。
    """,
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
    elsewhere in the other language, the finding is `info`. An attribute is not missing if the
    other language describes it as a member of its class.
    """
    layout = laid_out(pair, context.preset)
    for side in SIDES:
        # A missing docstring is one fault, and has a rule of its own.
        if not pair.en or other_side(side) in layout.abridged:
            continue
        exempt = {"parameters", "keywords", "returns"}
        exempt |= {section.kind for section in layout.doc(other_side(side)).sections}
        sections: dict[Section, list[Passage]] = {}
        for passage in layout.passages[side]:
            if passage.section.kind in exempt or passage.where == "returns":
                continue
            if passage.section.kind == "attributes":
                passage = _without_members(passage, pair, context)
            if passage.blocks:
                sections.setdefault(passage.section, []).append(passage)
        for section, passages in sections.items():
            yield from _lone_section(layout, section, passages)


def _without_members(passage: Passage, pair: Pair, context: Context) -> Passage:
    """A passage on attributes, without those that the other language describes one by one."""

    def is_described(name: str) -> bool:
        if passage.section.span.side == "zh":
            member = context.define(f"{pair.name}.{name}")
            return bool(member and member.docstring)
        members = pair.page.members if pair.page else ()
        return any(member.name.rpartition(".")[2] == name for member in members)

    if passage.entry:
        return replace(passage, blocks=()) if is_described(passage.entry.name) else passage
    paragraphs = [block for block in walk(passage.blocks) if block.sentences]
    names = [_FIRST_WORD.search(block.sentences[0].plain.value) for block in paragraphs]
    left = [
        b for b, name in zip(paragraphs, names, strict=True) if not (name and is_described(name[0]))
    ]
    return replace(passage, blocks=tuple(left))


def _lone_section(
    layout: PairByPlace, section: Section, passages: list[Passage]
) -> Iterator[Problem]:
    sentences = [s for passage in passages for s in passage.sentences() if not layout.is_stock(s)]
    if not sentences:
        return
    told = sum(bool(layout.counterparts(sentence)) for sentence in sentences)
    doubtful = 2 * told >= len(sentences)
    title = section.title.value if section.title else ""
    what = Words("a description", "描述")
    if title:
        what = Words(f"the section {quoted(title)}", f" {quoted(title)} 一节")
    yield one_sided(layout, passages[0].where, what, section.span, 0.5 if doubtful else 0.9, title)
