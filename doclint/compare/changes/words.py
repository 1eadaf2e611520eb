"""Which words an edit changed, and whether it changed more than spelling and grammar."""

from __future__ import annotations

import re
from collections.abc import Collection, Container, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache, lru_cache
from itertools import zip_longest
from typing import NamedTuple
from unicodedata import normalize

from doclint.compare.align import dictionary
from doclint.languages import chinese, english
from doclint.languages.characters import HAN
from doclint.languages.numerals import NUMBER_WORDS
from doclint.languages.spelling import one_slip_apart

_NUMBER = r"(?:\d+(?:\.\d+)?|(?<![\w.])\.\d+)(?:e[-+]?\d+)?"
_SIGN = r"[<>!]=|[<>=+%≤≥≠×]|\*(?:(?<=[\w )]\*)(?=[ (])|(?<=[a-z\d)]\*)(?=[a-z\d]))"
# A bracket is punctuation, except round an interval that is open at one end or both.
_OPEN_INTERVAL = (
    r"\((?=[^][(),]{1,30},[^][(),]{1,30}\]|[-\d. ]{1,30},[-\d. ]{1,30}\))"
    r"|\[(?=[^][(),]{1,30},[^][(),]{1,30}\))"
)
_OPERATOR = r"(?<= )(?://|[-/&|^~])(?= )|\^"
_TOKEN = re.compile(
    rf"[{HAN}]"
    r"|(?P<word>can(?=not\b)|[a-z]+?(?=n't\b)|n't\b|[a-zα-ω][a-z\d]*(?:'s\b)?)"
    rf"|(?P<number>(?:(?<![a-z\d)\]}}-])-)?{_NUMBER})"
    rf"|{_SIGN}|{_OPERATOR}|{_OPEN_INTERVAL}"
)
_CODE = re.compile(r"`([^`]+)`")
_SPACING = re.compile(r"""(?<![A-Za-z])("[^"]*"|'[^']*')|\s+""")
_BRITISH = re.compile(r"(?<=\w{3}[iy])s(?=e|ation|ing)")
_LETTERS = re.compile(rf"[a-z\dα-ω{HAN}]+|[-.](?=\d)|{_SIGN}|{_OPEN_INTERVAL}")
_TEX_LAYOUT = re.compile(r"\\(?:left|right|q?quad|text\w*|math\w+|rm|bf|operatorname)\b")
_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN = str.maketrans({"’": "'", "−": "-", "【": "[", "】": "]", "İ": "i"}) | _HALF_WIDTH
_GRAMMAR_WORDS = frozenset(english.GRAMMAR_WORDS + chinese.GRAMMAR_WORDS)
_MOST_COMPARED = 250_000
"""Pairs of words. Beyond that, all between the first and the last difference counts as changed."""
_SHORTEST_SLIP = 3
_SHORTEST_TERM = 6
"""A shorter word that the list lacks may be a name: tanh, asin, relu."""
_TWO_SLIPS = 0.8
_CLOSING = re.compile(r"[^()\[\]]{0,20}[)\]]")


class WordChange(NamedTuple):
    """Words that took the place of others. Either side may be empty."""

    old: tuple[str, ...]
    new: tuple[str, ...]
    old_range: tuple[int, int]
    new_range: tuple[int, int]
    """Offsets in the texts."""
    is_code: bool = False
    """If so, a side is one whole piece of code."""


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
        if word == "×" or text[token.start() - 1 : token.end()] == r"\times":
            word = "x"
        elif token.lastgroup == "word":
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
    """All changes but the harmless ones. Code stands between backquotes.

    Harmless are wrapping, markup, punctuation outside code, articles and inflection, and a non-word
    that became a word. `names` are the words that the translation has verbatim: those are no typos.
    """
    was, now = list(_scan(old)), list(_scan(new))
    before, after = [word for word, _, _ in was], [word for word, _, _ in now]
    in_code = list(_code_changes(old, new))
    if _without_grammar(before) == _without_grammar(after):
        return in_code
    in_words = [
        WordChange(
            tuple(before[gone]), tuple(after[come]), _range(old, was[gone]), _range(new, now[come])
        )
        for gone, come in _differences(before, after)
        if not _is_harmless(before, gone, after, come, names)
    ]
    others = [it for it in in_words if not any(_is_inside(it, code) for code in in_code)]
    return sorted([*in_code, *others], key=lambda it: (it.new_range, it.old_range))


