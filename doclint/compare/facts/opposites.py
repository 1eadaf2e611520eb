"""Words that have an opposite."""

from __future__ import annotations

from typing import NamedTuple

from doclint.compare.facts.names import fact_words
from doclint.compare.facts.negation import clause_at, reverses
from doclint.compare.facts.prose import Mention, Prose
from doclint.compare.facts.similarity import ClauseSimilarity
from doclint.languages import chinese, english
from doclint.languages.wordlists import any_of, any_word, pattern
from doclint.model.preset import Preset

_VALUE = pattern(rf"""(?:{any_of(english.DEFAULT, chinese.DEFAULT)}[^,;]{{0,16}}|['"])$""")
_ELSE = pattern(any_of(english.OTHERWISE, chinese.OTHERWISE))
_BRANCH_LENGTH = {"en": 200, "zh": 100}
_SAME_BRANCH = 0.55
_CLEAR_LEAD = 0.1
_GIVEN = "none-given"
_SAME_OUTCOME = 0.5
_ALL_ELSE = 0.75


class Pole(NamedTuple):
    """One of two opposite meanings."""

    axis: str
    end: int

    @property
    def opposite(self) -> Pole:
        return Pole(self.axis, 1 - self.end)


class Opposites:
    """Finds the words of a preset's `opposites`."""

    def __init__(self, preset: Preset) -> None:
        self.poles: dict[str, Pole | None] = {}
        words = fact_words(preset)
        for axis, ends in (words.contrasts | words.opposites).items():
            for end, group in enumerate(ends):
                self.poles |= {word.lower(): Pole(axis, end) for word in group}
        self.poles |= dict.fromkeys(word.lower() for word in words.not_opposites)
        self._words: dict[Pole | None, list[str]] = {}
        for word, pole in self.poles.items():
            if word.isascii():
                self._words.setdefault(pole, []).append(word)
        self.everyday = words.contrasts.keys() - words.opposites.keys()
        self.pattern = pattern(any_word(self.poles))

    def may_oppose(self, en: Prose, zh: Prose) -> bool:
        """Whether the English may have the opposite of a Chinese word. Finding its own is slow."""
        poles = {mention.value for mention in zh.read(self.find)}
        return any(en.mentions(*self._words.get(pole.opposite, ())) for pole in poles)

    def find(self, prose: Prose) -> list[Mention[Pole]]:
        """The poles, but for defaults and quoted values, which have rules of their own."""
        return [
            Mention(pole, *match.span())
            for match in self.pattern.finditer(prose.lower)
            if (pole := self.poles[match[0]]) and not _VALUE.search(prose.before(match.start()))
        ]


def is_reversed(prose: Prose, word: Mention[Pole]) -> bool:
    """Whether the rest of its clause turns a word round, as in "no smaller than"."""
    start, end = clause_at(prose, word.start)
    return reverses(f"{prose.lower[start : word.start]} {prose.lower[word.end : end]}")


def stands_in_place(
    en: tuple[Prose, Mention[Pole]], zh: tuple[Prose, Mention[Pole]], preset: Preset
) -> bool:
    """Whether each word stands where the other does, in clauses that agree in all else."""
    similarity, find = preset.derive(ClauseSimilarity), preset.derive(Opposites).find
    around = []
    for prose, word in (en, zh):
        start, end = clause_at(prose, word.start)
        first, last = prose.sentence_stretch(word.start)
        poles = {other.value for other in prose.read(find) if first <= other.start < last}
        if word.value.opposite in poles:
            return False
        around.append((prose.lower[start : word.start], prose.lower[word.end : end]))
    written = [prose.lower[word.start : word.end] for prose, word in (en, zh)]
    if any(map(similarity.has_first_word, written, map(" ".join, reversed(around)))):
        return False
    ours, theirs = (similarity.neighbours(*texts) for texts in around)
    return not ours.isdisjoint(theirs) and similarity.of(*map(" ".join, around)) >= _ALL_ELSE


def may_be_swapped(
    en: tuple[Prose, Mention[Pole]], zh: tuple[Prose, Mention[Pole]], preset: Preset
) -> bool:
    """Whether the words are conditions, and the translation may speak of the other branch."""
    (first, second), (former, latter) = _branches(*en), _branches(*zh)
    similarity = preset.derive(ClauseSimilarity)
    if not second and not latter:
        # "It is used if it is not None" and "if it is None, another is used" agree.
        return en[1].value.axis == _GIVEN and similarity.of(first, former) < _SAME_OUTCOME
    for prose, mention in (en, zh):
        poles = {other.value for other in prose.read(preset.derive(Opposites).find)}
        if mention.value.opposite in poles:
            return True
    crosswise = max(similarity.of(first, latter), similarity.of(second, former))
    return similarity.of(first, former) < max(_SAME_BRANCH, crosswise + _CLEAR_LEAD)


def _branches(prose: Prose, mention: Mention[Pole]) -> tuple[str, str]:
    """What holds under a condition, and what holds otherwise if the text says so."""
    reach = _BRANCH_LENGTH[prose.side]
    following = prose.lower[mention.end : mention.end + reach]
    turn = _ELSE.search(following)
    then = following[: turn.start() if turn else reach].partition("\n")[0]
    otherwise = prose.after(mention.end + turn.start(), reach) if turn else ""
    # "It is sorted if True, and otherwise ..." has its first branch before the condition.
    says_more = then.strip(f" ,;.{chinese.FULL_STOPS}{chinese.CONDITION_END}")
    return then if says_more else prose.before(mention.start), otherwise
