"""The values of numbers, in figures and in the words of either language."""

from doclint.languages import chinese, english
from doclint.languages.wordlists import any_of, pattern

NUMBER_WORDS = english.NUMBERS | chinese.NUMBERS

_MAGNITUDES = english.MAGNITUDES | chinese.MAGNITUDES
_MAGNITUDE = pattern(f" ?({any_of(_MAGNITUDES)})")


def figure(digits: str, text: str, end: int) -> str:
    """One spelling for each value. `digits` end at `end` of `text`, where a 万 may follow."""
    magnitude = _MAGNITUDE.match(text, end)
    factor = _MAGNITUDES[magnitude[1]] if magnitude else 1
    return f"{float(digits.replace(',', '')) * factor:.12g}"


def is_magnified(text: str, end: int) -> bool:
    return bool(_MAGNITUDE.match(text, end))
