"""Types and units: words of which one cannot stand for another."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

from doclint.compare.facts.differences import FactDifference, conflicts
from doclint.compare.facts.names import fact_words
from doclint.compare.facts.places import PairByPlace
from doclint.compare.facts.prose import Mention, Prose, blanked
from doclint.languages.wordlists import any_of, any_word, pattern
from doclint.model.preset import Preset
from doclint.model.text import SIDES


class KindReader:
    """Finds the words of a table that has each name with its spellings in both languages."""

    def __init__(self, table: Mapping[str, tuple[str, ...]]) -> None:
        self._names = {word.lower(): name for name, words in table.items() for word in words}
        self._whole = pattern(any_word(self._names))
        self._anywhere = pattern(any_of(self._names))

    def stated(self, prose: Prose) -> list[Mention[str]]:
        if not self._whole.search(prose.lower):
            return []
        text = blanked(prose.lower, prose.marked("math", "link"))
        return [Mention(self._names[m[0]], *m.span()) for m in self._whole.finditer(text)]

    def accepts(self, prose: Prose) -> Callable[[str], bool]:
        """A word also counts inside a longer one, as in `float32` and `CSRTensor`."""
        return {self._names[word] for word in self._anywhere.findall(prose.lower)}.__contains__

    def replaced(self, layout: PairByPlace) -> Iterator[FactDifference[str]]:
        """The sentences that have one name where their translations have one other."""
        for place in layout.places:
            for found in conflicts(layout, place, self.stated, self.accepts):
                if len(found.en) == len(found.zh) == 1 and self._is_swap(found):
                    yield found

    def _is_swap(self, found: FactDifference[str]) -> bool:
        """Whether neither sentence has the other's name as well."""
        en, zh = (found.sentence(side).read(self.accepts) for side in SIDES)
        return not en(found.zh[0].value) and not zh(found.en[0].value)


def type_reader(preset: Preset) -> KindReader:
    return KindReader(fact_words(preset).types)


def unit_reader(preset: Preset) -> KindReader:
    return KindReader(fact_words(preset).units)
