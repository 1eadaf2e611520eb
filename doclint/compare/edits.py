"""Which words an edit changed, and whether it changed more than spelling and grammar."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache, lru_cache
from typing import NamedTuple
from unicodedata import normalize

from doclint.compare.align import dictionary
from doclint.languages import chinese, english
from doclint.languages.characters import HAN
from doclint.languages.numerals import NUMBER_WORDS

_NUMBER = r"(?:\d+(?:\.\d+)?|(?<![\w.])\.\d+)(?:e[-+]?\d+)?"
_SIGN = r"[<>!]=|[<>=+%≤≥≠×]|\*(?:(?<=[\w )]\*)(?=[ (])|(?<=[a-z\d)]\*)(?=[a-z\d]))"
# A bracket is punctuation, except round an interval that is open at one end or both.
_OPEN_INTERVAL = (
    r"\((?=[^][(),]{1,30},[^][(),]{1,30}\]|[-\d. ]{1,30},[-\d. ]{1,30}\))"
    r"|\[(?=[^][(),]{1,30},[^][(),]{1,30}\))"
)
_TOKEN = re.compile(
    rf"[{HAN}]"
    r"|(?P<word>can(?=not\b)|[a-z]+?(?=n't\b)|n't\b|[a-zα-ω][a-z\d]*(?:'s\b)?)"
    rf"|(?P<number>(?:(?<![a-z\d)\]}}-])-)?{_NUMBER})"
    rf"|{_SIGN}|{_OPEN_INTERVAL}"
)
_LETTERS = re.compile(rf"[a-z\dα-ω{HAN}]+|[-.](?=\d)|{_SIGN}|{_OPEN_INTERVAL}")
_TEX_LAYOUT = re.compile(r"\\(?:left|right|q?quad|text\w*|math\w+|rm|bf|operatorname)\b")
_PLAIN = str.maketrans({"’": "'", "−": "-", "【": "[", "】": "]", "İ": "i"}) | {
    code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)
}
_GRAMMAR_WORDS = frozenset(english.GRAMMAR_WORDS + chinese.GRAMMAR_WORDS)
_CONFUSED = [set(couple.split()) for couple in english.CONFUSED_WORDS]
_MOST_COMPARED = 250_000
"""Pairs of words. Beyond that, all between the first and the last difference counts as changed."""
_SHORT_NAME = 4
"""A word this short that the dictionary lacks may be a name: tanh, asin, relu."""
_SIMILAR, _VERY_SIMILAR = 0.75, 0.8
_LATIN = re.compile(r"[a-z][a-z\d]+ [a-z][a-z\d]+")
_CLOSING = re.compile(r"[^()\[\]]{0,20}[)\]]")
_DIGITS = re.compile(r"\d+")


class WordChange(NamedTuple):
    """Words that took the place of others. Either side may be empty."""

    old: tuple[str, ...]
    new: tuple[str, ...]
    old_range: tuple[int, int]
    new_range: tuple[int, int]
    """Offsets in the texts."""


def _plain(text: str) -> str:
    """In lower case and half width, without TeX's layout commands. Offsets are kept."""
    plain = (text if text.isascii() else text.translate(_PLAIN)).lower()
    if "\\" in plain:
        plain = _TEX_LAYOUT.sub(lambda command: " " * len(command[0]), plain)
    return plain


def letters_of(text: str) -> str:
    """A text without its spacing, punctuation and markup. Many times faster than `words_in`."""
    return "".join(_LETTERS.findall(_plain(text)))


def _scan(text: str) -> Iterator[tuple[str, int, int]]:
    for token in _TOKEN.finditer(_plain(text)):
        word = token[0]
        if token.lastgroup == "word":
            word = english.CONTRACTIONS.get(word, word).removesuffix("'s")
        elif token.lastgroup == "number":
            word = spelt_number(word)
        yield word, *token.span()


def spelt_number(written: str) -> str:
    """One spelling for `1e-5`, `1e-05` and `0.00001`."""
    if written.lstrip("-").isdecimal():
        return normalize("NFKC", written)
    return repr(float(written)).removesuffix(".0")


@lru_cache(50_000)
def words_in(text: str) -> tuple[str, ...]:
    """A text without its spacing, punctuation, markup and case. A Han character is a word."""
    return tuple(word for word, _, _ in _scan(text))


def content_words(text: str) -> list[str]:
    """Its words, less those that only serve the grammar."""
    return _without_grammar(words_in(text))


def _without_grammar(words: Sequence[str]) -> list[str]:
    return [word for word in words if word not in _GRAMMAR_WORDS]


def changes(old: str, new: str, names: Collection[str] = ()) -> list[WordChange]:
    """The changes that a translation may have to follow: not mended typos, not grammar.

    `names` are the words that the translation has verbatim, so that their spelling matters.
    """
    was, now = list(_scan(old)), list(_scan(new))
    before, after = [word for word, _, _ in was], [word for word, _, _ in now]
    if _without_grammar(before) == _without_grammar(after):
        return []
    return [
        WordChange(
            tuple(before[gone]), tuple(after[come]), _range(old, was[gone]), _range(new, now[come])
        )
        for gone, come in _differences(before, after)
        if not _is_minor(before, gone, after, come, names)
    ]


def _range(text: str, tokens: list[tuple[str, int, int]]) -> tuple[int, int]:
    """From the first to the last, and on to a bracket that they leave open."""
    if not tokens:
        return 0, 0
    start, end = tokens[0][1], tokens[-1][2]
    surplus = sum(map(text[start:end].count, "([")) - sum(map(text[start:end].count, ")]"))
    if surplus > 0 and (closing := _CLOSING.match(text, end)):
        end = closing.end()
    return start, end


