import pytest

from doclint.compare.facts.prose import Prose
from doclint.model.text import Text
from doclint.readers.markup.blocks import paragraph


@pytest.fixture(scope="session")
def prose():
    """Make the `Prose` of one paragraph of markup, in the language that it is written in."""

    def make(markup):
        side = "en" if markup.isascii() else "zh"
        return Prose(side, (), paragraph(Text.at(markup, side, "file")).sentences)

    return make


@pytest.fixture(scope="session")
def stated(prose):
    """What an extractor finds in some markup, as it would be shown."""
    return lambda extract, markup: [str(mention.value) for mention in extract(prose(markup))]
