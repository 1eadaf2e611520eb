"""Telling whether two names lead to one API."""

from doclint.model.code import Target


def same_definition(first: Target, second: Target) -> bool:
    """Native APIs have no definition to compare, so theirs is told by the last part of the name."""
    if first.status != second.status or first.status == "missing":
        return False
    if first.status == "python":
        return (first.path, first.qualname) == (second.path, second.qualname)
    return first.name.rpartition(".")[2] == second.name.rpartition(".")[2]