def _differences(old: list[str], new: list[str]) -> Iterator[tuple[slice, slice]]:
    head, tail = _common_ends(old, new)
    was, now = old[head : len(old) - tail], new[head : len(new) - tail]
    if len(was) * len(now) > _MOST_COMPARED:
        found = [(0, len(was), 0, len(now))]
    elif len(was) == 2 and was == now[::-1]:
        found = [(0, 2, 0, 2)]
    else:
        operations = SequenceMatcher(None, was, now, autojunk=False).get_opcodes()
        found = [operation[1:] for operation in operations if operation[0] != "equal"]
    for start, end, new_start, new_end in found:
        yield slice(head + start, head + end), slice(head + new_start, head + new_end)


def common_start(old: Sequence[object], new: Sequence[object]) -> int:
    """How many items the two begin with alike."""
    differences = (i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differences, min(len(old), len(new)))


def _common_ends(old: Sequence[object], new: Sequence[object]) -> tuple[int, int]:
    head = common_start(old, new)
    return head, common_start(old[head:][::-1], new[head:][::-1])


def _is_minor(
    old: list[str], gone: slice, new: list[str], come: slice, names: Collection[str]
) -> bool:
    was, now = old[gone], new[come]
    letters = "".join(was)
    if letters.isalpha() and letters == "".join(now):
        return True
    if letters.isalpha() and not now and _is_repeated(old, gone):
        return True
    same = is_same_word if set(was).isdisjoint(names) else _is_inflection
    is_respaced = {len(was), len(now)} == {1, 2} and _likeness(letters, "".join(now)) >= 0.9
    if is_respaced and same(letters, "".join(now)):
        return True
    for before, after in ((was, now), (_without_grammar(was), _without_grammar(now))):
        if len(before) == len(after) and all(map(same, before, after)):
            return True
    return _mends_chinese_word(old, gone, new, come)


def _is_repeated(words: list[str], part: slice) -> bool:
    size = part.stop - part.start
    neighbours = words[max(part.start - size, 0) : part.start], words[part.stop : part.stop + size]
    return words[part] in neighbours and len(words[part][0].encode()) > 1


def _mends_chinese_word(old: list[str], gone: slice, new: list[str], come: slice) -> bool:
    """One character replaced, or two swapped, where that turns no word into a word."""
    was, now = "".join(old[gone]), "".join(new[come])
    if was.isascii() or now.isascii() or set(was + now) & set(chinese.CONTRASTING_CHARACTERS):
        return False
    if len(was) == 2 and was == now[::-1]:
        return was not in dictionary.entries() and now in dictionary.entries()
    return len(was) == len(now) == 1 and _is_in_word(new, come) and not _is_in_word(old, gone)


def _is_in_word(words: list[str], at: slice) -> bool:
    couples = words[max(at.start - 1, 0) : at.stop], words[at.start : at.stop + 1]
    return any(len(two) == 2 and "".join(two) in dictionary.entries() for two in couples)


def is_same_word(old: str, new: str) -> bool:
    """Whether two English words differ at most by an ending or by a typo."""
    return _is_inflection(old, new) or _is_typo(old, new)


def _is_inflection(old: str, new: str) -> bool:
    """Or a number, in figures and as a word."""
    if str(NUMBER_WORDS.get(old, old)) == str(NUMBER_WORDS.get(new, new)):
        return True
    return f"{old}{new}".isalpha() and not _stems(old).isdisjoint(_stems(new))


def _stems(word: str) -> set[str]:
    """What is left without each ending that it may have: `stopp` and `stop`, for `stopped`."""
    stems = {word.removesuffix(ending) for ending in english.ENDINGS} - {word}
    stems |= {stem[:-1] for stem in stems if stem[-1:] == stem[-2:-1]}
    return {word, *(stem for stem in stems if len(stem) > 2)}


def _is_typo(old: str, new: str) -> bool:
    """Two real words are never typos of each other, and a short unknown word may be a name."""
    if not _LATIN.fullmatch(f"{old} {new}") or _DIGITS.findall(old) != _DIGITS.findall(new):
        return False
    short, long = sorted((old, new), key=len)
    if long.endswith(short) and long.removesuffix(short) in english.OPPOSING_PREFIXES:
        return False
    head, tail = _common_ends(old, new)
    was, now = old[head : len(old) - tail], new[head : len(new) - tail]
    is_swap = len(was) == 2 and was == now[::-1]
    if {old, new} in _CONFUSED or (is_swap and new in _GRAMMAR_WORDS):
        return True
    one_slip = is_swap or max(len(was), len(now)) == 1
    if not one_slip and (head == 0 or _likeness(old, new) < _SIMILAR):
        return False
    if _is_english(old):
        return one_slip and head > 0 and len(new) > _SHORT_NAME and not _may_be_english(new)
    if _is_english(new):
        return len(old) > _SHORT_NAME or (one_slip and new not in (old[1:], old[:-1]))
    return head > 0 and len(long) > _SHORT_NAME + 1 and _likeness(old, new) >= _VERY_SIMILAR


def _likeness(old: str, new: str) -> float:
    return SequenceMatcher(None, old, new).ratio()


def _is_english(word: str) -> bool:
    return word in _english_words() or word.removesuffix("s") in _english_words()


def _may_be_english(word: str) -> bool:
    return any(_is_english(stem) or _is_english(f"{stem}e") for stem in _stems(word))


@cache
def _english_words() -> frozenset[str]:
    """The words that the dictionary's translations use. Square brackets hold pinyin."""
    text = re.sub(rb"\[[^]]*\]", b"", b" ".join(dictionary.entries().values()))
    words = map(bytes.decode, re.findall(rb"\b[a-z]+\b", text))
    return _GRAMMAR_WORDS.union(words, english.TECHNICAL_WORDS)
