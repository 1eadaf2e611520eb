"""Texts that have good reason not to follow the signature letter for letter."""

from __future__ import annotations

from doclint.model.pair import Pair

_DECORATORS = ("decorator", "decoratormethod")


def has_several_forms(pair: Pair) -> bool:
    """Whether the docstring describes overloads one after another, each with its own list."""
    lists = [{e.name for e in s.entries} for s in pair.en.sections if s.kind == "parameters"]
    return len(lists) > 1 and len(set().union(*lists)) < sum(map(len, lists))


def is_inherited(pair: Pair) -> bool:
    """Whether a class's page shows a base's method, whose `*args` only the class can spell out."""
    if pair.code is None or pair.page is None or pair.page.parent is None:
        return False
    owner = pair.code.qualname.rpartition(".")[0]
    is_class = owner.isidentifier() and owner.lstrip("_")[:1].isupper()
    return is_class and not f".{pair.page.parent}".endswith(f".{owner}")


def is_shown_uncalled(pair: Pair) -> bool:
    """Whether the page shows an exception, or a decorator without options, by its name alone."""
    page = pair.page
    if page is None or page.directive is None or page.signature is not None:
        return False
    has_options = pair.signature is not None and len(pair.signature.parameters) > 1
    word = page.directive.value
    return word == "exception" or (word in _DECORATORS and not has_options)