def _code_changes(old: str, new: str) -> Iterator[WordChange]:
    """Each piece of code that the other text does not have to the letter, as code or as prose."""
    gone, come = (
        [it for it in _CODE.finditer(text) if not has_code(other, it[1])]
        for text, other in ((old, new), (new, old))
    )
    for was, now in zip_longest(gone, come):
        yield WordChange(
            was.groups() if was else (),
            now.groups() if now else (),
            was.span() if was else (0, 0),
            now.span() if now else (0, 0),
            is_code=True,
        )


def has_code(text: str, code: str) -> bool:
    """Only between quotes does spacing count. Part of a longer piece of code is not the code."""
    if _spaceless(code) in map(_spaceless, _CODE.findall(text)):
        return True
    pieces = _CODE.split(text)
    whole, wanted = _spaceless("".join(pieces)), _spaceless(code)
    return whole.count(wanted) > sum(_spaceless(it).count(wanted) for it in pieces[1::2])


def _spaceless(code: str) -> str:
    return _SPACING.sub(lambda it: it[1] or "", code.translate(_HALF_WIDTH))


def _is_inside(change: WordChange, code: WordChange) -> bool:
    pairs = (change.old_range, code.old_range), (change.new_range, code.new_range)
    return all((start <= mine[0] and mine[1] <= end) or not mine[1] for mine, (start, end) in pairs)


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


def _is_harmless(
    old: list[str], gone: slice, new: list[str], come: slice, names: Collection[str]
) -> bool:
    was, now = old[gone], new[come]
    letters = "".join(was)
    if letters.isalpha() and (letters == "".join(now) or (not now and _is_repeated(old, gone))):
        return True
    same = is_same_word if set(was).isdisjoint(names) else _is_inflection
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
    """Whether an English word was only inflected, or had its spelling mended."""
    return _is_inflection(old, new) or _mends_spelling(old, new)


def _is_inflection(old: str, new: str) -> bool:
    """Or a number, in figures and as a word, or the British spelling and the American."""
    if str(NUMBER_WORDS.get(old, old)) == str(NUMBER_WORDS.get(new, new)):
        return True
    return f"{old}{new}".isalpha() and not _base_forms(old).isdisjoint(_base_forms(new))


def _base_forms(word: str) -> set[str]:
    """The words of which this may be a form: `stopp`, `stoppe` and `stop`, for `stopped`."""
    word = _BRITISH.sub("z", word)
    forms = {
        word.removesuffix(ending) + base
        for ending, base in english.ENDINGS
        if word.endswith(ending)
    }
    forms |= {form[:-1] for form in forms if form[-1:] == form[-2:-1]}
    return {english.IRREGULAR_FORMS.get(word, word), *(form for form in forms if len(form) > 2)}


def _mends_spelling(old: str, new: str) -> bool:
    """A slip or two in a non-word. One that stays a non-word may be a term that no list has."""
    if not f"{old}{new}".isalpha() or not f"{old}{new}".isascii() or len(old) < _SHORTEST_SLIP:
        return False
    if one_slip_apart(old, new):
        is_term = min(len(old), len(new)) >= _SHORTEST_TERM and old[0] == new[0]
        return not _is_word(old) and (is_term or _is_word(new))
    is_alike = SequenceMatcher(None, old, new).ratio() >= _TWO_SLIPS and old[0] == new[0]
    return is_alike and len(old) >= _SHORTEST_TERM and _is_word(new) and not _is_word(old)


def _is_word(word: str) -> bool:
    if word in english.TECHNICAL_WORDS or word in _english_words():
        return True
    return word in dictionary.english_words()


@cache
def _english_words() -> Container[str]:
    from spellchecker import SpellChecker

    return SpellChecker().word_frequency.dictionary
