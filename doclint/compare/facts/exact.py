"""Whether a sentence states a fact that has a rule of its own."""

from doclint.compare.facts.choices import named_values
from doclint.compare.facts.dtypes import DtypeReader
from doclint.compare.facts.names import deprecation, versions
from doclint.compare.facts.prose import Prose
from doclint.compare.facts.ranges import bounds, intervals
from doclint.compare.facts.ranks import ranks
from doclint.compare.facts.sameness import same_aspects
from doclint.compare.facts.shapes import shapes
from doclint.model.doc import Sentence
from doclint.model.preset import Preset


def states_exact_fact(sentence: Sentence, preset: Preset) -> bool:
    prose = Prose(sentence.span.side, (), [sentence])
    dtypes = preset.derive(DtypeReader).stated
    readers = (dtypes, named_values, same_aspects, shapes, ranks, intervals, bounds, versions)
    return any(read(prose) for read in readers) or deprecation(prose) is not None
