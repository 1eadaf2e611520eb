"""Typos that can be proved without knowing how words are spelt."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from doclint.compare.facts.dtypes import DtypeReader
from doclint.languages.detection import HAN_CHARACTER
from doclint.languages.spelling import difference, one_slip_apart
from doclint.model.doc import Doc, sentences_by_passage, walk
from doclint.model.finding import Edit, Fix, Problem, Words, key_on
from doclint.model.pair import Pair, Status
from doclint.model.text import Text
from doclint.readers.markup.conventions import any_of
from doclint.rule import Context, Preset, rule
from doclint_rules.helpers.examples import described, parameter
from doclint_rules.helpers.written import WrittenText, each_text

_ANY: tuple[Status, ...] = ("paired", "opaque", "no-source")
_WORD = re.compile(r"[A-Za-z_][A-Za-z0-9_]{3,40}")
_DOUBLED = re.compile(r"(.)\1")
_SIZED = re.compile(r"([a-z]+)(\d{1,3})")
_WIDTHS = frozenset({"1", "2", "4", "8", "16", "24", "32", "48", "64", "80", "96", "128", "256"})
_ENDINGS = ("", "s", "es", "d", "ed", "r", "er", "ing", "ly")


@dataclass(frozen=True)
class _Typos:
    never_doubled: tuple[str, ...]
    doubled_rightly: tuple[str, ...]
    particles: tuple[str, ...]


@rule(
    kind="style",
    severity="warning",
    summary_zh="虚词或标点重复了。",
    explanation_zh="""
    如“的的”、“the the”或“。。”。这些词来自预设的 `typos.never-doubled`；“目的的”之类的正确写法列在
    `typos.doubled-rightly` 中。汉字可以既是前一个词的结尾，又是后一个词的开头，如“从从节点”，因此除
    `typos.particles` 外，紧挨着其他汉字的重复只作提示。代码和公式不检查。
    一般的拼写错误请交给 codespell。
    """,
    failing=[
        described("Waits for a while.", "等待指定的的秒数。"),
        described("Waits for the the signal.", "等待信号。"),
    ],
    passing=[described("Waits for the signal.", "等待用于此目的的信号，如 ``的的`` 。")],
    statuses=_ANY,
    fixable=True,
)
@each_text
def doubled_word(written: WrittenText, context: Context) -> Iterator[Problem]:
    """A particle or a punctuation mark is typed twice.

    Such as 的的, "the the" or 。。. The words are the preset's `typos.never-doubled`, and phrases
    such as 目的的 are its `typos.doubled-rightly`. A Chinese word can end one term and start the
    next, as in 从从节点, so between other Han characters it is only an `info` unless it is one of
    `typos.particles`. Code and formulas are not searched. General spelling stays with codespell.
    """
    reading, value = written.reading, written.value
    chinese, english, right = context.preset.derive(_doubling)
    matches = [] if value.isascii() else list(chinese.finditer(value))
    for start, end in reading.paragraphs:
        if end - start > 8 and value[start:end].isascii():
            matches += english.finditer(value, start - bool(start), end)
    for match in matches:
        start, end = match.start(1), match.end()
        near = right.finditer(value, max(start - 4, 0), end + 4)
        if not reading.is_prose(start) or any(m.start() <= start and end <= m.end() for m in near):
            continue
        word = match[1]
        if not word.isascii() and end - start > 2 * len(word):
            continue  # 。。。 is an ellipsis.
        before, after = value[start - 1 : start], value[end : end + 1]
        is_particle = word in context.preset.table("typos", _Typos).particles
        is_han = bool(HAN_CHARACTER.match(word))
        in_term = len(word) == 1 and (_is_word(before + word) or _is_word(word + after))
        if in_term and not is_particle:
            continue
        is_sure = is_particle or not (is_han and HAN_CHARACTER.search(before + after))
        yield written.problem(
            start,
            end,
            Words(f'"{word}" is typed twice', f"“{word}”重复了"),
            Words("remove one", "请删去一个"),
            edits=[(match.end(1), end, "")] if "\n" not in match[0][1:] else [],
            # One of two English words is often a slip for another, as in "is is" for "it is".
            safe=is_sure and not in_term and (not word.isascii() or word == "the"),
            severity=None if is_sure else "info",
        )


def _is_word(chinese: str) -> bool:
    from doclint.compare.align.dictionary import entries

    return len(chinese) == 2 and all(map(HAN_CHARACTER.match, chinese)) and chinese in entries()


def _doubling(preset: Preset) -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    typos = preset.table("typos", _Typos)
    english = any_of(word for word in typos.never_doubled if word.isascii())
    chinese = any_of(word for word in typos.never_doubled if not word.isascii())
    return (
        re.compile(rf"({chinese})\1+"),
        re.compile(rf" ({english})\s+\1(?= [a-zA-Z`:]|\n)"),
        re.compile(any_of(typos.doubled_rightly)),
    )


@rule(
    kind="style",
    severity="warning",
    summary_zh="参数名或数据类型拼错了。",
    explanation_zh="""
    某个词与本 API 的参数或某个数据类型只差一个字母，如 `aixs`、`floatt32`，
    且它不是英文单词、复数、带编号的变体，也不是示例或公式中的名称。
    一般的拼写错误请交给 codespell。
    """,
    failing=[
        parameter("The axis.", "轴，aixs 可以为负。", name="axis", type="int"),
        parameter("A floatt32 signal.", "float32 类型的信号。"),
    ],
    passing=[parameter("One of the axes, an int8.", "axis1 或 axis2。", name="axis", type="int")],
    statuses=_ANY,
    fixable=True,
)
def misspelt_name(pair: Pair, context: Context) -> Iterator[Problem]:
    """The name of a parameter or of a data type is misspelt.

    A word is one slip from a parameter of this API or from a dtype, as `aixs` and `floatt32` are.
    It is no English word, plural or numbered variant, and no name from an example or a formula.
    General spelling stays with codespell.
    """
    signature = pair.signature or (pair.page.signature if pair.page else None)
    names = [parameter.name for parameter in (signature.parameters if signature else ())]
    near = frozenset().union(*[_outlines(name) for name in names if len(name) > 3])
    for doc in (pair.en, pair.zh):
        texts = _texts(doc)
        words = set(_WORD.findall("\n".join([text.value for _, text in texts]))).difference(names)
        sized = {word for word in words if word[-1] in "0123456789"}
        alike = {word for word in words if (word[0], word[-1], len(word)) in near}
        for word in sorted(sized | alike):
            meant = _dtype_meant(word, context.preset) if word in sized else None
            if not meant and word in alike:
                meant = _parameter_meant(word, names, pair, context)
            if meant:
                yield from _misspellings(word, meant, texts)


def _texts(doc: Doc) -> list[tuple[str, Text]]:
    texts = []
    for passage, sentences in sentences_by_passage(doc):
        texts += [(passage.where, sentence.plain) for sentence in sentences]
        if passage.entry and passage.entry.type:
            texts.append((passage.where, passage.entry.type))
    return texts


def _misspellings(word: str, meant: str, texts: list[tuple[str, Text]]) -> Iterator[Problem]:
    alone = re.compile(rf"(?<![\w./\\-]){word}(?![\w/(]|\.\w)", re.ASCII)
    places: dict[str, list[Edit]] = {}
    for where, text in texts:
        for match in alone.finditer(text.value):
            places.setdefault(where, []).append(Edit(text.span(*match.span()), meant))
    for where, edits in places.items():
        side = edits[0].span.side
        yield Problem(
            where,
            side,
            Words(f"`{word}` is nearly `{meant}`", f"`{word}` 疑为 `{meant}` 之误"),
            Words(f"write `{meant}`", f"改为 `{meant}`"),
            (edits[0].span,),
            key=key_on(side, word),
            fix=Fix(tuple(edits), safe=False),
        )


@lru_cache(maxsize=2048)
def _outlines(name: str) -> frozenset[tuple[str, str, int]]:
    """The first letter, last letter and length of each word that may be a slip for the name."""
    size = len(name)
    kept = {(name[0], name[-1], size + change) for change in (-1, 0, 1)}
    return frozenset({*kept, (name[1], name[-1], size), (name[0], name[-2], size)})


@lru_cache(maxsize=1024)
def _dtype_meant(word: str, preset: Preset) -> str | None:
    dtypes = preset.derive(DtypeReader).names
    sized = _SIZED.fullmatch(word.lower())
    if sized is None or sized[0] in dtypes:
        return None
    letters, width = sized.groups()
    for dtype in sorted(set(dtypes.values()), key=lambda name: (name[0] != letters[0], name)):
        known = _SIZED.fullmatch(dtype)
        if known is None or not one_slip_apart(sized[0], dtype):
            continue
        if letters == known[1]:
            if width not in _WIDTHS:
                return dtype
        # A letter in front makes another type, as in `qint8`.
        elif width == known[2] and (
            letters[1:] not in (known[1], known[1][1:]) or letters[0] == letters[1]
        ):
            return dtype
    return None


def _parameter_meant(word: str, names: list[str], pair: Pair, context: Context) -> str | None:
    meant = next((name for name in names if len(name) > 3 and _is_slip(word, name)), None)
    if meant is None or _is_english(word.lower()):
        return None
    alone = re.compile(rf"(?<![A-Za-z0-9]){word}(?![A-Za-z0-9])")
    if any(alone.search(text) for text in (pair.name, *_names_and_code(pair))):
        return None
    module = pair.name.rpartition(".")[0]
    return meant if context.locate(f"{module}.{word}").status != "python" else None


def _is_slip(word: str, name: str) -> bool:
    """Another case, number, first or last letter, or one-letter part makes a related name."""
    if not one_slip_apart(word, name) or word.lower() == name.lower():
        return False
    ours, theirs = difference(word, name)
    if not (ours + theirs).isalpha():
        return False
    if len(ours) == 2 or _DOUBLED.sub(r"\1", word) == _DOUBLED.sub(r"\1", name):
        return True
    parts = zip(word.split("_"), name.split("_"), strict=False)
    one, other = next((pair for pair in parts if pair[0] != pair[1]), ("", ""))
    is_inside = one[:1] == other[:1] and one[-1:] == other[-1:]
    # Short words with one other letter are many, as `qubit` and `qudit`.
    return is_inside and max(len(one), len(other)) > (5 if ours and theirs else 3)


def _names_and_code(pair: Pair) -> Iterator[str]:
    """Where a word is a name in its own right. An entry's name has the rules on parameters."""
    for doc in (pair.en, pair.zh):
        for passage, sentences in sentences_by_passage(doc):
            if passage.entry:
                yield passage.entry.name
            yield from (b.text.value for b in walk(passage.blocks) if b.kind in ("code", "formula"))
            for sentence in sentences:
                quoted = (i for i in sentence.inlines if i.kind in ("math", "link"))
                yield from (sentence.plain.value[i.start : i.end] for i in quoted)


@lru_cache(maxsize=1024)
def _is_english(word: str) -> bool:
    stems = {word.removesuffix(ending) for ending in _ENDINGS if word[-1] != word[-2] or not ending}
    return any(f" {stem} ".encode() in _english() for stem in stems if len(stem) > 3)


@cache
def _english() -> bytes:
    """The English of the dictionary, with a space round each word."""
    from doclint.compare.align.dictionary import entries

    letters = bytes(code if 97 <= code <= 122 else 32 for code in range(256))
    return b" ".join(entries().values()).lower().translate(letters)
