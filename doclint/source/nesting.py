"""The limit on what is handed to libcst, whose native parser cannot recover from deep nesting."""

import re

MAX_BRACKETS = 40
MAX_CHAIN = 400

_TOKEN = re.compile(
    r"""
    (?P<skipped> \#[^\n]* | \\\n
      | (?<![fFtT])(?<![fFtT][rR])
        (?: "{3}(?:[^\\]|\\.)*?(?:"{3}|\Z) | '{3}(?:[^\\]|\\.)*?(?:'{3}|\Z) ) )
    | (?P<opening> [(\[{] ) | (?P<closing> [)\]}] ) | (?P<end> [,;\n] )
    | (?P<link> "[^"\n{]*" | '[^'\n{]*' | [-+*/%@&|^~<>.:] | \b(?:not|and|or|if|await)\b )
    """,
    re.VERBOSE | re.DOTALL,
)


def is_shallow(text: str) -> bool:
    """Whether brackets nest, and operators chain, within the limits."""
    chains = [0]
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup
        if kind in ("link", "opening"):
            chains[-1] += 1
            if kind == "opening":
                chains.append(0)
            if len(chains) > MAX_BRACKETS or sum(chains) > MAX_CHAIN:
                return False
        elif kind == "closing" and len(chains) > 1:
            chains.pop()
        elif kind == "end" and (token[0] != "\n" or len(chains) == 1):
            chains[-1] = 0
    return True
