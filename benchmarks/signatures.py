"""Compare the signatures that doclint reads with those of `inspect.signature`.

    python benchmarks/signatures.py sphinx libcst trio

This imports the named packages. It exits 1 if any signature that doclint gives differs in the
names, kinds or literal defaults of its parameters, or in which of them have a default.
"""

import argparse
import ast
import inspect
import pkgutil
import re
import sys
import warnings
from collections import Counter
from collections.abc import Iterator

from doclint.config.settings import Settings
from doclint.engine.opening import open_workspace
from doclint.history.project import Project
from doclint.model.code import Definition, Parameter, spelt
from doclint.model.errors import InputError

KINDS = {
    inspect.Parameter.POSITIONAL_ONLY: "positional-only",
    inspect.Parameter.POSITIONAL_OR_KEYWORD: "positional",
    inspect.Parameter.VAR_POSITIONAL: "args",
    inspect.Parameter.KEYWORD_ONLY: "keyword-only",
    inspect.Parameter.VAR_KEYWORD: "kwargs",
}


def definitions(package: str) -> Iterator[tuple[str, Definition]]:
    """The public functions and classes, and the public methods of those."""
    settings = Settings(packages=(package,))
    project = Project(settings, open_workspace(settings, needs_docs=False))
    index = project.index
    for name in index.public_names():
        members = index.members(name) if index.locate(name).kind == "class" else []
        for each in (name, *(f"{name}.{member}" for member in members)):
            try:
                definition = project.definition(each)
            except InputError as error:
                print(f"{each}: {error}")
                continue
            if definition and definition.kind != "property":
                yield each, definition


def at_run_time(name: str, definition: Definition) -> list[inspect.Parameter] | None:
    """None if it cannot be imported, or takes `*args, **kwargs` and so tells nothing."""
    try:
        found = pkgutil.resolve_name(name)
        parameters = list(inspect.signature(found).parameters.values())
        holder, _, member = name.rpartition(".")
        if definition.kind == "method" and not inspect.ismethod(found):
            written = inspect.getattr_static(pkgutil.resolve_name(holder), member)
            takes_self = [p for p in parameters[:1] if p.kind <= p.POSITIONAL_OR_KEYWORD]
            parameters = parameters[0 if isinstance(written, staticmethod) else len(takes_self) :]
    except BaseException:
        return None
    return None if [KINDS[p.kind] for p in parameters] == ["args", "kwargs"] else parameters


def agrees(read: Parameter, real: inspect.Parameter) -> bool:
    name = re.sub(r"^_[A-Z]\w*?(?=__)", "", real.name)  # As in `_Class__private`.
    if (read.name, read.kind) != (name, KINDS[real.kind]):
        return False
    if read.default is None or real.default is real.empty:
        return read.default is None and real.default is real.empty
    if not isinstance(real.default, str | int | float | None):
        return True
    try:
        return bool(ast.literal_eval(read.default_value or read.default) == real.default)
    except (ValueError, SyntaxError):
        return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("packages", nargs="+")
    warnings.simplefilter("ignore")
    total: Counter[str] = Counter()
    for package in parser.parse_args().packages:
        counts: Counter[str] = Counter()
        for name, definition in definitions(package):
            real = at_run_time(name, definition)
            if real is None or definition.signature is None:
                counts["not compared" if real is None else "unsettled"] += 1
                continue
            read = definition.signature.parameters
            same = len(read) == len(real) and all(map(agrees, read, real))
            counts["same" if same else "different"] += 1
            if not same:
                print(f"{name}{spelt(definition.signature)} is ({', '.join(map(str, real))})")
        print(f"{package}: {dict(sorted(counts.items()))}", flush=True)
        total += counts
    print(f"total: {dict(sorted(total.items()))}")
    return int(total["different"] > 0)


if __name__ == "__main__":
    sys.exit(main())
