"""Whether a sentence states a fact that has a rule of its own."""

from doclint.facts.choices import named_values
from doclint.facts.dtypes import DtypeReader
from doclint.facts.names import deprecation, versions
from doclint.facts.prose import Prose
from doclint.facts.ranges import bounds, intervals
from doclint.facts.ranks import ranks
from doclint.facts.sameness import same_aspects
from doclint.facts.shapes import shapes
from doclint.model.doc import Sentence
from doclint.preset import Preset


def states_exact_fact(sentence: Sentence, preset: Preset) -> bool:
    prose = Prose(sentence.span.side, (), [sentence])
    dtypes = preset.derive(DtypeReader).stated
    readers = (dtypes, named_values, same_aspects, shapes, ranks, intervals, bounds, versions)
    return any(read(prose) for read in readers) or deprecation(prose) is not None
