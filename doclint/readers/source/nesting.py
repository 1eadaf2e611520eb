"""The limit on what is handed to libcst, whose native parser cannot recover from deep nesting."""

import re

MAX_BRACKETS = 40
MAX_CHAIN = 400
MAX_BRANCHES = 1000

_TOKEN = re.compile(
    r"""
    (?P<skipped> \#[^\n]* | \\\n
      | (?<![fFtT])(?<![fFtT][rR])
        (?: "{3}(?:[^\\]|\\.)*?(?:"{3}|\Z) | '{3}(?:[^\\]|\\.)*?(?:'{3}|\Z) ) )
    | (?P<opening> [(\[{] ) | (?P<closing> [)\]}] ) | [,;\n]
    | (?P<link> "[^"\n{]*" | '[^'\n{]*' | [-+*/%@&|^~<>.:] | \b(?:not|and|or|if|await)\b )
    | (?P<clause> \b(?:lambda|for)\b ) | (?P<branch> \belif\b )
    """,
    re.VERBOSE | re.DOTALL,
)


def is_shallow(text: str) -> bool:
    """Whether brackets nest, and operators and `elif`s chain, within the limits."""
    if len(text) <= MAX_CHAIN and sum(map(text.count, "([{")) < MAX_BRACKETS:
        return True
    chains = [0]
    clauses = branches = 0
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup
        ends_statement = token[0] == "\n" and len(chains) == 1
        # A comma ends a chain of operators, but not one of lambdas or of `for` clauses.
        clauses = 0 if ends_statement else clauses + (kind == "clause")
        branches += kind == "branch"
        if kind == "link":
            chains[-1] += 1
        elif kind == "opening":
            chains[-1] += 1
            chains.append(0)
        elif kind == "closing" and len(chains) > 1:
            chains.pop()
        elif ends_statement or token[0] in ",;":
            chains[-1] = 0
        if len(chains) > MAX_BRACKETS or sum(chains) + clauses > MAX_CHAIN:
            return False
    return branches <= MAX_BRANCHES
