"""The values of numbers, in figures and in the words of either language."""

from doclint.languages import chinese, english
from doclint.languages.wordlists import any_of, pattern

NUMBER_WORDS = english.NUMBERS | chinese.NUMBERS

_MAGNITUDES = english.MAGNITUDES | chinese.MAGNITUDES
_MAGNITUDE = pattern(f" ?({any_of(_MAGNITUDES)})")
HAN_NUMBER = f"{any_of(chinese.NUMBERS)}{any_of(chinese.NUMBERS, chinese.PLACE_VALUES)}{{0,4}}"
"""A pattern for a Chinese number below a thousand."""


def spelt_value(word: str) -> int:
    """The value of a number word, or of a match of `HAN_NUMBER`."""
    if word in NUMBER_WORDS:
        return NUMBER_WORDS[word]
    total = digit = 0
    for character in word:
        if character in chinese.PLACE_VALUES:
            total, digit = total + (digit or 1) * chinese.PLACE_VALUES[character], 0
        else:
            digit = NUMBER_WORDS[character]
    return total + digit


def figure(digits: str, text: str, end: int) -> str:
    """One spelling for each value. `digits` end at `end` of `text`, where a 万 may follow."""
    magnitude = _MAGNITUDE.match(text, end)
    factor = _MAGNITUDES[magnitude[1]] if magnitude else 1
    return f"{float(digits.replace(',', '')) * factor:.12g}"


def is_magnified(text: str, end: int) -> bool:
    return bool(_MAGNITUDE.match(text, end))
