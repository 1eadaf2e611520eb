"""A text's sentences, gathered once for all the rules that read them in turn."""

from functools import lru_cache

from doclint.model.doc import Doc, Passage, Sentence


@lru_cache(maxsize=2)
def sentences_by_passage(doc: Doc) -> tuple[tuple[Passage, list[Sentence]], ...]:
    return tuple((passage, passage.sentences()) for passage in doc.passages())
